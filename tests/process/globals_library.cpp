#include "pipeline.hpp"

namespace {
pipeline in_library;
} // namespace

#ifdef _WIN32
#define EXPORTED __declspec(dllexport)
#else
#define EXPORTED
#endif

EXPORTED bool run_in_library() { return in_library.run(); }
