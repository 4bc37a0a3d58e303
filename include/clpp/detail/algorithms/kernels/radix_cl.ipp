// Sorting numbers by their digits, the lowest first. Each pass moves the keys, and with PAIRS their
// values, between the user's ranges and spare ones. Keys come as unsigned integers of their size.
#pragma once

#include <string_view>

namespace clpp::detail::kernels {

inline constexpr std::string_view radix = R"(
typedef uint sum_t;
INLINE sum_t combine(const job* j, sum_t a, sum_t b) { return a + b; }

#define KEY_BITS (8 * sizeof(keys_t))
#define DIGITS (1 << DIGIT_BITS)
#define SIGN_BIT ((bits_t)1 << (KEY_BITS - 1))
#define ALL_BITS (SIGN_BIT | (SIGN_BIT - 1))
#define INFINITY_BITS (SIGN_BIT - (SIGN_BIT >> EXPONENT_BITS)) // Integers have no EXPONENT_BITS.

// An unsigned number that sorts as the key should. Both zeros are equal, and every NaN is last.
INLINE bits_t ordered(keys_t key) {
#if EXPONENT_BITS
    const bits_t magnitude = key & (SIGN_BIT - 1);
    const bits_t ascending = key == magnitude ? SIGN_BIT + magnitude : SIGN_BIT - magnitude;
    return magnitude > INFINITY_BITS ? ALL_BITS : (DESCENDING ? -ascending & ALL_BITS : ascending);
#else
    return key ^ (SIGNED ? SIGN_BIT : 0) ^ (DESCENDING ? ALL_BITS : 0);
#endif
}

INLINE uint digit_of(keys_t key, uint pass) { return (uint)(ordered(key) >> pass * DIGIT_BITS) % DIGITS; }

// Fills up the last tile: no key comes after it.
INLINE keys_t padding_key(void) {
#if EXPONENT_BITS
    return ALL_BITS;
#else
    return ordered(ALL_BITS);
#endif
}

// The first two words of `surveyed` have a bit for each bit in which any keys differ.
typedef struct {
    bool is_needed;
    uint turn; // How many passes before it are needed.
    global keys_t *from, *into;
#if PAIRS
    global values_t *values_from, *values_into;
#endif
} plan;

// A digit that is the same in all keys needs no pass. But the keys must end where they began, so an odd
// number of passes is made even by one that only copies.
INLINE plan plan_pass(const job* j, uint pass) {
    const ulong differing = upsample(j->surveyed[1], j->surveyed[0]);
    uint needed = 0;
    UNROLLED(p, PASSES) needed |= ((differing >> p * DIGIT_BITS) % DIGITS != 0) << p;
    if (popcount(needed) % 2 != 0) needed |= needed + 1;
    plan made = {needed >> pass & 1, popcount(needed % (1U << pass))};
    const bool is_back = made.turn % 2 != 0;
    made.from = is_back ? j->spare_keys : j->keys;
    made.into = is_back ? j->keys : j->spare_keys;
#if PAIRS
    made.values_from = is_back ? j->spare_values : j->values;
    made.values_into = is_back ? j->values : j->spare_values;
#endif
    return made;
}

// Finds the bits that differ. With warps it also counts every digit, behind those two words, and
// clears the first `status_size` words of the status.
KERNEL survey(JOB_PARAMETERS, uint status_size) {
    const job j = JOB;
    local uint found[2 + WARPS * PASSES * DIGITS];
    for (uint i = ME; i < 2 + WARPS * PASSES * DIGITS; i += GROUP) found[i] = 0;
    SYNC;
    const bits_t first = ordered(j.keys[0]);
    bits_t differing = 0;
    const uint end = SHARE_OF(n, get_group_id(0) + 1);
    for (uint tile = SHARE_OF(n, get_group_id(0)); tile < end; ++tile) {
#if SERIAL
        const size_t last = min((size_t)(tile + 1) * TILE, (size_t)n);
        for (size_t i = (size_t)tile * TILE; i < last; ++i) differing |= ordered(j.keys[i]) ^ first;
#else
        keys_t own[ITEMS];
        FOR_PADDED(tile, n, own[k] = j.keys[i])
        UNROLLED(k, ITEMS) differing |= ordered(own[k]) ^ first;
#endif
#if WARPS
        FOR_ITEMS(tile, n, UNROLLED(p, PASSES) atomic_inc(found + 2 + p * DIGITS + digit_of(own[k], p)))
#endif
    }
    atomic_or(found, (uint)differing);
    if (KEY_BITS > 32) atomic_or(found + 1, (uint)((ulong)differing >> 32));
    SYNC;
    for (uint i = ME; i < 2; i += GROUP) atomic_or(j.surveyed + i, found[i]);
#if WARPS
    for (uint i = 2 + ME; i < 2 + PASSES * DIGITS; i += GROUP) atomic_add(j.surveyed + i, found[i]);
    for (size_t i = get_global_id(0); i < status_size; i += get_global_size(0)) j.table[i] = 0;
#endif
}
)";

/// Passes that never wait. The table has a row for each digit and a column for each tile. It is
/// scanned between the two kernels, and then tells where each tile's keys of a digit go.
inline constexpr std::string_view serial_radix = R"(
// The tiles of a work-item count as one.
#define OWN_FIRST ((size_t)SHARE_OF(n, get_group_id(0)) * TILE)
#define OWN_END min((size_t)SHARE_OF(n, get_group_id(0) + 1) * TILE, (size_t)n)
#define CELL_OF(digit) ((digit) * get_num_groups(0) + get_group_id(0))

