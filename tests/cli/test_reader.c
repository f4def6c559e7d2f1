/* What the scene reader forgives, and how it names what it refuses. It needs no world. */
#include "harness.h"

#include "document.h"
#include "scene.h"

#include <stdlib.h>
#include <string.h>

#define BODY(members) "{'bodies': [{'shape': 'point'}, {" members "}]}"
#define SOLID(members) "{'dimensions': 3, 'bodies': [{" members "}]}"
#define RULE(members) "{'bodies': [], 'rules': [{" members "}]}"

static const char clean[] =
    "{'bodies': [{'shape': 'circle', 'x': 1.5, 'radius': 2, 'layer': 3, 'owner': 4294967295},"
    "{'shape': 'segment', 'vertices': [[0, -1], [0, 10]], 'static': true}],"
    "'rules': [{'layers': [0, 3], 'same_owner': ['ignore']}]}";

static void assert_is_clean_scene(const char *bytes, size_t size) {
    scene read;
    problem why = {""};
    if (!scene_parse(bytes, size, &read, &why)) {
        fail_msg("%s", why.text);
        return;
    }
    assert_true(read.dimensions == 2 && read.body_count == 2 && read.rule_count == 1);
    const scene_body *circle = &read.bodies[0], *segment = &read.bodies[1];
    assert_true(circle->position[0] == 1.5f && circle->position[1] == 0 && circle->radius == 2);
    assert_true(circle->layer == 3 && circle->owner == UINT32_MAX && circle->vertex_count == 0);
    assert_true(circle->motion == SWATH_DYNAMIC && segment->motion == SWATH_STATIC);
    const float ends[] = {0, -1, 0, 10};
    assert_int_equal(segment->vertex_count, 2);
    assert_memory_equal(scene_vertices(&read, segment), ends, sizeof ends);
    assert_true(read.rules->layers[0] == 0 && read.rules->layers[1] == 3);
    assert_int_equal(read.rules->rule.actions, SWATH_REPORT | SWATH_SEPARATE);
    assert_int_equal(read.rules->rule.same_owner, SWATH_IGNORE);
    scene_free(&read);
}

static void spellings_read_the_same(void **state) {
    (void)state;
    static const char *const spellings[] = {
        clean,
        "\xef\xbb\xbf{'Version': '1', 'DIMENSIONS': 2.0, 'about': '[[\\'\xc3\xa9', 'expect': "
        "[{}],\r\n"
        "'Bodies': [{'Radius': '2', 'SHAPE': ' Circle ', ' X': ' +1.5 ', 'y': null, 'layer': "
        "'3',\r\n"
        "'owner': 4.294967295e9, 'static': 'FALSE', 'vertices': null},\r\n"
        "{'shape': 'SEGMENT', 'vertices': [['0', '-1'], [0, '1e1']], 'static': 1}],\r\n"
        "'Rules': [{'layers': ['3', 0], 'actions': null, 'sameOwner': 'Ignore'}]}\r\n",
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        write_file("scene.json", spellings[i]);
        const char *text = read_file("scene.json");
        assert_is_clean_scene(text, strlen(text));
    }
}

static void utf16_reads_the_same(void **state) {
    (void)state;
    write_file("scene.json", clean);
    const char *text = read_file("scene.json");
    for (size_t low = 0; low < 2; low++) {
        char wide[2 * sizeof clean] = {0};
        wide[low] = '\xff';
        wide[1 - low] = '\xfe';
        for (size_t i = 0; text[i]; i++) wide[2 * (i + 1) + low] = text[i];
        assert_is_clean_scene(wide, sizeof wide);
        assert_refused(run_on_bytes(WORDS("contacts", "-"), wide, sizeof wide - 1), 1, "UTF-16");
        assert_refused(run_on_bytes(WORDS("contacts", "-"), wide + 2, sizeof wide - 2), 1, "UTF-8");
    }
}

