// Names for the helpers and temporaries that lowered code refers to, and the helpers' declarations.
#ifndef UNWAIT_LOWER_HELPER_USE_H
#define UNWAIT_LOWER_HELPER_USE_H

#include "base/unit.h"
#include "helper_table.h"  // generated from src/helpers: HELPER_SPAWN for `$spawn`, and so on
#include "lower/shared_helpers.h"

// The global object through which the runtime provides its helpers.
#define NATIVE_OBJECT "__unwait"

// A place where helpers get declared: the file, or a self-contained function.
typedef struct HelperScope {
  struct HelperScope *outer;
  uint8_t used[HELPER_COUNT], count;  // in the order of their first use
  bool has[HELPER_COUNT];
} HelperScope;

typedef struct {
  Unit *unit;
  const char *prefix;  // starts every generated name, and occurs nowhere in the source
  HelperScope file, *scope;
  const char *names[HELPER_COUNT];
  SharedHelpers shared;
  bool names_shared;
} HelperUse;

void helpers_init(HelperUse *use, Unit *unit, bool is_module);

// The expression that names `helper`, which is thereby declared in the current scope.
const char *helper_name(HelperUse *use, Helper helper);

// Helpers named from here until the matching close belong to a self-contained function.
void helpers_open_scope(HelperUse *use);

// Returns their declarations, on one line, to be put anywhere in that function's body.
const char *helpers_close_scope(HelperUse *use);

// The statement for the start of the file that brings in the shared helpers, or "".
const char *helpers_import(const HelperUse *use);

// The declarations for the end of the file.
Slice helpers_for_file(HelperUse *use);

#endif
