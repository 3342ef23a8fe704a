// before:  throw value;   yield value;   and at the top level  await value;   for await (x of
// value) after:   each `value` is `__unwait.MARK((value), position)`, which gives the value back.
#include "lower/generator/trace_marks.h"

#include "lower/generator/runtime_calls.h"

// The mark for the operand of `node`, or NULL.
static const char *mark_of(const Rewriter *rewriter, const Node *node) {
  if (!rewriter->unit->options->trace_marks || !targets_runtime(rewriter)) return NULL;
  const Node *function = rewriter->function->node;
  bool awaits = node->kind == NODE_AWAIT || (node->kind == NODE_FOR_OF && node->flags & FLAG_ASYNC);
  if (awaits && function->kind == NODE_PROGRAM) return "awaited";
  if (node->kind == NODE_YIELD && function->flags & FLAG_ASYNC) return "yielded";
  return node->kind == NODE_THROW ? "thrown" : NULL;
}

static const char *mark_around(const Rewriter *rewriter, const Node *node) {
  bool is_operand = node->index == (node->parent->kind == NODE_FOR_OF);
  return is_operand ? mark_of(rewriter, node->parent) : NULL;
}

void open_trace_mark(Rewriter *rewriter, const Node *node) {
  const char *mark = mark_around(rewriter, node);
  if (mark) insert(rewriter, node->start, " " NATIVE_OBJECT ".", mark, "((");
}

void close_trace_mark(Rewriter *rewriter, const Node *node) {
  if (node->kind == NODE_YIELD && !node_child_from(node, 0) && mark_of(rewriter, node)) {
    insert(rewriter, node->end, " " NATIVE_OBJECT ".yielded(void 0, ",
           runtime_position(rewriter, node->start), ")");
  }
  if (mark_around(rewriter, node))
    insert(rewriter, node->end, "), ", runtime_position(rewriter, node->parent->start), ")");
}
