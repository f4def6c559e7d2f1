/* Sums are kept as expansions, after Shewchuk, "Adaptive Precision Floating-Point Arithmetic and
 * Fast Robust Geometric Predicates". No product of three floats leaves the range of a double. */
#include "hull_exact.h"

enum { HULL_SUM_TERMS = 48 };

/* Parts whose bits do not overlap, smallest first. */
typedef struct hull_sum {
    uint32_t count;
    double parts[HULL_SUM_TERMS];
} hull_sum;

static void hull_sum_add(hull_sum *sum, double term) {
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

static double hull_sum_value(const hull_sum *sum) {
    double value = 0;
    for (uint32_t i = 0; i < sum->count; i++) value += sum->parts[i];
    return value;
}

/* Two floats multiply exactly, and so does a third with either half of their product. */
static void hull_sum_add_product(hull_sum *sum, double a, double b, double c) {
    double product = a * b, spread = product * (0x1p27 + 1), high = spread - (spread - product);
    hull_sum_add(sum, high * c);
    hull_sum_add(sum, (product - high) * c);
}

/* Adds a . (b x c). */
static void hull_sum_add_volume(hull_sum *sum, vec3 a, vec3 b, vec3 c) {
    hull_sum_add_product(sum, a.x, b.y, c.z);
    hull_sum_add_product(sum, a.y, b.z, c.x);
    hull_sum_add_product(sum, a.z, b.x, c.y);
    hull_sum_add_product(sum, -a.x, b.z, c.y);
    hull_sum_add_product(sum, -a.y, b.x, c.z);
    hull_sum_add_product(sum, -a.z, b.y, c.x);
}

/* Twice the signed area of a triangle in a plane. */
static double hull_exact_area(double ax, double ay, double bx, double by, double cx, double cy) {
    const double terms[] = {ax * by, -ay * bx, bx * cy, -by * cx, cx * ay, -cy * ax};
    hull_sum sum;
    sum.count = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++) hull_sum_add(&sum, terms[i]);
    return hull_sum_value(&sum);
}

vec3 hull_exact_normal(vec3 a, vec3 b, vec3 c) {
    return (vec3){hull_exact_area(a.y, a.z, b.y, b.z, c.y, c.z),
                  hull_exact_area(a.z, a.x, b.z, b.x, c.z, c.x),
                  hull_exact_area(a.x, a.y, b.x, b.y, c.x, c.y)};
}

double hull_exact_side(vec3 a, vec3 b, vec3 c, vec3 point) {
    vec3 u = vec3_sub(b, a), v = vec3_sub(c, a), w = vec3_sub(point, a);
    double rounded = vec3_dot(vec3_cross(u, v), w);
    double terms = (fabs(u.y * v.z) + fabs(u.z * v.y)) * fabs(w.x) +
                   (fabs(u.z * v.x) + fabs(u.x * v.z)) * fabs(w.y) +
                   (fabs(u.x * v.y) + fabs(u.y * v.x)) * fabs(w.z);
    if (fabs(rounded) >= terms * 0x1p-49) return rounded;

    hull_sum sum;
    sum.count = 0;
    hull_sum_add_volume(&sum, point, a, b);
    hull_sum_add_volume(&sum, point, b, c);
    hull_sum_add_volume(&sum, point, c, a);
    hull_sum_add_volume(&sum, a, c, b);
    return hull_sum_value(&sum);
}
