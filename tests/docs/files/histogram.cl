kernel void histogram(global const uchar* data, uint n, global uint* bins, local uint* own) {
    if (get_global_id(0) < n) atomic_inc(&bins[data[get_global_id(0)] % BINS]);
}
