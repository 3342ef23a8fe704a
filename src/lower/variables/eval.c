// Code given to a direct `eval` is not lowered, so it must find the moved variables as they were.
// One that can be assigned keeps its name, and one that is out of scope loses it. Where the engine
// has block scope, a constant, or a variable whose declaration is still to come, is declared again
// around the call:
//
// before:  const a = yield; eval(code); let b;
// after:   var a_1 = yield; (code => { const a = a_1; return eval(code); let b; })(code);
#include "lower/variables/eval.h"

#include "bind/early_uses.h"
#include "lower/variables/references.h"
#include "syntax/lexical.h"

static const Node *literal_code(const Node *call) {
  const Node *code = call->child[1]->count ? call->child[1]->child[0] : call->child[1];
  bool is_literal = code->kind == NODE_STRING || code->kind == NODE_ARGUMENTS ||
                    (code->kind == NODE_TEMPLATE && !code->count);
  return is_literal ? code : NULL;
}

bool eval_mentions(const Printer *printer, const Node *call, Slice word) {
  Slice text = node_text(printer->source, call->child[1]);
  return slice_is(word, "#") ? memchr(text.data, '#', text.length) != NULL : has_word(text, word);
}

bool eval_may_mention(const Printer *printer, const Node *call, Slice word) {
  const Node *code = literal_code(call);
  if (!code) return true;
  Slice text = node_text(printer->source, code);
  return memchr(text.data, '\\', text.length) || has_word(text, slice_of("eval")) ||
         has_word(text, word);
}

// Whether it may add a `var` to the function that it is called from.
static bool may_declare(const Printer *printer, const Eval *eval) {
  return !eval->scope->is_strict && (eval_may_mention(printer, eval->call, slice_of("var")) ||
                                     eval_may_mention(printer, eval->call, slice_of("function")));
}

static void refuse_eval(Printer *printer, const Eval *eval, const char *what) {
  if (eval->call->data) return;
  eval->call->data = eval->call;
  refuse(printer, eval->call->child[0], join(printer, "a direct `eval` ", what),
         strstr(what, "`var`")
             ? "add \"use strict\", or call it as `(0, eval)(...)`"
             : "call it as `(0, eval)(...)`, or move it to a function outside this one");
}

static bool is_in_body(const Node *call, const Scope *closure) {
  return !node_is_function(closure->node) ||
         call->start >= closure->node->child[FUNCTION_BODY]->start;
}

// The scope that gives `name` its meaning at `eval`, if that is inside `closure`.
static const Scope *resolve(Printer *printer, const Eval *eval, const Scope *closure, Slice name) {
  for (Scope *scope = eval->scope; scope != closure->outer; scope = scope->outer) {
    const Binding *binding = find_binding(printer->arena, scope, name);
    bool is_closure = scope == scope->closure;
    if (binding && (!is_closure || binding->kind < BINDING_VAR || is_in_body(eval->call, scope)))
      return scope;
    const Node *node = scope->node;
    if (node->kind != NODE_FUNCTION || node->flags & FLAG_DECLARATION) continue;
    const Node *own = node->child[FUNCTION_NAME];
    if (own && slice_equals(node_name(printer->arena, printer->source, own), name)) return scope;
  }
  return NULL;
}

static EvalView view_from(Printer *printer, const Eval *eval, const Binding *binding) {
  const Scope *closure = binding->scope->closure;
  if (!is_in_body(eval->call, closure) || !eval_may_mention(printer, eval->call, binding->name))
    return 0;
  const Scope *found = resolve(printer, eval, closure, binding->name);
  if (found == binding->scope) return EVAL_SEES;
  bool stays = found && found != closure && found->node->kind != NODE_CATCH
                   ? found->node->kind == NODE_CLASS ||
                         (!lacks(printer, FEATURE_BLOCK_SCOPING) && !suspends(found->node))
                   : found && found != closure && !suspends(found->node->parent);
  return stays || (found && found->closure != closure) ? 0 : EVAL_MISSES;
}

