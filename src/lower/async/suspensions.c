// before:  await value     and in an async generator  await value;         yield* inner;
// after:   yield value                                yield await(value);  yield delegate(inner);
#include "lower/async/suspensions.h"

#include "lower/host/host.h"
#include "syntax/lexical.h"

void mark_suspension(Printer *printer, Node *node) {
  Lowering *lowering = lowering_of(printer);
  const Closure *closure = lowering->closure;
  for (; node != closure->scope->node && !suspends(node); node = node->parent) {
    node->marks |= MARK_SUSPENDS;
    lowering->awaits_in_loop |= closure->kind == KIND_ASYNC && node_is_loop(node);
  }
}

void plan_suspension(Printer *printer, Node *node) {
  FunctionKind kind = lowering_of(printer)->closure->kind;
  bool changes = node->kind == NODE_AWAIT
                     ? kind != KIND_NATIVE
                     : kind == KIND_ASYNC_GENERATOR && node_child_from(node, 0) &&
                           (node->kind == NODE_RETURN || node->flags & FLAG_DELEGATE);
  if (changes || node->kind != NODE_RETURN) mark_suspension(printer, node);
  if (!changes) return;
  claim(node, RULE_SUSPENSION);
  node->data = lowering_of(printer)->closure;
}

// There `yield` is taken, and the runtime wants to know where each `await` is.
static bool signals_await(const Printer *printer, const Closure *closure) {
  return closure->kind == KIND_ASYNC_GENERATOR || runs_on_host(printer, closure);
}

static void print_keyword(Printer *printer, const Closure *closure, const Node *origin) {
  print(printer, origin, closure->kind ? "yield " : "await ");
  if (closure->kind && signals_await(printer, closure)) print(printer, origin, "%h(", HELPER_AWAIT);
}

static void print_signal_end(Printer *printer, const Closure *closure, const Node *origin) {
  if (!closure->kind || !signals_await(printer, closure)) return;
  if (runs_on_host(printer, closure))
    print(printer, origin, ", %d", host_position(printer, origin));
  print(printer, origin, ")");
}

void open_await(Printer *printer, const Closure *closure, const Node *origin) {
  print(printer, origin, "(");
  print_keyword(printer, closure, origin);
}

void close_await(Printer *printer, const Closure *closure, const Node *origin) {
  print_signal_end(printer, closure, origin);
  print(printer, origin, ")");
}

Precedence print_suspension(Printer *printer, Node *node) {
  const Closure *closure = node->data;
  Node *operand = node->child[0];
  if (node->kind == NODE_YIELD) {
    print(printer, node, "yield %h(", HELPER_DELEGATE);
    print_left_out(printer, node->start, operand->start);
    print(printer, node, "%e)", operand);
    return BINDS_YIELD;
  }
  if (node->kind == NODE_RETURN) print_source(printer, node->start, operand->start);
  if (node->kind == NODE_RETURN && last_printed(printer) == 'n') print(printer, node, " ");
  print_keyword(printer, closure, node);
  // A `yield` ends at a line break.
  bool is_enclosed = !signals_await(printer, closure) &&
                     has_line_break(printer->source, node->start, operand->start);
  if (is_enclosed) print(printer, node, "(");
  print_left_out(printer, node->start, operand->start);
  print(printer, node, is_enclosed ? "%e)" : "%e", operand);
  print_signal_end(printer, closure, node);
  if (node->kind != NODE_RETURN) return BINDS_YIELD;
  print_source(printer, operand->end, node->end);
  return BINDS_TIGHT;
}
