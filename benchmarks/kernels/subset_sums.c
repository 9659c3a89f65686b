#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#define MODULUS 1000000007

static int ways(const int *coins, int count, int amount) {
    int **table = malloc((count + 1) * sizeof(int *));
    for (int i = 0; i <= count; i++) {
        table[i] = calloc(amount + 1, sizeof(int));
        table[i][0] = 1;
    }
    for (int i = 1; i <= count; i++) {
        for (int sum = 1; sum <= amount; sum++) {
            table[i][sum] = table[i - 1][sum];
            if (sum >= coins[i - 1])
                table[i][sum] = (table[i][sum] + table[i - 1][sum - coins[i - 1]]) % MODULUS;
        }
    }
    int result = table[count][amount];
    for (int i = 0; i <= count; i++)
        free(table[i]);
    free(table);
    return result;
}

static int primes_below(int limit, int *primes) {
    bool *is_composite = calloc(limit, 1);
    int count = 0;
    for (int i = 2; i < limit; i++) {
        if (!is_composite[i]) {
            primes[count++] = i;
            for (int multiple = 2 * i; multiple < limit; multiple += i)
                is_composite[multiple] = true;
        }
    }
    free(is_composite);
    return count;
}

int main(void) {
    int *primes = malloc(100000 * sizeof(int));
    long total = 0;
    for (int round = 0; round < 100; round++) {
        total += ways(primes, primes_below(600, primes), 3000 + round);
        total += primes_below(200000 + round, primes);
    }
    printf("%ld\n", total);
}
