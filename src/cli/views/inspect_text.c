// An inspection for the terminal: the forms side by side, each line beside the source line that it
// comes from, and then the states.
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "alloc.h"
#include "views/columns.h"
#include "views/inspect_formats.h"

enum { MAX_PANES = 3 };  // the source and the two forms
enum { PIPED_WIDTH = 160, WIDTH_FOR_THREE = 130, WIDTH_FOR_TWO = 76, MARGIN = 6, TAB_WIDTH = 2 };

// The tokens of one function that are still to be shown.
typedef struct {
  const char *title;
  const char *text;
  const UnwaitToken *next, *end;
  uint32_t indent;  // of the line that it starts on
} Pane;

static uint32_t length_of(const UnwaitToken *token) {
  return token->range.end - token->range.start;
}

// A function's last line is indented as its first is.
static Pane pane_of(const char *title, const UnwaitListing *listing, UnwaitRange range) {
  if (!range.end) return (Pane){.title = title};
  Pane pane = {title, listing->text, listing->tokens + unwait_token_at(listing, range.start),
               .end = listing->tokens + unwait_token_at(listing, range.end - 1) + 1};
  const UnwaitToken *last = pane.end - 1;
  while (last > pane.next && last[-1].kind != UNWAIT_TOKEN_BREAK) last--;
  if (last->kind == UNWAIT_TOKEN_SPACE) pane.indent = length_of(last);
  return pane;
}

static Style style_of(const UnwaitToken *token) {
  if (token->is_new) return STYLE_YELLOW;
  switch (token->kind) {
    case UNWAIT_TOKEN_KEYWORD: return STYLE_MAGENTA;
    case UNWAIT_TOKEN_LITERAL: return STYLE_GREEN;
    case UNWAIT_TOKEN_COMMENT: return STYLE_DIM;
    default: return STYLE_PLAIN;
  }
}

// The source line of the pane's next line: that of the first thing on it.
static uint32_t next_line(const Pane *pane) {
  const UnwaitToken *token = pane->next;
  if (token->kind == UNWAIT_TOKEN_SPACE && token + 1 < pane->end) token++;
  return token->line;
}

static void write_line(Pane *pane, Column *column) {
  column_start_line(column);
  if (pane->next->kind == UNWAIT_TOKEN_SPACE) {
    for (uint32_t i = pane->indent; i < length_of(pane->next); i++) {
      column_write(column, STYLE_PLAIN, "  ",
                   pane->text[pane->next->range.start + i] == '\t' ? TAB_WIDTH : 1);
    }
    pane->next++;
  }
  while (pane->next < pane->end) {
    const UnwaitToken *token = pane->next++;
    if (token->kind == UNWAIT_TOKEN_BREAK) return;
    column_write(column, style_of(token), pane->text + token->range.start, length_of(token));
  }
}

static int natural_width(Pane pane) {
  Column column = {.width = INT_MAX};
  int widest = (int)strlen(pane.title);
  while (pane.next < pane.end) write_line(&pane, &column);
  for (size_t i = 0; i < column.count; i++) {
    if (column.items[i].width > widest) widest = column.items[i].width;
  }
  column_clear(&column);
  return widest;
}

// Each column gets what it needs, or else an equal share of what is left.
static void share_width(const Pane *panes, Column *columns, int count, int width) {
  int needs[MAX_PANES], spare = column_width(width, count) * count;
  for (int i = 0; i < count; i++) {
    needs[i] = natural_width(panes[i]);
    columns[i] = (Column){0};
  }
  for (int turn = 0, turns = spare * count; spare > 0 && turn < turns; turn++) {
    if (columns[turn % count].width == needs[turn % count]) continue;
    columns[turn % count].width++;
    spare--;
  }
}

