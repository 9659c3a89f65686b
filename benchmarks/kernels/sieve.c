#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

static int count_primes(int limit) {
    bool *is_prime = malloc(limit + 1);
    for (int i = 0; i <= limit; i++)
        is_prime[i] = true;
    for (int i = 2; i * i <= limit; i++)
        if (is_prime[i])
            for (int j = i * i; j <= limit; j += i)
                is_prime[j] = false;
    int count = 0;
    for (int k = 2; k <= limit; k++)
        if (is_prime[k])
            count++;
    free(is_prime);
    return count;
}

int main(void) {
    int total = 0;
    for (int round = 0; round < 25; round++)
        total += count_primes(3000000 + round);
    printf("%d\n", total);
}
