/// @file
/// Samplers: how a kernel reads an image between and beyond its pixels.
#pragma once

#include <clpp/argument.hpp>
#include <clpp/context.hpp>
#include <clpp/detail/base/attributes.hpp>
#include <clpp/detail/base/newer_calls.hpp>
#include <clpp/detail/base/property_list.hpp>
#include <clpp/detail/device/features.hpp>
#include <clpp/detail/info/object.hpp>
#include <clpp/memory.hpp>

#include <memory>

namespace clpp {

/// What a `sampler` does: `{.addressing = CL_ADDRESS_CLAMP, .filter = CL_FILTER_LINEAR}`.
struct sampling {
    bool normalized_coords = false; ///< Whether coordinates run from 0 to 1, and not in pixels.
    cl_addressing_mode addressing = CL_ADDRESS_CLAMP_TO_EDGE; ///< What lies beyond the image.
    cl_filter_mode filter = CL_FILTER_NEAREST;                ///< What lies between pixels.
};

namespace detail {

void require_sampling(const context& ctx, const sampling& how, const char* call);

cl_sampler create_sampler(const context& ctx, const sampling& how);

inline cl_sampler create_sampler_with(const context& ctx, const sampling& how,
                                      const property_list& extra) {
    constexpr const char* call = "clCreateSamplerWithProperties";
    require_sampling(ctx, how, call);
    require_feature(ctx, has_version<2, 0>, call, "samplers with properties");
    const auto properties = extra.closed(
        call, {CL_SAMPLER_NORMALIZED_COORDS, how.normalized_coords ? 1U : 0U,
               CL_SAMPLER_ADDRESSING_MODE, how.addressing, CL_SAMPLER_FILTER_MODE, how.filter});
    cl_int status = CL_SUCCESS;
    cl_sampler created = clCreateSamplerWithProperties(ctx.get(), properties.data(), &status);
    check(status, call);
    return created;
}

} // namespace detail

/// The argument for a `sampler_t`. It may die while a kernel still uses it.
class sampler : public detail::object<sampler, cl_sampler, sampler_info> {
public:
    /// An empty handle.
    sampler() = default;

    /// A sampler; by default, of the nearest pixel within the image.
    explicit sampler(const context& ctx, const sampling& how = {})
        : object{detail::create_sampler(ctx, how)} {
        load_state();
    }

    /// A sampler with further `properties`: pairs of a name and a value, without the closing 0.
    /// Needs OpenCL 2.0.
    sampler(const context& ctx, const sampling& how, detail::property_list properties)
        : object{detail::create_sampler_with(ctx, how, properties)} {
        load_state();
    }

private:
    friend detail::handle<sampler, cl_sampler>;
    friend detail::resource_access;

    void load_state() { resource_ = detail::make_sampler_resource(get()); }

    std::shared_ptr<detail::resource> resource_;
};

namespace detail {

template <>
struct binding<sampler> {
    static constexpr argument_type type{argument_kind::sampler, "sampler"};
    static bound_argument bind(const sampler& given) {
        return bind_object(given, resource_access::of(given).get());
    }
};

} // namespace detail
} // namespace clpp

#if !defined(CLPP_COMPILED) || defined(CLPP_DETAIL_COMPILE_MEMORY)
#include <clpp/detail/image/sampler.ipp>
#endif
