/* Draws a scene with y upwards. Everything is turned into pixels here, in doubles, because viewers
 * lose small shapes far from the origin. No text from the scene's file is written. */
#include "output.h"
#include "view.h"

#include <math.h>

enum {
    LONG_SIDE = 800, /* Pixels that the scene's longer side fills. */
    MARGIN = 40,
    CAPTION_HEIGHT = 20,
    LEAST_WIDTH = 640, /* Room for the caption. */
    NORMAL_LENGTH = 28,
    MOST_LABELS = 200, /* Past this many bodies, numbers would hide them. */
    MOST_EDGED = 64,   /* Past this many vertices, a 3D body is drawn as its outline alone. */
    RIM_LAPS = 4       /* Rounding could keep a walk round a rim from ever closing. */
};

static const double dot_radius = 2.5;
static const char *const contact_colour = "#d11f1f";
static const char *const static_colour = "#666666";
static const char *const layer_colours[] = {"#0072b2", "#e69f00", "#009e73", "#cc79a7",
                                            "#56b4e9", "#7a4fb5", "#8c6d31", "#9aa100"};

typedef struct spot {
    double x, y;
} spot;

typedef struct bounds {
    place low, high;
} bounds;

typedef struct canvas {
    FILE *stream;
    const scene *input;
    bounds seen;  /* In the viewer's terms. */
    double scale; /* Pixels to a unit. */
    double width, height;
} canvas;

static spot along(spot from, spot direction, double distance) {
    return (spot){from.x + direction.x * distance, from.y + direction.y * distance};
}

static bounds find_bounds(const scene *input, bool projected) {
    if (input->body_count == 0) return (bounds){{{0}}, {{0}}};
    bounds found = {{{HUGE_VAL, HUGE_VAL, HUGE_VAL}}, {{-HUGE_VAL, -HUGE_VAL, -HUGE_VAL}}};
    for (size_t i = 0; i < input->body_count; i++) {
        const scene_body *body = &input->bodies[i];
        for (size_t k = 0; k < view_corner_count(body); k++) {
            place corner = view_corner(input, body, k);
            if (projected) corner = view_project(input, corner);
            for (size_t axis = 0; axis < SCENE_MAX_DIMENSIONS; axis++) {
                found.low.at[axis] = fmin(found.low.at[axis], corner.at[axis] - body->radius);
                found.high.at[axis] = fmax(found.high.at[axis], corner.at[axis] + body->radius);
            }
        }
    }
    return found;
}

static canvas fit_canvas(FILE *stream, const scene *input) {
    canvas page = {.stream = stream, .input = input, .seen = find_bounds(input, true)};
    const double *low = page.seen.low.at, *high = page.seen.high.at;
    const spot size = {high[0] - low[0], high[1] - low[1]};
    const double longer = fmax(size.x, size.y);
    page.scale = longer > 0 ? LONG_SIDE / longer : 1;
    page.width = fmax(round(size.x * page.scale) + 2 * MARGIN, LEAST_WIDTH);
    page.height = round(size.y * page.scale) + 2 * MARGIN;
    return page;
}

static spot to_pixels(const canvas *page, place point) {
    const place seen = view_project(page->input, point);
    const double *low = page->seen.low.at, *high = page->seen.high.at;
    return (spot){page->width / 2 + (seen.at[0] - (low[0] + high[0]) / 2) * page->scale,
                  page->height / 2 - (seen.at[1] - (low[1] + high[1]) / 2) * page->scale};
}

/* Shorter where it points towards the viewer or away. */
static spot page_direction(const canvas *page, place direction) {
    const place seen = view_project(page->input, direction);
    return (spot){seen.at[0], -seen.at[1]};
}

static spot pixel_corner(const canvas *page, const scene_body *body, size_t index) {
    return to_pixels(page, view_corner(page->input, body, index));
}

/* In whole thousandths of a pixel, whose products are exact. */
static spot snapped_corner(const canvas *page, const scene_body *body, size_t index) {
    const spot at = pixel_corner(page, body, index);
    return (spot){round(at.x * 1000), round(at.y * 1000)};
}

/* A step of gift wrapping: the farthest corner that has all the others on one side. */
static size_t next_on_rim(const canvas *page, const scene_body *body, spot from) {
    size_t next = 0;
    spot best = {0, 0};
    for (size_t k = 0; k < body->vertex_count; k++) {
        const spot run = along(snapped_corner(page, body, k), from, -1);
        const double side = best.x * run.y - best.y * run.x;
        if (side < 0 || (side == 0 && hypot(run.x, run.y) > hypot(best.x, best.y))) {
            next = k;
            best = run;
        }
    }
    return next;
}

/* A convex body's outline on the page is a ring of its corners: in 2D all of them, in order. Seen
 * from beside the page, the outermost corner is on it. */
static size_t rim_start(const canvas *page, const scene_body *body) {
    return page->input->dimensions == 2 ? 0 : next_on_rim(page, body, (spot){-1000, -1000});
}

