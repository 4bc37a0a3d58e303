/// @file
/// OpenCL C source from files.
#pragma once

#include <clpp/error.hpp>

#include <array>
#include <cstdio>
#include <string>
#include <utility>

namespace clpp {

/// OpenCL C text with the name of its file.
class source {
public:
    /// `text`, which came from the file `name`.
    source(std::string name, std::string text) : name_{std::move(name)}, text_{std::move(text)} {}

    /// The file's name.
    [[nodiscard]] const std::string& name() const noexcept { return name_; }
    /// The code.
    [[nodiscard]] const std::string& text() const noexcept { return text_; }

private:
    std::string name_;
    std::string text_;
};

/// Reads a `.cl` file.
[[nodiscard]] inline source load_source(const std::string& path) {
    std::FILE* file = std::fopen(path.c_str(), "rb");
    if (file == nullptr) {
        detail::fail(CL_INVALID_VALUE, "clpp::load_source", {"cannot open \"", path, "\""});
    }
    std::string text;
    std::array<char, 4096> block{};
    while (const std::size_t size = std::fread(block.data(), 1, block.size(), file)) {
        text.append(block.data(), size);
    }
    std::fclose(file);
    return {path, std::move(text)};
}

} // namespace clpp
