#include "views/page.h"

#include <stdlib.h>

#include "alloc.h"
#include "files.h"

json_t *json_listing(const UnwaitListing *listing) {
  enum { IS_NEW = 8 };
  json_t *items = json_array();
  for (uint32_t i = 0; i < listing->token_count; i++) {
    const UnwaitToken *token = &listing->tokens[i];
    UnwaitRange range = token->range;
    json_array_append_new(items, json_text(listing->text + range.start, range.end - range.start));
    json_array_append_new(items, json_integer(token->kind + (token->is_new ? IS_NEW : 0)));
    json_array_append_new(items, json_integer((int32_t)token->origin));
  }
  return items;
}

// Inside a `script` element, only `<` can end it or change how it is read.
static int write_escaped(const char *bytes, size_t size, void *out) {
  for (size_t i = 0; i < size; i++) {
    if (bytes[i] == '<' ? fputs("\\u003c", out) < 0 : putc_unlocked(bytes[i], out) < 0) return -1;
  }
  return 0;
}

int write_page(const char *path, const Page *page, json_t *data) {
  char *text = NULL;
  size_t length = 0;
  FILE *out = must_have(open_memstream(&text, &length));
  fputs(page->before, out);
  int failed = json_dump_callback(data, write_escaped, out, JSON_COMPACT | JSON_REAL_PRECISION(12));
  fputs(page->after, out);
  must_have(fclose(out) == 0 && !failed ? text : NULL);
  json_decref(data);
  int status = save_only_output(path, text, length, DEFFILEMODE);
  free(text);
  return status;
}
