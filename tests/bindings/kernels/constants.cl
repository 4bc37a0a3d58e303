#include "common.h"

#define TILE (4 * 4)
#define AREA TILE * TILE
#define MASK 0xFFFFFFFF
#define WIDE_MASK 0xFFFFFFFFFFULL
#define LOWEST (-9223372036854775807L - 1)
#define THIRD (1.0F / 3)
#define TENTHS (0.1 * 3)
#define FAR (-INFINITY)
#define PRECISE ((double)1e-9)
#define FILTER_BYTES sizeof(filter)

enum { BINS = 256, AFTER_BINS };
typedef enum { slow, fast = TILE } pace;
/// In metres per second squared.
constant float gravity = 9.5F;
constant uchar level = 200;
constant edge usual_edge = WRAP;

#ifdef LARGE
#define ROWS 64
#else
#define ROWS 8
#endif

#ifdef SMOOTH
constant float blur = 1.5F;
#else
constant float blur = 0.5F;
#endif

#ifndef WITHOUT_LIMIT
enum { LIMIT = 5 };
#endif

// None of these is bound.
#ifndef DEPTH
#define DEPTH 2
#endif
#define VOLUME (AREA * DEPTH)
constant int stride = STRIDE;
#ifdef cl_khr_fp64
#define DIGITS 15
#else
#define DIGITS 6
#endif

kernel void report(global int* out) { *out = VOLUME + stride; }
