#include <stdbool.h>
#include <stdio.h>

#define N 12
static bool columns[2 * N], rising[2 * N], falling[2 * N];
static int solutions;

static void place(int row) {
    if (row == N) {
        solutions++;
        return;
    }
    for (int column = 0; column < N; column++) {
        if (!columns[column] && !rising[row + column] && !falling[row - column + N]) {
            columns[column] = rising[row + column] = falling[row - column + N] = true;
            place(row + 1);
            columns[column] = rising[row + column] = falling[row - column + N] = false;
        }
    }
}

int main(void) {
    place(0);
    printf("%d\n", solutions);
}
