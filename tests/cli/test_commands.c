/* The tool's output, exit statuses and messages. */
#include "harness.h"

#include <swath/swath.h>

#include <string.h>

#define AS_JSON WORDS("contacts", "--json", "-")

/* A small circle inside a large one, to the right of its centre. */
#define NESTED(large, small, rules)                                                                \
    "{'bodies': [{'shape': 'circle', 'radius': 4" large "},"                                       \
    "{'shape': 'circle', 'x': 2, 'radius': 1" small "}], 'rules': [" rules "]}"

static const char nested[] = NESTED("", "", "");
static const char nested_contact[] =
    "{'contacts': [\n"
    "  {'a': 0, 'b': 1, 'depth': 3, 'normal': [1, 0], 'a_in_b': false, 'b_in_a': true}\n"
    "]}\n";
static const char no_contacts[] = "{'contacts': []}\n";

static void prints_a_table(void **state) {
    (void)state;
    write_file("scene.json", nested);
    assert_prints(run_on_scene(WORDS("contacts", "scene.json"), ""),
                  "      a       b        depth  normal x  normal y  inside\n"
                  "      0       1            3   1.00000   0.00000  b in a\n"
                  "2 bodies, 1 contact\n");
    assert_prints(run_on_scene(WORDS("contacts", "-"), "{'bodies': [{'shape': 'point'}]}"),
                  "1 body, 0 contacts\n");
}

static void prints_json(void **state) {
    (void)state;
    assert_prints(run_on_scene(AS_JSON, nested), nested_contact);
    assert_prints(run_on_scene(AS_JSON, "{'bodies': []}"), no_contacts);
    write_file("-scene.json", nested);
    assert_prints(run_on_scene(WORDS("contacts", "--threads=3", "--isa", "portable", "--json", "--",
                                     "-scene.json"),
                               ""),
                  nested_contact);
}

static void numbers_keep_every_bit(void **state) {
    (void)state;
    const outcome *result = run_on_scene(
        AS_JSON, "{'bodies': [{'shape': 'point'}, {'shape': 'circle', 'radius': 1.00000012}]}");
    assert_contains(result->out, "'depth': 1.0000001,");
}

static void layers_do_not_change_the_order(void **state) {
    (void)state;
    assert_prints(run_on_scene(AS_JSON, NESTED(", 'layer': 31", ", 'layer': 2", "")),
                  nested_contact);
    const outcome *result = run_on_scene(AS_JSON, "{'bodies': [{'shape': 'point', 'layer': 2},"
                                                  "{'shape': 'point', 'layer': 1},"
                                                  "{'shape': 'point', 'layer': 0}]}");
    const char *at = result->out;
    static const char *const pairs[] = {"'a': 0, 'b': 1", "'a': 0, 'b': 2", "'a': 1, 'b': 2"};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        assert_contains(at, pairs[i]);
        at = strchr(at, '}') + 1;
    }
}

