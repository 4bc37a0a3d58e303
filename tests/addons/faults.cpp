// The linker's --wrap sends the suite's calls here.
#include "addons/faults.hpp"

#include <clpp/detail/base/opencl.hpp>

#include <cstddef>

#define WRAP(call, fault, code, parameters, arguments)                           \
    extern "C" cl_int __real_##call parameters;                                  \
    extern "C" cl_int __wrap_##call parameters {                                 \
        return test::faults::fault.strikes() ? (code) : __real_##call arguments; \
    }

WRAP(clEnqueueReadBuffer, reads, CL_OUT_OF_HOST_MEMORY,
     (cl_command_queue q, cl_mem from, cl_bool blocks, std::size_t offset, std::size_t size,
      void* host, cl_uint count, const cl_event* waits, cl_event* done),
     (q, from, blocks, offset, size, host, count, waits, done))

WRAP(clEnqueueWriteBuffer, writes, CL_OUT_OF_HOST_MEMORY,
     (cl_command_queue q, cl_mem into, cl_bool blocks, std::size_t offset, std::size_t size,
      const void* host, cl_uint count, const cl_event* waits, cl_event* done),
     (q, into, blocks, offset, size, host, count, waits, done))

WRAP(clEnqueueMigrateMemObjects, migrations, CL_MEM_OBJECT_ALLOCATION_FAILURE,
     (cl_command_queue q, cl_uint size, const cl_mem* objects, cl_mem_migration_flags flags,
      cl_uint count, const cl_event* waits, cl_event* done),
     (q, size, objects, flags, count, waits, done))

WRAP(clEnqueueMarkerWithWaitList, markers, CL_OUT_OF_HOST_MEMORY,
     (cl_command_queue q, cl_uint count, const cl_event* waits, cl_event* done),
     (q, count, waits, done))

#undef WRAP
