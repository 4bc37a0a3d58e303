// --json stays JSON.
#include "shell.hpp"

#include <cstddef>
#include <string>
#include <string_view>

namespace {

/// Recognizes the JSON that has only integers for numbers (RFC 8259).
class json_checker {
public:
    explicit json_checker(std::string_view text) : rest_{text} {}

    bool is_valid() { return value() && take("") && rest_.empty(); }

private:
    bool take(std::string_view token) {
        while (rest_.starts_with(' ') || rest_.starts_with('\n')) {
            rest_.remove_prefix(1);
        }
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    bool take_byte(int lowest, int highest) {
        const int byte = rest_.empty() ? -1 : static_cast<unsigned char>(rest_[0]);
        const bool found = byte >= lowest && byte <= highest;
        rest_.remove_prefix(found ? 1 : 0);
        return found;
    }

    bool tail(int count = 1) { return count == 0 || (take_byte(0x80, 0xBF) && tail(count - 1)); }

    bool hex_digits(int count) {
        return count == 0 ||
               ((take_byte('0', '9') || take_byte('a', 'f')) && hex_digits(count - 1));
    }

    // The table of well-formed UTF-8 in RFC 3629.
    bool character() {
        if (take_byte('\\', '\\')) {
            return take_byte('u', 'u') ? hex_digits(4)
                                       : take_byte('"', '"') || take_byte('\\', '\\');
        }
        return take_byte(0xC2, 0xDF)   ? tail()
               : take_byte(0xE0, 0xE0) ? take_byte(0xA0, 0xBF) && tail()
               : take_byte(0xED, 0xED) ? take_byte(0x80, 0x9F) && tail()
               : take_byte(0xE1, 0xEF) ? tail(2)
               : take_byte(0xF0, 0xF0) ? take_byte(0x90, 0xBF) && tail(2)
               : take_byte(0xF4, 0xF4) ? take_byte(0x80, 0x8F) && tail(2)
               : take_byte(0xF1, 0xF3) ? tail(3)
                                       : take_byte(0x20, 0x7F);
    }

    bool rest_of_string() {
        while (!take_byte('"', '"')) {
            if (!character()) {
                return false;
            }
        }
        return true;
    }

    bool items(std::string_view close) {
        if (take(close)) {
            return true;
        }
        do {
            if ((close == "}" && !(take("\"") && rest_of_string() && take(":"))) || !value()) {
                return false;
            }
        } while (take(","));
        return take(close);
    }

    bool integer() {
        take("-");
        if (!take_byte('1', '9')) {
            return take_byte('0', '0');
        }
        while (take_byte('0', '9')) {
        }
        return true;
    }

    bool value() {
        return take("{")    ? items("}")
               : take("[")  ? items("]")
               : take("\"") ? rest_of_string()
                            : take("true") || take("false") || integer();
    }

    std::string_view rest_;
};

bool is_json(std::string_view text) { return json_checker{text}.is_valid(); }

void check_json(const test::installed_drivers& drivers, const std::string& arguments) {
    const test::outcome result = drivers.clpp_info("--json " + arguments);
    INFO("arguments: " << arguments << '\n' << result.out << result.err);
    CHECK(result.status == 0);
    CHECK(is_json(result.out));
}

} // namespace

TEST_CASE("the checker of these tests refuses what is not JSON") {
    CHECK(is_json(R"({ "a" : [1, -2, true, "\u000a\"" ], "b" : { } })"));
    for (const char* text : {"", "[, 1]", "[1,]", "{ 1 }", "[0x10]", "\"\n\"", "\"\xFF\"",
                             "\"\xC0\x80\"", "\"\xED\xA0\x80\"", "\"\\x\"", "\"open", "{} {}"}) {
        CHECK_FALSE(is_json(text));
    }
}

TEST_CASE_METHOD(test::installed_drivers, "JSON is valid on the installed drivers") {
    for (const char* arguments : {"-A", "-l --null-platform", "--prop version"}) {
        check_json(*this, arguments);
    }
}

TEST_CASE_METHOD(test::mock_driver, "JSON is valid whatever bytes a driver returns") {
    std::string every_byte;
    for (int byte = 1; byte < 256; ++byte) {
        every_byte += static_cast<char>(byte);
    }
    const std::string cut_by_the_field = std::string(63, 'x') + "\xE2\x82\xAC";
    for (const std::string& text : std::initializer_list<std::string>{
             every_byte, cut_by_the_field, "", "\\", "\" : 1, \"",
             "\xC0\x80\xE0\x80\x80\xF0\x80\x80\x80",
             "\xED\xA0\x80\xF4\x90\x80\x80\xF8\x88\x80\x80\x80", "\xF0\x9F\x98"}) {
        set("MOCK_TEXT", text);
        check_json(*this, "-A --offline");
        check_json(*this, "-l --offline");
    }
}

TEST_CASE_METHOD(test::mock_driver, "JSON keeps valid text and replaces each invalid byte") {
    set("MOCK_TEXT", "\xC2\xB5\xE2\x82\xAC\xF0\x9F\x98\x80\t\"\xFF\xC3");
    CHECK_SAYS(clpp_info("--json -l"),
               "\"\xC2\xB5\xE2\x82\xAC\xF0\x9F\x98\x80\\u0009\\\"\\ufffd\\ufffd\"");
}

TEST_CASE_METHOD(test::mock_driver, "JSON is valid for a later device and for each fault") {
    check_json(*this, "-d 0:1");
    check_json(*this, "--null-platform");
    check_json(*this, "--prop no_such_name");
    for (const char* fault : {"no_platform", "no_device", "device_list", "build"}) {
        set("MOCK_FAULT", fault);
        check_json(*this, "");
    }
}
