// Puts included files in the place of their #include, so that a driver needs no include path and
// the text alone decides what is built.
//
// Conditions are left to the compiler: every branch is expanded. Whatever is wrong only if a
// branch is taken becomes an #error in that branch.
#pragma once

#include <clpp/detail/base/digest.hpp>
#include <clpp/detail/source/encoding.hpp>
#include <clpp/detail/source/guard.hpp>
#include <clpp/detail/source/scanner.hpp>
#include <clpp/error.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace clpp::detail {

inline constexpr std::size_t largest_source = std::size_t{64} << 20U;
inline constexpr std::size_t deepest_include = 200;
inline constexpr std::size_t most_includes = 100'000;

/// Where included files come from.
class file_provider {
public:
    /// The path of the file that `includer` means by `header`, which has its quotes. Empty if none.
    virtual std::string find(const std::string& includer, std::string_view header) = 0;
    /// The same text for all paths to one file.
    virtual std::string identify(const std::string& path) = 0;
    /// Returns why the file cannot be read, or else nothing.
    virtual std::string read(const std::string& path, std::string& bytes) = 0;

    virtual ~file_provider() = default;
};

struct expansion {
    std::string text;
    std::vector<std::string> files; ///< The path of each file that was read.
    bool needs_search = false;      ///< There is an include that only a compiler can work out.
};

class expander {
public:
    expander(file_provider& files, const char* call) : files_{files}, call_{call} {}

    expansion expand_file(const std::string& path) && {
        file& root = load(path);
        if (!root.problem.empty()) {
            fail(CL_INVALID_VALUE, call_, {"cannot read \"", path, "\": ", root.problem});
        }
        paste(root, 0);
        return std::move(result_);
    }

    expansion expand_text(std::string_view text) && {
        file root;
        root.text = clean_text(text);
        paste(root, 0);
        return std::move(result_);
    }

private:
    /// A file may include itself, as templates in C do, but not without end.
    static constexpr unsigned most_open_copies = 2;

    /// How often a file is open since the last guarded file began: a cycle through a guard ends.
    struct nesting {
        std::size_t guarded_files = 0;
        unsigned copies = 0;
    };

    struct file {
        std::string path;
        std::string text;
        std::string problem;
        std::string once; ///< The macro that stands for its `#pragma once`.
        header_guard guard;
        nesting open;
    };

    /// A branch of a conditional, by its place among those that are open and a number of its own.
    struct branch {
        std::size_t depth = 0;
        std::size_t number = 0;
    };

    struct macro {
        branch defined_in;             ///< While that is open, the macro is surely defined.
        const file* definer = nullptr; ///< The file that has defined it,
        bool is_contested = false;     ///< unless several have.
    };

    /// How far the pasting of one file has come.
    struct cursor {
        file& current;
        std::size_t depth;
        std::string name;
        scanner lines{current.text};
        std::size_t copied = 0;     ///< The offset up to which the text is dealt with.
        std::size_t line_shift = 1; ///< From the lines read to the number of the next.
        std::size_t conditionals = 0;
        bool guard_is_open = false; ///< The first conditional is a guard, counted as taken.
        bool has_grown = false;
    };

    file& load(const std::string& path) {
        const std::string identity = files_.identify(path);
        file& loaded = by_identity_[identity];
        if (loaded.path.empty()) {
            loaded.path = path;
            result_.files.push_back(path);
            loaded.problem = files_.read(path, loaded.text);
            if (loaded.problem.empty()) {
                loaded.problem = decode(loaded.text);
            }
            loaded.guard = find_guard(loaded.problem.empty() ? loaded.text.c_str() : "");
            if (loaded.guard.has_pragma) {
                loaded.once = "CLPP_ONCE_" + hex_word(digest(identity));
            }
        }
        return loaded;
    }

