// Appending pieces: new text from a format, and source text, less what is erased.
#include "base/sort.h"
#include "print/printer.h"
#include "syntax/lexical.h"

// Looking further back for the start of a line would make minified code quadratic.
enum { MAX_LINE_PREFIX = 240 };

static bool is_word_byte(char byte) {
  return is_ascii_word_byte((unsigned char)byte) || byte == '\\' || (byte & 0x80);
}

static char last_before(const Pieces *pieces, uint32_t end) {
  for (uint32_t i = end; i-- > 0;) {
    Slice text = pieces->items[i].text;
    if (!text.length) continue;
    char last = text.data[text.length - 1];
    return (char)(last ? last : ' ');  // a comment may end in a NUL
  }
  return 0;
}

char last_printed(const Printer *printer) {
  return last_before(printer->out, printer->out->count);
}

// `return` and `a`, `+` and `+a`, `/` and `/a/`.
static bool would_run_together(char last, char next) {
  if (is_word_byte(next)) return is_word_byte(last);
  return next == last && (next == '+' || next == '-' || next == '/');
}

void print_piece(Printer *printer, Piece piece) {
  Pieces *out = printer->out;
  bool at_seam = printer->at_seam && piece.text.length;
  printer->at_seam &= !at_seam;
  if (piece.copied && out->count > printer->sealed) {
    Piece *last = &vec_last(out);
    if (last->copied && last->origin + last->text.length == piece.origin) {
      last->text.length += piece.text.length;
      return;
    }
  }
  if (at_seam && would_run_together(last_printed(printer), piece.text.data[0]))
    vec_push(printer->arena, out, (Piece){slice_of(" "), piece.origin, false});
  vec_push(printer->arena, out, piece);
}

void print_text(Printer *printer, uint32_t origin, Slice text) {
  if (!text.length) return;
  if (printer->at_seam) {
    print_piece(printer, (Piece){text, origin, false});
  } else {
    vec_push(printer->arena, printer->out, (Piece){text, origin, false});
  }
}

uint32_t open_hole(Printer *printer, uint32_t origin) {
  vec_push(printer->arena, printer->out, tag_piece(NULL, origin));
  return printer->out->count - 1;
}

void fill_hole(Printer *printer, uint32_t hole, const char *text) {
  if (!*text) return;
  // `else[a] = b` gets a `try`.
  bool runs_together = is_word_byte(*text) && is_word_byte(last_before(printer->out, hole));
  printer->out->items[hole].text = slice_of(runs_together ? join(printer, " ", text) : text);
}

void pass_over(Printer *printer, uint32_t start, uint32_t end) {
  if (!printer->keeps_left_out || !printer->depth) return;
  if (printer->covered.count > printer->first_covered && vec_last(&printer->covered).end == start) {
    vec_last(&printer->covered).end = end;
  } else {
    vec_push(printer->arena, &printer->covered, (UnwaitRange){start, end});
  }
}

static void copy(Printer *printer, uint32_t start, uint32_t end) {
  if (start < end)
    print_piece(printer, (Piece){slice_range(printer->source, start, end), start, true});
}

static void copy_line_breaks(Printer *printer, uint32_t start, uint32_t end) {
  Slice text = slice_range(printer->source, 0, end);
  for (uint32_t at = start; (at = line_end(text, at)) < end;) {
    uint32_t length = line_break_length(text, at);
    // ES5 has U+2028 as a line break too, but some tools do not.
    print_text(printer, at, length < 3 ? slice_range(text, at, at + length) : slice_of("\n"));
    at += length;
  }
}

void print_line_breaks(Printer *printer, uint32_t start, uint32_t end) {
  pass_over(printer, start, end);
  copy_line_breaks(printer, start, end);
}

static void copy_with_margin(Printer *printer, uint32_t start, uint32_t end) {
  Slice source = printer->source;
  Margin margin = printer->margin;
  while (margin.strip != margin.indent.length && start < end) {
    const char *line_feed = memchr(source.data + start, '\n', end - start);
    if (!line_feed) break;
    uint32_t line = (uint32_t)(line_feed - source.data) + 1;
    copy(printer, start, line);
    start = line;
    while (start < end && start - line < margin.strip && is_blank(slice_at(source, start))) start++;
    if (!line_break_length(source, start)) print_text(printer, start, margin.indent);
  }
  copy(printer, start, end);
}

