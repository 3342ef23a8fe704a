// The skimmer's second pass: writes the program without the statements, list items and bracket
// groups that hold nothing hot. What is left has every ancestor of each hot word, so a lowering
// finds the same context in it as in the whole tree.
#ifndef UNWAIT_SYNTAX_SKIM_OUTLINE_H
#define UNWAIT_SYNTAX_SKIM_OUTLINE_H

#include "syntax/parse.h"
#include "syntax/skim/hot_words.h"
#include "syntax/spans.h"

// A hit is a hot word, the `(` of a function, or the `{` of a body, that is to be kept whole. False
// if the nesting is too deep to follow.
bool write_outline(Arena *arena, Slice source, const Spans *spans, const Offsets *hits,
                   Outline *outline);

#endif
