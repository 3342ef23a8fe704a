// A `const` whose value calls `eval`, and those that follow it in the same state, stay real
// constants, so that the functions which the evaluated code makes see them once they are set.
#include "lower/machine/lowering.h"

static bool is_plain_const(const Node *statement) {
  if (statement->kind != NODE_VARIABLES || statement->op != DECLARE_CONST) return false;
  node_each_child (declarator, statement) {
    if (declarator->child[0]->kind != NODE_IDENTIFIER) return false;
  }
  return !suspends(statement);
}

// The statement around `node` that is directly in the body of `function` or in a split block.
static Node *listed_statement(Node *node, const Node *function) {
  while (node->parent != function->child[FUNCTION_BODY] &&
         !(node->parent->kind == NODE_BLOCK && has_mark(node->parent, MARK_SPLIT))) {
    node = node->parent;
  }
  return node;
}

void keep_constants_at_evals(const Scope *scope) {
  vec_each (eval, &scope->evals) {
    if (eval->call->start < scope->node->child[FUNCTION_BODY]->start) continue;
    Node *statement = listed_statement(eval->call, scope->node);
    for (; statement && is_plain_const(statement) && !has_mark(statement, MARK_KEPT_CONST);
         statement = node_child_from(statement->parent, statement->index + 1)) {
      statement->marks |= MARK_KEPT_CONST;
    }
  }
}

bool is_kept_constant(const Binding *binding) {
  return binding->kind == BINDING_CONST &&
         has_mark(binding->identifier->parent->parent, MARK_KEPT_CONST);
}

// The statement that is `step` away from a kept one, if they share their braces.
static Node *kept_neighbour(const Node *statement, int step) {
  uint32_t index = statement->index + step;
  Node *other = index < statement->parent->count ? statement->parent->child[index] : NULL;
  return has_mark(other, MARK_KEPT_CONST) ? other : NULL;
}

// before:  const f = eval(code); const g = f();
// after:   { const f = eval(code); f_1 = f; const g = f_1(); g_1 = g; }
void lower_kept_constants(Lowering *lowering, Node *statement) {
  node_each_child (declarator, statement) {
    const Variable *variable = variable_of(lowering, statement->parent, declarator->child[0]);
    bool opens = declarator->index == 0 && !kept_neighbour(statement, -1);
    bool closes = declarator->index + 1 == statement->count && !kept_neighbour(statement, 1);
    start_line(lowering, LINE_CODE, declarator);
    print(lowering, declarator, "%sconst %S = %n; ", opens ? "{ " : "", variable->binding->name,
          declarator->child[1]);
    print_variable(lowering, declarator, variable);
    print(lowering, declarator, closes ? " = %S; }" : " = %S;", variable->binding->name);
    end_line(lowering);
  }
}

bool shares_braces(const Binding *binding, const Node *call) {
  if (!is_kept_constant(binding)) return false;
  const Node *statement = binding->identifier->parent->parent;
  int step = call->start < statement->start ? -1 : 1;
  for (; statement; statement = kept_neighbour(statement, step)) {
    if (call->start >= statement->start && call->end <= statement->end) return true;
  }
  return false;
}
