// The lowest layer: sub-groups of WIDTH neighbouring work-items, from 8 to 64, which are its lanes.
//
// All lanes of a sub-group must reach each operation together. Where sub-groups are EMULATED in
// local memory, all work-items of the work-group must.
//
// A back end defines SYNC_LANES, a barrier for one sub-group's use of local memory. If it
// HAS_SHUFFLE, it defines `shuffle_word(word, lane)`. If it HAS_BALLOT, it defines
// `lanes_alike(vote)`: a bit for each lane whose `vote` is zero exactly if this one's is. What it
// lacks goes through local memory.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view emulated_back_end = R"(
#define SYNC_LANES SYNC
)";

inline constexpr std::string_view ptx_back_end = R"(
#define SYNC_LANES asm volatile("bar.warp.sync -1;" : : : "memory")
#define PAUSE asm volatile("nanosleep.u32 50;")
#define PREFETCH(address) asm volatile("prefetch.global.L2 [%0];" : : "l"(address))
#define FORGET_ORIGIN(word) asm volatile("" : "+r"(word))

INLINE uint shuffle_word(uint word, uint lane) {
    asm volatile("shfl.sync.idx.b32 %0, %0, %1, 31, -1;" : "+r"(word) : "r"(lane));
    return word;
}

INLINE uint lanes_alike(uint vote) {
    uint lanes;
    asm volatile("{ .reg .pred p; setp.ne.u32 p, %1, 0; vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
                 : "=r"(lanes) : "r"(vote));
    return lanes;
}
)";

inline constexpr std::string_view khronos_back_end = R"(
#ifdef cl_khr_subgroups
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#endif
#define SYNC_LANES sub_group_barrier(CLK_LOCAL_MEM_FENCE)

#if HAS_SHUFFLE
INLINE uint shuffle_word(uint word, uint lane) { return sub_group_shuffle(word, lane); }
#endif

#if HAS_BALLOT
INLINE ulong lanes_alike(uint vote) {
    const uint4 words = sub_group_ballot(vote != 0);
    return vote != 0 ? upsample(words.y, words.x) : ~upsample(words.y, words.x);
}
#endif
)";

inline constexpr std::string_view intel_back_end = R"(
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
#define SYNC_LANES sub_group_barrier(CLK_LOCAL_MEM_FENCE)

INLINE uint shuffle_word(uint word, uint lane) { return intel_sub_group_shuffle(word, lane); }
)";

/// For quirk::has_amdgcn_built_ins.
inline constexpr std::string_view amdgcn_back_end = R"(
#define SYNC_LANES                                          \
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront"),  \
    __builtin_amdgcn_wave_barrier(),                        \
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront")

INLINE uint shuffle_word(uint word, uint lane) { return __builtin_amdgcn_ds_bpermute(4 * lane, word); }

INLINE ulong lanes_alike(uint vote) {
    const ulong lanes = __builtin_amdgcn_uicmp(vote, 0, 33); // 33 is LLVM's code for "not equal".
    return vote != 0 ? lanes : ~lanes;
}
)";

/// Needs a back end, and `sum_t`.
inline constexpr std::string_view sub_group = R"(
#define LANE (ME % WIDTH)
#define SUB_GROUP (ME / WIDTH)
#define SUB_GROUPS (GROUP / WIDTH)

// Emulated sub-groups cannot leave out an operation, so they all take part and ignore its result.
#define TAKES_PART(is_needed) (EMULATED || (is_needed))

// Three hints, which a back end may define. PAUSE is for a loop that waits, and PREFETCH fills the
// cache that all work-groups share. After FORGET_ORIGIN, the compiler computes again what it has
// derived from a word, and so keeps no register for that.
#ifndef PAUSE
#define PAUSE
#define PREFETCH(address)
#define FORGET_ORIGIN(word)
#endif

#if WIDTH > 32
typedef ulong lanes_t;
#else
typedef uint lanes_t;
#endif

#define WORDS ((sizeof(sum_t) + 3) / 4)
typedef union { sum_t value; uint words[WORDS]; } word_view;

// The local memory through which work-items pass values.
typedef struct {
    sum_t totals[SUB_GROUPS];
#if !HAS_SHUFFLE || (MATCHES && !HAS_BALLOT)
    sum_t lanes[GROUP];
#endif
} exchange;

// The value that `lane` has.
INLINE sum_t shuffle_sum(sum_t value, uint lane, local exchange* x) {
#if !HAS_SHUFFLE
    x->lanes[ME] = value;
    SYNC_LANES;
    value = x->lanes[ME - LANE + lane];
    SYNC_LANES;
    return value;
#else
    word_view view = {value};
    UNROLLED(w, WORDS) view.words[w] = shuffle_word(view.words[w], lane);
    return view.value;
#endif
}

#if MATCHES
// A bit for each lane that has the same byte.
INLINE lanes_t match_byte(uint byte, local exchange* x) {
#if HAS_BALLOT
    lanes_t lanes = (lanes_t)-1 >> (8 * sizeof(lanes_t) - WIDTH);
    UNROLLED(bit, 8) lanes &= (lanes_t)lanes_alike(byte & 1U << bit);
#else
    lanes_t lanes = 0;
    x->lanes[ME] = byte;
    SYNC_LANES;
    for (uint lane = 0; lane < WIDTH; ++lane) lanes |= (lanes_t)(x->lanes[ME - LANE + lane] == byte) << lane;
    SYNC_LANES;
#endif
    return lanes;
}
#endif
)";

/// Each work-item writes 1 if the operations have given it what they should.
inline constexpr std::string_view sub_group_check = R"(
#define BYTE_OF(item) ((item) * (item) % 11 * 25)

KERNEL check_sub_groups(global uint* is_right) {
    local exchange x;
    local uint written[GROUP];
    const uint first = ME - LANE, other = (5 * LANE + 3) % WIDTH;
    lanes_t same = 0;
    for (uint lane = 0; lane < WIDTH; ++lane) same |= (lanes_t)(BYTE_OF(first + lane) == BYTE_OF(ME)) << lane;

    const uint shuffled = shuffle_sum(~ME, other, &x);
    const lanes_t matched = match_byte(BYTE_OF(ME), &x);
    written[ME] = ~ME;
    SYNC_LANES;
    is_right[ME] = shuffled == ~(first + other) && matched == same && written[first + other] == shuffled;
}
)";

} // namespace clpp::detail::kernels