// The first erasure that ends after `offset`. Printing mostly goes forwards.
static const Erasure *erasure_from(Printer *printer, uint32_t offset) {
  const Erasures *erased = &printer->unit->erased;
  uint32_t low = printer->next_erasure, high = erased->count;
  if (low && erased->items[low - 1].end > offset) low = 0;
  if (low < high && erased->items[low].end > offset) high = low;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (erased->items[middle].end > offset) {
      high = middle;
    } else {
      low = middle + 1;
    }
  }
  printer->next_erasure = low;
  return low < erased->count ? &erased->items[low] : NULL;
}

void print_source(Printer *printer, uint32_t start, uint32_t end) {
  if (start >= end) return;
  pass_over(printer, start, end);
  const Erasures *erased = &printer->unit->erased;
  uint32_t next = printer->next_erasure;
  bool is_clear = (next == erased->count || erased->items[next].start >= end) &&
                  (!next || erased->items[next - 1].end <= start);
  if (is_clear && printer->margin.strip == printer->margin.indent.length) {
    copy(printer, start, end);
    return;
  }
  for (const Erasure *erasure; (erasure = erasure_from(printer, start)) && erasure->start < end;) {
    copy_with_margin(printer, start, erasure->start);
    if (erasure->replacement && erasure->start >= start)
      print_text(printer, erasure->start, slice_of(erasure->replacement));
    if (erasure->start > start) start = erasure->start;
    uint32_t stop = erasure->end < end ? erasure->end : end;
    if (!erasure->takes_lines) copy_line_breaks(printer, start, stop);
    printer->at_seam = true;
    start = stop;
    if (start == end) return;
  }
  copy_with_margin(printer, start, end);
}

void print_verbatim(Printer *printer, uint32_t start, uint32_t end) {
  Margin margin = printer->margin;
  printer->margin = (Margin){0};
  print_source(printer, start, end);
  printer->margin = margin;
}

static uint32_t string_end(Slice text, uint32_t at) {
  unsigned char quote = slice_at(text, at);
  for (at++; at < text.length && slice_at(text, at) != quote; at++) at += text.data[at] == '\\';
  return at < text.length ? at + 1 : text.length;
}

// A blank of ours is needless before the source's own.
static void drop_last_blank(Printer *printer) {
  if (printer->out->count <= printer->sealed) return;
  Piece *last = &vec_last(printer->out);
  if (last->copied || !slice_ends_with(last->text, " ")) return;
  if (!--last->text.length) printer->out->count--;
}

// False if [start, end) has no comment and no line break. Most such gaps are a mark or two.
static bool may_hold_trivia(Slice source, uint32_t start, uint32_t end) {
  if (end - start <= LANES) {
    Lanes lanes = lanes_first(lanes_load(source, start), end - start);
    if (!lanes_bits(lanes | (lanes == '/') | (lanes == '\n') | (lanes == '\r'))) return false;
  }
  return memchr(source.data + start, '/', end - start) || has_line_break(source, start, end);
}

// Of the blanks in [start, end), only those that indent a comment or the next token are kept.
static void keep_trivia(Printer *printer, uint32_t start, uint32_t end) {
  Slice text = slice_range(printer->source, 0, end);
  if (!may_hold_trivia(printer->source, start, end)) return;
  for (uint32_t at = start; at < end;) {
    const Erasure *erasure = erasure_from(printer, at);
    unsigned char byte = slice_at(text, at);
    uint32_t next = skip_trivia(text, at);
    if (next > at) {
      bool has_comment = memchr(text.data + at, '/', next - at);
      if (has_comment) printer->at_seam = true;
      if (has_comment || has_line_break(text, at, next)) {
        if (is_ascii_space(byte)) drop_last_blank(printer);
        copy(printer, at, next);
      }
      at = next;
      continue;
    }
    if (erasure && erasure->start <= at) {
      next = erasure->end < end ? erasure->end : end;
    } else {
      next = byte == '"' || byte == '\'' ? string_end(text, at) : at + 1;
    }
    copy_line_breaks(printer, at, next);
    at = next;
  }
}

static int compare_starts(const void *a, const void *b) {
  uint32_t first = ((const UnwaitRange *)a)->start, second = ((const UnwaitRange *)b)->start;
  return (first > second) - (first < second);
}

