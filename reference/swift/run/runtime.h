// The state of a Swift run, and the operations on values that lie in the machine's memory.
#ifndef REFERENCE_SWIFT_RUN_RUNTIME_H
#define REFERENCE_SWIFT_RUN_RUNTIME_H

#include "reference/base/bounds.h"
#include "reference/base/message.h"
#include "reference/machine/machine.h"
#include "reference/swift/code.h"

#include <string.h>

// An object's tag in bits 32 to 55, and an offset into it. The top byte is left for enums.
typedef uint64_t Address;

enum {
    TAG_STACK = 0xfffffe,
    TAG_TEMPORARY = 0xffffff,
    // Beside the machine's BYTE_UNSET and BYTE_SET.
    BYTE_LOCKED = 2,
    BYTE_RELEASED = 4,
    SWIFT_MOST_VALUE_DEPTH = 200,
};

typedef struct Header {
    uint32_t layout; // of the instance, the element or the value
    uint16_t kind;
    uint8_t is_exposed; // the program has seen its address
    uint8_t is_begun;   // an instance has reached its root class's initialiser
    uint32_t references;
    uint32_t weak_index; // from 1, in Runtime.weak_targets; 0 if there is no weak reference
} Header;

typedef struct BufferHeader {
    Header header;
    uint64_t count;
    uint64_t capacity;
} BufferHeader;

typedef struct Activation {
    const Routine *routine;
    uint32_t temporaries; // where they start
    uint64_t number;      // among all of the run's, from 1
} Activation;

typedef LIST_OF(Address) AddressList;

// Memory whose address the program has seen as a number.
typedef struct Exposed {
    uint64_t number;
    Address address;
    uint64_t size;
    const Layout *layout; // of what lies there, one or many; NULL if a pointer may not read it
    uint64_t owner;       // a block's number, or a frame's, which tells whether it is still there
} Exposed;

// The address of a freed block, as glibc would give it to the next one of its size.
typedef struct Reused {
    uint64_t start;
    uint64_t size_class;
    uint32_t holder; // the block's tag; 0 while it is free
} Reused;

typedef struct Runtime {
    Machine *machine;
    const SwiftCode *code;
    LIST_OF(Activation) activations; // one for each of the machine's frames but the base
    TrackedBytes temporaries;
    uint32_t temporary_top;
    uint32_t temporary_capacity;
    AddressList releases; // references yet to be given up, the next last
    AddressList weak_targets;
    int call_back_depth;
    int value_depth;
    uint8_t *copying_lines; // nonzero for each line on which shared storage has been copied
    Text scratch;
    Text drafts[2]; // of strings that are being compared or made
    Address thrown; // the error on its way from a routine to the caller
    LIST_OF(Exposed) exposed;
    Reused reused[8]; // the newest first
    size_t reused_count;
    uint64_t draws; // of random numbers
    uint64_t frames_made;
    size_t input_read;
    Arena *words; // for the message of a fault
} Runtime;

// Something in memory.
typedef struct Datum {
    const Layout *layout;
    Address address;
} Datum;

static inline Datum datum_part(Datum whole, const Field *field) {
    return (Datum){field->layout, whole.address + field->offset};
}

static inline uint32_t address_tag(Address address) {
    return (uint32_t)(address >> 32) & TAG_TEMPORARY;
}

static inline uint64_t word_at(const uint8_t *bytes, size_t size) {
    uint64_t word = 0;
    memcpy(&word, bytes, size);
    return word;
}

static inline void put_word(uint8_t *bytes, uint64_t word) {
    memcpy(bytes, &word, sizeof word);
}

_Noreturn static inline void swift_fault(const Runtime *runtime, FaultKind kind,
                                         const char *message) {
    machine_fault(runtime->machine, kind, "%s", message);
}

// memory.c. Host pointers stay valid until the program's code runs again.
// Without tracked bytes if the address leads to nothing alive.
TrackedBytes swift_peek(const Runtime *runtime, Address address, uint64_t size);
TrackedBytes swift_tracked(Runtime *runtime, Address address, uint64_t size);
uint8_t *swift_bytes(Runtime *runtime, Datum datum);
Address swift_stack_address(const Machine *machine, uint64_t address);
Datum swift_locate_place(const Runtime *runtime, const Frame *frame, Place place);
// Lasts until `temporary_top` is put back.
Datum swift_scratch(Runtime *runtime, const Layout *layout);
void swift_reserve_temporaries(Runtime *runtime, uint32_t bytes);
// NULL unless it is the start of a live block.
Header *swift_header(const Runtime *runtime, Address reference);
// NULL if the word names no type.
const Layout *swift_layout_named(const Runtime *runtime, uint64_t word);
Address swift_allocate(Runtime *runtime, BlockKind kind, const Layout *layout, uint64_t size);
// When a buffer grows is up to the allocator, so it stays the same block in a picture.
void swift_take_block_number(Runtime *runtime, Address grown, Address old);
void swift_free(Runtime *runtime, Address block);
size_t swift_case_of(const Layout *layout, const uint8_t *bytes);
void swift_set_case(const Layout *layout, uint8_t *bytes, size_t index);
// The payload as a tuple, through any box. No layout if the case has none.
Datum swift_payload(const Runtime *runtime, Datum value);
// The value itself: out of any existential, with a class's dynamic type. No layout if it is gone.
Datum swift_opened(const Runtime *runtime, Datum value);

