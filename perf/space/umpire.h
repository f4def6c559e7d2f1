/* Compares a 3D answer with the octree's. Where two contacts differ, it works the pair out by brute
 * force in double precision. Pairs of bounds must be exactly the same. */
#ifndef PERF_UMPIRE_H
#define PERF_UMPIRE_H

#include "space/detector.h"

/* Starts as {0}, with the first two filled in. */
typedef struct umpire {
    const solid_scene *scene;
    bool judges_contacts; /* or else pairs of bounds */
    size_t wrong_pairs;   /* let pass in the last answer */
    char fault[160];
} umpire;

/* Puts the lower body first in each pair, and sorts the pairs. */
void touch_list_sort(touch_list *list);

/* Describes the first fault, or returns NULL. Both lists must be sorted. See `detector` for the
 * tolerance. */
const char *umpire_find_fault(umpire *u, const touch_list *expected, const touch_list *given,
                              float tolerance);

/* Describes the first fault in Swath's contact points, or returns NULL. It trusts the normals and
 * depths, which `umpire_find_fault` checks. */
const char *umpire_check_points(const solid_scene *s, const swath_contacts *contacts);

#endif
