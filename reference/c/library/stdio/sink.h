// Where formatted output goes. One call's output is delivered in one piece unless it is very long.
#ifndef REFERENCE_C_LIBRARY_STDIO_SINK_H
#define REFERENCE_C_LIBRARY_STDIO_SINK_H

#include "reference/c/library/stdio/stream.h"

typedef struct Sink {
    Machine *machine;
    Stream *stream; // NULL when writing to `array`
    Cell array;
    uint64_t room; // the most characters to store in the array
    bool is_wide;  // it is given UTF-8, and counts and stores wide characters
    bool has_failed;
    uint64_t count; // characters so far, stored or not
    uint64_t stored;
    Text *pending;
} Sink;

// How many characters the sink makes of these bytes.
uint64_t sink_measure(const Sink *sink, const char *bytes, size_t length);
void sink_put(Sink *sink, const char *bytes, size_t length);
// Does nothing for a count below 1.
void sink_repeat(Sink *sink, char byte, int64_t count);
void sink_flush(Sink *sink);
// Ends what is stored in the array.
void sink_terminate(const Sink *sink);

#endif
