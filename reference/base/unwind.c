#include "reference/base/unwind.h"

#include <setjmp.h>
#include <stddef.h>

struct Landing {
    jmp_buf place;
    volatile int value;
};

int unwind_catch(Landing **landing, void (*work)(void *context), void *context) {
    Landing here;
    here.value = 0;
    if (setjmp(here.place) == 0) {
        *landing = &here;
        work(context);
    }
    *landing = NULL;
    return here.value;
}

void unwind_to(Landing *landing, int value) {
    landing->value = value;
    longjmp(landing->place, 1);
}
