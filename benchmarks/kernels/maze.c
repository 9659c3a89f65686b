#include <stdbool.h>
#include <stdio.h>

#define SIZE 300
typedef struct {
    int x, y;
} cell;

static const int dx[] = {1, -1, 0, 0}, dy[] = {0, 0, 1, -1};
static bool walls[SIZE][SIZE];
static int steps[SIZE][SIZE];
static cell queue[SIZE * SIZE];

static int farthest(cell start) {
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            steps[y][x] = -1;
    int head = 0, tail = 0, most = 0;
    queue[tail++] = start;
    steps[start.y][start.x] = 0;
    while (head < tail) {
        cell here = queue[head++];
        most = steps[here.y][here.x];
        for (int d = 0; d < 4; d++) {
            int x = here.x + dx[d], y = here.y + dy[d];
            if (x >= 0 && x < SIZE && y >= 0 && y < SIZE && !walls[y][x] && steps[y][x] < 0) {
                steps[y][x] = most + 1;
                queue[tail++] = (cell){x, y};
            }
        }
    }
    return most;
}

int main(void) {
    long seed = 1;
    for (int y = 0; y < SIZE; y++) {
        for (int x = 0; x < SIZE; x++) {
            seed = seed * 48271 % 2147483647;
            walls[y][x] = seed % 10 == 0;
        }
    }
    int total = 0;
    for (int i = 0; i < 150; i++)
        total += farthest((cell){i, 2 * i});
    printf("%d\n", total);
}
