// What clpp knows of the parameters of one build's kernels, beyond what the driver says of each.
//
// That is the meaning of their typedefs and structs, and the signatures that a driver has lost.
// Finding out takes a compilation, so it waits for the first kernel that needs it.
#pragma once

#include <clpp/detail/kernel/signature.hpp>
#include <clpp/detail/program/build_calls.hpp>
#include <clpp/detail/program/build_settings.hpp>
#include <clpp/detail/program/type_probe.hpp>
#include <clpp/detail/quirks.hpp>
#include <clpp/detail/source/source_state.hpp>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

namespace clpp::detail {

struct parameter_facts {
    std::vector<signature> signatures{};
    std::vector<named_type> types{};
};

/// A cache's entry, which is to keep what is found out later.
class facts_keeper {
public:
    facts_keeper(const facts_keeper&) = delete;
    facts_keeper& operator=(const facts_keeper&) = delete;
    virtual ~facts_keeper() = default;

    virtual void keep(const parameter_facts& facts) const noexcept = 0;

protected:
    facts_keeper() = default;
};

class parameter_notes {
public:
    /// `options` and `devices` are as the driver was given them.
    parameter_notes(const build_settings& settings, std::string options,
                    std::vector<cl_device_id> devices)
        : options_{std::move(options)}, devices_{std::move(devices)}, resolution_{settings.types},
          wants_signatures_{settings.argument_info} {}

    /// For a binary from a cache. `text` is what the driver once made that binary from.
    void restore(parameter_facts facts, std::shared_ptr<const source_state> text) {
        facts_ = std::make_shared<const parameter_facts>(std::move(facts));
        text_ = std::move(text);
    }

    /// Called before the program is shared with other threads.
    void report_to(std::shared_ptr<const facts_keeper> keeper) noexcept {
        keeper_ = std::move(keeper);
    }

    [[nodiscard]] std::shared_ptr<const parameter_facts> facts() const {
        const std::lock_guard held{mutex_};
        return facts_;
    }

    /// Adds all that can be known to the signature of a kernel of `built`.
    void complete(signature& reported, cl_program built) {
        apply(*facts(), reported);
        if (lacks_something(reported, built)) {
            learn(built);
            apply(*facts(), reported);
        }
    }

    /// Whether a kernel of a binary from a cache would need a compilation.
    [[nodiscard]] bool lacks_something(cl_program built) const {
        const std::shared_ptr<const parameter_facts> known = facts();
        for (const signature& kernel : known->signatures) {
            if (lacks_something(kernel, built)) {
                return true;
            }
        }
        return false;
    }

    /// Finds out now, unless that has been done. It runs with no lock held, so two threads that
    /// come at once may both do the work.
    void learn(cl_program built) {
        if (has_tried_) {
            return;
        }
        parameter_facts found = *facts();
        if (found.signatures.empty()) {
            found.signatures = read_signatures(built);
        }
        bool lacks_signatures = false;
        bool lacks_types = false;
        for (const signature& kernel : found.signatures) {
            lacks_signatures = lacks_signatures || has_lost_parameters(kernel, built);
            lacks_types = lacks_types || needs_types(kernel, found);
        }
        try {
            if (lacks_signatures || lacks_types) {
                const driver_input input = input_of(built);
                if (lacks_signatures) {
                    found.signatures = recover_signatures(input, found.signatures);
                }
                if (resolution_ != type_resolution::never) {
                    found.types = resolve_types(input, found.signatures);
                }
            }
        } catch (const build_error&) {
            give_up();
        } catch (const unsupported_error&) {
            give_up();
        }
        adopt(std::move(found), lacks_signatures || lacks_types);
    }

    /// Takes `facts` for all that there is to know. If they are `new_to_cache`, its entry gets
    /// them.
    void adopt(parameter_facts facts, bool new_to_cache) {
        auto shared = std::make_shared<const parameter_facts>(std::move(facts));
        if (keeper_ && new_to_cache) {
            keeper_->keep(*shared);
        }
        const std::lock_guard held{mutex_};
        facts_.swap(shared);
        has_tried_ = true;
    }

private:
    [[nodiscard]] driver_input input_of(cl_program built) const {
        return {context_of(built), or_all(devices_, built),
                text_ ? text_->text : query<program_info, CL_PROGRAM_SOURCE>(getter_of(built)),
                options_};
    }

    static void apply(const parameter_facts& known, signature& reported) {
        for (const signature& kernel : known.signatures) {
            if (kernel.kernel_name == reported.kernel_name &&
                kernel.parameters.size() == reported.parameters.size()) {
                reported = signature{kernel}; // A vector's copy assignment is far more code.
            }
        }
        resolve(reported, known.types);
    }

    [[nodiscard]] bool has_lost_parameters(const signature& kernel, cl_program built) const {
        return wants_signatures_ && !kernel.parameters.empty() &&
               kernel.parameters[0].address == 0 &&
               has_quirk(devices_of(built).at(0), quirk::argument_info_breaks_empty_signature);
    }

    [[nodiscard]] bool needs_types(const signature& kernel, const parameter_facts& known) const {
        bool has_own_type = false;
        for (const parameter& one : kernel.parameters) {
            has_own_type = has_own_type || !own_type_name(one).empty();
        }
        return has_own_type && known.types.empty() && resolution_ != type_resolution::never;
    }

    [[nodiscard]] bool lacks_something(const signature& kernel, cl_program built) const {
        return !has_tried_ && (needs_types(kernel, *facts()) || has_lost_parameters(kernel, built));
    }

    /// Called for an exception. A compiler that cannot be asked must not stop a correct program.
    void give_up() const {
        if (resolution_ == type_resolution::at_build) {
            throw;
        }
    }

    std::string options_;
    std::vector<cl_device_id> devices_;
    type_resolution resolution_;
    bool wants_signatures_;
    std::shared_ptr<const source_state> text_;
    std::shared_ptr<const facts_keeper> keeper_;
    std::atomic<bool> has_tried_{false};

    mutable std::mutex mutex_; // Guards what follows.
    std::shared_ptr<const parameter_facts> facts_ = std::make_shared<const parameter_facts>();
};

} // namespace clpp::detail
