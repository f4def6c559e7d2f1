/* Reads "bodies". A new key is a row of body_fields, and a new shape a row of shape_kinds. */
#include "fields.h"
#include "scene_parts.h"

#include <stdlib.h>

typedef struct body_draft {
    scene_body body;
    bool is_static;
    float size[SCENE_MAX_DIMENSIONS];
    json_t *vertices, *holes;
} body_draft;

static bool read_rotation(json_t *value, void *target, problem *why) {
    float *quaternion = target;
    if (!read_coordinates(value, 4, quaternion, why)) return false;
    for (size_t i = 0; i < 4; i++)
        if (quaternion[i] != 0) return true;
    return problem_set(why, "is zero; no rotation is [0, 0, 0, 1]");
}

static bool read_size(json_t *value, void *target, problem *why) {
    float *size = target;
    if (!read_coordinates(value, 3, size, why)) return false;
    for (size_t axis = 0; axis < 3; axis++)
        if (size[axis] < 0) return problem_set(why, "is negative (%g)", (double)size[axis]);
    return true;
}

static bool read_scale(json_t *value, void *target, problem *why) {
    if (!read_float(value, target, why)) return false;
    const float scale = *(const float *)target, least = 1 / SWATH_MAX_VALUE;
    if (scale <= 0) return wrong_value(value, "positive", why);
    return scale >= least ||
           problem_set(why, "is out of range (%g; the least is %g)", (double)scale, (double)least);
}

enum {
    SHAPE,
    X,
    Y,
    Z,
    ANGLE,
    ROTATION,
    SCALE,
    RADIUS,
    WIDTH,
    HEIGHT,
    SIZE,
    VERTICES,
    HOLES,
    LAYER,
    OWNER,
    STATIC
};

static const field body_fields[] = {
    [SHAPE] = {"shape", NULL, 0},
    [X] = {"x", read_float, offsetof(body_draft, body.position[0])},
    [Y] = {"y", read_float, offsetof(body_draft, body.position[1])},
    [Z] = {"z", read_float, offsetof(body_draft, body.position[2])},
    [ANGLE] = {"angle", read_float, offsetof(body_draft, body.angle)},
    [ROTATION] = {"rotation", read_rotation, offsetof(body_draft, body.rotation)},
    [SCALE] = {"scale", read_scale, offsetof(body_draft, body.scale)},
    [RADIUS] = {"radius", read_length, offsetof(body_draft, body.radius)},
    [WIDTH] = {"width", read_length, offsetof(body_draft, size[0])},
    [HEIGHT] = {"height", read_length, offsetof(body_draft, size[1])},
    [SIZE] = {"size", read_size, offsetof(body_draft, size)},
    [VERTICES] = {"vertices", read_array, offsetof(body_draft, vertices)},
    [HOLES] = {"holes", read_array, offsetof(body_draft, holes)},
    [LAYER] = {"layer", read_layer, offsetof(body_draft, body.layer)},
    [OWNER] = {"owner", read_uint32, offsetof(body_draft, body.owner)},
    [STATIC] = {"static", read_bool, offsetof(body_draft, is_static)},
};

enum {
    ANY_BODY = FIELD_BIT(SHAPE) | FIELD_BIT(X) | FIELD_BIT(Y) | FIELD_BIT(SCALE) |
               FIELD_BIT(LAYER) | FIELD_BIT(OWNER) | FIELD_BIT(STATIC),
    ANY_2D = ANY_BODY | FIELD_BIT(ANGLE),
    ANY_3D = ANY_BODY | FIELD_BIT(Z) | FIELD_BIT(ROTATION)
};

static bool outline_box(body_draft *draft, scene *out, problem *why) {
    const size_t corners = (size_t)1 << out->dimensions;
    float *coordinate = scene_claim_vertices(out, &draft->body, corners, why);
    if (!coordinate) return false;
    for (size_t corner = 0; corner < corners; corner++) {
        /* A Gray code changes one axis at a time, so it goes round the box. */
        const size_t high_sides = corner ^ (corner >> 1);
        for (size_t axis = 0; axis < out->dimensions; axis++)
            *coordinate++ = draft->size[axis] * (high_sides >> axis & 1 ? 0.5f : -0.5f);
    }
    return true;
}

static bool read_vertices(const json_t *array, scene_body *body, scene *out, problem *why) {
    const size_t count = json_array_size(array);
    float *coordinates = scene_claim_vertices(out, body, count, why);
    if (!coordinates) return false;
    for (size_t i = 0; i < count; i++)
        if (!read_coordinates(json_array_get(array, i), out->dimensions,
                              coordinates + i * out->dimensions, why))
            return problem_prepend(why, "vertex %zu ", i);
    return true;
}

static bool outline_listed(body_draft *draft, scene *out, problem *why) {
    if (json_array_size(draft->vertices) == 0) return problem_set(why, "\"vertices\" is empty");
    return read_vertices(draft->vertices, &draft->body, out, why);
}

static bool read_ring(const json_t *ring, scene_body *body, scene *out, problem *why) {
    if (json_array_size(ring) < 3) return wrong_value(ring, "an array of 3 or more vertices", why);
    size_t *sizes =
        array_grow(out->ring_sizes, &out->ring_capacity, out->ring_count + 1, sizeof *sizes);
    if (!sizes) return problem_set(why, "out of memory");
    out->ring_sizes = sizes;
    sizes[out->ring_count++] = json_array_size(ring);
    body->ring_count++;
    return read_vertices(ring, body, out, why);
}

