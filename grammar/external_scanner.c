// The parts of tree-sitter's external scanner that save and restore its state. The parser never
// forks or goes back, so there is nothing to save. Whoever links parser.c defines the `scan` part.
#include <stddef.h>

void *tree_sitter_javascript_external_scanner_create(void) {
  return NULL;
}

void tree_sitter_javascript_external_scanner_destroy(void *payload) {
  (void)payload;
}

unsigned tree_sitter_javascript_external_scanner_serialize(void *payload, char *buffer) {
  (void)payload, (void)buffer;
  return 0;
}

void tree_sitter_javascript_external_scanner_deserialize(void *payload, const char *buffer,
                                                         unsigned length) {
  (void)payload, (void)buffer, (void)length;
}
