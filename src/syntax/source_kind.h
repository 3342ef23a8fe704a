// What a file is, as far as its name and first bytes tell.
#ifndef UNWAIT_SYNTAX_SOURCE_KIND_H
#define UNWAIT_SYNTAX_SOURCE_KIND_H

#include "base/unit.h"

// Sets the unit's source, language and source type. False, with an error, if it is not text that we
// can read.
bool accept_source(Unit *unit, const char *source, size_t length);

#endif
