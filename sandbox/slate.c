#include "sandbox/slate.h"

#include "sandbox/pages.h"

#include <stdalign.h>
#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    LENT_BYTES = 512 << 10,
    KEPT_BYTES = 128 << 10,
    USUAL_BYTES = 64 << 10, // what reading a short sheet takes
};

// All of it is the child's word.
typedef struct Face {
    size_t reply_start; // one that is not in the lent bytes comes right after them
 size_t reply_length;
 alignas(max_align_t) char bytes[];
} Face;

struct Slate {
    pid_t owner;
    Face *face;
    size_t size;
    size_t reply_bytes;
};

static void wipe(const Slate *slate) {
    char *bytes = (char *)slate->face;
    memset(bytes, 0, KEPT_BYTES);
    madvise(bytes + KEPT_BYTES, slate->size - KEPT_BYTES, MADV_REMOVE);
}

Slate *slate_hand_out(size_t reply_bytes) {
    // A fork inherits this record, but not the memory.
    static Slate slate;
    const pid_t self = getpid();
    const size_t size = sizeof(Face) + LENT_BYTES + reply_bytes;
    if (slate.owner == self && slate.size >= size) {
        wipe(&slate);
        madvise(slate.face, slate.size, MADV_DOFORK);
    } else {
        Face *face = mmap(NULL, size, PROT_READ | PROT_WRITE,
                          MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
        if (face == MAP_FAILED) {
            return NULL;
        }
        if (slate.owner == self) {
            munmap(slate.face, slate.size);
        }
        slate = (Slate){self, face, .size = size};
    }
    slate.reply_bytes = reply_bytes;
    return &slate;
}

bool slate_take_back(Slate *slate, Text *reply) {
    madvise(slate->face, slate->size, MADV_DONTFORK);
    const size_t start = slate->face->reply_start;
const size_t length = slate->face->reply_length;
    const bool is_whole = length <= slate->reply_bytes;
    text_append_bytes(reply, slate->face->bytes + (start < LENT_BYTES ? start : LENT_BYTES), is_whole ? length : slate->reply_bytes);
    return is_whole;
}

void slate_lend(const Slate *slate, Arena *arena) {
    pages_fault_in(slate->face, USUAL_BYTES);
    arena_lend(arena, slate->face->bytes, LENT_BYTES);
}

void slate_leave(const Slate *slate, const Text *reply) {
    Face *face = slate->face;
    face->reply_start = (uintptr_t)reply->bytes - (uintptr_t)face->bytes;
    face->reply_length = reply->length;
    if (face->reply_start >= LENT_BYTES) {
        memcpy(face->bytes + LENT_BYTES, text_string(reply), reply->length < slate->reply_bytes ? reply->length : slate->reply_bytes);
    }
}