// The call, as a use of any variable of `closure`.
static Reference as_reference(const Eval *eval, const Scope *closure) {
  Reference use = {.identifier = eval->call};
  for (Scope *at = eval->scope->closure; at != closure; at = at->outer->closure) use.closure = at;
  return use;
}

// The outermost function around `eval` that is sent as text, and so must name nothing of ours.
static Scope *sent_function(const Printer *printer, const Eval *eval, const Scope *closure) {
  Scope *found = NULL;
  if (printer->unit->options->helpers == UNWAIT_HELPERS_LOCAL) return NULL;
  for (Scope *at = eval->scope->closure; at != closure; at = at->outer->closure) {
    if (closure_of(at)->is_sent) found = at;
  }
  return found;
}

static bool is_surely_set(const Binding *binding, const Reference *use) {
  return created_at(use) >= ready_at(binding) && created_at(use) < ready_until(binding);
}

static bool is_surely_unset(const Binding *binding, const Reference *use) {
  if (use->closure || use->identifier->start >= ready_at(binding)) return false;
  const Node *declaration = declaration_of(binding->identifier);
  if (declaration->kind == NODE_CLASS) return true;
  return use->identifier->start < binding->identifier->start ||
         use->identifier->start >= declaration->child[0]->end;
}

EvalView view_from_evals(Printer *printer, const Binding *binding) {
  EvalView view = 0;
  vec_each (eval, &binding->scope->closure->evals) {
    EvalView own = view_from(printer, eval, binding);
    Reference use = as_reference(eval, binding->scope->closure);
    bool is_shown_unset = own == EVAL_SEES && !is_surely_set(binding, &use) &&
                          !lacks(printer, FEATURE_BLOCK_SCOPING) &&
                          sent_function(printer, eval, binding->scope->closure);
    view |= is_shown_unset ? EVAL_MISSES : own;
  }
  return view;
}

static Node *constant_statement(const Binding *binding) {
  Node *declarator = binding->identifier->parent;
  return binding->kind == BINDING_CONST && declarator->kind == NODE_DECLARATOR ? declarator->parent
                                                                               : NULL;
}

bool is_kept_constant(const Node *variables) {
  return variables && variables->kind == NODE_VARIABLES && variables->op == DECLARE_CONST &&
         variables->data;
}

bool is_redeclared_for_eval(const Printer *printer, const Binding *binding, EvalView view) {
  if (lacks(printer, FEATURE_BLOCK_SCOPING)) return false;
  return (view && binding->kind == BINDING_CONST) || is_kept_constant(constant_statement(binding));
}

static bool is_plain_const(const Node *statement) {
  if (statement->kind != NODE_VARIABLES || statement->op != DECLARE_CONST) return false;
  node_each_child (declarator, statement) {
    if (declarator->child[0]->kind != NODE_IDENTIFIER) return false;
  }
  return !suspends(statement);
}

// A `const` whose value calls `eval`, and those that follow it with no suspension between, stay
// real constants, so that the functions which the evaluated code makes see them once they are set.
void keep_constants_at_evals(const Scope *closure) {
  vec_each (eval, &closure->evals) {
    if (!is_in_body(eval->call, closure) || !closure->outer) continue;
    Node *statement = eval->call, *body = closure->node->child[FUNCTION_BODY];
    while (statement != body && statement->parent != body &&
           !(statement->parent->kind == NODE_BLOCK && suspends(statement->parent) &&
             scope_around(statement)->closure == closure))
      statement = statement->parent;
    for (; statement && is_plain_const(statement) && !statement->data;
         statement = node_child_from(statement->parent, statement->index + 1)) {
      statement->data = statement;
    }
  }
}

// The statement that is `step` away from a kept one, if they share their braces.
static Node *kept_neighbour(const Node *statement, int step) {
  uint32_t index = statement->index + step;
  Node *other = index < statement->parent->count ? statement->parent->child[index] : NULL;
  return is_kept_constant(other) ? other : NULL;
}

