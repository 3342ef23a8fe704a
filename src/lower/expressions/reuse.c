// Using the value of an expression again.
//
// before:  f(), and again f()
// after:   t = f(), and again t
#include "lower/expressions/expressions.h"
#include "lower/names.h"
#include "lower/variables/references.h"
#include "syntax/lexical.h"

typedef struct {
  const Node *node;  // its bytes are the key in `reused`
  const char *variable;
  bool is_evaluated;
} Reused;

// A global may be a getter. `eval` is kept out of a call, which would be a direct one.
static const Binding *plain_variable(const Node *node) {
  if (node->kind != NODE_IDENTIFIER || node->op == WORD_EVAL || !node->data) return NULL;
  const Reference *use = node->data;
  bool is_known = use->binding && !use->inside_with && closure_of(use->binding->scope)->is_whole;
  return is_known ? use->binding : NULL;
}

static bool is_never_reassigned(const Printer *printer, const Binding *binding) {
  return binding && !binding->assigned && !may_change_unseen(printer, binding);
}

bool is_inert(Printer *printer, Node *node) {
  node = node_without_parentheses(node);
  if (node_is_primitive(node) || node_is_function(node)) return true;
  return is_never_reassigned(printer, plain_variable(node)) &&
         !((const Reference *)node->data)->may_be_early;
}

static bool can_be_read_again(Printer *printer, const Node *node, Keeping keeping) {
  if (node->kind == NODE_THIS || node->kind == NODE_SUPER || is_claimed(node, RULE_REPLACED))
    return true;
  if (node_is_primitive(node)) return !has_line_break(printer->source, node->start, node->end);
  const Binding *binding = plain_variable(node);
  if (keeping == KEEP_LONG) return is_never_reassigned(printer, binding);
  return binding && (keeping == KEEP_FOR_TEST || !may_change_unseen(printer, binding));
}

void make_reusable(Printer *printer, Node *node, Keeping keeping) {
  if (can_be_read_again(printer, node, keeping)) return;
  const char *unshared = NULL;
  const char **variable = keeping == KEEP_LONG ? &unshared : &printer->frame->scratch[keeping];
  if (!*variable) *variable = new_temporary(printer);
  Reused *reused = arena_alloc(printer->arena, sizeof *reused);
  *reused = (Reused){node, *variable, false};
  map_put(printer->arena, &lowering_of(printer)->reused, pointer_key(&reused->node), reused);
  claim(node, RULE_REUSED);
}

Precedence print_reused(Printer *printer, Node *node) {
  Reused *reused = map_get(&lowering_of(printer)->reused, pointer_key((const Node *const *)&node));
  if (reused->is_evaluated) {
    pass_over(printer, node->start, node->end);
    print(printer, node, "%s", reused->variable);
    return BINDS_TIGHT;
  }
  reused->is_evaluated = true;
  // The variable must not lend a function its name.
  print(printer, node, is_anonymous_function(node) ? "%s = (0, %e)" : "%s = %e", reused->variable,
        node);
  return BINDS_ASSIGN;
}
