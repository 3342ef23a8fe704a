// Groups, assertions, quantifiers and references. parse_set.c reads what matches characters.
#include "regexp/parse.h"

#include "regexp/unicode.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"

typedef struct {
  uint32_t start, alternative_start;
  TermKind kind;
  Mode outer_mode;
} OpenGroup;

typedef struct {
  RegexpParser *parser;
  Vec(OpenGroup) open;  // the first stands for the whole pattern
  uint32_t captures, captures_seen;
  bool can_repeat;  // the last term
} Structure;

// Whether `\1` and `\k` are references depends on groups that may come later.
static uint32_t count_captures(RegexpParser *parser) {
  Slice pattern = parser->pattern;
  uint32_t count = 0;
  for (uint32_t at = 0, classes = 0; at < pattern.length; at++) {
    char byte = pattern.data[at];
    if (byte == '\\') {
      at++;
    } else if (byte == '[' && (parser->mode & SETS || !classes)) {
      classes++;
    } else if (byte == ']' && classes) {
      classes--;
    } else if (byte == '(' && !classes) {
      bool is_named =
          slice_has_at(pattern, at, "(?<") && !is_one_of(slice_at(pattern, at + 3), "=!");
      parser->has_names |= is_named;
      count += is_named || slice_at(pattern, at + 1) != '?';
    }
  }
  return count;
}

// Stops growing at a number that no engine tells from infinity.
static uint32_t read_decimal(RegexpParser *parser) {
  uint64_t number = 0;
  for (; is_digit(regexp_peek(parser, 0)); parser->at++) {
    number = number * 10 + (regexp_peek(parser, 0) - '0');
    if (number > INT32_MAX) number = INT32_MAX;
  }
  return (uint32_t)number;
}

static bool is_name_character(Arena *arena, uint32_t code, bool is_first) {
  if (code < 0x80) return is_ascii_word_byte(code) && !(is_first && is_digit(code));
  CharSet letters;
  find_property(arena, slice_of(is_first ? "ID_Start" : "ID_Continue"), &letters);
  return char_set_has(letters, code) || (!is_first && (code == 0x200C || code == 0x200D));
}

// Reads `name>`.
static Slice read_name(RegexpParser *parser) {
  Text name = {0};
  do {
    uint32_t start = parser->at, code;
    if (!read_u_escape(parser, true, &code)) code = read_code_point(parser->pattern, &parser->at);
    if (!is_name_character(parser->arena, code, !name.count)) {
      regexp_fault(parser, start, "invalid group name");
      break;
    }
    text_add_code_point(parser->arena, &name, code);
  } while (!regexp_take(parser, ">"));
  return text_finish_slice(parser->arena, &name);
}

static bool is_in_earlier_alternative(const Structure *structure, uint32_t place) {
  vec_each (group, &structure->open) {
    if (group->start <= place && place < group->alternative_start) return true;
  }
  return false;
}

static void declare_name(Structure *structure, Term *term) {
  uint32_t start = term->start;
  RegexpParser *parser = structure->parser;
  Slice spelling = term->name = read_name(parser);
  GroupName *name = map_get(&parser->names, spelling);
  if (!name) {
    name = arena_new(parser->arena, GroupName, 1);
    map_put(parser->arena, &parser->names, spelling, name);
  } else if (!is_in_earlier_alternative(structure, name->last_start)) {
    regexp_fault(parser, start, "duplicate group name");
  }
  name->last_start = start;
  vec_push(parser->arena, &name->groups, structure->captures_seen);
}

// Reads `i-s:`, or `:` alone.
static void read_modifiers(RegexpParser *parser, uint32_t start) {
  Mode seen = 0;
  bool removes = false;
  for (; regexp_peek(parser, 0) != ':'; parser->at++) {
    Mode flag = mode_of_flag((char)regexp_peek(parser, 0));
    if (!removes && regexp_peek(parser, 0) == '-') {
      removes = true;
    } else if (!flag || flag & (UNICODE | seen)) {
      break;
    }
    seen |= flag;
    parser->mode = removes ? parser->mode & ~flag : parser->mode | flag;
  }
  if (!regexp_take(parser, ":") || (removes && !seen)) regexp_fault(parser, start, "invalid group");
}

