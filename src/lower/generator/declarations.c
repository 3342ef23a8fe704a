#include "lower/generator/declarations.h"

#include "base/map.h"
#include "lower/generator/captures.h"
#include "lower/generator/naming.h"
#include "lower/generator/resources.h"
#include "lower/generator/shape.h"

const char *declared_name(Rewriter *rewriter, const Node *function) {
  const Node *name = function->child[FUNCTION_NAME];
  return name ? lowered_name(rewriter, name) : own_name(rewriter, "default");
}

static void collect_functions(Arena *arena, const Node *list, Nodes *functions) {
  node_each_child (statement, list) {
    Node *node = statement;
    if (node->kind == NODE_EXPORT || node->kind == NODE_EXPORT_DEFAULT) node = node->child[0];
    node = node_without_labels(node);
    if (node_is_function_declaration(node)) vec_push(arena, functions, node);
  }
}

static const char *wrapping(Rewriter *rewriter, Node *function) {
  const char *variable = declared_name(rewriter, function),
             *wrap = wrapping_helper(rewriter, function);
  Node *name = function->child[FUNCTION_NAME];
  bool carried = needs_carrier(rewriter, function);
  const char *rename = "";
  if (!name || name->marks || carried) {
    rename = join(rewriter, ", ", name ? key_value(rewriter, name) : "\"default\"");
  }
  const char *call =
      join(rewriter, wrap, "(", variable, carried ? "().next().value" : "", rename, ")");
  return carried || shape_of(rewriter, function) == SHAPE_IN_PLACE
             ? join(rewriter, variable, " = ", call)
             : call;
}

// Of several declarations with one name, only the last makes a function.
static const char *list_wrappings(Rewriter *rewriter, const Nodes *functions,
                                  const char *separator) {
  Arena *arena = rewriter->unit->arena;
  Map last = {0};
  vec_each (function, functions) {
    const Node *name = (*function)->child[FUNCTION_NAME];
    if (name) map_put(arena, &last, node_name(arena, rewriter->source, name), *function);
  }
  Text text = {0};
  vec_each (function, functions) {
    const Node *name = (*function)->child[FUNCTION_NAME];
    if (!is_wrapped(*function)) continue;
    if (name && map_get(&last, node_name(arena, rewriter->source, name)) != *function) continue;
    text_add(arena, &text, wrapping(rewriter, *function));
    text_add(arena, &text, separator);
  }
  return text_finish(arena, &text);
}

// In sloppy code, a plain function in a block is assigned to a `var` as well.
static bool is_like_var(const Node *node, const Node *body) {
  if (node->kind == NODE_VARIABLES) return node->op == DECLARE_VAR;
  if (!node_is_function_declaration(node)) return false;
  return node->parent == body || !(node->flags & (FLAG_ASYNC | FLAG_GENERATOR));
}

// The names that `body` declares more than once for its whole function.
static Map repeated_names(Rewriter *rewriter, Node *body) {
  Arena *arena = rewriter->unit->arena;
  Map seen = {0}, repeated = {0};
  for (Walk walk = walk_start(body); walk.node; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving) continue;
    if (node_is_function(node) || node->kind == NODE_CLASS) walk_skip(&walk);
    if (!is_like_var(node, body)) continue;
    for (Node *name = NULL; (name = node_next_binding(node, name));) {
      Slice text = node_name(arena, rewriter->source, name);
      map_put(arena, map_get(&seen, text) ? &repeated : &seen, text, name);
    }
  }
  return repeated;
}

// Whether `name` may be a parameter that `arguments` follows. The tree may be hollow there.
static bool may_be_parameter(const Rewriter *rewriter, const Node *body, Slice name) {
  if (!body->parent || !node_is_function(body->parent) || body->parent->flags & FLAG_STRICT)
    return false;
  Slice parameters = node_text(rewriter->source, body->parent->child[FUNCTION_PARAMETERS]);
  return may_name(parameters, name);
}

// The `try` for `using` would scope a body's functions to its block. Where that shows, a function
// is declared under another name, and assigned to a `var`:
//   try { var f = f_1; rename(f, "f"); ... function f_1() {}
static const char *stand_in_for_functions(Rewriter *rewriter, Node *body, const Nodes *functions) {
  Arena *arena = rewriter->unit->arena;
  Map repeated = repeated_names(rewriter, body);
  Slice code = node_text(rewriter->source, body);
  bool may_eval =
      !(rewriter->function->node->flags & FLAG_STRICT) && may_name(code, slice_of("eval"));
  Text text = {0};
  vec_each (function, functions) {
    Node *name = (*function)->child[FUNCTION_NAME];
    if (!name) continue;
    Slice spelling = node_name(arena, rewriter->source, name);
    if (!may_eval && !map_get(&repeated, spelling) && !may_be_parameter(rewriter, body, spelling))
      continue;
    const char *variable = lowered_name(rewriter, name);
    name->marks |= MARK_STAND_IN;
    text_add(arena, &text,
             join(rewriter, "var ", variable, " = ", lowered_name(rewriter, name), "; "));
    if (is_wrapped(*function)) continue;
    text_add(arena, &text,
             join(rewriter, helper(rewriter, HELPER_RENAME), "(", variable, ", ",
                  key_value(rewriter, name), "); "));
  }
  return text_finish(arena, &text);
}

const char *opening_statements(Rewriter *rewriter, Node *scope) {
  const char *head = resources_head(rewriter, scope);
  Nodes functions = {0};
  collect_functions(rewriter->unit->arena, scope, &functions);
  if (!functions.count) return head;
  bool is_body = !scope->parent || node_is_closure_body(scope);
  const char *variables =
      *head && is_body ? stand_in_for_functions(rewriter, scope, &functions) : "";
  return join(rewriter, head, list_wrappings(rewriter, &functions, "; "), variables);
}

// No statement of a switch is sure to run, but the test of its first case is:
//   switch (x) { case f = async(f), {}: case 1: ...
void wrap_declarations_in_switch(Rewriter *rewriter, Node *node) {
  if (!(node->marks & MARK_DECLARES_WRAPPED)) return;
  Nodes functions = {0};
  for (uint32_t i = 1; i < node->count; i++) {
    collect_functions(rewriter->unit->arena, node->child[i], &functions);
  }
  insert(rewriter, node->child[1]->start, "case ", list_wrappings(rewriter, &functions, ", "),
         "{}: ");
}
