/// A point in the unit square.
typedef struct {
    float2 position;
    uint id;
} particle;

/// Counts, for each particle, the others within the width of a cell. The particles are sorted by their
/// cells, `side` to a row, and those of cell c are from `starts[c]` to `starts[c + 1]`.
kernel void count_neighbours(global const particle* particles, global const uint* starts, int side,
                             global uint* counts, uint n) {
    const size_t i = get_global_id(0);
    if (i >= n) return;
    const particle own = particles[i];
    const int2 cell = convert_int2(own.position * side);
    uint found = 0;
    for (int row = max(cell.y - 1, 0); row <= min(cell.y + 1, side - 1); ++row) {
        const uint end = starts[row * side + min(cell.x + 2, side)];
        for (uint other = starts[row * side + max(cell.x - 1, 0)]; other < end; ++other) {
            const float2 apart = (particles[other].position - own.position) * side;
            found += other != i && dot(apart, apart) < 1;
        }
    }
    counts[own.id] = found;
}
