#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int n = 256;
    double **grid = malloc(n * sizeof(double *)), **next = malloc(n * sizeof(double *));
    for (int y = 0; y < n; y++) {
        grid[y] = malloc(n * sizeof(double));
        next[y] = malloc(n * sizeof(double));
        for (int x = 0; x < n; x++)
            grid[y][x] = next[y][x] = x * y % 17;
    }
    for (int step = 0; step < 4000; step++) {
        for (int y = 1; y < n - 1; y++)
            for (int x = 1; x < n - 1; x++)
                next[y][x] = 0.25 * (grid[y - 1][x] + grid[y + 1][x] + grid[y][x - 1] + grid[y][x + 1]);
        double **old = grid;
        grid = next;
        next = old;
    }
    printf("%f\n", grid[5][7]);
}
