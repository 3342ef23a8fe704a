// Splitting statements into lines. One that holds no suspension is copied as a single line.
#include "lower/machine/splitting.h"
#include "syntax/lexical.h"

static void lower_statement(Machine *machine, Node *statement);

uint32_t leading_comments(Slice source, uint32_t from, const Node *node) {
  Slice before = slice_range(source, 0, node->start);
  uint32_t at = line_end(before, from);
  if (slice_find(slice_range(source, 0, at), from, slice_of("/*")) < at) return node->start;
  while (at < node->start && slice_at(source, at) <= ' ') at++;
  return at;
}

// Lowers the children of `list` from `index` on, with the comments from the offset `at` on.
static void lower_statements(Machine *machine, Node *list, uint32_t index, uint32_t at) {
  for (; index < list->count; index++) {
    Node *statement = list->child[index];
    bool has_moved = node_is_function_declaration(statement);
    emit_comments(
        machine, at,
        has_moved ? leading_comments(machine->printer->source, at, statement) : statement->start);
    lower_statement(machine, statement);
    at = statement->end;
  }
  emit_comments(machine, at, list->end);
}

static Node *loop_target(Machine *machine, Node *head) {
  if (head->kind != NODE_VARIABLES) return head;
  if (head->child[0]->child[1]) {
    refuse_to_split(machine, head, "an initializer in the head of `for…in`",
                    "assign it before the loop");
  }
  return head->child[0]->child[0];
}

// before:  for (var a, b = 1;;) var {c} = d;
// after:   for (b = 1;;) ({c} = d);
static void print_assignments(Printer *printer, Node *variables) {
  const Node *around = variables->parent;
  bool is_statement = around->kind != NODE_FOR || variables->index, first = true, enclosed = false;
  node_each_child (declarator, variables) {
    if (!declarator->child[1]) continue;
    if (first) {
      enclosed = is_statement && declarator->child[0]->kind == NODE_OBJECT_PATTERN;
      if (enclosed) print(printer, variables, "(");
    } else {
      print_source(printer, variables->child[declarator->index - 1]->end, declarator->start);
    }
    print_node(printer, declarator, BINDS_SEQUENCE);
    first = false;
  }
  if (is_statement) print(printer, variables, enclosed ? ");" : ";");
}

Precedence print_hoisted_variables(Printer *printer, Node *variables) {
  if (variables->index || !node_is_for_each(variables->parent)) {
    print_assignments(printer, variables);
    return BINDS_TIGHT;
  }
  Node *target = loop_target(((MachinePass *)printer)->machine, variables);
  Slice name = node_text(printer->source, target);
  print(printer, target, slice_is(name, "async") || slice_is(name, "let") ? "(%n)" : "%n", target);
  return BINDS_TIGHT;
}

static void lower_declarator(Machine *machine, Node *declarator) {
  Node *target = declarator->child[0], *value = declarator->child[1];
  if (!value) return;
  uint32_t temporaries = machine->temporaries;
  split_expression(machine, value);
  emit_line(machine, LINE_CODE, declarator, target->kind == NODE_OBJECT_PATTERN ? "(%n);" : "%n;",
            declarator);
  machine->temporaries = temporaries;
}

static void lower_variables(Machine *machine, Node *variables) {
  uint32_t at = variables->start;
  node_each_child (declarator, variables) {
    emit_comments(machine, at, declarator->start);
    lower_declarator(machine, declarator);
    at = declarator->end;
  }
  emit_comments(machine, at, variables->end);
}

static void lower_if(Machine *machine, Node *node) {
  Label *end = new_label(machine);
  for (; node && node->kind == NODE_IF && has_mark(node, MARK_SPLIT); node = node->child[2]) {
    Node *test = node->child[0], *then = node->child[1], *otherwise = node->child[2];
    Label *next = new_label(machine);
    emit_comments(machine, node->start, test->start);
    emit_test(machine, test, false, next);
    emit_comments(machine, test->end, then->start);
    lower_statement(machine, then);
    if (otherwise) emit_jump(machine, then, end);
    place_label(machine, node, next);
    if (otherwise) emit_comments(machine, then->end, otherwise->start);
  }
  if (node) lower_statement(machine, node);
  place_label(machine, machine->body, end);
}

static JumpLabels *labels_of(Machine *machine, Node *statement) {
  if (!statement->data) statement->data = arena_new(machine->printer->arena, JumpLabels, 1);
  return statement->data;
}

// Returns the label of the loop's top, which it places.
static Label *open_loop(Machine *machine, Node *loop) {
  JumpLabels *labels = labels_of(machine, loop);
  labels->on_break = new_label(machine);
  labels->on_continue = new_label(machine);
  Label *top = new_label(machine);
  place_label(machine, loop, top);
  return top;
}

static void lower_loop_body(Machine *machine, Node *loop, Node *body) {
  lower_statement(machine, body);
  place_label(machine, loop, labels_of(machine, loop)->on_continue);
  machine->printer->margin.strip = source_indent(machine->printer, loop->start).length;
}

