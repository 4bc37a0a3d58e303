// Kept for programs written against 1.0, whose manual named this header. It has no public name.
#pragma once

#include <clpp/program_cache.hpp>
