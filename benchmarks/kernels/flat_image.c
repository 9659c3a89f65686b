#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    int width, height;
    int *pixels;
} image;

static int at(const image *self, int x, int y) { return self->pixels[y * self->width + x]; }

static void set(image *self, int x, int y, int value) { self->pixels[y * self->width + x] = value; }

static image blurred(image source) {
    size_t size = source.width * source.height * sizeof(int);
    image result = {source.width, source.height, memcpy(malloc(size), source.pixels, size)};
    for (int y = 1; y < source.height - 1; y++) {
        for (int x = 1; x < source.width - 1; x++) {
            int sum = at(&source, x - 1, y) + at(&source, x + 1, y) + at(&source, x, y - 1) + at(&source, x, y + 1);
            set(&result, x, y, (sum + 4 * at(&source, x, y) + 7) / 8);
        }
    }
    return result;
}

int main(void) {
    image picture = {320, 200, malloc(320 * 200 * sizeof(int))};
    for (int i = 0; i < 320 * 200; i++)
        picture.pixels[i] = i * 7919 % 256;
    for (int round = 0; round < 3000; round++) {
        image next = blurred(picture);
        free(picture.pixels);
        picture = next;
    }
    printf("%d %d\n", at(&picture, 5, 5), at(&picture, 160, 100));
}
