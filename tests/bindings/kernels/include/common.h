#ifndef COMMON_H
#define COMMON_H

#define TAPS 3

typedef enum { CLAMP, WRAP } edge;

struct window {
    int first, last;
};

typedef struct {
    float gain;
    edge at_edge;
    struct window span;
} filter;

#endif
