/* Tests the layers of a vector of tags. */
#ifndef KERNELS_LAYERS_H
#define KERNELS_LAYERS_H

#include "body_data.h"
#include "vector/vector.h"

INLINE vmask in_layers(vint tags, uint32_t layers) {
    /* SSE2 cannot shift each lane by its own count, so -2^layer is built as a float. */
    vint exponent = vi_add(vi_shift_right(tags, TAG_LAYER_SHIFT), vi_splat(256 + 127));
    vint bit = vi_sub(vi_splat(0), vf_truncate(vf_from_bits(vi_shift_left(exponent, 23))));
    return vi_equal(vi_and(bit, vi_splat((int32_t)layers)), bit);
}

#endif
