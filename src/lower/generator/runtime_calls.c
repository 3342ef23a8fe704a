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
  if (!targets_runtime(rewriter) || !is_direct_eval(rewriter->source, call)) return;
  const Node *arguments = call->child[1];
  replace(rewriter, arguments->start, arguments->start + 1, "(" NATIVE_OBJECT ".lower(");
  insert(rewriter, arguments->end, ")");
}
