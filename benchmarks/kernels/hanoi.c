#include <stdio.h>

typedef struct {
    int discs[32];
    int count;
} peg;

static void shift(int count, peg *from, peg *to, peg *spare, long *moves) {
    if (count == 0)
        return;
    shift(count - 1, from, spare, to, moves);
    to->discs[to->count++] = from->discs[--from->count];
    *moves += 1;
    shift(count - 1, spare, to, from, moves);
}

static int ackermann(int m, int n) {
    if (m == 0)
        return n + 1;
    if (n == 0)
        return ackermann(m - 1, 1);
    return ackermann(m - 1, ackermann(m, n - 1));
}

int main(void) {
    peg left = {0}, middle = {0}, right = {0};
    for (int disc = 24; disc > 0; disc--)
        left.discs[left.count++] = disc;
    long moves = 0;
    shift(24, &left, &right, &middle, &moves);
    printf("%ld %d %d\n", moves, right.discs[0], ackermann(3, 10));
}
