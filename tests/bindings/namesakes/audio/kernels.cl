typedef struct { int gain; } setting;
kernel void mark(global int* out, setting how) { *out = 10 + how.gain; }
