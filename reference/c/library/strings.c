// <string.h> and <strings.h>.
#include "reference/c/library/guest.h"

#include <string.h>

static uint64_t string_length(Machine *machine, Cell string, uint64_t most) {
    size_t length = 0;
    if (most) {
        memory_string(machine, string, most, &length);
    }
    return length;
}

static Cell native_strlen(const NativeCall *call) {
    return cell_of(string_length(call->machine, call->arguments[0], UINT64_MAX));
}

static Cell native_strnlen(const NativeCall *call) {
    return cell_of(string_length(call->machine, call->arguments[0], call->arguments[1].bits));
}

static Cell native_memmove(const NativeCall *call) {
    if (call->arguments[2].bits) {
        memory_copy(call->machine, call->arguments[0], call->arguments[1], call->arguments[2].bits);
    }
    return call->arguments[0];
}

static Cell native_memcpy(const NativeCall *call) {
    const uint64_t size = call->arguments[2].bits;
    native_memmove(call); // first, so that leaving an object is not reported as overlap
    guest_forbid_overlap(call, call->arguments[0], size, call->arguments[1], size);
    return call->arguments[0];
}

static void fill(Machine *machine, Cell start, uint8_t byte, uint64_t size) {
    if (size) {
        memset(memory_write(machine, start, size), byte, size);
    }
}

static Cell native_memset(const NativeCall *call) {
    fill(call->machine, call->arguments[0], call->arguments[1].bits, call->arguments[2].bits);
    return call->arguments[0];
}

// Copies at most `most` characters and a terminator, and gives the place of the terminator.
static Cell copy_string(const NativeCall *call, Cell to, Cell from, uint64_t most) {
    size_t length = 0;
    const char *bytes = most ? memory_string(call->machine, from, most, &length) : "";
    guest_forbid_overlap(call, to, length + 1, from, length + (length < most));
    guest_put_string(call->machine, to, bytes, length);
    return cell_offset(to, length);
}

static Cell native_stpcpy(const NativeCall *call) {
    return copy_string(call, call->arguments[0], call->arguments[1], UINT64_MAX);
}

static Cell native_strcpy(const NativeCall *call) {
    native_stpcpy(call);
    return call->arguments[0];
}

static Cell native_stpncpy(const NativeCall *call) {
    const Cell to = call->arguments[0];
    const Cell from = call->arguments[1];
    const uint64_t size = call->arguments[2].bits;
    const uint64_t length = string_length(call->machine, from, size);
    const uint64_t copied = length + (length < size);
    guest_forbid_overlap(call, to, copied, from, copied);
    guest_put_bytes(call->machine, to, memory_read(call->machine, from, length), length);
    fill(call->machine, cell_offset(to, length), 0, size - length);
    return cell_offset(to, length);
}

static Cell native_strncpy(const NativeCall *call) {
    native_stpncpy(call);
    return call->arguments[0];
}

static Cell concatenate(const NativeCall *call, uint64_t most) {
    const Cell to = call->arguments[0];
    const uint64_t length = string_length(call->machine, to, UINT64_MAX);
    copy_string(call, cell_offset(to, length), call->arguments[1], most);
    return to;
}

static Cell native_strcat(const NativeCall *call) {
    return concatenate(call, UINT64_MAX);
}

static Cell native_strncat(const NativeCall *call) {
    return concatenate(call, call->arguments[2].bits);
}

static Cell duplicate(const NativeCall *call, uint64_t most) {
    const uint64_t length = string_length(call->machine, call->arguments[0], most);
    const Cell copy = heap_allocate(call->machine, length + 1);
    copy_string(call, copy, call->arguments[0], length);
    return copy;
}

static Cell native_strdup(const NativeCall *call) {
    return duplicate(call, UINT64_MAX);
}

static Cell native_strndup(const NativeCall *call) {
    return duplicate(call, call->arguments[1].bits);
}

static bool is_all_unset(const uint8_t *states, uint64_t size) {
    while (size && !states[size - 1]) {
        size--;
    }
    return size == 0;
}

// Unset bytes may be padding, so they count as equal, unless one side has nothing else.
static Cell native_memcmp(const NativeCall *call) {
    Machine *machine = call->machine;
    const uint64_t size = call->arguments[2].bits;
    if (!size) {
        return cell_of(0);
    }
    const uint8_t *left_states;
    const uint8_t *right_states;
    const uint8_t *left = memory_peek(machine, call->arguments[0], size, &left_states);
    const uint8_t *right = memory_peek(machine, call->arguments[1], size, &right_states);
    for (uint64_t i = 0; i < size; i++) {
        if (left[i] != right[i] && left_states[i] && right_states[i]) {
            return cell_of(left[i] - right[i]);
        }
    }
    const bool is_left_unset = is_all_unset(left_states, size);
    if (is_left_unset != is_all_unset(right_states, size)) {
        memory_read(machine, call->arguments[is_left_unset ? 0 : 1], size);
    }
    return cell_of(0);
}

