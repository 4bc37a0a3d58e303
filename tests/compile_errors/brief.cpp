// The commonest misuses. Each must give few lines, with the advice in the first error.
#include <clpp/queue.hpp>

#include <vector>

using floats_type = clpp::buffer<float>;

template <class From, class Into>
constexpr bool copies = requires(clpp::queue q, From from, Into into) { q.copy(from, into); };

static_assert(copies<floats_type, floats_type> && !copies<floats_type, clpp::buffer<int>>);

void misuse_commands([[maybe_unused]] const clpp::queue& q,
                     [[maybe_unused]] const floats_type& floats,
                     [[maybe_unused]] const clpp::kernel& code,
                     [[maybe_unused]] const std::vector<float>& constants) {
#ifdef CASE_copy_between_types // view one with .as<T>
    q.copy(floats, clpp::buffer<int>{});
#endif
#ifdef CASE_read_into_a_const_vector // remove the const
    q.read(floats, constants);
#endif
#ifdef CASE_read_into_another_type // read converts nothing
    std::vector<double> doubles(4);
    q.read(floats, doubles);
#endif
#ifdef CASE_read_into_a_temporary // name the range
    q.read(floats, std::vector<float>(4));
#endif
#ifdef CASE_write_of_another_type // write converts nothing
    q.write(floats, std::vector<double>(4));
#endif
#ifdef CASE_async_write_from_a_temporary // name the range
    auto t = q.async().write(floats, std::vector<float>(4));
#endif
#ifdef CASE_fill_const_elements // const elements cannot be filled
    q.fill(clpp::buffer<const float>{}, 0.0F);
#endif
#ifdef CASE_number_for_a_range // write clpp::range
    q.launch(code, 1000, floats);
#endif
#ifdef CASE_number_for_the_range_of_a_typed_kernel // write clpp::range
    q.launch(clpp::typed_kernel<clpp::global<float>>{}, floats.size(), floats);
#endif
}
