// Names for the helpers that lowered code refers to, and the helpers' declarations.
#ifndef UNWAIT_PRINT_HELPER_USE_H
#define UNWAIT_PRINT_HELPER_USE_H

#include "base/unit.h"
#include "helper_table.h"  // generated from src/helpers: HELPER_SPAWN for `$spawn`, and so on

// The global object through which the runtime provides its helpers.
#define NATIVE_OBJECT "__unwait"

// A bit for each of `helper_globals`, the built-ins that helpers name.
typedef uint32_t GlobalSet;

// A place where helpers get declared: the file, or a function that is sent elsewhere as text.
typedef struct HelperScope {
  struct HelperScope *outer;
  GlobalSet shadowed;                 // the program has variables of these names there
  uint8_t used[HELPER_COUNT], count;  // in the order of their first use
  bool has[HELPER_COUNT];
  bool carried[HELPER_COUNT];  // the text of an async function must bring it along
} HelperScope;

typedef struct {
  Unit *unit;
  const char *prefix;  // starts every generated name, and occurs nowhere in the source
  HelperScope file, *scope;
  const char *names[HELPER_COUNT];
  const char *holder;  // the object that has the shared helpers, or NULL
  const char *import;  // the statement that makes it, or ""
  bool names_holder;
  uint32_t uses;        // how often a helper of the file has been named
  uint32_t open_texts;  // how many async functions that have a text are being printed
  bool guards_promise;  // the file may patch Promise, and starts with HELPER_KEEP_PROMISE
} HelperUse;

// A script that has a `require` of its own cannot import the helpers, and declares them instead.
void helpers_init(HelperUse *use, Unit *unit, bool is_module, bool declares_require);

// The expression that names `helper`, which is thereby declared in the current scope.
const char *helper_name(HelperUse *use, Helper helper);

// Says that a later pass will name a helper here.
void helpers_expect(HelperUse *use);

// Helpers named from here until the matching close belong to a function that is sent as text.
void helpers_open_scope(HelperUse *use, GlobalSet shadowed);

// Returns their declarations, on one line, to be put anywhere in that function's body.
const char *helpers_close_scope(HelperUse *use);

// The statement for the start of the file that brings in the shared helpers, or "". To be asked
// once all code is printed.
const char *helpers_import(const HelperUse *use);

// The declarations of the file's helpers, or "".
const char *helpers_for_file(HelperUse *use, bool on_one_line);

#endif
