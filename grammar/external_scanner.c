// The scanner behind tree-sitter's interface for external scanners.
#include "scanner.h"
#include "tree_sitter/parser.h"

static _Thread_local Scanner *served;

void scanner_serve_tree_sitter(Scanner *scanner) {
  served = scanner;
}

void *tree_sitter_javascript_external_scanner_create(void) {
  return served;
}

bool tree_sitter_javascript_external_scanner_scan(void *payload, TSLexer *lexer,
                                                  const bool *valid) {
  Scanner *scanner = payload;
  uint32_t at = scanner->previous.end;
  Token token = scanner_next(scanner, valid);
  for (; at < token.end; at++) lexer->advance(lexer, at < token.start);
  lexer->result_symbol = token.kind;
  return token.kind < TOKEN_END;
}

// The parser never forks or goes back, so there is no state to save.
unsigned tree_sitter_javascript_external_scanner_serialize(void *payload, const char *buffer) {
  (void)payload, (void)buffer;
  return 0;
}

void tree_sitter_javascript_external_scanner_deserialize(void *payload, const char *buffer,
                                                         unsigned length) {
  (void)payload, (void)buffer, (void)length;
}

void tree_sitter_javascript_external_scanner_destroy(void *payload) {
  (void)payload;
}
