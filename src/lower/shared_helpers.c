#include "lower/shared_helpers.h"

#include "base/read.h"
#include "syntax/lexical.h"

#define GLOBAL_HOLDER "unwaitHelpers"
#define MODULE_NAME "\"unwait/helpers\""

// A script's own `require` would be the one that we call. Most of the tree is hidden, so this goes
// by the text, and any declaration counts.
static bool may_declare_require(Slice source) {
  Slice word = slice_of("require");
  for (uint32_t at = 0; (at = find_variable(source, at, word)) < source.length; at++) {
    Slice before = slice_range(source, 0, at);
    while (before.length && slice_at(before, before.length - 1) <= ' ') before.length--;
    if (slice_ends_with(before, "function") || slice_ends_with(before, "var") ||
        slice_ends_with(before, "let") || slice_ends_with(before, "const")) {
      return true;
    }
  }
  return false;
}

// One name for them all, because the state-machine pass asks for more after this line is written.
SharedHelpers find_shared_helpers(Unit *unit, const char *prefix, bool is_module) {
  if (unit->options->helpers == UNWAIT_HELPERS_GLOBAL) return (SharedHelpers){GLOBAL_HOLDER, ""};
  if (unit->options->helpers != UNWAIT_HELPERS_IMPORT) return (SharedHelpers){0};
  is_module = is_module || (unit->source_type == UNWAIT_SOURCE_AUTO && is_in_module_package(unit));
  if (!is_module && may_declare_require(unit->source)) return (SharedHelpers){0};
  const char *holder = arena_printf(unit->arena, "%shelpers", prefix);
  return (SharedHelpers){
      holder, is_module ? arena_printf(unit->arena, "import * as %s from " MODULE_NAME "; ", holder)
                        : arena_printf(unit->arena, "var %s = require(" MODULE_NAME "); ", holder)};
}
