/* The solver's kernels against plain code, for every instruction set that runs here. */
#include "../../kernels/kernels.h"
#include "../support/random.h"
#include "../support/testing.h"
#include "plain_solver.h"

#include <math.h>

/* The last round is long enough for the kernels that work in batches. */
enum { ROUNDS = 72, LONGEST = 4203, ROOM = 4256, BODIES = 2 * ROOM + 1 };
enum {
    NORMAL,
    SHARE = NORMAL + MAX_AXES,
    MASS,
    FIRMNESS,
    TARGET,
    PUSH,
    IMPULSE,
    BEFORE,
    FLOATS = 16
};
enum { A, B, PAIR, WORDS };

typedef struct sheet {
    _Alignas(64) float slots[8 * BODIES];
    float floats[FLOATS][ROOM];
    uint32_t words[WORDS][ROOM];
} sheet;

/* Both sheets start alike. A kernel works on one, and the plain code on the other. */
static sheet got, wanted;

typedef struct trial {
    const kernels *table;
    uint32_t axes;
    size_t first, end;
    generator random;
} trial;

static const kernels *table_of(uint32_t isa) {
#ifdef SWATH_HAS_SSE2
    if (isa == SWATH_ISA_SSE2) return swath_kernels_sse2();
    if (isa == SWATH_ISA_AVX2) return swath_kernels_avx2();
    if (isa == SWATH_ISA_AVX512) return swath_kernels_avx512();
#endif
#ifdef SWATH_HAS_NEON
    if (isa == SWATH_ISA_NEON) return swath_kernels_neon();
#endif
    assert_int_equal(isa, SWATH_ISA_PORTABLE);
    return swath_kernels_portable();
}

static float draw(trial *t, double low, double high) {
    return (float)random_between(&t->random, low, high);
}

static float draw_or_zero(trial *t, double low, double high) {
    return random_chance(&t->random, 0.25) ? 0 : draw(t, low, high);
}

static bool toss(trial *t) {
    return random_chance(&t->random, 0.5);
}

/* The rows that a trial fills and compares, which reach past those that it hands over. */
static size_t rows_of(const trial *t) {
    return t->end + 2 * (size_t)BLOCK;
}

static size_t slot_words_of(const trial *t) {
    return (2 * rows_of(t) + 1) * slot_words(t->axes);
}

static contact_rows rows_in(sheet *s) {
    return (contact_rows){
        .a = s->words[A],
        .b = s->words[B],
        .pair = s->words[PAIR],
        .normal = {s->floats[NORMAL], s->floats[NORMAL + 1], s->floats[NORMAL + 2]},
        .share = s->floats[SHARE],
        .mass = s->floats[MASS],
        .firmness = s->floats[FIRMNESS],
        .target = s->floats[TARGET],
        .push = s->floats[PUSH],
        .impulse = s->floats[IMPULSE],
        .before = s->floats[BEFORE]};
}

/* No two rows share a body, but some have slot 0, which is the walls'. */
static void draw_sheet(trial *t) {
    const uint32_t width = slot_words(t->axes);
    for (size_t w = 0; w < slot_words_of(t); w++) got.slots[w] = w < width ? 0 : draw(t, -1, 1);
    for (uint32_t i = 0; i < rows_of(t); i++) {
        for (int c = 0; c < FLOATS; c++) got.floats[c][i] = draw(t, -0.7, 0.7);
        got.floats[SHARE][i] = draw_or_zero(t, 0.01, 0.5);
        got.floats[MASS][i] = draw(t, 0.1, 3);
        got.floats[FIRMNESS][i] = 1 - draw_or_zero(t, 0, 0.5);
        got.floats[IMPULSE][i] = draw_or_zero(t, 0, 2);
        got.floats[BEFORE][i] = draw_or_zero(t, 0, 2);
        got.words[A][i] = got.floats[SHARE][i] == 0 ? 0 : (1 + i) * width;
        got.words[B][i] = (2 * (uint32_t)rows_of(t) - i) * width;
        got.words[PAIR][i] = i;
    }
}

static void empty_the_tail(const trial *t) {
    for (size_t i = t->end; i < rows_of(t); i++) {
        for (int c = 0; c < FLOATS; c++) got.floats[c][i] = c == FIRMNESS ? 1 : 0;
        for (int c = 0; c < WORDS; c++) got.words[c][i] = 0;
    }
}

