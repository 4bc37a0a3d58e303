#include "common.h"

typedef struct window extent;

kernel void add_up(global const filter* f, global int* out, edge e, extent w) {
    *out = f->at_edge + e + f->span.last + w.last;
}
