// Finds out what a driver does not say about the parameters of one build's kernels: the meaning of
// their typedefs and structs, and any signatures that the driver has lost.
//
// That takes another compilation, so it is left until the first kernel needs it.
#pragma once

#include <clpp/detail/program/build_calls.ipp>
#include <clpp/detail/program/type_probe.hpp>

#include <atomic>
#include <memory>
#include <mutex>

namespace clpp::detail {

struct resolved_parameters {
    std::vector<signature> signatures{};
    std::vector<named_type> types{};
};

/// Where the answers are saved for later runs: an entry of the cache.
class parameter_store {
public:
    parameter_store() = default;
    parameter_store(const parameter_store&) = delete;
    parameter_store& operator=(const parameter_store&) = delete;
    virtual ~parameter_store() = default;

    virtual void save(const resolved_parameters& answers) const noexcept = 0;
};

class parameter_resolver {
public:
    /// `options` and `devices` are as the driver was given them.
    parameter_resolver(const build_settings& settings, std::string options,
                       std::vector<cl_device_id> devices)
        : options_{std::move(options)}, devices_{std::move(devices)}, resolution_{settings.types},
          wants_signatures_{settings.argument_info} {}

    /// For a binary from the cache, with the `text` that it was built from.
    void restore(resolved_parameters answers, std::string text) {
        known_ = std::move(answers);
        text_ = std::move(text);
    }

    /// Must be called before the program is shared with other threads.
    void save_to(std::shared_ptr<const parameter_store> store) noexcept {
        store_ = std::move(store);
    }

    [[nodiscard]] resolved_parameters answers() const {
        const std::lock_guard lock{mutex_};
        return known_;
    }

    /// Adds all that can be known to the `reported` signature of a kernel of `built`.
    void complete(signature& reported, cl_program built) {
        if (apply(reported) || has_lost_parameters(reported, built)) {
            resolve_now(built);
            apply(reported);
        }
    }

    /// Whether any kernel of a binary from the cache would need the compilation.
    [[nodiscard]] bool needs_compiler(cl_program built) const {
        const resolved_parameters known = answers();
        bool needs = false;
        for (const signature& kernel : known.signatures) {
            needs = needs || needs_types(kernel, known) || has_lost_parameters(kernel, built);
        }
        return needs && !has_tried_;
    }

    /// Asks the compiler, unless that has been tried. No lock is held meanwhile, so two threads
    /// that come at once may both do the work.
    CLPP_DETAIL_COLD void resolve_now(cl_program built) {
        if (has_tried_) {
            return;
        }
        resolved_parameters found = answers();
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
            rethrow_if_required();
        } catch (const unsupported_error&) {
            rethrow_if_required();
        }
        adopt(std::move(found), lacks_signatures || lacks_types);
    }

    /// Takes `found` as the final answers, and saves them if they `are_new`.
    void adopt(resolved_parameters found, bool are_new) {
        if (store_ && are_new) {
            store_->save(found);
        }
        const std::lock_guard lock{mutex_};
        known_ = std::move(found);
        has_tried_ = true;
    }

    [[nodiscard]] driver_input input_of(cl_program built) const {
        return {context_of(built), or_all(devices_, built),
                text_.empty() ? query<program_info, CL_PROGRAM_SOURCE>(getter_of(built)) : text_,
                options_};
    }

private:
    /// Adds the known answers to `reported`. Returns whether it still needs types.
    bool apply(signature& reported) const {
        const std::lock_guard lock{mutex_};
        for (const signature& kernel : known_.signatures) {
            if (kernel.kernel_name == reported.kernel_name &&
                kernel.parameters.size() == reported.parameters.size()) {
                reported = signature{kernel}; // A vector's copy assignment is far more code.
            }
        }
        resolve(reported, known_.types);
        return needs_types(reported, known_);
    }

    [[nodiscard]] bool has_lost_parameters(const signature& kernel, cl_program built) const {
        return wants_signatures_ && !kernel.parameters.empty() &&
               kernel.parameters[0].address == 0 &&
               has_quirk(devices_of(built).at(0), quirk::argument_info_breaks_empty_signature);
    }

    [[nodiscard]] bool needs_types(const signature& kernel,
                                   const resolved_parameters& known) const {
        bool has_own_type = false;
        for (const parameter& one : kernel.parameters) {
            has_own_type = has_own_type || !own_type_name(one).empty();
        }
        return has_own_type && known.types.empty() && resolution_ != type_resolution::never;
    }

    /// A compiler that cannot be asked must not stop a correct program, unless the user insists.
    void rethrow_if_required() const {
        if (resolution_ == type_resolution::at_build) {
            throw;
        }
    }

    std::string options_;
    std::vector<cl_device_id> devices_;
    type_resolution resolution_;
    bool wants_signatures_;
    std::string text_;
    std::shared_ptr<const parameter_store> store_;
    std::atomic<bool> has_tried_{false};

    mutable std::mutex mutex_; // Guards what follows.
    resolved_parameters known_;
};

} // namespace clpp::detail
