#include <clpp/algorithms.hpp>

#include <algorithm>

struct nameless {
    int value;
};

void misuse_algorithms([[maybe_unused]] const clpp::algorithms& alg,
                       [[maybe_unused]] const clpp::buffer<float>& xs) {
#ifdef CASE_if_on_an_element // write clpp::select\(condition, a, b\)
    alg.transform(xs, xs, [](auto x) {
        if (x < 0) {
            return -x;
        }
        return x;
    });
#endif
#ifdef CASE_element_taken_as_float // take it as `auto`
    alg.transform(xs, xs, [](float x) { return x; });
#endif
#ifdef CASE_element_cast_to_int // clpp::convert<T>
    alg.transform(xs, xs, [](auto x) { return static_cast<int>(x); });
#endif
#ifdef CASE_function_of_nameless_struct // needs a name in OpenCL C
    const clpp::function<int(nameless)> f{"f", ""};
#endif
#ifdef CASE_select_in_opencls_order // takes the condition first
    alg.transform(xs, xs, [](auto x) { return clpp::select(0.0F, x, x > 0); });
#endif
#ifdef CASE_too_few_parameters // one `auto` parameter for each
    alg.transform(xs, xs, xs, [](auto x) { return x; });
#endif
#ifdef CASE_structs_sorted_without_an_order // a struct needs a clpp::function
    alg.sort(clpp::buffer<nameless>{});
#endif
#ifdef CASE_callable_without_a_result // must return its result
    alg.transform(xs, xs, [](auto& x) { x *= 2; });
#endif
#ifdef CASE_callable_as_initial_value // the initial value goes before
    alg.reduce(xs, std::plus{});
#endif
#ifdef CASE_count_into_floats // cl_uint for a count
    alg.into(xs).max_element(xs);
#endif
}
