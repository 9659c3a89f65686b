#include <stdio.h>
#include <stdlib.h>

#define LENGTH 1500
static long seed = 7;

static char *text(void) {
    char *made = malloc(LENGTH);
    for (int i = 0; i < LENGTH; i++) {
        seed = seed * 48271 % 2147483647;
        made[i] = "abcdefgh"[seed % 8];
    }
    return made;
}

int main(void) {
    int total = 0;
    for (int round = 0; round < 15; round++) {
        char *a = text(), *b = text();
        int **table = malloc((LENGTH + 1) * sizeof(int *));
        for (int i = 0; i <= LENGTH; i++)
            table[i] = calloc(LENGTH + 1, sizeof(int));
        for (int i = 1; i <= LENGTH; i++) {
            for (int j = 1; j <= LENGTH; j++) {
                if (a[i - 1] == b[j - 1])
                    table[i][j] = table[i - 1][j - 1] + 1;
                else if (table[i - 1][j] >= table[i][j - 1])
                    table[i][j] = table[i - 1][j];
                else
                    table[i][j] = table[i][j - 1];
            }
        }
        total += table[LENGTH][LENGTH];
        for (int i = 0; i <= LENGTH; i++)
            free(table[i]);
        free(table);
        free(a);
        free(b);
    }
    printf("%d\n", total);
}