// Code that has moved down, as a loop's update does, stays with the line before it.
static void show_side_by_side(const Pane *originals, int count, int width) {
  Pane panes[MAX_PANES];
  Column columns[MAX_PANES];
  const char *titles[MAX_PANES];
  for (int i = 0; i < count; i++) {
    panes[i] = originals[i];
    titles[i] = panes[i].title;
  }
  share_width(panes, columns, count, width - MARGIN);
  columns_head(columns, count, titles, "      ");
  while (panes[0].next < panes[0].end) {
    uint32_t line = next_line(&panes[0]);
    write_line(&panes[0], &columns[0]);
    if (panes[0].next == panes[0].end) line = UINT32_MAX;
    uint32_t shown = panes[0].next[-1].line;
    for (int i = 1; i < count; i++) {
      while (panes[i].next < panes[i].end && next_line(&panes[i]) <= line)
        write_line(&panes[i], &columns[i]);
    }
    char margin[16];
    snprintf(margin, sizeof margin, "%4.0u  ", shown);
    columns_flush(columns, count, margin);
  }
  putchar('\n');
}

static void show_forms(const Pane *panes, int count, int width) {
  if (width >= WIDTH_FOR_THREE) {
    show_side_by_side(panes, count, width);
    return;
  }
  bool is_paired = width >= WIDTH_FOR_TWO;
  for (int i = is_paired; i < count; i++) {
    show_side_by_side(is_paired ? (Pane[]){panes[0], panes[i]} : &panes[i], 1 + is_paired, width);
  }
}

static void write_item(Column *column, bool is_first, const char *text) {
  if (!is_first) column_write(column, STYLE_PLAIN, ", ", 2);
  column_write(column, STYLE_PLAIN, text, strlen(text));
}

static void write_state(Column *columns, const UnwaitState *state) {
  for (int i = 0; i < 2; i++) column_start_line(&columns[i]);
  for (uint32_t i = 0; i < state->successor_count; i++) {
    UnwaitEdge edge = state->successors[i];
    char *text = edge.kind == UNWAIT_EDGE_NEXT
                     ? formatted("%u", edge.state)
                     : formatted("%u (%s)", edge.state, EDGE_NAMES[edge.kind]);
    write_item(&columns[0], i == 0, text);
    free(text);
  }
  if (state->may_return) write_item(&columns[0], !state->successor_count, "end");
  for (uint32_t i = 0; i < state->kept_count; i++) write_item(&columns[1], i == 0, state->kept[i]);
}

static void show_states(const UnwaitFunction *function, int width) {
  enum { STATE_MARGIN = 13, WIDEST = 80 };
  int each = column_width((width < WIDEST ? width : WIDEST) - STATE_MARGIN, 2);
  Column columns[] = {{.width = each}, {.width = each}};
  columns_head(columns, 2, (const char *[]){"successors", "kept while suspended"}, "state  line  ");
  for (uint32_t i = 0; i < function->state_count; i++) {
    char margin[32];
    snprintf(margin, sizeof margin, "%5u %5u  ", function->states[i].number,
             function->states[i].line);
    write_state(columns, &function->states[i]);
    columns_flush(columns, 2, margin);
  }
}

static void show_function(const Inspected *file, uint32_t index, int width) {
  const UnwaitFunction *function = &file->generator->functions[index];
  char *title = function_title(function);
  show_text(STYLE_BOLD, title, strlen(title));
  show(STYLE_DIM, ": %s, line %u\n\n", function->kind, function->line);
  free(title);
  Pane panes[MAX_PANES] = {pane_of("source", &file->generator->source, function->source),
                           pane_of("generator", &file->generator->code, function->code)};
  if (file->machine) {
    function = &file->machine->functions[index];
    panes[2] = pane_of("state machine", &file->machine->code, function->code);
  }
  show_forms(panes, file->machine ? MAX_PANES : MAX_PANES - 1, width);
  if (file->machine) show_states(function, width);
}

void show_inspected(const Inspected *file) {
  if (!file->chosen.count) {
    show_text(STYLE_PLAIN, file->name, strlen(file->name));
    puts(" has no async function.");
  }
  for (size_t i = 0; i < file->chosen.count; i++) {
    if (i) putchar('\n');
    show_function(file, file->chosen.items[i], display_width(PIPED_WIDTH));
  }
}
