#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_alpha(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

int main(void) {
    const char *letters = "etaoin shrdlu cmfw";
    long seed = 1;
    int words = 0, vowels = 0, articles = 0, length = 1000000;
    for (int round = 0; round < 15; round++) {
        char *text = malloc(length);
        for (int i = 0; i < length; i++) {
            seed = seed * 48271 % 2147483647;
            text[i] = letters[seed % 18];
        }
        bool is_in_word = false;
        for (int i = 0; i < length; i++) {
            char c = text[i];
            if (is_alpha(c) && !is_in_word)
                words++;
            is_in_word = is_alpha(c);
            if (c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u')
                vowels++;
        }
        for (int i = 0; i < length - 2; i++)
            if (memcmp(text + i, "the", 3) == 0)
                articles++;
        free(text);
    }
    printf("%d %d %d\n", words, vowels, articles);
}
