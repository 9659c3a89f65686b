#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double x, y;
} vector;

typedef struct {
    vector position, speed;
} particle;

static vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y}; }

static vector times(vector a, double factor) { return (vector){a.x * factor, a.y * factor}; }

static void advance(particle *self, double dt) {
    self->speed = plus(self->speed, times((vector){0, -9.8}, dt));
    self->position = plus(self->position, times(self->speed, dt));
    if (self->position.y < 0.0) {
        self->speed.y = -self->speed.y * 0.9;
        self->position.y = 0.0;
    }
}

int main(void) {
    int count = 1000;
    particle *particles = malloc(count * sizeof(particle));
    for (int i = 0; i < count; i++)
        particles[i] = (particle){{0, i % 50}, {i * 0.01, 0}};
    double energy = 0.0;
    for (int step = 0; step < 60000; step++) {
        for (int i = 0; i < count; i++)
            advance(&particles[i], 0.001);
        for (int i = 0; i < count; i++)
            energy += particles[i].speed.x * particles[i].speed.x + particles[i].speed.y * particles[i].speed.y;
    }
    printf("%f %f\n", energy, particles[7].position.x);
}
