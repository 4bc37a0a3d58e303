// The headers that clpp.hpp leaves out, for the module and for clpp::compiled.
#pragma once

#include <clpp/algorithms.hpp>
#include <clpp/command_buffer.hpp>
#include <clpp/coroutine.hpp>
#include <clpp/extension.hpp>
#include <clpp/external_memory.hpp>
#include <clpp/generated.hpp>
#include <clpp/opengl.hpp>
#include <clpp/pinned.hpp>
#include <clpp/pool.hpp>
#include <clpp/print.hpp>
#include <clpp/reflection.hpp>
#include <clpp/staging.hpp>
#include <clpp/svm_allocator.hpp>
#include <clpp/trace.hpp>
#include <clpp/usm.hpp>
