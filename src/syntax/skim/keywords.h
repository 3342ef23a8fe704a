// What a word tells the skimmer about the tokens around it.
#ifndef UNWAIT_SYNTAX_SKIM_KEYWORDS_H
#define UNWAIT_SYNTAX_SKIM_KEYWORDS_H

#include "base/slice.h"

typedef enum {
  WORD_UNFINISHED = 1 << 0,  // the statement may go on after a line break: `const`, `static`
  WORD_CONTINUES = 1 << 1,   // may belong to the statement before it: `else`, `in`
  WORD_STRUCTURAL = 1 << 2,  // gives a statement its shape, so it is never dropped alone
  WORD_HEADER = 1 << 3,      // its parentheses are followed by a statement: `if`, `for`
} WordTrait;

// The WordTraits of `word`; none for an ordinary name.
unsigned word_traits(Slice word);

#endif
