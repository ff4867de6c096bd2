// What every native function uses: the library's state, and plain access to the program's data.
#ifndef REFERENCE_C_LIBRARY_GUEST_H
#define REFERENCE_C_LIBRARY_GUEST_H

#include "reference/base/ascii.h"
#include "reference/base/table.h"
#include "reference/c/library/entries.h"

// Values of errno, as on Linux whatever the host.
typedef enum ErrorNumber {
    ERROR_NO_FILE = 2,
    ERROR_BAD_DESCRIPTOR = 9,
    ERROR_NO_MEMORY = 12,
    ERROR_FILE_EXISTS = 17,
    ERROR_INVALID = 22,
    ERROR_NOT_SEEKABLE = 29,
    ERROR_DOMAIN = 33,
    ERROR_RANGE = 34,
    ERROR_OVERFLOW = 75,
    ERROR_BAD_SEQUENCE = 84,
} ErrorNumber;

enum {
    GUEST_EOF = -1,
    RANDOM_DEGREE = 31,
};

typedef struct RandomState {
    bool is_seeded;
    uint32_t history[RANDOM_DEGREE];
    unsigned oldest;
    uint64_t congruential; // drand48's
} RandomState;

typedef struct SortBuffer {
    Cell start;
    uint64_t size;
    bool is_in_use;
} SortBuffer;

typedef LIST_OF(Cell) CellList;

typedef struct LibraryState {
    struct FileSystem *file_system;
    Text output;      // what one call is about to print
    Text number;      // the number being read or printed
    Text wide_format; // a wide format, in UTF-8
    Table strings;    // those that guest_constant has placed
    Cell error_number;
    Cell error_text;
    Cell next_token;
    Cell calendar_time;
    Cell calendar_text;
    Cell locale_conventions;
    Cell temporary_name;
    Cell conversion_state;
    CellList exit_handlers[2]; // exit's, then quick_exit's
    LIST_OF(SortBuffer) sort_buffers;
    RandomState random;
    uint64_t elapsed_microseconds;
    bool is_utf8; // the locale's characters; else ASCII
} LibraryState;

LibraryState *library_state(Machine *machine);
// Empties one of the state's texts, keeping its memory.
Text *library_reuse(Machine *machine, Text *text);
// The library's own block in `slot`, made on first use.
Cell library_block(Machine *machine, Cell *slot, uint64_t size, const char *name);

void error_set(Machine *machine, ErrorNumber number);
// Sets errno and gives the result by which the call says that it failed.
Cell error_result(Machine *machine, ErrorNumber number, int64_t result);

static inline Cell cell_of(int64_t integer) {
    return (Cell){.integer = integer};
}

// A floating value, in the member of the cell that its kind uses.
Cell cell_of_real(TypeKind kind, long double value);
// TYPE_DOUBLE for a long double that the convention makes the same as a double.
TypeKind guest_precision(const Machine *machine, TypeKind kind);

Type guest_type(const Machine *machine, TypeKind kind);
Type guest_wide_type(const Machine *machine);
Cell guest_load(Machine *machine, Cell pointer, TypeKind kind);
void guest_store(Machine *machine, Cell pointer, TypeKind kind, Cell value);

// Reads one byte only, for functions that must not look past the point where they stop.
uint8_t guest_byte(Machine *machine, Cell pointer, uint64_t index);
uint32_t guest_wide_character(Machine *machine, Cell pointer, uint64_t index);
const char *guest_string(Machine *machine, Cell pointer);
void guest_put_bytes(Machine *machine, Cell pointer, const void *bytes, uint64_t size);
// Adds the terminator.
void guest_put_string(Machine *machine, Cell pointer, const char *bytes, uint64_t length);
// A string of the library's that is placed once in a run. `text` is borrowed.
Cell guest_constant(Machine *machine, const char *text);
// Faults if the two stretches share a byte, unless they start together, which does no harm.
void guest_forbid_overlap(const NativeCall *call, Cell to, uint64_t to_size, Cell from,
                          uint64_t from_size);

// In the "C" locale, for wide characters too.
static inline int64_t character_to_lower(int64_t character) {
    return character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character;
}

static inline int64_t character_to_upper(int64_t character) {
    return character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character;
}

#endif
