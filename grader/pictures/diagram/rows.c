// A value as rows: one for each scalar, as far as there is room.
#include "grader/base/visible.h"
#include "grader/base/words.h"
#include "grader/pictures/diagram/model.h"

#include <inttypes.h>
#include <string.h>

enum {
    ROWS_FOR_A_VALUE = 20,
    MOST_ROWS_IN_A_BOX = 44,
    MOST_ELEMENTS = 10,
    FEWEST_ELEMENTS = 3,
    MOST_POINTED_ELEMENTS = 4,
    SHORTEST_RUN = 5, // of equal elements that are drawn as one
    LONGEST_LEFTOVER = 12,
};

typedef struct Lister {
    const Diagram *diagram;
    Arena *arena;
    RowList *rows;
} Lister;

static bool is_pointed_into(const Diagram *diagram, uint64_t start, uint64_t end) {
    for (size_t i = 0; i < diagram->pointers.count; i++) {
        const uint64_t address = (uint64_t)diagram->pointers.items[i]->integer;
        if (address >= start && address < end) {
            return true;
        }
    }
    return false;
}

static bool is_string(const Value *value) {
    return value->kind == VALUE_ARRAY && *value->text == '"';
}

// A text may be cut short, and two pointers with one text may lead to different places.
static bool is_same(const Value *left, const Value *right) {
    bool same = string_equal(left->text, right->text) && left->integer == right->integer &&
                left->part_count == right->part_count && !left->omitted_count &&
                !right->omitted_count;
    for (size_t i = 0; same && i < left->part_count; i++) {
        same = is_same(&left->parts[i], &right->parts[i]);
    }
    return same;
}

// The rows that a value would like, counted no further than `most`.
static size_t count_rows(const Value *value, size_t most) {
    size_t count = 0;
    for (size_t i = 0; i < value->part_count && count < most && !is_string(value); i++) {
        count += count_rows(&value->parts[i], most - count);
    }
    return count ? count : 1;
}

static void add_whole(const Lister *lister, const char *name, const Value *value) {
    Arena *arena = lister->arena;
    Row row = {
        .name = string_fit(arena, name, LONGEST_NAME),
        .text = string_fit(arena, value->text, LONGEST_VALUE),
        .address = value->address,
        .size = value->size,
        .destination = (uint64_t)value->integer,
        .target = value->target,
    };
    // In a listing, a word that is taken for an address is written in hex.
    const bool is_address = value->kind == VALUE_INTEGER && string_starts_with(value->text, "0x");
    if (is_address || (value->target && value->target->kind == TARGET_OBJECT)) {
        row.link = LINK_POINTER;
    } else if (value->target && value->target->kind == TARGET_DEAD) {
        row.link = LINK_DANGLING;
    }
    if (value->leftover && string_width(value->leftover->text) <= LONGEST_LEFTOVER) {
        row.note =
            string_format(arena, "leftover %s", string_visible(arena, value->leftover->text));
    }
    LIST_APPEND(arena, lister->rows, row);
}

static void add_value(const Lister *lister, const char *name, const Value *value, size_t budget);

static void add_members(const Lister *lister, const char *name, const Value *value, size_t budget) {
    const size_t first = lister->rows->count;
    for (size_t i = 0; i < value->part_count; i++) {
        const Value *part = &value->parts[i];
        const size_t reserved = lister->rows->count - first + value->part_count - i - 1;
        const char *member = part->name ? part->name : string_format(lister->arena, "%zu", i);
        add_value(lister,
                  string_format(lister->arena, "%s%s%s", name, *name && *member ? "." : "", member),
                  part, reserved < budget ? budget - reserved : 1);
    }
}

// Elements `first` to `end`, which may go past the parts that the snapshot holds.
static void add_run(const Lister *lister, const char *name, const Value *array, uint64_t first,
                    uint64_t end) {
    Arena *arena = lister->arena;
    const Value *start = &array->parts[first < array->part_count ? first : array->part_count - 1];
    bool is_uniform = end <= array->part_count;
    for (size_t i = (size_t)first; is_uniform && i < end; i++) {
        is_uniform = is_same(&array->parts[i], start);
    }
    const Row row = {
        .kind = is_uniform ? ROW_VALUE : ROW_FOLD,
        .name = string_format(arena, "%s[%" PRIu64 "..%" PRIu64 "]",
                              string_fit(arena, name, LONGEST_NAME / 2), first, end - 1),
        .text = is_uniform
                    ? string_fit(arena, string_format(arena, "all %s", start->text), LONGEST_VALUE)
                    : "...",
        .address = array->parts[0].address + first * start->size,
        .size = (end - first) * start->size,
    };
    LIST_APPEND(arena, lister->rows, row);
}

