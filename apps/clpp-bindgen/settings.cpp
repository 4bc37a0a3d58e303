#include "settings.hpp"

#include "clang_headers.hpp"
#include "failure.hpp"
#include "names.hpp"
#include "profiles.hpp"

#include <clpp/detail/files/files.ipp>
#include <clpp/detail/program/option_text.ipp>
#include <clpp/detail/source/encoding.ipp>
#include <clpp/detail/source/file_location.ipp>

#include <algorithm>
#include <deque>
#include <utility>

namespace bindgen {

const std::string_view usage = R"(Usage: clpp-bindgen [options] FILE

Writes FILE.hpp, with a C++ type for each kernel of FILE, the types of its parameters and its
constants, and FILE.cpp, with the source. An output that would stay the same is not touched.

  -o FOLDER            where to write; by default, the current folder
  -I FOLDER            a folder to search for includes
  -D NAME[=VALUE]      a macro, for the bindings and for every build
  -U NAME              takes back a -D
  -cl-std=CL3.0, ...   any other option of the OpenCL compiler, for every build
  --assume-defined NAME[=VALUE]
                       a macro for the generator alone, which a device or an option will define
  --assume-undefined NAME
                       one that the generator alone is not to have
  --vendor NAME        binds the branches of this vendor, and not those of all; may be repeated
  --name NAME          the namespace, and the outputs NAME.hpp and NAME.cpp
  --namespace OUTER    a namespace to put that one in
  --type NAME=TYPE     uses your C++ TYPE for the struct or enum NAME, and checks its layout
  --type-header FILE   a header that declares such types
  --embed FILE         also embeds FILE, which a macro may name when the program runs
  --origin TEXT        tells these bindings from others of the same name in a program; by
                       default, a digest of the full paths of FILE and FOLDER does
  --stamp FILE         touches FILE, and writes what it depends on to FILE.d
  --clang-headers DIR  the folder of clang's opencl-c-base.h, if it has moved
  @FILE                further arguments, one on each line
  --help, --version
)";

namespace {

using clpp::detail::to_path;
using clpp::detail::to_text;

std::deque<std::string> with_response_files(std::span<const std::string> words) {
    std::deque<std::string> all;
    for (const std::string_view word : words) {
        if (!word.starts_with('@')) {
            all.emplace_back(word);
            continue;
        }
        std::string text;
        std::string problem =
            clpp::detail::read_file(to_path(word.substr(1)), clpp::detail::largest_source, text);
        if (problem.empty()) {
            problem = clpp::detail::decode(text);
        }
        if (!problem.empty()) {
            fail({"cannot read \"", word.substr(1), "\": ", problem});
        }
        for (std::string& line : clpp::detail::split(text, '\n')) {
            all.push_back(std::move(line));
        }
    }
    return all;
}

/// Whether `text` is made of identifiers with "::" between them.
bool is_qualified_name(std::string_view text) {
    for (std::size_t end = 0; (end = text.find("::")) != std::string_view::npos;
         text.remove_prefix(end + 2)) {
        if (!is_identifier(text.substr(0, end))) {
            return false;
        }
    }
    return is_identifier(text);
}

class command_line {
public:
    explicit command_line(std::span<const std::string> words) : rest_{with_response_files(words)} {}

    settings read() && {
        read_.clang_headers = clang_headers;
        while (!rest_.empty()) {
            word_ = take_word();
            read_word();
        }
        if (!read_.wants_help && !read_.wants_version) {
            choose_names();
        }
        return std::move(read_);
    }

private:
    std::string take_word() {
        std::string word = std::move(rest_.front());
        rest_.pop_front();
        return word;
    }

    /// Whether the word is this option. Its value is the next word, or follows a short one at once.
    bool is_option(std::string_view name) {
        if (name.size() == 2 && word_.size() > 2 && word_.starts_with(name)) {
            value_ = word_.substr(2);
        } else if (word_ != name) {
            return false;
        } else if (rest_.empty()) {
            fail({name, " needs a value"});
        } else {
            value_ = take_word();
        }
        return true;
    }

