// The grammar of types. Functions that copy the reader to look ahead are not inlined, which keeps
// the recursive ones small on the stack.
#include "syntax/typescript/reader.h"

// In `A extends B ? C : D`, B cannot be a conditional type itself.
typedef enum { CONDITIONAL_ALLOWED, CONDITIONAL_BARRED } Conditional;

static void stop(TypeReader *reader) {
  reader->next = READ_END;
  reader->word = WORD_NONE;
}

void reader_fail(TypeReader *reader, const char *expected) {
  if (!reader_failed(reader)) reader->expected = expected;
  stop(reader);
}

static void stop_if_rejected(TypeReader *reader) {
  if (reader->token.kind != TOKEN_ERROR) return;
  reader->error = reader->scanner->error;
  stop(reader);
}

static void scan_literal(TypeReader *reader, unsigned char next, void scan(Scanner *, Token *)) {
  reader->next = next;
  scan(reader->scanner, &reader->token);
  stop_if_rejected(reader);
}

void reader_advance(TypeReader *reader) {
  if (reader_failed(reader)) return;
  Slice text = reader->scanner->text;
  Token *token = &reader->token;
  reader->end = token->end;
  find_token(reader->scanner, token->end, token);
  unsigned char byte = slice_at(text, token->start), second = slice_at(text, token->start + 1);
  reader->next = byte;
  reader->word = WORD_NONE;
  token->end = token->start + (token->start < text.length);
  if (starts_name(byte)) {
    scan_literal(reader, READ_WORD, scan_name);
    if (token->kind == TOKEN_NAME && !token_is_escaped(token)) reader->word = token->op;
  } else if (byte == '"' || byte == '\'') {
    scan_literal(reader, READ_STRING, scan_string);
  } else if (is_digit(byte) || (byte == '.' && is_digit(second))) {
    scan_literal(reader, READ_NUMBER, scan_number);
  } else if (byte == '=' && second == '>') {
    reader->next = READ_ARROW;
    token->end++;
  } else if (byte == '.' && slice_has_at(text, token->start, "...")) {
    reader->next = READ_ELLIPSIS;
    token->end += 2;
  }
}

TypeReader reader_start(Scanner *scanner, uint32_t offset) {
  TypeReader reader = {.scanner = scanner, .token.end = offset};
  reader_advance(&reader);
  return reader;
}

// Each call that may recur is made between `descend` and `depth--`.
static bool descend(TypeReader *reader) {
  if (++reader->depth > MAX_TYPE_NESTING && !reader_failed(reader)) {
    reader->error =
        "a type is nested deeper than the limit of " NUMBER_TEXT(MAX_TYPE_NESTING) " levels";
    stop(reader);
  }
  return !reader_failed(reader);
}

static void skip_template(TypeReader *reader, void skip_substitution(TypeReader *)) {
  uint32_t start = reader->token.start;
  for (;;) {
    scan_template(reader->scanner, &reader->token);
    TokenKind kind = reader->token.kind;
    if (kind == TOKEN_ERROR)
      reader->token = (Token){.start = start, .end = start + 1, .kind = kind};
    stop_if_rejected(reader);
    reader_advance(reader);
    if (kind != TOKEN_TEMPLATE_HEAD && kind != TOKEN_TEMPLATE_MIDDLE) return;
    skip_substitution(reader);
    if (reader->next != '}') break;
  }
  reader_fail(reader, "`}`");
}

static bool is_closer(unsigned char next) {
  return next == ')' || next == ']' || next == '}' || next == READ_END;
}

static void skip_to_closer(TypeReader *reader) {
  while (!is_closer(reader->next)) skip_brackets(reader);
}

// Any other token is taken alone.
void skip_brackets(TypeReader *reader) {
  unsigned char opener = reader->next;
  if (opener != '(' && opener != '[' && opener != '{' && opener != '`') {
    reader_advance(reader);
    return;
  }
  if (!descend(reader)) return;
  if (opener == '`') {
    skip_template(reader, skip_to_closer);
  } else {
    reader_advance(reader);
    skip_to_closer(reader);
    if (opener == '(') reader_expect(reader, ')', "`)`");
    if (opener == '[') reader_expect(reader, ']', "`]`");
    if (opener == '{') reader_expect(reader, '}', "`}`");
  }
  reader->depth--;
}

// Where no code remains, a value can only be a literal or a path, so it ends with its line.
void skip_initialiser(TypeReader *reader) {
  if (reader->on_trial || !reader_take(reader, '=')) return;
  if (is_closer(reader->next)) reader_fail(reader, "a value");
  do {
    skip_brackets(reader);
  } while (!is_closer(reader->next) && reader->next != ',' && reader->next != ';' &&
           !reader->token.after_line_break);
}

