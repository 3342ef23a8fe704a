#include <stdio.h>
#include <string.h>

#include "commands.h"
#include "unwait_runtime.h"

typedef struct {
  const char *name;
  int (*main)(int argc, char **argv);
  const char *summary;
} Command;

static const Command COMMANDS[] = {
    {"run", run_main, "run a program on our own Promise and event loop"},
    {"compile", compile_main, "write a program and the runtime as one executable"},
    {"inspect", inspect_main, "show each async function beside its lowered forms"},
    {"trace", trace_main, "run a program, and show each step of the event loop"},
    {"explore", explore_main, "find every order that a program can print in"},
    {"check", check_main, "report syntax errors, and write nothing"},
    {"helpers", helpers_main, "print the script that --helpers global needs"},
    {0},
};

void print_commands(void) {
  puts("\nOther commands (`unwait COMMAND --help` describes each):");
  for (const Command *command = COMMANDS; command->name; command++) {
    printf("  %-10s%s\n", command->name, command->summary);
  }
}

int main(int argc, char **argv) {
  int status;
  if (unwait_run_embedded(argc, argv, &status)) return status;
  for (const Command *command = COMMANDS; argc > 1 && command->name; command++) {
    if (strcmp(argv[1], command->name) == 0) return command->main(argc - 1, argv + 1);
  }
  return lower_main(argc, argv);
}