static void rules_choose_what_is_listed(void **state) {
    (void)state;
    static const struct {
        const char *scene, *output;
    } examples[] = {
        {NESTED(", 'static': true", "", ""), nested_contact},
        {NESTED(", 'static': true", ", 'static': true", ""), no_contacts},
        {NESTED(", 'layer': 1", "", "{'layers': [1, 0], 'actions': 'ignore'}"), no_contacts},
        {NESTED(", 'layer': 1", "", "{'layers': [1, 1], 'actions': 'ignore'}"), nested_contact},
        {NESTED("", "", "{'layers': [0, 0], 'actions': ['separate']}"), no_contacts},
        {NESTED("", "", "{'layers': [0, 0], 'actions': ['report']}"), nested_contact},
        {NESTED(", 'owner': 7", ", 'owner': 7", ""), nested_contact},
        {NESTED(", 'owner': 7", ", 'owner': 7", "{'layers': [0, 0], 'same_owner': 'ignore'}"),
         no_contacts},
        {NESTED(", 'owner': 7", ", 'owner': 8", "{'layers': [0, 0], 'same_owner': 'ignore'}"),
         nested_contact},
        {NESTED(", 'owner': 7", ", 'owner': 7",
                "{'layers': [0, 0], 'actions': 'ignore', 'same_owner': 'report'}"),
         nested_contact},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_prints(run_on_scene(AS_JSON, examples[i].scene), examples[i].output);
}

static void a_rule_can_ask_for_points(void **state) {
    (void)state;
    const outcome *result = run_on_scene(
        AS_JSON, NESTED("", "", "{'layers': [0, 0], 'actions': ['report', 'points']}"));
    assert_contains(result->out, "'points': [{'position': [2.5, 0], 'depth': 3}]}");
}

static void a_box_can_be_rounded(void **state) {
    (void)state;
    const outcome *result = run_on_scene(
        AS_JSON, "{'bodies': [{'shape': 'box', 'width': 8, 'height': 2, 'radius': 0.75},"
                 "{'shape': 'point', 'x': 3, 'y': -1.5}]}");
    assert_contains(result->out, "'depth': 0.25, 'normal': [0, -1]");
}

static void a_concave_body_is_named(void **state) {
    (void)state;
    const outcome *result = run_on_scene(
        AS_JSON, "{'bodies': [{'shape': 'point'}, {'shape': 'box', 'width': 1, 'height': 1},"
                 "{'shape': 'polygon', 'vertices': [[0, 0], [4, 0], [1, 1], [0, 4]]}]}");
    assert_refused(result, 1, "swath: standard input: body 2: ");
    assert_contains(result->errors, "concave");
}

/* The scene is 8 units across, so a unit is 100 pixels, and the origin is at (440, 440). */
static void draws_bodies_contacts_and_normals(void **state) {
    (void)state;
    assert_prints(
        run_on_scene(WORDS("draw", "-", "-o", "picture.svg"),
                     "{'about': '</svg><script>', 'bodies': [{'shape': 'circle', 'radius': 4},"
                     "{'shape': 'box', 'y': 2, 'width': 1, 'height': 2, 'radius': 0}]}"),
        "");
    const char *svg = read_file("picture.svg");
    assert_contains(svg, "M840.000 440.000A400.000 400.000");
    assert_contains(svg, "M390.000 340.000L490.000 340.000L490.000 140.000L390.000 140.000");
    assert_int_equal(count_occurrences(svg, "<title>body "), 2);
    assert_contains(svg, "<title>contact 0 to 1: depth 3<");
    /* The normal, from midway between the surfaces, and up the page. */
    assert_contains(svg, "M440.000 190.000L440.000 162.000");
    assert_null(strstr(svg, "script"));
}

static void prints_three_axes(void **state) {
    (void)state;
    assert_prints(run_on_scene(WORDS("contacts", "-"),
                               "{'dimensions': 3, 'bodies': [{'shape': 'sphere', 'radius': 6},"
                               "{'shape': 'point', 'y': 3, 'z': -4}]}"),
                  "      a       b        depth  normal x  normal y  normal z  inside\n"
                  "      0       1            1   0.00000   0.60000  -0.80000  b in a\n"
                  "2 bodies, 1 contact\n");
}

/* From a general direction a box shows six edges round its outline, and three within. */
static void draws_a_solid_with_its_visible_edges(void **state) {
    (void)state;
    static const char *const cubes[] = {
        "{'dimensions': 3, 'bodies': [{'shape': 'box', 'size': [2, 4, 6], 'rotation': [0, 3, 0, "
        "3]}]}",
        "{'dimensions': 3, 'bodies': [{'shape': 'hull', 'vertices': [[0, 0, 0], [0, 2, 0],"
        "[3, 2, 1], [3, 2, -1], [3, -2, 1], [3, -2, -1],"
        "[-3, 2, 1], [-3, 2, -1], [-3, -2, 1], [-3, -2, -1]]}]}",
    };
    for (size_t i = 0; i < COUNT_OF(cubes); i++) {
        const char *svg = run_on_scene(WORDS("draw", "-", "-o", "-"), cubes[i])->out;
        assert_contains(svg, "x from -3 to 3, y from -2 to 2, z from -1 to 1<");
        const char *axes = strstr(svg, "id=\"labels\"");
        assert_non_null(axes);
        assert_int_equal(count_occurrences(svg, "L") - count_occurrences(axes, "L"), 6 + 3);
    }
}

static void draws_scenes_without_extent(void **state) {
    (void)state;
    static const char *const scenes[] = {
        "{'bodies': []}",
        "{'dimensions': 3, 'bodies': []}",
        "{'dimensions': 3, 'bodies': [{'shape': 'box', 'size': [0, 0, 0]}, {'shape': 'point'}]}",
        "{'bodies': [{'shape': 'point', 'x': 1e9}, {'shape': 'point', 'x': 1e9}]}",
        "{'bodies': [{'shape': 'capsule', 'vertices': [[1, 1], [1, 1]], 'radius': 1e-40}]}",
    };
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        const outcome *result = run_on_scene(WORDS("draw", "-", "-o", "-"), scenes[i]);
        assert_int_equal(result->status, 0);
        assert_contains(result->out, "</svg>\n");
        assert_true(!strstr(result->out, "nan") && !strstr(result->out, "inf"));
    }
}

