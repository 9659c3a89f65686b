#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char *digits(int number) {
    char *text = malloc(12);
    int length = 0;
    for (; number > 0; number /= 10)
        text[length++] = "0123456789"[number % 10];
    text[length] = 0;
    return text;
}

static bool is_palindrome(const char *text) {
    for (int i = 0, j = strlen(text) - 1; i < j; i++, j--)
        if (text[i] != text[j])
            return false;
    return true;
}

static int occurrences(const char *text, const char *pattern) {
    int count = 0, length = strlen(text), pattern_length = strlen(pattern);
    for (int i = 0; i <= length - pattern_length; i++) {
        int j = 0;
        while (j < pattern_length && text[i + j] == pattern[j])
            j++;
        if (j == pattern_length)
            count++;
    }
    return count;
}

int main(void) {
    int palindromes = 0, found = 0;
    for (int round = 0; round < 30; round++) {
        char *all = malloc(1000000), *end = all;
        for (int number = round * 100000; number < (round + 1) * 100000; number++) {
            char *text = digits(number);
            if (is_palindrome(text))
                palindromes++;
            end = stpcpy(stpcpy(end, text), " ");
            free(text);
        }
        found += occurrences(all, "121") + occurrences(all, "99 0");
        free(all);
    }
    printf("%d %d\n", palindromes, found);
}
