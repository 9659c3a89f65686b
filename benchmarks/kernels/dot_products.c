#include <stdio.h>
#include <stdlib.h>

static long **product(long **a, long **b, long n) {
    long **c = malloc(n * sizeof(long *));
    for (long i = 0; i < n; i++) {
        c[i] = malloc(n * sizeof(long));
        for (long j = 0; j < n; j++) {
            long sum = 0;
            for (long k = 0; k < n; k++)
                sum += a[i][k] * b[k][j];
            c[i][j] = sum % 1000003;
        }
    }
    return c;
}

int main(void) {
    int n = 150;
    long **a = malloc(n * sizeof(long *));
    for (int i = 0; i < n; i++) {
        a[i] = malloc(n * sizeof(long));
        for (int j = 0; j < n; j++)
            a[i][j] = (i * 31 + j * 17) % 100;
    }
    long **power = a;
    for (int round = 0; round < 60; round++) {
        long **next = product(power, a, n);
        if (power != a) {
            for (int i = 0; i < n; i++)
                free(power[i]);
            free(power);
        }
        power = next;
    }
    printf("%ld %ld\n", power[1][2], power[n - 1][n - 1]);
}
