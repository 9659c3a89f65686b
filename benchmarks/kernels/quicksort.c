#include <stdio.h>
#include <stdlib.h>

static void swap(int *a, int *b) {
    int kept = *a;
    *a = *b;
    *b = kept;
}

static void sort(int *items, int low, int high) {
    if (low >= high)
        return;
    int pivot = items[(low + high) / 2], i = low, j = high;
    while (i <= j) {
        while (items[i] < pivot)
            i++;
        while (items[j] > pivot)
            j--;
        if (i <= j)
            swap(&items[i++], &items[j--]);
    }
    sort(items, low, j);
    sort(items, i, high);
}

int main(void) {
    int count = 1500000;
    int *items = malloc(count * sizeof(int));
    long seed = 1;
    for (int i = 0; i < count; i++) {
        seed = seed * 48271 % 2147483647;
        items[i] = seed;
    }
    sort(items, 0, count - 1);
    printf("%d %d %d\n", items[0], items[750000], items[1499999]);
}
