/* The radix sort on its own, against qsort. */
#include "support/jobs.h"
#include "support/random.h"

#include "core/radix.h"

#include <stdlib.h>
#include <string.h>

static const thread_pool alone = {.threads = 1};

/* Equal keys keep their order, which `value` records. */
static int by_key_then_place(const void *left, const void *right) {
    const keyed *a = left, *b = right;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return (a->value > b->value) - (a->value < b->value);
}

/* Keys differ only in the bits of `mask`. */
static keyed *draw_entries(size_t count, uint64_t mask) {
    generator random = {count ^ mask};
    const uint64_t shared = random_bits(&random) & ~mask;
    keyed *entries = zeroed(count, sizeof *entries);
    for (uint32_t i = 0; i < count; i++)
        entries[i] = (keyed){shared | (random_bits(&random) & mask), i, ~i};
    return entries;
}

static keyed *copy_of(const keyed *entries, size_t count) {
    return memcpy(zeroed(count, sizeof *entries), entries, count * sizeof *entries);
}

static void check_sort(const thread_pool *teams, size_t team_count, const keyed *entries,
                       size_t count) {
    keyed *wanted = copy_of(entries, count);
    qsort(wanted, count, sizeof *wanted, by_key_then_place);
    heap memory = {0};
    keyed_array scratch = {0};
    for (size_t i = 0; i < team_count; i++) {
        keyed *sorted = copy_of(entries, count);
        assert_int_equal(radix_sort(&memory, &teams[i], sorted, count, &scratch), SWATH_OK);
        assert_true(memcmp(sorted, wanted, count * sizeof *sorted) == 0);
        free(sorted);
    }
    buffer_release(&memory, &scratch.raw);
    assert_int_equal(memory.bytes, 0);
    free(wanted);
}

static void any_count_and_any_bits(void **state) {
    (void)state;
    static const uint64_t masks[] = {
        UINT64_MAX, 0, 1, 0x1ff, 0x8000000000000000U, 0xf800000000000001U, 0x000fffff000fffffU};
    for (size_t i = 0; i < COUNT_OF(masks); i++) {
        for (size_t count = 0; count < 6000; count += count < 70 ? 1 : count) {
            keyed *entries = draw_entries(count, masks[i]);
            check_sort(&alone, 1, entries, count);
            free(entries);
        }
    }
}

static void ordered_reversed_and_all_but_ordered(void **state) {
    (void)state;
    enum { COUNT = 1000 };
    keyed *entries = draw_entries(COUNT, 0);
    for (size_t i = 0; i < COUNT; i++) entries[i].key = (COUNT - i) / 3;
    check_sort(&alone, 1, entries, COUNT);
    for (size_t i = 0; i < COUNT; i++) entries[i].key = 5 + i / 3;
    check_sort(&alone, 1, entries, COUNT);
    entries[COUNT - 1].key = 0;
    check_sort(&alone, 1, entries, COUNT);
    free(entries);
}

static void threads_keep_it_stable(void **state) {
    (void)state;
    enum { COUNT = 300007 };
    const thread_pool teams[] = {{.threads = 2, .parallel_for = run_on_threads},
                                 {.threads = 3, .parallel_for = run_backwards},
                                 {.threads = 8, .parallel_for = run_on_threads}};
    keyed *entries = draw_entries(COUNT, 0xe00000ff00000f00U);
    check_sort(teams, COUNT_OF(teams), entries, COUNT);
    free(entries);
}

static void *no_memory(void *user, size_t size, size_t alignment) {
    (void)user, (void)size, (void)alignment;
    return NULL;
}

static void without_memory_nothing_moves(void **state) {
    (void)state;
    enum { COUNT = 1000 };
    keyed *entries = draw_entries(COUNT, UINT64_MAX), *before = copy_of(entries, COUNT);
    heap memory = {.allocate = no_memory};
    keyed_array scratch = {0};
    assert_int_equal(radix_sort(&memory, &alone, entries, COUNT, &scratch), SWATH_OUT_OF_MEMORY);
    assert_memory_equal(entries, before, COUNT * sizeof *entries);
    free(entries);
    free(before);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_count_and_any_bits),
        cmocka_unit_test(ordered_reversed_and_all_but_ordered),
        cmocka_unit_test(threads_keep_it_stable),
        cmocka_unit_test(without_memory_nothing_moves),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
