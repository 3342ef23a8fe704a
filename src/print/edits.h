// Changes to the source, collected in any order and then turned into pieces. Edits at one offset
// apply in the order they were made, so a walk opens on entering a node and closes on leaving it.
#ifndef UNWAIT_PRINT_EDITS_H
#define UNWAIT_PRINT_EDITS_H

#include "print/pieces.h"

typedef enum {
  EDIT_REPLACE,    // [start, end) becomes `text`
  EDIT_CUT_START,  // the output from here...
  EDIT_CUT_END,    // ...to here, edits and all, moves...
  EDIT_PASTE,      // ...to here. Moves nest like brackets.
  EDIT_MARK,       // a place whose offset in the output is wanted
} EditKind;

typedef struct {
  uint32_t start, end;
  Slice text;
  EditKind kind;
} Edit;

typedef Vec(Edit) Edits;

// Appends the whole source, edited, to `pieces`, and the marks' offsets to `marks`.
void edits_apply(Unit *unit, Edits *edits, Pieces *pieces, Offsets *marks);

#endif
