#include <clpp/queue.hpp>
#include <clpp/type_name.hpp>

#include <list>
#include <string>
#include <vector>

void misuse_commands([[maybe_unused]] const clpp::context& ctx,
                     [[maybe_unused]] const clpp::queue& q,
                     [[maybe_unused]] const clpp::buffer<float>& floats,
                     [[maybe_unused]] const clpp::buffer<const float>& read_only,
                     [[maybe_unused]] std::vector<float>& host) {
#ifdef CASE_buffer_of_strings // is_trivially_copyable_v
    clpp::buffer<std::string> strings;
#endif
#ifdef CASE_buffer_from_a_list // contiguous_
    auto b = clpp::make_buffer(ctx, std::list<float>{});
#endif
#ifdef CASE_host_memory_of_a_temporary // not_a_temporary
    auto b = clpp::use_host_memory(ctx, std::vector<float>(4));
#endif
#ifdef CASE_cast_away_const // is_const_v
    auto b = read_only.as<float>();
#endif
#ifdef CASE_copy_a_transfer // deleted.*transfer
    const clpp::transfer first = q.async().read(floats, host);
    const clpp::transfer second = first;
#endif
#ifdef CASE_callback_that_owns_a_mapping // a mapping blocks when it ends
    q.async().map(floats).then([](auto) {});
#endif
#ifdef CASE_drop_a_transfer // nodiscard
#pragma GCC diagnostic error "-Wunused-result"
    q.async().read(floats, host);
#endif
#ifdef CASE_fractional_range // no matching.*range
    clpp::range items{1.5};
#endif
}

void misuse_types([[maybe_unused]] const clpp::queue& q) {
#ifdef CASE_fill_of_half_bits_with_a_float // buffer<clpp::half>
    q.fill(clpp::buffer<cl_half>{}, 1.5F);
#endif
#ifdef CASE_name_of_an_unknown_type // has no name in OpenCL C
    const std::string name{clpp::type_name<bool>};
#endif
}