static size_t rim_next(const canvas *page, const scene_body *body, size_t corner) {
    if (page->input->dimensions == 2) return (corner + 1) % view_corner_count(body);
    return next_on_rim(page, body, snapped_corner(page, body, corner));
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

/* Gift wrapping always goes one way round. */
static bool runs_clockwise(const canvas *page, const scene_body *body) {
    if (page->input->dimensions == 3) return true;
    const spot first = pixel_corner(page, body, 0);
    double area = 0;
    for (size_t k = 1; k + 1 < body->vertex_count; k++) {
        const spot p = pixel_corner(page, body, k), q = pixel_corner(page, body, k + 1);
        area += (p.x - first.x) * (q.y - first.y) - (p.y - first.y) * (q.x - first.x);
    }
    return area >= 0;
}

/* Each edge moved out by the radius, with arcs between. False if no edge is long enough to see. */
static bool trace_rim(const canvas *page, const scene_body *body, double radius) {
    const bool clockwise = runs_clockwise(page, body);
    const double side = clockwise ? 1 : -1;
    const size_t first = rim_start(page, body);
    bool started = false;
    spot start = {0, 0}, from = pixel_corner(page, body, first);
    for (size_t k = 0, corner = first;
         k < RIM_LAPS * body->vertex_count && (k == 0 || corner != first); k++) {
        corner = rim_next(page, body, corner);
        const spot to = pixel_corner(page, body, corner);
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

/* The last ring is left open. */
static void trace_rings(const canvas *page, const scene_body *body) {
    for (size_t ring = 0, corner = 0; ring < body->ring_count; ring++)
        for (size_t k = 0; k < scene_rings(page->input, body)[ring]; k++)
            path_to(page, k ? "L" : ring ? "ZM" : "M", pixel_corner(page, body, corner++));
}

static void trace_inner_edges(const canvas *page, const scene_body *body) {
    if (page->input->dimensions == 2 || body->vertex_count > MOST_EDGED) return;
    for (size_t from = 0; from < body->vertex_count; from++) {
        for (size_t to = 0; to < from; to++) {
            if (!view_shows_edge(page->input, body, from, to)) continue;
            path_to(page, "M", pixel_corner(page, body, from));
            path_to(page, "L", pixel_corner(page, body, to));
        }
    }
}

static void draw_body(const canvas *page, size_t index) {
    const scene_body *body = &page->input->bodies[index];
    const bool is_static = body->motion == SWATH_STATIC;
    const char *colour =
        is_static ? static_colour : layer_colours[body->layer % COUNT_OF(layer_colours)];
    const double radius = body->radius * page->scale;
    fprintf(page->stream, "<path fill=\"%s\" stroke=\"%s\"%s d=\"", colour, colour,
            body->ring_count ? " fill-rule=\"evenodd\"" : "");
    if (body->ring_count)
        trace_rings(page, body);
    else if (!trace_rim(page, body, radius))
        trace_circle(page, pixel_corner(page, body, 0), radius > 0 ? radius : dot_radius);
    fputc('Z', page->stream);
    trace_inner_edges(page, body);
    fprintf(page->stream, "\"><title>body %lu: %s%s, layer %u</title></path>\n",
            (unsigned long)body->number, is_static ? "static " : "", body->shape_name,
            (unsigned)body->layer);
}

static void draw_label(const canvas *page, size_t index) {
    const scene_body *body = &page->input->bodies[index];
    spot middle = {0, 0};
    /* A concave body's middle may be outside it, so its label is at its first corner. */
    const size_t corners = body->ring_count ? 1 : view_corner_count(body);
    for (size_t k = 0; k < corners; k++)
        middle = along(middle, pixel_corner(page, body, k), 1 / (double)corners);
    /* A little to one side, to leave a point's dot in sight. */
    fprintf(page->stream, "<text x=\"%.1f\" y=\"%.1f\">%lu</text>\n", middle.x + 4, middle.y - 4,
            (unsigned long)body->number);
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
        const swath_point *point = &hit->points[i];
        const spot at = to_pixels(page, (place){{point->x, point->y, point->z}});
        trace_circle(page, at, dot_radius);
        trace_arrow(page, at, page_direction(page, place_of(hit->normal)));
    }
    fprintf(page->stream, "\"><title>contact %lu to %lu: depth %g</title></path>\n",
            (unsigned long)hit->a, (unsigned long)hit->b, (double)hit->depth);
}

static void draw_axes(const canvas *page) {
    const spot origin = {MARGIN * 0.6, MARGIN};
    for (int axis = 0; axis < 3; axis++) {
        place unit = {{0}};
        unit.at[axis] = 1;
        const spot direction = page_direction(page, unit);
        const spot label = along(origin, direction, NORMAL_LENGTH + 6);
        fputs("<path stroke=\"black\" d=\"", page->stream);
        trace_arrow(page, origin, direction);
        fprintf(page->stream, "\"/><text x=\"%.1f\" y=\"%.1f\">%c</text>\n", label.x - 3,
                label.y + 4, 'x' + axis);
    }
}

static void draw_caption(const canvas *page, const contact_list *contacts) {
    fprintf(page->stream, "<text x=\"10\" y=\"%.0f\">", page->height + CAPTION_HEIGHT - 10);
    write_counts(page->stream, page->input, contacts);
    const bounds whole = find_bounds(page->input, false);
    for (uint32_t axis = 0; page->input->body_count > 0 && axis < page->input->dimensions; axis++)
        fprintf(page->stream, "%s %c from %g to %g", axis ? "," : ";", 'x' + (int)axis,
                whole.low.at[axis], whole.high.at[axis]);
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
    if (input->dimensions == 3) draw_axes(&page);
    draw_caption(&page, contacts);
    fputs("</g>\n</svg>\n", stream);
}
