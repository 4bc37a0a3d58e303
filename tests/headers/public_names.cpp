// Uses every public name as a released program might, so that a change that would break one fails
// to compile. Add new names below; each release freezes them in tests/compatibility/. It is
// compiled and not run.
#include "../compatibility/1.0/public_names.cpp"

// The bindings that a project has checked in.
#include "checked_in/pinned.cl.cpp" // NOLINT(bugprone-suspicious-include)
