#include "lower/generator/suspensions.h"

#include "lower/generator/runtime_calls.h"

enum { KEYWORD_LENGTH = sizeof "await" - 1 };  // and of `yield`

bool in_async_code(const Rewriter *rewriter) {
  const Node *node = rewriter->function->node;
  return node->kind == NODE_PROGRAM ? rewriter->wraps_top_level : node->flags & FLAG_ASYNC;
}

static bool in_async_generator(const Rewriter *rewriter) {
  unsigned flags = rewriter->function->node->flags;
  return flags & FLAG_ASYNC && flags & FLAG_GENERATOR;
}

static bool signals_await(const Rewriter *rewriter) {
  return in_async_generator(rewriter) || targets_runtime(rewriter);
}

static const char *signal_head(Rewriter *rewriter) {
  return join(rewriter, "yield ", helper(rewriter, HELPER_AWAIT), "(");
}

static const char *signal_tail(Rewriter *rewriter, uint32_t position) {
  return targets_runtime(rewriter) ? join(rewriter, ", ", runtime_position(rewriter, position), ")")
                                   : ")";
}

const char *awaiting(Rewriter *rewriter, const char *value, uint32_t position) {
  if (!in_async_code(rewriter)) return join(rewriter, "await ", value);
  if (!signals_await(rewriter)) return join(rewriter, "yield ", value);
  return join(rewriter, signal_head(rewriter), value, signal_tail(rewriter, position));
}

// `await` binds like `typeof`, but `yield` like an assignment.
static bool needs_parentheses(const Node *node) {
  switch (node->parent->kind) {
    case NODE_UNARY:
    case NODE_BINARY:
    case NODE_LOGICAL: return true;
    case NODE_CONDITIONAL: return node->index == 0;
    default: return false;
  }
}

// A `(` there would continue the statement before it, if that has no `;`.
static bool starts_listed_statement(const Node *node) {
  while (node->kind != NODE_EXPRESSION_STATEMENT && node->parent->start == node->start)
    node = node->parent;
  NodeKind list = node->parent->kind;
  return node->kind == NODE_EXPRESSION_STATEMENT &&
         (list == NODE_BLOCK || list == NODE_CASE || list == NODE_PROGRAM);
}

// A `yield` ends at a line break.
static bool operand_is_on_next_line(const Rewriter *rewriter, const Node *node) {
  return has_line_break(rewriter->source, node->start + KEYWORD_LENGTH, node->child[0]->start);
}

// Replaces the token [start, end) and, if that is all there is before `operand`, the space after
// it.
static void replace_up_to(Rewriter *rewriter, uint32_t start, uint32_t end, const Node *operand,
                          const char *text) {
  bool one_space = operand->start == end + 1 && rewriter->source.data[end] == ' ';
  replace(rewriter, start, end + one_space, text);
}

void enter_await(Rewriter *rewriter, Node *node) {
  if (!in_async_code(rewriter)) return;
  uint32_t end = node->start + KEYWORD_LENGTH;
  if (needs_parentheses(node))
    insert(rewriter, node->start, starts_listed_statement(node) ? ";(" : "(");
  if (signals_await(rewriter)) {
    replace_up_to(rewriter, node->start, end, node->child[0], signal_head(rewriter));
  } else {
    replace(rewriter, node->start, end,
            operand_is_on_next_line(rewriter, node) ? "yield (" : "yield");
  }
}

void leave_await(Rewriter *rewriter, Node *node) {
  if (!in_async_code(rewriter)) return;
  if (signals_await(rewriter)) {
    insert(rewriter, node->end, signal_tail(rewriter, node->start));
  } else if (operand_is_on_next_line(rewriter, node)) {
    insert(rewriter, node->end, ")");
  }
  if (needs_parentheses(node)) insert(rewriter, node->end, ")");
}

static const Node *rewritten_operand(const Rewriter *rewriter, const Node *node) {
  bool changes = node->kind == NODE_RETURN || node->flags & FLAG_DELEGATE;
  return changes && node->count && in_async_generator(rewriter) ? node->child[0] : NULL;
}

// before:  yield* inner;           return value;
// after:   yield delegate(inner);  return yield await(value);
void enter_generator_step(Rewriter *rewriter, Node *node) {
  const Node *operand = rewritten_operand(rewriter, node);
  if (!operand) return;
  if (node->kind == NODE_YIELD) {
    uint32_t star = skip_trivia(rewriter->source, node->start + KEYWORD_LENGTH);
    replace_up_to(rewriter, star, star + 1, operand,
                  join(rewriter, helper(rewriter, HELPER_DELEGATE), "("));
  } else {
    insert(rewriter, operand->start, signal_head(rewriter),
           operand->kind == NODE_SEQUENCE ? "(" : "");
  }
}

void leave_generator_step(Rewriter *rewriter, Node *node) {
  const Node *operand = rewritten_operand(rewriter, node);
  if (!operand) return;
  insert(rewriter, operand->end, operand->kind == NODE_SEQUENCE ? ")" : "",
         node->kind == NODE_YIELD ? ")" : signal_tail(rewriter, node->start));
}

// Nothing could follow `async () => {}`, but much can follow the call that it has become.
void keep_statement_end(Rewriter *rewriter, const Node *node) {
  if (!just_edited(rewriter, node->end) || rewriter->source.data[node->end - 1] == ';') return;
  uint32_t next = skip_trivia(rewriter->source, node->end);
  unsigned char byte = slice_at(rewriter->source, next);
  bool may_continue = byte && strchr("([`+-*/<", byte);
  if (may_continue || (node->kind == NODE_FIELD && slice_has_at(rewriter->source, next, "in"))) {
    insert(rewriter, node->end, ";");
  }
}
