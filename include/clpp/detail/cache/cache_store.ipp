// What a program_cache and its copies share.
#pragma once

#include <clpp/cache_stats.hpp>
#include <clpp/detail/cache/cache_key.ipp>
#include <clpp/detail/cache/cache_plan.ipp>
#include <clpp/detail/cache/entry_updater.ipp>
#include <clpp/detail/cache/exit_hook.hpp>
#include <clpp/detail/program/file_build.ipp>
#include <clpp/program.hpp>

namespace clpp::detail {

class cache_store {
public:
    cache_store(const std::string& folder, std::uint64_t size_limit)
        : folder_{folder.empty() ? folder : to_text(absolute_path(to_path(folder)))},
          size_limit_{size_limit} {
        watch_this_thread();
    }
    cache_store(const cache_store&) = delete;
    cache_store& operator=(const cache_store&) = delete;
    ~cache_store() {
        if (thread_watch::is_running()) {
            flush();
        }
    }

    /// `code` is a `source` or a text, and `contents` is what it holds.
    template <std::copyable Code>
    program build(const context& ctx, const Code& code,
                  const std::shared_ptr<const source_state>& contents,
                  const build_options& options) {
        raw(ctx, call);
        require_own_process(call);
        watch_this_thread();
        const build_settings& settings = settings_of(options);
        const std::vector<device> devices = ctx.devices();
        const auto plan = [&] {
            return plan_caching(*contents, settings, devices.at(0).get(), to_path(folder_));
        };
        const auto build_plainly = [&] { return program{ctx, code}.build(options); };

        const cache_plan how = plan();
        std::string obstacle = how.obstacle;
        std::string key;
        if (obstacle.empty()) {
            key = make_key(as_span(devices), driver_options(settings), how.key_text);
            flush(key);
            program found = load(ctx, as_span(devices), key, options, how);
            if (!found && settings.types == type_resolution::at_build) {
                // Entries of format 2 that clpp 1.1 has written have this mark in their keys.
                const std::string_view mark{"\0types", sizeof "types"};
                found = load(ctx, as_span(devices),
                             make_key(as_span(devices), concat({driver_options(settings), mark}),
                                      how.key_text),
                             options, how);
            }
            if (found) {
                count(&cache_stats::hits);
                parameter_resolver& resolver = *resolver_of(found);
                // With `depends_on` there is no self-contained text to ask the compiler about, so
                // the files are built again.
                if (!settings.dependencies.empty() && resolver.needs_compiler(found.get())) {
                    const program again = build_plainly();
                    resolver_of(again)->resolve_now(again.get());
                    resolver.adopt(resolver_of(again)->answers(), true);
                } else if (settings.types == type_resolution::at_build) {
                    resolver.resolve_now(found.get());
                }
                return with_origin(std::move(found), contents);
            }
        }
        count(&cache_stats::misses);
        program built = how.text.empty() ? build_plainly()
                                         : program{ctx, how.text}.build(without_folders(options));
        if (obstacle.empty() && !settings.dependencies.empty() && plan().key_text != how.key_text) {
            obstacle = "a file changed during the build";
        }
        if (!obstacle.empty()) {
            complain(&cache_stats::not_stored, {obstacle});
            return built;
        }
        resolver_of(built)->save_to(updater_for(key));
        keep(built, std::move(key), devices.at(0));
        return with_origin(std::move(built), contents);
    }

    /// Stores the programs that wait for it: all, or the one with this `key`.
    void flush(std::string_view key = {}) noexcept {
        for (waiting next; !is_forked_child && take_waiting(key, next);) {
            store(next);
        }
    }

    [[nodiscard]] cache_stats stats() const {
        const std::lock_guard lock{mutex_};
        return stats_;
    }

    [[nodiscard]] const std::string& folder() const noexcept { return folder_; }

private:
    static constexpr const char* call = "clpp::program_cache::build";

    /// The most programs that may wait to be stored. Each of them keeps its context alive.
    static constexpr std::size_t most_waiting = 64;

    struct waiting {
        program built;
        std::string key;
        std::string options; ///< As the driver reports them, to notice a second build.
        std::shared_ptr<parameter_resolver> parameters;
    };

    /// A shared library with hidden visibility has its own `thread_watch`. The destructor asks the
    /// one of the library that made this object, so all callers must use that one too.
    void (*const watch_this_thread)() noexcept = thread_watch::begin;

    /// Makes a later `build` of this program start from the user's source, in a new `cl_program`.
    /// The present one may be a binary, which ignores options, or may still be waiting to be
    /// stored.
    static program with_origin(program built, const std::shared_ptr<const source_state>& contents) {
        built.state_->code = contents;
        built.state_->builder = contents->parts.empty() ? nullptr : build_with_files;
        built.state_->text.reset();
        return built;
    }

    static build_options without_folders(const build_options& options) {
        build_options plain{options.text()};
        settings_of(plain).argument_info = settings_of(options).argument_info;
        settings_of(plain).types = settings_of(options).types;
        return plain;
    }

    [[nodiscard]] std::shared_ptr<const parameter_store> updater_for(std::string_view key) const {
        return std::make_shared<entry_updater>(to_path(folder_), std::string{key}, size_limit_);
    }

