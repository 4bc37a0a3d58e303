// The part of an attempt that is alike for all libraries.
#pragma once

#include "contender.hpp"

#include <bit>
#include <type_traits>
#include <utility>

namespace bench {

/// Makes the arrays of a task on a `Device`, which has `zeros`, `write`, `copy`, `read` and
/// `finish`. Outputs are compared in the order in which they are made.
template <class Device>
class stage : public attempt {
public:
    stage(const task& todo, Device where) : device{std::move(where)}, todo_{&todo} {
        reset = [this] {
            for (const auto& step : resets) {
                step();
            }
            device.finish();
        };
    }
    stage(const stage&) = delete;
    stage& operator=(const stage&) = delete;

    template <class T = u32>
    auto input(std::size_t index = 0) {
        const column& host = todo_->inputs.at(index);
        auto array = device.template zeros<T>(host.size);
        device.write(array, std::span{static_cast<const T*>(host.elements.get()), host.size});
        return array;
    }

    template <class T = u32>
    auto result(std::size_t size) {
        auto array = device.template zeros<T>(size);
        outputs.push_back({size, sizeof(T),
                           [this, array](std::span<std::byte> into) { device.read(array, into); }});
        return array;
    }

    /// An input that the work turns into a result.
    template <class T = u32>
    auto in_place(std::size_t index = 0) {
        auto array = result<T>(todo_->inputs.at(index).size);
        restore(array, input<T>(index), todo_->inputs.at(index).size);
        return array;
    }

    /// An input that the work changes, though it is no result.
    template <class T = u32>
    auto expendable(std::size_t index = 0) {
        auto array = device.template zeros<T>(todo_->inputs.at(index).size);
        restore(array, input<T>(index), todo_->inputs.at(index).size);
        return array;
    }

    /// A result that the work adds to, so each run finds zeros in it.
    template <class T>
    auto totals(std::size_t size) {
        auto array = result<T>(size);
        restore(array, device.template zeros<T>(size), size);
        return array;
    }

    /// Sets what is timed. It returns a number or nothing.
    template <class Action>
    void time(Action action) {
        run = [this, action = std::move(action)]() mutable {
            u64 number = 0;
            if constexpr (std::is_void_v<decltype(action())>) {
                action();
            } else if constexpr (std::is_same_v<decltype(action()), float>) {
                number = std::bit_cast<u32>(action());
            } else {
                number = static_cast<u64>(action());
            }
            device.finish();
            return number;
        };
    }

    Device device;
    std::vector<std::function<void()>> resets;

private:
    void restore(const auto& array, const auto& source, std::size_t size) {
        resets.emplace_back([this, source, array, size] { device.copy(source, array, size); });
    }

    const task* todo_;
};

/// `set_up(stage, task)` calls the stage's `time` if the library offers the work.
template <class Device, class SetUp>
contender make_contender(std::string name, const Device& device, const SetUp& set_up) {
    return {std::move(name), [device, set_up](const task& todo) {
                const auto made = std::make_shared<stage<Device>>(todo, device);
                set_up(*made, todo);
                return made->run ? made : nullptr;
            }};
}

} // namespace bench
