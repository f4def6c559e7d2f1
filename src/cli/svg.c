/* Draws a scene with y upwards. Everything is turned into pixels here, in doubles, because viewers
 * lose small shapes far from the origin. No text from the scene's file is written. */
#include "output.h"

#include <math.h>

enum {
    LONG_SIDE = 800, /* Pixels that the scene's longer side fills. */
    MARGIN = 40,
    CAPTION_HEIGHT = 20,
    LEAST_WIDTH = 480, /* Room for the caption. */
    NORMAL_LENGTH = 28,
    MOST_LABELS = 200 /* Past this many bodies, numbers would hide them. */
};

static const double dot_radius = 2.5;
static const char *const contact_colour = "#d11f1f";
static const char *const static_colour = "#666666";
static const char *const layer_colours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                            "#56b4e9", "#7a4fb5", "#8c6d31", "#9aa100"};

typedef struct spot {
    double x, y;
} spot;

typedef struct canvas {
    FILE *stream;
    const scene *input;
    spot low, high; /* The scene's bounds. */
    double scale;   /* Pixels to a unit. */
    double width, height;
} canvas;

static spot along(spot from, spot direction, double distance) {
    return (spot){from.x + direction.x * distance, from.y + direction.y * distance};
}

/* A body without vertices has one corner, at its position. */
static size_t corner_count(const scene_body *body) {
    return body->vertex_count ? body->vertex_count : 1;
}

/* In the scene's coordinates. `index` wraps round. */
static spot corner(const scene *input, const scene_body *body, size_t index) {
    const spot centre = {body->position[0], body->position[1]};
    if (body->vertex_count == 0) return centre;
    const float *local =
        scene_vertices(input, body) + index % body->vertex_count * input->dimensions;
    const double c = cos((double)body->angle), s = sin((double)body->angle);
    return along(along(centre, (spot){c, s}, local[0]), (spot){-s, c}, local[1]);
}

static void find_bounds(canvas *page) {
    if (page->input->body_count == 0) return;
    page->low = page->high = corner(page->input, page->input->bodies, 0);
    for (size_t i = 0; i < page->input->body_count; i++) {
        const scene_body *body = &page->input->bodies[i];
        for (size_t k = 0; k < corner_count(body); k++) {
            const spot at = corner(page->input, body, k);
            page->low.x = fmin(page->low.x, at.x - body->radius);
            page->low.y = fmin(page->low.y, at.y - body->radius);
            page->high.x = fmax(page->high.x, at.x + body->radius);
            page->high.y = fmax(page->high.y, at.y + body->radius);
        }
    }
}

static canvas fit_canvas(FILE *stream, const scene *input) {
    canvas page = {.stream = stream, .input = input};
    find_bounds(&page);
    const spot size = {page.high.x - page.low.x, page.high.y - page.low.y};
    const double longer = fmax(size.x, size.y);
    page.scale = longer > 0 ? LONG_SIDE / longer : 1;
    page.width = fmax(round(size.x * page.scale) + 2 * MARGIN, LEAST_WIDTH);
    page.height = round(size.y * page.scale) + 2 * MARGIN;
    return page;
}

static spot to_pixels(const canvas *page, spot at) {
    return (spot){page->width / 2 + (at.x - (page->low.x + page->high.x) / 2) * page->scale,
                  page->height / 2 - (at.y - (page->low.y + page->high.y) / 2) * page->scale};
}

static spot pixel_corner(const canvas *page, const scene_body *body, size_t index) {
    return to_pixels(page, corner(page->input, body, index));
}

static void path_to(const canvas *page, const char *command, spot at) {
    fprintf(page->stream, "%s%.3f %.3f", command, at.x, at.y);
}

static void arc_to(const canvas *page, double radius, bool clockwise, spot at) {
    fprintf(page->stream, "A%.3f %.3f 0 0 %d", radius, radius, clockwise);
    path_to(page, " ", at);
}

static void trace_circle(const canvas *page, spot centre, double radius) {
    const spot right = {centre.x + radius, centre.y}, left = {centre.x - radius, centre.y};
    path_to(page, "M", right);
    arc_to(page, radius, true, left);
    arc_to(page, radius, true, right);
}

static bool runs_clockwise(const canvas *page, const scene_body *body) {
    const spot first = pixel_corner(page, body, 0);
    double area = 0;
    for (size_t k = 1; k + 1 < body->vertex_count; k++) {
        const spot p = pixel_corner(page, body, k), q = pixel_corner(page, body, k + 1);
        area += (p.x - first.x) * (q.y - first.y) - (p.y - first.y) * (q.x - first.x);
    }
    return area >= 0;
}

