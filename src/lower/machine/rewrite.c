// Printing a node: a copy of its text, but for the parts that are marked as edited.
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

static bool ends_in_semicolon_by_rule(const Node *node) {
  switch (node->kind) {
    case NODE_VARIABLES:
      return !node_is_loop(node->parent) || node->index == node->parent->count - 1 ||
             node->parent->kind == NODE_DO_WHILE;
    case NODE_EXPRESSION_STATEMENT:
    case NODE_DO_WHILE:
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_RETURN:
    case NODE_THROW:
    case NODE_DEBUGGER:
    case NODE_FIELD: return true;
    default: return false;
  }
}

static bool lacks_semicolon(Slice source, const Node *statement) {
  while (statement->kind == NODE_IF || statement->kind == NODE_WITH ||
         statement->kind == NODE_LABELLED ||
         (node_is_loop(statement) && statement->kind != NODE_DO_WHILE)) {
    const Node *last = statement->child[statement->count - 1];
    statement = last ? last : statement->child[1];
  }
  return ends_in_semicolon_by_rule(statement) && slice_at(source, statement->end - 1) != ';';
}

void end_statement(Lowering *lowering, const Node *statement) {
  Slice last = vec_last(lowering->out).text;
  if (lacks_semicolon(lowering->source, statement) && slice_at(last, last.length - 1) != ';') {
    print_text(lowering, statement->end - 1, slice_of(";"));
  }
}

// Whether the statement before `node` could run on into changed text.
static bool follows_open_statement(Slice source, const Node *node) {
  const Node *list = node->parent;
  bool listed = list->kind == NODE_BLOCK || list->kind == NODE_CASE;
  const Node *before = listed && node->index ? list->child[node->index - 1] : NULL;
  return before && !suspends(list) && lacks_semicolon(source, before);
}

void print_opening(Lowering *lowering, Node *node) {
  const Node *whole = node;
  while (!node_is_statement(whole) && whole->parent->start == node->start) whole = whole->parent;
  bool guarded = node_is_statement(whole) && follows_open_statement(lowering->source, whole);
  print(lowering, node, guarded ? ";(" : "(");
}

static void print_replacement(Lowering *lowering, Node *node) {
  separate_words(lowering, node->start);
  vec_each (piece, &note_of(lowering, node)->replacement) print_piece(lowering, *piece);
  if (word_end(lowering->source, node->end) > node->end) separate_words(lowering, node->end);
}

// before:  for (var a, b = 1;;) var {c} = d;
// after:   for (b = 1;;) ({c} = d);
static void print_assignments(Lowering *lowering, Node *variables) {
  bool is_statement = ends_in_semicolon_by_rule(variables), first = true, enclosed = false;
  node_each_child (declarator, variables) {
    if (!declarator->child[1]) continue;
    if (first) {
      enclosed = is_statement && node_is_pattern(declarator->child[0]);
      if (enclosed) print_opening(lowering, variables);
    } else {
      print_source(lowering, variables->child[declarator->index - 1]->end, declarator->start);
    }
    print_node(lowering, declarator);
    first = false;
  }
  if (is_statement) print(lowering, variables, enclosed ? ");" : ";");
}

static void print_hoisted_variables(Lowering *lowering, Node *variables) {
  const Node *loop = variables->parent;
  if (variables->index || !node_is_for_each(loop)) {
    print_assignments(lowering, variables);
    return;
  }
  Node *target = loop_target(lowering, variables);
  Slice name = node_text(lowering->source, target);
  print(lowering, target, slice_is(name, "async") || slice_is(name, "let") ? "(%n)" : "%n", target);
}

// Prints all of `node` if it gets more than text put around its parts.
static bool print_instead(Lowering *lowering, Node *node) {
  switch (node->kind) {
    case NODE_IDENTIFIER: print_identifier(lowering, node); return true;
    case NODE_BREAK:
    case NODE_CONTINUE: print_jump(lowering, node); return true;
    case NODE_VARIABLES:
      if (has_mark(node, MARK_HOISTED)) print_hoisted_variables(lowering, node);
      return has_mark(node, MARK_HOISTED);
    case NODE_FUNCTION:
      if (has_mark(node, MARK_MACHINE)) print_machine(lowering, node);
      return has_mark(node, MARK_MACHINE);
    default:
      if (has_mark(node, MARK_CONFINES)) print_confining(lowering, node);
      return has_mark(node, MARK_CONFINES);
  }
}

