/* Holds the tool to the "expect" of each scene named on the command line, on every instruction
 * set that this CPU has. */
#include "harness.h"

#include <swath/swath.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

static double member(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static double element(const json_t *array, size_t index) {
    return json_number_value(json_array_get(array, index));
}

/* Between two vectors of 2 or 3 numbers; NULL is zero. */
static double distance(const json_t *a, const json_t *b) {
    double length = 0;
    for (size_t axis = 0; axis < 3; axis++)
        length = hypot(length, element(a, axis) - element(b, axis));
    return length;
}

/* No coordinate of the body, local or placed, is larger. */
static double reach(const json_t *body) {
    double outline = (hypot(member(body, "width"), member(body, "height")) +
                      distance(json_object_get(body, "size"), NULL)) /
                     2;
    const json_t *vertices = json_object_get(body, "vertices");
    for (size_t i = 0; i < json_array_size(vertices); i++)
        outline = fmax(outline, distance(json_array_get(vertices, i), NULL));
    return fmax(fmax(fabs(member(body, "x")), fabs(member(body, "y"))), fabs(member(body, "z"))) +
           outline + member(body, "radius");
}

static bool agrees(const json_t *wanted, const json_t *got, const char *key) {
    const json_t *value = json_object_get(wanted, key);
    return json_object_get(got, key) && (!value || json_equal(value, json_object_get(got, key)));
}

/* A case leaves out a normal or a flag that rounding could change. */
static const char *fault_of(const json_t *bodies, const json_t *wanted, const json_t *got) {
    if (!agrees(wanted, got, "a") || !agrees(wanted, got, "b")) return "pair";
    const double size = fmax(reach(json_array_get(bodies, (size_t)member(got, "a"))),
                             reach(json_array_get(bodies, (size_t)member(got, "b"))));
    if (!(fabs(member(got, "depth") - member(wanted, "depth")) <= ldexp(size, -18))) return "depth";

    const json_t *normal = json_object_get(got, "normal");
    const json_t *exact = json_object_get(wanted, "normal");
    if (!(fabs(distance(normal, NULL) - 1) < 1e-4)) return "length of normal";
    if (exact &&
        (json_array_size(normal) != json_array_size(exact) || !(distance(normal, exact) <= 0.002)))
        return "normal";
    if (json_object_get(wanted, "points") && !agrees(wanted, got, "points")) return "points";
    if (!agrees(wanted, got, "a_in_b") || !agrees(wanted, got, "b_in_a")) return "containment";
    return NULL;
}

static void check_contacts(const json_t *file, const json_t *wanted, const outcome *result) {
    assert_string_equal(result->errors, "");
    assert_int_equal(result->status, 0);
    json_t *printed = json_loads(result->out, 0, NULL);
    const json_t *got = json_object_get(printed, "contacts");
    assert_true(json_is_array(got) && json_is_array(wanted));
    if (json_array_size(got) != json_array_size(wanted))
        fail_msg("wanted %d contacts: %s", (int)json_array_size(wanted), result->out);
    for (size_t i = 0; i < json_array_size(wanted); i++) {
        const char *fault = fault_of(json_object_get(file, "bodies"), json_array_get(wanted, i),
                                     json_array_get(got, i));
        if (fault) fail_msg("contact %d has the wrong %s: %s", (int)i, fault, result->out);
    }
    json_decref(printed);
}

static void check_case(const json_t *file, const outcome *result) {
    const json_t *expect = json_object_get(file, "expect");
    const char *error = json_string_value(json_object_get(expect, "error"));
    if (!error) {
        check_contacts(file, json_object_get(expect, "contacts"), result);
        return;
    }
    assert_refused(result, 1, "standard input: body ");
    assert_contains(result->errors, strncmp(error, "negative", 8) == 0 ? "negative" : error);
}

static bool cpu_has(uint32_t isa) {
    swath_world *world = NULL;
    const swath_status status = swath_create(SWATH_ARGS(swath_options, .isa = isa), &world);
    swath_destroy(world);
    return status != SWATH_UNSUPPORTED;
}

/* By standard input, so that a cause in the file's name cannot pass for the message. */
static void case_holds_on_every_isa(void **state) {
    const char *text = read_file(*state);
    json_t *file = json_loads(text, 0, NULL);
    assert_non_null(file);
    static outcome first;
    first = *run_on_bytes(WORDS("contacts", "-", "--json"), text, strlen(text));
    check_case(file, &first);
    json_decref(file);

    for (uint32_t isa = SWATH_ISA_PORTABLE; swath_isa_name(isa); isa++) {
        const outcome *other = run_on_bytes(
            WORDS("contacts", "-", "--json", "--isa", swath_isa_name(isa)), text, strlen(text));
        if (isa != SWATH_ISA_PORTABLE && !cpu_has(isa)) {
            assert_refused(other, 1, swath_isa_name(isa));
            continue;
        }
        assert_string_equal(other->out, first.out);
        assert_string_equal(other->errors, first.errors);
    }
}

int main(int argc, char **argv) {
    if (argc < 2) return 1;
    const size_t count = (size_t)argc - 1;
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    if (!tests) return 1;
    for (size_t i = 0; i < count; i++)
        tests[i] = (struct CMUnitTest){.name = argv[i + 1],
                                       .test_func = case_holds_on_every_isa,
                                       .initial_state = argv[i + 1]};
    const int failures = _cmocka_run_group_tests("cases", tests, count, NULL, NULL);
    free(tests);
    return failures != 0;
}
