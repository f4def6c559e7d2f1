/* Succeeds if the library that it was linked with finds the one contact of three circles. */
#include <swath/swath.h>

int main(void) {
    const float x[] = {0, 1.5f, 9}, radius[] = {1, 1, 1};
    swath_world *world = NULL;
    const int found = swath_create(NULL, &world) == SWATH_OK &&
                      swath_add_bodies(world, 3, SWATH_ARGS(swath_bodies, .x = x, .radius = radius),
                                       NULL) == SWATH_OK &&
                      swath_detect(world) == SWATH_OK && swath_get_contacts(world)->count == 1;
    swath_destroy(world);
    return found ? 0 : 1;
}