bool reader_at_key(const TypeReader *reader) {
  unsigned char next = reader->next;
  return next == READ_WORD || next == READ_STRING || next == READ_NUMBER || next == '[' ||
         next == '#';
}

static void skip_pattern_element(TypeReader *reader, bool in_object) {
  if (!reader_take(reader, READ_ELLIPSIS) && in_object) {
    bool may_be_shorthand = reader->next == READ_WORD;
    if (!reader_at_key(reader)) reader_fail(reader, "a name");
    skip_brackets(reader);
    if (reader_take(reader, ':')) {
      skip_binding(reader);
    } else if (!may_be_shorthand) {
      reader_fail(reader, "`:`");
    }
  } else {
    skip_binding(reader);
  }
  skip_initialiser(reader);
}

void skip_binding(TypeReader *reader) {
  bool is_object = reader->next == '{';
  if (!is_object && reader->next != '[') {
    if (word_is_reserved(reader->word) && reader->word != WORD_THIS) reader_fail(reader, "a name");
    reader_expect(reader, READ_WORD, "a name");
    return;
  }
  if (!descend(reader)) return;
  unsigned char closer = is_object ? '}' : ']';
  do {
    reader_advance(reader);
    bool is_hole = reader->next == ',' && !is_object;
    if (reader->next != closer && !is_hole) skip_pattern_element(reader, is_object);
  } while (reader->next == ',');
  reader_expect(reader, closer, is_object ? "`,` or `}`" : "`,` or `]`");
  reader->depth--;
}

static void skip_parameters(TypeReader *reader) {
  reader_expect(reader, '(', "`(`");
  while (reader->next != ')') {
    reader_take(reader, READ_ELLIPSIS);
    for (bool is_modifier = true; is_modifier;) {
      is_modifier = is_member_modifier(reader->word);
      skip_binding(reader);
      is_modifier = is_modifier && reader->next == READ_WORD;
    }
    reader_take(reader, '?');
    if (reader_take(reader, ':')) skip_type(reader);
    skip_initialiser(reader);
    if (!reader_take(reader, ',')) break;
  }
  reader_expect(reader, ')', "`,` or `)`");
}

void skip_type_parameters(TypeReader *reader) {
  if (!reader_take(reader, '<')) return;
  do {
    while (reader->word == WORD_CONST || reader->word == WORD_IN) reader_advance(reader);
    bool is_out = reader->word == WORD_OUT;
    if (word_is_reserved(reader->word)) reader_fail(reader, "a name");
    reader_expect(reader, READ_WORD, "a name");
    if (is_out && reader->word != WORD_EXTENDS) reader_take(reader, READ_WORD);
    if (reader_take_word(reader, WORD_EXTENDS)) skip_type(reader);
    if (reader_take(reader, '=')) skip_type(reader);
  } while (reader_take(reader, ',') && reader->next != '>');
  reader_expect(reader, '>', "`,` or `>`");
}

void skip_type_arguments(TypeReader *reader) {
  TypeScriptScan *scan = reader->scanner->typescript;
  uint32_t index = scan->tried.count;
  if (reader->on_trial)
    vec_push(reader->scanner->arena, &scan->tried, (Angles){reader->token.start, 0});
  do {
    reader_advance(reader);
    skip_type(reader);
  } while (reader->next == ',');
  if (reader->on_trial && reader->next == '>') scan->tried.items[index].end = reader->token.end;
  reader_expect(reader, '>', "`,` or `>`");
}

void skip_signature(TypeReader *reader) {
  skip_type_parameters(reader);
  skip_parameters(reader);
  if (reader_take(reader, ':')) skip_return_type(reader);
}

bool is_member_modifier(Word word) {
  switch (word) {
    case WORD_ABSTRACT:
    case WORD_ACCESSOR:
    case WORD_ASYNC:
    case WORD_DECLARE:
    case WORD_GET:
    case WORD_OVERRIDE:
    case WORD_PRIVATE:
    case WORD_PROTECTED:
    case WORD_PUBLIC:
    case WORD_READONLY:
    case WORD_SET:
    case WORD_STATIC: return true;
    default: return false;
  }
}

// `[key: T]`, `[K in T as U]` or a computed key.
static void skip_bracketed_key(TypeReader *reader) {
  reader_advance(reader);
  if (reader_take(reader, READ_WORD)) {
    if (reader_take(reader, ':') || reader_take_word(reader, WORD_IN)) {
      skip_type(reader);
      if (reader_take_word(reader, WORD_AS)) skip_type(reader);
    }
  }
  skip_to_closer(reader);
  reader_expect(reader, ']', "`]`");
}

