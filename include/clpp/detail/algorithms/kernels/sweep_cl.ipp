// A pass of the radix sort in one kernel, after "Onesweep" (Adinets and Merrill, 2022). Like a
// scan's look-back, it needs a GPU that starts work-groups in order, and keeps them running while
// others spin.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view sweep = R"(
// The table has two halves, which the passes use in turn, each clearing the other for the next. A half
// has a word for each tile and digit: 0, then that tile's count, then the place after its last key.
#define IS_COUNT ((table_t)1 << (8 * sizeof(table_t) - 2))
#define IS_PLACE (2 * IS_COUNT)

typedef struct {
    union {
        keys_t keys[TILE];
#if PAIRS
        values_t values[TILE];
#endif
    } sorted;
    uint counts[GROUP / 32][DIGITS];
    uint shifts[DIGITS]; // From a place in the sorted tile to one in the output.
    uint partials[2][PARTIALS];
} sweeper;

// A bit for each lane of the warp that has this digit.
INLINE uint same_digit_lanes(uint digit) {
    uint lanes = ~0U;
    UNROLLED(bit, DIGIT_BITS) {
        uint alike;
        asm volatile("{ .reg .pred p; and.b32 %0, %1, %2; setp.ne.u32 p, %0, 0;"
                     "vote.sync.ballot.b32 %0, p, -1; @!p not.b32 %0, %0; }"
                     : "=r"(alike) : "r"(digit), "r"(1U << bit));
        lanes &= alike;
    }
    return lanes;
}

// The compiler would keep every key's digit in a register of its own from the count to the ranking,
// which leaves room for fewer work-groups. This hides from it that the key is the same.
INLINE keys_t as_new(bits_t key) {
#if PASSES == 8
    asm volatile("" : "+l"(key));
#else
    asm volatile("" : "+r"(key));
#endif
    return key;
}

// Adds up the counts of the tiles before this one, back to one that knows its place.
INLINE uint count_before(volatile global const table_t* own) {
    uint sum = 0;
    table_t found = 0;
    while (found < IS_PLACE) {
        own -= DIGITS;
        do found = *own; while (found == 0);
        sum += (uint)(found % IS_COUNT);
    }
    return sum;
}

// A tile has `items` keys for each work-item. Each warp takes a stretch of it, 32 keys at a time.
INLINE void sweep_tile(const job* j, uint pass, const uint items, local sweeper* s) {
    const plan p = plan_pass(j, pass);
    if (!p.is_needed) return;
    const uint tile = get_group_id(0), size = min(j->n - tile * items * GROUP, items * GROUP);
    const bool is_whole = size == items * GROUP;
    const uint first = WARP * 32 * items + LANE;
    const size_t start = (size_t)tile * items * GROUP + first;

    keys_t keys[ITEMS];
    if (is_whole) {
        UNROLLED(k, ITEMS) if (k < items) keys[k] = p.from[start + k * 32];
    } else {
        UNROLLED(k, ITEMS) if (k < items) keys[k] = first + k * 32 < size ? p.from[start + k * 32] : padding_key();
    }

    // The counts come first, so that later tiles need not wait for the ranking.
    local uint* const counts = s->counts[WARP];
    UNROLLED(i, DIGITS / 32) counts[i * 32 + LANE] = 0;
    asm volatile("bar.warp.sync -1;" : : : "memory");
    UNROLLED(k, ITEMS) if (k < items) atomic_inc(counts + digit_of(keys[k], pass));
    SYNC;

    // From here on, each work-item looks after one digit too: GROUP is DIGITS.
    const size_t half_size = get_num_groups(0) * DIGITS, cell = (size_t)tile * DIGITS + ME;
    volatile global table_t* const status = j->table + p.turn % 2 * half_size + cell;
    uint count = 0, unused;
    UNROLLED(w, GROUP / 32) count += s->counts[w][ME];
    if (tile != 0) *status = IS_COUNT + count;
    j->table[(p.turn + 1) % 2 * half_size + cell] = 0;

    uint in_tile = scan_group(j, count, s->partials[0], &unused), in_output = 0;
    if (tile == 0) in_output = scan_group(j, j->surveyed[2 + pass * DIGITS + ME], s->partials[1], &unused);
    if (ME == 0) in_tile = in_output = 0;
    if (tile == 0) *status = IS_PLACE + in_output + count;
    uint next = in_tile;
    UNROLLED(w, GROUP / 32) {
        const uint in_warp = s->counts[w][ME];
        s->counts[w][ME] = next;
        next += in_warp;
    }
    SYNC;

    // The last lane with a digit takes places for all that have it.
    ushort places[ITEMS];
    UNROLLED(k, ITEMS) if (k < items) {
        keys[k] = as_new(keys[k]);
        const uint digit = digit_of(keys[k], pass), lanes = same_digit_lanes(digit);
        const uint last = 31 - clz(lanes), rank = popcount(lanes << (31 - LANE));
        uint base = 0;
        if (LANE == last) base = atomic_add(counts + digit, rank);
        const uint place = shuffle_from(base, last) + rank - 1;
        s->sorted.keys[place] = keys[k];
        places[k] = place;
    }

#if PAIRS
    values_t values[ITEMS]; // They arrive during the wait.
    UNROLLED(k, ITEMS) if (k < items && (is_whole || first + k * 32 < size)) values[k] = p.values_from[start + k * 32];
#endif
    if (tile != 0) {
        in_output = count_before(status);
        *status = IS_PLACE + in_output + count;
    }
    s->shifts[ME] = in_output - in_tile;
    SYNC;

    uchar digits[ITEMS];
    UNROLLED(k, ITEMS) if (k < items) {
        const uint place = k * GROUP + ME;
        const keys_t key = s->sorted.keys[place];
        digits[k] = digit_of(key, pass);
        if (is_whole || place < size) p.into[s->shifts[digits[k]] + place] = key;
    }
#if PAIRS
    SYNC;
    UNROLLED(k, ITEMS) if (k < items) s->sorted.values[places[k]] = values[k];
    SYNC;
    UNROLLED(k, ITEMS) if (k < items) {
        const uint place = k * GROUP + ME;
        if (is_whole || place < size) p.values_into[s->shifts[digits[k]] + place] = s->sorted.values[place];
    }
#endif
}

KERNEL sweep(JOB_PARAMETERS, uint pass) {
    const job j = JOB;
    local sweeper s;
    sweep_tile(&j, pass, ITEMS, &s);
}

// Few keys in large tiles would leave most of the GPU idle.
KERNEL sweep_small(JOB_PARAMETERS, uint pass) {
    const job j = JOB;
    local sweeper s;
    sweep_tile(&j, pass, SMALL_ITEMS, &s);
}
)";

} // namespace clpp::detail::kernels
