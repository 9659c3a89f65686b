#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int capacity = 50000, count = 5000;
    int *weights = malloc(count * sizeof(int)), *values = malloc(count * sizeof(int));
    for (int i = 0; i < count; i++) {
        weights[i] = i * 37 % 991 + 20;
        values[i] = i * 91 % 1009 + 1;
    }
    int *best = calloc(capacity + 1, sizeof(int));
    for (int i = 0; i < count; i++) {
        for (int room = capacity; room >= weights[i]; room--) {
            int with_it = best[room - weights[i]] + values[i];
            if (with_it > best[room])
                best[room] = with_it;
        }
    }
    printf("%d\n", best[capacity]);
}
