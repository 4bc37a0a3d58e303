// Random structs, as libclang has laid them out, against the device. The device measures the
// offsets and stores to the fields itself, and the host looks where its own compiler has put them.
#include "random.cl.hpp"
#include "support/fixture.hpp"

#include <cstddef>
#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

namespace {

struct host_field {
    const char* name;
    std::size_t offset;
    int stored; ///< In every lane. 0 if the kernel stores nothing.
    bool (*holds)(const std::byte* bytes, int number);
};

template <class Struct>
struct fields_of {
    std::vector<host_field> all;
};

template <class T>
bool holds(const std::byte* bytes, int number) {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
    return value == static_cast<T>(number);
}

#define FIELD(type, path, stored)                              \
    {#type "." #path, offsetof(random_cl::type, path), stored, \
     holds<std::remove_cvref_t<decltype(random_cl::type::path)>>}

struct with_random_structs : test::on_device {
    /// Checks the bound kernel, and one that is built from `text` and the types' definitions alone.
    template <class Kernel, class... Structs>
    void compare(const Kernel& bound, const char* text, const fields_of<Structs>&... fields) const {
        const clpp::kernel rebuilt =
            compile((std::string{clpp::type_definition<Structs>} + ...) + text);
        const std::vector<std::size_t> sizes{sizeof(Structs)...};
        const std::vector<std::vector<host_field>> lists{fields.all...};
        for (const bool is_bound : {true, false}) {
            INFO((is_bound ? "the bound file" : "the types' definitions"));
            std::vector<clpp::buffer<std::byte>> pairs;
            pairs.reserve(sizes.size());
            for (const std::size_t size : sizes) {
                pairs.push_back(clpp::make_buffer(ctx, std::vector<std::byte>(2 * size)));
            }
            const clpp::buffer<cl_uint> offsets{ctx, (fields.all.size() + ...)};
            const clpp::kernel& code = is_bound ? bound.untyped() : rebuilt;
            code.set_arg(0, offsets);
            for (cl_uint i = 0; i < pairs.size(); ++i) {
                code.set_arg(i + 1, pairs[i]);
            }
            q.launch(code, clpp::range{1});
            check(lists, q.read(offsets), pairs);
        }
    }

    void check(const std::vector<std::vector<host_field>>& lists,
               const std::vector<cl_uint>& offsets,
               const std::vector<clpp::buffer<std::byte>>& pairs) const {
        auto reported = offsets.begin();
        for (std::size_t i = 0; i < lists.size(); ++i) {
            const std::vector<std::byte> pair = q.read(pairs[i]);
            for (const host_field& one : lists[i]) {
                INFO(one.name);
                const std::size_t on_host = (pair.size() / 2) + one.offset;
                CHECK(*reported++ == on_host);
                CHECK((one.stored == 0 || one.holds(&pair[on_host], one.stored)));
            }
        }
    }
};

} // namespace

TEST_CASE_METHOD(with_random_structs, "random structs agree with the device in every offset") {
    const random_cl::kernels k{ctx};
#include "random_structs.inc"
}
