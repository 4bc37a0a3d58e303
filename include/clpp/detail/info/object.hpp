/// @file
/// The `get_info` of every object.
#pragma once

#include <clpp/detail/base/handle.hpp>
#include <clpp/detail/info/query.hpp>
#include <clpp/get_info.hpp>
#include <clpp/info_traits.hpp>

#include <concepts>
#include <optional>

namespace clpp::detail {

/// A handle that answers the queries of `Family`.
///
/// Some objects answer further families, each by a C function of its own. Their headers declare a
/// `getter_for(family, object, inputs...)` in this namespace, which `get_info_as` finds by
/// argument-dependent lookup.
template <class Derived, counted Raw, info_family Family>
class object : public handle<Derived, Raw> {
public:
    /// The answer to the query `Name`, such as `CL_DEVICE_NAME` or `device_info::name`.
    ///
    /// @tparam Name The query, which decides the type of the answer. One of another kind of object
    ///     does not compile.
    /// @throws unsupported_error if the driver does not know the query, or it does not apply to
    ///     this object.
    /// @throws argument_error if the handle is empty.
    ///
    /// @code{.cpp}
    /// const std::string name = dev.get_info<CL_DEVICE_NAME>();
    /// const cl_ulong bytes = dev.get_info<clpp::device_info::global_mem_size>();
    /// @endcode
    template <auto Name>
        requires query_of<Name, Family>
    [[nodiscard]] info_t<Family, Name> get_info() const {
        return query<Family, Name>(getter());
    }

    /// Like `get_info`, but `std::nullopt` where that throws `unsupported_error`.
    template <auto Name>
        requires query_of<Name, Family>
    [[nodiscard]] std::optional<info_t<Family, Name>> try_get_info() const {
        return try_query<Family, Name>(getter());
    }

    /// The answer to a query that clpp does not know, read as a `T`.
    template <std::default_initializable T>
    [[nodiscard]] T get_info_as(cl_uint name) const {
        return query_as<T, Family>(getter(), name);
    }

    /// The same for the object's other families, with the inputs that those take:
    /// `k.get_info_as<cl_ulong>(kernel_work_group_info{0x4109}, dev)`.
    template <std::default_initializable T, info_family Other, class... Inputs>
        requires requires(Other name, const Derived& self, const Inputs&... inputs) {
            getter_for(name, self, inputs...);
        }
    [[nodiscard]] T get_info_as(Other name, const Inputs&... inputs) const {
        return query_as<T, Other>(getter_for(name, static_cast<const Derived&>(*this), inputs...),
                                  static_cast<cl_uint>(name));
    }

    /// The same for a query of the object's own family.
    template <std::default_initializable T>
    [[nodiscard]] T get_info_as(Family name) const {
        return get_info_as<T>(static_cast<cl_uint>(name));
    }

protected:
    using handle<Derived, Raw>::handle;

private:
    [[nodiscard]] auto getter() const { return getter_of(raw(*this, family_traits<Family>::call)); }
};

} // namespace clpp::detail
