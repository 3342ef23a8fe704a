#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "options.h"

#ifdef __EMSCRIPTEN__
static int needs_linux(int argc, char **argv) {
  (void)argc;
  fprintf(
      stderr,
      "unwait: error: `%s` needs Linux, and a package that was built for this processor and libc\n"
      " help: lowering, `check` and `helpers` work on any system\n",
      argv[0]);
  return EXIT_BAD_USAGE;
}
#define ON_LINUX(main) needs_linux
#else
#include "unwait_runtime.h"
#define ON_LINUX(main) main
#endif

typedef struct {
  const char *name;
  int (*main)(int argc, char **argv);
  const char *summary;
} Command;

static const Command COMMANDS[] = {
    {"run", ON_LINUX(run_main), "run a program on our own Promise and event loop"},
    {"compile", ON_LINUX(compile_main), "write a program and the runtime as one executable"},
    {"inspect", ON_LINUX(inspect_main), "show each async function beside its lowered forms"},
    {"trace", ON_LINUX(trace_main), "run a program, and show each step of the event loop"},
    {"explore", ON_LINUX(explore_main), "find every order that a program can print in"},
    {"check", check_main, "report syntax errors, and what a target lacks"},
    {"helpers", helpers_main, "print the script that --helpers global needs"},
    {0},
};

static const Command *find_command(const char *name) {
  for (const Command *command = COMMANDS; command->name; command++) {
    if (strcmp(name, command->name) == 0) return command;
  }
  return NULL;
}

bool is_command(const char *name) {
  return find_command(name) != NULL;
}

void print_commands(void) {
  puts("\nOther commands (`unwait COMMAND --help` describes each):");
  for (const Command *command = COMMANDS; command->name; command++) {
    printf("  %-10s%s\n", command->name, command->summary);
  }
}

int main(int argc, char **argv) {
#ifndef __EMSCRIPTEN__
  int status;
  if (unwait_run_embedded(argc, argv, &status)) return status;
#endif
  const Command *command = argc > 1 ? find_command(argv[1]) : NULL;
  return command ? command->main(argc - 1, argv + 1) : lower_main(argc, argv);
}
