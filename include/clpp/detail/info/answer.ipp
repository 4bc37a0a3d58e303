#pragma once

#include <clpp/detail/info/answer.hpp>

namespace clpp::detail {

CLPP_DETAIL_BODY void require_plausible_size(std::size_t bytes) {
    constexpr std::size_t longest_answer = std::size_t{1} << 30U;
    if (bytes > longest_answer) [[unlikely]] {
        fail(
            CL_OUT_OF_HOST_MEMORY, "clpp",
            {"the driver announced an answer of ", bytes, " bytes; the limit is ", longest_answer});
    }
}

CLPP_DETAIL_BODY cl_int read_bytes(any_getter get, cl_uint name, std::string& bytes) {
    cl_int status = CL_INVALID_VALUE;
    bytes.clear();
    for (int attempt = 0; attempt < 4 && status == CL_INVALID_VALUE; ++attempt) {
        std::size_t size = 0;
        if (const cl_int probed = get(name, 0, nullptr, &size); probed != CL_SUCCESS || size == 0) {
            bytes.clear();
            return probed;
        }
        require_plausible_size(size);
        bytes.assign(size, '\0');
        status = get(name, bytes.size(), bytes.data(), &size);
        if (size < bytes.size()) {
            bytes.resize(size);
        }
    }
    return status;
}

CLPP_DETAIL_BODY cl_int read_text(any_getter get, cl_uint name, std::string& text) {
    const cl_int status = read_bytes(get, name, text);
    text.resize(until_nul(text).size());
    return status;
}

CLPP_DETAIL_BODY cl_int read_binaries(any_getter get, cl_uint name, binaries& values) {
    std::vector<std::size_t> sizes;
    const cl_int status =
        reader<std::vector<std::size_t>>::read(get, CL_PROGRAM_BINARY_SIZES, sizes);
    if (status != CL_SUCCESS || sizes.empty()) {
        return status;
    }
    std::vector<std::byte*> targets;
    std::size_t total = 0;
    for (const std::size_t size : sizes) {
        require_plausible_size(size);
        total += size;
        targets.push_back(values.emplace_back(size).data());
    }
    // rusticl aborts if asked for binaries that do not exist
    // (quirk::binaries_of_unbuilt_program_abort).
    if (total == 0) {
        return CL_SUCCESS;
    }
    return get(name, targets.size() * sizeof(std::byte*), static_cast<void*>(targets.data()),
               nullptr);
}

} // namespace clpp::detail