/* Rings are numbered as in the library's messages: the outside is 0, and the holes follow. */
static bool outline_rings(body_draft *draft, scene *out, problem *why) {
    draft->body.first_ring = out->ring_count;
    for (size_t ring = 0; ring <= json_array_size(draft->holes); ring++)
        if (!read_ring(ring ? json_array_get(draft->holes, ring - 1) : draft->vertices,
                       &draft->body, out, why))
            return problem_prepend(why, "ring %zu (%s): ", ring,
                                   ring ? "in \"holes\"" : "\"vertices\"");
    return true;
}

static bool outline_two_ends(body_draft *draft, scene *out, problem *why) {
    const size_t count = json_array_size(draft->vertices);
    if (count != 2)
        return problem_set(why, "a %s needs 2 vertices, not %zu", draft->body.shape_name, count);
    return outline_listed(draft, out, why);
}

typedef struct shape_kind {
    const char *name;
    uint32_t dimensions;
    uint32_t required, optional;
    bool (*outline)(body_draft *draft, scene *out, problem *why); /* NULL for a bare point. */
} shape_kind;

static const shape_kind shape_kinds[] = {
    {"point", 2, 0, ANY_2D, NULL},
    {"circle", 2, FIELD_BIT(RADIUS), ANY_2D, NULL},
    {"segment", 2, FIELD_BIT(VERTICES), ANY_2D, outline_two_ends},
    {"capsule", 2, FIELD_BIT(VERTICES) | FIELD_BIT(RADIUS), ANY_2D, outline_two_ends},
    {"box", 2, FIELD_BIT(WIDTH) | FIELD_BIT(HEIGHT), ANY_2D | FIELD_BIT(RADIUS), outline_box},
    {"polygon", 2, FIELD_BIT(VERTICES), ANY_2D | FIELD_BIT(RADIUS), outline_listed},
    {"concave", 2, FIELD_BIT(VERTICES), ANY_2D | FIELD_BIT(HOLES), outline_rings},
    {"point", 3, 0, ANY_3D, NULL},
    {"sphere", 3, FIELD_BIT(RADIUS), ANY_3D, NULL},
    {"segment", 3, FIELD_BIT(VERTICES), ANY_3D, outline_two_ends},
    {"capsule", 3, FIELD_BIT(VERTICES) | FIELD_BIT(RADIUS), ANY_3D, outline_two_ends},
    {"box", 3, FIELD_BIT(SIZE), ANY_3D | FIELD_BIT(RADIUS), outline_box},
    {"hull", 3, FIELD_BIT(VERTICES), ANY_3D | FIELD_BIT(RADIUS), outline_listed},
};

bool scene_has_shapes(uint32_t dimensions) {
    for (size_t i = 0; i < COUNT_OF(shape_kinds); i++)
        if (shape_kinds[i].dimensions == dimensions) return true;
    return false;
}

static const shape_kind *find_shape(const json_t *name, uint32_t dimensions, problem *why) {
    const shape_kind *foreign = NULL;
    for (size_t i = 0; json_is_string(name) && i < COUNT_OF(shape_kinds); i++) {
        if (!name_matches(json_string_value(name), shape_kinds[i].name)) continue;
        if (shape_kinds[i].dimensions == dimensions) return &shape_kinds[i];
        foreign = &shape_kinds[i];
    }
    if (foreign) {
        problem_set(why, "a %s needs a scene with \"dimensions\": %u", foreign->name,
                    (unsigned)foreign->dimensions);
        return NULL;
    }

    problem choices = {""};
    for (size_t i = 0; i < COUNT_OF(shape_kinds); i++)
        if (shape_kinds[i].dimensions == dimensions) append_choice(&choices, shape_kinds[i].name);
    wrong_value(name, choices.text, why);
    problem_prepend(why, "\"shape\" ");
    return NULL;
}

static bool read_body(json_t *object, scene *out, scene_body *body, problem *why) {
    form keys = {"body", body_fields, COUNT_OF(body_fields), FIELD_BIT(SHAPE), ALL_FIELDS};
    body_draft draft = {.body = {.rotation = {0, 0, 0, 1}, .scale = 1}};
    const json_t *name = find_member(object, "shape");
    /* This cannot succeed, but it tells a misspelt "shape" from a missing one. */
    if (!name) return read_form(object, &keys, &draft, why);

    const shape_kind *kind = find_shape(name, out->dimensions, why);
    if (!kind) return false;
    keys.noun = draft.body.shape_name = kind->name;
    keys.required = kind->required;
    keys.optional = kind->optional;
    if (!read_form(object, &keys, &draft, why)) return false;
    if (kind->outline && !kind->outline(&draft, out, why)) return false;
    draft.body.motion = draft.is_static ? SWATH_STATIC : SWATH_DYNAMIC;
    *body = draft.body;
    return true;
}

bool scene_read_bodies(const json_t *array, scene *out, problem *why) {
    const size_t count = json_array_size(array);
    if (count == 0) return true;
    out->bodies = calloc(count, sizeof *out->bodies);
    if (!out->bodies) return problem_set(why, "out of memory");
    for (size_t i = 0; i < count; i++) {
        if (!read_body(json_array_get(array, i), out, &out->bodies[i], why))
            return problem_prepend(why, "body %zu: ", i);
        out->bodies[i].number = (uint32_t)i;
    }
    out->body_count = count;
    return true;
}
