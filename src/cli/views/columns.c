#include "views/columns.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "alloc.h"

enum { SEPARATOR_WIDTH = 3, NARROWEST = 12, HANGING_INDENT = 4 };

int column_width(int total, int count) {
  int width = (total - SEPARATOR_WIDTH * (count - 1)) / count;
  return width > NARROWEST ? width : NARROWEST;
}

void column_start_line(Column *column) {
  list_push(column, (Row){0});
}

void column_clear(Column *column) {
  for (size_t i = 0; i < column->count; i++) free(column->items[i].items);
  free(column->items);
  *column = (Column){.width = column->width};
}

static void row_add(Row *row, Cell cell) {
  list_push(row, cell);
  row->width += cell.glyph.width;
}

static bool is_space(const Cell *cell) {
  return cell->glyph.text[0] == ' ';
}

// Moves the unfinished word to a new row, unless it is most of this one.
static void wrap(Column *column) {
  column_start_line(column);
  Row *next = &column->items[column->count - 1], *full = next - 1;
  next->is_continuation = true;
  size_t indent = 0, word = full->count;
  while (indent < full->count && is_space(&full->items[indent])) indent++;
  while (word > indent && !is_space(&full->items[word - 1])) word--;
  if (!full->is_continuation) indent += HANGING_INDENT;
  if (indent > (size_t)column->width / 3) indent = column->width / 3;
  for (size_t i = 0; i < indent; i++) row_add(next, (Cell){glyph_at(" ", 1), STYLE_PLAIN});
  if (word <= full->count / 2) return;
  for (size_t i = word; i < full->count; i++) {
    row_add(next, full->items[i]);
    full->width -= full->items[i].glyph.width;
  }
  full->count = word;
}

void column_write(Column *column, Style style, const char *text, size_t length) {
  for (size_t at = 0; at < length;) {
    Cell cell = {glyph_at(text + at, length - at), style};
    at += cell.glyph.length;
    if (column->items[column->count - 1].width + cell.glyph.width > column->width) wrap(column);
    row_add(&column->items[column->count - 1], cell);
  }
}

void column_write_lines(Column *column, Style style, const char *text, size_t length) {
  for (size_t at = 0; at < length;) {
    const char *end = memchr(text + at, '\n', length - at);
    size_t size = end ? (size_t)(end - text) - at : length - at;
    column_start_line(column);
    column_write(column, style, text + at, size);
    at += size + 1;
  }
}

static const Row *row_of(const Column *column, size_t index) {
  static const Row EMPTY;
  return index < column->count ? &column->items[index] : &EMPTY;
}

// Spaces are owed until something follows them, so that no line ends with any.
static void print_row(const Row *row, int *owed) {
  for (size_t i = 0; i < row->count; i++) {
    const Cell *cell = &row->items[i];
    if (is_space(cell)) {
      ++*owed;
      continue;
    }
    set_style(cell->style);
    printf("%*s%s", *owed, "", cell->glyph.text);
    *owed = 0;
  }
}

void columns_flush(Column *columns, int count, const char *margin) {
  size_t height = 0;
  for (int i = 0; i < count; i++) height = columns[i].count > height ? columns[i].count : height;
  for (size_t index = 0; index < height; index++) {
    int owed = index ? (int)strlen(margin) : 0;
    if (!index) show(STYLE_DIM, "%s", margin);
    for (int i = 0; i < count; i++) {
      if (i) show(STYLE_DIM, "%*s│", owed + 1, "");
      if (i) owed = 1;
      print_row(row_of(&columns[i], index), &owed);
      owed += columns[i].width - row_of(&columns[i], index)->width;
    }
    set_style(STYLE_PLAIN);
    putchar('\n');
  }
  for (int i = 0; i < count; i++) column_clear(&columns[i]);
}

void columns_head(Column *columns, int count, const char *const *titles, const char *margin) {
  for (int i = 0; i < count; i++) {
    column_write_lines(&columns[i], STYLE_BOLD, titles[i], strlen(titles[i]));
  }
  columns_flush(columns, count, margin);
  set_style(STYLE_DIM);
  printf("%*s", (int)strlen(margin), "");
  for (int i = 0; i < count; i++) {
    if (i) fputs("─┼─", stdout);
    for (int k = 0; k < columns[i].width; k++) fputs("─", stdout);
  }
  set_style(STYLE_PLAIN);
  putchar('\n');
}
