#include "options.h"

#include <getopt.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "alloc.h"
#include "files.h"
#include "unwait.h"

// getopt_long() returns a short option's letter, and a long one's index plus FIRST_INDEX.
enum { FIRST_INDEX = 256, MAX_OPTIONS = 32, HELP_COLUMN = 40 };

typedef struct {
  char letters[2 * MAX_OPTIONS + 4];
  struct option names[3 * MAX_OPTIONS + 2];
} GetoptTables;

void usage_error(const Usage *usage, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fputs("unwait: error: ", stderr);
  vfprintf(stderr, format, arguments);
  va_end(arguments);
  fprintf(stderr, "\n help: `%s --help` lists the options\n", usage->command);
  exit(EXIT_BAD_USAGE);
}

void require_known_target(const char *target) {
  if (!target) return;
  UnwaitResult *result = must_have(unwait_check("", 0, &(UnwaitOptions){.target = target}));
  bool is_known = result->code;
  if (!is_known) {
    fprintf(stderr, "unwait: error: %s\n help: %s\n", result->diagnostics->message,
            result->diagnostics->help);
  }
  unwait_result_free(result);
  if (!is_known) exit(EXIT_BAD_USAGE);
}

static void print_option(const Option *option) {
  int width = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
  width += option->shown ? printf("--%s%s", option->name, option->shown)
                         : printf("--%s %s", option->name, option->value ? option->value : "");
  if (width > HELP_COLUMN - 2) width = printf("\n") - 1;
  printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

static _Noreturn void print_help(const Usage *usage) {
  printf("Usage: %s [OPTION...] %s\n%s\n\nOptions:\n", usage->command, usage->operands,
         usage->summary);
  for (const Option *option = usage->options; option->name; option++) print_option(option);
  print_option(&(Option){"help", 'h', .help = "show this text"});
  if (usage->print_more_help) usage->print_more_help();
  exit(finish_printing(EXIT_SUCCESS));
}

// -1 if `given` is none of the option's words.
static int find_choice(const Option *option, const char *given) {
  const char *word = option->value;
  for (int index = 0; *word; index++) {
    size_t length = strcspn(word, "|");
    if (strlen(given) == length && memcmp(word, given, length) == 0) return index;
    word += length + (word[length] == '|');
  }
  return -1;
}

static int parse_choice(const Usage *usage, const Option *option, const char *given) {
  int index = find_choice(option, given);
  if (index < 0) usage_error(usage, "--%s takes %s, not `%s`", option->name, option->value, given);
  return index;
}

static int parse_count(const Usage *usage, const Option *option, const char *given) {
  char *end = NULL;
  long count = strtol(given, &end, 10);
  if (*end || count < 1 || count > INT_MAX) {
    usage_error(usage, "--%s takes a whole number from 1 up, not `%s`", option->name, given);
  }
  return (int)count;
}

static void add_items(StringList *list, char *given) {
  char *rest = NULL;
  for (char *item = strtok_r(given, ",", &rest); item; item = strtok_r(NULL, ",", &rest)) {
    list_push(list, item);
  }
}

static void join(const char **joined, const char *given) {
  char *longer = *joined ? formatted("%s,%s", *joined, given) : copy_of(given);
  free((char *)*joined);
  *joined = longer;
}

static void store(const Usage *usage, const Option *option, char *given) {
  if (option->flag) *option->flag = true;
  if (option->text) *option->text = given;
  if (option->joined) join(option->joined, given);
  if (option->choice) *option->choice = parse_choice(usage, option, given);
  if (option->count) *option->count = parse_count(usage, option, given);
  if (option->list) add_items(option->list, given);
}

static void fill_tables(const Usage *usage, GetoptTables *tables) {
  char *letter = stpcpy(tables->letters, usage->stop_at_operand ? "+:h" : ":h");
  struct option *name = tables->names;
  *name++ = (struct option){"help", no_argument, NULL, 'h'};
  for (int index = 0; index < MAX_OPTIONS && usage->options[index].name; index++) {
    const Option *option = &usage->options[index];
    if (option->letter) *letter++ = option->letter;
    if (option->letter && !option->flag && !option->implied) *letter++ = ':';
    const char *spellings[] = {option->name, option->aliases[0], option->aliases[1], NULL};
    for (const char **spelling = spellings; *spelling; spelling++) {
      int argument = option->flag      ? no_argument
                     : option->implied ? optional_argument
                                       : required_argument;
      *name++ = (struct option){*spelling, argument, NULL, FIRST_INDEX + index};
    }
  }
}

static const Option *find_option(const Usage *usage, int code) {
  if (code >= FIRST_INDEX) return &usage->options[code - FIRST_INDEX];
  for (const Option *option = usage->options; option->name; option++) {
    if (code && option->letter == code) return option;
  }
  return NULL;
}

static _Noreturn void report_bad_option(const Usage *usage, const char *argument) {
  const Option *option = find_option(usage, optopt);
  if (option && option->flag) usage_error(usage, "--%s takes no value", option->name);
  if (option) usage_error(usage, "--%s needs a value: %s", option->name, option->value);
  if (optopt && optopt != 'h') usage_error(usage, "unknown option `-%c`", optopt);
  usage_error(usage, "unknown option `%s`", argument);
}

int options_parse(const Usage *usage, int argc, char **argv) {
  GetoptTables tables = {0};
  fill_tables(usage, &tables);
  for (int code; (code = getopt_long(argc, argv, tables.letters, tables.names, NULL)) != -1;) {
    if (code == 'h') print_help(usage);
    const Option *option = find_option(usage, code);
    if (!option) report_bad_option(usage, argv[optind - 1]);
    if (option->implied && !optarg) {
      bool follows = optind < argc && find_choice(option, argv[optind]) >= 0;
      *option->choice = find_choice(option, follows ? argv[optind++] : option->implied);
    } else {
      store(usage, option, optarg);
    }
  }
  return optind;
}
