#pragma once

#include <clpp/detail/base/never_destroyed.hpp>
#include <clpp/detail/cache/cache_store.ipp>
#include <clpp/program_cache.hpp>

#include <list>

namespace clpp {
namespace detail {

/// The caches to flush at exit. It owns none of them. A shared library with hidden visibility has
/// a list and an exit hook of its own, and no cache ever needs to find its list again.
class open_caches {
public:
    /// Never destroyed, since a global's destructor may still open a cache.
    static open_caches& instance() {
        static never_destroyed<open_caches> list;
        return *list;
    }

    void add(const std::shared_ptr<cache_store>& store) {
        const std::lock_guard lock{mutex_};
        stores_.emplace_back(store);
    }

    void forget_closed() noexcept {
        const std::lock_guard lock{mutex_};
        std::erase_if(stores_, [](const auto& known) { return known.expired(); });
    }

    std::list<std::weak_ptr<cache_store>> all() {
        const std::lock_guard lock{mutex_};
        return stores_;
    }

private:
    std::mutex mutex_;
    std::list<std::weak_ptr<cache_store>> stores_;
};

CLPP_DETAIL_BODY void flush_caches() noexcept try {
    for (const std::weak_ptr<cache_store>& known : open_caches::instance().all()) {
        if (const std::shared_ptr<cache_store> store = known.lock()) {
            store->flush();
        }
    }
} catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the next run builds again.
}

} // namespace detail

CLPP_DETAIL_BODY std::shared_ptr<detail::cache_store>
program_cache::open(const std::string& folder, std::uint64_t size_limit) {
    detail::open_caches& caches = detail::open_caches::instance();
    const auto close = [&caches](detail::cache_store* closed) {
        delete closed;
        caches.forget_closed();
    };
    std::shared_ptr<detail::cache_store> store{new detail::cache_store{folder, size_limit}, close};
    caches.add(store);
    return store;
}

CLPP_DETAIL_BODY std::string program_cache::default_folder() {
    const detail::fs::path home = detail::cache_home();
    return home.empty() ? "" : detail::to_text(home / "clpp");
}

CLPP_DETAIL_BODY program program_cache::build(const context& ctx, const source& code,
                                              const build_options& options) const {
    return store_->build(ctx, code, detail::contents_of(code), options);
}

CLPP_DETAIL_BODY program program_cache::build(const context& ctx, std::string_view text,
                                              const build_options& options) const {
    return store_->build(ctx, text, detail::plain_text_state(text), options);
}

CLPP_DETAIL_BODY void program_cache::flush() const noexcept { store_->flush(); }

CLPP_DETAIL_BODY cache_stats program_cache::stats() const { return store_->stats(); }

CLPP_DETAIL_BODY const std::string& program_cache::folder() const noexcept {
    return store_->folder();
}

} // namespace clpp
