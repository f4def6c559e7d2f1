#include "hull_tree.h"

static size_t hull_tree_nodes(uint32_t count) {
    size_t leaves = 1;
    while (leaves * HULL_TREE_LEAF < count) leaves *= 2;
    return 2 * leaves;
}

size_t hull_tree_bytes(uint32_t count) {
    return hull_tree_nodes(count) * sizeof(box3) + count * sizeof(uint16_t);
}

static vec3 box3_longest_axis(box3 region) {
    const vec3 size = vec3_sub(region.high, region.low);
    if (size.x >= size.y && size.x >= size.z) return (vec3){1, 0, 0};
    return size.y >= size.z ? (vec3){0, 1, 0} : (vec3){0, 0, 1};
}

static double box3_place_along(const box3 *region, vec3 axis) {
    return vec3_dot(vec3_add(region->low, region->high), axis);
}

/* Hoare's selection: puts the lower half of a node's items before the upper. */
static void split_box_node(uint16_t *items, box_node node, const box3 *of_item, vec3 axis) {
    const int middle = (int)box_node_child(node, true).first;
    for (int low = (int)node.first, high = (int)node.end - 1; low < high;) {
        const double pivot = box3_place_along(&of_item[items[middle]], axis);
        int up = low, down = high;
        while (up <= down) {
            while (box3_place_along(&of_item[items[up]], axis) < pivot) up++;
            while (box3_place_along(&of_item[items[down]], axis) > pivot) down--;
            if (up > down) break;
            const uint16_t moved = items[up];
            items[up++] = items[down];
            items[down--] = moved;
        }
        if (down < middle) low = up;
        if (middle < up) high = down;
    }
}

static void fill_box_node(box3 *boxes, uint16_t *items, box_node node, const box3 *of_item) {
    box3 whole = of_item[items[node.first]];
    const vec3 start = vec3_add(whole.low, whole.high);
    box3 centres = {start, start};
    for (uint32_t i = node.first + 1; i < node.end; i++) {
        const box3 part = of_item[items[i]];
        const vec3 centre = vec3_add(part.low, part.high);
        whole = (box3){vec3_min(whole.low, part.low), vec3_max(whole.high, part.high)};
        centres = (box3){vec3_min(centres.low, centre), vec3_max(centres.high, centre)};
    }
    boxes[node.number] = whole;
    if (!box_node_is_leaf(node)) split_box_node(items, node, of_item, box3_longest_axis(centres));
}

hull_tree hull_tree_build(void *memory, uint32_t count, const box3 *of_item) {
    box3 *boxes = memory;
    uint16_t *items = (void *)(boxes + hull_tree_nodes(count));
    for (uint32_t i = 0; i < count; i++) items[i] = (uint16_t)i;
    box_node waiting[HULL_TREE_DEPTH] = {box_node_root(count)};
    for (uint32_t depth = 1; depth > 0;) {
        const box_node node = waiting[--depth];
        fill_box_node(boxes, items, node, of_item);
        if (box_node_is_leaf(node)) continue;
        waiting[depth++] = box_node_child(node, true);
        waiting[depth++] = box_node_child(node, false);
    }
    return (hull_tree){boxes, items};
}

uint32_t hull_tree_farthest(const hull_tree *tree, uint32_t count, const vec3 *points,
                            vec3 direction) {
    box_node waiting[HULL_TREE_DEPTH], node = box_node_root(count);
    double reaches[HULL_TREE_DEPTH], most = -HUGE_VAL, reach = HUGE_VAL;
    uint32_t best = 0, depth = 0;
    for (;;) {
        while (reach > most && !box_node_is_leaf(node)) {
            const box3 *children = tree->boxes + 2 * (size_t)node.number;
            const double first = box3_reach(children, direction),
                         second = box3_reach(children + 1, direction);
            waiting[depth] = box_node_child(node, second <= first);
            reaches[depth++] = second <= first ? second : first;
            node = box_node_child(node, second > first);
            reach = second > first ? second : first;
        }
        for (uint32_t i = reach > most ? node.first : node.end; i < node.end; i++) {
            const double along = vec3_dot(points[tree->items[i]], direction);
            best = along > most ? tree->items[i] : best;
            most = along > most ? along : most;
        }
        if (depth == 0) return best;
        node = waiting[--depth];
        reach = reaches[depth];
    }
}
