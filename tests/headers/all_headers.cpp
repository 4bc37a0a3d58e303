#include "../../src/add_ons.hpp"

#include <clpp.hpp>

int main() { return clpp::library_version >= clpp::version{1, 0, 0} ? 0 : 1; }
