// The self-contained pages of `--html`. Their sources are in ../pages/.
#ifndef UNWAIT_CLI_PAGE_H
#define UNWAIT_CLI_PAGE_H

#include "unwait.h"
#include "views/json.h"

// Three items for each token: its text, its kind (plus 8 if it is new), and its origin or -1.
json_t *json_listing(const UnwaitListing *listing);

// The text around a page's data. The build makes these.
typedef struct {
  const char *before, *after;
} Page;

extern const Page INSPECT_PAGE, TRACE_PAGE;

// Writes the page with `data`, which it frees. Reports a failure, and returns the exit status.
int write_page(const char *path, const Page *page, json_t *data);
int write_page_text(const char *path, const Page *page, char *json);

#endif
