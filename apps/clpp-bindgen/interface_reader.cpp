#include "interface_reader.hpp"

#include "checked_reading.hpp"
#include "constant_reader.hpp"
#include "directives.hpp"
#include "kernel_mentions.hpp"
#include "kernel_reader.hpp"
#include "names.hpp"
#include "profiles.hpp"
#include "type_reader.hpp"
#include "variability.hpp"

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

namespace bindgen {
namespace {

void adopt_own_type(interface& shown, const std::string& name, const std::string& own) {
    for (type& one : shown.types) {
        if (one.name == name || one.tag.name == name) {
            type* defined = &one;
            while (defined->kind == type_kind::alias) {
                defined = defined->target;
            }
            if (defined->is_defined()) {
                defined->own_type = own;
                return;
            }
        }
    }
    fail({own, " cannot stand for '", name,
          "': no kernel takes a struct, union or enum of that name"});
}

/// Drops the types that were read only for a kernel that is left out.
void drop_unused_types(interface& shown) {
    std::vector<const type*> wanted;
    for (const type& one : shown.types) {
        if (one.is_wanted) {
            wanted.push_back(&one);
        }
    }
    for (const constant& one : shown.constants) {
        wanted.push_back(one.of);
    }
    const std::unordered_set<const type*> used = shown.types_within(std::move(wanted));
    shown.types.remove_if([&](const type& one) { return !used.contains(&one); });
}

void mark_enumerators_of_types(interface& shown) {
    std::unordered_set<std::string> names;
    for (const type& one : shown.types) {
        for (const enumerator& each : one.enumerators) {
            names.insert(each.name);
        }
    }
    for (constant& one : shown.constants) {
        one.is_defined_by_enum = names.contains(one.name);
    }
}

class interface_reader {
public:
    interface_reader(const settings& given, source_tree& tree) : given_{given}, tree_{tree} {}

    interface read() && {
        const parsed_file first = read_without_errors(given_, tree_, scanned_);
        const variability variable{given_, tree_, scanned_, first};
        add_kernels(first, variable);
        shown_.constants = read_constants(first, variable, given_, tree_, scanned_, types_);

        // The other devices add the kernels that the first does not have. Their errors are ignored,
        // because clang lacks much of what their compilers take in the body of a function.
        const std::vector<kernel_mention> mentions = kernel_mentions(scanned_);
        for (const profile& device : profiles_for(given_, scanned_)) {
            const bool may_have_more =
                std::ranges::any_of(mentions, [&](const kernel_mention& one) {
                    return one.is_computed || !is_read(one);
                });
            if (may_have_more && device != first.device() && can_differ(device)) {
                add_kernels(parsed_file{given_, tree_, device}, variable);
            }
        }
        report_unread(mentions);

        for (const macro& defined : given_.macros) {
            shown_.macros.insert(defined.name());
        }
        shown_.types = std::move(types_).release();
        drop_unused_types(shown_);
        mark_enumerators_of_types(shown_);
        for (const auto& [name, own] : given_.own_types) {
            adopt_own_type(shown_, name, own);
        }
        choose_cpp_names(shown_);
        return std::move(shown_);
    }

private:
    /// Another language leads into other branches only if the file asks for it.
    [[nodiscard]] bool can_differ(const profile& device) const {
        return !device.speaks_opencl_c_3 ||
               std::ranges::any_of(scanned_.outside_macros(), [](const std::string& name) {
                   return starts_with_any(name, "__OPENCL_C_VERSION__ __opencl_c_");
               });
    }

    void add_kernels(const parsed_file& file, const variability& variable) {
        type_reader types{types_, file};
        for (const CXCursor cursor : file.contents()) {
            if (cursor.kind == CXCursor_MacroDefinition && is_users(cursor)) {
                shown_.macros.insert(name_of(cursor));
            } else if (is_kernel(cursor)) {
                add_kernel(cursor, types, variable);
            }
        }
    }

    void add_kernel(CXCursor function, type_reader& types, const variability& variable) {
        const position place{function};
        const std::string& file = tree_.name_of(place.path());
        const source_line* const line = scanned_.line_at(file, place.line);
        kernel_lines_.emplace(file, line != nullptr ? line->number : 0);
        if (!kernel_names_.insert(name_of(function)).second) {
            return;
        }
        try {
            kernel& read = shown_.kernels.emplace_back(read_kernel(function, types));
            read.condition = describe(line != nullptr ? line->in : nullptr);
            shown_.has_optional_kernels |= variable.varies(place);
        } catch (const unbindable& problem) {
            shown_.omissions.push_back(
                {problem.place,
                 concat({"the kernel '", name_of(function), "' is left out: ", problem.what()})});
        }
    }

    [[nodiscard]] bool is_read(const kernel_mention& one) const {
        const auto next = kernel_lines_.lower_bound({one.file, one.first_line});
        return kernel_names_.contains(one.name) ||
               (next != kernel_lines_.end() && *next <= std::pair{one.file, one.last_line});
    }

    void report_unread(const std::vector<kernel_mention>& mentions) {
        constexpr const char* cure =
            "; to bind it, choose its branch with ASSUME_DEFINED, ASSUME_UNDEFINED or VENDORS";
        std::unordered_set<std::string> reported;
        for (const kernel_mention& one : mentions) {
            if (is_read(one)) {
                continue;
            }
            const std::string condition = describe(one.in);
            const std::string text =
                concat({one.is_computed ? "the kernel from '" : "the kernel '", one.name,
                        "' is left out: ",
                        condition.empty() ? "no device that the file is read for has it"
                                          : "it stands under " + condition,
                        cure});
            if (reported.insert(text).second) {
                shown_.omissions.push_back(
                    {concat({tree_.path_of(one.file), ":", one.first_line}), text});
            }
        }
    }

    const settings& given_;
    source_tree& tree_;
    directives scanned_{tree_};
    type_table types_;
    interface shown_;
    // Of the kernels that any device has, whether they can be bound or not.
    std::unordered_set<std::string> kernel_names_;
    std::set<std::pair<std::string, std::size_t>> kernel_lines_;
};

} // namespace

interface read_interface(const settings& given, source_tree& tree) {
    return interface_reader{given, tree}.read();
}

} // namespace bindgen
