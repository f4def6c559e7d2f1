#include "program.h"

#include <errno.h>
#include <png.h>

void write_picture(const canvas *from, const char *path) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = CANVAS_WIDTH,
                       .height = CANVAS_HEIGHT,
                       .format = PNG_FORMAT_RGB};
    /* Not png_image_write_to_file, which on failure deletes whatever the path names. */
    FILE *file = fopen(path, "wb");
    if (!file) quit(path, strerror(errno));
    if (!png_image_write_to_stdio(&image, file, 0, from->rgb, 0, NULL)) quit(path, image.message);
    if (fclose(file) != 0) quit(path, strerror(errno));
}
