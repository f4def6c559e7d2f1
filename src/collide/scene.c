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

solid scene_solid(const scene *bodies, uint32_t ref) {
    solid body = {.core = scene_outline(bodies, scene_word(bodies, ref, COLUMN_SHAPE)),
                  .radius = scene_float(bodies, ref, COLUMN_RADIUS),
                  .scale = scene_float(bodies, ref, COLUMN_SCALE)};
    for (uint32_t axis = 0; axis < bodies->axes; axis++)
        body.position[axis] = scene_float(bodies, ref, COLUMN_POSITION + axis);
    for (uint32_t k = 0; k < rotation_words(bodies->axes); k++)
        body.rotation[k] = scene_float(bodies, ref, COLUMN_ROTATION + k);
    return body;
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
