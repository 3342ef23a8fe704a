#include "views/page.h"

#include <stdlib.h>

#include "alloc.h"
#include "files.h"
#include "views/inspect_formats.h"

json_t *json_listing(const UnwaitListing *listing) {
  json_t *items = json_array();
  for (uint32_t i = 0; i < listing->token_count; i++) {
    const UnwaitToken *token = &listing->tokens[i];
    UnwaitRange range = token->range;
    json_array_append_new(items, json_text(listing->text + range.start, range.end - range.start));
    json_array_append_new(items, json_integer(token_style(token)));
    json_array_append_new(items, json_integer((int32_t)token->origin));
  }
  return items;
}

int write_page_text(const char *path, const Page *page, char *json) {
  char *text = NULL;
  size_t length = 0;
  FILE *out = must_have(open_memstream(&text, &length));
  fputs(page->before, out);
  // Inside a `script` element, only `<` can end it or change how it is read.
  for (const char *at = json; *at; at++) {
    if (*at == '<') fputs("\\u003c", out);
    if (*at != '<') putc_unlocked(*at, out);
  }
  fputs(page->after, out);
  bool failed = ferror(out);
  must_have(fclose(out) == 0 && !failed ? text : NULL);
  free(json);
  int status = save_only_output(path, text, length, DEFFILEMODE);
  free(text);
  return status;
}

int write_page(const char *path, const Page *page, json_t *data) {
  char *json = must_have(json_dumps(data, JSON_COMPACT | JSON_REAL_PRECISION(12)));
  json_decref(data);
  return write_page_text(path, page, json);
}
