#include <stdio.h>

#define SIZE 200
static double grid[SIZE][SIZE], next[SIZE][SIZE];

static void relax(void) {
    for (int y = 1; y < SIZE - 1; y++)
        for (int x = 1; x < SIZE - 1; x++)
            next[y][x] = 0.25 * (grid[y - 1][x] + grid[y + 1][x] + grid[y][x - 1] + grid[y][x + 1]);
    for (int y = 1; y < SIZE - 1; y++)
        for (int x = 1; x < SIZE - 1; x++)
            grid[y][x] = 0.5 * (grid[y][x] + next[y][x]);
}

int main(void) {
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            grid[y][x] = x * y % 17;
    for (int step = 0; step < 4000; step++)
        relax();
    printf("%f %f\n", grid[3][5], grid[SIZE / 2][SIZE / 2]);
}
