/* A concave body is one body, in contacts and in drawings. */
#include "harness.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define AS_JSON WORDS("contacts", "--json", "-")
#define AS_SVG WORDS("draw", "-", "-o", "-")
#define SQUARE "'shape': 'concave', 'vertices': [[0, 0], [10, 0], [10, 10], [0, 10]]"
#define ROOM "{" SQUARE ", 'holes': [[[2, 2], [8, 2], [8, 8], [2, 8]]]}"
#define IN_ROOM(body) "{'version': 2, 'bodies': [" ROOM ", {" body "}]}"
#define SECOND(body) "{'bodies': [" ROOM ", {" body "}]}"

typedef struct answer {
    double depth, normal_x, normal_y;
    bool a_in_b, b_in_a;
} answer;

/* False if there is no contact. There must not be several. */
static bool find_answer(const char *scene, answer *found) {
    const outcome *result = run_on_scene(AS_JSON, scene);
    assert_string_equal(result->errors, "");
    json_t *printed = json_loads(result->out, 0, NULL);
    const json_t *contacts = json_object_get(printed, "contacts");
    const size_t count = json_array_size(contacts);
    assert_true(count <= 1);
    int a = 0, b = 1, a_in_b = 0, b_in_a = 0;
    *found = (answer){0};
    if (count)
        assert_int_equal(json_unpack(json_array_get(contacts, 0), "{sisisFs[FF]sbsb}", "a", &a, "b",
                                     &b, "depth", &found->depth, "normal", &found->normal_x,
                                     &found->normal_y, "a_in_b", &a_in_b, "b_in_a", &b_in_a),
                         0);
    assert_true(a == 0 && b == 1);
    found->a_in_b = a_in_b, found->b_in_a = b_in_a;
    json_decref(printed);
    return count;
}

static void answers_are_those_of_the_whole(void **state) {
    (void)state;
    static const struct {
        const char *scene;
        answer wanted;
    } cases[] = {
        /* In the corner of the hole, the way out clears both walls. */
        {IN_ROOM("'shape': 'circle', 'radius': 1, 'x': 2.7, 'y': 2.6"), {0.5, 0.6, 0.8, 0, 0}},
        {IN_ROOM("'shape': 'point', 'x': 0.75, 'y': 0.875"), {0.75, -1, 0, 0, 1}},
        {IN_ROOM("'shape': 'point', 'x': 1.7, 'y': 1.6"), {0.5, 0.6, 0.8, 0, 1}},
        {IN_ROOM("'shape': 'segment', 'vertices': [[0.5, 1], [0.5, 9]]"), {0.5, -1, 0, 0, 1}},
        {IN_ROOM("'shape': 'segment', 'vertices': [[2, 2], [8, 8]], 'x': 0.25"),
         {0.25, -1, 0, 0, 0}},
        {IN_ROOM("'shape': 'segment', 'vertices': [[2, 3], [8, 3]], 'y': -1.5"), {0.5, 0, 1, 0, 1}},
        {IN_ROOM("'shape': 'box', 'width': 2, 'height': 2, 'x': 5, 'y': 11"), {0, 0, 1, 0, 0}},
        {IN_ROOM("'shape': 'box', 'width': 6, 'height': 6, 'x': 5, 'y': 4.5"), {0.5, 0, 1, 0, 0}},
        {IN_ROOM("'shape': 'box', 'width': 12, 'height': 20, 'x': 6, 'y': 5"), {10, 1, 0, 1, 0}},
        {IN_ROOM(
             "'shape': 'concave', 'vertices': [[0, 0], [9, 0], [9, 1], [1, 1], [1, 3], [0, 3]]"),
         {1.414214, -0.707107, -0.707107, 0, 1}},
        {"{'bodies': [{" SQUARE ", 'holes': [[[2, 2], [8, 2], [8, 8], [2, 8]]], 'scale': 2},"
         "{'shape': 'circle', 'radius': 1, 'x': 4.7, 'y': 4.6, 'scale': 3}]}",
         {0.5, 0.6, 0.8, 0, 0}},
        {IN_ROOM("'shape': 'box', 'width': 1, 'height': 1, 'radius': 0.5, 'scale': '4', 'x': 5, "
                 "'y': 4"),
         {0.5, 0, 1, 0, 0}},
        {"{'bodies': [{'shape': 'circle', 'radius': 1, 'x': 5, 'y': 2.5, 'layer': 3}, " ROOM "]}",
         {0.5, 0, -1, 0, 0}},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        answer got;
        const answer wanted = cases[i].wanted;
        assert_true(find_answer(cases[i].scene, &got));
        if (!(fabs(got.depth - wanted.depth) < 1e-5) ||
            !(hypot(got.normal_x - wanted.normal_x, got.normal_y - wanted.normal_y) < 1e-4) ||
            got.a_in_b != wanted.a_in_b || got.b_in_a != wanted.b_in_a)
            fail_msg("case %d: %s", (int)i, run_on_scene(AS_JSON, cases[i].scene)->out);
    }
    assert_prints(run_on_scene(WORDS("contacts", "-"), IN_ROOM("'shape': 'point', 'x': 5, 'y': 5")),
                  "2 bodies, 0 contacts\n");
}