static void skip_key(TypeReader *reader) {
  for (bool is_modifier = true; is_modifier;) {
    is_modifier = is_member_modifier(reader->word);
    if (reader->next == '[') {
      skip_bracketed_key(reader);
    } else if (reader_at_key(reader)) {
      reader_take(reader, '#');
      reader_advance(reader);
    } else {
      reader_fail(reader, "a member");
    }
    if (is_modifier) reader_take(reader, '*');
    is_modifier = is_modifier && reader_at_key(reader);
  }
}

static void skip_sign(TypeReader *reader) {
  if (reader->next == '+' || reader->next == '-') reader_advance(reader);
}

void skip_member(TypeReader *reader) {
  if (reader->next != '(' && reader->next != '<') {
    skip_sign(reader);
    skip_key(reader);
    skip_sign(reader);
    if (!reader_take(reader, '?')) reader_take(reader, '!');
  }
  if (reader->next == '(' || reader->next == '<') {
    skip_signature(reader);
  } else {
    if (reader_take(reader, ':')) skip_type(reader);
    skip_initialiser(reader);
  }
  bool has_separator = reader_take(reader, ';') || reader_take(reader, ',');
  if (!has_separator && reader->next != '}' && !reader->token.after_line_break) {
    reader_fail(reader, "`;`");
  }
}

void skip_object_type(TypeReader *reader) {
  reader_expect(reader, '{', "`{`");
  while (reader->next != '}' && reader->next != READ_END) skip_member(reader);
  reader_expect(reader, '}', "`}`");
}

// The `first:` or `first?:` of a tuple's element, if it has one.
NEVER_INLINE void skip_label(TypeReader *reader) {
  TypeReader ahead = *reader;
  if (!reader_take(&ahead, READ_WORD)) return;
  reader_take(&ahead, '?');
  if (reader_take(&ahead, ':')) *reader = ahead;
}

static void skip_tuple(TypeReader *reader) {
  do {
    reader_advance(reader);
    if (reader->next == ']') break;
    reader_take(reader, READ_ELLIPSIS);
    skip_label(reader);
    skip_type(reader);
    reader_take(reader, '?');
  } while (reader->next == ',');
  reader_expect(reader, ']', "`,` or `]`");
}

static bool is_built_in_type(Slice name) {
  static const char *const names[] = {"any",    "bigint", "boolean", "never",     "number",
                                      "object", "string", "symbol",  "undefined", "unknown"};
  for (size_t i = 0; name.data[0] >= 'a' && i < sizeof names / sizeof *names; i++) {
    if (slice_is(name, names[i])) return true;
  }
  return false;
}

// `a.b<T>`, `typeof a.#b` and `import("a").B`.
static void skip_reference(TypeReader *reader) {
  uint32_t start = reader->token.start;
  reader_take_word(reader, WORD_TYPEOF);
  if (reader_take_word(reader, WORD_IMPORT)) {
    if (reader->next != '(') reader_fail(reader, "`(`");
    skip_brackets(reader);
  } else {
    reader_expect(reader, READ_WORD, "a name");
  }
  while (reader_take(reader, '.')) {
    reader_take(reader, '#');
    reader_expect(reader, READ_WORD, "a name");
  }
  if (!reader_on_same_line(reader, '<')) return;
  Slice text = reader->scanner->text;  // `a as T <= b` and `a as number < b` compare
  if (slice_at(text, reader->token.end) != '=' &&
      !is_built_in_type(slice_range(text, start, reader->end))) {
    skip_type_arguments(reader);
  }
}

static void skip_primary_type(TypeReader *reader) {
  switch (reader->next) {
    case READ_WORD:
      if (!word_is_reserved(reader->word) || reader->word == WORD_TYPEOF ||
          reader->word == WORD_IMPORT) {
        skip_reference(reader);
      } else if (reader->word == WORD_THIS || reader->word == WORD_VOID ||
                 reader->word == WORD_NULL || reader->word == WORD_TRUE ||
                 reader->word == WORD_FALSE || reader->word == WORD_CONST) {
        reader_advance(reader);
      } else {
        reader_fail(reader, "a type");
      }
      break;
    case READ_STRING:
    case READ_NUMBER: reader_advance(reader); break;
    case '-':
      reader_advance(reader);
      reader_expect(reader, READ_NUMBER, "a number");
      break;
    case '`': skip_template(reader, skip_type); break;
    case '{': skip_object_type(reader); break;
    case '[': skip_tuple(reader); break;
    case '(':
      reader_advance(reader);
      skip_type(reader);
      reader_expect(reader, ')', "`)`");
      break;
    default: reader_fail(reader, "a type");
  }
}