static void a_failed_draw_loses_nothing(void **state) {
    (void)state;
    write_file("picture.svg", "older");
    assert_refused(run_on_scene(WORDS("draw", "-", "-o", "picture.svg"), "{"), 1, "line 1");
    assert_string_equal(read_file("picture.svg"), "older");

    write_file("scene.json", nested);
    assert_refused(run_on_scene(WORDS("draw", "scene.json", "-o", "scene.json"), ""), 2, "lost");
#ifndef _WIN32
    assert_refused(run_on_scene(WORDS("draw", "scene.json", "-o", "./scene.json"), ""), 2, "lost");
#endif
    assert_contains(read_file("scene.json"), nested);
}

static void files_that_fail_are_named(void **state) {
    (void)state;
    assert_refused(run_on_scene(WORDS("contacts", "absent.json"), ""), 1,
                   "absent.json: cannot read");
    assert_refused(run_on_scene(WORDS("contacts", "."), ""), 1, ".: cannot read");
    assert_refused(run_on_scene(WORDS("draw", "-", "-o", "absent/a.svg"), nested), 1,
                   "absent/a.svg: cannot write");
#ifdef __linux__
    assert_refused(run_on_scene(WORDS("draw", "-", "-o", "/dev/full"), nested), 1, "cannot write");
#endif
    write_file("scene.json", nested);
    FILE *read_only = fopen("scene.json", "rb");
    assert_non_null(read_only);
    assert_refused(run_into(WORDS("contacts", "scene.json"), read_only), 1,
                   "standard output: cannot write");
    fclose(read_only);
}

static void bad_usage_exits_2(void **state) {
    (void)state;
    static const struct {
        const char *words[6], *message;
    } examples[] = {
        {{NULL}, "a command is needed"},
        {{"contact", "-"}, "one of contacts, draw, not 'contact'"},
        {{"contacts"}, "needs a FILE"},
        {{"contacts", "a", "b"}, "'b' is a second"},
        {{"contacts", "-", "--jsn"}, "unknown option '--jsn'"},
        {{"contacts", "-", "--json=no"}, "takes no value"},
        {{"contacts", "-", "-o", "a"}, "contacts has no option -o"},
        {{"contacts", "-", "--isa"}, "--isa needs a value"},
        {{"contacts", "-", "--isa", "mmx"}, "one of best, portable"},
        {{"contacts", "-", "--threads", "0"}, "from 1 to 256"},
        {{"contacts", "-", "--threads", "257"}, "from 1 to 256"},
        {{"contacts", "-", "--threads", "2x"}, "not '2x'"},
        {{"draw", "-"}, "needs -o"},
        {{"draw", "-", "-o", ""}, "-o needs a value"},
        {{"draw", "-", "-o", "-", "--json"}, "draw has no option --json"},
    };
    for (size_t i = 0; i < COUNT_OF(examples); i++)
        assert_refused(run_on_scene(examples[i].words, nested), 2, examples[i].message);
}

static void help_and_version(void **state) {
    (void)state;
    char version[64];
    snprintf(version, sizeof version, "swath %d.%d.%d\n", SWATH_VERSION_MAJOR, SWATH_VERSION_MINOR,
             SWATH_VERSION_PATCH);
    assert_prints(run_on_scene(WORDS("--version"), ""), version);

    static outcome help;
    help = *run_on_scene(WORDS("draw", "--help"), "");
    assert_int_equal(help.status, 0);
    for (uint32_t isa = 0; swath_isa_name(isa); isa++)
        assert_contains(help.out, swath_isa_name(isa));
    const char *first = strchr(help.out, '{'), *last = strrchr(help.out, '}');
    assert_true(first && last);
    const outcome *example =
        run_on_bytes(WORDS("contacts", "-"), first, (size_t)(last - first) + 1);
    assert_contains(example->out, "2 bodies, 1 contact\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prints_a_table),
        cmocka_unit_test(prints_json),
        cmocka_unit_test(numbers_keep_every_bit),
        cmocka_unit_test(layers_do_not_change_the_order),
        cmocka_unit_test(rules_choose_what_is_listed),
        cmocka_unit_test(a_rule_can_ask_for_points),
        cmocka_unit_test(a_box_can_be_rounded),
        cmocka_unit_test(a_concave_body_is_named),
        cmocka_unit_test(draws_bodies_contacts_and_normals),
        cmocka_unit_test(prints_three_axes),
        cmocka_unit_test(draws_a_solid_with_its_visible_edges),
        cmocka_unit_test(draws_scenes_without_extent),
        cmocka_unit_test(a_failed_draw_loses_nothing),
        cmocka_unit_test(files_that_fail_are_named),
        cmocka_unit_test(bad_usage_exits_2),
        cmocka_unit_test(help_and_version),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
