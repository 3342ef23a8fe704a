// Helpers that many files share: those of `unwait/helpers`, or of the global `unwaitHelpers`.
#ifndef UNWAIT_LOWER_SHARED_HELPERS_H
#define UNWAIT_LOWER_SHARED_HELPERS_H

#include "base/unit.h"

typedef struct {
  const char *holder;  // the variable whose properties they are; NULL if the file has its own
  const char *import;  // the statement that declares it, or ""
} SharedHelpers;

SharedHelpers find_shared_helpers(Unit *unit, const char *prefix, bool is_module);

#endif
