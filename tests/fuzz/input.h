/* Reads arguments from a fuzzer's bytes. Past their end, every byte is zero. */
#ifndef FUZZ_INPUT_H
#define FUZZ_INPUT_H

#include "../support/testing.h"

typedef struct input {
    const uint8_t *next;
    size_t left;
    float scale; /* Of ordinary lengths. */
} input;

uint32_t take_byte(input *from);
uint32_t take_word(input *from);

/* Below `limit`, or now and then any number at all. */
uint32_t take_choice(input *from, uint32_t limit);

/* Mostly a few times the scale, on a grid so that ties are common; else extreme, or any bits. */
float take_length(input *from);

/* The same, but seldom negative. */
float take_size(input *from);

/* Mostly from 0 to 1. */
float take_share(input *from);

#endif
