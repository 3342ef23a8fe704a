// The three ways to write a trace.
#ifndef UNWAIT_CLI_TRACE_FORMATS_H
#define UNWAIT_CLI_TRACE_FORMATS_H

#include "unwait_trace.h"

typedef struct {
  char *name;  // as short as tells it from the others
  char *text;
  size_t length;
} TracedFile;

// What is known of a trace, so far.
typedef struct {
  struct {
    TracedFile *items;  // the entry comes first
    size_t count;
  } files;
  struct {
    UnwaitFinding **items;
    size_t count;
  } findings;
  bool shows_all;  // the steps inside dependencies and built-in modules too
  const char *loop;
  const char *page_path;
  uint32_t steps;
  UnwaitEnding ending;
  char *summary;  // of the ending, as a sentence
} Trace;

// A format keeps its own state, for the one trace that a process makes.
typedef struct {
  void (*add)(const Trace *trace, const UnwaitStep *step);
  int (*finish)(const Trace *trace);  // returns the exit status
} TraceFormat;

extern const TraceFormat TRACE_AS_TEXT, TRACE_AS_EVENTS, TRACE_AS_PAGE;

#endif
