#include <stdio.h>
#include <stdlib.h>

typedef struct tree {
    int value;
    struct tree *left, *right;
} tree;

static tree *grown(int depth) {
    tree *node = malloc(sizeof(tree));
    node->value = depth;
    node->left = depth > 0 ? grown(depth - 1) : NULL;
    node->right = depth > 0 ? grown(depth - 1) : NULL;
    return node;
}

static long sum(const tree *node) { return node ? node->value + sum(node->left) + sum(node->right) : 0; }

static void release(tree *node) {
    if (node) {
        release(node->left);
        release(node->right);
        free(node);
    }
}

int main(void) {
    long total = 0;
    for (int round = 0; round < 150; round++) {
        tree *root = grown(14);
        total += sum(root);
        release(root);
    }
    printf("%ld\n", total);
}