// Whether the `(` starts parameters, and not a type in parentheses.
NEVER_INLINE bool starts_parameters(const TypeReader *reader) {
  TypeReader ahead = reader_ahead(reader);
  if (ahead.next == ')' || ahead.next == READ_ELLIPSIS) return true;
  ahead.on_trial = true;
  skip_binding(&ahead);
  if (ahead.next == ':' || ahead.next == ',' || ahead.next == '?' || ahead.next == '=') return true;
  return reader_take(&ahead, ')') && ahead.next == READ_ARROW;
}

NEVER_INLINE bool starts_function_type(const TypeReader *reader) {
  if (reader->next == '(') return starts_parameters(reader);
  if (reader->word == WORD_ABSTRACT) return reader_ahead(reader).word == WORD_NEW;
  return reader->next == '<' || reader->word == WORD_NEW;
}

// The `asserts a`, `asserts a is` or `a is` that a return type may start with. False if no type
// follows it.
NEVER_INLINE bool skip_predicate(TypeReader *reader) {
  if (reader->next != READ_WORD) return true;
  TypeReader ahead = reader_ahead(reader);
  if (!reader_on_same_line(&ahead, READ_WORD)) return true;
  bool asserts = reader->word == WORD_ASSERTS &&
                 (ahead.word != WORD_IS || reader_ahead(&ahead).word == WORD_IS);
  if (!asserts && ahead.word != WORD_IS) return true;
  *reader = ahead;
  reader_advance(reader);
  return !asserts || (!reader->token.after_line_break && reader_take_word(reader, WORD_IS));
}

static void skip_type_where(TypeReader *reader, Conditional conditional);

// `&`, `|`, or `|` before an intersection that starts with its `&`. In `a as T && b`, `&&` is not
// one.
static bool take_joiner(TypeReader *reader) {
  unsigned char joiner = reader->next;
  if (joiner != '|' && joiner != '&') return false;
  unsigned char second = slice_at(reader->scanner->text, reader->token.end);
  if (second == joiner || second == '=') return false;
  reader_advance(reader);
  if (joiner == '|') reader_take(reader, '&');
  return true;
}

// A union, or anything tighter. Returns whether it ends with `infer T`.
static bool skip_union(TypeReader *reader, Conditional conditional) {
  bool infers;
  reader_take(reader, '|');
  reader_take(reader, '&');
  do {
    while (reader->word == WORD_KEYOF || reader->word == WORD_UNIQUE ||
           reader->word == WORD_READONLY) {
      reader_advance(reader);
    }
    infers = reader_take_word(reader, WORD_INFER);
    if (infers) {
      reader_expect(reader, READ_WORD, "a name");
      if (conditional == CONDITIONAL_BARRED && reader_take_word(reader, WORD_EXTENDS)) {
        skip_type_where(reader, conditional);
      }
      continue;
    }
    skip_primary_type(reader);
    while (reader_on_same_line(reader, '[')) {
      reader_advance(reader);
      if (reader->next != ']') skip_type(reader);
      reader_expect(reader, ']', "`]`");
    }
  } while (take_joiner(reader));
  return infers;
}

// What follows the `=>` of a function type or the `:` of a conditional one is read by the same
// loop, so a long chain of them is not deep.
static void skip_type_where(TypeReader *reader, Conditional conditional) {
  if (!descend(reader)) return;
  while (!reader_failed(reader)) {
    if (starts_function_type(reader)) {
      reader_take_word(reader, WORD_ABSTRACT);
      reader_take_word(reader, WORD_NEW);
      skip_type_parameters(reader);
      skip_parameters(reader);
      reader_expect(reader, READ_ARROW, "`=>`");
      if (!skip_predicate(reader)) break;
      conditional = CONDITIONAL_ALLOWED;
      continue;
    }
    bool infers = skip_union(reader, conditional);
    if (conditional == CONDITIONAL_BARRED || reader->word != WORD_EXTENDS) break;
    if (reader->token.after_line_break && !infers) break;
    reader_advance(reader);
    skip_type_where(reader, CONDITIONAL_BARRED);
    if (infers && reader->next != '?') break;  // it was a constraint: `infer T extends U`
    reader_expect(reader, '?', "`?`");
    skip_type(reader);
    reader_expect(reader, ':', "`:`");
  }
  reader->depth--;
}

void skip_type(TypeReader *reader) {
  skip_type_where(reader, CONDITIONAL_ALLOWED);
}

void skip_return_type(TypeReader *reader) {
  if (skip_predicate(reader)) skip_type(reader);
}

void skip_heritage_type(TypeReader *reader) {
  skip_reference(reader);
  if (reader->next == '<') skip_type_arguments(reader);  // on the next line
}
