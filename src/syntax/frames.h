// Diagnostics as people read them.
#ifndef UNWAIT_SYNTAX_FRAMES_H
#define UNWAIT_SYNTAX_FRAMES_H

#include "base/unit.h"

// Sorts the unit's diagnostics by place, and fills in their line, column and text.
void frame_diagnostics(Unit *unit);

#endif
