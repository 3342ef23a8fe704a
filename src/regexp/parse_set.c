// Characters, escapes and classes, each as the set that it matches.
#include "regexp/parse.h"
#include "regexp/unicode.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"
#include "syntax/words.h"

typedef struct {
  CharSet set;
  bool may_have_strings;  // by its syntax, whatever it comes to
  bool is_character;      // then `code` is set, and not `set`
  uint32_t code;
} Operand;

static Operand character(uint32_t code) {
  return (Operand){.is_character = true, .code = code};
}

static CharSet in_every_case(const RegexpParser *parser, CharSet set) {
  if (!(parser->mode & IGNORE_CASE)) return set;
  return with_all_cases(parser->arena, set, parser->mode & UNICODE);
}

static CharSet set_of(const RegexpParser *parser, Operand operand) {
  if (!operand.is_character) return operand.set;
  return in_every_case(parser, char_set_between(parser->arena, operand.code, operand.code + 1));
}

static CharSet complement(const RegexpParser *parser, CharSet set) {
  uint32_t end = parser->mode & UNICODE ? UNICODE_END : FIRST_ASTRAL;
  return char_set_minus(parser->arena, char_set_between(parser->arena, 0, end), set);
}

// `bounds` has the first and last character of each range, in order.
static CharSet listed_set(Arena *arena, const char *bounds) {
  CharSet set = {0};
  Slice text = slice_of(bounds);
  for (uint32_t at = 0; at < text.length;) {
    uint32_t first = read_code_point(text, &at);
    char_set_add_range(arena, &set, first, read_code_point(text, &at) + 1);
  }
  return set;
}

// Without UNICODE, an astral character is two.
static uint32_t read_plain(RegexpParser *parser) {
  uint32_t start = parser->at, code = read_code_point(parser->pattern, &parser->at);
  if (start >= parser->pattern.length) regexp_fault(parser, start, "the pattern ends too soon");
  if (code < FIRST_ASTRAL || parser->mode & UNICODE) return code;
  parser->is_mid_pair = !parser->is_mid_pair;
  if (!parser->is_mid_pair) return FIRST_LOW + (code & 0x3FF);
  parser->at = start;
  return FIRST_HIGH + ((code - FIRST_ASTRAL) >> 10);
}

bool read_u_escape(RegexpParser *parser, bool is_unicode, uint32_t *code) {
  bool has_braces = regexp_peek(parser, 2) == '{';
  if (!slice_has_at(parser->pattern, parser->at, "\\u") || (has_braces && !is_unicode))
    return false;
  uint32_t end = read_unicode_escape(parser->pattern, parser->at, code), low;
  if (!end) return false;
  parser->at = end;
  if (is_unicode && !has_braces && *code >> 10 == FIRST_HIGH >> 10 &&
      read_u_escape(parser, false, &low)) {
    if (low >> 10 == FIRST_LOW >> 10) {
      *code = FIRST_ASTRAL + ((*code & 0x3FF) << 10 | (low & 0x3FF));
    } else {
      parser->at = end;
    }
  }
  return true;
}

static bool is_control_letter(const RegexpParser *parser, unsigned char byte) {
  if ((unsigned)((byte | 0x20) - 'a') < 26) return true;
  return parser->depth && !(parser->mode & UNICODE) && (is_digit(byte) || byte == '_');
}

static bool may_escape_itself(const RegexpParser *parser, unsigned char byte) {
  if (!(parser->mode & UNICODE)) return byte != 'k' || !parser->has_names;
  return is_one_of(byte, SYNTAX_CHARACTERS) ||
         (parser->depth && is_one_of(byte, parser->mode & SETS ? "&-!#%,:;<=>@`~" : "-"));
}

