// Text to tokens. What a token is depends on what the parser can take next, and on the enclosing
// function, which the scanner follows for itself; so tokens must be asked for once each, in order.
#ifndef UNWAIT_SYNTAX_SCAN_SCANNER_H
#define UNWAIT_SYNTAX_SCAN_SCANNER_H

#include "grammar_symbols.h"
#include "syntax/tree.h"

#define MAX_NESTING 10000

// `start` and `end` are apart: side by side they would be read as one word just after being written
// as two, which stalls the processor.
typedef struct {
  uint32_t start;
  uint8_t kind;    // TokenKind
  uint8_t op;      // an operator's Operator, or a name's Word
  uint16_t flags;  // of a name's node: FLAG_ESCAPED, FLAG_TYPESCRIPT
  uint32_t end;
  bool after_line_break;
} Token;

static inline bool token_is_escaped(const Token *token) {
  return token->flags & FLAG_ESCAPED;
}

// Which of `await` and `yield` are operators.
typedef enum {
  CONTEXT_ASYNC = 1 << 0,
  CONTEXT_GENERATOR = 1 << 1,
  CONTEXT_TOP_LEVEL = 1 << 2,
} Context;

// A construct that has begun and not ended: a bracket, a template, a JSX element, the middle of a
// conditional, an arrow's body or a field's value.
typedef struct {
  uint32_t start;
  uint8_t opener;     // TokenKind
  uint8_t before;     // the TokenKind before the opener; TOKEN_ASYNC for the name `async` too
  uint8_t context;    // Context
  uint8_t modifiers;  // Context: from the `async` and `*` of a function that is yet to open
  bool annotated;     // parentheses that hold a parameter's type
} Frame;

typedef enum {
  GOAL_SCRIPT,
  GOAL_MODULE,
  GOAL_EITHER,  // a script that may have top-level await
} Goal;

typedef struct {
  Arena *arena;
  Slice text;
  Goal goal;
  Token token, previous;  // the last two given
  uint32_t resume;        // where the text goes on: after them, and after any type that is no token
  struct TypeScriptScan *typescript;  // NULL for JavaScript
  Vec(Frame) frames;
  Frame closed;     // the last to end
  Offsets pragmas;  // the comments passed that are for tools; in TypeScript, only some
  bool saw_top_level_await;
  uint32_t await_name_end;  // of the first `await` that is a name, or 0
  const char *error;        // what is wrong with a TOKEN_ERROR
} Scanner;

// Borrows `text`.
Scanner scanner_start(Arena *arena, Slice text, Goal goal);

// The next token: one of the `valid` kinds, unless the text has a syntax error there. An inserted
// semicolon is empty, at the end of the token before it. It lasts until the next call.
const Token *scanner_next(Scanner *scanner, const bool valid[TOKEN_KIND_COUNT]);

#endif