/* Each edge moved out by the radius, with arcs between. False if no edge is long enough to see. */
static bool trace_ring(const canvas *page, const scene_body *body, double radius) {
    const bool clockwise = runs_clockwise(page, body);
    const double side = clockwise ? 1 : -1;
    bool started = false;
    spot start = {0, 0}, from = pixel_corner(page, body, 0);
    for (size_t k = 1; k <= body->vertex_count; k++) {
        const spot to = pixel_corner(page, body, k);
        const double length = hypot(to.x - from.x, to.y - from.y);
        if (length < 0.01) continue;
        const spot outwards = {side * (to.y - from.y) / length, side * (from.x - to.x) / length};
        if (!started) {
            start = along(from, outwards, radius);
            path_to(page, "M", start);
            started = true;
        } else if (radius > 0) {
            arc_to(page, radius, clockwise, along(from, outwards, radius));
        }
        path_to(page, "L", along(to, outwards, radius));
        from = to;
    }
    if (started && radius > 0) arc_to(page, radius, clockwise, start);
    return started;
}

static void draw_body(const canvas *page, size_t index) {
    const scene_body *body = &page->input->bodies[index];
    const bool is_static = body->motion == SWATH_STATIC;
    const char *colour =
        is_static ? static_colour : layer_colours[body->layer % COUNT_OF(layer_colours)];
    const double radius = body->radius * page->scale;
    fprintf(page->stream, "<path fill=\"%s\" stroke=\"%s\" d=\"", colour, colour);
    if (!trace_ring(page, body, radius))
        trace_circle(page, pixel_corner(page, body, 0), radius > 0 ? radius : dot_radius);
    fprintf(page->stream, "Z\"><title>body %zu: %s%s, layer %u</title></path>\n", index,
            is_static ? "static " : "", body->shape_name, (unsigned)body->layer);
}

static void draw_label(const canvas *page, size_t index) {
    const scene_body *body = &page->input->bodies[index];
    spot middle = {0, 0};
    for (size_t k = 0; k < corner_count(body); k++)
        middle = along(middle, pixel_corner(page, body, k), 1 / (double)corner_count(body));
    /* A little to one side, to leave a point's dot in sight. */
    fprintf(page->stream, "<text x=\"%.1f\" y=\"%.1f\">%zu</text>\n", middle.x + 4, middle.y - 4,
            index);
}

static void trace_arrow(const canvas *page, spot from, spot direction) {
    const spot tip = along(from, direction, NORMAL_LENGTH), across = {-direction.y, direction.x};
    const spot neck = along(tip, direction, -6);
    path_to(page, "M", from);
    path_to(page, "L", tip);
    path_to(page, "M", along(neck, across, 2.5));
    path_to(page, "L", tip);
    path_to(page, "L", along(neck, across, -2.5));
    fputc('Z', page->stream);
}

static void draw_contact(const canvas *page, const contact *hit) {
    fputs("<path d=\"", page->stream);
    for (size_t i = 0; i < hit->point_count; i++) {
        const spot at = to_pixels(page, (spot){hit->points[i].x, hit->points[i].y});
        trace_circle(page, at, dot_radius);
        trace_arrow(page, at, (spot){hit->normal[0], -hit->normal[1]});
    }
    fprintf(page->stream, "\"><title>contact %lu to %lu: depth %g</title></path>\n",
            (unsigned long)hit->a, (unsigned long)hit->b, (double)hit->depth);
}

static void draw_caption(const canvas *page, const contact_list *contacts) {
    fprintf(page->stream, "<text x=\"10\" y=\"%.0f\">", page->height + CAPTION_HEIGHT - 10);
    write_counts(page->stream, page->input, contacts);
    if (page->input->body_count > 0)
        fprintf(page->stream, "; x from %g to %g, y from %g to %g", page->low.x, page->high.x,
                page->low.y, page->high.y);
    fputs("</text>\n", page->stream);
}

void write_svg(FILE *stream, const scene *input, const contact_list *contacts) {
    const canvas page = fit_canvas(stream, input);
    const double height = page.height + CAPTION_HEIGHT;
    fprintf(stream,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%.0f\" height=\"%.0f\" "
            "viewBox=\"0 0 %.0f %.0f\" stroke-width=\"1.5\" stroke-linejoin=\"round\">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n",
            page.width, height, page.width, height);

    fputs("<g id=\"bodies\" fill-opacity=\"0.2\">\n", stream);
    for (size_t i = 0; i < input->body_count; i++) draw_body(&page, i);

    fprintf(stream, "</g>\n<g id=\"contacts\" fill=\"%s\" stroke=\"%s\">\n", contact_colour,
            contact_colour);
    for (size_t i = 0; i < contacts->count; i++) draw_contact(&page, &contacts->items[i]);

    fputs("</g>\n<g id=\"labels\" font-family=\"sans-serif\" font-size=\"12\">\n", stream);
    if (input->body_count <= MOST_LABELS)
        for (size_t i = 0; i < input->body_count; i++) draw_label(&page, i);
    draw_caption(&page, contacts);
    fputs("</g>\n</svg>\n", stream);
}
