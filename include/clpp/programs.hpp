/// @file
/// Kept for programs written against 1.0. Include the four headers below, or `<clpp.hpp>`.
#pragma once

#include <clpp/build_options.hpp>
#include <clpp/program.hpp>
#include <clpp/program_cache.hpp>
#include <clpp/source.hpp>