static void close_loop(Machine *machine, Node *loop, Label *top) {
  emit_jump(machine, loop, top);
  place_label(machine, loop, labels_of(machine, loop)->on_break);
}

static void lower_while(Machine *machine, Node *loop) {
  Label *top = open_loop(machine, loop);
  emit_test(machine, loop->child[0], false, labels_of(machine, loop)->on_break);
  lower_loop_body(machine, loop, loop->child[1]);
  close_loop(machine, loop, top);
}

static void lower_do_while(Machine *machine, Node *loop) {
  Label *top = open_loop(machine, loop);
  lower_loop_body(machine, loop, loop->child[0]);
  emit_test(machine, loop->child[1], true, top);
  place_label(machine, loop, labels_of(machine, loop)->on_break);
}

static void lower_for(Machine *machine, Node *loop) {
  Node *init = loop->child[0], *test = loop->child[1], *update = loop->child[2];
  if (init && init->kind == NODE_VARIABLES) {
    lower_variables(machine, init);
  } else if (init) {
    emit_effect(machine, init);
  }
  Label *top = open_loop(machine, loop);
  if (test) emit_test(machine, test, false, labels_of(machine, loop)->on_break);
  lower_loop_body(machine, loop, loop->child[3]);
  if (update) emit_effect(machine, update);
  close_loop(machine, loop, top);
}

static void lower_for_in(Machine *machine, Node *loop) {
  Node *target = loop_target(machine, loop->child[0]), *subject = loop->child[1];
  uint32_t temporaries = machine->temporaries;
  split_expression(machine, subject);
  machine->temporaries = temporaries;
  const char *keys = take_temporary(machine);
  emit_line(machine, LINE_CODE, subject, "%s = %h(%e);", keys, HELPER_KEYS, subject);
  Label *top = open_loop(machine, loop);
  emit_branch(machine, subject, labels_of(machine, loop)->on_break, "!%s.step()", keys);
  split_expression(machine, target);
  emit_line(machine, LINE_CODE, target,
            target->kind == NODE_IDENTIFIER ? "%n = %s.value;" : "(%n = %s.value);", target, keys);
  machine->temporaries = temporaries + 1;
  lower_loop_body(machine, loop, loop->child[2]);
  close_loop(machine, loop, top);
}

// Emits the tests, and returns the labels of the cases, by their index.
static Label **lower_case_tests(Machine *machine, Node *node, const char *subject) {
  Label **labels = arena_new(machine->printer->arena, Label *, node->count);
  Label *otherwise = labels_of(machine, node)->on_break;
  for (uint32_t i = 1; i < node->count; i++) {
    Node *test = node->child[i]->child[0];
    labels[i] = new_label(machine);
    if (!test) {
      otherwise = labels[i];
      continue;
    }
    uint32_t temporaries = machine->temporaries;
    split_expression(machine, test);
    emit_branch(machine, test, labels[i], "%s === %u", subject, test);
    machine->temporaries = temporaries;
  }
  emit_jump(machine, node, otherwise);
  return labels;
}

static void lower_switch(Machine *machine, Node *node) {
  Label *end = labels_of(machine, node)->on_break = new_label(machine);
  uint32_t temporaries = machine->temporaries;
  emit_comments(machine, node->start, node->child[0]->start);
  const char *subject = evaluate_into_temporary(machine, node->child[0]);
  Label **labels = lower_case_tests(machine, node, subject);
  machine->temporaries = temporaries;
  for (uint32_t i = 1; i < node->count; i++) {
    Node *clause = node->child[i], *test = clause->child[0];
    emit_comments(machine, node->child[i - 1]->end, test ? test->start : clause->start);
    place_label(machine, clause, labels[i]);
    lower_statements(machine, clause, 1, test ? test->end : clause->start);
  }
  emit_comments(machine, node->child[node->count - 1]->end, node->end);
  place_label(machine, node, end);
}

// The bit that stands for the parameter of a `catch` if suspensions may clear that; else 0.
static ErrorSet error_bit(Machine *machine, const Node *parameter) {
  Variable *variable = hoisted_variable(machine, parameter);
  Listing *listing = &machine->listing;
  if (variable->is_private_error && !variable->bit && listing->errors.count < MAX_ERRORS) {
    variable->bit = (ErrorSet)1 << listing->errors.count;
    vec_push(machine->printer->arena, &listing->errors,
             node_text(machine->printer->source, parameter));
  }
  return variable->bit;
}

static void lower_catch_clause(Machine *machine, Node *clause) {
  Node *parameter = clause->child[0];
  CaughtError caught = {.outer = machine->caught};
  emit_own_comments(machine, clause);
  if (parameter) {
    caught.bit = has_mark(parameter, MARK_PRIVATE_CATCH) ? error_bit(machine, parameter) : 0;
    if (caught.bit && suspends(clause)) caught.needed_until = error_needed_until(machine, clause);
    emit_line(machine, LINE_CODE, parameter, "%n = @sent;", parameter);
    vec_last(&machine->listing.lines).holds.errors = caught.bit;
  }
  machine->caught = &caught;
  lower_statement(machine, clause->child[1]);
  machine->caught = caught.outer;
}