static void compare_floats(const char *what, int column, const float *found, const float *right,
                           size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!(fabsf(found[i] - right[i]) <= 1e-5F * (1 + fabsf(right[i]))))
            fail_msg("%s %d, entry %zu of %zu: %.9g, not %.9g", what, column, i, count, found[i],
                     right[i]);
}

static void compare_sheets(const trial *t, size_t rows) {
    compare_floats("slots", 0, got.slots, wanted.slots, slot_words_of(t));
    for (int c = 0; c < FLOATS; c++)
        compare_floats("column", c, got.floats[c], wanted.floats[c], rows);
    for (int c = 0; c < WORDS; c++)
        assert_memory_equal(got.words[c], wanted.words[c], rows * sizeof(uint32_t));
}

/* Each bit of `present` gives the job one of the columns that it may lack. */
static accelerate_job acceleration_in(sheet *s, const trial *t, uint32_t present) {
    accelerate_job job = {.count = t->end,
                          .axes = t->axes,
                          .dt = 0.25F,
                          .gain = {0.5F, -2, 1},
                          .motion = present & 1 ? s->words[PAIR] : NULL,
                          .damping = present & 2 ? s->floats[BEFORE] : NULL,
                          .gravity_scale = present & 4 ? s->floats[TARGET] : NULL,
                          .max_acceleration = present & 8 ? s->floats[IMPULSE] : NULL};
    for (uint32_t k = 0; k < t->axes; k++) {
        job.velocity[k] = s->floats[NORMAL + k];
        job.target_velocity[k] = present & 16U << k ? s->floats[SHARE + k] : NULL;
        job.next_velocity[k] = s->floats[BEFORE + 1 + k];
        job.travel[k] = s->floats[BEFORE + 1 + MAX_AXES + k];
    }
    return job;
}

static void accelerate(trial *t) {
    for (size_t i = 0; i < t->end; i++) {
        got.words[PAIR][i] = random_chance(&t->random, 0.2) ? SWATH_KINEMATIC : SWATH_DYNAMIC;
        got.floats[IMPULSE][i] *= 3;
    }
    wanted = got;
    const uint32_t present = random_below(&t->random, 128);
    const accelerate_job job = acceleration_in(&got, t, present),
                         plain = acceleration_in(&wanted, t, present);
    t->table->accelerate(&job);
    for (size_t i = 0; i < t->end; i++) plain_accelerate(&plain, i);
    compare_sheets(t, t->end);
}

static void list_fast(trial *t) {
    fast_job job = {.count = t->end < BATCH ? t->end : BATCH,
                    .axes = t->axes,
                    .always_layers = 1U << random_below(&t->random, 32),
                    .fast_layers = random_below(&t->random, UINT32_MAX),
                    .safe_share = 0.5F,
                    .tags = got.words[PAIR],
                    .radius = got.floats[MASS],
                    .extra_room = toss(t) ? got.floats[IMPULSE] : NULL};
    for (uint32_t k = 0; k < t->axes; k++) {
        job.travel[k] = got.floats[NORMAL + k];
        job.position[k] = got.floats[BEFORE + 1 + k];
        for (size_t i = 0; i < job.count; i++) got.floats[BEFORE + 1 + k][i] *= 1e6F;
    }
    size_t count = 0;
    for (uint32_t i = 0; i < job.count; i++) {
        const uint32_t layer = random_below(&t->random, 32);
        got.words[PAIR][i] = layer << TAG_LAYER_SHIFT;
        if (plain_is_fast(&job, i, layer)) wanted.words[A][count++] = i;
    }
    assert_int_equal(t->table->list_fast(&job, got.words[A]), count);
    assert_memory_equal(got.words[A], wanted.words[A], count * sizeof(uint32_t));
}

static void add_columns(trial *t) {
    wanted = got;
    t->table->add_columns(got.floats[0], got.floats[1], t->end, got.floats[2]);
    for (size_t i = 0; i < t->end; i++)
        wanted.floats[2][i] = wanted.floats[0][i] + wanted.floats[1][i];
    compare_sheets(t, t->end);
}