/* The reference: a polygon that is made of unit cells, and a rounded box in the cells' frame. */
enum { SIDE = 7 };
static const char *const cells[SIDE] = {"#######", "#..####", "#..##.#", "#####.#",
                                        "###.#.#", "#.#...#", "#.#...."};
static const char outline[] =
    "'vertices': [[0,0],[7,0],[7,6],[6,6],[6,2],[5,2],[5,5],[4,5],[4,4],[3,4],[3,7],[2,7],[2,5],"
    "[1,5],[1,7],[0,7]], 'holes': [[[1,1],[3,1],[3,3],[1,3]]]";

typedef struct rounded_box {
    double x, y, width, height, radius;
} rounded_box;

/* To the nearest cell that is solid, or that is not. Negative if they overlap. */
static double gap_to(rounded_box box, bool solid) {
    double gap = HUGE_VAL;
    for (int y = -4; y < SIDE + 4; y++) {
        for (int x = -4; x < SIDE + 4; x++) {
            if ((x >= 0 && x < SIDE && y >= 0 && y < SIDE && cells[y][x] == '#') != solid) continue;
            const double dx = fabs(box.x - x - 0.5) - (box.width + 1) / 2,
                         dy = fabs(box.y - y - 0.5) - (box.height + 1) / 2;
            gap = fmin(gap, dx > 0 && dy > 0 ? sqrt(dx * dx + dy * dy) : fmax(dx, dy));
        }
    }
    return gap - box.radius;
}

static double gap_after(rounded_box box, double distance, double direction) {
    box.x += distance * cos(direction);
    box.y += distance * sin(direction);
    return gap_to(box, true);
}

static double draw(uint32_t *seed, double limit) {
    *seed = *seed * 1664525U + 1013904223U;
    return limit * (*seed >> 8) / 0x1p24;
}

static void random_boxes_take_the_shortest_way_out(void **state) {
    (void)state;
    uint32_t seed = 1, inside = 0;
    for (int trial = 0; trial < 300; trial++) {
        const double angle = draw(&seed, 6), c = cos(angle), s = sin(angle);
        rounded_box box = {0};
        box.x = draw(&seed, SIDE), box.y = draw(&seed, SIDE);
        if (trial % 3) box.width = draw(&seed, 1.5), box.height = draw(&seed, 1.5);
        if (trial % 3 != 1) box.radius = draw(&seed, 0.8);
        char scene[1024];
        snprintf(scene, sizeof scene,
                 "{'bodies': [{'shape': 'concave', %s, 'angle': %.9g}, {'shape': 'box', 'x': %.9g,"
                 "'y': %.9g, 'width': %.9g, 'height': %.9g, 'radius': %.9g, 'angle': %.9g}]}",
                 outline, angle, c * box.x - s * box.y, s * box.x + c * box.y, box.width,
                 box.height, box.radius, angle);
        answer got;
        assert_int_equal(find_answer(scene, &got), gap_to(box, true) <= 0);
        if (got.depth == 0) continue;
        assert_int_equal(got.b_in_a, gap_to(box, false) >= 0);
        inside += got.b_in_a;
        if (!(fabs(gap_after(box, got.depth, atan2(got.normal_y, got.normal_x) - angle)) < 1e-4))
            fail_msg("does not end touching: %s", scene);
        for (int k = 0; k < 200; k++)
            if (gap_after(box, got.depth * (k % 2 ? 0.99 : draw(&seed, 0.99)), k * 0.1) > 1e-4)
                fail_msg("has a shorter way out: %s", scene);
    }
    assert_true(inside > 10);
}

