// The little that the library reads besides the source: its map, and its package.json.
#ifndef UNWAIT_BASE_READ_H
#define UNWAIT_BASE_READ_H

#include "base/unit.h"

// Tells the options' `on_read`. On failure, `*fault` says why.
bool read_file(Unit *unit, const char *path, Slice *contents, const char **fault);

// As Node decides it: by the package.json that is nearest to the unit's file.
bool is_in_module_package(Unit *unit);

#endif
