/// @file
/// Everything that makes programs: source files, options, builds and the cache.
#pragma once

#include <clpp/program.hpp>
#include <clpp/source.hpp>
