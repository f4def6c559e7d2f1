#include "part_table.h"

part_node *part_after(const part_table *parts, const part_node *top, const part_node *node) {
    if (node->first_part != NO_BODY) return part_at(parts, node->first_part);
    while (node != top) {
        const part_node *parent = part_at(parts, node->parent);
        if (node->next != parent->first_part) return part_at(parts, node->next);
        node = parent;
    }
    return NULL;
}

swath_status part_reserve(part_table *parts, heap *memory, size_t more, size_t index_limit) {
    TRY(ARRAY_EXTEND(memory, &parts->nodes, parts->count + more));
    TRY(ARRAY_EXTEND(memory, &parts->moving, parts->count + more));
    return ARRAY_EXTEND(memory, &parts->numbers, index_limit);
}

part_node *part_open(part_table *parts, uint32_t index) {
    ASSERT(index < ARRAY_ROOM(&parts->numbers));
    if (parts->numbers.data[index] == 0) {
        ASSERT(parts->count < ARRAY_ROOM(&parts->nodes));
        parts->nodes.data[parts->count++] = (part_node){.index = index,
                                                        .parent = NO_BODY,
                                                        .root = index,
                                                        .first_part = NO_BODY,
                                                        .proposed = NO_BODY};
        parts->numbers.data[index] = (uint32_t)parts->count;
    }
    return part_at(parts, index);
}

void part_close_if_alone(part_table *parts, uint32_t index) {
    part_node *node = part_find(parts, index);
    if (!node || node->parent != NO_BODY || node->first_part != NO_BODY) return;
    *node = parts->nodes.data[--parts->count];
    parts->numbers.data[node->index] = parts->numbers.data[index];
    parts->numbers.data[index] = 0;
}

void part_link(part_table *parts, part_node *part, part_node *parent) {
    part->parent = part->proposed = parent->index;
    parts->is_measured = false;
    if (parent->first_part == NO_BODY) {
        parent->first_part = part->next = part->previous = part->index;
        return;
    }
    part_node *first = part_at(parts, parent->first_part);
    part->next = first->index;
    part->previous = first->previous;
    part_at(parts, first->previous)->next = part->index;
    first->previous = part->index;
}

void part_unlink(part_table *parts, part_node *part) {
    part_node *parent = part_at(parts, part->parent);
    part_at(parts, part->previous)->next = part->next;
    part_at(parts, part->next)->previous = part->previous;
    if (parent->first_part == part->index)
        parent->first_part = part->next == part->index ? NO_BODY : part->next;
    part->parent = part->proposed = NO_BODY;
    parts->is_measured = false;
}

uint32_t next_in_whole(const part_table *parts, uint32_t index) {
    const part_node *node = part_find(parts, index),
                    *next = node ? part_after(parts, part_at(parts, node->root), node) : NULL;
    return next ? next->index : NO_BODY;
}
