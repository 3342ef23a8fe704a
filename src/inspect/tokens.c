#include "inspect/tokens.h"

#include "syntax/lexical.h"

// What the tree says of each byte. Only it can tell a regular expression, or a name from a keyword.
typedef enum { PAINT_CODE, PAINT_NAME, PAINT_LITERAL, PAINT_COMMENT } Paint;

typedef Vec(UnwaitToken) Tokens;

static Paint paint_of(const Node *node) {
  switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_NAME:
    case NODE_PRIVATE_NAME: return PAINT_NAME;
    case NODE_STRING:
    case NODE_NUMBER:
    case NODE_REGEX:
    case NODE_TEMPLATE:
    case NODE_JSX: return PAINT_LITERAL;
    default: return PAINT_CODE;
  }
}

static uint8_t *paint_tree(Arena *arena, Slice text, Node *program) {
  uint8_t *paints = arena_new(arena, uint8_t, text.length + 1);
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    Paint paint = paint_of(node);
    bool is_in_literal = node->parent && paint_of(node->parent) == PAINT_LITERAL;
    if (!walk.leaving && (paint != PAINT_CODE || is_in_literal)) {
      memset(paints + node->start, paint, node->end - node->start);
    }
  }
  return paints;
}

static void paint_comment(Slice text, uint8_t *paints, uint32_t at) {
  uint32_t end = at;
  if (slice_has_at(text, at, "/*")) end = block_comment_end(text, at);
  if (slice_has_at(text, at, "//") || slice_has_at(text, at, "#!")) end = line_end(text, at);
  if (end > at) memset(paints + at, PAINT_COMMENT, end - at);
}

// The tree has no node for the name of a module, nor for a string in a type.
static void paint_string(Slice text, uint8_t *paints, uint32_t at) {
  unsigned char quote = slice_at(text, at);
  if (quote != '"' && quote != '\'') return;
  uint32_t end = at + 1, limit = line_end(text, at);
  while (end < limit && slice_at(text, end) != quote) end += 1 + (slice_at(text, end) == '\\');
  if (end < limit) memset(paints + at, PAINT_LITERAL, end + 1 - at);
}

static UnwaitToken next_token(Slice text, uint8_t *paints, uint32_t at) {
  static const UnwaitTokenKind KINDS[] = {UNWAIT_TOKEN_OTHER, UNWAIT_TOKEN_OTHER,
                                          UNWAIT_TOKEN_LITERAL, UNWAIT_TOKEN_COMMENT};
  uint32_t end = at + line_break_length(text, at);
  if (end > at) return (UnwaitToken){{at, end}, .kind = UNWAIT_TOKEN_BREAK};
  while (is_blank(slice_at(text, end))) end++;
  if (end > at) return (UnwaitToken){{at, end}, .kind = UNWAIT_TOKEN_SPACE};
  if (paints[at] == PAINT_CODE) paint_comment(text, paints, at);
  if (paints[at] == PAINT_CODE) paint_string(text, paints, at);
  if (paints[at] != PAINT_CODE) {
    while (paints[end] == paints[at] && !line_break_length(text, end)) end++;
    return (UnwaitToken){{at, end}, .kind = KINDS[paints[at]]};
  }
  while (paints[end] == PAINT_CODE && is_ascii_word_byte(slice_at(text, end))) end++;
  if (end > at) return (UnwaitToken){{at, end}, .kind = UNWAIT_TOKEN_KEYWORD};
  do end++;
  while ((slice_at(text, end) & 0xC0) == 0x80);
  return (UnwaitToken){{at, end}, .kind = UNWAIT_TOKEN_OTHER};
}

static Tokens cut(Arena *arena, Slice text, Node *program) {
  Tokens tokens = {0};
  uint8_t *paints = paint_tree(arena, text, program);
  for (uint32_t at = byte_order_mark_length(text); at < text.length;) {
    vec_push(arena, &tokens, next_token(text, paints, at));
    at = vec_last(&tokens).range.end;
  }
  return tokens;
}

uint32_t unwait_token_at(const UnwaitListing *listing, uint32_t offset) {
  uint32_t low = 0, high = listing->token_count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(listing->tokens[middle].range.start <= offset ? &low : &high) = middle;
  }
  return low;
}

UnwaitListing list_source(Arena *arena, Slice text, Node *program) {
  Tokens tokens = cut(arena, text, program);
  uint32_t line = 1;
  vec_each (token, &tokens) {
    token->origin = (uint32_t)(token - tokens.items);
    token->line = line;
    line += token->kind == UNWAIT_TOKEN_BREAK;
  }
  return (UnwaitListing){text.data, tokens.items, tokens.count};
}

UnwaitListing list_code(Arena *arena, const UnwaitResult *result, Node *program,
                        const UnwaitListing *source) {
  Slice code = {result->code, (uint32_t)result->length};
  Tokens tokens = cut(arena, code, program);
  vec_each (token, &tokens) {
    uint32_t offset = unwait_source_offset(result, token->range.start);
    token->origin = UNWAIT_NO_SOURCE;
    token->is_new = true;
    if (offset == UNWAIT_NO_SOURCE) continue;
    const UnwaitToken *origin = token_at(source, offset);
    token->origin = origin->origin;
    token->line = origin->line;
    Slice original = {source->text + origin->range.start, origin->range.end - origin->range.start};
    bool ends_alike = unwait_source_offset(result, token->range.end - 1) == origin->range.end - 1;
    token->is_new =
        !ends_alike ||
        !slice_equals(slice_range(code, token->range.start, token->range.end), original);
  }
  return (UnwaitListing){code.data, tokens.items, tokens.count};
}
