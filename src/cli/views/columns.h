// Text in columns, side by side, wrapped to fit.
#ifndef UNWAIT_CLI_COLUMNS_H
#define UNWAIT_CLI_COLUMNS_H

#include "views/display.h"

typedef struct {
  Glyph glyph;
  Style style;
} Cell;

typedef struct {
  Cell *items;
  size_t count;
  int width;
  bool is_continuation;
} Row;

// Start with only `width`.
typedef struct {
  int width;
  Row *items;
  size_t count;
} Column;

void column_start_line(Column *column);
void column_clear(Column *column);

// Adds to the last line. What does not fit goes on below, indented.
void column_write(Column *column, Style style, const char *text, size_t length);

// Starts a line with `text`, which may have many.
void column_write_lines(Column *column, Style style, const char *text, size_t length);

// Prints the rows, the first after `margin` and the others after as many spaces, and empties the
// columns.
void columns_flush(Column *columns, int count, const char *margin);

// Prints a heading for each column, and a rule.
void columns_head(Column *columns, int count, const char *const *titles, const char *margin);

// The width of each of `count` columns that share `total`.
int column_width(int total, int count);

#endif
