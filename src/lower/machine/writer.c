// Appending pieces: new text from a format, and source text moved to a new margin.
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

// Looking further back for the start of a line would make minified code quadratic.
enum { MAX_LINE_PREFIX = 240 };

static bool is_word_byte(char byte) {
  return is_ascii_word_byte((unsigned char)byte) || byte == '\\' || (byte & 0x80);
}

static bool is_blank(unsigned char byte) {
  return byte == ' ' || byte == '\t';
}

static bool continues_copy(const Piece *last, const Piece *piece) {
  return last->copied && piece->copied && last->origin + last->text.length == piece->origin;
}

void print_piece(Lowering *lowering, Piece piece) {
  Pieces *out = lowering->out;
  bool sealed = lowering->machine && out == &lowering->machine->listing.pieces &&
                out->count == vec_last(&lowering->machine->listing.lines).first;
  if (out->count && !sealed && continues_copy(&vec_last(out), &piece)) {
    vec_last(out).text.length += piece.text.length;
  } else {
    vec_push(lowering->arena, out, piece);
  }
}

void print_text(Lowering *lowering, uint32_t origin, Slice text) {
  pieces_write(lowering->unit, lowering->out, origin, text);
}

void separate_words(Lowering *lowering, uint32_t origin) {
  const Pieces *out = lowering->out;
  if (!out->count || !vec_last(out).text.length) return;
  Slice last = vec_last(out).text;
  if (is_word_byte(last.data[last.length - 1])) print_text(lowering, origin, slice_of(" "));
}

void print_verbatim(Lowering *lowering, uint32_t start, uint32_t end) {
  if (start >= end) return;
  print_piece(lowering, (Piece){slice_range(lowering->source, start, end), start, true});
}

void print_source(Lowering *lowering, uint32_t start, uint32_t end) {
  Slice source = lowering->source;
  Margin margin = lowering->margin;
  while (margin.strip != margin.indent.length && start < end) {
    const char *line_feed = memchr(source.data + start, '\n', end - start);
    if (!line_feed) break;
    uint32_t line = (uint32_t)(line_feed - source.data) + 1;
    print_verbatim(lowering, start, line);
    start = line;
    while (start < end && start - line < margin.strip && is_blank(slice_at(source, start))) start++;
    if (!line_break_length(source, start)) print_text(lowering, start, margin.indent);
  }
  print_verbatim(lowering, start, end);
}

Slice source_indent(const Lowering *lowering, uint32_t offset) {
  Slice source = lowering->source;
  uint32_t from = offset > MAX_LINE_PREFIX ? offset - MAX_LINE_PREFIX : 0;
  const char *line_feed = memrchr(source.data + from, '\n', offset - from);
  if (!line_feed) return (Slice){"", 0};
  uint32_t start = (uint32_t)(line_feed - source.data) + 1, end = start;
  while (end < offset && is_blank(slice_at(source, end))) end++;
  return slice_range(source, start, end);
}

Slice join_slices(Lowering *lowering, Slice first, Slice second) {
  char *text = arena_alloc(lowering->arena, first.length + second.length + 1);
  *(char *)mempcpy(mempcpy(text, first.data, first.length), second.data, second.length) = '\0';
  return (Slice){text, first.length + second.length};
}

Slice number_text(Lowering *lowering, uint32_t number) {
  enum { MAX_DIGITS = 10 };
  char *end = (char *)arena_alloc(lowering->arena, MAX_DIGITS) + MAX_DIGITS, *start = end;
  do {
    *--start = (char)('0' + number % 10);
  } while (number /= 10);
  return (Slice){start, (uint32_t)(end - start)};
}

static bool is_tight(const Node *node) {
  if (has_mark(node, MARK_NAMED)) return true;
  switch (node->kind) {
    case NODE_BINARY:
    case NODE_LOGICAL:
    case NODE_ASSIGN:
    case NODE_CONDITIONAL:
    case NODE_SEQUENCE:
    case NODE_ARROW: return false;
    default: return true;
  }
}

static void print_enclosed(Lowering *lowering, Node *node, bool enclose) {
  if (enclose) print_text(lowering, node->start, slice_of("("));
  print_node(lowering, node);
  if (enclose) print_text(lowering, node->start, slice_of(")"));
}

static void print_field(Lowering *lowering, uint32_t origin, char letter, va_list *arguments) {
  if (letter == 'n' || letter == 'e' || letter == 'p') {
    Node *node = va_arg(*arguments, Node *);
    bool loose = letter == 'p' || (letter == 'e' && node->kind == NODE_SEQUENCE);
    print_enclosed(lowering, node, loose && !is_tight(node));
    return;
  }
  Slice text;
  switch (letter) {
    case 'l': print_piece(lowering, label_piece(va_arg(*arguments, Label *), origin)); return;
    case 'r': {
      Node *node = va_arg(*arguments, Node *);
      uint32_t start = va_arg(*arguments, uint32_t);
      print_part(lowering, node, start, va_arg(*arguments, uint32_t));
      return;
    }
    case 's': text = slice_of(va_arg(*arguments, const char *)); break;
    case 'S': text = va_arg(*arguments, Slice); break;
    case 'd': text = number_text(lowering, va_arg(*arguments, uint32_t)); break;
    default: text = slice_of(helper_name(lowering->helpers, va_arg(*arguments, Helper))); break;
  }
  print_text(lowering, origin, text);
}

void vprint(Lowering *lowering, const Node *origin, const char *format, va_list *arguments) {
  while (*format) {
    const char *plain = format;
    while (*format && *format != '%' && *format != '@') format++;
    print_text(lowering, origin->start, (Slice){plain, (uint32_t)(format - plain)});
    if (*format == '@') {
      print_text(lowering, origin->start, lowering->prefix);
      format++;
    } else if (*format) {
      print_field(lowering, origin->start, format[1], arguments);
      format += 2;
    }
  }
}

void print(Lowering *lowering, const Node *origin, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vprint(lowering, origin, format, &arguments);
  va_end(arguments);
}
