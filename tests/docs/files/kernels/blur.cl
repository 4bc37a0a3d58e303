#include <radius.h>

kernel void blur(global int* out) { *out = RADIUS; }
