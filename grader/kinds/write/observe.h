// Runs code through a trial's tests in the simulator, and notes what it does.
#ifndef GRADER_KINDS_WRITE_OBSERVE_H
#define GRADER_KINDS_WRITE_OBSERVE_H

#include "grader/kinds/write/trial.h"

Observations trial_observe(Arena *arena, const Trial *trial);

#endif
