#pragma once

#include <clpp.hpp>

#include <vector>

/// One handle of each kind, to be kept in a global.
struct pipeline {
    clpp::context ctx;
    clpp::queue q;
    clpp::program prog;
    clpp::kernel answer;
    clpp::buffer<int> out;
    clpp::event done;

    bool run() {
        ctx = clpp::context{clpp::default_device()};
        q = clpp::queue{ctx};
        prog = clpp::program{ctx, "kernel void answer(global int* out) { *out = 42; }"}.build();
        answer = {prog, "answer"};
        out = {ctx, 1};
        answer.set_arg(0, out);
        done = q.async().launch(answer, clpp::range{1});
        return q.read(out) == std::vector{42};
    }
};
