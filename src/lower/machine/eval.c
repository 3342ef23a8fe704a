// Code given to a direct `eval` is not lowered. In a function that is split, it would see the moved
// variables without their checks, and a `var` that it declares would be lost at the next
// suspension.
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

// Whether the code that `call` runs may hold `word`. Only a plain literal can be known not to.
static bool may_mention(Slice source, const Node *call, Slice word) {
  const Node *arguments = call->child[1];
  if (!arguments->count) return false;
  const Node *code = arguments->child[0];
  if (code->kind != NODE_STRING && (code->kind != NODE_TEMPLATE || code->count)) return true;
  Slice text = node_text(source, code);
  return memchr(text.data, '\\', text.length) ||
         find_word(text, 0, slice_of("eval")) < text.length ||
         find_word(text, 0, word) < text.length;
}

static bool may_declare(Slice source, const Node *call, const Node *function) {
  const Node *around = call;
  while (!node_is_function(around)) around = around->parent;
  if (around != function || function->flags & FLAG_STRICT) return false;
  if (!has_mark(function, MARK_YIELDS)) return false;
  return may_mention(source, call, slice_of("var")) ||
         may_mention(source, call, slice_of("function"));
}

static bool may_see_moved_variable(Lowering *lowering, const Node *call, Node *function) {
  vec_each (each, &note_of(lowering, function)->kept) {
    const Binding *binding = (*each)->binding;
    bool was_scoped = binding->kind >= BINDING_CATCH || binding->scope != binding->scope->closure;
    if (was_scoped && may_mention(lowering->source, call, binding->name)) return true;
  }
  return false;
}

void check_evals(Lowering *lowering, const Scope *scope) {
  Node *function = scope->node;
  vec_each (each, &scope->evals) {
    const Node *call = *each;
    if (call->start < function->child[FUNCTION_BODY]->start) continue;
    if (may_declare(lowering->source, call, function) ||
        may_see_moved_variable(lowering, call, function)) {
      refuse(lowering, call->child[0],
             "a direct `eval` that may use the variables of a function that suspends",
             "call it as `(0, eval)(...)`, move it to a function of its own, or use the generator "
             "form");
    }
  }
}