KERNEL count_digits(JOB_PARAMETERS, uint pass) {
    const job j = JOB;
    const plan p = plan_pass(&j, pass);
    const size_t end = p.is_needed ? OWN_END : 0;
    uint counts[DIGITS] = {0};
    for (size_t i = OWN_FIRST; i < end; ++i) ++counts[digit_of(p.from[i], pass)];
    for (uint digit = 0; digit < DIGITS; ++digit) j.table[CELL_OF(digit)] = counts[digit];
}

// Stores that are spread over so many places would each miss the cache. So the keys of a digit are
// collected, and leave together.
typedef struct {
    keys_t keys[BATCH];
#if PAIRS
    values_t values[BATCH];
#endif
} batch;

INLINE void send_batch(const plan* p, const batch* collected, size_t place, uint size) {
    for (uint k = 0; k < size; ++k) p->into[place + k] = collected->keys[k];
#if PAIRS
    for (uint k = 0; k < size; ++k) p->values_into[place + k] = collected->values[k];
#endif
}

KERNEL scatter_digits(JOB_PARAMETERS, uint pass) {
    const job j = JOB;
    const plan p = plan_pass(&j, pass);
    const size_t end = p.is_needed ? OWN_END : 0;
    batch batches[DIGITS];
    uint sizes[DIGITS] = {0}, places[DIGITS];
    for (uint digit = 0; digit < DIGITS; ++digit) {
        places[digit] = CELL_OF(digit) == 0 ? 0 : j.table[CELL_OF(digit) - 1];
    }
    for (size_t i = OWN_FIRST; i < end; ++i) {
        const keys_t key = p.from[i];
        const uint digit = digit_of(key, pass), k = sizes[digit]++;
        batches[digit].keys[k] = key;
#if PAIRS
        batches[digit].values[k] = p.values_from[i];
#endif
        if (k == BATCH - 1) {
            send_batch(&p, batches + digit, places[digit], BATCH);
            places[digit] += BATCH;
            sizes[digit] = 0;
        }
    }
    for (uint digit = 0; digit < DIGITS; ++digit) send_batch(&p, batches + digit, places[digit], sizes[digit]);
}
)";

/// The same on a GPU, with digits so short that each work-item can have counters of its own.
inline constexpr std::string_view portable_radix = R"(
#define CELL_OF(digit) ((size_t)(digit) * get_num_groups(0) + get_group_id(0))

typedef struct {
    keys_t keys[TILE];
#if PAIRS
    ushort origins[TILE]; // Where each key of the sorted tile came from.
#endif
    ushort counts[DIGITS * GROUP];
    uint partials[PARTIALS];
    uint shifts[DIGITS]; // From a place in the sorted tile to one in the output.
} sorter;

KERNEL count_digits(JOB_PARAMETERS, uint pass) {
    const job j = JOB;
    const plan p = plan_pass(&j, pass);
    const uint tile = get_group_id(0);
    local uint counts[DIGITS];
    for (uint digit = ME; digit < DIGITS; digit += GROUP) counts[digit] = 0;
    SYNC;
    if (p.is_needed) {
        keys_t own[ITEMS];
        FOR_PADDED(tile, n, own[k] = p.from[i])
        FOR_ITEMS(tile, n, atomic_inc(counts + digit_of(own[k], pass)))
    }
    SYNC;
    for (uint digit = ME; digit < DIGITS; digit += GROUP) j.table[CELL_OF(digit)] = counts[digit];
}

// Sorts the tile in local memory first, so that each digit's keys leave it side by side.
KERNEL scatter_digits(JOB_PARAMETERS, uint pass) {
    const job j = JOB;
    const plan p = plan_pass(&j, pass);
    if (!p.is_needed) return;
    const uint tile = get_group_id(0), size = min(n - tile * TILE, (uint)TILE);
    local sorter s;
    keys_t own[ITEMS];
    FOR_PADDED(tile, n, own[k] = p.from[i])
    UNROLLED(k, ITEMS) s.keys[k * GROUP + ME] = k * GROUP + ME < size ? own[k] : padding_key();
    UNROLLED(digit, DIGITS) s.counts[digit * GROUP + ME] = 0;
    SYNC;

    ushort ranks[ITEMS]; // Among this work-item's keys of that digit.
    UNROLLED(k, ITEMS) {
        own[k] = s.keys[ME * ITEMS + k];
        ranks[k] = s.counts[digit_of(own[k], pass) * GROUP + ME]++;
    }
    SYNC;

    // The counts, digit after digit, become the sums of those before them.
    local ushort* const stretch = s.counts + ME * DIGITS;
    uint sum = 0, unused;
    UNROLLED(i, DIGITS) sum += stretch[i];
    sum = scan_group(&j, sum, s.partials, &unused);
    if (ME == 0) sum = 0;
    UNROLLED(i, DIGITS) {
        const uint count = stretch[i];
        stretch[i] = sum;
        sum += count;
    }
    SYNC;

    for (uint digit = ME; digit < DIGITS; digit += GROUP) {
        s.shifts[digit] = (CELL_OF(digit) == 0 ? 0 : j.table[CELL_OF(digit) - 1]) - s.counts[digit * GROUP];
    }
    UNROLLED(k, ITEMS) {
        const uint place = s.counts[digit_of(own[k], pass) * GROUP + ME] + ranks[k];
        s.keys[place] = own[k];
#if PAIRS
        s.origins[place] = ME * ITEMS + k;
#endif
    }
    SYNC;

    UNROLLED(k, ITEMS) {
        const uint place = k * GROUP + ME;
        if (place < size) {
            const keys_t key = s.keys[place];
            const uint to = s.shifts[digit_of(key, pass)] + place;
            p.into[to] = key;
#if PAIRS
            p.values_into[to] = p.values_from[(size_t)tile * TILE + s.origins[place]];
#endif
        }
    }
}
)";

} // namespace clpp::detail::kernels
