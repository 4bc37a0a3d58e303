// Uses every public name as a released program might, so that a change that would break one fails
// to compile. Add new names below; each release freezes them in tests/compatibility/. It is
// compiled and not run.
#include "../compatibility/1.0/public_names.cpp"

// The bindings that a project has checked in.
#include "checked_in/pinned.cl.cpp" // NOLINT(bugprone-suspicious-include)

#include <clpp/print.hpp>

#include <new>
#include <optional>
#include <ostream>

void use_types(const clpp::queue& q, const clpp::kernel& code, std::ostream& out) {
    const clpp::half h = clpp::half::from_bits(clpp::half{1.5}.bits());
    const clpp::vec<float, 4> v = (2 * clpp::float4{h, 1, 2, 3}) + cl_float4{};
    const clpp::float4::value_type lanes = v.x + v.y + v.z + v.w + v[clpp::float4::size() - 1];
    code.set_args(q.filled(1, v), lanes, clpp::uchar16{}, clpp::half2{});
    out << v
        << clpp::type_name<
               clpp::
                   float3> << clpp::type_definition<float> << clpp::build_options{}.resolve_types().text();
}

void use_everyday_jobs(const clpp::context& ctx, const clpp::queue& q, std::ostream& out) {
    const clpp::device dev = clpp::device_with(clpp::device_needs{.type = CL_DEVICE_TYPE_GPU,
                                                                  .platform = "p",
                                                                  .doubles = true,
                                                                  .extensions = {"e"},
                                                                  .features = {"f"},
                                                                  .memory = 1});
    out << dev << dev.free_memory().value_or(0) << clpp::format_info<CL_DEVICE_TYPE>(0);
    const clpp::buffer<int> b = q.resized(q.clone(clpp::make_buffer(ctx, {1, 2, 3})), 4);
    q.write_at(b, 0, q.read_at(b, 1));
    q.fill(clpp::as_grid(b, 2, 2), 0);
    q.after(std::optional<clpp::event>{}).read_at(b, 0).then([](int) {});
    const std::vector<int> rows(4);
    static_cast<void>(
        q.clone(clpp::image2d<int>{ctx, {CL_R, CL_SIGNED_INT32}, clpp::as_grid(rows, 2, 2)}));
    const clpp::svm<int> shared{ctx, 1, CL_MEM_READ_ONLY, std::align_val_t{128}};
}
