// A libFuzzer target for the function of properties.hpp that PROPERTY names.
#include "properties.hpp"

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view broken = test::PROPERTY({reinterpret_cast<const char*>(data), size});
    if (!broken.empty()) {
        std::cerr << "Broken property: " << broken << '\n';
        std::abort();
    }
    return 0;
}
