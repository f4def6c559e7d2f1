/* Conservative advancement (Mirtich). The signed distance between two convex solids is convex along
 * a straight move, so Newton's method from the start never passes the first touch. */
#include "advance.h"

#include <math.h>

/* A graze converges slowest, by a factor of four a round. */
enum { MOST_ADVANCES = 48 };

bool solid_advance(const geometry *exact, const solid *standing, const solid *moving,
                   const double travel[MAX_AXES], const separation *start, double target,
                   approach *found) {
    /* The second part is what double precision loses on the position. */
    const double near_enough = 0x1p-36 * sqrt(dot3(travel, travel)) +
                               0x1p-48 * sqrt(dot3(moving->position, moving->position));
    *found = (approach){0, *start, start->distance};
    if (start->distance <= target) return true;
    for (int round = 0; round < MOST_ADVANCES; round++) {
        double gap = found->between.distance - target,
               closing = -dot3(found->between.normal, travel);
        if (closing <= 0 || gap - closing * (1 - found->fraction) > near_enough) return false;
        found->fraction += gap / closing;
        if (found->fraction > 1) found->fraction = 1;
        solid moved = solid_moved(moving, travel, found->fraction);
        separation now = solids_separate(exact, standing, &moved);
        if (now.distance < found->nearest) found->nearest = now.distance;
        bool arrived = now.distance - target <= near_enough;
        /* Where cores touch, a thin one has no side of its own, so the way they came decides. */
        if (arrived && dot3(now.normal, travel) >= 0)
            found->between.distance = now.distance;
        else
            found->between = now;
        if (arrived) break;
    }
    return true;
}
