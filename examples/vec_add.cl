// c = a + b. The launch is rounded up to whole work-groups, hence the check.
kernel void vecAdd(global const float* a, global const float* b, global float* c, uint n) {
    const size_t i = get_global_id(0);
    if (i < n) {
        c[i] = a[i] + b[i];
    }
}
