#include <clpp.hpp>
#include <clpp/reflection.hpp>

void misuse_reflection([[maybe_unused]] const clpp::kernel& code,
                       [[maybe_unused]] const clpp::device& dev) {
#ifdef CASE_number_of_another_family // no matching.*get_info_as
    dev.get_info_as<cl_uint>(clpp::kernel_info{0x1191});
#endif
#ifdef CASE_number_without_its_device // no matching.*get_info_as
    code.get_info_as<cl_ulong>(clpp::kernel_work_group_info{0x4109});
#endif
#ifdef CASE_format_of_no_query // knows no query
    clpp::format_info<7>(1);
#endif
#ifdef CASE_visitor_without_a_name // query_visitor
    clpp::for_each_query<clpp::device_info>([](const clpp::query_row&) {});
#endif
}
