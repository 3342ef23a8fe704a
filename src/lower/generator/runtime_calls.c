#include "lower/generator/runtime_calls.h"

const char *runtime_position(Rewriter *rewriter, uint32_t offset) {
  return arena_printf(rewriter->unit->arena, "%u", rewriter->unit->options->position_base + offset);
}

void rewrite_import_call(Rewriter *rewriter, const Node *call) {
  uint32_t open = skip_trivia(rewriter->source, call->start + sizeof "import" - 1);
  if (!targets_runtime(rewriter) || rewriter->source.data[open] != '(') return;
  insert(rewriter, call->start, NATIVE_OBJECT ".");
  replace(rewriter, open, open + 1, "(", runtime_position(rewriter, call->start), ", ");
}

void rewrite_eval_call(Rewriter *rewriter, const Node *call) {
  if (!targets_runtime(rewriter) || !is_direct_eval(call)) return;
  const Node *arguments = call->child[1];
  replace(rewriter, arguments->start, arguments->start + 1, "(" NATIVE_OBJECT ".lower(");
  insert(rewriter, arguments->end, ")");
}

// Only where `eval` is plainly read for its value: `(0, eval)(code)`, `const run = eval`.
void rewrite_indirect_eval(Rewriter *rewriter, Node *name) {
  if (!targets_runtime(rewriter) || name->op != WORD_EVAL) return;
  const Node *value = node_with_parentheses(name), *user = value->parent;
  bool is_read =
      user->kind == NODE_SEQUENCE || user->kind == NODE_ARGUMENTS ||
      (user->kind == NODE_CALL && user->flags & FLAG_OPTIONAL) ||
      ((user->kind == NODE_DECLARATOR || user->kind == NODE_ASSIGN) && value->index == 1);
  if (is_read) replace(rewriter, name->start, name->end, NATIVE_OBJECT ".indirect(eval)");
}
