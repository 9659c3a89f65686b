#include <stdio.h>
#include <stdlib.h>

typedef struct {
    int *nodes;
    int count;
} list;

static long total_distance(list *edges, int count, int start) {
    int *distances = malloc(count * sizeof(int)), *queue = malloc(count * sizeof(int));
    for (int i = 0; i < count; i++)
        distances[i] = -1;
    distances[start] = 0;
    int head = 0, tail = 0;
    queue[tail++] = start;
    long total = 0;
    while (head < tail) {
        int node = queue[head++];
        total += distances[node];
        for (int i = 0; i < edges[node].count; i++) {
            int next = edges[node].nodes[i];
            if (distances[next] < 0) {
                distances[next] = distances[node] + 1;
                queue[tail++] = next;
            }
        }
    }
    free(distances);
    free(queue);
    return total;
}

int main(void) {
    int count = 20000;
    list *edges = malloc(count * sizeof(list));
    long seed = 1, total = 0;
    for (int node = 0; node < count; node++) {
        edges[node].count = 3 + node % 4;
        edges[node].nodes = malloc(edges[node].count * sizeof(int));
        for (int i = 0; i < edges[node].count; i++) {
            seed = seed * 48271 % 2147483647;
            edges[node].nodes[i] = seed % count;
        }
    }
    for (int start = 0; start < 150; start++)
        total += total_distance(edges, count, start);
    printf("%ld\n", total);
}
