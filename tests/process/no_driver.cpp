#include <clpp/selection.hpp>

#include <string_view>

int main() {
    if (!clpp::platforms().empty() || !clpp::devices().empty()) {
        return 1;
    }
    try {
        static_cast<void>(clpp::default_device());
    } catch (const clpp::error& failure) {
        return std::string_view{failure.what()}.ends_with("no OpenCL driver is installed") ? 0 : 2;
    }
    return 3;
}
