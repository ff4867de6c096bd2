// Notations that name each call once.
#ifndef GRADER_ANSWERS_TRACE_EVENTS_H
#define GRADER_ANSWERS_TRACE_EVENTS_H

#include "grader/answers/trace/builder.h"

// `push foo(3)` and `pop`, or sentences such as "foo(3) calls foo(2)" and "foo(2) returns".
void events_build(Builder *builder, const TraceLines *lines);

// Each call indented under its caller.
void indented_tree_build(Builder *builder, const TraceLines *lines);

// Lines in any order that each give a caller and all its calls: "foo(3) calls: foo(2), foo(1)".
void call_lists_build(Builder *builder, const TraceLines *lines);

#endif
