#include "syntax/frames.h"

#include "base/sort.h"
#include "syntax/lexical.h"

// A minified line is shown only this many bytes to each side of the fault.
enum { CONTEXT = 60 };

typedef struct {
  uint32_t number, start, end;
  uint32_t counted, characters;  // up to where columns are counted: a long line has many faults
} Line;

static bool is_continuation(Slice source, uint32_t offset) {
  return (slice_at(source, offset) & 0xC0) == 0x80;
}

static uint32_t count_characters(Slice source, uint32_t start, uint32_t end) {
  uint32_t count = 0;
  for (uint32_t at = start; at < end; at++) count += !is_continuation(source, at);
  return count;
}

static Line line_from(Slice source, uint32_t number, uint32_t start) {
  return (Line){number, start, line_end(source, start), start, 0};
}

static void advance_to(Slice source, Line *line, uint32_t offset) {
  while (offset > line->end && line->end < source.length)
    *line = line_from(source, line->number + 1, line->end + line_break_length(source, line->end));
  if (offset <= line->counted) return;
  line->characters += count_characters(source, line->counted, offset);
  line->counted = offset;
}

// Control characters would act on the terminal.
static void add_excerpt(Arena *arena, Text *text, Slice excerpt) {
  for (uint32_t i = 0; i < excerpt.length; i++) {
    unsigned char byte = slice_at(excerpt, i);
    vec_push(arena, text, (byte < ' ' && byte != '\t') || byte == 0x7F ? '?' : (char)byte);
  }
}

static void add_frame(Unit *unit, Text *text, const UnwaitDiagnostic *diagnostic, Line line) {
  Arena *arena = unit->arena;
  Slice source = unit->source;
  uint32_t at = diagnostic->start;
  uint32_t from = at > line.start + CONTEXT ? at - CONTEXT : line.start;
  uint32_t to = line.end > at + CONTEXT ? at + CONTEXT : line.end;
  while (from < at && is_continuation(source, from)) from++;
  while (to > at && is_continuation(source, to)) to--;

  const char *gutter = arena_printf(arena, "%5u", line.number);
  bool cut = from > line.start;
  text_add(arena, text, arena_printf(arena, "%s | %s", gutter, cut ? "..." : ""));
  if (to > from) add_excerpt(arena, text, slice_range(source, from, to));
  text_add(arena, text,
           arena_printf(arena, "%s\n%*s | %s", to < line.end ? "..." : "", (int)strlen(gutter), "",
                        cut ? "   " : ""));
  for (uint32_t i = from; i < at; i++) {
    if (!is_continuation(source, i)) vec_push(arena, text, source.data[i] == '\t' ? '\t' : ' ');
  }
  text_add(arena, text, "^");
  uint32_t width = count_characters(source, at, diagnostic->end < to ? diagnostic->end : to);
  for (uint32_t i = 1; i < width; i++) text_add(arena, text, "~");
  text_add(arena, text, "\n");
}

static void describe(Unit *unit, UnwaitDiagnostic *diagnostic, Line line) {
  Arena *arena = unit->arena;
  const char *filename = unit->options->filename;
  diagnostic->line = line.number;
  diagnostic->column = line.characters + 1;
  Text text = {0};
  text_add(
      arena, &text,
      arena_printf(arena, "%s:%u:%u: %s: %s\n", filename ? filename : "<input>", diagnostic->line,
                   diagnostic->column, diagnostic->severity == UNWAIT_ERROR ? "error" : "warning",
                   diagnostic->message));
  // An empty range at the start is a fault of the whole file, which may not even be text.
  if (diagnostic->end) add_frame(unit, &text, diagnostic, line);
  if (diagnostic->help)
    text_add(arena, &text, arena_printf(arena, " help: %s\n", diagnostic->help));
  diagnostic->text = text_finish(arena, &text);
}

static int compare_places(const void *left, const void *right) {
  const UnwaitDiagnostic *a = left, *b = right;
  return a->start == b->start ? strcmp(a->message, b->message) : a->start < b->start ? -1 : 1;
}

void frame_diagnostics(Unit *unit) {
  if (!unit->diagnostics.count) return;
  sort_stably(unit->arena, unit->diagnostics.items, unit->diagnostics.count,
              sizeof(UnwaitDiagnostic), compare_places);
  Line line = line_from(unit->source, 1, byte_order_mark_length(unit->source));
  vec_each (diagnostic, &unit->diagnostics) {
    if (diagnostic->start > unit->source.length) diagnostic->start = unit->source.length;
    if (diagnostic->end > unit->source.length) diagnostic->end = unit->source.length;
    advance_to(unit->source, &line, diagnostic->start);
    describe(unit, diagnostic, line);
  }
}
