"""Runs clpp-bindgen from the command line, on ordinary, awkward and wrong files."""

import ast
import re
import unittest

from harness import BINDGEN, InFolder

MAIN = '#include "body.h"\n/// Moves é.\nkernel void move(global body* all, float dt) {}\n'
BODY = "typedef struct {\n    float3 at; // Where.\n    float mass;\n} body;\n"

# A file, the place of its error, and words of the message.
REFUSED = [
    ("kernel void k(global int* o) {\n*o = typo; }", "k.cl:2:6", "typo"),
    ('\n#include "absent.h"', "k.cl:2:10", "absent.h"),
]

# Arguments, and words of the message.
MISUSED: list[tuple[list[str], str]] = [
    ([], "name a file"),
    (["absent.cl"], 'cannot read "absent.cl"'),
    (["binary.cl"], "binary file"),
    (["k.cl", "k.cl"], "a second file"),
    (["k.cl", "--typo"], "no option --typo"),
    (["k.cl", "-I"], "-I needs a value"),
    (["k.cl", "-D1x"], "not an identifier"),
    (["k.cl", "-include", "x.h"], "use -I and #include"),
    (["k.cl", "-cl-std=CL9.9"], "CL9.9"),
    (["k.cl", "--namespace", "a{}"], "cannot be the name"),
    (["k.cl", "--name", "class"], "cannot be the name"),
    (["k.cl", "--type", "body=int; int x"], "is not a struct and a C++ type"),
    (["k.cl", "--type", "typo=mine"], "no kernel takes a struct, union or enum of that name"),
    (["k.cl", "--vendor", "typo"], "none of the vendors intel, nvidia"),
    (["k.cl", "--assume-defined", "A=1\nint x;"], "has a line break"),
    (["k.cl", "--assume-undefined", "A\nint x;"], "is not the name of a macro"),
    (["k.cl", "--type-header", 'a"\nint x;'], "an #include cannot name"),
    (["k.cl", "--clang-headers", "nowhere"], "opencl-c-base.h"),
    (["k.cl", "-o", "k.cl"], "k.cl"),
]

AWKWARD = r'''
/** ends in a backslash \
 * and a trigraph ??/
 * turns the text @ */
typedef struct { int std, clpp, errno, cl_uint, $; struct { float kernels; } namespace; } kernels;
typedef enum __attribute__((packed)) { ctx, options, parameter_of } tiny;
typedef enum { lowest = -9223372036854775807L - 1 } wide;
typedef struct opaque opaque;
typedef float matrix[4][4];
typedef global const struct { int n; } *handle;
struct twice { int twice; };
typedef struct { struct twice a; } twice;
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
// */ int broken; /* )" "
kernel void built(kernels built, tiny t, wide w, global opaque* o, global matrix* m, handle h,
                  twice twice, global half8* halves, double3 d, global atomic_uint* counter) {}
kernel void cache(read_only pipe int p, queue_t q, write_only image1d_array_t i) {}
kernel void clpp(void) {}
'''.replace("@", "\u202e \x1b")


