// Puts included files in the place of their #include, so that a driver needs no files and the text
// alone decides what is built.
//
// It evaluates nothing: every branch is expanded, and the compiler chooses. What it must assume, a
// tripwire checks. Where even that is not enough it gives up, and the driver gets the real files.
#pragma once

#include <clpp/detail/base/digest.hpp>
#include <clpp/detail/source/encoding.hpp>
#include <clpp/detail/source/include_graph.hpp>
#include <clpp/detail/source/scanner.hpp>
#include <clpp/detail/source/tripwires.hpp>
#include <clpp/error.hpp>

#include <algorithm>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

inline constexpr std::size_t deepest_include = 200;
inline constexpr std::size_t most_includes = 100'000;

struct expansion {
    std::string text;
    std::string doubt; ///< Why there is no text, if there is none.
};

class expander {
public:
    expander(const include_graph& graph, const char* call)
        : graph_{graph}, call_{call}, uses_(graph.files().size()) {
        for (const source_file& file : graph.files()) {
            repeat_budget_ += 8 * cost_of(file);
        }
    }

    expansion run() && {
        doubt_ = graph_.found().doubt(graph_.files().size() > 1);
        paste(0, 0);
        return {doubt_.empty() ? std::move(text_) : "", std::move(doubt_)};
    }

private:
    struct usage {
        bool was_pasted = false;
        unsigned open_copies = 0;
    };

    /// How far the pasting of one file has come.
    struct cursor {
        const source_file& file;
        std::size_t depth;
        std::string name = quotable(file.at.name);
        scanner lines{file.text};
        std::size_t copied = 0; ///< The offset up to which the text is dealt with.
        std::size_t conditionals = 0;
        bool has_grown = false;
        bool is_renumbered = false;
    };

    static std::size_t cost_of(const source_file& file) noexcept { return file.text.size() + 256; }

    /// The macro that stands for a file's `#pragma once`, if it has one.
    static std::string once_macro(const source_file& file) {
        return file.surveyed.found.once_directive && !file.identity.empty()
                   ? "CLPP_ONCE_" + hex_word(digest(file.identity))
                   : "";
    }

    void paste(std::size_t index, std::size_t depth) {
        cursor at{graph_.files()[index], depth};
        const std::string once = once_macro(at.file);
        uses_[index].was_pasted = true;
        ++uses_[index].open_copies;
        if (!once.empty()) {
            write({"#ifndef ", once, "\n"});
        }
        mark_line(at);
        const bool has_work = graph_.files().size() > 1 || !once.empty() ||
                              !at.file.surveyed.headers.empty() || graph_.found().computed_include;
        for (directive line; has_work && doubt_.empty() && at.lines.next(line);) {
            follow(line, at, once);
        }
        copy_until(at.file.text.size(), at);
        if (!once.empty()) {
            write({"#endif\n"});
        }
        --uses_[index].open_copies;
    }

    void follow(directive line, cursor& at, const std::string& once) {
        if (line.opens_branch() || line.changes_branch() || line.name == "endif") {
            follow_conditional(line, at);
        } else if (line.name == "define") {
            define(take_name(line.operand));
        } else if (line.name == "undef") {
            defined_in_.erase(std::string{take_name(line.operand)});
        } else if (line.renumbers()) {
            at.is_renumbered = true;
        } else if (line.is_pragma("once") && !once.empty()) {
            drop(line, at);
            write({"#define ", once, "\n"});
            define(once);
            mark_line(at);
        } else if (line.reads_file() && line.header().empty()) {
            // In a conditional, it stays for the build to turn into a tripwire.
            if (is_surely_reached()) {
                doubt_ = concat({"#", line.name, " ", line.operand});
            }
        } else if (const auto edge = at.file.includes.find(line.header());
                   edge != at.file.includes.end()) {
            drop(line, at);
            include(edge->second.file, at);
            mark_line(at);
        }
    }

    void follow_conditional(const directive& line, cursor& at) {
        if (line.opens_branch()) {
            // A guard counts as taken: now, or else earlier and with the same effect.
            if (at.conditionals++ != 0 || at.file.surveyed.guard.empty()) {
                open_branches_.push_back(++branches_);
            }
            return;
        }
        if (line.changes_branch()) {
            open_branches_.back() = ++branches_;
        } else if (--at.conditionals != 0 || at.file.surveyed.guard.empty()) {
            open_branches_.pop_back();
        }
        // A compiler that skips a branch counts its lines, but ignores its line markers.
        if (at.has_grown) {
            if (line.operand.find("__LINE__") != std::string_view::npos) {
                doubt_ = "__LINE__ in an #elif";
            }
            copy_until(line.end, at);
            mark_line(at);
        }
    }

