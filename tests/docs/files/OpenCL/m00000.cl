#define HEADER "common.h"
#include HEADER

kernel void m00000(global int* out) { *out = ROUNDS; }
