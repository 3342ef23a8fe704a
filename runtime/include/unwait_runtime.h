// Runs JavaScript programs: each file is lowered, then evaluated by QuickJS on our own Promise,
// microtask queue and event loop. A process runs one program, on its main thread.
#ifndef UNWAIT_RUNTIME_H
#define UNWAIT_RUNTIME_H

#include <stdbool.h>
#include <stddef.h>

#include "unwait.h"

typedef enum { UNWAIT_LOOP_NODE, UNWAIT_LOOP_NODE10, UNWAIT_LOOP_BROWSER } UnwaitLoop;

// How a program runs. All zeroes gives the defaults.
typedef struct {
  UnwaitLoop loop;
  UnwaitForm form;
  bool virtual_time;    // jump to the next timer instead of waiting for it
  size_t memory_limit;  // in bytes; 0 for none
} UnwaitSettings;

typedef struct {
  const char *path;    // the entry file, or with `source` a name for it such as "[eval]"
  const char *source;  // NULL to read `path`
  size_t source_length;
  int argc;  // the program's own arguments
  char **argv;
  void (*on_read)(const char *path);  // is told of each file that is read for it; may be NULL
} UnwaitProgram;

// Runs the program to its end and returns its exit status. Errors go to standard error.
// process.exit(), an uncaught error and running out of memory end the process instead.
int unwait_run(const UnwaitProgram *program, const UnwaitSettings *settings);

// The bytes of an executable that runs the program: a copy of the running one, followed by the
// program and every file that it names in `require` or `import`. The caller frees the result.
// Errors go to standard error and give NULL.
char *unwait_compile(const UnwaitProgram *program, const UnwaitSettings *settings, size_t *size);

// If the running executable was made by unwait_compile(), runs its program, stores the exit status
// and returns true.
bool unwait_run_embedded(int argc, char **argv, int *status);

#endif
