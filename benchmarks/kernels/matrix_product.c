#include <stdio.h>
#include <stdlib.h>

static double **matrix(int n, int seed) {
    double **rows = malloc(n * sizeof(double *));
    for (int i = 0; i < n; i++) {
        rows[i] = malloc(n * sizeof(double));
        for (int j = 0; j < n; j++)
            rows[i][j] = (i * j + seed) % 7 * 0.25;
    }
    return rows;
}

static void add_product(double **a, double **b, double **c, int n) {
    for (int i = 0; i < n; i++)
        for (int k = 0; k < n; k++)
            for (int j = 0; j < n; j++)
                c[i][j] += a[i][k] * b[k][j];
}

int main(void) {
    int n = 300;
    double **a = matrix(n, 1), **b = matrix(n, 2), **c = matrix(n, 3);
    for (int round = 0; round < 15; round++)
        add_product(a, b, c, n);
    printf("%f %f\n", c[1][2], c[n - 1][n - 1]);
}