    void paste(file& pasted, std::size_t depth) {
        cursor at{pasted, depth, quotable(pasted.path.empty() ? unnamed_source : pasted.path)};
        bytes_read_ += pasted.text.size();
        require_limits(at);
        const nesting outer = pasted.open;
        const bool is_guarded = outer.copies == 0 && !guard_of(pasted).empty();
        guarded_files_ += is_guarded ? 1U : 0U;
        pasted.open = {guarded_files_, open_copies(pasted) + 1};
        if (!pasted.once.empty()) {
            write({"#ifndef ", pasted.once, "\n"});
        }
        mark_line(at);
        for (directive line; at.lines.next(line);) {
            if (at.lines.in_open_comment()) {
                drop(line, at);
            } else {
                follow(line, at);
            }
        }
        finish(at);
        pasted.open = outer;
        guarded_files_ -= is_guarded ? 1U : 0U;
    }

    void finish(cursor& at) {
        const bool has_rest = at.copied != at.current.text.size();
        copy_until(at.current.text.size(), at);
        // What a file leaves open must not swallow the rest of the one that includes it.
        if (at.lines.in_open_comment() && has_rest) {
            write({"*/\n"});
        }
        const bool is_unfinished = at.lines.in_open_comment() || at.conditionals != 0;
        while (at.conditionals != 0) {
            write({"#endif\n"});
            close_conditional(at);
        }
        if (is_unfinished) {
            write_error(at, at.lines.in_open_comment() ? "the file ends within a comment"
                                                       : "the file ends within an #if");
        }
        if (!at.current.once.empty()) {
            write({"#endif\n"});
        }
    }

    static const std::string& guard_of(const file& header) noexcept {
        return header.guard.pragma_is_sure ? header.once : header.guard.macro;
    }

    [[nodiscard]] unsigned open_copies(const file& header) const noexcept {
        return header.open.guarded_files == guarded_files_ ? header.open.copies : 0;
    }

    void follow(directive line, cursor& at) {
        if (line.tests_for_file() || (line.reads_file() && line.header().empty())) {
            result_.needs_search = true;
        }
        if (line.opens_branch()) {
            open_conditional(at);
        } else if (line.changes_branch() || line.name == "endif") {
            end_branch(line, at);
        } else if (line.name == "define") {
            define(take_name(line.operand), at.current);
        } else if (line.name == "undef") {
            macros_[std::string{take_name(line.operand)}].defined_in = {};
        } else if (line.name == "line") {
            renumber(line, at);
        } else if (is_pragma_once(line) && !at.current.once.empty()) {
            drop(line, at);
            write({"#define ", at.current.once, "\n"});
            define(at.current.once, at.current);
            mark_line(at);
        } else if (!line.header().empty()) {
            if (file* const included = find(line.header(), at.current)) {
                drop(line, at);
                include(*included, at);
                mark_line(at);
            }
        }
    }

    /// NULL for a file that is not found: the build's options or the driver may yet supply it.
    file* find(std::string_view header, const file& includer) {
        file*& found = by_header_[concat({includer.path, "\n", header})];
        if (found == nullptr) {
            if (const std::string path = files_.find(includer.path, header); !path.empty()) {
                found = &load(path);
            }
        }
        return found;
    }

    void include(file& included, cursor& at) {
        const std::string& guard = guard_of(included);
        if (!included.problem.empty()) {
            refuse(at, concat({"cannot include \"", included.path, "\": ", included.problem}));
        } else if (!guard.empty() && is_defined(macros_[guard])) {
            // Pasting it again could double the text at every level. The one way to be wrong here
            // is a build option that defines the guard of the header that first included it.
            write({"#ifndef ", guard, "\n"});
            write_error(at, concat({"include ", included.path,
                                    " before the header whose guard the options define"}));
            write({"#endif\n"});
        } else if (open_copies(included) == most_open_copies) {
            refuse(at, concat({"\"", included.path, "\" includes itself, with no guard"}));
        } else {
            ++includes_;
            paste(included, at.depth + 1);
        }
        require_limits(at);
    }