static Cell compare_strings(const NativeCall *call, uint64_t most, bool ignores_case) {
    for (uint64_t i = 0; i < most; i++) {
        int64_t left = guest_byte(call->machine, call->arguments[0], i);
        int64_t right = guest_byte(call->machine, call->arguments[1], i);
        if (ignores_case) {
            left = character_to_lower(left);
            right = character_to_lower(right);
        }
        if (left != right || !left) {
            return cell_of(left - right);
        }
    }
    return cell_of(0);
}

static Cell native_strcmp(const NativeCall *call) {
    return compare_strings(call, UINT64_MAX, false);
}

static Cell native_strncmp(const NativeCall *call) {
    return compare_strings(call, call->arguments[2].bits, false);
}

static Cell native_strcasecmp(const NativeCall *call) {
    return compare_strings(call, UINT64_MAX, true);
}

static Cell native_strncasecmp(const NativeCall *call) {
    return compare_strings(call, call->arguments[2].bits, true);
}

static Cell native_memchr(const NativeCall *call) {
    for (uint64_t i = 0; i < call->arguments[2].bits; i++) {
        if (guest_byte(call->machine, call->arguments[0], i) == (uint8_t)call->arguments[1].bits) {
            return cell_offset(call->arguments[0], i);
        }
    }
    return cell_of(0);
}

static Cell native_strchr(const NativeCall *call) {
    for (uint64_t i = 0;; i++) {
        const uint8_t byte = guest_byte(call->machine, call->arguments[0], i);
        if (byte == (uint8_t)call->arguments[1].bits) {
            return cell_offset(call->arguments[0], i);
        }
        if (!byte) {
            return cell_of(0);
        }
    }
}

static Cell native_strrchr(const NativeCall *call) {
    const char *string = guest_string(call->machine, call->arguments[0]);
    const char *found = strrchr(string, (uint8_t)call->arguments[1].bits);
    return found ? cell_offset(call->arguments[0], found - string) : cell_of(0);
}

static Cell native_strstr(const NativeCall *call) {
    const uint8_t *needle = (const uint8_t *)guest_string(call->machine, call->arguments[1]);
    for (uint64_t start = 0;; start++) {
        for (uint64_t i = 0;; i++) {
            if (!needle[i]) {
                return cell_offset(call->arguments[0], start);
            }
            const uint8_t byte = guest_byte(call->machine, call->arguments[0], start + i);
            if (!byte) {
                return cell_of(0);
            }
            if (byte != needle[i]) {
                break;
            }
        }
    }
}

// How many leading characters are all in the set, or all outside it.
static uint64_t span(Machine *machine, Cell string, Cell set, bool is_inside) {
    bool is_member[UINT8_MAX + 1] = {false};
    for (const char *member = guest_string(machine, set); *member; member++) {
        is_member[(uint8_t)*member] = true;
    }
    for (uint64_t i = 0;; i++) {
        const uint8_t byte = guest_byte(machine, string, i);
        if (!byte || is_member[byte] != is_inside) {
            return i;
        }
    }
}

static Cell native_strspn(const NativeCall *call) {
    return cell_of(span(call->machine, call->arguments[0], call->arguments[1], true));
}

static Cell native_strcspn(const NativeCall *call) {
    return cell_of(span(call->machine, call->arguments[0], call->arguments[1], false));
}

static Cell native_strpbrk(const NativeCall *call) {
    const Cell found = cell_offset(call->arguments[0], native_strcspn(call).integer);
    return guest_byte(call->machine, found, 0) ? found : cell_of(0);
}

// Cuts off the next token, and moves `rest` past it.
static Cell take_token(Machine *machine, Cell *rest, Cell separators) {
    const Cell token = cell_offset(*rest, span(machine, *rest, separators, true));
    *rest = cell_offset(token, span(machine, token, separators, false));
    if (rest->bits == token.bits) {
        return cell_of(0);
    }
    if (guest_byte(machine, *rest, 0)) {
        fill(machine, *rest, 0, 1);
        *rest = cell_offset(*rest, 1);
    }
    return token;
}

