// Code given to a direct `eval` is not lowered, so it must find the moved variables as they were.
// One that can be assigned keeps its name, and one that is out of scope loses it. A constant, or a
// variable whose declaration is still to come, is declared again around the call:
//
// before:  const a = yield; eval(code); let b;
// after:   a_1 = sent; (code => { const a = a_1; return eval(code); let b; })(code);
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

// Whether it may add a `var` to the function that it is called from.
static bool may_declare(Slice source, const Node *call) {
  const Node *around = call;
  while (!node_is_function(around) && around->kind != NODE_CLASS) around = around->parent;
  if (around->kind == NODE_CLASS || around->flags & FLAG_STRICT) return false;
  return may_mention(source, call, slice_of("var")) ||
         may_mention(source, call, slice_of("function"));
}

static void refuse_eval(Lowering *lowering, Node *call, const char *what) {
  refuse(
      lowering, call->child[0],
      join_slices(lowering, slice_of("a direct `eval` "), slice_of(what)).data,
      "call it as `(0, eval)(...)`, move it to a function of its own, or use the generator form");
}

static void refuse_declaring(Lowering *lowering, Node *call) {
  refuse(lowering, call->child[0], "a direct `eval` that may declare a `var` here",
         "add \"use strict\", call it as `(0, eval)(...)`, or use the generator form");
}

static bool is_in_body(const Node *call, const Scope *closure) {
  return !node_is_function(closure->node) ||
         call->start >= closure->node->child[FUNCTION_BODY]->start;
}

static bool is_scoped(const Binding *binding) {
  return binding->kind >= BINDING_CATCH || binding->scope != binding->scope->closure;
}

// The scope that gives `name` its meaning at `eval`, if that is inside `closure`.
static const Scope *resolve(Lowering *lowering, const Eval *eval, const Scope *closure,
                            Slice name) {
  for (Scope *scope = eval->scope; scope != closure->outer; scope = scope->outer) {
    const Binding *binding = find_binding(lowering->arena, scope, name);
    bool is_closure = scope == scope->closure;
    if (binding && (!is_closure || binding->kind < BINDING_VAR || is_in_body(eval->call, scope)))
      return scope;
    const Node *node = scope->node;
    if (node->kind != NODE_FUNCTION || node->flags & FLAG_DECLARATION) continue;
    const Node *own = node->child[FUNCTION_NAME];
    if (own && slice_equals(node_name(lowering->arena, lowering->source, own), name)) return scope;
  }
  return NULL;
}

static Sight sight_from(Lowering *lowering, const Eval *eval, const Binding *binding) {
  const Scope *closure = binding->scope->closure;
  if (!is_scoped(binding) || !is_in_body(eval->call, closure) ||
      !may_mention(lowering->source, eval->call, binding->name)) {
    return 0;
  }
  const Scope *found = resolve(lowering, eval, closure, binding->name);
  if (found == binding->scope) return SIGHT_SEEN;
  bool is_shadowed_in_place = found && found != closure &&
                              (found->closure != closure || !has_mark(found->node, MARK_SPLIT));
  return is_shadowed_in_place ? 0 : SIGHT_HIDDEN;
}

Sight sight_of(Lowering *lowering, const Binding *binding) {
  Sight sight = 0;
  vec_each (eval, &binding->scope->closure->evals) sight |= sight_from(lowering, eval, binding);
  return sight;
}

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
    if (!is_in_body(eval->call, scope)) continue;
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

static bool shares_braces(const Binding *binding, const Node *call) {
  if (!is_kept_constant(binding)) return false;
  const Node *statement = binding->identifier->parent->parent;
  int step = call->start < statement->start ? -1 : 1;
  for (; statement; statement = kept_neighbour(statement, step)) {
    if (call->start >= statement->start && call->end <= statement->end) return true;
  }
  return false;
}

