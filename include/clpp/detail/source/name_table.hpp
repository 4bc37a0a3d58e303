// A hash table from names to values, without <unordered_map>, which is slow to include.
#pragma once

#include <clpp/detail/base/digest.hpp>

#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clpp::detail {

template <std::default_initializable Value>
class name_table {
public:
    name_table() = default;
    name_table(const name_table&) = delete;
    name_table& operator=(const name_table&) = delete;
    ~name_table() {
        for (const node* held : slots_) {
            delete held;
        }
    }

    /// The value of `name`, made if it is new. It stays where it is as the table grows.
    Value& operator[](std::string_view name) {
        if (2 * size_ >= slots_.size()) {
            for (node* held : std::exchange(slots_, std::vector<node*>(4 * size_ + 8))) {
                if (held != nullptr) {
                    slot_of(held->name) = held;
                }
            }
        }
        node*& slot = slot_of(name);
        if (slot == nullptr) {
            slot = new node{std::string{name}, Value{}};
            ++size_;
        }
        return slot->value;
    }

private:
    struct node {
        std::string name;
        Value value;
    };

    node*& slot_of(std::string_view name) noexcept {
        auto index = static_cast<std::size_t>(digest(name) % slots_.size());
        while (slots_[index] != nullptr && slots_[index]->name != name) {
            index = (index + 1) % slots_.size();
        }
        return slots_[index];
    }

    std::vector<node*> slots_;
    std::size_t size_ = 0;
};

} // namespace clpp::detail
