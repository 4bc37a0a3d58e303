#pragma once

ulong collatz_step(ulong n) { return n % 2 == 0 ? n / 2 : 3 * n + 1; }
