#include "kernel_reader.hpp"

#include <clpp/detail/base/text.hpp>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

namespace bindgen {
namespace {

/// Takes typedefs off until a pointer, an array or a pipe shows, and returns its elements.
CXType elements_of(CXType sugared, use& at) {
    for (CXType plainer{}; (plainer = without_one_name(sugared)).kind != CXType_Invalid;
         sugared = plainer) {
        if (sugared.kind == CXType_Typedef) {
            at.expression = concat({"(*(", take(clang_getTypedefName(sugared)), "*)0)[0]"});
        }
    }
    return sugared.kind == CXType_Pointer ? clang_getPointeeType(sugared)
                                          : clang_getArrayElementType(sugared);
}

void read_pointer(parameter& read, CXType sugared, CXType canonical, use at, type_reader& types) {
    const CXType pointee = clang_getPointeeType(canonical);
    const std::string_view space = address_space_of(pointee);
    read.kind = space == "__local "      ? parameter_kind::local
                : space == "__constant " ? parameter_kind::constant
                                         : parameter_kind::global;
    const bool has_const = clang_isConstQualifiedType(pointee) != 0;
    read.is_const = has_const || read.kind == parameter_kind::constant;

    std::pair<std::string, std::string> declarator{"void", ""};
    if (clang_Type_getSizeOf(pointee) != CXTypeLayoutError_Incomplete &&
        pointee.kind != CXType_Void) {
        const CXType elements = elements_of(sugared, at);
        read.of = &types.read(elements, at);
        declarator = declarator_in_file(*read.of);
    } else if (pointee.kind != CXType_Void) {
        return; // It is a struct that only the host knows.
    }
    if (const auto& [element, bounds] = declarator; !element.empty()) {
        read.spelling_in_file =
            concat({space, has_const ? "const " : "",
                    clang_isVolatileQualifiedType(pointee) != 0 ? "volatile " : "", element,
                    bounds.empty() ? "*" : " (*)", bounds});
    }
}

/// `spelled` is like "__read_only image2d_array_depth_t".
void read_image(parameter& read, const std::string& spelled, const use& at) {
    if (spelled.find("msaa") != std::string::npos) {
        refuse(at, {"is a multisample image, which clpp does not have"});
    }
    const auto has = [&](const char* part) { return spelled.find(part) != std::string::npos; };
    read.kind = parameter_kind::image;
    read.image_shape = concat({has("1d")   ? "IMAGE1D"
                               : has("2d") ? "IMAGE2D"
                                           : "IMAGE3D",
                               has("array")    ? "_ARRAY"
                               : has("buffer") ? "_BUFFER"
                                               : ""});
    read.spelling_in_file = spelled;
}

/// `canonical` comes from the function's type, where an array has become a pointer.
parameter read_parameter(CXCursor cursor, CXType canonical, const kernel& owner,
                         type_reader& types) {
    parameter read;
    read.name = name_of(cursor);
    if (read.name.empty()) {
        read.name = concat({"unnamed_", owner.parameters.size()});
    }
    const use at{cursor, concat({"the parameter '", read.name, "' of '", owner.name, "'"}),
                 concat({owner.name, "_", read.name}), ""};
    const CXType sugared = clang_getCursorType(cursor);
    std::string spelled = take(clang_getTypeSpelling(canonical));
    if (spelled.starts_with("__private ")) {
        spelled.erase(0, sizeof "__private");
    }

    if (canonical.kind == CXType_Pointer) {
        read_pointer(read, sugared, canonical, at, types);
    } else if (canonical.kind >= CXType_OCLImage1dRO && canonical.kind <= CXType_OCLImage3dRW) {
        read_image(read, spelled, at);
    } else if (canonical.kind == CXType_OCLSampler || canonical.kind == CXType_OCLQueue) {
        read.kind =
            canonical.kind == CXType_OCLQueue ? parameter_kind::queue : parameter_kind::sampler;
        read.spelling_in_file = spelled;
    } else if (canonical.kind == CXType_Pipe) {
        read.kind = parameter_kind::pipe; // libclang does not tell the type of the packets.
    } else {
        read.of = &types.read(sugared, at);
        read.spelling_in_file = declarator_in_file(*read.of).first;
    }
    return read;
}

} // namespace

// libclang has no query for the attribute, so clang prints the declaration without its macros.
bool is_kernel(CXCursor cursor) {
    if (cursor.kind != CXCursor_FunctionDecl || clang_isCursorDefinition(cursor) == 0 ||
        clang_Cursor_hasAttrs(cursor) == 0 || clang_isInvalidDeclaration(cursor) != 0) {
        return false;
    }
    const owned<CXPrintingPolicy, clang_PrintingPolicy_dispose> policy{
        clang_getCursorPrintingPolicy(cursor)};
    clang_PrintingPolicy_setProperty(policy.get(), CXPrintingPolicy_TerseOutput, 1);
    return std::ranges::any_of(
        std::array{cursor, clang_getCanonicalCursor(cursor)}, [&](CXCursor one) {
            const std::string words = take(clang_getCursorPrettyPrinted(one, policy.get()));
            return clpp::detail::has_word(words, "__kernel") ||
                   clpp::detail::has_word(words, "kernel");
        });
}

kernel read_kernel(CXCursor function, type_reader& types) {
    kernel read{{name_of(function), "", comment_of(function)}};
    const CXType signature = clang_getCanonicalType(clang_getCursorType(function));
    for (int i = 0; i < clang_Cursor_getNumArguments(function); ++i) {
        const auto index = static_cast<unsigned>(i);
        read.parameters.push_back(read_parameter(clang_Cursor_getArgument(function, index),
                                                 clang_getArgType(signature, index), read, types));
    }
    return read;
}

} // namespace bindgen
