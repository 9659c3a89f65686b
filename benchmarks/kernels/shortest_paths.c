#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 550;
    int **distances = malloc(n * sizeof(int *));
    for (int i = 0; i < n; i++) {
        distances[i] = malloc(n * sizeof(int));
        for (int j = 0; j < n; j++)
            distances[i][j] = (i * 7919 + j * 104729 + i * j) % 1000 + 1;
    }
    for (int k = 0; k < n; k++)
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
                if (distances[i][k] + distances[k][j] < distances[i][j])
                    distances[i][j] = distances[i][k] + distances[k][j];
    long total = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++)
            total += distances[i][j];
    printf("%ld\n", total);
}
