#include <clpp/queue.hpp>

#include <vector>

using scale_kernel = clpp::typed_kernel<clpp::global<float>, float>;

void misuse_launches([[maybe_unused]] const clpp::queue& q, [[maybe_unused]] const clpp::kernel& k,
                     [[maybe_unused]] const scale_kernel& scale,
                     [[maybe_unused]] const clpp::range& items,
                     [[maybe_unused]] const clpp::buffer<float>& floats,
                     [[maybe_unused]] std::vector<float>& host) {
#ifdef CASE_vector_as_argument // no host memory, pointer or bool
    q.launch(k, items, host);
#endif
#ifdef CASE_pointer_as_argument // no host memory, pointer or bool
    q.launch(k, items, host.data());
#endif
#ifdef CASE_bool_as_argument // no host memory, pointer or bool
    q.launch(k, items, true);
#endif
#ifdef CASE_span_as_argument // no host memory, pointer or bool
    q.launch(k, items, std::span{host});
#endif
#ifdef CASE_local_size_as_argument // for a second range .local
    q.launch(k, items, clpp::range{64});
#endif
#ifdef CASE_typed_wrong_count // wrong count or type, or narrowing
    q.launch(scale, items, floats);
#endif
#ifdef CASE_typed_wrong_element // wrong count or type, or narrowing
    q.launch(scale, items, clpp::buffer<int>{}, 1.0F);
#endif
#ifdef CASE_typed_const_for_mutable // wrong count or type, or narrowing
    q.launch(scale, items, clpp::buffer<const float>{}, 1.0F);
#endif
#ifdef CASE_typed_narrowing // wrong count or type, or narrowing
    q.launch(scale, items, floats, 1.0);
#endif
#ifdef CASE_typed_pointer_parameter // parameter_type
    clpp::typed_kernel<float*> wrong;
#endif
}