static void lower_try_catch(Machine *machine, Node *block, Node *clause) {
  Label *end = new_label(machine);
  open_catch(machine, block);
  lower_statement(machine, block);
  emit_jump(machine, block, end);
  start_catch(machine, clause);
  lower_catch_clause(machine, clause);
  place_label(machine, clause, end);
}

static void lower_try(Machine *machine, Node *node) {
  Node *block = node->child[0], *clause = node->child[1], *finalizer = node->child[2];
  if (finalizer) open_finally(machine, node);
  if (clause) {
    lower_try_catch(machine, block, clause);
  } else {
    lower_statement(machine, block);
  }
  if (!finalizer) return;
  Region *region = start_finally(machine, finalizer);
  const char *reason = machine->pass->sent;
  if (has_mark(finalizer, MARK_SUSPENDS | MARK_EDITED)) {
    reason = take_temporary(machine);
    emit_line(machine, LINE_CODE, finalizer, "%s = @sent;", reason);
  }
  lower_statement(machine, finalizer);
  end_finally(machine, finalizer, region, reason);
}

static void lower_labelled(Machine *machine, Node *node) {
  Label *end = labels_of(machine, node)->on_break = new_label(machine);
  lower_statement(machine, node->child[1]);
  place_label(machine, node, end);
}

static void take_apart(Machine *machine, Node *statement) {
  NodeKind kind = statement->kind;
  if (kind != NODE_BLOCK && kind != NODE_IF && kind != NODE_SWITCH)
    emit_own_comments(machine, statement);
  switch (kind) {
    case NODE_BLOCK: lower_statements(machine, statement, 0, statement->start); break;
    case NODE_EXPRESSION_STATEMENT: emit_effect(machine, statement->child[0]); break;
    case NODE_IF: lower_if(machine, statement); break;
    case NODE_FOR: lower_for(machine, statement); break;
    case NODE_FOR_IN: lower_for_in(machine, statement); break;
    case NODE_WHILE: lower_while(machine, statement); break;
    case NODE_DO_WHILE: lower_do_while(machine, statement); break;
    case NODE_SWITCH: lower_switch(machine, statement); break;
    case NODE_TRY: lower_try(machine, statement); break;
    case NODE_LABELLED: lower_labelled(machine, statement); break;
    default:
      refuse_to_split(machine, statement, "a `with` statement around a suspension",
                      "name the object's properties in full");
  }
}

// Whether control never reaches the end of `statement`, as far as a glance tells.
static bool always_leaves(const Node *statement, uint32_t depth) {
  enum { MAX_DEPTH = 8 };
  if (!statement || depth > MAX_DEPTH) return false;
  switch (statement->kind) {
    case NODE_RETURN:
    case NODE_THROW: return true;
    case NODE_BLOCK:
      return statement->count && always_leaves(statement->child[statement->count - 1], depth + 1);
    case NODE_IF:
      return always_leaves(statement->child[2], depth + 1) &&
             always_leaves(statement->child[1], depth + 1);
    default: return is_claimed(statement, RULE_JUMP);
  }
}

static void copy_statement(Machine *machine, Node *statement) {
  if (suspends(statement)) split_expression(machine, leading_expression(statement));
  start_line(machine, always_leaves(statement, 0) ? LINE_EXIT : LINE_CODE, statement);
  print_node(machine->printer, statement, BINDS_SEQUENCE);
  if (!machine->printer->unit->failed) end_statement(machine->printer, statement);
  end_line(machine);
}

static bool needs_braces(const Node *block) {
  node_each_child (child, block) {
    if (child->flags & FLAG_DECLARATION) return true;
    if (child->kind == NODE_VARIABLES && child->op != DECLARE_VAR) return true;
  }
  return false;
}

static void lower_statement(Machine *machine, Node *statement) {
  if (!descend(machine->printer, statement)) return;
  uint32_t temporaries = machine->temporaries;
  machine->printer->margin.strip = source_indent(machine->printer, statement->start).length;
  NodeKind kind = statement->kind;
  if (is_claimed(statement, RULE_HOISTED)) {
    lower_variables(machine, statement);
  } else if (kind == NODE_BREAK || kind == NODE_CONTINUE) {
    emit_jump(machine, statement, jump_label(statement));
  } else if (has_mark(statement, MARK_SPLIT) || (kind == NODE_BLOCK && !needs_braces(statement))) {
    take_apart(machine, statement);
  } else if (kind != NODE_EMPTY && node_without_labels(statement)->kind != NODE_FUNCTION) {
    copy_statement(machine, statement);
  }
  machine->temporaries = temporaries;
  machine->printer->depth--;
}

void split_body(Machine *machine) {
  lower_statements(machine, machine->body, 0, machine->body->start);
}