static uint32_t read_character(RegexpParser *parser) {
  static const char letters[] = "bfnrtv", meanings[] = "\b\f\n\r\t\v";
  if (regexp_peek(parser, 0) != '\\') return read_plain(parser);
  bool is_unicode = parser->mode & UNICODE;
  uint32_t code = 0;
  if (read_u_escape(parser, is_unicode, &code)) return code;
  parser->at++;
  unsigned char letter = regexp_peek(parser, 0), next = regexp_peek(parser, 1);
  if (is_one_of(letter, letters)) {
    parser->at++;
    return (uint32_t)meanings[strchr(letters, letter) - letters];
  }
  if (letter == 'c' && is_control_letter(parser, next)) {
    parser->at += 2;
    return next % 32;
  }
  if (letter == 'c' && !is_unicode) return '\\';
  if (letter == 'x' && digit_value(next) < 16 && digit_value(regexp_peek(parser, 2)) < 16) {
    code = digit_value(next) * 16 + digit_value(regexp_peek(parser, 2));
    parser->at += 3;
    return code;
  }
  if (is_unicode ? letter == '0' && !is_digit(next) : digit_value(letter) < 8) {
    uint32_t end = parser->at + (letter < '4' ? 3 : 2);
    for (code = 0; parser->at < end && digit_value(regexp_peek(parser, 0)) < 8; parser->at++)
      code = code * 8 + digit_value(regexp_peek(parser, 0));
    return code;
  }
  if (!may_escape_itself(parser, letter)) regexp_fault(parser, parser->at - 1, "invalid escape");
  return read_plain(parser);
}

static Operand read_property(RegexpParser *parser, bool is_negated) {
  uint32_t start = parser->at, end = start + 3;
  while (is_ascii_word_byte(slice_at(parser->pattern, end)) ||
         slice_at(parser->pattern, end) == '=')
    end++;
  CharSet set = {0};
  if (regexp_peek(parser, 2) != '{' || slice_at(parser->pattern, end) != '}' ||
      !find_property(parser->arena, slice_range(parser->pattern, start + 3, end), &set) ||
      (set.strings.count && (is_negated || !(parser->mode & SETS)))) {
    regexp_fault(parser, start, "invalid property");
    return (Operand){0};
  }
  parser->at = end + 1;
  parser->saw_property = true;
  // `u` ignores case after it negates, and `v` before.
  if (is_negated && !(parser->mode & SETS)) set = complement(parser, set);
  set = in_every_case(parser, set);
  if (is_negated && parser->mode & SETS) set = complement(parser, set);
  return (Operand){set, .may_have_strings = set.strings.count};
}

// A character, or an escape for a class.
static Operand read_atom(RegexpParser *parser) {
  unsigned char letter = regexp_peek(parser, 0) == '\\' ? regexp_peek(parser, 1) : 0;
  if (is_one_of(letter, "pP") && parser->mode & UNICODE)
    return read_property(parser, letter == 'P');
  if (!is_one_of(letter, "dDsSwW")) return character(read_character(parser));
  parser->at += 2;
  const char *bounds = is_one_of(letter, "dD") ? "09"
                       : is_one_of(letter, "wW")
                           ? "09AZ__az"
                           : "\t\r  \u00A0\u00A0\u1680\u1680\u2000\u200A\u2028\u2029\u202F\u202F"
                             "\u205F\u205F\u3000\u3000\uFEFF\uFEFF";
  CharSet set = in_every_case(parser, listed_set(parser->arena, bounds));
  return (Operand){.set = letter < 'a' ? complement(parser, set) : set};
}

static void add_range(RegexpParser *parser, CharSet *set, Operand from, Operand to, uint32_t at) {
  if (!from.is_character || !to.is_character) {
    if (parser->mode & UNICODE) regexp_fault(parser, at, "a range needs a character at each end");
    char_set_add_all(parser->arena, set, set_of(parser, from));
    char_set_add_all(parser->arena, set, set_of(parser, to));
    char_set_add_range(parser->arena, set, '-', '-' + 1);
  } else if (from.code > to.code) {
    regexp_fault(parser, at, "range out of order");
  } else {
    char_set_add_all(
        parser->arena, set,
        in_every_case(parser, char_set_between(parser->arena, from.code, to.code + 1)));
  }
}

static bool class_goes_on(const RegexpParser *parser) {
  return parser->at < parser->pattern.length && regexp_peek(parser, 0) != ']';
}

// The inside of a class without SETS.
static Operand read_ranges(RegexpParser *parser) {
  CharSet set = {0};
  while (class_goes_on(parser)) {
    uint32_t start = parser->at;
    Operand from = read_atom(parser);
    if (regexp_peek(parser, 1) != ']' && regexp_take(parser, "-")) {
      add_range(parser, &set, from, read_atom(parser), start);
    } else {
      char_set_add_all(parser->arena, &set, set_of(parser, from));
    }
  }
  char_set_tidy(&set);
  return (Operand){.set = set};
}

