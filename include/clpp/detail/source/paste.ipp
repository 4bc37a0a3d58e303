// Replaces each `#include` by the text of its file, so that the driver opens no file and the text
// alone decides what is built.
//
// No condition is evaluated: every branch is pasted, and the compiler chooses among them. If the
// result could differ from a real preprocessor's, nothing is pasted and the obstacle is named.
// The pasted text is in the keys of the program cache, so its form must not change.
#pragma once

#include <clpp/detail/source/include_graph.ipp>

namespace clpp::detail {

/// The graphs of sources that are joined into one, in order.
using source_parts = std::vector<std::shared_ptr<const include_graph>>;

struct pasted_source {
    std::string text;
    std::string obstacle; ///< Why the driver must read the files itself, or nothing.
    std::string missing;  ///< An include outside every conditional whose file was not found.
    notable_words words;  ///< Those of all files and of the options.
    bool has_included_files = false;
};

inline std::string line_marker(const source_file& file, std::size_t number) {
    return concat({"#line ", number, " \"", quotable(file.at.name), "\"\n"});
}

class paster {
public:
    /// `options` are those of the build, which may define macros. Throws if a compiler would
    /// certainly meet a file that cannot be read, or exceed a limit.
    static pasted_source paste(const source_parts& parts, std::string_view options,
                               const char* call) {
        paster state{call};
        state.examine(parts, options);
        for (const auto& part : parts) {
            state.graph_ = part.get();
            state.defined_in_.clear();
            state.paste_file(part->files.front(), 0);
        }
        return std::move(state.result_);
    }

private:
    static constexpr std::size_t deepest_include = 200;
    static constexpr std::size_t most_includes = 100'000;

    explicit paster(const char* call) : call_{call} {}

    /// The macro that replaces a file's `#pragma once`, if it has one.
    static std::string once_macro(const source_file& file) {
        return file.contents.has_pragma_once && !file.identity.empty()
                   ? "CLPP_ONCE_" + hex_digits(digest(file.identity), 16)
                   : "";
    }

    /// Looks for obstacles, and counts the directives that define or undefine each guard.
    void examine(const source_parts& parts, std::string_view options) {
        options_ = options;
        result_.words.read(options);
        for (const auto& part : parts) {
            for (const source_file& file : part->files) {
                definitions_[file.contents.guard] = 0;
            }
        }
        std::set<std::string> places;
        std::map<std::string, std::string> once_files; // The identity for the digest of each text.
        for (const auto& part : parts) {
            result_.has_included_files = result_.has_included_files || part->files.size() > 1;
            for (const source_file& file : part->files) {
                budget_ += 8 * cost_of(file);
                if (file.place.empty() || places.insert(file.place).second) {
                    examine(file, once_files);
                }
            }
        }
        const notable_words& words = result_.words;
        give_up(words.any_of(file_tests));
        if (result_.has_included_files) {
            give_up(words.any_of(file_boundary_words));
            give_up(words.any_of("_Pragma").empty() || words.any_of("once").empty()
                        ? ""
                        : "_Pragma(\"once\")");
        }
    }

    void examine(const source_file& file, std::map<std::string, std::string>& once_files) {
        give_up(file.contents.obstacle);
        result_.words.found.insert(file.contents.words.found.begin(),
                                   file.contents.words.found.end());
        for (const logical_line& line : file.contents.directives) {
            if (const auto guard = definitions_.find(std::string{line.first_word()});
                guard != definitions_.end() && line.is("define undef")) {
                ++guard->second;
            }
        }
        if (const std::string once = once_macro(file); !once.empty()) {
            ++definitions_[once];
            std::string& first = once_files[hex_digits(digest(file.text), 16)];
            first = first.empty() ? file.identity : first;
            // Whether these count as one file depends on the compiler and on the file system.
            give_up(first != file.identity ? "two equal files with #pragma once" : "");
        }
    }

    /// The macro that keeps a file from being read twice, unless anything else can change it.
    std::string reliable_guard(const source_file& file) {
        std::string guard = file.contents.is_always_once ? once_macro(file) : file.contents.guard;
        const bool is_reliable = definitions_[guard] == 1 &&
                                 options_.find(guard) == options_.npos &&
                                 result_.words.any_of("pop_macro").empty();
        return is_reliable ? guard : "";
    }

