#include "joint_table.h"

static uint32_t row_of_end(const joint_table *joints, uint32_t end) {
    return joints->slots.data[(end - 1) / 2].row;
}

bool joint_excludes_pair(const joint_table *joints, uint32_t a, uint32_t b) {
    const bool from_a = joint_count_of(joints, a) <= joint_count_of(joints, b);
    const uint32_t other = from_a ? b : a;
    for (uint32_t end = joints->lists.data[from_a ? a : b].first; end;
         end = joint_link_at(joints, end)->next)
        if (joint_link_at(joints, end)->other == other &&
            !(joints->rows.data[row_of_end(joints, end)].flags & SWATH_JOINED_MEET))
            return true;
    return false;
}

swath_status joint_reserve(joint_table *joints, heap *memory, size_t rows, size_t slots,
                           size_t index_limit) {
    if (rows > SWATH_MAX_JOINTS || slots > UINT32_MAX / 4)
        return FAIL(SWATH_LIMIT_EXCEEDED, "joints: %zu would pass the limit of %d", rows,
                    SWATH_MAX_JOINTS);
    TRY(ARRAY_EXTEND(memory, &joints->rows, rows));
    TRY(ARRAY_RESERVE(memory, &joints->leaving, rows));
    TRY(ARRAY_EXTEND(memory, &joints->ids, slots));
    TRY(ARRAY_EXTEND(memory, &joints->slots, slots));
    return ARRAY_EXTEND(memory, &joints->lists, index_limit);
}

static void put_joint_id(joint_table *joints, size_t row, swath_joint id) {
    joints->ids.data[row] = id;
    joints->slots.data[(uint32_t)id].row = (uint32_t)row;
}

static void swap_joint_ids(joint_table *joints, size_t row, size_t other) {
    const swath_joint id = joints->ids.data[row];
    put_joint_id(joints, row, joints->ids.data[other]);
    put_joint_id(joints, other, id);
}

void joint_place(joint_table *joints, const joint *added) {
    ASSERT(joints->count < joints->slot_count && joints->count < ARRAY_ROOM(&joints->rows));
    const uint32_t slot = (uint32_t)joints->ids.data[joints->count];
    joints->rows.data[joints->count++] = *added;
    for (uint32_t side = 0; side < 2; side++) {
        joint_list *ends = &joints->lists.data[added->body[side]];
        const uint32_t end = 2 * slot + side + 1;
        *joint_link_at(joints, end) =
            (joint_link){.next = ends->first, .other = added->body[!side]};
        if (ends->first) joint_link_at(joints, ends->first)->previous = end;
        *ends = (joint_list){end, ends->count + 1};
    }
}

swath_joint joint_append(joint_table *joints, const joint *added) {
    const size_t row = joints->count;
    /* A slot that has run out of generations is passed over, so no id comes twice. */
    if (row == joints->slot_count || joints->ids.data[row] >> 32 == UINT32_MAX) {
        const size_t slot = joints->slot_count++;
        put_joint_id(joints, slot, slot);
        swap_joint_ids(joints, row, slot);
    }
    joints->ids.data[row] += (swath_joint)1 << 32;
    joint_place(joints, added);
    return joints->ids.data[row];
}

static void remove_joint_row(joint_table *joints, size_t row) {
    ASSERT(row < joints->count);
    const joint_slot *slot = &joints->slots.data[(uint32_t)joints->ids.data[row]];
    for (uint32_t side = 0; side < 2; side++) {
        joint_list *ends = &joints->lists.data[joints->rows.data[row].body[side]];
        const joint_link link = slot->link[side];
        *(link.previous ? &joint_link_at(joints, link.previous)->next : &ends->first) = link.next;
        if (link.next) joint_link_at(joints, link.next)->previous = link.previous;
        ends->count--;
    }
    joints->rows.data[row] = joints->rows.data[--joints->count];
    swap_joint_ids(joints, row, joints->count);
}

void joint_remove_ids(joint_table *joints, size_t count, const swath_joint *ids) {
    for (size_t i = 0; i < count; i++) {
        const uint32_t row = joint_find(joints, ids[i]);
        if (row != NO_JOINT) remove_joint_row(joints, row);
    }
}

/* In a binary heap with the greatest row on top. */
static void sift_row_down(uint32_t *rows, size_t count, size_t at) {
    const uint32_t row = rows[at];
    for (size_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && rows[child + 1] > rows[child];
        if (rows[child] < row) break;
        rows[at] = rows[child];
    }
    rows[at] = row;
}

/* From the last row down, since a restore changes the order of a list and must not change that of
 * the rows that stay. */
void joint_remove_all_of(joint_table *joints, uint32_t index) {
    uint32_t *rows = joints->leaving.data;
    size_t count = 0;
    for (uint32_t end = joints->lists.data[index].first; end;
         end = joint_link_at(joints, end)->next)
        rows[count++] = row_of_end(joints, end);
    for (size_t at = count / 2; at-- > 0;) sift_row_down(rows, count, at);
    while (count) {
        remove_joint_row(joints, rows[0]);
        rows[0] = rows[--count];
        sift_row_down(rows, count, 0);
    }
}

void joint_clear(joint_table *joints) {
    for (size_t row = 0; row < joints->count; row++)
        for (uint32_t side = 0; side < 2; side++)
            joints->lists.data[joints->rows.data[row].body[side]] = (joint_list){0};
    joints->count = joints->slot_count = 0;
}
