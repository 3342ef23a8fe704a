// Reads type syntax, only to find where it ends. It keeps nothing, and never goes back.
#ifndef UNWAIT_SYNTAX_TYPESCRIPT_READER_H
#define UNWAIT_SYNTAX_TYPESCRIPT_READER_H

#include "syntax/scan/lexemes.h"
#include "syntax/typescript/facts.h"

#define MAX_TYPE_NESTING 1000

// Where the `<` at `start` ends as type arguments; 0 if it does not start any.
typedef struct {
  uint32_t start, end;
} Angles;

// What the scanner keeps for a TypeScript file.
typedef struct TypeScriptScan {
  Erasures erased;
  TypeScriptFacts facts;
  bool allows_jsx;
  // The `<` that failed trials have met, so that `a < b, c < d, ...` is not read again for each.
  Vec(Angles) tried;
  uint32_t next_tried;
  int64_t trial_budget;  // how many more bytes may be read twice
  uint32_t trial_depth;
  // Parses on trial from the parentheses that were just closed. Tells whether they start an arrow
  // that a `:` follows.
  bool (*is_arrow_before_colon)(const Scanner *scanner);
} TypeScriptScan;

// A reader's `next` is one of these, or a punctuation mark. So `>>` is two tokens.
enum {
  READ_END = 0,  // of the text, and after an error
  READ_WORD = 'a',
  READ_NUMBER = '0',
  READ_STRING = '"',
  READ_ARROW = 'A',
  READ_ELLIPSIS = 'E',
};

typedef struct {
  Scanner *scanner;
  Token token;  // not yet taken
  unsigned char next;
  Word word;     // of `token`, unless it is escaped
  uint32_t end;  // of the last token taken
  uint32_t depth;
  bool on_trial;         // the text may be an expression instead
  const char *expected;  // what was missing at `token`, or NULL
  const char *error;     // any other fault there, or NULL
} TypeReader;

TypeReader reader_start(Scanner *scanner, uint32_t offset);
void reader_advance(TypeReader *reader);

// Stops the reader, unless it has stopped already.
void reader_fail(TypeReader *reader, const char *expected);

static inline bool reader_failed(const TypeReader *reader) {
  return reader->expected || reader->error;
}

static inline bool reader_take(TypeReader *reader, unsigned char next) {
  if (reader->next != next) return false;
  reader_advance(reader);
  return true;
}

static inline bool reader_take_word(TypeReader *reader, Word word) {
  return reader->word == word && reader_take(reader, READ_WORD);
}

static inline void reader_expect(TypeReader *reader, unsigned char next, const char *expected) {
  if (!reader_take(reader, next)) reader_fail(reader, expected);
}

static inline bool reader_on_same_line(const TypeReader *reader, unsigned char next) {
  return reader->next == next && !reader->token.after_line_break;
}

// A name that a declaration may have, on the same line.
static inline bool reader_at_name(const TypeReader *reader) {
  return reader_on_same_line(reader, READ_WORD) && !word_is_reserved(reader->word);
}

// The reader as it would be after one more token.
static inline TypeReader reader_ahead(const TypeReader *reader) {
  TypeReader ahead = *reader;
  reader_advance(&ahead);
  return ahead;
}

// types.c. Each starts at the construct's first token.
void skip_type(TypeReader *reader);
void skip_return_type(TypeReader *reader);    // a type, or a predicate such as `a is T`
void skip_heritage_type(TypeReader *reader);  // what `extends` or `implements` names
void skip_type_arguments(TypeReader *reader);
void skip_type_parameters(TypeReader *reader);  // if there are any
void skip_signature(TypeReader *reader);        // `<T>(a: T): R`
void skip_member(TypeReader *reader);           // of an object type or a class, with its `;`
void skip_object_type(TypeReader *reader);
void skip_binding(TypeReader *reader);
void skip_initialiser(TypeReader *reader);  // if there is one
void skip_brackets(TypeReader *reader);     // whatever they hold
bool is_member_modifier(Word word);
bool reader_at_key(const TypeReader *reader);

// declarations.c. Each takes a declaration that leaves no code, if one starts here, and tells so.
// If not, the reader is of no more use.
bool skip_erased_statement(TypeReader *reader);
bool skip_erased_member(TypeReader *reader);

// Adds `name` to the facts, spelled as the reader's next token.
void note_erased_name(const TypeReader *reader, ErasedName name);

// Whether a valid token may mean something else in TypeScript.
static inline bool may_be_typescript(TokenKind kind, uint8_t op) {
  static const bool kinds[TOKEN_KIND_COUNT] = {
      [TOKEN_COLON] = true,          [TOKEN_QMARK] = true,    [TOKEN_RPAREN] = true,
      [TOKEN_UNARY_OPERATOR] = true, [TOKEN_JSX_OPEN] = true, [TOKEN_RELATIONAL] = true,
      [TOKEN_SHIFT] = true,          [TOKEN_LBRACK] = true,   [TOKEN_THIS] = true,
      [TOKEN_CONST] = true,          [TOKEN_EXPORT] = true,   [TOKEN_IMPORT] = true,
      [TOKEN_STATIC] = true,         [TOKEN_AT] = true,
  };
  return kinds[kind] || (op && (kind == TOKEN_NAME || kind == TOKEN_IDENTIFIER));
}

// tokens.c. Looks again at `token`, which was scanned as JavaScript. It may give the token another
// kind and end. Returns true if it has erased the token, which the parser then never sees.
bool rescan_as_typescript(Scanner *scanner, Token *token, const bool *valid);

// Moves the start of `token` past the `<T>` of `<A<T> />`, or makes it an error.
void skip_jsx_type_arguments(Scanner *scanner, Token *token);

#endif
