#include "step.h"

// Counts the steps from each number, starting at FIRST, down to 1.
kernel void collatz(global uint* steps) {
    uint count = 0;
    for (ulong n = FIRST + get_global_id(0); n != 1; n = collatz_step(n)) {
        ++count;
    }
    steps[get_global_id(0)] = count;
}