// references.c
void swift_retain(Runtime *runtime, Datum value);
void swift_copy(Runtime *runtime, Datum to, Address from);
void swift_release(Runtime *runtime, Address reference);
void swift_destroy(Runtime *runtime, Datum value);
void swift_assign(Runtime *runtime, Datum to, Address from);
bool swift_is_unique(const Runtime *runtime, Address reference);
void swift_store_weak(Runtime *runtime, Datum weak, Datum strong);
void swift_load_weak(Runtime *runtime, Datum strong, Datum weak);
// 0 once the target is gone.
Address swift_weak_target(const Runtime *runtime, uint64_t word);
// Frees whatever the globals still reach, so that only the leaks are left.
void swift_sweep(Runtime *runtime);
void swift_note_copy(Runtime *runtime);
// Which of the ways to take where Swift leaves something open.
unsigned swift_choose_openly(Runtime *runtime);
void swift_enter_value(Runtime *runtime);

// casts.c
bool swift_cast(Runtime *runtime, Datum to, Datum from);
// Gives an existential a box of its own, if it shares one.
void swift_unshare(Runtime *runtime, Datum existential);

// equality.c
bool swift_equal(Runtime *runtime, Datum left, Address right);
uint64_t swift_hash(Runtime *runtime, Datum value);

// arrays.c
typedef struct Elements {
    Address first;
    uint64_t count;
    const Layout *layout;
} Elements;

static inline Datum element_at(Elements elements, uint64_t index) {
    return (Datum){elements.layout, elements.first + index * layout_stride(elements.layout)};
}

// Those of a dictionary or a set are its entries.
Elements swift_elements(const Runtime *runtime, Datum collection);
// Its elements are zeros, yet to be set.
void swift_make_array(Runtime *runtime, Datum array, uint64_t count);
// Makes the buffer this array's alone, with room for so many elements.
void swift_own_buffer(Runtime *runtime, Datum array, uint64_t capacity, bool is_appending);
// The place of the next element in a dictionary's or a set's order, which Swift leaves open.
uint64_t swift_arbitrary_order(unsigned choice, uint64_t position, uint64_t count);

// strings.c
struct BuiltinCall;

typedef enum StringForm {
    STRING_SMALL,
    STRING_LITERAL,
    STRING_HEAP,
} StringForm;

// In a string's last byte. An optional has the numbers below these.
enum {
    STRING_MARK_HEAP = 0x40,
    STRING_MARK_LITERAL = 0x80,
    STRING_MARK_SMALL = 0xe0, // plus the length
};

typedef struct StringView {
    StringForm form;
    const char *bytes;
    size_t length;
    Address storage; // the literal or the block
} StringView;

StringView swift_string(const Runtime *runtime, Address string);
void swift_make_string(Runtime *runtime, Address string, const char *bytes, size_t length);
void swift_make_literal(Runtime *runtime, Address string, Address literal, size_t length);
int swift_compare_strings(Runtime *runtime, Address left, Address right);

StringView builtin_text(const struct BuiltinCall *call, size_t index);

// characters.c
// The form in which it is compared, in `normal`. Faults at a scalar whose rules we do not know.
StringView swift_normal_form(Runtime *runtime, StringView string, Text *normal);

// describe.c
void swift_write_number(Text *text, const Layout *layout, const uint8_t *bytes);
void swift_write_quoted(Text *text, StringView string);
// As print writes it. The program's code may run.
void swift_describe(Runtime *runtime, Text *text, Datum value);
// As debugPrint does.
void swift_reflect(Runtime *runtime, Text *text, Datum value);
// pointers.c. They follow the addresses that the program has seen from one block to the next.
void swift_note_allocated(Runtime *runtime, uint32_t tag);
void swift_note_freed(Runtime *runtime, uint32_t tag);

// format.c
void swift_format(const struct BuiltinCall *call);

// numbers.c
int64_t swift_integer(const Layout *layout, const uint8_t *bytes);
double swift_real(const Layout *layout, const uint8_t *bytes);

// interpret.c
void swift_execute(Machine *machine);
// Runs a routine to its end. Each argument is the address of what its parameter receives.
void swift_call_back(Runtime *runtime, const Routine *routine, const Address *arguments,
                     Address result);

// A library operation that runs on the host. Its arguments are borrowed; an inout one is the
// variable itself.
typedef struct BuiltinCall {
    Runtime *runtime;
    const Instruction *instruction;
    int variant;
    Datum result;
} BuiltinCall;

typedef struct Builtin {
    const char *name;
    void (*run)(const BuiltinCall *call);
    int variant;
} Builtin;

// Each ends in a row with no name.
extern const Builtin swift_number_builtins[];
extern const Builtin swift_string_builtins[];
extern const Builtin swift_array_builtins[];
extern const Builtin swift_character_builtins[];
extern const Builtin swift_pointer_builtins[];
extern const Builtin swift_mirror_builtins[];
extern const Builtin swift_system_builtins[];

Datum builtin_argument(const BuiltinCall *call, size_t index);
uint8_t *builtin_bytes(const BuiltinCall *call, size_t index);
int64_t builtin_integer(const BuiltinCall *call, size_t index);
// Gives an integer or a Bool.
void builtin_give(const BuiltinCall *call, uint64_t bits);

extern const Engine swift_engine;

#endif
