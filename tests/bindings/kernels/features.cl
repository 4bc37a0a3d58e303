// A licence, which documents nothing.

#define QUOTE(name) #name
#include QUOTE(shapes.h)

#define SCALE_KERNEL(T) \
    kernel void scale_##T(global T* values, T factor) { values[get_global_id(0)] *= factor; }
SCALE_KERNEL(int)
SCALE_KERNEL(float4)

/// Has the name of a built-in function.
kernel void step(global shape* shapes, real dt, index_t n) {
    if (get_global_id(0) < n) shapes[get_global_id(0)].centre.y += dt * GRAVITY;
}

kernel void describe(struct scene given, constant record* records, global long* out) {
    out[0] = given.shapes[1].radius;
    out[1] = given.fill;
    out[2] = given.grid.columns;
    out[3] = given.high + given.last;
    out[4] = records[1].stamp;
}

typedef struct {
    int class, class_;
    shape shape;
} template;

kernel void delete(global template* this, int new) { this->class = this->class_ + new; }

kernel void untyped(global const void* in, local void* room, global int rows[][2]) {
    *(local char*)room = *(global const int*)in; // Nothing aligns a void* for an int.
    rows[1][1] = *(local char*)room;
}

kernel void halve(global const float* in, global half* out) { vstore_half(*in, 0, out); }

#ifdef WIDE
kernel void count(global long* total) { ++*total; }
#else
kernel void count(global int* total) { ++*total; }
#endif

#ifdef BROKEN
kernel void broken(global int* out) { *out = undeclared; }
#endif

// The bindings' own checks come after this, and name the field.
#define radius diameter / 2
