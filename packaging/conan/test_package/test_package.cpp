#include <clpp.hpp>

#include <iostream>

int main() {
    std::cout << "clpp " << to_string(clpp::library_version) << " sees " << clpp::platforms().size()
              << " platforms\n";
}
