#include <stdio.h>
#include <stdlib.h>

static void sort(int *items, int count) {
    for (int i = 1; i < count; i++) {
        int key = items[i], j = i - 1;
        while (j >= 0 && items[j] > key) {
            items[j + 1] = items[j];
            j--;
        }
        items[j + 1] = key;
    }
}

int main(void) {
    int count = 30000;
    int *items = malloc(count * sizeof(int));
    long seed = 1;
    for (int i = 0; i < count; i++) {
        seed = seed * 48271 % 2147483647;
        items[i] = seed;
    }
    sort(items, count);
    printf("%d %d %d\n", items[0], items[15000], items[29999]);
}
