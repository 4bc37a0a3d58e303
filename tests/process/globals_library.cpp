#include "pipeline.hpp"

namespace {
pipeline in_library;
} // namespace

bool run_in_library() { return in_library.run(); }
