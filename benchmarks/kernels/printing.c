#include <stdio.h>

int main(void) {
    for (int i = 0; i < 600000; i++)
        printf("row %d %d %f\n", i, i % 1000 * 31, i * 0.125);
}