    void include(std::size_t index, cursor& at) {
        const source_file& file = graph_.files()[index];
        const std::string guard =
            file.surveyed.is_always_once ? once_macro(file) : file.surveyed.guard;
        if (!file.problem.empty()) {
            const std::string message =
                concat({"cannot include \"", file.at.name, "\": ", file.problem});
            if (is_surely_reached()) {
                fail_at(at, {message});
            }
            write_error(at, {message});
        } else if (is_defined(guard)) {
            // Pasting it again could double the text at every level. But the compiler may have
            // skipped the first copy, if an option defines the guard of the header around that.
            write({"#ifndef ", guard, "\n"});
            write_error(at, {"include ", file.at.name, guard_tripwire});
            write({"#endif\n"});
        } else if (!is_surely_reached() && uses_[index].open_copies >= 2) {
            write_error(at, {"\"", file.at.name, "\"", cycle_tripwire});
        } else if (is_within_limits(index, at)) {
            paste(index, at.depth + 1);
        }
    }

    /// Past a limit, the source is refused only if the compiler would surely go that far too.
    bool is_within_limits(std::size_t index, const cursor& at) {
        const source_file& file = graph_.files()[index];
        if (!is_surely_reached()) {
            repeated_ += uses_[index].was_pasted ? cost_of(file) : 0;
        }
        std::string excess;
        if (at.depth == deepest_include) {
            excess = uses_[index].open_copies >= 2
                         ? concat({"\"", file.at.name, "\"", cycle_tripwire})
                         : concat({"includes are nested more than ", deepest_include, " deep"});
        } else if (++includes_ > most_includes) {
            excess = concat({"there are more than ", most_includes, " includes"});
        } else if (text_.size() + file.text.size() > largest_source) {
            excess = concat(
                {"the source with its includes is larger than ", largest_source >> 20U, " MiB"});
        }
        if (!excess.empty() && is_surely_reached() && repeated_ == 0) {
            fail_at(at, {excess});
        }
        if (!excess.empty() || repeated_ > repeat_budget_) {
            doubt_ = "so many includes in conditionals";
        }
        return doubt_.empty();
    }

    [[nodiscard]] bool is_surely_reached() const noexcept { return open_branches_.size() == 1; }

    void define(std::string_view name) {
        if (std::string macro{name}; !macro.empty() && !is_defined(macro)) {
            defined_in_[std::move(macro)] = open_branches_.back();
        }
    }

    /// Whether the macro was defined in a branch that is still open.
    [[nodiscard]] bool is_defined(const std::string& macro) const {
        const auto known = defined_in_.find(macro);
        return known != defined_in_.end() &&
               std::binary_search(open_branches_.begin(), open_branches_.end(), known->second);
    }

    void copy_until(std::size_t offset, cursor& at) {
        text_.append(at.file.text, at.copied, offset - at.copied);
        at.copied = offset;
    }

    void drop(const directive& line, cursor& at) {
        copy_until(line.begin, at);
        at.copied = line.end;
        at.has_grown = true;
    }

    void write(pieces parts) { append(text_, parts); }

    void mark_line(const cursor& at) {
        if (at.is_renumbered) {
            doubt_ = "a #line among includes";
        }
        write({"#line ", at.lines.lines() + 1, " \"", at.name, "\"\n"});
    }

    void write_error(const cursor& at, pieces message) {
        write({"#line ", at.lines.lines(), " \"", at.name, "\"\n#error \"",
               quotable(concat(message)), "\"\n"});
    }

    [[noreturn]] void fail_at(const cursor& at, pieces cause) const {
        fail(CL_INVALID_VALUE, call_, {at.name, ":", at.lines.lines(), ": ", concat(cause)});
    }

    const include_graph& graph_;
    const char* call_;
    std::string text_;
    std::string doubt_;
    std::vector<usage> uses_;
    std::map<std::string, std::size_t> defined_in_; ///< The number of each macro's branch.
    /// Branches of conditionals are numbered as they open. The first is the text as a whole.
    std::vector<std::size_t> open_branches_{1};
    std::size_t branches_ = 1;
    std::size_t includes_ = 0;
    std::size_t repeated_ = 0; ///< The cost of the files that conditionals have had pasted again.
    std::size_t repeat_budget_ = std::size_t{1} << 20U;
};

} // namespace clpp::detail
