#ifndef ID
#define ID int
#endif

typedef struct {
    float3 position;
    float4 colour;
    struct {
        ID id;
        float weights[2];
    } parts[2];
} particle;

typedef struct {
    char flag;
    particle first;
} emitter;

kernel void emit(global particle* out, emitter from) {
    out[1] = from.first;
    out[1].parts[1].weights[1] += from.flag;
}