// before:  const f = eval(code); const g = f();
// after:   { const f = eval(code); f_1 = f; const g = f_1(); g_1 = g; }
void print_kept_constants(Printer *printer, Node *variables) {
  if (!kept_neighbour(variables, -1)) print(printer, variables, "{ ");
  node_each_child (declarator, variables) {
    const Binding *binding = binding_of(declarator->child[0]);
    declare_in(printer, printer->frame, variable_of(binding)->name, NULL);
    print(printer, declarator, "const %S = %e; ", binding->name, declarator->child[1]);
    print_variable(printer, declarator, binding);
    print(printer, declarator, " = %S;", binding->name);
  }
  if (!kept_neighbour(variables, 1)) print(printer, variables, " }");
}

// Whether `call` is within the braces in which `binding` is a real constant.
static bool shares_braces(const Binding *binding, const Node *call) {
  const Node *statement = constant_statement(binding);
  if (!is_kept_constant(statement)) return false;
  int step = call->start < statement->start ? -1 : 1;
  for (; statement; statement = kept_neighbour(statement, step)) {
    if (call->start >= statement->start && call->end <= statement->end) return true;
  }
  return false;
}

static void add_once(Printer *printer, Variables *list, const Variable *variable) {
  if (!list->count || vec_last(list) != variable) vec_push(printer->arena, list, variable);
}

// What is declared around a `closure` that holds the call, or else around the call itself.
static Wrapper *wrapper_for(Printer *printer, const Eval *eval, const Binding *binding,
                            Scope *closure) {
  Node *node =
      closure ? wrapped_for(closure->node) : node_without_parentheses(eval->call->child[0]);
  for (const Node *at = node; at != binding->scope->closure->node; at = at->parent) {
    if (at->parent->kind == NODE_WITH && at->index == 1)
      refuse_eval(printer, eval, "inside `with` that may use a block-scoped variable");
  }
  if (!closure && (eval->call->child[1]->count > 1 || may_declare(printer, eval))) {
    refuse_eval(printer, eval,
                eval->call->child[1]->count > 1
                    ? "with several arguments that may use a block-scoped variable"
                    : "that may declare a `var` here");
  }
  return wrapper_around(printer, node);
}

// Returns what stands in the way, or NULL.
static const char *show_variable(Printer *printer, const Eval *eval, Variable *variable) {
  const Binding *binding = variable->binding;
  if (shares_braces(binding, eval->call)) return NULL;
  if (slice_is(binding->name, "arguments") || slice_is(binding->name, "eval"))
    return "which is a special name";
  Reference use = as_reference(eval, binding->scope->closure);
  const char *const anew = "which each turn of a loop has anew";
  const char *const taken = "whose name means something else to other code here";
  if (!variable->moved || lacks(printer, FEATURE_BLOCK_SCOPING)) {
    if (variable->moved && is_per_turn(binding) && (variable->boxed || use.closure)) return anew;
    return variable->renamed ? taken : NULL;
  }
  Scope *sent = sent_function(printer, eval, binding->scope->closure);
  bool is_set = is_surely_set(binding, &use);
  if (is_surely_unset(binding, &use) || (sent && !is_set)) {
    add_once(printer, &wrapper_for(printer, eval, binding, sent)->unset, variable);
    return NULL;
  }
  bool is_const = binding->kind == BINDING_CONST;
  bool can_wrap = use.closure && !node_is_function_declaration(use.closure->node);
  if (is_per_turn(binding) && (!is_const || (use.closure && !(can_wrap && is_set)))) return anew;
  if (!is_const && variable->renamed) return taken;
  if (!is_set) {
    variable->may_be_unset = true;
    add_once(printer, &wrapper_for(printer, eval, binding, NULL)->uncertain, variable);
  } else if (is_const) {
    add_once(printer,
             &wrapper_for(printer, eval, binding, can_wrap ? use.closure : sent)->constants,
             variable);
  }
  return NULL;
}

