typedef REAL real;

/// A point mass.
typedef struct {
    float3 position;
    float3 velocity;
    real mass;
} body;

/// Moves each of `n` bodies for the time `dt`, under the gravity of all.
kernel void advance(global const body* now, global body* next, real dt, real softening, uint n) {
    const size_t i = get_global_id(0);
    if (i >= n) return;
    body moved = now[i];
    for (uint j = 0; j < n; ++j) {
        const float3 d = now[j].position - moved.position;
        const real r2 = dot(d, d) + softening;
        moved.velocity += d * (dt * now[j].mass / (r2 * sqrt(r2)));
    }
    moved.position += moved.velocity * dt;
    next[i] = moved;
}
