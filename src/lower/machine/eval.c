// Code given to a direct `eval` is not lowered, so it must find the moved variables as they were.
// One that can be assigned keeps its name, and one that is out of scope loses it. A constant, or a
// variable whose declaration is still to come, is declared again around the call:
//
// before:  const a = yield; eval(code); let b;
// after:   a_1 = sent; (code => { const a = a_1; return eval(code); let b; })(code);
#include "bind/serialised.h"
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

// Whether the code that `call` runs may hold `word`. Only a plain literal can be known not to.
static bool may_mention(Slice source, const Node *call, Slice word) {
  const Node *arguments = call->child[1];
  if (!arguments->count) return false;
  const Node *code = arguments->child[0];
  if (code->kind != NODE_STRING && (code->kind != NODE_TEMPLATE || code->count)) return true;
  Slice text = node_text(source, code);
  return memchr(text.data, '\\', text.length) || has_word(text, slice_of("eval")) ||
         has_word(text, word);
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
  refuse(lowering, call->child[0],
         join_slices(lowering, slice_of("a direct `eval` "), slice_of(what)).data,
         "call it as `(0, eval)(...)`, move it to a function outside this one, or use the "
         "generator form");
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

// The call, as a use of any variable of `closure`.
static Reference as_reference(const Eval *eval, const Scope *closure) {
  Reference use = {.identifier = eval->call};
  for (Scope *at = eval->scope->closure; at != closure; at = at->outer->closure) use.closure = at;
  return use;
}

// The outermost function around `eval` that is sent as text, and so must name nothing of ours.
static Scope *sent_function(const Lowering *lowering, const Eval *eval, const Scope *closure) {
  Scope *found = NULL;
  for (Scope *at = eval->scope->closure; at != closure; at = at->outer->closure) {
    Node *node = at->node;
    if (!node_is_function(node)) continue;
    if (node->parent->kind == NODE_ARGUMENTS && is_helper_call(lowering, node->parent->parent))
      node = node->parent->parent;
    if (is_serialised(lowering->source, node)) found = at;
  }
  return found;
}

static bool is_surely_set(const Binding *binding, const Reference *use) {
  return created_at(use) >= ready_at(binding) && created_at(use) < ready_until(binding);
}

Sight sight_of(Lowering *lowering, const Binding *binding) {
  Sight sight = 0;
  vec_each (eval, &binding->scope->closure->evals) {
    Sight own = sight_from(lowering, eval, binding);
    Reference use = as_reference(eval, binding->scope->closure);
    bool is_shown_unset = own == SIGHT_SEEN && !is_surely_set(binding, &use) &&
                          sent_function(lowering, eval, binding->scope->closure);
    sight |= is_shown_unset ? SIGHT_HIDDEN : own;
  }
  return sight;
}

static bool is_surely_unset(const Binding *binding, const Reference *use) {
  if (use->closure || use->identifier->start >= ready_at(binding)) return false;
  const Node *declaration = declaration_of(binding->identifier);
  if (declaration->kind == NODE_CLASS) return true;
  return use->identifier->start < binding->identifier->start ||
         use->identifier->start >= declaration->child[0]->end;
}

static void add_once(Lowering *lowering, Variables *list, Variable *variable) {
  vec_each (each, list) {
    if (*each == variable) return;
  }
  vec_push(lowering->arena, list, variable);
}

static bool is_inside_with(const Node *node, const Node *function) {
  while (node != function && !(node->parent->kind == NODE_WITH && node->index == 1))
    node = node->parent;
  return node != function;
}

// The lists for a `closure` that holds the call, or else for the call itself.
static Shown *shown_for(Lowering *lowering, const Eval *eval, const Binding *binding,
                        Scope *closure) {
  Node *node = closure ? capturing_expression(closure->node)
                       : node_without_parentheses(eval->call->child[0]);
  if (is_inside_with(node, binding->scope->closure->node))
    refuse_eval(lowering, eval->call, "inside `with` that may use a block-scoped variable");
  Note *note = note_of(lowering, node);
  if (!note->shown) note->shown = arena_new(lowering->arena, Shown, 1);
  if (closure) note->shown->closure = closure->outer->closure;
  mark_edited(node);
  keep_name(node);
  return note->shown;
}

// Returns what stands in the way, or NULL.
static const char *show_variable(Lowering *lowering, const Eval *eval, Variable *variable) {
  const Binding *binding = variable->binding;
  if (shares_braces(binding, eval->call)) return NULL;
  if (slice_is(binding->name, "arguments") || slice_is(binding->name, "eval"))
    return "which is a special name";
  Reference use = as_reference(eval, binding->scope->closure);
  Scope *sent = sent_function(lowering, eval, binding->scope->closure);
  bool is_set = is_surely_set(binding, &use);
  if (is_surely_unset(binding, &use) || (sent && !is_set)) {
    add_once(lowering, &shown_for(lowering, eval, binding, sent)->unset, variable);
    return NULL;
  }
  bool is_const = binding->kind == BINDING_CONST;
  bool can_wrap = use.closure && !node_is_function_declaration(use.closure->node);
  if (is_per_turn(binding) && (!is_const || (use.closure && !(can_wrap && is_set))))
    return "which each turn of a loop has anew";
  if (!is_const && variable->renamed) return "whose name means something else to other code here";
  if (!is_set) {
    variable->may_be_unset = true;
    add_once(lowering, &shown_for(lowering, eval, binding, NULL)->uncertain, variable);
  } else if (is_const) {
    add_once(lowering,
             &shown_for(lowering, eval, binding, can_wrap ? use.closure : sent)->constants,
             variable);
  }
  return NULL;
}

// The keys and the heritage of a class that suspends are evaluated where it has no name.
static bool may_name_split_class(Lowering *lowering, const Eval *eval, const Scope *closure) {
  for (const Scope *scope = eval->scope; scope != closure; scope = scope->outer) {
    if (scope->node->kind != NODE_CLASS || !suspends(scope->node)) continue;
    if (is_moved_out_of(scope->node, eval->call) &&
        may_mention(lowering->source, eval->call, scope->bindings->name))
      return true;
  }
  return false;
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

static void plan_eval(Lowering *lowering, const Eval *eval, const Scope *scope) {
  Node *call = eval->call, *callee = node_without_parentheses(call->child[0]);
  bool declares = may_declare(lowering->source, call);
  vec_each (each, &note_of(lowering, scope->node)->kept) {
    if (sight_from(lowering, eval, (*each)->binding) != SIGHT_SEEN) continue;
    if (declares && (*each)->renamed && uses_beside(eval, (*each)->binding))
      refuse_declaring(lowering, call);
    const char *obstacle = show_variable(lowering, eval, *each);
    if (!obstacle) continue;
    refuse_eval(lowering, call,
                arena_printf(lowering->arena, "that may use `%.*s`, %s",
                             SLICE_ARG((*each)->binding->name), obstacle));
  }
  if (may_name_split_class(lowering, eval, scope))
    refuse_eval(lowering, call, "that may use the name of a class with a suspension");
  bool is_wrapped = shown_at(callee);
  if (is_wrapped && call->child[1]->count > 1)
    refuse_eval(lowering, call, "with several arguments that may use a block-scoped variable");
  // It would be gone with the wrapper, or at the next suspension.
  bool loses_var =
      is_wrapped || (eval->scope->closure == scope && has_mark(scope->node, MARK_YIELDS));
  if (loses_var && declares) refuse_declaring(lowering, call);
}

void plan_evals(Lowering *lowering, const Scope *scope) {
  vec_each (eval, &scope->evals) {
    if (is_in_body(eval->call, scope)) plan_eval(lowering, eval, scope);
  }
}

void print_shown_constants(Lowering *lowering, const Node *node) {
  if (!shown_at(node)) return;
  vec_each (each, &shown_at(node)->constants) {
    print(lowering, node, "const %S = ", (*each)->binding->name);
    print_variable(lowering, node, *each);
    print(lowering, node, "; ");
  }
}

void print_shown_unset(Lowering *lowering, const Node *node) {
  if (!shown_at(node)) return;
  vec_each (each, &shown_at(node)->unset) print(lowering, node, "let %S; ", (*each)->binding->name);
}

// The declarations are chosen as the call runs, for another `eval` around it. That runs one of:
//   const a = a_1; done: { eval(code); break done; }
//   done: { eval(code); break done; let a; }
static void print_uncertain_eval(Lowering *lowering, const Node *callee,
                                 const Variables *variables) {
  print(lowering, callee, "eval(");
  vec_each (each, variables) {
    if ((*each)->binding->kind != BINDING_CONST) continue;
    print(lowering, callee, "(");
    print_variable(lowering, callee, *each);
    print(lowering, callee, " === %h() ? \"\" : \"const %S = ", HELPER_UNSET,
          (*each)->binding->name);
    print_variable(lowering, callee, *each);
    print(lowering, callee, ";\") + ");
  }
  print(lowering, callee, "\"@done: { eval(@code); break @done;\"");
  vec_each (each, variables) {
    print(lowering, callee, " + (");
    print_variable(lowering, callee, *each);
    print(lowering, callee, " === %h() ? \"let %S;\" : \"\")", HELPER_UNSET,
          (*each)->binding->name);
  }
  print(lowering, callee, " + \"}\"); ");
}

void print_eval(Lowering *lowering, Node *callee) {
  const Variables *uncertain = &shown_at(callee)->uncertain;
  print_opening(lowering, callee);
  print(lowering, callee, "@code => { ");
  print_shown_constants(lowering, callee);
  print(lowering, callee, uncertain->count ? "return " : "return eval(@code); ");
  if (uncertain->count) print_uncertain_eval(lowering, callee, uncertain);
  print_shown_unset(lowering, callee);
  print(lowering, callee, "})");
}
