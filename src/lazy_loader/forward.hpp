// Defines an OpenCL function from its declaration and the number of its parameters. A wrong number
// does not compile.
#pragma once

#include "library.hpp"

#include <cstddef>
#include <tuple>

namespace clpp::detail::lazy {

template <class Function>
struct signature;

template <class Result, class... Parameters>
struct signature<Result CL_API_CALL(Parameters...)> {
    using result = Result;
    template <std::size_t Index>
    using parameter = std::tuple_element_t<Index, std::tuple<Parameters...>>;
};

} // namespace clpp::detail::lazy

// Were the definitions exported, they would replace the loader's in every library of the process.
#ifdef _WIN32
#define CLPP_HIDDEN
#else
#define CLPP_HIDDEN [[gnu::visibility("hidden")]]
#endif

#define CLPP_SIGNATURE(name) clpp::detail::lazy::signature<decltype(name)>
#define CLPP_PARAMETER(name, index) CLPP_SIGNATURE(name)::parameter<index> argument##index
#define CLPP_ARGUMENT(name, index) argument##index

#define CLPP_LIST_0(ITEM, name)
#define CLPP_LIST_1(ITEM, name) ITEM(name, 0)
#define CLPP_LIST_2(ITEM, name) CLPP_LIST_1(ITEM, name), ITEM(name, 1)
#define CLPP_LIST_3(ITEM, name) CLPP_LIST_2(ITEM, name), ITEM(name, 2)
#define CLPP_LIST_4(ITEM, name) CLPP_LIST_3(ITEM, name), ITEM(name, 3)
#define CLPP_LIST_5(ITEM, name) CLPP_LIST_4(ITEM, name), ITEM(name, 4)
#define CLPP_LIST_6(ITEM, name) CLPP_LIST_5(ITEM, name), ITEM(name, 5)
#define CLPP_LIST_7(ITEM, name) CLPP_LIST_6(ITEM, name), ITEM(name, 6)
#define CLPP_LIST_8(ITEM, name) CLPP_LIST_7(ITEM, name), ITEM(name, 7)
#define CLPP_LIST_9(ITEM, name) CLPP_LIST_8(ITEM, name), ITEM(name, 8)
#define CLPP_LIST_10(ITEM, name) CLPP_LIST_9(ITEM, name), ITEM(name, 9)
#define CLPP_LIST_11(ITEM, name) CLPP_LIST_10(ITEM, name), ITEM(name, 10)
#define CLPP_LIST_12(ITEM, name) CLPP_LIST_11(ITEM, name), ITEM(name, 11)
#define CLPP_LIST_13(ITEM, name) CLPP_LIST_12(ITEM, name), ITEM(name, 12)
#define CLPP_LIST_14(ITEM, name) CLPP_LIST_13(ITEM, name), ITEM(name, 13)

#define CLPP_DEFINE(name, count, if_missing)                                           \
    extern "C" CLPP_HIDDEN CLPP_SIGNATURE(name)::result CL_API_CALL name(              \
        CLPP_LIST_##count(CLPP_PARAMETER, name)) {                                     \
        static auto* const function = clpp::detail::lazy::find<decltype(name)>(#name); \
        if (function == nullptr) [[unlikely]] {                                        \
            if_missing;                                                                \
        }                                                                              \
        return function(CLPP_LIST_##count(CLPP_ARGUMENT, name));                       \
    }

/// Where the loader lacks the function, it throws `unsupported_error`.
#define CLPP_FORWARD(name, count) CLPP_DEFINE(name, count, clpp::detail::lazy::fail_missing(#name))

/// For a function with an `answer` of its own that means "unsupported".
#define CLPP_FORWARD_OR(name, count, answer) CLPP_DEFINE(name, count, return (answer))