    static std::string options_of(const program& built) {
        return built.get_build_info<CL_PROGRAM_BUILD_OPTIONS>(
            built.get_info<CL_PROGRAM_DEVICES>().at(0));
    }

    /// The program of the entry for `key`, or an empty handle.
    program load(const context& ctx, std::span<const device> devices, std::string_view key,
                 const build_options& options, const cache_plan& how) {
        const fs::path path = to_path(folder_) / entry_name(key);
        if (std::error_code absent; folder_.empty() || !fs::exists(path, absent)) {
            return {};
        }
        cache_entry entry;
        std::string problem = load_entry(path, key, entry);
        if (problem.empty()) {
            try {
                const std::vector<std::string_view> views(entry.binaries.begin(),
                                                          entry.binaries.end());
                const std::string driver_text = driver_options(settings_of(options));
                program found = program::from_binary_views(ctx, devices, views);
                compiler_job{}.run(found.get(), driver_text);
                const auto resolver = std::make_shared<parameter_resolver>(
                    settings_of(options), driver_text, std::vector<cl_device_id>{});
                resolver->restore({std::move(entry.signatures), std::move(entry.types)}, how.text);
                resolver->save_to(updater_for(key));
                found.state_->parameters = resolver;
                found.state_->log = std::move(entry.log);
                mark_as_used(path);
                return found;
            } catch (const error& refusal) {
                problem = refusal.what();
            }
        }
        complain(&cache_stats::rejected, {"cannot use \"", to_text(path), "\": ", problem});
        return {};
    }

    void keep(const program& built, std::string key, const device& dev) noexcept {
        attempt([&] {
            if (folder_.empty()) {
                return concat({"there is no cache folder: none was given, or there is no home"});
            }
            waiting fresh{built, std::move(key), options_of(built), built.state_->parameters};
            // PoCL takes seconds to hand over a binary, so there the entry is stored later, when
            // the user has results.
            if (has_quirk(dev.get(), quirk::binary_compiles_every_kernel) &&
                make_private_folders(to_path(folder_)).empty()) {
                const std::lock_guard lock{mutex_};
                if (waiting_.size() < most_waiting) {
                    waiting_.push_back(std::move(fresh));
                    return std::string{};
                }
            }
            store(fresh);
            return std::string{};
        });
    }

    bool take_waiting(std::string_view key, waiting& taken) noexcept {
        const std::lock_guard lock{mutex_};
        for (auto found = waiting_.begin(); found != waiting_.end(); ++found) {
            if (key.empty() || found->key == key) {
                taken = std::move(*found);
                waiting_.erase(found);
                return true;
            }
        }
        return false;
    }

    void store(const waiting& item) noexcept {
        attempt([&]() -> std::string {
            if (std::string problem = make_private_folders(to_path(folder_)); !problem.empty()) {
                return concat({"cannot make \"", folder_, "\": ", problem});
            }
            if (options_of(item.built) != item.options) {
                return "the program was built again before it was stored";
            }
            cache_entry entry{item.key, item.built.build_log(), {}, {}};
            for (const auto& binary : item.built.get_info<CL_PROGRAM_BINARIES>()) {
                if (binary.empty()) {
                    return "the driver gave no binary";
                }
                entry.binaries.emplace_back(as_chars(binary));
            }
            const resolved_parameters known = item.parameters->answers();
            entry.signatures =
                known.signatures.empty() ? read_signatures(item.built.get()) : known.signatures;
            entry.types = known.types;
            return write(entry_name(item.key), write_entry(entry));
        });
    }

    std::string write(const std::string& name, std::string_view bytes) {
        if (bytes.size() > size_limit_ || bytes.size() > largest_entry) {
            return concat({"an entry of ", bytes.size(), " bytes is over the size limit"});
        }
        std::string problem = write_into(to_path(folder_), name, bytes);
        if (problem.empty()) {
            count(&cache_stats::stored);
            count(&cache_stats::evicted, trim(to_path(folder_), size_limit_, name));
        }
        return problem;
    }

    /// Runs `step`, which returns or throws why a program is not stored, or else nothing.
    template <std::invocable Step>
    void attempt(const Step& step) noexcept {
        try {
            if (const std::string problem = step(); !problem.empty()) {
                complain(&cache_stats::not_stored, {problem});
            }
        } catch (const std::exception& failure) {
            complain(&cache_stats::not_stored, {failure.what()});
        }
    }

    void count(std::size_t cache_stats::* counter, std::size_t more = 1) noexcept {
        const std::lock_guard lock{mutex_};
        stats_.*counter += more;
    }

    void complain(std::size_t cache_stats::* counter, pieces problem) noexcept {
        const std::lock_guard lock{mutex_};
        ++(stats_.*counter);
        try {
            stats_.last_problem = concat(problem);
        } catch (const std::exception&) {
            stats_.last_problem.clear();
        }
    }

    std::string folder_;
    std::uint64_t size_limit_;
    mutable std::mutex mutex_;
    cache_stats stats_;
    std::vector<waiting> waiting_;
};

} // namespace clpp::detail
