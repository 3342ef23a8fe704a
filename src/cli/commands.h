// The subcommands, one to a file. Each gets its own name as argv[0] and returns the exit status.
#ifndef UNWAIT_CLI_COMMANDS_H
#define UNWAIT_CLI_COMMANDS_H

#include <stdbool.h>

// What `unwait` does when the first argument names no subcommand.
int lower_main(int argc, char **argv);

int run_main(int argc, char **argv);
int compile_main(int argc, char **argv);
int inspect_main(int argc, char **argv);
int trace_main(int argc, char **argv);
int explore_main(int argc, char **argv);
int check_main(int argc, char **argv);
int helpers_main(int argc, char **argv);

bool is_command(const char *name);

// Lists the subcommands for --help.
void print_commands(void);

#endif
