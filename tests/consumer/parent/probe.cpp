#include <clpp.hpp>

static_assert(clpp::library_version ==
              clpp::version{CLPP_VERSION_MAJOR, CLPP_VERSION_MINOR, CLPP_VERSION_PATCH});

int main() { return clpp::platforms().empty() ? 1 : 0; }
