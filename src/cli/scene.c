#include "scene.h"

#include "document.h"
#include "fields.h"
#include "scene_parts.h"

#include <stdlib.h>

typedef struct scene_draft {
    uint32_t dimensions;
    json_t *bodies, *rules;
} scene_draft;

static bool read_dimensions(json_t *value, void *target, problem *why) {
    if (read_uint32(value, target, why) && scene_has_shapes(*(const uint32_t *)target)) return true;
    return wrong_value(value, "2 or 3", why);
}

enum { BODIES, RULES, DIMENSIONS, VERSION, ABOUT, EXPECT };

static const field scene_fields[] = {
    [BODIES] = {"bodies", read_array, offsetof(scene_draft, bodies)},
    [RULES] = {"rules", read_array, offsetof(scene_draft, rules)},
    [DIMENSIONS] = {"dimensions", read_dimensions, offsetof(scene_draft, dimensions)},
    [VERSION] = {"version", NULL, 0},
    [ABOUT] = {"about", NULL, 0},
    [EXPECT] = {"expect", NULL, 0},
};

static const form scene_form = {"scene", scene_fields, COUNT_OF(scene_fields), FIELD_BIT(BODIES),
                                ALL_FIELDS};

/* Comes first: a newer file may have keys that would otherwise be called misspelt. */
static bool check_version(json_t *root, problem *why) {
    json_t *value = find_member(root, "version");
    if (!value) return true;
    uint32_t version = 0;
    if (!read_uint32(value, &version, why) || version == 0) {
        wrong_value(value, "a whole number from 1", why);
        return problem_prepend(why, "\"version\" ");
    }
    return version <= SCENE_VERSION ||
           problem_set(why,
                       "scene version %lu needs a newer swath; this one reads up to version %d",
                       (unsigned long)version, SCENE_VERSION);
}

static bool read_scene(json_t *root, scene *out, problem *why) {
    scene_draft draft = {.dimensions = 2};
    if (!check_version(root, why) || !read_form(root, &scene_form, &draft, why)) return false;
    out->dimensions = draft.dimensions;
    return scene_read_bodies(draft.bodies, out, why) && scene_read_rules(draft.rules, out, why);
}

bool scene_parse(const char *bytes, size_t size, scene *out, problem *why) {
    *out = (scene){0};
    json_t *root = document_parse(bytes, size, why);
    if (!root) return false;
    const bool read = read_scene(root, out, why);
    json_decref(root);
    if (!read) scene_free(out);
    return read;
}

void scene_free(scene *input) {
    free(input->bodies);
    free(input->vertices);
    free(input->ring_sizes);
    free(input->rules);
    swath_destroy(input->world);
    *input = (scene){0};
}
