#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int min(int a, int b) { return a < b ? a : b; }

static char *text(int length, long seed) {
    char *made = calloc(length + 1, 1);
    for (int i = 0; i < length; i++) {
        seed = seed * 48271 % 2147483647;
        made[i] = "acgt"[seed % 4];
    }
    return made;
}

static int distance(const char *a, const char *b, int **table) {
    int n = strlen(a), m = strlen(b);
    for (int i = 1; i <= n; i++) {
        for (int j = 1; j <= m; j++) {
            int cost = a[i - 1] == b[j - 1] ? 0 : 1;
            table[i][j] = min(min(table[i - 1][j], table[i][j - 1]) + 1, table[i - 1][j - 1] + cost);
        }
    }
    return table[n][m];
}

int main(void) {
    int length = 1000, total = 0;
    int **table = malloc((length + 1) * sizeof(int *));
    for (int i = 0; i <= length; i++) {
        table[i] = malloc((length + 1) * sizeof(int));
        for (int j = 0; j <= length; j++)
            table[i][j] = i + j;
    }
    for (int round = 1; round <= 80; round++) {
        char *a = text(length, round), *b = text(length, round + 1000);
        total += distance(a, b, table);
        free(a);
        free(b);
    }
    printf("%d\n", total);
}
