// Printing the uses of variables that have moved, and the closures that capture them.
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

void print_variable(Lowering *lowering, const Node *origin, const Variable *variable) {
  print(lowering, origin, variable->boxed ? "%S.value" : "%S", variable->name);
}

// before:  x = 1
// after:   binding("x", function () { return x; }, function (v) { x = v; }).value = 1
static void print_guarded_target(Lowering *lowering, Node *identifier, const Variable *variable) {
  print(lowering, identifier, "%h(\"%S\", function () { return ", HELPER_BINDING,
        variable->binding->name);
  print_variable(lowering, identifier, variable);
  if (variable->binding->kind != BINDING_CONST) {
    print(lowering, identifier, "; }, function (@v) { ");
    print_variable(lowering, identifier, variable);
    print(lowering, identifier, " = @v");
  }
  print(lowering, identifier, "; }).value");
}

static void print_checked_read(Lowering *lowering, Node *identifier, const Variable *variable) {
  bool enclosed = node_heads_new(identifier);
  print(lowering, identifier, enclosed ? "(%h(" : "%h(", HELPER_LIVE);
  print_variable(lowering, identifier, variable);
  print(lowering, identifier, enclosed ? ", \"%S\"))" : ", \"%S\")", variable->binding->name);
}

void print_identifier(Lowering *lowering, Node *identifier) {
  const Variable *variable = note_of(lowering, identifier)->variables;
  const Node *use = node_with_parentheses(identifier), *user = use->parent;
  bool unset = has_mark(identifier, MARK_MAY_BE_UNSET) && user->kind != NODE_JSX;
  bool called = use->index == 0 && (user->kind == NODE_CALL || user->kind == NODE_TAGGED);
  if (shown_at(identifier)) {
    print_eval(lowering, identifier);
  } else if (user->kind == NODE_UNARY && user->op == OP_DELETE) {
    print_text(lowering, identifier->start, variable->name);
  } else if (identifier->flags & FLAG_ASSIGNED &&
             (unset || variable->binding->kind == BINDING_CONST)) {
    print_guarded_target(lowering, identifier, variable);
  } else if (unset) {
    print_checked_read(lowering, identifier, variable);
  } else if (variable->boxed && called) {
    print_opening(lowering, identifier);
    print(lowering, identifier, "0, %S.value)", variable->name);
  } else {
    print_variable(lowering, identifier, variable);
  }
}

bool is_anonymous_function(Node *node) {
  node = node_without_parentheses(node);
  if (has_mark(node, MARK_REPLACED)) return false;
  if (node->kind == NODE_CLASS) return !node->child[CLASS_NAME];
  if (!node_is_function(node)) return false;
  return !node->child[FUNCTION_NAME] || has_mark(node->child[FUNCTION_NAME], MARK_REPLACED);
}

void keep_name(Node *value) {
  if (!is_anonymous_function(value)) return;
  value = node_without_parentheses(value);
  value->marks |= MARK_KEEPS_NAME;
  mark_edited(value);
}

// The identifier or key that gives the anonymous `function` its name, or NULL.
static Node *namer_of(Lowering *lowering, Node *function) {
  if (node_is_function_declaration(function)) return function->child[FUNCTION_NAME];
  const Node *value = node_with_parentheses(function), *around = value->parent;
  if (value->index != 1) return NULL;
  Node *first = around->child[0];
  switch (around->kind) {
    case NODE_PROPERTY:
      return first->kind != NODE_COMPUTED_KEY || is_repeatable(lowering, first->child[0]) ? first
                                                                                          : NULL;
    case NODE_ASSIGN:
      if (around->op != OP_NONE && around->op < OP_AND) return NULL;
      break;
    case NODE_DECLARATOR:
    case NODE_DEFAULT: break;
    default: return NULL;
  }
  return first->kind == NODE_IDENTIFIER ? first : NULL;
}