static void fill_rows(trial *t) {
    for (size_t w = slot_words(t->axes); w < slot_words_of(t); w += slot_words(t->axes)) {
        got.slots[w + slot_inverse_mass(t->axes)] = toss(t) ? 1 : draw_or_zero(t, 0.1, 4);
        got.slots[w + slot_size(t->axes)] = draw_or_zero(t, 0.05, 2);
        if (random_chance(&t->random, 0.3)) got.slots[w + slot_size(t->axes)] *= -1;
    }
    for (size_t i = 0; i < t->end; i++) {
        if (toss(t)) got.floats[PUSH][i] *= 0.05F;
        if (toss(t)) got.floats[IMPULSE][i] *= powf(10, draw(t, 0, 5));
    }
    empty_the_tail(t);
    wanted = got;
    const row_tuning tuning = {.dt = 0.05F,
                               .per_dt = 20,
                               .tick = 0.02F,
                               .per_tick = 30,
                               .force_scale = toss(t) ? 1.5F : 0.4F,
                               .slop = 0.03F,
                               .rate = 0.2F,
                               .unloaded_rate = 0.3F,
                               .most_push = 0.1F,
                               .bias_share = 0.04F,
                               .compliance = toss(t) ? 0 : 0.1F};
    const contact_rows rows = rows_in(&got), plain = rows_in(&wanted);
    const uint64_t load = t->table->fill_rows(&(fill_job){.rows = &rows,
                                                          .first = t->first,
                                                          .end = t->end,
                                                          .axes = t->axes,
                                                          .bodies = (const uint32_t *)got.slots,
                                                          .tuning = tuning});
    double parts = 0;
    for (size_t i = t->first; i < t->end; i++)
        parts += floor(LOAD_PARTS * plain_fill_row(&plain, i, wanted.slots, t->axes, &tuning));
    compare_sheets(t, t->end);
    assert_near((double)load, parts, 2);
}

/* Rows outside the run belong to other colours, and must stay as they are. */
static void relax_rows(trial *t) {
    const contact_rows rows = rows_in(&got), plain = rows_in(&wanted);
    const bool in_turn = toss(t);
    for (size_t i = 1; in_turn && i < t->end; i++)
        if (rows.a[i] && toss(t)) rows.a[i] = rows.b[i - 1];
    const pass_kind kinds[] = {PASS_WARM_START, PASS_VELOCITY, PASS_VELOCITY_AND_PUSH};
    for (size_t k = 0; k < COUNT_OF(kinds); k++) {
        wanted = got;
        relax_job job = {.rows = &rows,
                         .first = t->first,
                         .end = t->end,
                         .in_turn = in_turn,
                         .kind = kinds[k],
                         .axes = t->axes,
                         .momentum = draw_or_zero(t, 0, 1),
                         .slots = (uint32_t *)got.slots};
        t->table->relax_rows(&job);
        job.rows = &plain;
        for (size_t i = t->first; i < t->end; i++) plain_relax_row(&job, i, wanted.slots);
        compare_sheets(t, rows_of(t));
    }
}

static void extrapolate_slots(trial *t) {
    const size_t words = t->end / BLOCK * BLOCK;
    const float momentum = draw(t, 0, 1);
    wanted = got;
    t->table->extrapolate_slots(got.slots, got.floats[BEFORE], words, momentum, t->axes);
    for (size_t w = 0; w < words; w++) {
        const float now = wanted.slots[w];
        if (w % slot_words(t->axes) < t->axes)
            wanted.slots[w] += momentum * (now - wanted.floats[BEFORE][w]);
        wanted.floats[BEFORE][w] = now;
    }
    compare_sheets(t, rows_of(t));
}

static void measure_rows(trial *t) {
    empty_the_tail(t);
    const contact_rows rows = rows_in(&got);
    double target = 0, give = 0, impulse = 0, change = 0;
    for (size_t i = t->first; i < t->end; i++) {
        const double momentum = (double)rows.impulse[i] * rows.mass[i];
        target += momentum * rows.target[i];
        impulse += momentum * rows.impulse[i];
        change += momentum * fabsf(rows.impulse[i] - rows.before[i]);
        give += momentum * rows.impulse[i] * (1.0 / rows.firmness[i] - 1);
    }
    const row_sums sums = t->table->measure_rows(&rows, t->first, t->end);
    assert_near(sums.impulse, impulse, 1e-6 * (double)t->end);
    assert_near(sums.change, change, 1e-6 * (double)t->end);
    assert_near(sums.target, target, 1e-6 * (double)t->end);
    assert_near(sums.give, give, 1e-6 * (double)t->end);
}

static void scale_iterates(trial *t) {
    const float gain = draw(t, -1, 1);
    wanted = got;
    t->table->scale_iterates(got.floats[IMPULSE], got.floats[BEFORE], t->end, gain);
    for (size_t i = 0; i < t->end; i++) {
        wanted.floats[BEFORE][i] += gain * wanted.floats[IMPULSE][i];
        wanted.floats[IMPULSE][i] *= 1 + gain;
    }
    compare_sheets(t, t->end);
}

