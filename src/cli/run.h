// The options that say how a program runs, for each subcommand that runs one.
#ifndef UNWAIT_CLI_RUN_H
#define UNWAIT_CLI_RUN_H

#include "files.h"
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

#define OPTION_EVAL(code) \
  {"eval", 'e', .value = "CODE", .help = "take CODE instead of a file", .text = (code)}
// clang-format on

extern const char *const LOOP_NAMES[];  // by UnwaitLoop

UnwaitSettings run_settings(const RunOptions *options);

// The program that `-e code` or else the first operand names, with the others as its arguments.
// Standard input is read into `input`. Exits on failure, as the next does.
UnwaitProgram program_from(const Usage *usage, const char *code, int count, char **operands,
                           Contents *input);

// Makes the file at `path`, read into `input`, the program's source.
void read_program(const char *path, UnwaitProgram *program, Contents *input);

#endif
