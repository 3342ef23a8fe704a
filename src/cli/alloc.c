#include "alloc.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void *must_have(void *block) {
  if (block) return block;
  fputs("unwait: error: out of memory\n", stderr);
  _Exit(EXIT_FAILURE);
}

char *copy_of(const char *text) {
  return must_have(strdup(text));
}

char *formatted(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *text = NULL;
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return must_have(length < 0 ? NULL : text);
}

// The capacity is implied: a list is full whenever its count is a power of two.
void *list_make_room(void *items, size_t count, size_t item_size) {
  if (count & (count - 1)) return items;
  size_t size;
  bool overflows = __builtin_mul_overflow(count ? 2 * count : 1, item_size, &size);
  return must_have(overflows ? NULL : realloc(items, size));
}
