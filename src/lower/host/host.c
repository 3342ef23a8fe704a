#include "lower/host/host.h"

#include "lower/variables/references.h"
#include "syntax/lexical.h"

static bool has_label(const Printer *printer, const Node *statement, const Node *name) {
  Slice wanted = node_text(printer->source, name);
  for (const Node *at = statement->parent; at->kind == NODE_LABELLED; at = at->parent) {
    if (slice_equals(node_text(printer->source, at->child[0]), wanted)) return true;
  }
  return false;
}

// After a `continue`, the engine gives the next turn the same `let`, and closures see it change.
static void plan_continue(Printer *printer, Node *jump) {
  const Node *name = jump->child[0], *loop = jump->parent;
  while (!node_is_loop(loop) || (name && !has_label(printer, loop, name))) loop = loop->parent;
  const Node *head = loop->kind <= NODE_FOR_OF ? loop->child[0] : NULL;
  if (!head || head->kind != NODE_VARIABLES || head->op != DECLARE_LET || loop->flags & FLAG_ASYNC)
    return;
  jump->data = (void *)loop;
  claim(jump, RULE_HOST);
  claim(loop->child[loop->count - 1], RULE_TURN_LABEL);
}

// Only where `eval` is plainly read for its value: `(0, eval)(code)`, `const run = eval`.
static bool is_indirect_eval(Node *name) {
  const Node *value = node_with_parentheses(name), *user = value->parent;
  return user->kind == NODE_SEQUENCE || user->kind == NODE_ARGUMENTS ||
         (user->kind == NODE_CALL && user->flags & FLAG_OPTIONAL) ||
         ((user->kind == NODE_DECLARATOR || user->kind == NODE_ASSIGN) && value->index == 1);
}

// Under `trace` and `explore`: what the runtime is told of the operand of `node`, or NULL.
static const char *traced_as(const Closure *closure, const Node *node) {
  const Node *function = closure->scope->node;
  bool awaits = node->kind == NODE_AWAIT || (node->kind == NODE_FOR_OF && node->flags & FLAG_ASYNC);
  if (awaits && function->kind == NODE_PROGRAM) return "awaited";
  if (node->kind == NODE_YIELD && function->flags & FLAG_ASYNC) return "yielded";
  return node->kind == NODE_THROW ? "thrown" : NULL;
}

static bool changes_for_host(Printer *printer, Node *node) {
  switch (node->kind) {
    case NODE_IMPORT_CALL:
      return printer->source
                 .data[skip_trivia(printer->source, node->start + sizeof "import" - 1)] == '(';
    case NODE_ARGUMENTS: return is_direct_eval(node->parent);
    case NODE_IDENTIFIER: return node->op == WORD_EVAL && is_indirect_eval(node);
    case NODE_BLOCK:
      return node->parent->kind == NODE_CATCH && node->parent->child[0] &&
             node->parent->child[0]->kind == NODE_IDENTIFIER;
    default: return false;
  }
}

void plan_for_host(Printer *printer, Node *node) {
  const Closure *closure = lowering_of(printer)->closure;
  if (!runs_on_host(printer, closure)) return;
  if (node->kind == NODE_CONTINUE) plan_continue(printer, node);
  if (changes_for_host(printer, node)) claim(node, RULE_HOST);
  if (!printer->unit->options->trace_marks || !traced_as(closure, node)) return;
  Node *operand = node_child_from(node, node->kind == NODE_FOR_OF);
  claim(operand ? operand : node, operand ? RULE_TRACED : RULE_HOST);
}

const char *direct_driver(const Closure *closure) {
  if (closure->is_machine || closure->kind == KIND_ASYNC_GENERATOR) return NULL;
  return closure->kind == KIND_NEVER_AWAITS ? NATIVE_OBJECT ".startPlain" : NATIVE_OBJECT ".start";
}

// before:  throw value;
// after:   throw __unwait.thrown(value, position);
Precedence print_traced(Printer *printer, Node *operand) {
  const Node *node = operand->parent;
  print(printer, operand, "%t" NATIVE_OBJECT ".%s(%e, %d)", printer->helper_tag,
        traced_as(closure_around(node), node), operand, host_position(printer, node));
  return BINDS_CALL;
}

// before:  for (let i = 0;; i++) { continue; }
// after:   for (let i = 0;; i++) turn: { break turn; }
Precedence print_labelled_turn(Printer *printer, Node *body) {
  print(printer, body, "@turn%d: %n", body->parent->start, body);
  return BINDS_TIGHT;
}

// The engine has no hook for the errors that it throws, whose `stack` the runtime must rewrite.
static void print_catch_block(Printer *printer, Node *block) {
  print(printer, block, "{" NATIVE_OBJECT ".caught(");
  print_variable(printer, block, binding_of(block->parent->child[0]));
  print(printer, block, "); %n}", block);
}

Precedence print_for_host(Printer *printer, Node *node) {
  uint32_t position = host_position(printer, node);
  switch (node->kind) {
    case NODE_CONTINUE:
      print(printer, node, "break @turn%d;", ((const Node *)node->data)->start);
      break;
    case NODE_BLOCK: print_catch_block(printer, node); break;
    case NODE_ARGUMENTS:
      print(printer, node, "(%t" NATIVE_OBJECT ".lower%n)", printer->helper_tag, node);
      break;
    case NODE_IDENTIFIER: print(printer, node, NATIVE_OBJECT ".indirect(eval)"); return BINDS_CALL;
    case NODE_YIELD:
      print(printer, node, "yield " NATIVE_OBJECT ".yielded(void 0, %d)", position);
      return BINDS_YIELD;
    default:
      print(printer, node, "%t" NATIVE_OBJECT ".import(%d, %r", printer->helper_tag, position, node,
            skip_trivia(printer->source, node->start + sizeof "import" - 1) + 1, node->end);
      return BINDS_CALL;
  }
  return BINDS_TIGHT;
}
