#include <clpp.hpp>

#include <vector>

using picture = clpp::image2d<cl_float4>;

void misuse_images([[maybe_unused]] const clpp::queue& q, [[maybe_unused]] const picture& image,
                   [[maybe_unused]] const clpp::buffer<const int>& constants) {
#ifdef CASE_image_part_of_other_dimensions // coordinates
    (void)image.part({0, 0, 0}, {1, 1, 1});
#endif
#ifdef CASE_image_read_into_other_pixels // read converts nothing
    std::vector<float> floats(4);
    q.read(image, floats);
#endif
#ifdef CASE_image_written_from_a_temporary // name the range
    (void)q.async().write(image, std::vector<cl_float4>(4));
#endif
#ifdef CASE_image_filled_with_a_scalar // fill_color
    q.fill(image, 1.0F);
#endif
#ifdef CASE_image_of_another_shape_as_argument // wrong count or type|deleted member function
    q.launch(clpp::typed_kernel<picture>{}, clpp::range{1}, clpp::image3d<cl_float4>{});
#endif
#ifdef CASE_grid_of_a_temporary // not_a_temporary
    (void)clpp::as_grid(std::vector<int>(4), 2, 2);
#endif
#ifdef CASE_grid_of_const_elements_written // no matching.*write
    q.write(clpp::as_grid(constants, 2, 2), std::vector<int>(4));
#endif
}

void misuse_sharing([[maybe_unused]] const clpp::svm<int>& coarse,
                    [[maybe_unused]] const clpp::queue& q,
                    [[maybe_unused]] const clpp::kernel& code,
                    [[maybe_unused]] const clpp::device& dev) {
#ifdef CASE_coarse_svm_touched_without_a_map // on_host
    coarse[0] = 1;
#endif
#ifdef CASE_two_lists_of_linked_memory // takes one clpp::linked argument
    q.launch(code, clpp::range{1}, clpp::linked(coarse, coarse), clpp::linked(coarse, coarse));
#endif
#ifdef CASE_pipe_read_by_the_host // no matching.*read
    (void)q.read(clpp::pipe<int>{});
#endif
#ifdef CASE_host_command_on_a_device_queue // no member named 'launch'
    clpp::device_queue{}.launch(code, clpp::range{1});
#endif
#ifdef CASE_sub_group_query_without_its_input // sub_group_query
    (void)code.get_sub_group_info<clpp::kernel_sub_group_info::sub_group_count_for_ndrange>(dev);
#endif
}
