#pragma once

typedef REAL real;
typedef uint index_t;

/// How a shape is filled.
typedef enum { hollow, solid = SOLID, inverted = -1 } filling;

typedef struct shape_s {
    float3 centre; // In metres.
    real radius;
#ifdef WITH_COLOUR
    uchar colour;
#endif
} shape;

struct scene {
    shape shapes[SHAPES];
    filling fill;
    struct {
        short rows, columns;
    } grid;
    union {
        uint bits;
        struct {
            ushort low, high;
        };
    };
    union {
        struct {
            short first, second;
        };
        struct {
            char2 pair;
            short last;
        };
    };
};

typedef struct __attribute__((packed)) {
    uchar tag;
    long stamp;
} record;
