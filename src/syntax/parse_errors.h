// Words for a syntax error.
#ifndef UNWAIT_SYNTAX_PARSE_ERRORS_H
#define UNWAIT_SYNTAX_PARSE_ERRORS_H

#include "syntax/parse_build.h"

#define TYPESCRIPT_HELP "this looks like TypeScript: name the file .ts"

// Explains why the parser, which could take only `valid` tokens, stopped at `token`.
SyntaxError explain_unexpected(const Scanner *scanner, Token token, const bool *valid);

// "unexpected `a`, expected ...". `expected` may be NULL.
const char *describe_unexpected(const Scanner *scanner, Token token, const char *expected);

#endif