    void open_conditional(cursor& at) {
        const std::string& guard = at.current.guard.macro;
        if (at.conditionals++ == 0 && !guard.empty()) {
            // Either it is taken now, or it was taken before, with the same effect.
            const macro& known = macros_[guard];
            at.guard_is_open =
                !known.is_contested && (known.definer == nullptr || known.definer == &at.current);
        }
        if (at.conditionals != 1 || !at.guard_is_open) {
            open_branches_.push_back(++branches_);
        }
    }

    void close_conditional(cursor& at) noexcept {
        if (--at.conditionals != 0 || !std::exchange(at.guard_is_open, false)) {
            open_branches_.pop_back();
        }
    }

    void end_branch(const directive& line, cursor& at) {
        if (at.conditionals == 0) {
            drop(line, at);
            write_error(at, concat({"#", line.name, " without #if"}));
        } else if (line.changes_branch()) {
            open_branches_.back() = ++branches_;
        } else {
            close_conditional(at);
        }
        // A compiler that skips a branch counts its lines, but ignores its line markers.
        if (at.has_grown) {
            copy_until(line.end, at);
            mark_line(at);
        }
    }

    void define(std::string_view name, const file& definer) {
        macro& known = macros_[std::string{name}];
        if (!is_defined(known)) {
            known.defined_in = {open_branches_.size() - 1, open_branches_.back()};
        }
        known.is_contested |= known.definer != nullptr && known.definer != &definer;
        known.definer = &definer;
    }

    [[nodiscard]] bool is_defined(const macro& known) const noexcept {
        const auto [depth, number] = known.defined_in;
        return depth < open_branches_.size() && open_branches_[depth] == number;
    }

    void renumber(const directive& line, cursor& at) {
        std::string_view name = at.name;
        if (unsigned number = 0; parse_line_marker(line.operand, number, name)) {
            at.name = quotable(name);
            at.line_shift = number - at.lines.lines();
        }
    }

    void copy_until(std::size_t offset, cursor& at) {
        result_.text.append(at.current.text, at.copied, offset - at.copied);
        at.copied = offset;
    }

    void drop(const directive& line, cursor& at) {
        copy_until(line.begin, at);
        at.copied = line.end;
        at.has_grown = true;
    }

    void write(pieces parts) { append(result_.text, parts); }

    /// The number of the line that was read last.
    static std::size_t line_of(const cursor& at) noexcept {
        const std::size_t next = at.lines.lines() + at.line_shift;
        return next > 1 ? next - 1 : 1;
    }

    void mark_line(const cursor& at) {
        write({"#line ", at.lines.lines() + at.line_shift, " \"", at.name, "\"\n"});
        require_limits(at);
    }

    void write_error(const cursor& at, std::string_view message) {
        write({"#line ", line_of(at), " \"", at.name, "\"\n#error \"", quotable(message), "\"\n"});
    }

    void refuse(const cursor& at, std::string_view message) {
        if (open_branches_.size() == 1) {
            fail_at(at, {message});
        }
        write_error(at, message);
    }

    void require_limits(const cursor& at) const {
        if (at.depth > deepest_include) {
            fail_at(at, {"includes are nested more than ", deepest_include, " deep"});
        }
        if (includes_ > most_includes) {
            fail_at(at, {"there are more than ", most_includes, " includes"});
        }
        if (bytes_read_ > largest_source || result_.text.size() > largest_source) {
            fail_at(at, {"the source with its includes is larger than ", largest_source >> 20U,
                         " MiB"});
        }
    }

    [[noreturn]] void fail_at(const cursor& at, pieces cause) const {
        fail(CL_INVALID_VALUE, call_, {at.name, ":", line_of(at), ": ", concat(cause)});
    }

    file_provider& files_;
    const char* call_;
    expansion result_;
    std::unordered_map<std::string, file> by_identity_;
    std::unordered_map<std::string, file*> by_header_;
    std::unordered_map<std::string, macro> macros_;
    std::vector<std::size_t> open_branches_{1}; ///< The first is the text as a whole.
    std::size_t branches_ = 1;
    std::size_t guarded_files_ = 0; ///< Those that are open.
    std::size_t includes_ = 0;
    std::size_t bytes_read_ = 0;
};

} // namespace clpp::detail
