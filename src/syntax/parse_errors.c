#include "syntax/parse_errors.h"

SyntaxError explain_unexpected(const Scanner *scanner, Token token, const bool *valid) {
  (void)valid;
  const char *message = token.kind == TOKEN_ERROR ? scanner->error
                        : token.kind == TOKEN_END ? "unexpected end of the file"
                                                  : "unexpected token";
  return (SyntaxError){token.start, token.end, message, NULL};
}
