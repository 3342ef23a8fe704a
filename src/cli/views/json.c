#include "views/json.h"

#include <stdlib.h>
#include <string.h>

#include "alloc.h"
#include "views/display.h"

json_t *json_text(const char *text, size_t length) {
  json_t *string = json_stringn(length ? text : "", length);
  if (string) return string;
  char *mended = must_have(malloc(length * strlen("\uFFFD"))), *end = mended;
  for (size_t at = 0; at < length;) {
    Glyph glyph = glyph_at(text + at, length - at);
    end = glyph.is_valid ? mempcpy(end, text + at, glyph.length) : mempcpy(end, glyph.text, 3);
    at += glyph.length;
  }
  string = json_stringn(mended, end - mended);
  free(mended);
  return must_have(string);
}

json_t *json_c_text(const char *text) {
  return json_text(text, strlen(text));
}

void print_json(json_t *value) {
  json_dumpf(must_have(value), stdout, JSON_INDENT(2));
  putchar('\n');
  json_decref(value);
}
