#include "support/fixture.hpp"

#include <clpp/detail/trace/chrome.ipp>
#include <clpp/detail/trace/summary.ipp>
#include <clpp/trace.hpp>

#include <chrono>
#include <filesystem>
#include <fstream>
#include <future>
#include <iterator>
#include <random>

namespace {

using namespace std::chrono_literals;

struct with_trace : test::on_device {
    clpp::trace trace;
    clpp::queue timed{ctx, dev, CL_QUEUE_PROFILING_ENABLE};
    clpp::traced_queue traced = trace.record(timed, "main");
    clpp::buffer<int> b{ctx, 1000};
};

} // namespace

TEST_CASE_METHOD(with_trace, "a trace records the commands of several queues") {
    const clpp::kernel twice =
        compile("kernel void twice(global int* p) { p[get_global_id(0)] *= 2; }");
    const clpp::traced_queue side = trace.record({ctx, dev, CL_QUEUE_PROFILING_ENABLE}, "side");

    traced.write(b, std::vector<int>(b.size(), 3));
    traced.launch(twice, clpp::range{b.size()}, b);
    traced.untraced().launch(twice, clpp::range{b.size()}, b);
    const clpp::event last = traced.named("again").async().launch(twice, clpp::range{b.size()}, b);
    CHECK(side.after(last).read(b.part(0, 10)).get() == std::vector<int>(10, 24));

    const std::vector<clpp::traced_command> commands = trace.commands();
    std::string summary;
    for (const clpp::traced_command& command : commands) {
        summary +=
            command.queue_name + ' ' + command.name + ' ' + std::to_string(command.bytes) + ',';
        CHECK(command.status == CL_COMPLETE);
    }
    REQUIRE(summary == "main write 4000,main twice 0,main again 0,side read 40,");
    CHECK(commands[2].duration == last.duration());
    CHECK(commands[1].start <= commands[2].start);
    CHECK(commands[2].start < 300s);

    trace.clear();
    CHECK(trace.commands().empty());
}

TEST_CASE_METHOD(with_trace, "threads share a trace through a long run") {
    SKIP_ON(not_thread_safe, dev);
    const auto work = [&] {
        for (int i = 0; i < 700; ++i) {
            traced.fill(b.part(0, 1), i);
        }
    };
    auto helper = std::async(std::launch::async, work);
    work();
    helper.get();
    CHECK(trace.commands().size() == 1400);
}

TEST_CASE_METHOD(with_trace, "a trace lists a failed command but not a refused one") {
    CHECK_ERROR(clpp::argument_error, traced.write(b, std::vector<int>(1)), "1000");
    const clpp::user_event gate{ctx};
    traced.after(gate).fill(b, 1);
    gate.fail();
    const std::vector<clpp::traced_command> commands = trace.commands();
    REQUIRE(commands.size() == 1);
    CHECK(commands[0].status < 0);
    CHECK(trace.table().find("and 1 failed") != std::string::npos);
}

TEST_CASE_METHOD(with_trace, "a trace needs a queue with profiling") {
    CHECK_ERROR(clpp::argument_error, trace.record(q, "plain"), "plain",
                "CL_QUEUE_PROFILING_ENABLE");
    CHECK_ERROR(clpp::argument_error, trace.record(clpp::queue{}), "empty");
}

TEST_CASE_METHOD(with_trace, "a trace is saved or says why not") {
    traced.fill(b, 1);
    const std::filesystem::path file =
        std::filesystem::temp_directory_path() /
        ("clpp-trace-" + std::to_string(std::random_device{}()) + ".json");
    trace.save(file);
    {
        std::ifstream in{file, std::ios::binary};
        CHECK(std::string{std::istreambuf_iterator<char>{in}, {}} == trace.chrome_json());
    }
    CHECK_ERROR(clpp::error, trace.save(file / "inside.json"), "cannot write", "inside.json");
    std::filesystem::remove(file);
}

TEST_CASE("the table of a trace sums by name with the longest first") {
    const std::vector<clpp::traced_command> commands{
        {"write", "q", 4'000'000, CL_COMPLETE, 0ms, 1ms},
        {"convolve", "q", 0, CL_COMPLETE, 1ms, 2500us},
        {"write", "q", 6'000'000, CL_COMPLETE, 4ms, 1ms}};
    CHECK(clpp::detail::trace_table(commands) ==
          "command     count     total ms      mean us      GB/s\n"
          "convolve        1        2.500       2500.0\n"
          "write           2        2.000       1000.0       5.0\n");
}

TEST_CASE("overlapping commands of a Chrome trace get tracks of their own") {
    CHECK(clpp::detail::chrome_trace({{"a", "q", 8, CL_COMPLETE, 1005ns, 2000ns},
                                      {"c", "q", 0, CL_OUT_OF_RESOURCES, 4000ns, 0ns},
                                      {"b", "q", 0, CL_COMPLETE, 2000ns, 30ns}}) ==
          R"({"displayTimeUnit":"ns","traceEvents":[
{"ph":"M","pid":1,"name":"process_name","args":{"name":"OpenCL"}},
{"ph":"M","pid":1,"tid":1,"name":"thread_name","args":{"name":"q"}},
{"ph":"X","pid":1,"tid":1,"name":"a","ts":1.005,"dur":2.000,"args":{"bytes":8}},
{"ph":"M","pid":1,"tid":2,"name":"thread_name","args":{"name":"q"}},
{"ph":"X","pid":1,"tid":2,"name":"b","ts":2.000,"dur":0.030,"args":{"bytes":0}},
{"ph":"X","pid":1,"tid":1,"name":"c","ts":4.000,"dur":0.000,"args":{"bytes":0,"error":"CL_OUT_OF_RESOURCES"}}
]}
)");
}

TEST_CASE("any name stays text in JSON") {
    using clpp::detail::json_string;
    CHECK(json_string("a\"}\\\n") == "\"a\\\"}\\\\\\u000a\"");
    CHECK(json_string("\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80") ==
          "\"\xC3\xA9\xE2\x82\xAC\xF0\x9F\x98\x80\"");
    for (const char* broken : {"\xC0\x80", "\xE2\x82", "\xFF\xFE"}) {
        CHECK(json_string(broken) == "\"\\ufffd\\ufffd\"");
    }
    CHECK(json_string("\xED\xA0\x80") == "\"\\ufffd\\ufffd\\ufffd\"");
}
