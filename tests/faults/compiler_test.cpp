// The compilers of drivers that are not at hand.
#include "programs/scratch.hpp"
#include "support/environment.hpp"
#include "with_fake.hpp"

TEST_CASE_METHOD(fake::on_fake_device, "defines survive a driver that passes options to a shell") {
    driver.is_clvk = true;
    const auto options =
        clpp::build_options{"-w -DRAW=a;b"}.define("X", -2).define("F(a)", "a * a");
    const auto prog = clpp::program{ctx, "any text"}.build(options);
    CHECK(prog.get_build_info<CL_PROGRAM_BUILD_OPTIONS>(dev) ==
          "-w -D RAW=a;b -D X=(-2) -D F(a)=a/**/*/**/a -cl-kernel-arg-info");
    CHECK_ERROR(clpp::argument_error,
                clpp::program(ctx, "any text").build(clpp::build_options{}.define("X", "$a")),
                "shell", "-DX=$a");
}

TEST_CASE_METHOD(fake::on_fake_device, "a driver's file of settings is part of the cache's key") {
    const test::scratch files;
    const test::scoped_variable named{"CLVK_CONFIG_FILE", (files.root / "conf").c_str()};
    const clpp::program_cache cache{files.root / "cache"};
    driver.is_clvk = true;
    for (const char* settings :
         {"clspv_options = -O0", "clspv_options = -O3", "clspv_options = -O0"}) {
        files.put("conf", settings);
        static_cast<void>(cache.build(ctx, "any text"));
    }
    CHECK(cache.stats().misses == 2);
    CHECK(cache.stats().hits == 1);
}

TEST_CASE_METHOD(fake::on_fake_device, "no names are asked of a program without kernels") {
    driver.refusals[CL_PROGRAM_KERNEL_NAMES] = CL_OUT_OF_RESOURCES;
    CHECK(clpp::program(ctx, "no kernels").build().kernels().empty());
}
