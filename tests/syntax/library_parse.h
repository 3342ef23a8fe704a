// Our grammar and scanner under libtree-sitter's own parser, as a check on our use of the tables.
#ifndef UNWAIT_TESTS_SYNTAX_LIBRARY_PARSE_H
#define UNWAIT_TESTS_SYNTAX_LIBRARY_PARSE_H

#include "base/unit.h"
#include "syntax/tree.h"

// Like parse_source(), for valid code whose source type is set. The grammar has no extras, so
// the library must not see what follows the last token, which ends at `code_end`.
Node *parse_with_library(Unit *unit, uint32_t code_end);

// How many tokens the last such parse took.
uint32_t library_token_count(void);

#endif