static const struct {
    const char *scene, *message;
} refusals[] = {
    {" \r\n", "the file is empty"},
    {"[]", "a scene must be an object, not an array"},
    {"{}", "a scene needs 'bodies'"},
    {"{'bodies': {}}", "'bodies' must be an array, not an object"},
    {"{'bodies': [],\n\n'rules' []}", "line 3"},
    {"{'bodies': [", "ends too soon"},
    {"{'bodies': []} {}", "end of file expected"},
    {"{'bodies': [], \n}", "no comma after a last item"},
    {"{'bodies': []} // two", "JSON has no comments"},
    {"{'about': '\xe9'}", "not UTF-8"},
    {"{'about': '\\u0000'}", "zero character"},
    {"{'bodys': []}", "unknown key 'bodys'; a scene has bodies, rules"},
    {"{'joints': [], 'version': 3}", "version 3 needs a newer swath"},
    {"{'bodies': [], 'version': 0}", "'version' must be a whole number from 1"},
    {"{'bodies': [], 'dimensions': 4}", "'dimensions' must be 2 or 3, not 4"},
    {"{'bodies': [7]}", "body 0: a body must be an object, not 7"},
    {BODY("'x': 1"), "body 1: a body needs 'shape'"},
    {BODY("'shape': null"), "body 1: a body needs 'shape'"},
    {BODY("'shap': 'point'"), "body 1: unknown key 'shap'"},
    {BODY("'shape': 'blob'"),
     "one of point, circle, segment, capsule, box, polygon, concave, not 'blob'"},
    {BODY("'shape': 'circle'"), "body 1: a circle needs 'radius'"},
    {BODY("'shape': 'circle', 'radius': null"), "body 1: a circle needs 'radius'"},
    {BODY("'shape': 'circle', 'raduis': 1"), "body 1: unknown key 'raduis'; a circle has"},
    {BODY("'shape': 'point', 'raduis': null"), "body 1: unknown key 'raduis'"},
    {BODY("'shape': 'circle', 'radius': 1, 'width': 1"), "body 1: 'width' does not belong"},
    {BODY("'shape': 'point', 'x': 1, 'x': 2"), "duplicate object key"},
    {BODY("'shape': 'point', 'x': 1, 'X': 2"), "body 1: duplicate key 'x'"},
    {BODY("'shape': 'point', 'x': '1,5'"), "body 1: 'x' must be a number, not '1,5'"},
    {BODY("'shape': 'point', 'x': '0x10'"), "must be a number"},
    {BODY("'shape': 'point', 'x': ''"), "must be a number"},
    {BODY("'shape': 'point', 'x': true"), "must be a number, not true"},
    {BODY("'shape': 'point', 'x': NaN"), "not finite"},
    {BODY("'shape': 'point', 'x': -Infinity"), "not finite"},
    {BODY("'shape': 'point', 'x': 1e999"), "not finite"},
    {BODY("'shape': 'point', 'x': 'nan'"), "body 1: 'x' is not finite"},
    {BODY("'shape': 'point', 'y': -2e9"), "body 1: 'y' is out of range"},
    {BODY("'shape': 'box', 'width': 1, 'height': -2"), "body 1: 'height' is negative (-2)"},
    {BODY("'shape': 'point', 'layer': 32"), "'layer' must be a whole number from 0 to 31, not 32"},
    {BODY("'shape': 'point', 'owner': -1"), "'owner' must be a whole number"},
    {BODY("'shape': 'point', 'owner': 1.5"), "'owner' must be a whole number"},
    {BODY("'shape': 'point', 'static': 2"), "'static' must be true or false"},
    {BODY("'shape': 'polygon', 'vertices': []"), "body 1: 'vertices' is empty"},
    {BODY("'shape': 'segment', 'vertices': [[0, 0]]"), "a segment needs 2 vertices, not 1"},
    {BODY("'shape': 'polygon', 'vertices': [[0, 0], [1, 2, 3]]"), "vertex 1 must be an array of 2"},
    {BODY("'shape': 'polygon', 'vertices': [[0, null]]"), "vertex 0 has a coordinate that must"},
    {BODY("'shape': 'sphere', 'radius': 1"), "a sphere needs a scene with 'dimensions': 3"},
    {BODY("'shape': 'point', 'z': 0"), "body 1: 'z' does not belong"},
    {SOLID("'shape': 'circle', 'radius': 1"), "a circle needs a scene with 'dimensions': 2"},
    {SOLID("'shape': 'cube'"), "one of point, sphere, segment, capsule, box, hull, not 'cube'"},
    {SOLID("'shape': 'point', 'angle': 1"), "body 0: 'angle' does not belong"},
    {SOLID("'shape': 'box', 'width': 1, 'height': 1"), "'width' does not belong"},
    {SOLID("'shape': 'box'"), "a box needs 'size'"},
    {SOLID("'shape': 'box', 'size': [1, 1]"), "'size' must be an array of 3"},
    {SOLID("'shape': 'box', 'size': [1, 1, -2]"), "'size' is negative (-2)"},
    {SOLID("'shape': 'point', 'rotation': [0, 0, 1]"), "'rotation' must be an array of 4"},
    {SOLID("'shape': 'point', 'rotation': [0, 0, 0, 1e-60]"), "body 0: 'rotation' is zero"},
    {SOLID("'shape': 'hull', 'vertices': [[0, 0]]"), "vertex 0 must be an array of 3"},
    {RULE("'actions': 'report'"), "rule 0: a rule needs 'layers'"},
    {RULE("'layers': [1]"), "'layers' must be an array of 2 layers"},
    {RULE("'layers': [1, 32]"), "from 0 to 31"},
    {RULE("'layers': [0, 0], 'action': 'report'"), "rule 0: unknown key 'action'"},
    {RULE("'layers': [0, 0], 'actions': ['reprot']"), "not 'reprot'"},
    {RULE("'layers': [0, 0], 'actions': []"), "'actions' is empty"},
    {RULE("'layers': [0, 0], 'same_owner': ['ignore', 'report']"), "must stand alone"},
    {RULE("'layers': [0, 0], 'actions': 'points'"), "needs 'report'"},
    {RULE("'layers': [1, 2]}, {'layers': [2, 1]"), "rule 1: layers 1 and 2 already have rule 0"},
};

