/// @file
/// clpp, a C++20 binding for OpenCL: everything but the add-ons, which have headers of their own.
#pragma once

#include <clpp/detail/base/language.hpp>

// g++ compares the parameters of a template's constructors with the globals of whoever uses it.
#ifdef __GNUC__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#endif

#include <clpp/argument.hpp>
#include <clpp/async_queue.hpp>
#include <clpp/buffer.hpp>
#include <clpp/buffer_properties.hpp>
#include <clpp/build_options.hpp>
#include <clpp/context.hpp>
#include <clpp/device.hpp>
#include <clpp/device_queue.hpp>
#include <clpp/error.hpp>
#include <clpp/event.hpp>
#include <clpp/grid.hpp>
#include <clpp/half.hpp>
#include <clpp/image.hpp>
#include <clpp/kernel.hpp>
#include <clpp/library_version.hpp>
#include <clpp/mapping.hpp>
#include <clpp/memory.hpp>
#include <clpp/pipe.hpp>
#include <clpp/platform.hpp>
#include <clpp/program.hpp>
#include <clpp/program_cache.hpp>
#include <clpp/queue.hpp>
#include <clpp/range.hpp>
#include <clpp/sampler.hpp>
#include <clpp/selection.hpp>
#include <clpp/source.hpp>
#include <clpp/svm.hpp>
#include <clpp/transfer.hpp>
#include <clpp/type_name.hpp>
#include <clpp/typed_kernel.hpp>
#include <clpp/user_event.hpp>
#include <clpp/vec.hpp>
#include <clpp/version.hpp>
#include <clpp/wait.hpp>

#ifdef __GNUC__
#pragma GCC diagnostic pop
#endif
