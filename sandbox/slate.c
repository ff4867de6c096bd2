#include "sandbox/slate.h"

#include "reference/base/bounds.h"
#include "sandbox/process/pages.h"

#include <stdalign.h>
#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    WORK_BYTES = 1 << 20, // from the start of the face; a reply that is not in them comes next
    STRIDE_BYTES = 32 << 10,
};

// All of it is the child's word.
typedef struct Face {
    size_t used_bytes;
    size_t reply_start;
    size_t reply_length;
    alignas(max_align_t) char lent[];
} Face;

// Any other fork inherits this record, but not the memory.
static struct {
    pid_t owner;
    Face *face;
    size_t size;
    size_t reply_bytes;
} slate;

static char *face_at(size_t offset) {
    return (char *)slate.face + offset;
}

static bool map_anew(size_t size) {
    Face *face =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (face == MAP_FAILED) {
        return false;
    }
    if (slate.owner == getpid()) {
        munmap(slate.face, slate.size);
    }
    slate.owner = getpid();
    slate.face = face;
    slate.size = size;
    return true;
}

// A child that lies about what it used can only keep its own memory for another such child.
static void wipe(void) {
    if (slate.face->reply_start >= WORK_BYTES) {
        madvise(face_at(WORK_BYTES), slate.size - WORK_BYTES, MADV_REMOVE);
    }
    memset(slate.face, 0, smaller(slate.face->used_bytes, WORK_BYTES));
    *slate.face = (Face){0};
}

bool slate_hand_out(size_t reply_bytes) {
    slate.reply_bytes = reply_bytes;
    if (slate.owner != getpid() || slate.size < WORK_BYTES + reply_bytes) {
        return map_anew(WORK_BYTES + reply_bytes);
    }
    wipe();
    return madvise(slate.face, slate.size, MADV_DOFORK) == 0;
}

bool slate_take_back(Text *reply) {
    madvise(slate.face, slate.size, MADV_DONTFORK);
    const size_t length = slate.face->reply_length;
    text_append_bytes(reply, face_at(smaller(slate.face->reply_start, WORK_BYTES)),
                      smaller(length, slate.reply_bytes));
    return length <= slate.reply_bytes;
}

static const void *prepare_up_to(const void *end) {
    const size_t ready = slate.face->used_bytes;
    const size_t used = (size_t)((const char *)end - face_at(0));
    const size_t wanted = (used + STRIDE_BYTES - 1) / STRIDE_BYTES * STRIDE_BYTES;
    pages_fault_in(face_at(ready), wanted - ready);
    slate.face->used_bytes = wanted;
    return face_at(wanted);
}

void slate_lend(Arena *arena) {
    arena_lend(arena, slate.face->lent, WORK_BYTES - sizeof(Face));
    arena_prepare_lent(arena, prepare_up_to);
}

void slate_leave(const Text *reply) {
    slate.face->reply_start = (uintptr_t)reply->bytes - (uintptr_t)slate.face;
    slate.face->reply_length = reply->length;
    if (slate.face->reply_start >= WORK_BYTES) {
        memcpy(face_at(WORK_BYTES), text_string(reply), smaller(reply->length, slate.reply_bytes));
    }
}