static void open_group(Structure *structure, Term *term) {
  RegexpParser *parser = structure->parser;
  term->is_negative = regexp_take(parser, "?!");
  if (term->is_negative || regexp_take(parser, "?=")) {
    term->kind = TERM_LOOKAHEAD;
  } else if (regexp_take(parser, "?<=") || regexp_take(parser, "?<!")) {
    term->kind = TERM_LOOKBEHIND;
    term->is_negative = parser->pattern.data[parser->at - 1] == '!';
  } else if (regexp_peek(parser, 0) == '?' && regexp_peek(parser, 1) != '<') {
    term->kind = TERM_GROUP;
    parser->at++;
    read_modifiers(parser, term->start);
  } else {
    term->kind = TERM_CAPTURE;
    structure->captures_seen++;
    if (regexp_take(parser, "?<")) declare_name(structure, term);
  }
  if (structure->open.count > MAX_REGEXP_DEPTH)
    regexp_fault(parser, term->start, "groups are nested too deeply");
  vec_push(parser->arena, &structure->open,
           (OpenGroup){term->start + 1, term->start + 1, term->kind, term->mode});
}

// Returns whether a quantifier may follow.
static bool close_group(Structure *structure) {
  RegexpParser *parser = structure->parser;
  if (structure->open.count == 1) {
    regexp_fault(parser, parser->at - 1, "unmatched `)`");
    return false;
  }
  OpenGroup group = vec_pop(&structure->open);
  parser->mode = group.outer_mode;
  return group.kind < TERM_LOOKAHEAD || (group.kind == TERM_LOOKAHEAD && !(parser->mode & UNICODE));
}

static bool read_quantifier(RegexpParser *parser, Term *term) {
  if (regexp_take(parser, "*") || regexp_take(parser, "?")) {
    term->is_optional = true;
  } else if (!regexp_take(parser, "+")) {
    if (regexp_peek(parser, 0) != '{' || !is_digit(regexp_peek(parser, 1))) return false;
    parser->at++;
    uint32_t least = read_decimal(parser), most = least;
    if (regexp_take(parser, ",") && is_digit(regexp_peek(parser, 0))) most = read_decimal(parser);
    if (!regexp_take(parser, "}")) {
      parser->at = term->start;
      return false;
    }
    if (most < least) regexp_fault(parser, term->start, "numbers out of order in a quantifier");
    term->is_optional = !least;
  }
  regexp_take(parser, "?");
  return true;
}

static bool read_reference(Structure *structure, Term *term) {
  RegexpParser *parser = structure->parser;
  if ((parser->has_names || parser->mode & UNICODE) && regexp_take(parser, "\\k<")) {
    term->name = read_name(parser);
    return true;
  }
  if (regexp_peek(parser, 0) != '\\' || !is_one_of(regexp_peek(parser, 1), "123456789"))
    return false;
  parser->at++;
  if (read_decimal(parser) <= structure->captures) return true;
  parser->at = term->start;
  return false;
}

static Term read_term(Structure *structure) {
  RegexpParser *parser = structure->parser;
  Term term = {.mode = parser->mode, .start = parser->at};
  bool can_repeat = false;
  if (regexp_take(parser, "|")) {
    term.kind = TERM_BAR;
    vec_last(&structure->open).alternative_start = parser->at;
  } else if (regexp_take(parser, "(")) {
    open_group(structure, &term);
  } else if (regexp_take(parser, ")")) {
    term.kind = TERM_CLOSE;
    can_repeat = close_group(structure);
  } else if (regexp_take(parser, "^")) {
    term.kind = TERM_START;
  } else if (regexp_take(parser, "$")) {
    term.kind = TERM_END;
  } else if (regexp_take(parser, "\\b") || regexp_take(parser, "\\B")) {
    term.kind = TERM_BOUNDARY;
  } else if (read_quantifier(parser, &term)) {
    term.kind = TERM_QUANTIFIER;
    if (!structure->can_repeat) regexp_fault(parser, term.start, "nothing to repeat");
  } else if (read_reference(structure, &term)) {
    term.kind = TERM_REFERENCE;
    can_repeat = true;
  } else {
    parser->saw_property = false;
    term.set = parse_set(parser);
    term.has_property = parser->saw_property;
    can_repeat = true;
  }
  structure->can_repeat = can_repeat;
  term.end = parser->at;
  return term;
}

void parse_regexp(RegexpParser *parser) {
  Structure structure = {parser, .captures = count_captures(parser)};
  vec_push(parser->arena, &structure.open, (OpenGroup){0});
  while (parser->at < parser->pattern.length) {
    Term term = read_term(&structure);
    vec_push(parser->arena, &parser->terms, term);
  }
  if (structure.open.count > 1)
    regexp_fault(parser, vec_last(&structure.open).start - 1, "this group is never closed");
  vec_each (term, &parser->terms) {
    if (term->kind == TERM_REFERENCE && term->name.length && !map_get(&parser->names, term->name))
      regexp_fault(parser, term->start, "no group has this name");
  }
}
