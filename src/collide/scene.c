#include "scene.h"

#include <math.h>

shape_measures outline_measures(const outline *core, uint32_t axes) {
    double farthest = 0;
    for (const float *corner = core->vertices; corner < core->vertices + (size_t)core->count * axes;
         corner += axes) {
        double square = 0;
        for (uint32_t axis = 0; axis < axes; axis++) square += (double)corner[axis] * corner[axis];
        farthest = real_max(farthest, square);
    }
    return (shape_measures){core->thickness, core->extent, (float)(sqrt(farthest) * (1 + 0x1p-23))};
}

void classify_layers(const uint32_t meets[SWATH_LAYERS], uint32_t classes[SWATH_LAYERS]) {
    for (uint32_t a = 0; a < SWATH_LAYERS; a++) {
        classes[a] = 0;
        for (uint32_t b = 0; b < SWATH_LAYERS; b++)
            classes[a] |= (uint32_t)(meets[a] == meets[b]) << b;
    }
}

uint32_t table_layers(const body_table *table) {
    uint32_t layers = 0;
    for (uint32_t layer = 0; layer < SWATH_LAYERS; layer++)
        layers |= (uint32_t)(table->on_layer[layer] != 0) << layer;
    return layers;
}

/* Without loops, the fields go straight to the caller. A copy would wait for each store. */
solid scene_solid(const scene *bodies, uint32_t ref) {
    const bool is_3d = bodies->axes == 3;
    return (solid){.core = scene_outline(bodies, scene_word(bodies, ref, COLUMN_SHAPE)),
                   .position = {scene_float(bodies, ref, COLUMN_POSITION),
                                scene_float(bodies, ref, COLUMN_POSITION + 1),
                                is_3d ? scene_float(bodies, ref, COLUMN_POSITION + 2) : 0},
                   .rotation = {scene_float(bodies, ref, COLUMN_ROTATION),
                                scene_float(bodies, ref, COLUMN_ROTATION + 1),
                                is_3d ? scene_float(bodies, ref, COLUMN_ROTATION + 2) : 0,
                                is_3d ? scene_float(bodies, ref, COLUMN_ROTATION + 3) : 0},
                   .radius = scene_float(bodies, ref, COLUMN_RADIUS),
                   .scale = scene_float(bodies, ref, COLUMN_SCALE)};
}

static void prefetch_word(const scene *bodies, uint32_t ref, uint32_t column) {
    const uint32_t *words = table_words(&bodies->table[ref_table(ref)], column);
    if (words) PREFETCH(words + ref_row(ref));
}

void scene_prefetch_solid(const scene *bodies, uint32_t ref) {
    prefetch_word(bodies, ref, COLUMN_SHAPE);
    prefetch_word(bodies, ref, COLUMN_RADIUS);
    prefetch_word(bodies, ref, COLUMN_SCALE);
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        prefetch_word(bodies, ref, COLUMN_POSITION + axis);
    for (uint32_t k = 0; k < rotation_words(bodies->axes); k++)
        prefetch_word(bodies, ref, COLUMN_ROTATION + k);
}

solid record_solid(const scene *bodies, const uint32_t *item) {
    const uint32_t axes = bodies->axes;
    solid body = {.radius = word_to_float(item[record_radius(axes)])};
    for (uint32_t axis = 0; axis < axes; axis++) body.position[axis] = word_to_float(item[axis]);
    if (item[record_tag(axes)] & TAG_SHAPED) {
        body.core = scene_outline(bodies, item[record_shape(axes)]);
        body.scale = record_scale(bodies, item);
        memcpy(body.rotation, item + record_rotation(axes), rotation_words(axes) * sizeof *item);
    }
    return body;
}
