// JSON for tools, and the self-contained pages that show it. Their sources are in pages/.
#ifndef UNWAIT_CLI_PAGE_H
#define UNWAIT_CLI_PAGE_H

#include <jansson.h>

#include "unwait.h"

// What is not UTF-8 becomes U+FFFD. Needs display_start().
json_t *json_text(const char *text, size_t length);
json_t *json_c_text(const char *text);

// Prints and frees it.
void print_json(json_t *value);

// Three items for each token: its text, its kind (plus 8 if it is new), and its origin or -1.
json_t *json_listing(const UnwaitListing *listing);

// The text around a page's data. The build makes these.
typedef struct {
  const char *before, *after;
} Page;

extern const Page INSPECT_PAGE, TRACE_PAGE;

// Writes the page with `data`, which it frees. Reports a failure, and returns the exit status.
int write_page(const char *path, const Page *page, json_t *data);

#endif
