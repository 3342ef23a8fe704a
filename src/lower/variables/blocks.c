#include "lower/variables/blocks.h"

#include "lower/async/marks.h"
#include "lower/async/resources.h"
#include "lower/names.h"
#include "lower/patterns.h"
#include "lower/variables/declarations.h"
#include "lower/variables/variables.h"

bool print_fresh_variables(Printer *printer, const Scope *scope, const char *before,
                           const char *after) {
  const char *separator = before;
  for (const Binding *each = scope ? scope->bindings : NULL; each; each = each->next) {
    const Variable *variable = variable_of(each);
    if (!variable || !variable->moved || !(variable->boxed || variable->may_be_unset)) continue;
    const Node *origin = each->identifier;
    print(printer, origin, variable->boxed ? "%s%s = { value: " : "%s%s = ", separator,
          variable->name);
    print(printer, origin, "%s", variable->may_be_unset ? UNSET : "void 0");
    if (variable->boxed) print(printer, origin, " }");
    separator = ", ";
  }
  if (separator == before) return false;
  print(printer, scope->node, "%s", after);
  return true;
}

static void create_functions(Printer *printer, const Scope *scope) {
  for (const Binding *each = scope ? scope->bindings : NULL; each; each = each->next) {
    Node *function = each->function;
    if (!is_claimed(function, RULE_DECLARATION) || !is_created_first(function)) continue;
    print_moved_function(printer, function);
    print(printer, function, " ");
  }
}

static void mark_functions(Printer *printer, const Scope *scope, const Node *list) {
  for (const Binding *each = scope ? scope->bindings : NULL; each; each = each->next) {
    if (!each->function) continue;
    const Variable *variable = variable_of(each);
    if (variable && variable->restores_name && !variable->moved)
      print(printer, each->function, "%h(%s, %s); ", HELPER_RENAME, variable->name,
            quoted(printer, each->name));
    print_declaration_mark(printer, each->function);
  }
  if (list->kind != NODE_PROGRAM) return;
  node_each_child (statement, list) {
    Node *value = statement->kind == NODE_EXPORT_DEFAULT ? statement->child[0] : NULL;
    if (value && node_is_function_declaration(value) && !value->child[FUNCTION_NAME])
      print_declaration_mark(printer, value);
  }
}

void print_statements_of(Printer *printer, Node *list, uint32_t start, uint32_t end) {
  bool is_body = list->kind == NODE_BLOCK && node_is_closure_body(list);
  const Scope *scope = is_body ? list->parent->data : list->data;
  bool disposes = lowering_of(printer)->has_resources && has_resources(list);
  uint32_t gap = open_hole(printer, start);
  bool follows_word = last_printed(printer) > ' ';
  print_fresh_variables(printer, scope, "var ", "; ");
  if (scope == (scope ? scope->closure : NULL)) create_functions(printer, scope);
  if (disposes) open_resources(printer, list, &(Node){.start = start});
  if (scope && scope != scope->closure) create_functions(printer, scope);
  mark_functions(printer, scope, list);
  if (printer->out->count > gap + 1) {
    if (follows_word) fill_hole(printer, gap, " ");
    // Each statement came with a space, which is not wanted at the end of a line.
    Piece *last = &vec_last(printer->out);
    if (slice_at(printer->source, start) <= ' ' && last->text.length > 1 && !last->copied)
      last->text.length--;
  }
  print_part(printer, list, start, end);
  if (!disposes) return;
  if (list->kind == NODE_PROGRAM && last_printed(printer) != '\n') print(printer, list, "\n");
  close_resources(printer, list, &(Node){.start = end});
  if (list->kind == NODE_PROGRAM) print(printer, list, "\n");
}

// before:  switch (subject) { case 1: function f() {} }
// after:   { var t = subject; var f = function f() {}; switch (t) { case 1: } }
static void print_switch(Printer *printer, Node *node) {
  const char *subject = fresh_name(printer, "");
  print(printer, node, "{ var %s = %e; ", subject, node->child[0]);
  replace_by_name(printer, node->child[0], subject);
  print_fresh_variables(printer, node->data, "var ", "; ");
  create_functions(printer, node->data);
  print(printer, node, "%n }", node);
}

// before:  catch ({ code }) { ... }
// after:   catch (t) { var code = t.code; { ... } }
static void print_catch(Printer *printer, Node *clause) {
  const char *error = fresh_name(printer, "");
  bool stays_local = ((const Scope *)clause->data)->bindings && !has_moved(clause->data);
  print(printer, clause, "catch (%s) { ", error);
  print_fresh_variables(printer, clause->data, "var ", "; ");
  print_binding_statement(printer, clause->child[0], stays_local ? "let" : "var", error);
  print_left_out(printer, clause->start, clause->child[1]->start);
  print(printer, clause, "%n }", clause->child[1]);
}

Precedence print_scope(Printer *printer, Node *node) {
  if (node->kind == NODE_SWITCH) {
    print_switch(printer, node);
  } else if (node->kind == NODE_CATCH) {
    print_catch(printer, node);
  } else {
    bool is_body = node_is_closure_body(node);
    if (!is_body) print_source(printer, node->start, node->start + 1);
    uint32_t start = is_body ? open_body(printer, node) : node->start + 1;
    print_statements_of(printer, node, start, node->end - 1);
    if (is_body) close_frame(printer);
    print_source(printer, node->end - 1, node->end);
  }
  return BINDS_TIGHT;
}
