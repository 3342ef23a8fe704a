// Splitting statements into lines. One that holds no suspension is copied as a single line.
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"

static void lower_statement(Lowering *lowering, Node *statement);

// Starts on a full expression, within which no temporary from an earlier one is needed.
static uint32_t begin_expression(Lowering *lowering, const Node *node) {
  lowering->machine->expression_end = node->end;
  return lowering->machine->temporaries;
}

static void emit_effect(Lowering *lowering, Node *expression) {
  uint32_t temporaries = begin_expression(lowering, expression);
  lower_effect(lowering, expression);
  lowering->machine->temporaries = temporaries;
}

static void emit_test(Lowering *lowering, Node *test, bool sense, Label *label) {
  uint32_t temporaries = begin_expression(lowering, test);
  lower_condition(lowering, test, sense, label);
  lowering->machine->temporaries = temporaries;
}

uint32_t leading_comments(Slice source, uint32_t from, const Node *node) {
  Slice before = slice_range(source, 0, node->start);
  uint32_t at = line_end(before, from);
  if (slice_find(slice_range(source, 0, at), from, slice_of("/*")) < at) return node->start;
  while (at < node->start && slice_at(source, at) <= ' ') at++;
  return at;
}

// Lowers the children of `list` from `index` on, with the comments from the offset `at` on.
static void lower_statements(Lowering *lowering, Node *list, uint32_t index, uint32_t at) {
  for (; index < list->count; index++) {
    Node *statement = list->child[index];
    bool has_moved = node_is_function_declaration(statement) && !is_block_function(statement);
    emit_comments(lowering, at,
                  has_moved ? leading_comments(lowering->source, at, statement) : statement->start);
    lower_statement(lowering, statement);
    at = statement->end;
  }
  emit_comments(lowering, at, list->end);
}

// A function's own name would hide the variable from its body, which matters if that is assigned.
static void create_function(Lowering *lowering, Node *scope, Node *function) {
  const Variable *variable = variable_of(lowering, scope, function->child[FUNCTION_NAME]);
  bool named = !variable->binding->assigned || variable->renamed || variable->boxed;
  if (!named && note_of(lowering, function)->captures.count) function->marks |= MARK_KEEPS_NAME;
  start_line(lowering, LINE_CODE, function);
  print_variable(lowering, function, variable);
  print(lowering, function, " = ");
  lowering->margin.strip = source_indent(lowering, function->start).length;
  print_moved_function(lowering, function, named);
  print(lowering, function, ";");
  end_line(lowering);
}

static void create_functions(Lowering *lowering, Node *scope, const Node *list) {
  node_each_child (child, list) {
    if (child->kind == NODE_CASE) create_functions(lowering, scope, child);
    Node *statement = node_without_labels(child);
    if (node_is_function_declaration(statement)) create_function(lowering, scope, statement);
  }
}

static void lower_block_function(Lowering *lowering, Node *function) {
  Node *scope = function->parent;
  while (scope->kind == NODE_LABELLED || scope->kind == NODE_CASE) scope = scope->parent;
  if (scope->kind == NODE_IF) {
    scope = function;
    enter_scope(lowering, scope);
    create_function(lowering, scope, function);
  }
  const Variable *variable = variable_of(lowering, scope, function->child[FUNCTION_NAME]);
  if (!variable->binding->escapes) return;
  emit(lowering, LINE_CODE, function, variable->boxed ? "%S = %S.value;" : "%S = %S;",
       variable->binding->name, variable->name);
}

static void lower_class_declaration(Lowering *lowering, Node *class) {
  Node *scope = class->parent->kind == NODE_CASE ? class->parent->parent : class->parent;
  begin_expression(lowering, class);
  lower_expression(lowering, class);
  class->marks |= MARK_HOISTED;
  start_line(lowering, LINE_CODE, class);
  print_variable(lowering, class, variable_of(lowering, scope, class->child[CLASS_NAME]));
  print(lowering, class, " = %n;", class);
  end_line(lowering);
}