// The call, as a use of any variable of `closure`.
static Reference as_reference(const Eval *eval, const Scope *closure) {
  Reference use = {.identifier = eval->call};
  for (Scope *at = eval->scope->closure; at != closure; at = at->outer->closure) use.closure = at;
  return use;
}

static bool is_surely_unset(const Binding *binding, const Reference *use) {
  if (use->closure || use->identifier->start >= ready_at(binding)) return false;
  const Node *declaration = declaration_of(binding->identifier);
  if (declaration->kind == NODE_CLASS) return true;
  return use->identifier->start < binding->identifier->start ||
         use->identifier->start >= declaration->child[0]->end;
}

// Returns what stands in the way, or NULL.
static const char *show_variable(Lowering *lowering, const Eval *eval, Variable *variable) {
  const Binding *binding = variable->binding;
  if (shares_braces(binding, eval->call)) return NULL;
  Reference use = as_reference(eval, binding->scope->closure);
  Note *note = note_of(lowering, node_without_parentheses(eval->call->child[0]));
  if (slice_is(binding->name, "arguments") || slice_is(binding->name, "eval"))
    return "which is a special name";
  if (is_surely_unset(binding, &use)) {
    vec_push(lowering->arena, &note->unset, variable);
    return NULL;
  }
  if (created_at(&use) < ready_at(binding) || created_at(&use) >= ready_until(binding))
    return "whose declaration may or may not have run";
  bool is_const = binding->kind == BINDING_CONST;
  if (is_per_turn(binding) && (use.closure || !is_const))
    return "which each turn of a loop has anew";
  if (is_const) vec_push(lowering->arena, &note->constants, variable);
  return is_const || !variable->renamed ? NULL : "whose name has another meaning nearby";
}

static bool is_inside_with(const Node *node, const Node *function) {
  while (node != function && !(node->parent->kind == NODE_WITH && node->index == 1))
    node = node->parent;
  return node != function;
}

static void plan_eval(Lowering *lowering, const Eval *eval, const Scope *scope) {
  Node *call = eval->call, *callee = node_without_parentheses(call->child[0]);
  vec_each (each, &note_of(lowering, scope->node)->kept) {
    if (sight_from(lowering, eval, (*each)->binding) != SIGHT_SEEN) continue;
    const char *obstacle = show_variable(lowering, eval, *each);
    if (!obstacle) continue;
    refuse_eval(lowering, call,
                arena_printf(lowering->arena, "that may use `%.*s`, %s",
                             SLICE_ARG((*each)->binding->name), obstacle));
  }
  bool is_wrapped = wraps_eval(callee);
  if (is_wrapped) mark_edited(callee);
  if (is_wrapped && is_inside_with(call, scope->node))
    refuse_eval(lowering, call, "inside `with` that may use a block-scoped variable");
  // It would be gone with the wrapper, or at the next suspension.
  bool loses_var =
      is_wrapped || (eval->scope->closure == scope && has_mark(scope->node, MARK_YIELDS));
  if (loses_var && may_declare(lowering->source, call)) refuse_declaring(lowering, call);
}

void plan_evals(Lowering *lowering, const Scope *scope) {
  vec_each (eval, &scope->evals) {
    if (is_in_body(eval->call, scope)) plan_eval(lowering, eval, scope);
  }
}

bool wraps_eval(const Node *callee) {
  const Note *note = callee->data;
  return note && (note->constants.count || note->unset.count);
}

void print_eval(Lowering *lowering, Node *callee) {
  const Note *note = callee->data;
  print_opening(lowering, callee);
  print(lowering, callee, "@code => { ");
  vec_each (each, &note->constants) {
    print(lowering, callee, "const %S = ", (*each)->binding->name);
    print_variable(lowering, callee, *each);
    print(lowering, callee, "; ");
  }
  print(lowering, callee, "return eval(@code); ");
  vec_each (each, &note->unset) print(lowering, callee, "let %S; ", (*each)->binding->name);
  print(lowering, callee, "})");
}
