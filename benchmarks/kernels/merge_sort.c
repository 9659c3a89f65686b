#include <stdio.h>
#include <stdlib.h>

static void sort(int *items, int *spare, int low, int high) {
    if (high - low < 2)
        return;
    int middle = (low + high) / 2, i = low, j = middle;
    sort(items, spare, low, middle);
    sort(items, spare, middle, high);
    for (int k = low; k < high; k++) {
        if (j >= high || (i < middle && items[i] <= items[j]))
            spare[k] = items[i++];
        else
            spare[k] = items[j++];
    }
    for (int k = low; k < high; k++)
        items[k] = spare[k];
}

static void bubble(int *items, int count) {
    for (int i = 0; i < count; i++) {
        for (int j = 0; j < count - 1 - i; j++) {
            if (items[j] > items[j + 1]) {
                int kept = items[j];
                items[j] = items[j + 1];
                items[j + 1] = kept;
            }
        }
    }
}

int main(void) {
    int count = 1000000;
    int *items = malloc(count * sizeof(int)), *spare = malloc(count * sizeof(int));
    long seed = 1;
    for (int i = 0; i < count; i++) {
        seed = seed * 48271 % 2147483647;
        items[i] = seed;
    }
    bubble(items, 6000);
    printf("%d %d\n", items[0], items[5999]);
    sort(items, spare, 0, count);
    printf("%d %d %d\n", items[0], items[500000], items[999999]);
}
