#include "canvas.h"

/* A shape in pixels. */
typedef struct figure {
    vec corners[MAX_CORNERS], normals[MAX_CORNERS];
    size_t count;
    float radius;
} figure;

static float dot(vec a, vec b) {
    return a.x * b.x + a.y * b.y;
}

static float larger(float a, float b) {
    return a > b ? a : b;
}

/* Negative inside. A polygon's corners stay sharp as it grows, which is close enough to draw. */
static float distance_to(const figure *f, vec point) {
    vec offset = minus(point, f->corners[0]);
    if (f->count == 1) return length(offset) - f->radius;
    if (f->count == 2) {
        vec edge = minus(f->corners[1], f->corners[0]);
        float share = clamped(dot(offset, edge) / (square_length(edge) + 1e-9f), 0, 1);
        return length(along(offset, edge, -share)) - f->radius;
    }
    float distance = dot(offset, f->normals[0]);
    for (size_t i = 1; i < f->count; i++)
        distance = larger(distance, dot(minus(point, f->corners[i]), f->normals[i]));
    return distance - f->radius;
}

static void blend(uint8_t pixel[3], colour paint, int opacity) {
    for (int c = 0; c < 3; c++) {
        int value = (int)(paint >> (16 - 8 * c) & 255);
        pixel[c] = (uint8_t)((pixel[c] * (256 - opacity) + value * opacity) >> 8);
    }
}

static void fill(canvas *to, figure *f, colour paint) {
    vec low = f->corners[0], high = low;
    for (size_t i = 0; i < f->count; i++) {
        vec corner = f->corners[i], edge = unit(minus(f->corners[(i + 1) % f->count], corner));
        f->normals[i] = (vec){-edge.y, edge.x};
        low = (vec){-larger(-low.x, -corner.x), -larger(-low.y, -corner.y)};
        high = (vec){larger(high.x, corner.x), larger(high.y, corner.y)};
    }
    int left = (int)clamped(low.x - f->radius, 0, CANVAS_WIDTH);
    int right = (int)clamped(high.x + f->radius + 1, 0, CANVAS_WIDTH);
    int top = (int)clamped(low.y - f->radius, 0, CANVAS_HEIGHT);
    int bottom = (int)clamped(high.y + f->radius + 1, 0, CANVAS_HEIGHT);
    float opacity = (float)(256 - (paint >> 24));
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++) {
            float cover = 0.5f - distance_to(f, (vec){(float)x + 0.5f, (float)y + 0.5f});
            if (cover > 0) blend(to->rgb[y][x], paint, (int)(clamped(cover, 0, 1) * opacity));
        }
}

static vec pixel_of(const canvas *to, vec at) {
    vec offset = scaled(minus(at, to->centre), to->scale);
    return (vec){CANVAS_WIDTH / 2.0f + offset.x, CANVAS_HEIGHT / 2.0f - offset.y};
}

void draw_body(canvas *to, vec at, float angle, const vec *corners, size_t count, float radius,
               colour paint) {
    figure f = {.count = count, .radius = radius * to->scale};
    vec x_axis = {cosf(angle), sinf(angle)}, y_axis = {-x_axis.y, x_axis.x};
    for (size_t i = 0; i < count; i++)
        f.corners[i] = pixel_of(to, along(along(at, x_axis, corners[i].x), y_axis, corners[i].y));
    fill(to, &f, paint);
}

void draw_disc(canvas *to, vec at, float radius, colour paint) {
    draw_body(to, at, 0, &(vec){0, 0}, 1, radius, paint);
}

void draw_line(canvas *to, vec from, vec until, float radius, colour paint) {
    draw_body(to, from, 0, (vec[]){{0, 0}, minus(until, from)}, 2, radius, paint);
}

void draw_gauge(canvas *to, float share, colour paint) {
    figure bar = {.corners = {{28, 26}, {268, 26}}, .count = 2, .radius = 11};
    fill(to, &bar, 0x20000000);
    bar.corners[1].x = 28 + 240 * clamped(share, 0, 1);
    bar.radius = 7;
    fill(to, &bar, paint);
}

static bool on_grid(float centre, float pixels_away, float scale) {
    const float spacing = 10;
    return floorf((centre + pixels_away / scale) / spacing) !=
           floorf((centre + (pixels_away + 1) / scale) / spacing);
}

void canvas_begin(canvas *to, vec centre, float half_height, colour ground, colour grid) {
    to->centre = centre;
    to->scale = to->zoom * CANVAS_HEIGHT / (2 * half_height);
    uint8_t plain[CANVAS_WIDTH][3] = {0}, ruled[CANVAS_WIDTH][3] = {0};
    for (int x = 0; x < CANVAS_WIDTH; x++) {
        bool line = on_grid(centre.x, (float)x - CANVAS_WIDTH / 2.0f, to->scale);
        blend(plain[x], line ? grid : ground, 256);
        blend(ruled[x], grid, 256);
    }
    for (int y = 0; y < CANVAS_HEIGHT; y++) {
        bool line = on_grid(centre.y, CANVAS_HEIGHT / 2.0f - (float)y, to->scale);
        memcpy(to->rgb[y], line ? ruled : plain, sizeof plain);
    }
}
