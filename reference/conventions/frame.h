// Facts about a frame's shape that its layout, its wording and its checking share.
#ifndef REFERENCE_CONVENTIONS_FRAME_H
#define REFERENCE_CONVENTIONS_FRAME_H

#include "reference/conventions/convention.h"

// Up to this, a local's alignment counts from FP and never moves FP itself.
enum {
    FRAME_ORDINARY_ALIGNMENT = 8
};

// `field_count` if the shape has no such field.
size_t frame_field_index(const FrameShape *shape, FrameField field);
bool frame_has_field(const FrameShape *shape, FrameField field);
// The locals together take a whole number of slots of this size.
uint64_t frame_first_slot_size(const Convention *convention);

#endif
