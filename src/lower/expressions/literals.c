// before:  0b11    1_000    12n             "\u{1F600}"        #!/bin/sh
// after:   3       1000     BigInt("12")    "\uD83D\uDE00"     //#!/bin/sh
#include "syntax/literals.h"

#include "lower/expressions/expressions.h"
#include "syntax/lexical.h"

static bool is_lowered_bigint(const Printer *printer, const Node *number) {
  return printer->source.data[number->end - 1] == 'n' && lacks(printer, FEATURE_BIGINT);
}

static bool is_key(const Node *number) {
  return member_key(number->parent) == number;
}

void plan_number(Printer *printer, Node *number) {
  if (is_lowered_bigint(printer, number) && !is_key(number))
    leave_to_engine(printer, number, FEATURE(BIGINT));
  claim(number, RULE_EXPRESSION);
}

Precedence print_number(Printer *printer, Node *number) {
  Slice text = node_text(printer->source, number);
  if (is_lowered_bigint(printer, number)) {
    Slice digits = bigint_digits(printer->arena, text);
    if (is_key(number)) {
      print(printer, number, "\"%S\"", digits);
      return BINDS_TIGHT;
    }
    print(printer, number, "%s(\"%S\")", built_in(printer, number, "BigInt"), digits);
    return BINDS_CALL;
  }
  unsigned char base = slice_at(text, 1) | 0x20;
  if ((base == 'b' || base == 'o') && lacks(printer, FEATURE_BINARY_OCTAL)) {
    Slice decimal = key_name(printer->arena, printer->source, number);
    print(printer, number, "%S", slice_is(decimal, "Infinity") ? slice_of("1e999") : decimal);
    return BINDS_UPDATE;
  }
  Text digits = {0};
  for (uint32_t at = 0; at < text.length; at++) {
    if (text.data[at] != '_') vec_push(printer->arena, &digits, text.data[at]);
  }
  print(printer, number, "%s", text_finish(printer->arena, &digits));
  return BINDS_UPDATE;
}

static const char *escaped_code_point(Arena *arena, uint32_t code) {
  if (code < 0x10000) return arena_printf(arena, "\\u%04X", code);
  return arena_printf(arena, "\\u%04X\\u%04X", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
}

// A line break stays one, behind a backslash, so that no line moves. Those of a tagged template
// go between its arguments instead.
void print_string_contents(Printer *printer, Slice contents, TextPlace place) {
  bool in_template = place != IN_STRING, keeps_lines = place != IN_TAGGED_TEMPLATE;
  Slice source = printer->source;
  uint32_t copied = (uint32_t)(contents.data - source.data), end = copied + contents.length;
  for (uint32_t at = copied, next, code; at < end; at = next) {
    unsigned char byte = slice_at(source, at);
    uint32_t line_break = byte < ' ' || byte == 0xE2 ? line_break_length(source, at) : 0;
    const char *replacement = NULL;
    next = at + 1;
    if (byte == '\\' && slice_has_at(source, next, "u{")) {
      next = read_unicode_escape(source, at, &code);
      replacement = escaped_code_point(printer->arena, code);
    } else if (byte == '\\') {
      if (in_template && (source.data[next] == '`' || source.data[next] == '$')) {
        replacement = "";
      } else if (!keeps_lines && line_break_length(source, next)) {
        next += line_break_length(source, next);
        replacement = is_digit(source.data[next]) ? "\" + \"" : "";  // `\0` must not become octal
      } else {
        next += line_break_length(source, next) ? line_break_length(source, next) : 1;
      }
    } else if (line_break) {
      next = at + line_break;
      bool is_wide = line_break == 3;
      Slice kept = is_wide ? slice_of("\n") : slice_range(source, at, next);
      replacement = !is_wide ? "\\n" : source.data[at + 2] == '\xA8' ? "\\u2028" : "\\u2029";
      if (keeps_lines)
        replacement =
            arena_printf(printer->arena, "%s\\%.*s", replacement, (int)kept.length, kept.data);
    } else if (byte == '"' && in_template) {
      replacement = "\\\"";
    }
    if (!replacement) continue;
    print_verbatim(printer, copied, at);
    print_text(printer, at, slice_of(replacement));
    pass_over(printer, at, next);
    copied = next;
  }
  print_verbatim(printer, copied, end);
}

Precedence print_string(Printer *printer, Node *string) {
  print_verbatim(printer, string->start, string->start + 1);
  print_string_contents(printer, slice_range(printer->source, string->start + 1, string->end),
                        IN_STRING);
  return BINDS_TIGHT;
}

void comment_out_hashbang(Unit *unit) {
  uint32_t start = byte_order_mark_length(unit->source);
  Erasures *erased = &unit->erased;
  vec_reserve(unit->arena, erased, 1);
  memmove(erased->items + 1, erased->items, erased->count++ * sizeof(Erasure));
  erased->items[0] = (Erasure){start, start + 1, "//#", false};
}
