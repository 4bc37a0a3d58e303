#pragma once

#include <clpp/detail/source/embedded.hpp>
#include <clpp/detail/source/expander.hpp>
#include <clpp/detail/source/source_state.hpp>

#include <string>
#include <string_view>
#include <utility>

namespace clpp::detail {

class embedded_provider final : public file_provider {
public:
    explicit embedded_provider(const embedded_files& tables) noexcept : tables_{tables} {}

    std::string find(const std::string& includer, std::string_view header) override {
        for (const embedded_include& include : tables_.includes) {
            if (include.includer == includer && include.header == header) {
                return std::string{include.path};
            }
        }
        return {};
    }

    std::string identify(const std::string& path) override { return path; }

    std::string read(const std::string& path, std::string& bytes) override {
        for (const embedded_file& file : tables_.files) {
            if (file.path == path) {
                bytes.assign(reinterpret_cast<const char*>(file.bytes), file.size);
                return {};
            }
        }
        return "it is not embedded";
    }

private:
    const embedded_files& tables_;
};

CLPP_DETAIL_BODY source embedded_files::load(const std::string& path) const {
    try {
        embedded_provider provider{*this};
        expansion expanded = expander{provider, "clpp_embed_kernels"}.expand_file(path);
        return make_source({path, std::move(expanded.text), std::move(expanded.files)});
    } catch (const error& failure) {
        return {path, concat({"#error \"", quotable(failure.what()), "\"\n"})};
    }
}

} // namespace clpp::detail
