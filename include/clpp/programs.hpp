/// @file
/// Everything that makes programs: source files, options, builds and the cache.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/program.hpp>
#include <clpp/program_cache.hpp>
#include <clpp/source.hpp>
