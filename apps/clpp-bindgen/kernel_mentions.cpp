#include "kernel_mentions.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>
#include <unordered_set>

namespace bindgen {
namespace {

using word_set = std::unordered_set<std::string_view>;

/// For each word, the macros that have it in their values.
using macro_users = std::unordered_map<std::string_view, std::vector<std::string_view>>;

macro_users users_of_words(const directives& scanned) {
    macro_users users;
    for (const auto& [file, lines] : scanned.files()) {
        for (const source_line& line : lines) {
            if (line.directive == "define") {
                const macro_definition defined{line};
                for (const std::string_view word : words_of(defined.value)) {
                    users[word].push_back(defined.name);
                }
            }
        }
    }
    return users;
}

/// The `words`, and the macros that may expand to a text with one of them.
word_set with_their_macros(std::vector<std::string_view> words, const macro_users& users) {
    word_set all;
    while (!words.empty()) {
        const std::string_view word = words.back();
        words.pop_back();
        if (const auto macros = users.find(word);
            all.insert(word).second && macros != users.end()) {
            words.insert(words.end(), macros->second.begin(), macros->second.end());
        }
    }
    return all;
}

bool is_commented_out(const branch* in) {
    return in != nullptr && (in->condition == "0" || is_commented_out(in->around));
}

/// Reads the words of one file. A kernel's head is `kernel`, attributes, `void` and its name.
class mention_finder {
public:
    mention_finder(const directives& scanned, const macro_users& users)
        : scanned_{scanned}, kernel_words_{with_their_macros({"kernel", "__kernel"}, users)},
          void_words_{with_their_macros({"void"}, users)} {}

    std::vector<kernel_mention> all() && {
        for (const auto& [file, lines] : scanned_.files()) {
            awaited_ = part::keyword;
            for (const source_line& line : lines) {
                if (line.directive.empty() && !is_commented_out(line.in)) {
                    read_line(file, line);
                }
            }
        }
        std::erase_if(found_, [](const kernel_mention& one) { return one.name.empty(); });
        return std::move(found_);
    }

private:
    enum class part { keyword, return_type, name, body };

    void read_line(const std::string& file, const source_line& line) {
        for (std::string_view text = line.text; !text.empty();) {
            if (const char next = text.front(); clpp::detail::is_name_character(next)) {
                read_word(file, line, clpp::detail::take_name(text));
            } else if (next == '"' || next == '\'') {
                text.remove_prefix(1);
                clpp::detail::take_until(text, next);
            } else {
                text.remove_prefix(1);
                depth_ += next == '(' ? 1 : next == ')' ? -1 : 0;
                awaited_ = next == '{' || next == ';' ? part::keyword : awaited_;
            }
        }
    }

    void read_word(const std::string& file, const source_line& line, std::string_view word) {
        if (kernel_words_.contains(word)) {
            found_.push_back({file, line.number, line.number, line.in});
            depth_ = 0;
            awaited_ = part::return_type;
            if (void_words_.contains(word)) {
                take_name(word);
            }
        } else if (awaited_ == part::keyword || depth_ != 0) {
            return;
        } else if (awaited_ == part::return_type && void_words_.contains(word)) {
            awaited_ = part::name;
        } else if (awaited_ == part::name && word != "__attribute__") {
            take_name(word);
        }
        found_.back().last_line = line.number;
    }

    void take_name(std::string_view word) {
        found_.back().name = word;
        found_.back().is_computed = scanned_.defines(word);
        awaited_ = part::body;
    }

    const directives& scanned_;
    word_set kernel_words_;
    word_set void_words_;
    std::vector<kernel_mention> found_;
    part awaited_ = part::keyword;
    int depth_ = 0; ///< Of parentheses, since the keyword.
};

} // namespace

std::vector<kernel_mention> kernel_mentions(const directives& scanned) {
    return mention_finder{scanned, users_of_words(scanned)}.all();
}

} // namespace bindgen