class Generator(InFolder):
    def bind(self, *arguments: str) -> tuple[str, str]:
        self.assertEqual(self.call(BINDGEN, "k.cl", *arguments), "")
        return self.read("k.cl.hpp"), self.read("k.cl.cpp")

    def embedded(self) -> dict[str, bytes]:
        """The files of k.cl.cpp. Python reads the escapes of its literals as C++ does."""
        table = re.search(r"files\[\]\{\n(.*?)\n\};", self.read("k.cl.cpp"), re.DOTALL)
        assert table
        rows = re.sub(r'(?m)^    \{(.*)', r'(\1', re.sub(r'(?m)"\},$', '"),', table[1]))
        files: dict[str, bytes] = {}
        for path, text in ast.literal_eval("[" + rows.replace("?\\?", "?\\077") + "]"):
            files[path] = files.get(path, b"") + text.encode("latin-1")
        return files

    def test_ordinary_files_give_what_clean_ones_do(self) -> None:
        for main in (MAIN, "#define NAME(x) #x\n" + MAIN.replace('"body.h"', "NAME(body.h)")):
            self.put("k.cl", main)
            self.put("include/body.h", BODY)
            clean = self.bind("-Iinclude")
            self.assertIn("    /// Moves é.\n", clean[0])
            self.assertIn("    /// Where.\n    clpp::float3 at;", clean[0])
            for encoding, line_end in [("utf-8-sig", "\n"), ("utf-8", "\r\n"), ("utf-8", "\r"),
                                       ("utf-16", "\r\n"), ("utf-32", "\n")]:
                with self.subTest(encoding=encoding, line_end=line_end, main=main):
                    for name, text in (("k.cl", main), ("include/body.h", BODY)):
                        self.put(name, text.rstrip().replace("\n", line_end).encode(encoding))
                    self.assertEqual(self.bind("-Iinclude"), clean)

    def test_a_comment_in_latin_1_leaves_the_header_valid(self) -> None:
        self.put("body.h", BODY)
        self.put("k.cl", MAIN.encode("latin-1"))
        self.assertIn("    /// Moves \ufffd.\n", self.bind()[0])

    def test_the_header_has_nothing_of_the_bodies_or_of_the_folder(self) -> None:
        self.put("body.h", BODY)
        self.put("k.cl", MAIN)
        header, source = self.bind()
        self.assertNotIn(self.folder.parent.name, header + source)
        self.put("k.cl", "// A licence.\n\n" + MAIN.replace("{}", "{\nall->mass = dt; }"))
        self.assertEqual(self.bind()[0], header)
        self.assertNotEqual(self.bind()[1], source)

    def test_every_file_that_a_build_may_include_is_embedded(self) -> None:
        self.put("k.cl", '#include WHICH\n#if OTHER\n#include "sub\\other.h"\n#endif\n'
                         '#include "link/../up.h"\n#include "sub\\last.h"\n')
        for name in ("chosen.h", "sub/other.h", "sub/last.h", "far/away/x.h", "far/up.h", "up.h",
                     "extra.h"):
            self.put(name, f"// {name}\n")
        (self.folder / "link").symlink_to("far/away")
        source = self.bind('-DWHICH="chosen.h"', "--embed", "extra.h")[1]
        self.assertEqual(set(self.embedded()),
                         {"k.cl", "chosen.h", "sub/other.h", "sub/last.h", "far/up.h", "extra.h"})
        self.assertIn('{"link", "far/away"}', source)

    def test_text_stays_text_and_any_name_compiles(self) -> None:
        text = AWKWARD + "// " + "é??=\\x41" * 20_000 + "\n"
        self.put("k.cl", text)
        header, source = self.bind("-cl-std=CL2.0", "-cl-nv-verbose", '-DNOTE="); int x; \\"??/"',
                                   "--namespace", "outer::inner")
        self.assertEqual(self.embedded(), {"k.cl": text.encode()})
        self.assertTrue(source.isascii())
        self.assertIn("/// ends in a backslash \\ //\n", header)
        self.assertIn("/// */ int broken; /* )\" \"\n", header)
        self.put("2 */ é.cl", "kernel void k(int n) {}")
        self.put("empty.cl", "")
        self.call(BINDGEN, "2 */ é.cl")
        self.call(BINDGEN, "empty.cl")
        self.put("all.cpp", '#include "k.cl.cpp"\n#include " é.cl.cpp"\n#include "empty.cl.cpp"\n'
                            "static_assert(sizeof(outer::inner::k_cl::tiny) == 1);\n"
                            "static_assert(sizeof(outer::inner::k_cl::matrix) == 64);\n")
        self.compile("all.cpp")

    def test_an_error_is_named_with_its_line(self) -> None:
        for text, place, words in REFUSED:
            with self.subTest(text):
                self.put("k.cl", text)
                output = self.call(BINDGEN, "k.cl", fails=True)
                self.assertRegex(output, f"^{re.escape(str(self.folder / place))}: (fatal )?error: ")
                self.assertIn(words, output)
                self.assertEqual([file.name for file in self.folder.iterdir()], ["k.cl"])

    def test_wrong_arguments_are_named(self) -> None:
        self.put("k.cl", "kernel void k(int n) {}")
        self.put("binary.cl", b"\x7fELF\0\0\0")
        for arguments, words in MISUSED:
            with self.subTest(arguments):
                self.assertIn(words, self.call(BINDGEN, *arguments, fails=True))

    def test_a_wrong_launch_names_the_kernel_and_the_parameter_in_few_lines(self) -> None:
        self.put("body.h", BODY)
        self.put("k.cl", MAIN)
        self.bind()
        for arguments, mistake in [
            ("bodies, 0.5", r"wrong_argument_for<k_cl::parameter_of::move::dt, float, double>"),
            ("clpp::buffer<float>{}, 0.5F", r"wrong_argument_for<k_cl::parameter_of::move::all, "),
            ("bodies", r"parameter_of::move\b.*wrong_number_of_arguments<2(UL)?, 1(UL)?>"),
        ]:
            with self.subTest(arguments):
                self.put("use.cpp", '#include "k.cl.hpp"\n#include <clpp/queue.hpp>\n'
                         "void f(clpp::queue q, k_cl::kernels k, clpp::buffer<k_cl::body> bodies) {\n"
                         f"    (void)bodies;\n    q.launch(k.move, clpp::range{{1}}, {arguments});\n}}\n")
                output = self.compile("use.cpp", fails=True)
                self.assertRegex(output, mistake)
                self.assertEqual(output.count("error:"), 1, output)
                self.assertLessEqual(len(output.splitlines()), 30, output)
                self.assertLessEqual(len(output), 4000, output)

    def test_a_struct_of_the_users_is_checked_field_by_field(self) -> None:
        self.put("k.cl", "typedef struct { int id; float w; } part;\n"
                         "typedef struct { float3 at; float mass; part parts[2]; } body;\n"
                         "kernel void k(global body* all) {}")
        self.put("mine.hpp", "struct mine { float at[3]; float mass; struct { int id, w; } parts[2]; };")
        self.bind("--type", "body=mine", "--type-header", "mine.hpp")
        output = self.compile("k.cl.cpp", fails=True)
        for words in ("mine::mass must lie at byte 16", "mine::parts[0].w must be float",
                      "mine must have 48 bytes"):
            self.assertIn(words, output)
        self.assertNotIn("mine::at must", output)


if __name__ == "__main__":
    unittest.main()
