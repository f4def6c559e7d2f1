/* Sums are kept as expansions, after Shewchuk, "Adaptive Precision Floating-Point Arithmetic and
 * Fast Robust Geometric Predicates". No product of three floats leaves the range of a double. */
#include "predicates.h"

enum { HULL_SUM_TERMS = 48 };

/* Parts whose bits do not overlap, smallest first. */
typedef struct expansion {
    uint32_t count;
    double parts[HULL_SUM_TERMS];
} expansion;

static void expansion_add(expansion *sum, double term) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sum->count; i++) {
        double part = sum->parts[i], total = term + part, taken = total - term;
        double lost = (term - (total - taken)) + (part - taken);
        if (lost != 0) sum->parts[kept++] = lost;
        term = total;
    }
    if (term != 0) sum->parts[kept++] = term;
    sum->count = kept;
}

static double expansion_value(const expansion *sum) {
    double value = 0;
    for (uint32_t i = 0; i < sum->count; i++) value += sum->parts[i];
    return value;
}

/* Two floats multiply exactly, and so does a third with either half of their product. */
static void expansion_add_product(expansion *sum, double a, double b, double c) {
    double product = a * b, spread = product * (0x1p27 + 1), high = spread - (spread - product);
    expansion_add(sum, high * c);
    expansion_add(sum, (product - high) * c);
}

/* Adds a . (b x c). */
static void expansion_add_volume(expansion *sum, vec3 a, vec3 b, vec3 c) {
    expansion_add_product(sum, a.x, b.y, c.z);
    expansion_add_product(sum, a.y, b.z, c.x);
    expansion_add_product(sum, a.z, b.x, c.y);
    expansion_add_product(sum, -a.x, b.z, c.y);
    expansion_add_product(sum, -a.y, b.x, c.z);
    expansion_add_product(sum, -a.z, b.y, c.x);
}

/* Twice the signed area of a triangle in a plane. */
static double exact_area(double ax, double ay, double bx, double by, double cx, double cy) {
    const double terms[] = {ax * by, -ay * bx, bx * cy, -by * cx, cx * ay, -cy * ax};
    expansion sum;
    sum.count = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) expansion_add(&sum, terms[i]);
    return expansion_value(&sum);
}

vec3 exact_normal(vec3 a, vec3 b, vec3 c) {
    return (vec3){exact_area(a.y, a.z, b.y, b.z, c.y, c.z),
                  exact_area(a.z, a.x, b.z, b.x, c.z, c.x),
                  exact_area(a.x, a.y, b.x, b.y, c.x, c.y)};
}

double exact_side(vec3 a, vec3 b, vec3 c, vec3 point) {
    vec3 u = vec3_sub(b, a), v = vec3_sub(c, a), w = vec3_sub(point, a);
    double rounded = vec3_dot(vec3_cross(u, v), w);
    double terms = (fabs(u.y * v.z) + fabs(u.z * v.y)) * fabs(w.x) +
                   (fabs(u.z * v.x) + fabs(u.x * v.z)) * fabs(w.y) +
                   (fabs(u.x * v.y) + fabs(u.y * v.x)) * fabs(w.z);
    if (fabs(rounded) >= terms * 0x1p-49) return rounded;

    expansion sum;
    sum.count = 0;
    expansion_add_volume(&sum, point, a, b);
    expansion_add_volume(&sum, point, b, c);
    expansion_add_volume(&sum, point, c, a);
    expansion_add_volume(&sum, a, c, b);
    return expansion_value(&sum);
}