// The generator around `node`, if that is wrapped in a function of its own.
static const Scope *captured_scope(const Node *node) {
  const Note *note = node->data;
  if (!note) return NULL;
  if (note->shown && node->kind != NODE_IDENTIFIER) return note->shown->closure;
  return note->captures.count ? note->captures.items[0]->binding->scope->closure : note->strict_in;
}

// before:  f = () => {}
// after:   f_1 = { f: () => {} }.f
static void open_name(Lowering *lowering, Node *node) {
  Node *namer = namer_of(lowering, node);
  if (namer && namer->kind == NODE_COMPUTED_KEY) {
    print(lowering, node, "{ %n: ", namer);
  } else if (namer) {
    print(lowering, node, "{ %S: ", node_text(lowering->source, namer));
  } else if (!captured_scope(node)) {
    print(lowering, node, "(0, ");
  }
}

static void close_name(Lowering *lowering, Node *node) {
  Node *namer = namer_of(lowering, node);
  if (namer && namer->kind == NODE_COMPUTED_KEY) {
    print(lowering, node, " }%n", namer);
  } else if (namer) {
    bool is_word = namer->kind == NODE_IDENTIFIER || namer->kind == NODE_NAME;
    print(lowering, node, is_word ? " }.%S" : " }[%S]", node_text(lowering->source, namer));
  } else if (!captured_scope(node)) {
    print(lowering, node, ")");
  }
}

static void print_captures(Lowering *lowering, Node *node) {
  const Note *note = node->data;
  vec_each (each, &note->captures) {
    print(lowering, node, each == note->captures.items ? "%S" : ", %S", (*each)->name);
  }
}

static bool is_copied_class_declaration(const Node *node) {
  return node->kind == NODE_CLASS && node->flags & FLAG_DECLARATION &&
         !has_mark(node, MARK_HOISTED);
}

// A function would hide `super`, and the `arguments` that keeps its name for an `eval`.
static bool wraps_in_arrow(const Lowering *lowering, const Scope *scope, const Node *node) {
  if (scope->uses_super || !scope->evals.count || node->kind == NODE_FUNCTION)
    return scope->uses_super;
  Slice text = node_text(lowering->source, node);
  return may_name(text, slice_of("arguments")) || may_name(text, slice_of("eval"));
}

// before:  () => x
// after:   (function (x) { return () => x; })(x)
void open_wrappers(Lowering *lowering, Node *node) {
  const Scope *scope = captured_scope(node);
  if (scope) {
    if (is_copied_class_declaration(node)) {
      print(lowering, node, "let %S = ", node_text(lowering->source, node->child[CLASS_NAME]));
    }
    print_opening(lowering, node);
    print(lowering, node, node_heads_new(node) ? "(" : "");
    bool arrow = wraps_in_arrow(lowering, scope, node);
    print(lowering, node, arrow ? "(" : "function (");
    print_captures(lowering, node);
    print(lowering, node, arrow ? ") => { " : ") { ");
    if (note_of(lowering, node)->strict_in) print(lowering, node, "\"use strict\"; ");
    print_shown_constants(lowering, node);
    print(lowering, node, "return ");
  }
  print(lowering, node, strict_head(node));
  if (has_mark(node, MARK_KEEPS_NAME)) open_name(lowering, node);
}

void close_wrappers(Lowering *lowering, Node *node) {
  if (has_mark(node, MARK_KEEPS_NAME)) close_name(lowering, node);
  print(lowering, node, strict_tail(node));
  const Scope *scope = captured_scope(node);
  if (!scope) return;
  bool needs_this =
      scope->uses_this && !wraps_in_arrow(lowering, scope, node) && node->kind != NODE_FUNCTION;
  print(lowering, node, "; ");
  print_shown_unset(lowering, node);
  print(lowering, node, needs_this ? "}).call(this" : "})(");
  if (needs_this && note_of(lowering, node)->captures.count) print(lowering, node, ", ");
  print_captures(lowering, node);
  print(lowering, node,
        node_heads_new(node)                ? "))"
        : is_copied_class_declaration(node) ? ");"
                                            : ")");
}
