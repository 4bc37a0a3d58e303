typedef struct { long frames[2]; long gain; } setting;
kernel void mark(global int* out, setting how) { *out = 20 + how.gain; }
