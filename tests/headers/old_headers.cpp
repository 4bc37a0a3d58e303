// Compiles against OpenCL headers that have no CL/cl_version.h.
#include <clpp.hpp>

#ifdef CL_VERSION_2_0
#error "the old headers were not used"
#endif