static void refuse_reserved_character(RegexpParser *parser) {
  unsigned char byte = regexp_peek(parser, 0);
  if (is_one_of(byte, "()[]{}/-|") ||
      (byte == regexp_peek(parser, 1) && is_one_of(byte, "&!#$%*+,.:;<=>?@^`~")))
    regexp_fault(parser, parser->at, "with the flag `v`, this must be escaped in a class");
}

// What follows `\q{`.
static Operand read_strings(RegexpParser *parser) {
  CharSet set = {0};
  do {
    CharString string = {0};
    while (!parser->fault && !is_one_of(regexp_peek(parser, 0), "|}")) {
      refuse_reserved_character(parser);
      vec_push(parser->arena, &string, read_character(parser));
    }
    if (string.count > MAX_REGEXP_DEPTH) regexp_fault(parser, parser->at, "the string is too long");
    char_set_add_string(parser->arena, &set, string);
  } while (regexp_take(parser, "|"));
  regexp_take(parser, "}");
  char_set_tidy(&set);
  return (Operand){in_every_case(parser, set), .may_have_strings = set.strings.count};
}

static Operand read_class(RegexpParser *parser);

static Operand read_operand(RegexpParser *parser) {
  if (regexp_peek(parser, 0) == '[') return read_class(parser);
  if (regexp_take(parser, "\\q{")) return read_strings(parser);
  refuse_reserved_character(parser);
  return read_atom(parser);
}

// Applies each `--` or each `&&` that follows `first`.
static Operand read_operations(RegexpParser *parser, Operand first, bool subtracts) {
  Operand result = {set_of(parser, first), .may_have_strings = first.may_have_strings};
  while (class_goes_on(parser)) {
    if (!regexp_take(parser, subtracts ? "--" : "&&") ||
        (!subtracts && regexp_peek(parser, 0) == '&'))
      regexp_fault(parser, parser->at, "invalid set operation");
    Operand next = read_operand(parser);
    result.set = (subtracts ? char_set_minus : char_set_common)(parser->arena, result.set,
                                                                set_of(parser, next));
    result.may_have_strings &= subtracts || next.may_have_strings;
  }
  return result;
}

// The inside of a class with SETS.
static Operand read_set_expression(RegexpParser *parser) {
  Operand all = {0};
  for (bool is_first = true; class_goes_on(parser); is_first = false) {
    uint32_t start = parser->at;
    Operand operand = read_operand(parser);
    bool subtracts = slice_has_at(parser->pattern, parser->at, "--");
    if (is_first && (subtracts || slice_has_at(parser->pattern, parser->at, "&&")))
      return read_operations(parser, operand, subtracts);
    if (regexp_take(parser, "-")) {
      add_range(parser, &all.set, operand, read_operand(parser), start);
    } else {
      char_set_add_all(parser->arena, &all.set, set_of(parser, operand));
    }
    all.may_have_strings |= operand.may_have_strings;
  }
  char_set_tidy(&all.set);
  return all;
}

static Operand read_class(RegexpParser *parser) {
  uint32_t start = parser->at++;
  if (++parser->depth > MAX_REGEXP_DEPTH)
    regexp_fault(parser, start, "classes are nested too deeply");
  bool is_negated = regexp_take(parser, "^");
  Operand inside = parser->mode & SETS ? read_set_expression(parser) : read_ranges(parser);
  parser->depth--;
  if (!regexp_take(parser, "]")) regexp_fault(parser, start, "this class is never closed");
  if (is_negated && inside.may_have_strings)
    regexp_fault(parser, start, "a negated class cannot hold strings");
  return is_negated ? (Operand){.set = complement(parser, inside.set)} : inside;
}

CharSet parse_set(RegexpParser *parser) {
  if (regexp_peek(parser, 0) == '[') return read_class(parser).set;
  if (regexp_take(parser, ".")) {
    const char *line_breaks = parser->mode & DOT_ALL ? "" : "\n\n\r\r\u2028\u2029";
    return complement(parser, listed_set(parser->arena, line_breaks));
  }
  if (parser->mode & UNICODE && is_one_of(regexp_peek(parser, 0), "]{}"))
    regexp_fault(parser, parser->at, "with the flag `u` or `v`, this must be escaped");
  return set_of(parser, read_atom(parser));
}
