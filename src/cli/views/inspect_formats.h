// The four ways to write an inspection.
#ifndef UNWAIT_CLI_INSPECT_FORMATS_H
#define UNWAIT_CLI_INSPECT_FORMATS_H

#include "unwait.h"

// A file in both forms, whose functions have the same indices.
typedef struct {
  const char *name;
  const UnwaitInspection *generator;
  const UnwaitInspection *machine;  // NULL if that form refuses the file
  struct {
    uint32_t *items;
    size_t count;
  } chosen;  // the functions to show
} Inspected;

// "name", "Class.name" or "(anonymous)". The caller frees it.
char *function_title(const UnwaitFunction *function);

extern const char *const EDGE_NAMES[];

void show_inspected(const Inspected *file);
void print_inspected_json(const Inspected *file);
void print_inspected_dot(const Inspected *file);
int write_inspected_page(const Inspected *file, const char *path);  // returns the exit status

#endif