static void faults_are_named(void **state) {
    (void)state;
    for (size_t i = 0; i < COUNT_OF(refusals); i++)
        assert_refused(run_on_scene(WORDS("contacts", "-"), refusals[i].scene), 1,
                       refusals[i].message);
}

static void text_cannot_drive_a_terminal(void **state) {
    (void)state;
    assert_refused(
        run_on_scene(WORDS("contacts", "-"), "{'\\u001b[2J\\r\\u009b\\u202e\\u00e9': 1}"), 1,
        "'\\u001b[2J\\u000d\\u009b\\u202e\xc3\xa9'");
    assert_refused(run_on_scene(WORDS("contacts", "-"), "\x1b"), 1, "\\u001b");
    assert_refused(run_on_scene(WORDS("contacts", "\x1b\x9b\xc0\x9b"), ""), 1,
                   "\\u001b\\x9b\\xc0\\x9b: cannot read");
}

static const outcome *run_nested(size_t depth) {
    char text[4 * DOCUMENT_MAX_DEPTH] = "{'bodies': [], 'expect': ";
    char *end = text + strlen(text);
    memset(end, '[', depth - 1);
    memset(end + depth - 1, ']', depth - 1);
    end[2 * (depth - 1)] = '}';
    return run_on_scene(WORDS("contacts", "-"), text);
}

static void nesting_is_limited(void **state) {
    (void)state;
    assert_prints(run_nested(DOCUMENT_MAX_DEPTH), "0 bodies, 0 contacts\n");
    assert_refused(run_nested(DOCUMENT_MAX_DEPTH + 1), 1, "nested deeper than the limit of 64");
}

static void size_and_values_are_limited(void **state) {
    (void)state;
    const size_t too_large = ((size_t)DOCUMENT_MAX_MIB << 20) + 1;
    char *text = calloc(too_large, 1);
    assert_non_null(text);
    scene read;
    problem why;
    assert_false(scene_parse(text, too_large, &read, &why));
    assert_contains(why.text, "larger than the limit of 256 MiB");

    const size_t size = 2 * ((size_t)DOCUMENT_MAX_VALUES + 1);
    for (size_t i = 0; i < size; i++) text[i] = i % 2 ? '0' : ',';
    text[0] = '[';
    text[size] = ']';
    assert_false(scene_parse(text, size + 1, &read, &why));
    assert_contains(why.text, "more values than the limit");
    free(text);
}

/* In memory of exactly its size, so that a sanitizer sees any read past the end. */
static void every_truncation_is_refused(void **state) {
    (void)state;
    write_file("scene.json", clean);
    const char *text = read_file("scene.json");
    for (size_t size = 1; size < strlen(text); size++) {
        char *part = malloc(size);
        assert_non_null(part);
        memcpy(part, text, size);
        scene read;
        problem why;
        assert_false(scene_parse(part, size, &read, &why));
        assert_contains(why.text, "line 1");
        free(part);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(spellings_read_the_same),
        cmocka_unit_test(utf16_reads_the_same),
        cmocka_unit_test(faults_are_named),
        cmocka_unit_test(text_cannot_drive_a_terminal),
        cmocka_unit_test(nesting_is_limited),
        cmocka_unit_test(size_and_values_are_limited),
        cmocka_unit_test(every_truncation_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
