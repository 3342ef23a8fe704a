#include "lower/generator/declarations.h"

#include "base/map.h"
#include "lower/generator/captures.h"
#include "lower/generator/naming.h"
#include "lower/generator/shape.h"

typedef Vec(Node *) Nodes;

const char *declared_name(Rewriter *rewriter, const Node *function) {
  const Node *name = function->child[FUNCTION_NAME];
  return name ? lowered_name(rewriter, name) : own_name(rewriter, "default");
}

static void collect_functions(Arena *arena, const Node *list, Nodes *functions) {
  node_each_child (statement, list) {
    Node *node = statement;
    if (node->kind == NODE_EXPORT || node->kind == NODE_EXPORT_DEFAULT) node = node->child[0];
    while (node->kind == NODE_LABELLED) node = node->child[1];
    if (node->kind == NODE_FUNCTION && node->flags & FLAG_DECLARATION)
      vec_push(arena, functions, node);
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

const char *wrapping_statements(Rewriter *rewriter, Node *scope) {
  if (!(scope->marks & MARK_DECLARES_WRAPPED)) return "";
  Nodes functions = {0};
  collect_functions(rewriter->unit->arena, scope, &functions);
  return list_wrappings(rewriter, &functions, "; ");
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
