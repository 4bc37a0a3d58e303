// c = a + b. A work-item adds four elements, as wide accesses use the memory best. The launch is
// rounded up to whole work-groups, so the last work-items have fewer, or none.
kernel void vecAdd(global const float* a, global const float* b, global float* c, uint n) {
    const size_t i = get_global_id(0);
    if (i < n / 4) {
        vstore4(vload4(i, a) + vload4(i, b), i, c);
    } else if (i == n / 4) {
        for (size_t rest = 4 * i; rest < n; ++rest) {
            c[rest] = a[rest] + b[rest];
        }
    }
}