    void read_word() {
        if (word_ == "--help" || word_ == "-h") {
            read_.wants_help = true;
        } else if (word_ == "--version") {
            read_.wants_version = true;
        } else if (is_option("-o")) {
            read_.output_folder = to_path(value_);
        } else if (is_option("-I")) {
            read_.folders.push_back(to_path(value_));
        } else if (is_option("-D")) {
            const macro defined = given_macro();
            undefine(defined.name());
            read_.macros.push_back(defined);
        } else if (is_option("-U")) {
            undefine(value_);
        } else if (is_option("--assume-defined")) {
            read_.assumed_defined.push_back(given_macro());
        } else if (is_option("--assume-undefined")) {
            if (!is_identifier(value_)) {
                fail({"\"", value_, "\" is not the name of a macro"});
            }
            read_.assumed_undefined.push_back(value_);
        } else if (is_option("--vendor")) {
            read_.vendors.push_back(clpp::detail::lowercase(value_));
            require_vendor(read_.vendors.back());
        } else if (is_option("--name")) {
            name_ = value_;
        } else if (is_option("--namespace")) {
            outer_ = value_;
        } else if (is_option("--type")) {
            add_own_type();
        } else if (is_option("--type-header")) {
            read_.own_headers.push_back(value_);
        } else if (is_option("--embed")) {
            read_.more_files.push_back(to_path(value_));
        } else if (is_option("--origin")) {
            read_.origin = value_;
        } else if (is_option("--stamp")) {
            read_.stamp = to_path(value_);
        } else if (is_option("--clang-headers")) {
            read_.clang_headers = value_;
        } else if (word_.starts_with("--")) {
            fail({"there is no option ", word_, "; see --help"});
        } else if (word_.starts_with("-i")) {
            fail({word_, " would need a file when the program runs; use -I and #include"});
        } else if (word_.starts_with('-')) {
            read_.options.push_back(word_);
        } else if (read_.file.empty()) {
            read_.file = to_path(word_);
        } else {
            fail({"\"", word_, "\" is a second file; bind one at a time"});
        }
    }

    [[nodiscard]] macro given_macro() const {
        const std::size_t equals = value_.find('=');
        macro defined{clpp::detail::macro_head(value_.substr(0, equals)),
                      equals == std::string::npos ? "1" : value_.substr(equals + 1)};
        if (defined.value.find_first_of("\r\n") != std::string::npos) {
            fail({"the value of ", defined.head, " has a line break"});
        }
        return defined;
    }

    void undefine(const std::string& name) {
        std::erase_if(read_.macros, [&](const macro& known) { return known.name() == name; });
    }

    void add_own_type() {
        std::string_view own = value_;
        const std::string name{clpp::detail::take_until(own, '=')};
        clpp::detail::take_prefix(own, "::");
        if (!is_identifier(name) || !is_qualified_name(own)) {
            fail({"\"", value_, "\" is not a struct and a C++ type, as in body=physics::body"});
        }
        read_.own_types[name] = concat({"::", own});
    }

    void choose_names() {
        if (read_.file.empty()) {
            fail({"name a file of OpenCL C; see --help"});
        }
        for (const std::string& given : {name_, outer_}) {
            const std::vector<std::string> parts = clpp::detail::split(given, ':');
            if (!given.empty() &&
                (!is_qualified_name(given) || std::ranges::any_of(parts, is_reserved))) {
                fail({"\"", given, "\" cannot be the name of a C++ namespace"});
            }
        }
        if (name_.find(':') != std::string::npos) {
            fail({"the name \"", name_,
                  "\" has several parts; give the outer ones as the namespace"});
        }
        read_.stem = name_.empty() ? to_text(read_.file.filename()) : name_;
        read_.name_space = concat({outer_, outer_.empty() ? "" : "::", to_identifier(read_.stem)});
        if (read_.origin.empty()) {
            read_.origin = concat({to_text(clpp::detail::absolute_path(read_.file)), "\n",
                                   to_text(clpp::detail::absolute_path(read_.output_folder))});
        }
    }

    std::deque<std::string> rest_;
    std::string word_;
    std::string value_;
    std::string name_;
    std::string outer_;
    settings read_;
};

} // namespace

settings read_command_line(std::span<const std::string> words) {
    return command_line{words}.read();
}

} // namespace bindgen
