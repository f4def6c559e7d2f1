#include "input.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Bytes from RARE on stand for something unusual. */
enum { RARE = 248, ANY_BITS = 255 };

uint32_t take_byte(input *from) {
    if (from->left == 0) return 0;
    from->left--;
    return *from->next++;
}

uint32_t take_word(input *from) {
    uint32_t word = 0;
    for (int i = 0; i < 4; i++) word = word << 8 | take_byte(from);
    return word;
}

uint32_t take_choice(input *from, uint32_t limit) {
    const uint32_t byte = take_byte(from);
    return byte == ANY_BITS ? take_word(from) : byte % limit;
}

static float take_rare(input *from, uint32_t byte) {
    static const float extremes[] = {
        SWATH_MAX_VALUE, 0.99e9F, 1e6F,   16777216, 1024,   1e-3F,          1e-9F,    1e-18F,
        1e-30F,          FLT_MIN, 1e-42F, 0,        1e-45F, SWATH_MAX_MASS, INFINITY, NAN};
    if (byte != ANY_BITS) {
        const uint32_t which = take_byte(from);
        return extremes[which % COUNT_OF(extremes)] * (which < 192 ? 1.0F : -1.0F);
    }
    const uint32_t word = take_word(from);
    float value;
    memcpy(&value, &word, sizeof value);
    return value;
}

float take_length(input *from) {
    const uint32_t byte = take_byte(from);
    if (byte >= RARE) return take_rare(from, byte);
    return (float)(byte >> 1) / (byte & 1 ? -32.0F : 32.0F) * from->scale;
}

float take_size(input *from) {
    const uint32_t byte = take_byte(from);
    return byte >= RARE ? take_rare(from, byte) : (float)byte / 128 * from->scale;
}

float take_share(input *from) {
    const uint32_t byte = take_byte(from);
    return byte >= RARE ? take_rare(from, byte) : (float)(byte % 17) / 16;
}
