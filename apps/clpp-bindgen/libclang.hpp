// The C interface of libclang, in the terms of C++.
#pragma once

#include "failure.hpp"

#include <clang-c/Index.h>

#include <cstddef>
#include <memory>
#include <string>
#include <type_traits>
#include <unordered_map>
#include <vector>

namespace bindgen {

template <class Handle, void (*Dispose)(Handle)>
struct disposer {
    void operator()(Handle handle) const noexcept { Dispose(handle); }
};

template <class Handle, void (*Dispose)(Handle)>
using owned = std::unique_ptr<std::remove_pointer_t<Handle>, disposer<Handle, Dispose>>;

inline std::string take(CXString text) {
    const char* const letters = clang_getCString(text);
    std::string copy = letters != nullptr ? letters : "";
    clang_disposeString(text);
    return copy;
}

inline std::string name_of(CXCursor cursor) { return take(clang_getCursorSpelling(cursor)); }

inline std::vector<CXCursor> children_of(CXCursor parent) {
    std::vector<CXCursor> all;
    clang_visitChildren(
        parent,
        [](CXCursor child, CXCursor, CXClientData list) {
            // A large file has millions of these, and they tell nothing.
            if (child.kind != CXCursor_MacroExpansion) {
                static_cast<std::vector<CXCursor>*>(list)->push_back(child);
            }
            return CXChildVisit_Continue;
        },
        &all);
    return all;
}

/// Unlike `children_of`, this has the anonymous members too.
inline std::vector<CXCursor> fields_of(CXType record) {
    std::vector<CXCursor> all;
    clang_Type_visitFields(
        record,
        [](CXCursor member, CXClientData list) {
            static_cast<std::vector<CXCursor>*>(list)->push_back(member);
            return CXVisit_Continue;
        },
        &all);
    return all;
}

/// For text that comes from a macro, the place where the macro is used.
struct position {
    CXFile file = nullptr;
    unsigned line = 0;
    unsigned column = 0;
    unsigned offset = 0;

    explicit position(CXSourceLocation location) {
        clang_getExpansionLocation(location, &file, &line, &column, &offset);
    }
    explicit position(CXCursor cursor) : position{clang_getCursorLocation(cursor)} {}

    [[nodiscard]] std::string path() const { return take(clang_getFileName(file)); }
    [[nodiscard]] std::string text() const { return concat({path(), ":", line, ":", column}); }
};

/// Whether it stands in a file, and not in one of clang's own.
inline bool is_users(CXCursor cursor) {
    return clang_Location_isInSystemHeader(clang_getCursorLocation(cursor)) == 0 &&
           position{cursor}.file != nullptr;
}

inline bool is_record(CXCursor cursor) {
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl;
}

struct cursor_identity {
    std::size_t operator()(CXCursor cursor) const noexcept { return clang_hashCursor(cursor); }
    bool operator()(CXCursor a, CXCursor b) const noexcept { return clang_equalCursors(a, b) != 0; }
};

template <class Value>
using cursor_map = std::unordered_map<CXCursor, Value, cursor_identity, cursor_identity>;

} // namespace bindgen
