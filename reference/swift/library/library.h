// The part of Swift's standard library that programs can use, written in Swift. Each list of texts
// ends in NULL. A name that starts with `_` is hidden from programs, and `@builtin(name)` stands
// for an operation of the runtime. A body is checked only once a program uses it.
#ifndef REFERENCE_SWIFT_LIBRARY_LIBRARY_H
#define REFERENCE_SWIFT_LIBRARY_LIBRARY_H

extern const char *const swift_number_library[];
extern const char *const swift_collection_library[];
extern const char *const swift_string_library[];
extern const char *const swift_foundation_library[];

#endif