// Whether the function that calls `eval` uses `binding`, whose name a new `var` would take over.
static bool uses_beside(const Eval *eval, const Binding *binding) {
  const Node *function = eval->scope->closure->node;
  for (const Reference *use = binding->references; use; use = use->next) {
    if (use->identifier->start >= function->start && use->identifier->end <= function->end)
      return true;
  }
  return false;
}

static void plan_variable(Printer *printer, Variable *variable) {
  const Binding *binding = variable->binding;
  vec_each (eval, &binding->scope->closure->evals) {
    if (view_from(printer, eval, binding) != EVAL_SEES) continue;
    if (variable->renamed && may_declare(printer, eval) && uses_beside(eval, binding))
      refuse_eval(printer, eval, "that may declare a `var` here");
    const char *obstacle = show_variable(printer, eval, variable);
    if (!obstacle) continue;
    refuse_eval(printer, eval,
                arena_printf(printer->arena, "that may use `%.*s`, %s", SLICE_ARG(binding->name),
                             obstacle));
  }
}

void plan_evals(Printer *printer, const Closure *closure) {
  const Scope *scope = closure->scope;
  for (uint32_t i = 0; i <= scope->blocks.count; i++) {
    for (Binding *each = (i ? scope->blocks.items[i - 1] : scope)->bindings; each;
         each = each->next) {
      Variable *variable = variable_of(each);
      if (variable && (variable->moved || variable->renamed)) plan_variable(printer, variable);
    }
  }
  // It would be gone at the next suspension.
  vec_each (eval, &scope->evals) {
    if (closure->is_machine && scope->suspensions && eval->scope->closure == scope &&
        is_in_body(eval->call, scope) && may_declare(printer, eval))
      refuse_eval(printer, eval, "that may declare a `var` here");
  }
}

void print_constants_for_eval(Printer *printer, const Wrapper *wrapper) {
  vec_each (each, &wrapper->constants) {
    print(printer, wrapper->node, "const %S = ", (*each)->binding->name);
    print_variable(printer, wrapper->node, (*each)->binding);
    print(printer, wrapper->node, "; ");
  }
}

void print_unset_for_eval(Printer *printer, const Wrapper *wrapper) {
  vec_each (each, &wrapper->unset)
    print(printer, wrapper->node, "let %S; ", (*each)->binding->name);
}

// The declarations are chosen as the call runs, for another `eval` around it. That runs one of:
//   const a = a_1; done: { eval(code); break done; }
//   done: { eval(code); break done; let a; }
static void print_uncertain_eval(Printer *printer, const Node *callee, const Variables *variables) {
  print(printer, callee, "eval(");
  vec_each (each, variables) {
    const Binding *binding = (*each)->binding;
    if (binding->kind != BINDING_CONST) continue;
    print(printer, callee, "(");
    print_variable(printer, callee, binding);
    print(printer, callee, " === %s ? \"\" : \"const %S = ", UNSET, binding->name);
    print_variable(printer, callee, binding);
    print(printer, callee, ";\") + ");
  }
  print(printer, callee, "\"@done: { eval(@code); break @done;\"");
  vec_each (each, variables) {
    print(printer, callee, " + (");
    print_variable(printer, callee, (*each)->binding);
    print(printer, callee, " === %s ? \"let %S;\" : \"\")", UNSET, (*each)->binding->name);
  }
  print(printer, callee, " + \"}\"); ");
}

Precedence print_eval(Printer *printer, Node *callee) {
  const Wrapper *wrapper = find_wrapper(printer, callee);
  print(printer, callee, "@code => { ");
  print_constants_for_eval(printer, wrapper);
  print(printer, callee, wrapper->uncertain.count ? "return " : "return eval(@code); ");
  if (wrapper->uncertain.count) print_uncertain_eval(printer, callee, &wrapper->uncertain);
  print_unset_for_eval(printer, wrapper);
  print(printer, callee, "}");
  return BINDS_ASSIGN;
}
