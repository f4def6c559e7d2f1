/* The truth about one pair, in double precision, for when two contestants differ. */
#ifndef PERF_REFEREE_H
#define PERF_REFEREE_H

#include "contestants/contestant.h"

typedef struct ruling {
    double depth;        /* negative if the two are apart */
    double along_normal; /* their overlap along the normal that was claimed */
    double rounding;     /* how far off arithmetic in floats can be at this place */
} ruling;

ruling referee_rule(const scene *s, int frame, const contact *claim);

#endif
