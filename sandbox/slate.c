#include "sandbox/slate.h"

#include "reference/base/bounds.h"
#include "sandbox/process/child.h"
#include "sandbox/process/pages.h"

#include <pthread.h>
#include <stdalign.h>
#include <stdint.h>
#include <sys/mman.h>

enum {
    WORK_BYTES = 1 << 20, // from the start of the face; a reply that is not in them comes next
    STRIDE_BYTES = 32 << 10,
    USES_BEFORE_JOINING = 8, // clearing a huge page costs what a few children save by it
};

// All of it is the child's word.
typedef struct Face {
    size_t used_bytes;
    size_t reply_start;
    size_t reply_length;
    char problem[CHILD_PROBLEM_BYTES];
    alignas(max_align_t) char lent[];
} Face;

static struct {
    Face *face;
    size_t size;
    size_t reply_bytes;
    size_t uses;
    bool is_joined;
} slate;

static char *face_at(size_t offset) {
    return (char *)slate.face + offset;
}

static void give_up(void) {
    pages_unmap(slate.face, slate.size);
    memset(&slate, 0, sizeof slate);
}

// The child that it is meant for is not started by fork(), and so keeps it.
static bool map_anew(size_t size) {
    static bool is_kept_from_forks;
    is_kept_from_forks = is_kept_from_forks || pthread_atfork(NULL, NULL, give_up) == 0;
    give_up();
    slate.face = is_kept_from_forks ? pages_map_shared(size) : NULL;
    slate.size = slate.face ? size : 0;
    return slate.face != NULL;
}

// A child that lies about what it used can only keep its own memory for another such child.
static void wipe(void) {
    if (slate.face->reply_start >= WORK_BYTES) {
        madvise(face_at(WORK_BYTES), slate.size - WORK_BYTES, MADV_REMOVE);
        slate.uses = 0; // that splits a huge page
        slate.is_joined = false;
    }
    memset(slate.face, 0, smaller(slate.face->used_bytes, WORK_BYTES));
    *slate.face = (Face){0};
}

bool slate_hand_out(size_t reply_bytes) {
    if (slate.size >= WORK_BYTES + reply_bytes) {
        wipe();
    } else if (!map_anew(WORK_BYTES + reply_bytes)) {
        return false;
    }
    slate.reply_bytes = reply_bytes;
    if (++slate.uses == USES_BEFORE_JOINING) {
        slate.is_joined = pages_join(slate.face, smaller(slate.size, PAGES_HUGE_BYTES));
    }
    return true;
}

char *slate_problem(void) {
    return slate.face->problem;
}

bool slate_take_back(Text *reply) {
    const size_t length = slate.face->reply_length;
    text_append_bytes(reply, face_at(smaller(slate.face->reply_start, WORK_BYTES)),
                      smaller(length, slate.reply_bytes));
    return length <= slate.reply_bytes;
}

static const void *prepare_up_to(const void *end) {
    const size_t ready = slate.face->used_bytes;
    const size_t used = (size_t)((const char *)end - face_at(0));
    const size_t wanted = align_up(used, STRIDE_BYTES);
    if (!slate.is_joined) {
        pages_fault_in(face_at(ready), wanted - ready);
    }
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
