// The part of public_names.cpp for the handles, their commands and the add-ons for speed.
#include <clpp.hpp>
#include <clpp/command_buffer.hpp>
#include <clpp/coroutine.hpp>
#include <clpp/extension.hpp>
#include <clpp/pinned.hpp>
#include <clpp/pool.hpp>
#include <clpp/reflection.hpp>
#include <clpp/staging.hpp>
#include <clpp/svm_allocator.hpp>
#include <clpp/trace.hpp>
#include <clpp/usm.hpp>

#include <array>
#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

struct wrapped {
    float value;
};

template <>
struct clpp::kernel_argument<wrapped> {
    static float from(const wrapped& mine) { return mine.value; }
};

namespace names {

using namespace clpp;
using floats = std::vector<float>;
using std::chrono::nanoseconds;

template <class... Values>
void use(const Values&... /*values*/) {}

template <class Expected, std::same_as<Expected> Actual>
void is(const Actual& /*value*/) {}

static_assert(library_version >=
              version{CLPP_VERSION_MAJOR, CLPP_VERSION_MINOR, CLPP_VERSION_PATCH});
static_assert(buffer_element<float> && argument<wrapped> && waitable<std::vector<transfer>>);
static_assert(query_of<CL_DEVICE_NAME, device_info> &&
              std::same_as<info_t<device_info, CL_DEVICE_NAME>, std::string>);
static_assert(info_family<platform_info> && info_family<context_info> && info_family<queue_info> &&
              info_family<mem_info> && info_family<image_info> && info_family<pipe_info> &&
              info_family<sampler_info> && info_family<program_info> &&
              info_family<program_build_info> && info_family<kernel_info> &&
              info_family<kernel_arg_info> && info_family<kernel_work_group_info> &&
              info_family<kernel_sub_group_info> && info_family<event_info> &&
              info_family<profiling_info>);

void errors(const build_error& failure) {
    check(CL_SUCCESS, "call");
    is<std::string_view>(error_name(failure.code()));
    is<std::string>(failure.log());
    use(error{-1, "text"}, argument_error{-1, "text"}, unsupported_error{-1, "text"},
        build_error{-1, "text", "log"});
}

void devices_and_queries(const platform& p, const device& dev) {
    use(platforms(), devices(), devices(CL_DEVICE_TYPE_GPU), default_device(),
        select_device("gpu"));
    use(p.devices(), p.devices(CL_DEVICE_TYPE_CPU), p.opencl_version(), p.has_extension("name"));
    use(dev.opencl_version(), dev.has_extension("name"), dev.partition_equally(1),
        dev.partition_by_counts({1, 1}), dev.partition_by_counts(std::vector<cl_uint>{1}),
        dev.partition_by_affinity(), dev.partition_by_affinity(CL_DEVICE_AFFINITY_DOMAIN_NUMA));
    const clock_readings clocks = dev.clocks();
    is<nanoseconds>(clocks.device - clocks.host + dev.host_time());
    use(dev.get_info<CL_DEVICE_NAME>(), dev.try_get_info<device_info::name>(),
        get_info<CL_DEVICE_TYPE>(dev), try_get_info<CL_DEVICE_TYPE>(dev),
        dev.get_info_as<cl_uint>(0x1002));
    const name_version named{"name", {1, 2, 3}};
    use(named.name, named.version.major, named.version.minor, named.version.patch,
        to_string(named.version));
    use(dot_product_acceleration{}.signed_accelerated, pci_bus_info{}.domain, topology_amd{}.type,
        queue_family_intel{}.properties, kernel_allocation_intel{}.base);
    const extension icd{dev, "cl_khr_icd"};
    use(icd.revision(), icd.function<cl_int(cl_uint)>("name"));
}

void reflection() {
    const query_row& row = query_table<device_info>[0];
    const named_constant constant = row.constants[0];
    use(row.family, row.enumerator, row.name, row.value, row.type, row.since, row.is_alias,
        row.is_bit_field, constant.name, constant.value, find_query(device_info::type),
        constant_names(row, 1), format_info<device_info::type>(CL_DEVICE_TYPE_GPU));
    for_each_query<pipe_info>([]<auto Name>(const query_row& /*row*/) {});
}

void handles(const device& dev, const context& ctx) {
    context copy = context::retain(ctx.get());
    is<context::raw_type>(copy.get());
    use(context::adopt(copy.detach()) == ctx, static_cast<bool>(ctx), std::hash<context>{}(ctx),
        ctx.devices());
    const std::array<cl_context_properties, 2> properties{};
    use(context{dev}, context{std::vector{dev}}, context{{dev, dev}}, context{dev, properties},
        context{dev, [](std::string_view /*message*/) {}},
        context{dev, [copy](std::string_view /*message*/) {}});
    ctx.on_destroy([] {});
    use(queue{ctx}, queue{ctx, dev}, queue{ctx, dev, CL_QUEUE_PROFILING_ENABLE},
        queue{ctx, dev, 0, {1, 2}});
    device_queue{ctx, dev, 0, 1024}.make_default();
}

void buffers(const context& ctx, const queue& q, floats& host) {
    const buffer<float> b{ctx, 4, CL_MEM_READ_WRITE};
    const buffer<const float> read_only = b;
    const buffer_part<float> part = b.part(0, 1);
    use(buffer<float>::value_type{}, buffer<float>::element_type{}, b.size(), b.size_bytes(),
        b.empty(), b.slice(0, 1), b.as<int>(), memory{b}, part.whole(), part.offset(), part.size(),
        make_buffer(ctx, host), make_buffer(ctx, host, CL_MEM_READ_ONLY),
        make_buffer<int>(ctx, 1, 0, {1, 2}), use_host_memory(ctx, host));
    b.on_destroy([] {});
    is<floats>(q.read(read_only));
    q.read(b, host);
    q.write(part, host);
    q.fill(b, 1.0F);
    q.copy(read_only, b);
    q.migrate(b, CL_MIGRATE_MEM_OBJECT_HOST);
    q.barrier();
    q.enqueue("clEnqueueMarkerWithWaitList", clEnqueueMarkerWithWaitList);
    q.flush();
    q.finish();
    mapping<float> mapped = q.map(b, CL_MAP_READ);
    use(mapped.data(), mapped.size(), mapped.empty(), mapped.begin(), mapped.end(), mapped[0],
        q.map(read_only));
    mapped.unmap();

    const grid<buffer<float>, 2> cells = as_grid(b, 2, 2).part({0, 0}, {1, 1});
    use(cells.size(), q.read(cells));
    q.read(cells, as_grid(host, 1, 1));
    q.write(cells, host);
    q.copy(cells, as_grid(b, 1, 1, 4));
}

void images(const context& ctx, const queue& q, const buffer<float>& b, floats& host) {
    const cl_image_format format = image_formats(ctx, CL_MEM_OBJECT_IMAGE2D).at(0);
    const image2d<float> picture{ctx, format, {2, 2}};
    const image_part<float> part = picture.part({0, 0}, {1, 1});
    use(image1d<float>{ctx, format, 2}, image1d_buffer<float>{b, format},
        image1d_array<float>{ctx, format, {2, 2}}, image2d_array<float>{ctx, format, {2, 2, 2}},
        image3d<float>{ctx, format, {2, 2, 2}, host},
        image<float, CL_MEM_OBJECT_IMAGE2D>{b, format, {2, 2}, 2}, picture.extent(),
        picture.width(), picture.height(), picture.size(), part.size(),
        picture.get_image_info<CL_IMAGE_WIDTH>(), picture.try_get_image_info<CL_IMAGE_WIDTH>(),
        q.read(part));
    q.read(picture, host);
    q.write(picture, host);
    q.fill(picture, cl_float4{});
    q.copy(picture, part);
    q.copy(picture, b);
    q.copy(b, picture);
    image_mapping<float> mapped = q.map(picture);
    use(mapped.row(0, 0), mapped(0, 0, 0));
    mapped.unmap();
    const sampling how{
        .normalized_coords = true, .addressing = CL_ADDRESS_CLAMP, .filter = CL_FILTER_LINEAR};
    use(sampler{ctx}, sampler{ctx, how}, sampler{ctx, how, {1, 2}});
    const clpp::pipe<int> packets{ctx, 4};
    use(packets.get_pipe_info<pipe_info::max_packets>(),
        packets.try_get_pipe_info<pipe_info::max_packets>());
}

void shared_memory(const context& ctx, const device& dev, const queue& q, const kernel& k) {
    const svm<float> coarse{ctx, 4};
    const svm<float, svm_grain::fine> fine{ctx, 4};
    std::vector<float, svm_allocator<float>> vector{svm_allocator<float>{ctx}};
    const usm<float> unified{ctx, dev, 4};
    use(svm<int, svm_grain::atomic>{}, svm<int, svm_grain::coarse>{}, fine.begin(), fine.end(),
        fine[0], usm<int, usm_kind::host>{}, usm<int, usm_kind::device>{},
        usm<int, usm_kind::shared>{}, unified.size(), unified.size_bytes(), unified.empty(),
        unified.address(), unified.begin(), unified.end(), unified[0], q.read(unified));
    q.launch(k, range{1}, linked(coarse, fine), svm_pointer{ctx, coarse.address()},
             as_buffer(vector), unified);
}

void programs(const context& ctx, const device& dev, const std::vector<std::byte>& bytes) {
    const source code = load_source(std::filesystem::path{"a.cl"}, {"include"});
    use(code.name(), code.text(), code.files(), source{"name", "text"}, source{code, code},
        load_source("a.cl"));
    build_options options = "-w";
    options.define("A")
        .define("B", 1.5)
        .define("C", "text")
        .include_dir("include")
        .language({3, 0})
        .flag("-w")
        .without_argument_info();
    using enum build_flag;
    for (const build_flag flag :
         {single_precision_constant, denorms_are_zero, fp32_correctly_rounded_divide_sqrt,
          opt_disable, uniform_work_group_size, no_subgroup_ifp, mad_enable, no_signed_zeros,
          unsafe_math_optimizations, finite_math_only, fast_relaxed_math, no_warnings,
          warnings_as_errors, debug_info}) {
        use(options.flag(flag).text());
    }
    program prog = program{ctx, "text"}.build("-w");
    prog.build().build_for(dev, options).compile(options, {code}).compile_for(dev).specialize(1, 2);
    use(program{ctx, code}, program::from_binary(ctx, dev, bytes),
        program::from_binaries(ctx, dev, std::vector{bytes, bytes}), program::from_il(ctx, bytes),
        program::from_built_in_kernels(ctx, dev, "name"), program::link({prog}),
        program::link_library({prog}, options), prog.build_log(), prog.kernel_names(),
        prog.kernels(), prog.get_info<CL_PROGRAM_BINARIES>(),
        prog.get_build_info<CL_PROGRAM_BUILD_LOG>(dev),
        prog.try_get_build_info<program_build_info::options>(dev));

    const program_cache cache{"folder", program_cache::default_size_limit};
    const cache_stats stats = cache.stats();
    use(program_cache{}, program_cache::default_folder(), cache.folder(), cache.build(ctx, code),
        cache.build(ctx, "text", "-w"), stats.hits, stats.misses, stats.stored, stats.not_stored,
        stats.rejected, stats.evicted, stats.last_problem);
    cache.flush();
}

void kernels(const program& prog, const device& dev, const queue& q, const buffer<float>& b) {
    const kernel k{prog, "name"};
    k.set_arg(0, b);
    use(k.clone(), k.suggested_local_size(q, range{1}), k.get_arg_info<CL_KERNEL_ARG_NAME>(0),
        k.try_get_arg_info<CL_KERNEL_ARG_NAME>(0),
        k.get_work_group_info<CL_KERNEL_WORK_GROUP_SIZE>(dev),
        k.try_get_work_group_info<CL_KERNEL_WORK_GROUP_SIZE>(dev),
        k.get_sub_group_info<kernel_sub_group_info::max_num_sub_groups>(dev),
        k.try_get_sub_group_info<kernel_sub_group_info::sub_group_count_for_ndrange>(dev, 8, 8));
    q.launch(k, range{1, 2, 3}.local(1, 1, 1).offset(0, 0, 0));
    q.launch(k, at_least(1, 2), b, nullptr, local<float>{1}, cl_float4{}, wrapped{}, unchecked(1));
    const typed_kernel<global<const float>, local<float>, cl_uint> typed{prog, "name"};
    q.launch(typed, range{1}, b, local<float>{local<int>{1}.size()}, 1U);
    const command_buffer commands{q, [&](recorder& record) {
                                      record.launch(typed.untyped(), range{1}, b);
                                      record.copy(b, b);
                                      record.fill(b, 0.0F);
                                  }};
    use(commands.is_native());
    q.replay(commands);
}

void events(const context& ctx, const queue& q, const buffer<float>& b, floats& host) {
    const user_event gate{ctx};
    gate.complete();
    gate.fail(-1);
    const async_queue later = q.after(gate);
    const event e = later.marker();
    const transfer moving = q.async().write(b, host);
    pending<floats> result = later.read(b);
    const command_times times = e.times();
    const continuation next = e.then([] {}).then([](cl_int /*status*/) {});
    is<nanoseconds>(e.duration() + times.queued + times.submitted + times.started + times.ended);
    use(e.status(), e.get_profiling_info<CL_PROFILING_COMMAND_END>(),
        e.try_get_profiling_info<CL_PROFILING_COMMAND_END>(), moving.event(), transfer{e},
        result.event(), result.get(), operator co_await(e),
        resume_on([](std::coroutine_handle<> /*ready*/) {}, moving));
    wait_all(e, moving);
    e.wait();
    moving.wait();
    next.wait();
}

void add_ons(const context& ctx, const queue& q, const buffer<float>& b, floats& host) {
    pinned_array<float> pinned{ctx, 4};
    use(pinned.data(), pinned.size(), pinned.empty(), pinned.begin(), pinned.end(), pinned[0]);
    const staging stage{
        q, staging_options{.chunk_bytes = 1, .threads = 1, .min_bytes = 1, .force = true}};
    stage.write(b, host);
    stage.read(b, host);
    use(stage.read(b), stage.would_stage(1));

    const buffer_pool pool{q, 1024};
    const pool_stats stats = pool.stats();
    is<buffer<int>>(pool.allocate<int>(1));
    use(buffer_pool{q}, stats.hits, stats.misses, stats.retries, stats.lent_bytes,
        stats.cached_bytes);
    pool.clear();

    const trace log;
    const traced_queue traced = log.record(q, "name").named("step");
    const traced_async_queue later = traced.after(traced.async().marker());
    const traced_command command = log.commands().at(0);
    use(later.fill(b, 0.0F), traced.untraced(), log.table(), log.chrome_json(), command.name,
        command.queue_name, command.bytes, command.status, command.start, command.duration);
    traced.flush();
    traced.finish();
    log.save("file");
    log.clear();
}

} // namespace names
