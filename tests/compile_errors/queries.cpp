#include <clpp/device.hpp>

void misuse_queries([[maybe_unused]] const clpp::device& dev) {
#ifdef CASE_macro_of_another_family // query_of|not satisfied for alias template 'info_t'
    dev.get_info<CL_PLATFORM_NAME>();
#endif
#ifdef CASE_enumerator_of_another_family // query_of|not satisfied for alias template 'info_t'
    dev.get_info<clpp::program_info::kernel_names>();
#endif
#ifdef CASE_trait_of_another_family // query_of
    clpp::info_t<clpp::context_info, CL_DEVICE_NAME> name;
#endif
#ifdef CASE_raw_handle_to_wrapper // conversion from.*cl_device_id
    const clpp::device copy = dev.get();
#endif
#ifdef CASE_wrapper_to_raw_handle // conver.*clpp::device.*cl_device_id
    cl_device_id raw = dev;
#endif
}
