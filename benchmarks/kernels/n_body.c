#include <math.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
    double x, y, z, vx, vy, vz, mass;
} body;

static void advance(body *bodies, int n, double dt) {
    for (int i = 0; i < n; i++) {
        for (int j = i + 1; j < n; j++) {
            double dx = bodies[i].x - bodies[j].x;
            double dy = bodies[i].y - bodies[j].y;
            double dz = bodies[i].z - bodies[j].z;
            double squared = dx * dx + dy * dy + dz * dz + 0.01;
            double pull = dt / (squared * sqrt(squared));
            bodies[i].vx -= dx * bodies[j].mass * pull;
            bodies[i].vy -= dy * bodies[j].mass * pull;
            bodies[i].vz -= dz * bodies[j].mass * pull;
            bodies[j].vx += dx * bodies[i].mass * pull;
            bodies[j].vy += dy * bodies[i].mass * pull;
            bodies[j].vz += dz * bodies[i].mass * pull;
        }
    }
    for (int i = 0; i < n; i++) {
        bodies[i].x += dt * bodies[i].vx;
        bodies[i].y += dt * bodies[i].vy;
        bodies[i].z += dt * bodies[i].vz;
    }
}

int main(void) {
    body *bodies = malloc(16 * sizeof(body));
    for (int i = 0; i < 16; i++)
        bodies[i] = (body){.x = i % 4, .y = i / 4, .z = i % 3, .mass = 1.0 + i * 0.25};
    for (int step = 0; step < 200000; step++)
        advance(bodies, 16, 0.00001);
    printf("%f %f %f\n", bodies[0].x, bodies[7].y, bodies[15].z);
}