// `{a}` becomes `{a: b}` when the variable is spelled otherwise.
static void expand_shorthand(Lowering *lowering, Node *property) {
  Node *value = property->child[1];
  Node *identifier = value->kind == NODE_DEFAULT ? value->child[0] : value;
  if (!has_mark(identifier, MARK_EDITED)) return;
  Slice name = node_text(lowering->source, identifier);
  bool sets_prototype = property->parent->kind == NODE_OBJECT && slice_is(name, "__proto__");
  print(lowering, property, sets_prototype ? "[\"%S\"]: " : "%S: ", name);
}

// Prints a generator method up to its `*`, and returns the offset after that.
static uint32_t drop_method_star(Lowering *lowering, Node *method) {
  const Node *decorators = method->child[MEMBER_DECORATORS];
  uint32_t star = find_star(lowering->source, decorators ? decorators->end : method->start);
  print_part(lowering, method, method->start, star);
  if (word_end(lowering->source, star + 1) > star + 1) separate_words(lowering, star);
  return star + 1;
}

static void copy_gap(Lowering *lowering, const Node *owner, uint32_t start, uint32_t end) {
  if (owner->kind == NODE_TEMPLATE || owner->kind == NODE_STRING || owner->kind == NODE_JSX) {
    print_verbatim(lowering, start, end);
  } else {
    print_source(lowering, start, end);
  }
}

// Returns the offset that printing has come to, which is the node's end if it is all done.
static uint32_t enter(Lowering *lowering, Node *node) {
  if (has_mark(node, MARK_REPLACED)) {
    print_replacement(lowering, node);
    return node->end;
  }
  if (node->kind == NODE_FUNCTION && has_mark(node, MARK_HOISTED)) {
    print(lowering, node, ";");  // keeps the statements around it apart
    return node->end;
  }
  open_wrappers(lowering, node);
  if (print_instead(lowering, node)) {
    close_wrappers(lowering, node);
    return node->end;
  }
  if (node->kind == NODE_PROPERTY && !node->child[0]) expand_shorthand(lowering, node);
  if (node->kind == NODE_METHOD && has_mark(node->child[MEMBER_VALUE], MARK_MACHINE)) {
    return drop_method_star(lowering, node);
  }
  return node->start;
}

static void leave(Lowering *lowering, Node *node) {
  close_wrappers(lowering, node);
  // New text at the end of a statement might be continued by the next line.
  if (ends_in_semicolon_by_rule(node) && !vec_last(lowering->out).copied)
    end_statement(lowering, node);
}

void print_part(Lowering *lowering, Node *root, uint32_t start, uint32_t end) {
  if (!has_mark(root, MARK_EDITED)) {
    copy_gap(lowering, root, start, end);
    return;
  }
  if (!descend(lowering, root)) return;
  Walk walk = walk_start(root);
  for (walk_next(&walk); walk.node != root; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving) {
      copy_gap(lowering, node, start, node->end);
      start = node->end;
      leave(lowering, node);
    } else if (node->start >= end) {
      break;
    } else if (!has_mark(node, MARK_EDITED) || node->start < start) {
      walk_skip(&walk);
    } else {
      copy_gap(lowering, node->parent, start, node->start);
      start = enter(lowering, node);
      if (start == node->end) walk_skip(&walk);
    }
  }
  copy_gap(lowering, root, start, end);
  lowering->depth--;
}

void print_node(Lowering *lowering, Node *node) {
  if (!has_mark(node, MARK_EDITED)) {
    copy_gap(lowering, node, node->start, node->end);
    return;
  }
  uint32_t start = enter(lowering, node);
  if (start == node->end) return;
  print_part(lowering, node, start, node->end);
  leave(lowering, node);
}

void print_moved_function(Lowering *lowering, Node *function, bool named) {
  if (!named) replace(lowering, function->child[FUNCTION_NAME], "");
  function->marks &= ~MARK_HOISTED;
  print_node(lowering, function);
  function->marks |= MARK_HOISTED;
}
