#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int *items;
    int count;
} heap;

static void push(heap *self, int value) {
    int at = self->count++;
    while (at > 0 && self->items[(at - 1) / 2] > value) {
        self->items[at] = self->items[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    self->items[at] = value;
}

static int pop(heap *self) {
    int least = self->items[0], count = --self->count, last = self->items[count], at = 0;
    while (2 * at + 1 < count) {
        int child = 2 * at + 1;
        if (child + 1 < count && self->items[child + 1] < self->items[child])
            child++;
        if (self->items[child] >= last)
            break;
        self->items[at] = self->items[child];
        at = child;
    }
    self->items[at] = last;
    return least;
}

int main(void) {
    heap waiting = {malloc(100000 * sizeof(int)), 0};
    long seed = 1, total = 0;
    for (int round = 0; round < 12; round++) {
        for (int i = 0; i < 100000; i++) {
            seed = seed * 48271 % 2147483647;
            push(&waiting, seed);
        }
        while (waiting.count > 0)
            total = (total * 31 + pop(&waiting)) % 1000000007;
    }
    printf("%ld\n", total);
}