static bool starts_undefined(Lowering *lowering, const Node *declarator) {
  const Node *variables = declarator->parent;
  if (variables->op == DECLARE_VAR) return true;
  return variables->parent == lowering->machine->function->child[FUNCTION_BODY] &&
         !variable_of(lowering, variables->parent, declarator->child[0])->may_be_unset;
}

static void lower_declarator(Lowering *lowering, Node *declarator) {
  Node *target = declarator->child[0], *value = declarator->child[1];
  uint32_t temporaries = begin_expression(lowering, declarator);
  if (!value) {
    if (!starts_undefined(lowering, declarator)) assign_target(lowering, target, "void 0");
  } else if (suspends(target)) {
    destructure(lowering, target, save(lowering, value));
  } else {
    lower_expression(lowering, value);
    emit(lowering, LINE_CODE, declarator, target->kind == NODE_OBJECT_PATTERN ? "(%n);" : "%n;",
         declarator);
  }
  lowering->machine->temporaries = temporaries;
}

static void lower_variables(Lowering *lowering, Node *variables) {
  uint32_t at = variables->start;
  node_each_child (declarator, variables) {
    emit_comments(lowering, at, declarator->start);
    lower_declarator(lowering, declarator);
    at = declarator->end;
  }
  emit_comments(lowering, at, variables->end);
}

static void lower_if(Lowering *lowering, Node *node) {
  Label *end = new_label(lowering);
  for (; node && node->kind == NODE_IF && has_mark(node, MARK_SPLIT); node = node->child[2]) {
    Node *test = node->child[0], *then = node->child[1], *otherwise = node->child[2];
    Label *next = new_label(lowering);
    emit_comments(lowering, node->start, test->start);
    emit_test(lowering, test, false, next);
    emit_comments(lowering, test->end, then->start);
    lower_statement(lowering, then);
    if (otherwise) emit_jump(lowering, then, end);
    place_label(lowering, node, next);
    if (otherwise) emit_comments(lowering, then->end, otherwise->start);
  }
  if (node) lower_statement(lowering, node);
  place_label(lowering, lowering->machine->function, end);
}

// Returns the label of the loop's top, which it places.
static Label *open_loop(Lowering *lowering, Node *loop) {
  Note *note = note_of(lowering, loop);
  note->on_break = new_label(lowering);
  note->on_continue = new_label(lowering);
  Label *top = new_label(lowering);
  place_label(lowering, loop, top);
  return top;
}

static void lower_loop_body(Lowering *lowering, Node *loop, Node *body) {
  lower_statement(lowering, body);
  place_label(lowering, loop, note_of(lowering, loop)->on_continue);
  lowering->margin.strip = source_indent(lowering, loop->start).length;
}

static void close_loop(Lowering *lowering, Node *loop, Label *top) {
  emit_jump(lowering, loop, top);
  place_label(lowering, loop, note_of(lowering, loop)->on_break);
}

static void lower_while(Lowering *lowering, Node *loop) {
  Label *top = open_loop(lowering, loop);
  emit_test(lowering, loop->child[0], false, note_of(lowering, loop)->on_break);
  lower_loop_body(lowering, loop, loop->child[1]);
  close_loop(lowering, loop, top);
}

static void lower_do_while(Lowering *lowering, Node *loop) {
  Label *top = open_loop(lowering, loop);
  lower_loop_body(lowering, loop, loop->child[0]);
  emit_test(lowering, loop->child[1], true, top);
  place_label(lowering, loop, note_of(lowering, loop)->on_break);
}

static void lower_for(Lowering *lowering, Node *loop) {
  Node *init = loop->child[0], *test = loop->child[1], *update = loop->child[2];
  enter_scope(lowering, loop);
  if (init && init->kind == NODE_VARIABLES) {
    lower_variables(lowering, init);
    renew_variables(lowering, loop);
  } else if (init) {
    emit_effect(lowering, init);
  }
  Label *top = open_loop(lowering, loop);
  if (test) emit_test(lowering, test, false, note_of(lowering, loop)->on_break);
  lower_loop_body(lowering, loop, loop->child[3]);
  renew_variables(lowering, loop);
  if (update) emit_effect(lowering, update);
  close_loop(lowering, loop, top);
}

