#include "cache/fixture.hpp"
#include "fuzz/properties.hpp"

#include <random>
#include <string>
#include <string_view>

namespace {

using namespace std::string_view_literals;

// Users have entries like this on their disks. A change of format needs a new version.
constexpr std::string_view version_1 =
    "\x63\x6c\x70\x70\x0d\x0a\x1a\x0a"             // the magic
    "\x01\x00\x00\x00\x00\x00\x00\x00"             // the version
    "\x78\x00\x00\x00\x00\x00\x00\x00"             // the length
    "\xd7\xe9\x9c\x40\x64\x70\xe6\xad"             // the checksum
    "\x03\x00\x00\x00\x00\x00\x00\x00\x6b\x65\x79" // the key
    "\x03\x00\x00\x00\x00\x00\x00\x00\x6c\x6f\x67" // the log
    "\x02\x00\x00\x00\x00\x00\x00\x00"             // two binaries
    "\x02\x00\x00\x00\x00\x00\x00\x00\x00\xff"
    "\x01\x00\x00\x00\x00\x00\x00\x00\x42"
    "\x01\x00\x00\x00\x00\x00\x00\x00"                 // one kernel
    "\x01\x00\x00\x00\x00\x00\x00\x00\x6b"             // its name
    "\x01\x00\x00\x00\x00\x00\x00\x00"                 // one parameter
    "\x9b\x11\x00\x00\x00\x00\x00\x00"                 // global
    "\xa3\x11\x00\x00\x00\x00\x00\x00"                 // no access qualifier
    "\x01\x00\x00\x00\x00\x00\x00\x00"                 // const
    "\x04\x00\x00\x00\x00\x00\x00\x00\x69\x6e\x74\x2a" // its type
    "\x02\x00\x00\x00\x00\x00\x00\x00\x69\x6e"         // its name
    ""sv;

} // namespace

TEST_CASE("an entry of version 1 keeps its bytes") {
    clpp::detail::cache_entry entry;
    REQUIRE(clpp::detail::read_entry(version_1, entry) == nullptr);
    CHECK(entry.key == "key");
    CHECK(entry.log == "log");
    CHECK(entry.binaries == std::vector<std::string>{{"\0\xFF", 2}, "B"});
    REQUIRE(entry.signatures.size() == 1);
    CHECK(entry.signatures[0].kernel_name == "k");
    REQUIRE(entry.signatures[0].parameters.size() == 1);
    const clpp::detail::parameter& in = entry.signatures[0].parameters[0];
    CHECK(in.address == CL_KERNEL_ARG_ADDRESS_GLOBAL);
    CHECK(in.access == CL_KERNEL_ARG_ACCESS_NONE);
    CHECK(in.qualifiers == CL_KERNEL_ARG_TYPE_CONST);
    CHECK(in.type == "int*");
    CHECK(in.name == "in");

    CHECK(clpp::detail::write_entry(entry) == std::string{version_1});
    CHECK(clpp::detail::entry_name(entry.key) == "555d21ed2b9aa65d.clpp");
}

TEST_CASE("an entry with resolved types has version 2") {
    using namespace std::string_view_literals;
    constexpr std::string_view types = "\1\0\0\0\0\0\0\0"    // one type
                                       "\1\0\0\0\0\0\0\0u"   // its name
                                       "\2\0\0\0\0\0\0\0"    // unsigned
                                       "\4\0\0\0\0\0\0\0"    // bytes
                                       "\3\0\0\0\0\0\0\0"    // lanes
                                       "\0\0\0\0\0\0\0\0"sv; // no struct
    const std::string bytes = clpp::detail::seal_entry(
        std::string{version_1.substr(clpp::detail::entry_header_size)}.append(types), 2);
    clpp::detail::cache_entry entry;
    REQUIRE(clpp::detail::read_entry(bytes, entry) == nullptr);
    CHECK(entry.types.at(0).name == "u");
    CHECK(entry.types.at(0).meaning == clpp::detail::parse_data_type("uint3"));
    CHECK(clpp::detail::write_entry(entry) == bytes);
}

TEST_CASE("every truncation and every flipped bit of an entry is refused", "[damaged-entry]") {
    clpp::detail::cache_entry entry;
    for (std::size_t at = 0; at < version_1.size(); ++at) {
        REQUIRE(clpp::detail::read_entry(version_1.substr(0, at), entry) != nullptr);
        for (int bit = 0; bit < 8; ++bit) {
            std::string flipped{version_1};
            flipped[at] = static_cast<char>(flipped[at] ^ (1 << bit));
            REQUIRE(clpp::detail::read_entry(flipped, entry) != nullptr);
        }
    }
    CHECK(clpp::detail::read_entry(std::string{version_1} + '\0', entry) != nullptr);
}

TEST_CASE("random bodies under a right checksum are read back or refused") {
    const std::string body{version_1.substr(clpp::detail::entry_header_size)};
    std::mt19937 random{1};
    int accepted = 0;
    for (int i = 0; i < 10'000; ++i) {
        const std::string input = test::damaged(body, random);
        REQUIRE(std::string{test::check_entry(input)}.empty());
        clpp::detail::cache_entry entry;
        accepted += clpp::detail::read_entry(clpp::detail::seal_entry(input), entry) ? 0 : 1;
    }
    CHECK(accepted > 100); // Both ways are taken.
    CHECK(accepted < 9000);
}
