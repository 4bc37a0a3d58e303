"""What clpp-bindgen takes from a file: for which devices, which constants, and under which names."""

import re
import unittest

from harness import BINDGEN, CXX, InFolder

FOR_TWO_VENDORS = """#if defined(cl_intel_required_subgroup_size)
#define TILE 16
typedef int lane;
kernel void on_intel(global int* x) { *x = intel_sub_group_shuffle(*x, 0); }
#elif defined(cl_qcom_reqd_sub_group_size)
#define TILE 64
typedef short lane;
kernel void on_qualcomm(global int* x) { *x = qcom_get_physical_sub_group_id(); }
#endif
kernel void everywhere(global lane* x) { *x = TILE; }
"""

# A kernel that no host can launch, the place of the cause, and words of the warning.
UNBINDABLE = [
    ("struct s { int n; int rest[]; };\nkernel void k(global struct s* o) {}", "k.cl:1:23",
     "the field 'rest' of 's' is an array without a size"),
    ("kernel void k(global long long* wide) {}", "k.cl:1:33", "which a host cannot pass"),
    ("struct s {};\nkernel void k(global struct s* o) {}", "k.cl:2:32", "a type without fields"),
    ("#ifdef __x86_64__\n__kernel __attribute__((vec_type_hint(int)))\nvoid k(int n) {}\n#endif",
     "k.cl:2", "it stands under #ifdef __x86_64__; to bind it, choose its branch"),
    ("#define KERNEL kernel\n#if 1\n#else\nKERNEL void k(int n) {}\n#endif", "k.cl:4", "#else of #if 1"),
    ("#define k(T) kernel void of_##T(T n) {}\nk(int)\n#if MORE\nk(long)\n#endif", "k.cl:4", "#if MORE"),
]

CONSTANTS = """#ifndef GUARD_H
#define GUARD_H
#define yes_in_guard 1
#endif
#ifdef __OPENCL_VERSION__
#define yes_in_opencl INT_MAX
#endif
#if !defined(no_default)
#define no_default 4
#define no_beside_default 5
#endif
#define TWICE(x) (2 * (x))
#define yes_twice TWICE(yes_in_guard)
#define no_derived TWICE(no_default)
#if no_option > 2
#define no_chosen 1
#endif
typedef TYPE real;
#define no_size sizeof(real)
enum { yes_first, no_second = no_option, no_third, yes_fourth = 9,
#if no_default
    no_fifth,
#endif
    no_sixth };
struct outer { enum { yes_nested = 3 } e; };
constant real no_typed = 1;
constant int no_array[] = {1, 2};
constant sampler_t no_sampler = CLK_ADDRESS_CLAMP;
#define no_flags (CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR)
#ifdef __NVPTX__
#define no_warp 32
#else
#define no_warp 64
#endif
#ifndef ASSUMED
#define no_assumed 1
#endif
#include HEADER
#define no_twice 1
#undef no_twice
#define no_twice 2
#define no_gone 1
#undef no_gone
#define no_list 1, 2
#define no_text "text"
#define no_vector ((int2)(1, 2))
#define no_call get_global_id(0)
#define no_block { (
#define no_junk 1 2
#define no_line __LINE__
#define no_number (0.0F / 0.0F)
#define no_huge (~0ULL)
#define yes_letter 'a'
#define yes_truth true
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
constant half yes_half = 0.1h;
"""

C_HEADERS = ("assert complex ctype errno fenv float inttypes limits locale math setjmp signal stdarg "
             "stddef stdint stdio stdlib string time uchar wchar wctype")


