// `unwait explore`: every order that a program can print in.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "commands.h"
#include "run.h"
#include "views/display.h"
#include "views/explore_formats.h"

enum { ALL_MODELS = MODEL_COUNT };

static int present(const LoopReport *reports, int count, const UnwaitBounds *bounds, bool json) {
  const UnwaitOutcome *first = reports->found.outcomes.items;
  if (first->ending.how == UNWAIT_RUN_NOT_LOADED) {
    fwrite(first->errors.items, 1, first->errors.count, stderr);
    return EXIT_BAD_INPUT;
  }
  (json ? print_explored_json : show_explored)(reports, count, bounds);
  bool fails = false;
  for (int i = 0; i < count; i++) fails |= count_failures(&reports[i].found) > 0;
  int status = finish_printing(fails ? EXIT_FAILURE : EXIT_SUCCESS);
  for (int i = 0; i < count; i++) {
    if (!reports[i].found.refusal) continue;
    fprintf(stderr, "unwait: warning: explore runs the program many times, so it refused %s\n",
            reports[i].found.refusal);
    break;
  }
  return status;
}

// For a command that can be pasted into a shell. What would need quotes is left to the reader.
static const char *operands_of(const UnwaitProgram *program) {
  static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_./-";
  const char *path = program->path;
  return program->argc || *path == '-' || path[strspn(path, PLAIN)] ? "..." : path;
}

int explore_main(int argc, char **argv) {
  RunOptions run = {0};
  const char *code = NULL;
  bool json = false, tries_all = false;
  int runs = 10000, seconds = 10, stall = 30, seeds = 20;
  const Option options[] = {
      OPTION_EVAL(&code),
      {"loop", .value = "node|node10|browser|all", .help = "whose event loop to follow",
       .choice = &run.loop},
      OPTION_FORM(&run.form),
      {"json", .help = "print an array with an object for each outcome", .flag = &json},
      {"stall", .value = "MS", .help = "how long the process may be held up; default: 30",
       .count = &stall},
      {"seeds", .value = "N", .help = "to try for Math.random; default: 20", .count = &seeds},
      {"no-prune", .help = "also run the orders that lead to a known state", .flag = &tries_all},
      {"max-runs", .value = "N", .help = "stop the search here; default: 10000", .count = &runs},
      {"timeout", .value = "SECONDS", .help = "or here; default: 10", .count = &seconds},
      {0},
  };
  const Usage usage = {"unwait explore", "FILE|- [-- ARG...]",
                       "Finds every order that a program can print in, and exits 1 if one fails.",
                       .options = options};
  int first = options_parse(&usage, argc, argv);
  Contents input = {0};
  UnwaitProgram program = program_from(&usage, code, argc - first, argv + first, &input);
  int count = run.loop == ALL_MODELS ? MODEL_COUNT : 1;
  UnwaitBounds bounds = {runs, (double)seconds / count, stall, seeds, tries_all};
  LoopReport reports[MODEL_COUNT];
  display_start();
  for (int i = 0; i < count; i++) {
    UnwaitSettings settings = run_settings(&run);
    if (count > 1) settings.loop = i;
    reports[i] = (LoopReport){LOOP_NAMES[settings.loop], operands_of(&program),
                              unwait_explore(&program, &settings, &bounds)};
  }
  int status = present(reports, count, &bounds, json);
  for (int i = 0; i < count; i++) unwait_exploration_free(&reports[i].found);
  free(input.data);
  return status;
}