Node *loop_target(Lowering *lowering, Node *head) {
  if (head->kind != NODE_VARIABLES) return head;
  if (head->child[0]->child[1]) {
    refuse(lowering, head, "an initializer in the head of `for…in`", "assign it before the loop");
  }
  return head->child[0]->child[0];
}

static void lower_for_each(Lowering *lowering, Node *loop) {
  Node *target = loop_target(lowering, loop->child[0]), *subject = loop->child[1];
  bool closes = loop->kind == NODE_FOR_OF;
  if (subject_names_target(lowering->source, loop)) enter_scope(lowering, loop);
  uint32_t temporaries = begin_expression(lowering, subject);
  lower_expression(lowering, subject);
  lowering->machine->temporaries = temporaries;
  const char *each = new_temporary(lowering);
  emit(lowering, LINE_CODE, subject, "%s = %h(%e);", each, closes ? HELPER_EACH : HELPER_KEYS,
       subject);
  if (closes) open_finally(lowering, loop);
  Label *top = open_loop(lowering, loop);
  emit_branch(lowering, subject, note_of(lowering, loop)->on_break, "!%s.step()", each);
  enter_scope(lowering, loop);
  begin_expression(lowering, target);
  assign_target(lowering, target, join_slices(lowering, slice_of(each), slice_of(".value")).data);
  lower_loop_body(lowering, loop, loop->child[2]);
  close_loop(lowering, loop, top);
  if (closes) close_iterator(lowering, loop, each);
}

// Emits the tests, and returns the labels of the cases, by their index.
static Label **lower_case_tests(Lowering *lowering, Node *node, const char *subject) {
  Label **labels = arena_new(lowering->arena, Label *, node->count);
  Label *otherwise = note_of(lowering, node)->on_break;
  for (uint32_t i = 1; i < node->count; i++) {
    Node *test = node->child[i]->child[0];
    labels[i] = new_label(lowering);
    if (!test) {
      otherwise = labels[i];
      continue;
    }
    uint32_t temporaries = begin_expression(lowering, test);
    lower_expression(lowering, test);
    emit_branch(lowering, test, labels[i], "%s === %p", subject, test);
    lowering->machine->temporaries = temporaries;
  }
  emit_jump(lowering, node, otherwise);
  return labels;
}

static void lower_switch(Lowering *lowering, Node *node) {
  Label *end = note_of(lowering, node)->on_break = new_label(lowering);
  uint32_t temporaries = begin_expression(lowering, node->child[0]);
  emit_comments(lowering, node->start, node->child[0]->start);
  const char *subject = save(lowering, node->child[0]);
  enter_scope(lowering, node);
  create_functions(lowering, node, node);
  Label **labels = lower_case_tests(lowering, node, subject);
  lowering->machine->temporaries = temporaries;
  for (uint32_t i = 1; i < node->count; i++) {
    Node *clause = node->child[i], *test = clause->child[0];
    emit_comments(lowering, node->child[i - 1]->end, test ? test->start : clause->start);
    place_label(lowering, clause, labels[i]);
    lower_statements(lowering, clause, 1, test ? test->end : clause->start);
  }
  emit_comments(lowering, node->child[node->count - 1]->end, node->end);
  place_label(lowering, node, end);
}

static void lower_try_catch(Lowering *lowering, Node *block, Node *clause) {
  Label *end = new_label(lowering);
  open_catch(lowering, block);
  lower_statement(lowering, block);
  emit_jump(lowering, block, end);
  start_catch(lowering, clause);
  emit_own_comments(lowering, clause);
  enter_scope(lowering, clause);
  if (clause->child[0]) {
    begin_expression(lowering, clause->child[0]);
    assign_target(lowering, clause->child[0], lowering->sent);
  }
  lower_statement(lowering, clause->child[1]);
  place_label(lowering, clause, end);
}

static void lower_try(Lowering *lowering, Node *node) {
  Node *block = node->child[0], *clause = node->child[1], *finalizer = node->child[2];
  if (finalizer) open_finally(lowering, node);
  if (clause) {
    lower_try_catch(lowering, block, clause);
  } else {
    lower_statement(lowering, block);
  }
  if (!finalizer) return;
  Region *region = start_finally(lowering, finalizer);
  const char *reason = lowering->sent;
  if (has_mark(finalizer, MARK_SUSPENDS | MARK_EDITED)) {
    reason = new_temporary(lowering);
    emit(lowering, LINE_CODE, finalizer, "%s = @sent;", reason);
  }
  lower_statement(lowering, finalizer);
  end_finally(lowering, finalizer, region, reason);
}

