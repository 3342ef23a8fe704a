// Table-driven option parsing and --help, for every subcommand.
#ifndef UNWAIT_CLI_OPTIONS_H
#define UNWAIT_CLI_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

enum { EXIT_BAD_INPUT = 1, EXIT_BAD_USAGE = 2 };

// Points into argv. Whoever owns the list frees `items`.
typedef struct {
  const char **items;
  size_t count;
} StringList;

// Set exactly one of the pointers at the end. What it points to stays if the option is not given.
typedef struct {
  const char *name;        // without the dashes
  char letter;             // the short spelling, or 0
  const char *aliases[2];  // other tools' long spellings
  const char *value;       // for --help: "FILE", or for a choice "first|second"
  const char *help;
  const char *implied;  // for a choice that may be left out, the word that it then is...
  const char *shown;    // ...and what --help shows in place of `value`

  bool *flag;
  const char **text;
  const char **joined;  // the option may repeat: its values with commas between, for free()
  int *choice;          // the index of the word in `value`
  int *count;           // at least 1
  StringList *list;     // the option may repeat, and commas separate items
} Option;

typedef struct {
  const char *command;    // "unwait run"
  const char *operands;   // "FILE [ARG...]"
  const char *summary;    // one line
  const Option *options;  // ends with {0}
  bool stop_at_operand;   // what follows the first operand is not ours to parse
  void (*print_more_help)(void);
} Usage;

// Stores the options' values from argv[1...], moves the operands to the end of `argv` and returns
// the index of the first. Exits after --help or bad usage.
int options_parse(const Usage *usage, int argc, char **argv);

// Reports bad usage, points to --help and exits.
_Noreturn void usage_error(const Usage *usage, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

// Exits if `target` is not NULL and names something unknown.
void require_known_target(const char *target);

// The --form option, for an `int *` that receives an UnwaitForm.
#define OPTION_FORM(form) \
  { "form", .value = "generator|state-machine", .help = "default: generator", .choice = (form) }

#endif