static void rows_have_settled(trial *t) {
    empty_the_tail(t);
    const contact_rows rows = rows_in(&got);
    for (size_t i = t->first; i < t->end; i++)
        rows.before[i] = rows.impulse[i] * draw(t, 0.91, 1.09);
    assert_true(t->table->rows_have_settled(&rows, t->first, t->end, rows.impulse, 0.1F));
    for (size_t i = t->first; i < t->end; i++) {
        const float calm = rows.before[i];
        rows.before[i] = rows.impulse[i] * (toss(t) ? 0.88F : 1.12F) + 1e-9F;
        assert_false(t->table->rows_have_settled(&rows, t->first, t->end, rows.impulse, 0.1F));
        rows.before[i] = calm;
    }
}

/* The columns are packed onto themselves, as in a step. */
static void keep_contacts(trial *t) {
    for (size_t i = 0; i < t->end; i++) {
        got.floats[PUSH][i] = draw_or_zero(t, -1, 0.5);
        if (toss(t)) got.floats[IMPULSE][i] = 0;
    }
    wanted = got;
    float *depth = wanted.floats[PUSH], *impulse = wanted.floats[IMPULSE];
    size_t kept = 0;
    for (size_t i = t->first; i < t->end; i++) {
        if (depth[i] < 0 && impulse[i] == 0) continue;
        depth[kept] = fmaxf(depth[i], 0);
        impulse[kept] = impulse[i];
        wanted.words[PAIR][kept++] = wanted.words[PAIR][i];
    }
    void *const to[] = {got.floats[PUSH], got.floats[IMPULSE], got.words[PAIR]};
    const void *const from[] = {got.floats[PUSH] + t->first, got.floats[IMPULSE] + t->first,
                                got.words[PAIR] + t->first};
    assert_int_equal(t->table->keep_contacts(to, from, COUNT_OF(to), t->end - t->first), kept);
    compare_sheets(t, rows_of(t));
}

/* Long runs of one key take a path of their own. */
static void count_and_order_keys(trial *t) {
    enum { KEYS = 7, FIRST = 100 };
    uint32_t *keys = got.words[A], *order = got.words[B], counters[KEYS] = {0}, cursors[KEYS],
             next = 0;
    const double change = toss(t) ? 1 : 0.05;
    for (size_t i = 0; i < t->end; i++)
        keys[i] = i == 0 || random_chance(&t->random, change) ? random_below(&t->random, KEYS)
                                                              : keys[i - 1];
    wanted = got;
    t->table->count_keys(keys, t->end, counters);
    for (uint32_t key = 0; key < KEYS; key++) {
        cursors[key] = next;
        for (uint32_t i = 0; i < t->end; i++)
            if (keys[i] == key) wanted.words[B][next++] = FIRST + i;
        assert_int_equal(counters[key], next - cursors[key]);
    }
    t->table->order_by_keys(keys, t->end, cursors, FIRST, order);
    assert_memory_equal(order, wanted.words[B], rows_of(t) * sizeof *order);
}

typedef struct check {
    void (*run)(trial *t);
} check;

static void run_everywhere(void **state) {
    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        if (!isa_runs(isa)) continue;
        print_message("%s\n", swath_isa_name(isa));
        for (uint32_t round = 0; round < 2 * ROUNDS; round++) {
            const size_t length = round / 2 + 1 < ROUNDS ? round / 2 : LONGEST;
            trial t = {.table = table_of(isa), .axes = 2 + round % 2, .random = {round}};
            t.first = random_below(&t.random, BLOCK);
            t.end = t.first + length;
            draw_sheet(&t);
            ((const check *)*state)->run(&t);
        }
    }
}

#define KERNEL_TEST(test)                                                                          \
    {                                                                                              \
#test, run_everywhere, NULL, NULL, &(check) {                                              \
            test                                                                                   \
        }                                                                                          \
    }

int main(void) {
    const struct CMUnitTest tests[] = {
        KERNEL_TEST(accelerate),
        KERNEL_TEST(add_columns),
        KERNEL_TEST(list_fast),
        KERNEL_TEST(fill_rows),
        KERNEL_TEST(relax_rows),
        KERNEL_TEST(extrapolate_slots),
        KERNEL_TEST(measure_rows),
        KERNEL_TEST(scale_iterates),
        KERNEL_TEST(rows_have_settled),
        KERNEL_TEST(keep_contacts),
        KERNEL_TEST(count_and_order_keys),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