static void lower_labelled(Lowering *lowering, Node *node) {
  Label *end = note_of(lowering, node)->on_break = new_label(lowering);
  lower_statement(lowering, node->child[1]);
  place_label(lowering, node, end);
}

static void lower_block(Lowering *lowering, Node *block) {
  enter_scope(lowering, block);
  create_functions(lowering, block, block);
  lower_statements(lowering, block, 0, block->start);
}

static void split_statement(Lowering *lowering, Node *statement) {
  NodeKind kind = statement->kind;
  if (kind != NODE_BLOCK && kind != NODE_IF && kind != NODE_SWITCH)
    emit_own_comments(lowering, statement);
  switch (kind) {
    case NODE_BLOCK: lower_block(lowering, statement); break;
    case NODE_EXPRESSION_STATEMENT: emit_effect(lowering, statement->child[0]); break;
    case NODE_IF: lower_if(lowering, statement); break;
    case NODE_FOR: lower_for(lowering, statement); break;
    case NODE_FOR_IN:
    case NODE_FOR_OF: lower_for_each(lowering, statement); break;
    case NODE_WHILE: lower_while(lowering, statement); break;
    case NODE_DO_WHILE: lower_do_while(lowering, statement); break;
    case NODE_SWITCH: lower_switch(lowering, statement); break;
    case NODE_TRY: lower_try(lowering, statement); break;
    case NODE_LABELLED: lower_labelled(lowering, statement); break;
    default:
      refuse(lowering, statement, "a `with` statement around a suspension",
             "name the object's properties in full, or use the generator form");
  }
}

static void copy_statement(Lowering *lowering, Node *statement) {
  if (suspends(statement)) {
    begin_expression(lowering, head_of(statement));
    lower_expression(lowering, head_of(statement));
  }
  bool exits = statement->kind == NODE_RETURN || statement->kind == NODE_THROW;
  start_line(lowering, exits ? LINE_EXIT : LINE_CODE, statement);
  print_node(lowering, statement);
  if (!lowering->unit->failed) end_statement(lowering, statement);
  end_line(lowering);
}

static bool needs_braces(const Node *block) {
  node_each_child (child, block) {
    if (child->kind == NODE_CLASS || (child->kind == NODE_VARIABLES && child->op != DECLARE_VAR)) {
      return true;
    }
  }
  return false;
}

static void lower_statement(Lowering *lowering, Node *statement) {
  if (!descend(lowering, statement)) return;
  uint32_t temporaries = lowering->machine->temporaries;
  lowering->margin.strip = source_indent(lowering, statement->start).length;
  NodeKind kind = statement->kind;
  if (has_mark(statement, MARK_KEPT_CONST)) {
    emit_own_comments(lowering, statement);
    lower_kept_constants(lowering, statement);
  } else if (kind == NODE_VARIABLES) {
    lower_variables(lowering, statement);
  } else if (kind == NODE_CLASS) {
    lower_class_declaration(lowering, statement);
  } else if (kind == NODE_FUNCTION) {
    if (is_block_function(statement)) lower_block_function(lowering, statement);
  } else if (kind == NODE_BREAK || kind == NODE_CONTINUE) {
    emit_jump(lowering, statement, jump_label(statement));
  } else if (has_mark(statement, MARK_SPLIT) || (kind == NODE_BLOCK && !needs_braces(statement))) {
    split_statement(lowering, statement);
  } else if (kind != NODE_EMPTY) {
    copy_statement(lowering, statement);
  }
  lowering->machine->temporaries = temporaries;
  lowering->depth--;
}

void lower_body(Lowering *lowering, Node *body) {
  enter_scope(lowering, body);
  const Node *directive = last_directive(body);
  lower_statements(lowering, body, directive ? directive->index + 1 : 0,
                   directive ? directive->end : body->start);
}
