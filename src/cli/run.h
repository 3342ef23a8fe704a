// The options that say how a program runs, for each subcommand that runs one.
#ifndef UNWAIT_CLI_RUN_H
#define UNWAIT_CLI_RUN_H

#include "options.h"
#include "unwait_runtime.h"

// All zeroes gives the defaults.
typedef struct {
  int loop, form, megabytes;
  bool virtual_time;
} RunOptions;

// Entries for a table of options, which fill the RunOptions at `run`.
// clang-format off
#define RUN_OPTIONS(run)                                                                      \
  {"loop", .value = "node|node10|browser", .help = "whose event loop to follow",              \
   .choice = &(run)->loop},                                                                   \
  OPTION_FORM(&(run)->form),                                                                  \
  {"virtual-time", .help = "jump to the next timer instead of waiting for it",                \
   .flag = &(run)->virtual_time},                                                             \
  {"memory-limit", .value = "MB", .help = "end the program if its heap grows past this",      \
   .count = &(run)->megabytes}
// clang-format on

UnwaitSettings run_settings(const RunOptions *options);

#endif