    // NOLINTNEXTLINE(*-cognitive-complexity): one branch for each kind of directive.
    void paste_file(const source_file& file, std::size_t depth) {
        const std::string once = once_macro(file);
        const std::string guard = reliable_guard(file);
        std::size_t copied = 0;
        bool has_grown = false;
        bool is_renumbered = false;
        const auto replace = [&](const logical_line& line, bool keeps_line) {
            result_.text.append(file.text, copied, (keeps_line ? line.end : line.begin) - copied);
            copied = line.end;
            has_grown = true;
            give_up(is_renumbered ? "a #line among includes" : "");
        };
        write({once.empty() ? "" : "#ifndef " + once + "\n", line_marker(file, 1)});
        // The text within a reliable guard takes effect, now or earlier. So the guard is no branch.
        const std::size_t outer_branches = open_branches_.size();
        if (!once.empty() && guard.empty()) {
            open_branches_.push_back(++branches_);
        }
        const std::vector<logical_line>& lines = file.contents.directives;
        for (const logical_line& line : lines) {
            const bool is_guard_line = !guard.empty() && guard != once &&
                                       (&line == &lines.front() || &line == &lines.back());
            if (!result_.obstacle.empty()) {
                return;
            }
            if (line.opens_conditional() || line.starts_other_branch() || line.is("endif")) {
                if (!is_guard_line) {
                    enter_branch(line);
                }
                // A compiler counts the lines of a branch that it skips, but ignores their markers.
                if (has_grown && !line.opens_conditional()) {
                    give_up(line.rest.find("__LINE__") != line.rest.npos ? "__LINE__ in #elif"
                                                                         : "");
                    replace(line, true);
                }
            } else if (line.is_pragma_once() && !once.empty()) {
                replace(line, false);
                write({"#define ", once, "\n"});
            } else if (line.is("include") && file.includes.contains(line.header())) {
                replace(line, false);
                include(graph_->files[file.includes.at(line.header()).file], depth + 1,
                        concat({file.at.name, ":", line.last_number, ": "}));
            } else if (line.is("include") && is_unconditional()) {
                result_.missing = "#include " + line.header();
            }
            if (guard == once ? line.is_pragma_once() : &line == &lines.front()) {
                defined_in_[guard] = open_branches_.back();
            }
            is_renumbered = is_renumbered || line.is("line") || is_digit(line.directive[0]);
            if (copied == line.end) {
                write({line_marker(file, line.last_number + 1)});
            }
        }
        write({std::string_view{file.text}.substr(copied), once.empty() ? "" : "#endif\n"});
        open_branches_.resize(outer_branches);
    }

    void enter_branch(const logical_line& line) {
        if (!line.opens_conditional()) {
            open_branches_.pop_back();
        }
        if (!line.is("endif")) {
            open_branches_.push_back(++branches_);
        }
    }

    /// `origin` is the file and line of the `#include`, for a message.
    void include(const source_file& file, std::size_t depth, const std::string& origin) {
        // A file whose guard is certainly defined is left out. Pasting it again could double the
        // text at every level of includes.
        if (const std::string guard = reliable_guard(file);
            !guard.empty() &&
            std::binary_search(open_branches_.begin(), open_branches_.end(), defined_in_[guard])) {
            return;
        }
        conditional_cost_ += is_unconditional() ? 0 : cost_of(file);
        const std::string problem =
            !file.problem.empty()
                ? concat({"cannot include \"", file.at.name, "\": ", file.problem})
            : depth > deepest_include
                ? concat({"includes are nested more than ", deepest_include,
                          " deep, as when a file includes itself without a guard"})
            : ++includes_ > most_includes
                ? concat({"there are more than ", most_includes, " includes"})
            : result_.text.size() + file.text.size() > largest_source
                ? concat({"the source with its includes is larger than ", largest_source >> 20U,
                          " MiB"})
                : "";
        // The compiler skips some branches, so what those have added does not count against a
        // limit.
        if (!problem.empty() && is_unconditional() &&
            (conditional_cost_ == 0 || !file.problem.empty())) {
            fail(CL_INVALID_VALUE, call_, {origin, problem});
        }
        give_up(conditional_cost_ > budget_ ? "so many includes in conditionals" : problem);
        paste_file(file, depth);
    }

    static std::size_t cost_of(const source_file& file) noexcept { return file.text.size() + 256; }
    [[nodiscard]] bool is_unconditional() const noexcept { return open_branches_.size() == 1; }
    void write(pieces parts) { append(result_.text, parts); }

    /// Records the first `obstacle` that is not empty.
    void give_up(std::string_view obstacle) {
        if (result_.obstacle.empty()) {
            result_.obstacle = obstacle;
        }
    }

    const char* call_;
    std::string_view options_;
    const include_graph* graph_ = nullptr;
    pasted_source result_;
    std::map<std::string, std::size_t> definitions_;
    /// The branches of conditionals are numbered as they open. Number 1 is the whole text.
    std::vector<std::size_t> open_branches_{1};
    std::size_t branches_ = 1;
    std::map<std::string, std::size_t> defined_in_; ///< The branch that has defined each guard.
    std::size_t includes_ = 0;
    std::size_t conditional_cost_ = 0; ///< Of the files that were pasted within conditionals.
    std::size_t budget_ = std::size_t{1} << 20U;
};

} // namespace clpp::detail