void print_left_out(Printer *printer, uint32_t start, uint32_t end) {
  if (!printer->keeps_left_out || start >= end) return;
  vec_reserve(printer->arena, &printer->covered, 1);
  UnwaitRange *ranges = printer->covered.items + printer->first_covered;
  uint32_t count = printer->covered.count - printer->first_covered, sorted = 1, at = start;
  while (sorted < count && ranges[sorted - 1].start <= ranges[sorted].start) sorted++;
  if (sorted < count)
    sort_stably(printer->unit->arena, ranges, count, sizeof *ranges, compare_starts);
  uint32_t merged = 0;
  for (uint32_t i = 0; i < count; i++) {
    UnwaitRange range = ranges[i];
    if (range.start > at && at < end)
      keep_trivia(printer, at, range.start < end ? range.start : end);
    if (range.end > at) at = range.end;
    // What is covered from here on anyway need not be sorted again.
    if (range.start < start || range.end > end) ranges[merged++] = range;
  }
  printer->covered.count = printer->first_covered + merged;
  if (at < end) keep_trivia(printer, at, end);
  pass_over(printer, start, end);
}

Slice source_indent(const Printer *printer, uint32_t offset) {
  Slice source = printer->source;
  uint32_t from = offset > MAX_LINE_PREFIX ? offset - MAX_LINE_PREFIX : 0, start = offset;
  while (start > from && source.data[start - 1] != '\n') start--;
  if (start == from) return (Slice){"", 0};
  uint32_t end = start;
  while (end < offset && is_blank(slice_at(source, end))) end++;
  return slice_range(source, start, end);
}

// Only a string can hold a NUL, so it can be escaped.
const char *text_of(Printer *printer, const Node *node) {
  Text text = {0};
  for (Slice rest = node_text(printer->source, node); rest.length;) {
    const char *nul = memchr(rest.data, '\0', rest.length);
    uint32_t plain = nul ? (uint32_t)(nul - rest.data) : rest.length;
    text_append(printer->arena, &text, slice_range(rest, 0, plain));
    if (!nul) break;
    text_add(printer->arena, &text, "\\x00");
    rest = slice_range(rest, plain + 1, rest.length);
  }
  return text_finish(printer->arena, &text);
}

const char *number_text(Printer *printer, uint32_t number) {
  enum { MAX_DIGITS = 10 };
  char *start = (char *)arena_alloc(printer->arena, MAX_DIGITS + 1) + MAX_DIGITS;
  *start = '\0';
  do {
    *--start = (char)('0' + number % 10);
  } while (number /= 10);
  return start;
}

static void print_field(Printer *printer, uint32_t origin, const char *letter, va_list *arguments) {
  Precedence needed = BINDS_SEQUENCE;
  Slice text = {letter, 1};
  switch (*letter) {
    case 'p': needed = BINDS_CALL; break;
    case 'u': needed = BINDS_UNARY; break;
    case 'e': needed = BINDS_ASSIGN; break;
    case 'n':
    case 'w': break;
    case 'r': {
      Node *node = va_arg(*arguments, Node *);
      uint32_t start = va_arg(*arguments, uint32_t);
      print_part(printer, node, start, va_arg(*arguments, uint32_t));
      return;
    }
    case 't': {
      const void *tag = va_arg(*arguments, const void *);
      if (tag) print_piece(printer, tag_piece(tag, origin));
      return;
    }
    default:
      if (*letter == 's') text = slice_of(va_arg(*arguments, const char *));
      if (*letter == 'S') text = va_arg(*arguments, Slice);
      if (*letter == 'd') text = slice_of(number_text(printer, va_arg(*arguments, uint32_t)));
      if (*letter == 'h') {
        if (printer->helper_tag) print_piece(printer, tag_piece(printer->helper_tag, origin));
        text = slice_of(helper_name(printer->helpers, va_arg(*arguments, Helper)));
      }
      print_text(printer, origin, text);
      return;
  }
  Node *node = va_arg(*arguments, Node *);
  print_node(printer, node, *letter == 'w' ? precedence_of_place(node) : needed);
}

void vprint(Printer *printer, const Node *origin, const char *format, va_list *arguments) {
  uint32_t start = origin->start;
  while (*format) {
    const char *plain = format;
    while (*format && *format != '%' && *format != '@') format++;
    if (format > plain) print_text(printer, start, (Slice){plain, (uint32_t)(format - plain)});
    if (*format == '@') {
      print_text(printer, start, slice_of(printer->helpers->prefix));
      format++;
    } else if (*format) {
      print_field(printer, start, format + 1, arguments);
      format += 2;
    }
  }
}

void print(Printer *printer, const Node *origin, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprint(printer, origin, format, &arguments);
  va_end(arguments);
}