static Cell native_strtok(const NativeCall *call) {
    Cell *rest = &library_state(call->machine)->next_token;
    if (call->arguments[0].bits) {
        *rest = call->arguments[0];
    }
    return take_token(call->machine, rest, call->arguments[1]);
}

static Cell native_strtok_r(const NativeCall *call) {
    Cell rest = call->arguments[0];
    if (!rest.bits) {
        rest = guest_load(call->machine, call->arguments[2], TYPE_POINTER);
    }
    const Cell token = take_token(call->machine, &rest, call->arguments[1]);
    guest_store(call->machine, call->arguments[2], TYPE_POINTER, rest);
    return token;
}

#define TWO_STRINGS "const char *, const char *"

const LibraryEntry string_entries[] = {
    NATIVE("__size_t", "strlen", "const char *", native_strlen),
    NATIVE("__size_t", "strnlen", "const char *, __size_t", native_strnlen),
    NATIVE("void *", "memcpy", "void *, const void *, __size_t", native_memcpy),
    NATIVE("void *", "memmove", "void *, const void *, __size_t", native_memmove),
    NATIVE("void *", "memset", "void *, int, __size_t", native_memset),
    NATIVE("char *", "strcpy", "char *, const char *", native_strcpy),
    NATIVE("char *", "stpcpy", "char *, const char *", native_stpcpy),
    NATIVE("char *", "strncpy", "char *, const char *, __size_t", native_strncpy),
    NATIVE("char *", "stpncpy", "char *, const char *, __size_t", native_stpncpy),
    NATIVE("char *", "strcat", "char *, const char *", native_strcat),
    NATIVE("char *", "strncat", "char *, const char *, __size_t", native_strncat),
    NATIVE("char *", "strdup", "const char *", native_strdup),
    NATIVE("char *", "strndup", "const char *, __size_t", native_strndup),
    NATIVE("int", "memcmp", "const void *, const void *, __size_t", native_memcmp),
    NATIVE("int", "bcmp", "const void *, const void *, __size_t", native_memcmp),
    NATIVE("int", "strcmp", TWO_STRINGS, native_strcmp),
    NATIVE("int", "strcoll", TWO_STRINGS, native_strcmp),
    NATIVE("int", "strncmp", TWO_STRINGS ", __size_t", native_strncmp),
    NATIVE("int", "strcasecmp", TWO_STRINGS, native_strcasecmp),
    NATIVE("int", "strncasecmp", TWO_STRINGS ", __size_t", native_strncasecmp),
    NATIVE("void *", "memchr", "const void *, int, __size_t", native_memchr),
    NATIVE("char *", "strchr", "const char *, int", native_strchr),
    NATIVE("char *", "index", "const char *, int", native_strchr),
    NATIVE("char *", "strrchr", "const char *, int", native_strrchr),
    NATIVE("char *", "rindex", "const char *, int", native_strrchr),
    NATIVE("char *", "strstr", TWO_STRINGS, native_strstr),
    NATIVE("__size_t", "strspn", TWO_STRINGS, native_strspn),
    NATIVE("__size_t", "strcspn", TWO_STRINGS, native_strcspn),
    NATIVE("char *", "strpbrk", TWO_STRINGS, native_strpbrk),
    NATIVE("char *", "strtok", "char *, const char *", native_strtok),
    NATIVE("char *", "strtok_r", "char *, const char *, char **", native_strtok_r),
    DEFINED("char *", "strsep", "char **rest, const char *separators",
            "char *token = *rest;"
            "if (!token) { return 0; }"
            "char *end = strpbrk(token, separators);"
            "if (end) { *end++ = 0; }"
            "*rest = end;"
            "return token;"),
    DEFINED("__size_t", "strxfrm", "char *to, const char *from, __size_t size",
            "__size_t length = strlen(from);"
            "memcpy(to, from, length < size ? length + 1 : size);"
            "return length;"),
    DEFINED("void *", "mempcpy", "void *to, const void *from, __size_t size",
            "return (char *)memcpy(to, from, size) + size;"),
    DEFINED("void *", "memccpy", "void *to, const void *from, int last, __size_t size",
            "const char *found = memchr(from, last, size);"
            "void *end = mempcpy(to, from, found ? found - (const char *)from + 1 : size);"
            "return found ? end : 0;"),
    DEFINED("void", "bzero", "void *start, __size_t size", "memset(start, 0, size);"),
    DEFINED("void", "bcopy", "const void *from, void *to, __size_t size",
            "memmove(to, from, size);"),
    END_OF_ENTRIES,
};
