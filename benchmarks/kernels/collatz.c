#include <stdio.h>

static int steps(long value) {
    int count = 0;
    while (value != 1) {
        if (value % 2 == 0)
            value /= 2;
        else
            value = 3 * value + 1;
        count++;
    }
    return count;
}

static int digit_sum(int number) {
    int sum = 0;
    while (number > 0) {
        sum += number % 10;
        number /= 10;
    }
    return sum;
}

int main(void) {
    long total = 0;
    for (int start = 1; start < 1000000; start++)
        total += steps(start) * digit_sum(start);
    printf("%ld\n", total);
}
