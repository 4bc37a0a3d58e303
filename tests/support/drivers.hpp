// The bugs of drivers that make a test skip or leave out a check, each with its reason.
#pragma once

#include "support/catch.hpp"

#include <clpp/device.hpp>
#include <clpp/platform.hpp>

#include <array>
#include <string>
#include <string_view>

namespace test {

enum driver : unsigned {
    other = 0,
    pocl3 = 1U << 0U,
    pocl7 = 1U << 1U,
    intel = 1U << 2U,
    rusticl = 1U << 3U,
    oclgrind = 1U << 4U,
    nvidia = 1U << 5U,
};

inline driver driver_of(const clpp::device& dev) {
    const clpp::platform its_platform = dev.get_info<CL_DEVICE_PLATFORM>();
    const std::string name = its_platform.get_info<CL_PLATFORM_NAME>() + ' ' +
                             its_platform.get_info<CL_PLATFORM_VERSION>();
    const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
    if (has("PoCL")) {
        return has("PoCL 7") ? pocl7 : pocl3;
    }
    return has("Intel")      ? intel
           : has("rusticl")  ? rusticl
           : has("Oclgrind") ? oclgrind
           : has("NVIDIA")   ? nvidia
                             : other;
}

struct driver_bug {
    unsigned drivers;
    const char* reason;

    [[nodiscard]] bool affects(const clpp::device& dev) const {
        return (drivers & driver_of(dev)) != 0;
    }
};

namespace bug {

inline constexpr driver_bug flush_blocks{
    oclgrind, "a flush runs the queue on the calling thread, so it blocks on an unset user event"};

inline constexpr driver_bug slow_with_many_user_events{
    nvidia, "each user event takes longer to make than the last"};

inline constexpr driver_bug not_thread_safe{oclgrind, "its API has no locks"};

inline constexpr driver_bug unusable_at_exit{
    oclgrind, "every call after main writes to its thread-local storage, which is already freed"};

inline constexpr driver_bug always_profiles{rusticl | oclgrind, "it times commands on every queue"};

inline constexpr driver_bug accepts_huge_groups{rusticl, "it runs work-groups above its own limit"};

inline constexpr driver_bug has_spare_local_memory{
    rusticl, "it runs launches above its limit of local memory"};

inline constexpr driver_bug works_in_host_memory{
    pocl3 | pocl7, "kernels crash on host memory that is not aligned"};

inline constexpr driver_bug counts_groups_in_32_bits{pocl3 | pocl7 | rusticl,
                                                     "it cannot run 2^32 work-groups"};

inline constexpr driver_bug cuts_offsets{nvidia, "a global offset has 32 bits"};

inline constexpr driver_bug ignores_barriers{oclgrind,
                                             "a barrier does not order its out-of-order queues"};

inline constexpr driver_bug compiles_each_launch{rusticl,
                                                 "it compiles the kernel anew for each launch"};

inline constexpr driver_bug slow_with_large_structs{
    rusticl, "it takes minutes to compile a kernel that holds large structs across barriers"};

inline constexpr driver_bug ends_long_loops{rusticl,
                                            "it ends a kernel's loops after 65,535 rounds"};

inline constexpr driver_bug reloads_after_barriers{
    pocl7, "it reads a value again after a barrier, when its memory has changed"};

inline constexpr driver_bug garbles_conditions_across_barriers{
    pocl3, "optimized, it may keep a vector of conditions across a barrier, and then misreads it"};

inline constexpr driver_bug is_slow{rusticl | oclgrind,
                                    "it interprets a kernel, or compiles it for each launch"};

inline constexpr driver_bug image_copies_buffer{rusticl,
                                                "an image made from a buffer is a copy of it"};

inline constexpr driver_bug refuses_buffer_image_copies{
    intel, "it copies no 1D image that was made from a buffer"};

inline constexpr driver_bug refuses_layer_copies{
    nvidia, "it refuses to copy some layers of a 1D array to a buffer"};

inline constexpr driver_bug usm_migration_leaks{pocl7,
                                                "a migration of unified memory leaks 16 bytes"};

inline constexpr driver_bug clashes_with_mesa{
    oclgrind, "its compiler crashes in a process that has loaded Mesa's other version of LLVM"};

/// A bug that concerns one query.
struct query_bug {
    std::string_view query;
    driver_bug bug;
};

inline constexpr auto of_queries = std::to_array<query_bug>({
    {"CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES",
     {pocl3 | pocl7 | nvidia, "the bit field has 4 bytes, not 8"}},
    {"CL_QUEUE_DEVICE_DEFAULT", {nvidia, "the handle has 4 bytes, not 8"}},
    {"CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE", {nvidia, "the size has 4 bytes, not 8"}},
});

inline constexpr driver_bug links_missing_functions{
    oclgrind, "a link succeeds although a function is missing"};

inline constexpr driver_bug no_link_log{nvidia, "a failed link has no log"};

inline constexpr driver_bug cannot_link_libraries{
    rusticl, "a library and a compiled program get different versions of SPIR-V"};

inline constexpr driver_bug drops_warnings{rusticl, "a good build has no log"};

inline constexpr driver_bug ignores_flags{oclgrind, "-Werror has no effect"};

#ifdef __SANITIZE_THREAD__
inline constexpr unsigned pocl3_under_tsan = pocl3;
#else
inline constexpr unsigned pocl3_under_tsan = other;
#endif
inline constexpr driver_bug inverts_own_locks{
    pocl3_under_tsan, "failing an event takes two of its locks in the reverse of the usual order"};

#ifdef __SANITIZE_ADDRESS__
inline constexpr unsigned oclgrind_under_asan = oclgrind;
#else
inline constexpr unsigned oclgrind_under_asan = other;
#endif
inline constexpr driver_bug leaks_incomplete_types{
    oclgrind_under_asan, "a failed build leaks the description of each incomplete struct"};

#ifdef _WIN32
inline constexpr unsigned behind_wine = pocl3 | pocl7;
#else
inline constexpr unsigned behind_wine = other;
#endif
inline constexpr driver_bug opens_no_files{behind_wine, "behind Wine, it knows no Windows paths"};

inline constexpr driver_bug has_no_callbacks{behind_wine, "Wine has no callbacks for events"};

inline constexpr driver_bug hides_icd{behind_wine, "Wine leaves cl_khr_icd out of the extensions"};

} // namespace bug
} // namespace test

/// Skips the test on a driver with this bug.
#define SKIP_ON(name, dev) SKIP_IF(test::bug::name.affects(dev), test::bug::name.reason)