static void points_are_at_the_ends_of_the_overlap(void **state) {
    (void)state;
    const outcome *result = run_on_scene(
        AS_JSON, "{'bodies': [{'shape': 'concave', 'vertices': [[0, 0], [4, 0], [4, 3], [3, 3],"
                 "[2, 1], [1, 3], [0, 3]]}, {'shape': 'box', 'width': 6, 'height': 2, 'x': 2,"
                 "'y': -0.5}], 'rules': [{'layers': [0, 0], 'actions': ['report', 'points']}]}");
    assert_int_equal(count_occurrences(result->out, "position"), 2);
    assert_contains(result->out, "{'position': [0, 0.25], 'depth': 0.5}");
    assert_contains(result->out, "{'position': [4, 0.25], 'depth': 0.5}");
}

static void the_drawing_has_one_outline_with_holes(void **state) {
    (void)state;
    const char *svg = run_on_scene(AS_SVG, "{'bodies': [" ROOM "]}")->out;
    assert_int_equal(count_occurrences(svg, "<path"), 1);
    assert_contains(svg, "fill-rule='evenodd' d='M40.000 840.000L840.000 840.000L840.000 40.000"
                         "L40.000 40.000ZM200.000 680.000L680.000 680.000L680.000 200.000"
                         "L200.000 200.000Z'><title>body 0: concave, layer 0<");
    assert_contains(svg, "1 body, 0 contacts");
}

static void faults_name_the_body_and_ring(void **state) {
    (void)state;
    static const char *const faults[][2] = {
        {SECOND("'shape': 'concave', 'vertices': [[0, 0], [2, 2], [2, 0], [0, 3]]"),
         "body 1: ring 0 crosses itself"},
        {SECOND(SQUARE ", 'holes': [[[1, 1], [2, 1], [1, 2]], [[11, 1], [12, 1], [11, 2]]]"),
         "body 1: ring 2 is a hole outside"},
        {SECOND(SQUARE ", 'holes': [[1, 1], [2, 1], [1, 2]]"),
         "body 1: ring 1 (in 'holes'): must be an array of 3 or more vertices"},
        {SECOND(SQUARE ", 'holes': [[[1, 1], [2], [1, 2]]]"),
         "body 1: ring 1 (in 'holes'): vertex 1 must"},
        {SECOND("'shape': 'concave', 'vertices': []"), "body 1: ring 0 ('vertices'): must be"},
        {SECOND(SQUARE ", 'radius': 1"), "body 1: 'radius' does not belong"},
        {SECOND("'shape': 'polygon', 'vertices': [[0, 0]], 'holes': []"),
         "'holes' does not belong"},
        {SECOND("'shape': 'polygon', 'vertices': [[0, 0], [4, 0], [1, 1], [0, 4]]"),
         "use 'shape': 'concave'"},
        {SECOND(SQUARE ", 'scale': 0"), "body 1: 'scale' must be positive, not 0"},
        {SECOND(SQUARE ", 'scale': 1e-30"), "body 1: 'scale' is out of range"},
        {SECOND("'shape': 'concave', 'vertices': [[0, 0], [1e6, 0], [1, 1], [0, 4]], 'scale': 1e6"),
         "body 1: "},
        {SECOND("'shape': 'concave', 'vertices': [[0, 0], [4, 0], [1, 1], [0, 1e6]], 'scale': 1e6"),
         "body 1: "},
        {"{'dimensions': 3, 'bodies': [" ROOM "]}", "needs a scene with 'dimensions': 2"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_refused(run_on_scene(AS_JSON, faults[i][0]), 1, faults[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(answers_are_those_of_the_whole),
        cmocka_unit_test(random_boxes_take_the_shortest_way_out),
        cmocka_unit_test(points_are_at_the_ends_of_the_overlap),
        cmocka_unit_test(the_drawing_has_one_outline_with_holes),
        cmocka_unit_test(faults_name_the_body_and_ring),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