// A long array keeps its start, its last element, and what is pointed at. Equal neighbours at the
// start are not worth a row each.
static bool *choose_elements(const Lister *lister, const Value *array, size_t room) {
    const size_t count = array->part_count;
    bool *is_shown = ARENA_ARRAY(lister->arena, bool, count);
    size_t varied = count; // after these, all are equal
    while (varied > 0 && is_same(&array->parts[varied - 1], &array->parts[count - 1])) {
        varied--;
    }
    const bool has_even_tail = count - varied >= SHORTEST_RUN && varied < room;
    const bool fits = count <= room && !array->omitted_count;
    const size_t leading = has_even_tail ? varied : fits ? count : room / 2;
    for (size_t i = 0; i < count; i++) {
        is_shown[i] =
            i < leading || (array->omitted_count ? i == 0 : i + 1 == count && !has_even_tail);
    }
    const Diagram *diagram = lister->diagram;
    const Value *first = &array->parts[0];
    for (size_t i = 0, added = 0; first->size && i < diagram->pointers.count; i++) {
        const uint64_t index =
            ((uint64_t)diagram->pointers.items[i]->integer - first->address) / first->size;
        if (index < count && !is_shown[index] && added++ < MOST_POINTED_ELEMENTS) {
            is_shown[index] = true;
        }
    }
    return is_shown;
}

static void add_elements(const Lister *lister, const char *name, const Value *array,
                         size_t budget) {
    const size_t each = count_rows(&array->parts[0], budget / FEWEST_ELEMENTS);
    const size_t room = budget / each < MOST_ELEMENTS ? budget / each : MOST_ELEMENTS;
    const bool *is_shown = choose_elements(lister, array, room);
    const uint64_t length = array->part_count + array->omitted_count;
    for (uint64_t i = 0; i < length;) {
        uint64_t end = i;
        while (end < array->part_count && !is_shown[end]) {
            end++;
        }
        end = end >= array->part_count ? length : end;
        if (end > i + 1 || i >= array->part_count) {
            add_run(lister, name, array, i, end);
            i = end;
        } else {
            add_value(lister, string_format(lister->arena, "%s[%" PRIu64 "]", name, i),
                      &array->parts[i], each);
            i++;
        }
    }
}

static void add_value(const Lister *lister, const char *name, const Value *value, size_t budget) {
    const bool is_plain_string =
        is_string(value) &&
        !is_pointed_into(lister->diagram, value->address + 1, value->address + value->size);
    const bool is_array = value->kind == VALUE_ARRAY;
    if (!value->part_count || is_plain_string ||
        (is_array ? budget < FEWEST_ELEMENTS : budget == 1 && value->part_count > 1)) {
        add_whole(lister, name, value);
    } else if (is_array) {
        add_elements(lister, name, value, budget);
    } else {
        add_members(lister, name, value, budget);
    }
}

void rows_add_value(const Diagram *diagram, RowList *rows, const char *name, const Value *value) {
    const Lister lister = {diagram, diagram->arena, rows};
    add_value(&lister, name, value_as_drawn(value), ROWS_FOR_A_VALUE);
}

void rows_limit(Arena *arena, RowList *rows) {
    if (rows->count <= MOST_ROWS_IN_A_BOX) {
        return;
    }
    const size_t kept = MOST_ROWS_IN_A_BOX / 3;
    const size_t hidden = rows->count - 2 * kept;
    const Row *first = &rows->items[kept];
    const Row *last = &rows->items[kept + hidden - 1];
    const Row *low = first->address < last->address ? first : last;
    const Row *high = low == first ? last : first;
    rows->items[kept] = (Row){.kind = ROW_FOLD,
                              .name = words_count(arena, hidden, "more row"),
                              .text = "...",
                              .address = low->address,
                              .size = high->address + high->size - low->address};
    memmove(&rows->items[kept + 1], &rows->items[kept + hidden], kept * sizeof(Row));
    rows->count = 2 * kept + 1;
}
