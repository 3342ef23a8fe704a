// Reads a pattern into a flat list of terms, by ECMA-262's grammar with its Annex B.
#ifndef UNWAIT_REGEXP_PARSE_H
#define UNWAIT_REGEXP_PARSE_H

#include "base/map.h"
#include "regexp/char_set.h"

// The flags that decide what a term means.
typedef enum {
  IGNORE_CASE = 1,
  MULTILINE = 2,
  DOT_ALL = 4,
  UNICODE = 8,  // `u` or `v`
  SETS = 16,    // `v`
} ModeFlag;

typedef uint8_t Mode;

// 0 for another letter.
static inline Mode mode_of_flag(char flag) {
  switch (flag) {
    case 'i': return IGNORE_CASE;
    case 'm': return MULTILINE;
    case 's': return DOT_ALL;
    case 'u': return UNICODE;
    case 'v': return UNICODE | SETS;
    default: return 0;
  }
}

typedef enum {
  TERM_SET,        // a character, `.`, a class or an escape for one
  TERM_REFERENCE,  // `\1`, `\k<name>`
  TERM_QUANTIFIER,
  TERM_START,
  TERM_END,
  TERM_BOUNDARY,  // `\b`, `\B`
  TERM_BAR,
  TERM_CLOSE,
  // These open a group.
  TERM_CAPTURE,
  TERM_GROUP,  // `(?:`, `(?i-s:`
  TERM_LOOKAHEAD,
  TERM_LOOKBEHIND,
} TermKind;

typedef struct {
  TermKind kind;
  Mode mode;            // in force at the term
  bool is_negative;     // a lookaround with `!`
  bool is_optional;     // a quantifier that allows no turn
  bool has_property;    // a set that is written with `\p`
  uint32_t start, end;  // in the pattern
  union {
    CharSet set;  // all that it matches in its mode, other cases included
    Slice name;   // of a reference or a capture, or empty
  };
} Term;

typedef struct {
  Offsets groups;       // their numbers
  uint32_t last_start;  // where the last of them opens
} GroupName;

typedef struct {
  Arena *arena;
  Slice pattern;
  uint32_t at;
  Mode mode;
  bool has_names;     // `\k` is then a reference in every mode
  bool is_mid_pair;   // without UNICODE: the first half of the character at `at` is read
  bool saw_property;  // since the term began
  uint32_t depth;     // of classes
  const char *fault;  // the first one; parsing then runs to its end without meaning
  uint32_t fault_at;
  Vec(Term) terms;
  Map names;  // of GroupName
} RegexpParser;

enum { MAX_REGEXP_DEPTH = 1000 };

// Fills `terms` and `names`, or `fault`. Set `arena`, `pattern` and `mode` first.
void parse_regexp(RegexpParser *parser);

// Reads the TERM_SET at `at`.
CharSet parse_set(RegexpParser *parser);

// Reads `\uXXXX`, or with `is_unicode` also `\u{X}` and a pair of surrogates.
bool read_u_escape(RegexpParser *parser, bool is_unicode, uint32_t *code);

static inline void regexp_fault(RegexpParser *parser, uint32_t at, const char *message) {
  if (!parser->fault) {
    parser->fault = message;
    parser->fault_at = at;
  }
  parser->at = parser->pattern.length;
}

static inline unsigned char regexp_peek(const RegexpParser *parser, uint32_t ahead) {
  return slice_at(parser->pattern, parser->at + ahead);
}

// Moves past `text` if it is next.
static inline bool regexp_take(RegexpParser *parser, const char *text) {
  if (!slice_has_at(parser->pattern, parser->at, text)) return false;
  parser->at += (uint32_t)strlen(text);
  return true;
}

static inline bool is_one_of(uint32_t code, const char *characters) {
  return code && code < 0x80 && strchr(characters, (int)code);
}

#define SYNTAX_CHARACTERS "^$\\.*+?()[]{}|/"

#endif
