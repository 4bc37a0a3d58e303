#define ROUNDS 64
