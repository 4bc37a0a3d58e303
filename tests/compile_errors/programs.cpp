#include <clpp/program_cache.hpp>

#include <string>

void misuse_programs(const clpp::context& ctx, const clpp::program_cache& cache) {
    // Each of these has one meaning.
    const std::string text = "kernel void k() {}";
    clpp::program{ctx, "text"}.build("-Dx").build(text).build({}).build(clpp::build_options{});
    static_cast<void>(cache.build(ctx, "text", "-Dx"));
    static_cast<void>(cache.build(ctx, text, text));
    static_cast<void>(cache.build(ctx, clpp::source{"name", text}, clpp::build_options{}));

#ifdef CASE_character_as_a_define // no matching (member )?function
    clpp::build_options{}.define("X", 'a');
#endif
#ifdef CASE_pointer_as_a_define // no matching (member )?function
    clpp::build_options{}.define("X", &text);
#endif
#ifdef CASE_two_texts_as_one_source // ambiguous
    static_cast<void>(cache.build(ctx, {"one", "two"}));
#endif
#ifdef CASE_number_as_a_path // path_like
    static_cast<void>(clpp::load_source(3));
#endif
}
