#include <stdio.h>
#include <string.h>

#define SIZE 128
static int grid[SIZE][SIZE], next[SIZE][SIZE];

static int neighbours(int y, int x) {
    int count = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dy != 0 || dx != 0)
                count += grid[(y + dy + SIZE) % SIZE][(x + dx + SIZE) % SIZE];
    return count;
}

int main(void) {
    long seed = 1;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            seed = seed * 48271 % 2147483647;
            grid[y][x] = seed % 2;
        }
    }
    for (int generation = 0; generation < 3000; generation++) {
        for (int y = 0; y < SIZE; y++) {
            for (int x = 0; x < SIZE; x++) {
                int count = neighbours(y, x);
                next[y][x] = count == 3 || (count == 2 && grid[y][x] == 1);
            }
        }
        memcpy(grid, next, sizeof grid);
    }
    int alive = 0;
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            alive += grid[y][x];
    printf("%d\n", alive);
}
