#include "common.h"

typedef struct window window;

kernel void set_edge(global filter* f, edge e, window w) {
    f->at_edge = e;
    f->span = w;
}
