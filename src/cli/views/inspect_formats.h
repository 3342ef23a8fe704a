// The four ways to write an inspection.
#ifndef UNWAIT_CLI_INSPECT_FORMATS_H
#define UNWAIT_CLI_INSPECT_FORMATS_H

#include "unwait.h"

// A file in both forms, whose functions have the same indices.
typedef struct {
  const char *name;
  const UnwaitInspection *generator;   // its result has no code if the file is refused
  const UnwaitInspection *machine;     // NULL if that form refuses the file
  const UnwaitResult *machine_result;  // even then, for its diagnostics
  UnwaitInspection *owned[2];          // by UnwaitForm
  struct {
    uint32_t *items;
    size_t count;
  } chosen;  // the functions to show
} Inspected;

// Inspects `source` in both forms, and chooses no function yet. Borrows it and the file's name.
Inspected inspect_both_forms(const char *source, size_t length, UnwaitOptions options);
void inspected_free(Inspected *file);

// "name", "Class.name" or "(anonymous)". The caller frees it.
char *function_title(const UnwaitFunction *function);

extern const char *const EDGE_NAMES[];

void show_inspected(const Inspected *file);
void print_inspected_dot(const Inspected *file);

// The caller frees it.
char *inspected_json(const Inspected *file, bool is_for_page);

// For a page: the token's kind, plus 8 if it is new.
static inline uint32_t token_style(const UnwaitToken *token) {
  return token->kind + (token->is_new ? 8 : 0);
}

#endif