class Reading(InFolder):
    def kernels(self, text: str, *arguments: str) -> set[str]:
        """Those that are bound. Leaves what the generator has printed in `self.printed`."""
        self.put("k.cl", text)
        self.printed = self.call(BINDGEN, "k.cl", *arguments)
        return set(re.findall(r"^enum class (\w+)", self.read("k.cl.hpp"), re.MULTILINE))

    def refusal(self, text: str, *arguments: str) -> str:
        self.put("k.cl", text)
        return self.call(BINDGEN, "k.cl", *arguments, fails=True)

    def test_every_vendors_branch_is_bound_unless_some_are_chosen(self) -> None:
        self.assertEqual(self.kernels(FOR_TWO_VENDORS), {"everywhere", "on_intel", "on_qualcomm"})
        self.assertEqual(self.printed, "")
        self.assertEqual(self.kernels(FOR_TWO_VENDORS, "--vendor", "qualcomm"), {"everywhere", "on_qualcomm"})
        self.assertIn("the kernel 'on_intel' is left out", self.printed)
        self.assertIn("using lane = cl_short;", self.read("k.cl.hpp"))

    def test_each_branch_of_extensions_and_versions_is_bound(self) -> None:
        tests = ["defined cl_khr_fp64", "defined cl_khr_fp16", "__OPENCL_VERSION__ == 300", "1"]
        chain = "".join(f"#elif {test}\nkernel void k{i}(int n) {{}}\n" for i, test in enumerate(tests))
        self.assertEqual(self.kernels(f"#if 0\nkernel void never(int n) {{}}\n{chain}#endif\n"),
                         {"k0", "k1", "k3"})
        self.assertEqual(re.findall("'(.*)' is left out", self.printed), ["k2"])
        self.assertEqual(self.kernels("#ifdef cl_nv_pragma_unroll\n#define NAME fast\n#else\n"
                                      "#define NAME plain\n#endif\nkernel void NAME(int n) {}"),
                         {"fast", "plain"})

    def test_an_extensions_macro_comes_with_its_functions(self) -> None:
        for macro, call in [("cl_intel_subgroups", "intel_sub_group_shuffle(1, 0)"),
                            ("cl_khr_subgroup_shuffle", "sub_group_shuffle_xor(1, 1)"),
                            ("cl_khr_subgroups", "get_enqueued_num_sub_groups()"),
                            ("cl_khr_subgroups", "(sub_group_barrier(CLK_LOCAL_MEM_FENCE), 1)"),
                            ("cl_amd_media_ops", "amd_bitalign(1U, 2U, 3U)"),
                            ("cl_khr_integer_dot_product", "dot_4x8packed_uu_uint(1U, 2U)")]:
            with self.subTest(macro):
                text = f"#ifdef {macro}\nkernel void k(global int* x) {{ *x = {call}; }}\n#endif\n"
                self.assertEqual(self.kernels(text), {"k"})
                self.assertIn("typo", self.refusal(text.replace("*x =", "*typo =")))

    def test_a_file_that_lacks_a_macro_is_told_the_cure(self) -> None:
        text = "#ifdef cl_other_tiles\n#define TILE 4\n#endif\nkernel void k(global int* x) { *x = TILE; }"
        self.assertRegex(self.refusal(text), "(?s)'TILE'.*ASSUME_DEFINED.*cl_other_tiles")
        self.assertEqual(self.kernels(text, "--assume-defined", "cl_other_tiles"), {"k"})
        self.assertNotIn("#define cl_other_tiles", self.read("k.cl.cpp"))

        only_intel = "#ifndef cl_intel_required_subgroup_size\n{}\n#endif\nkernel void k(int n) {{}}"
        self.assertEqual(self.kernels(only_intel.format("#error needs Intel")), {"k"})
        self.assertRegex(self.refusal(only_intel.format("typo x;")), "(?s)'typo'.*VENDORS intel")
        self.assertIn("-cl-std=CL3.0", self.refusal("kernel void k(int n) { get_global_linear_id(); }"))

    def test_a_type_follows_the_macros_that_are_assumed(self) -> None:
        text = ("#ifdef cl_khr_fp64\ntypedef double real;\n#else\ntypedef float real;\n#endif\n"
                "kernel void k(real x) {}")
        for macro, its_type in [("cl_khr_fp16", "double"), ("cl_khr_fp64", "float")]:
            self.kernels(text, "--assume-undefined", macro)
            self.assertIn(f"using real = {its_type};", self.read("k.cl.hpp"))

    def test_a_kernel_that_is_left_out_is_named_and_costs_no_other(self) -> None:
        for text, place, words in UNBINDABLE:
            with self.subTest(text):
                self.assertEqual(self.kernels(text + "\nkernel void other(int n) {}") - {"of_int"}, {"other"})
                self.assertRegex(self.printed, f"^{re.escape(str(self.folder / place))}: warning: the kernel "
                                               f".*'k' is left out: .*{re.escape(words)}.*\n$")
                self.assertIn(words, self.read("k.cl.hpp"))

    def test_only_numbers_that_options_and_devices_leave_alone_are_constants(self) -> None:
        self.put("chosen.h", "#define no_included 1\n")
        self.kernels(CONSTANTS, "-Dno_option=3", "-DTYPE=float", '-DHEADER="chosen.h"',
                     "--assume-undefined", "ASSUMED")
        self.assertEqual(set(re.findall(r"inline constexpr \S+ (\w+) =", self.read("k.cl.hpp"))),
                         set(re.findall(r"yes_\w+", CONSTANTS)))
        self.compile("k.cl.cpp", "-Dyes_twice=2")

    def test_the_host_may_include_the_header_that_has_the_constants(self) -> None:
        self.put("both.h", "#define TILE 16\nenum { BINS = 256 };\n")
        self.kernels('#include "both.h"\nkernel void k(int n) {}')
        self.put("use.cpp", '#include "both.h"\n#include "k.cl.cpp"\n'
                            "static_assert(TILE == 16 && BINS == k_cl::BINS);\n"
                            "#undef TILE\nstatic_assert(k_cl::TILE == 16);\n")
        self.compile("use.cpp")

    def test_any_macro_of_the_c_library_is_a_safe_name(self) -> None:
        self.put("c.hpp", "".join(f"#include <{name}.h>\n" for name in C_HEADERS.split()))
        macros = re.findall(r"^#define ([A-Za-z]\w*)", self.call(CXX, "-std=gnu++20", "-E", "-dM", "c.hpp"),
                            re.MULTILINE)
        undefined = "".join(f"#undef {name}\n" for name in macros)  # OpenCL C has some of them too.
        names = sorted(set(macros) - {"complex", "imaginary", "bool", "true", "false"})
        self.assertGreater(len(names), 200)
        self.kernels(undefined + f"""
            enum names {{ {", ".join(names)} }};
            struct fields {{ union {{ int {", ".join(names)}; }}; }};
            kernel void k(global struct fields* f, int {", int ".join(names[:100])}) {{}}""")
        self.put("other.cl", "#define EDOM 1\nstruct s { int SEEK_SET, st_atime; };\n"
                             "kernel void RAND_MAX(struct s I) {}\nkernel void sa_handler(void) {}")
        self.call(BINDGEN, "other.cl")
        self.put("use.cpp", '#include "c.hpp"\n#include <sys/stat.h>\n'
                            '#include "k.cl.cpp"\n#include "other.cl.cpp"\n'
                            "static_assert(other_cl::EDOM_ == 1 && other_cl::s{2, 3}.SEEK_SET_ == 2);\n"
                            "static_assert(sizeof(other_cl::kernels::RAND_MAX_) > 0 && RAND_MAX > 1);\n")
        self.compile("use.cpp")

    def test_files_share_a_headers_type_only_where_they_mean_the_same(self) -> None:
        self.put("body.h", "typedef struct { real mass; } body;\ntypedef struct { int n; } count;\n")
        for name, real in [("a", "float"), ("b", "float"), ("c", "double")]:
            self.put(f"{name}.cl", f'typedef {real} real;\n#include "body.h"\n'
                                   "kernel void k(body b, count c) {}")
            self.call(BINDGEN, f"{name}.cl")
        self.put("use.cpp", "".join(f'#include "{name}.cl.cpp"\n' for name in "abc") +
                 "static_assert(std::same_as<a_cl::body, b_cl::body>);\n"
                 "static_assert(std::same_as<a_cl::count, c_cl::count>);\n"
                 "static_assert(sizeof(a_cl::body) == 4 && sizeof(c_cl::body) == 8);\n")
        self.compile("use.cpp")

    def test_the_users_enum_bool_and_pointer_stand_for_the_kernels(self) -> None:
        text = ("typedef enum { CLAMP, WRAP } edge;\nconstant edge usual = WRAP;\n"
                "typedef struct { edge e; bool on; global int* at; } item;\n"
                "kernel void k(global item* i, edge e) {}")
        mine = ("enum class my_edge { CLAMP, WRAP };\n"
                "struct my_item { my_edge e; bool on; alignas(8) int* at; };\n")
        self.kernels(text, "--type", "edge=my_edge", "--type", "item=my_item", "--type-header", "mine.hpp")
        self.put("use.cpp", '#include "k.cl.cpp"\n'
                            "static_assert(k_cl::WRAP == my_edge::WRAP && k_cl::usual == my_edge::WRAP);\n")
        self.put("mine.hpp", mine)
        self.compile("use.cpp")
        self.put("mine.hpp", mine.replace("CLAMP, WRAP", "WRAP, CLAMP"))
        self.assertIn("my_edge::WRAP must be 1", self.compile("use.cpp", fails=True))


if __name__ == "__main__":
    unittest.main()
