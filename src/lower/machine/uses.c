// What can be known about each use of a variable from its place in the source: whether it may come
// before the declaration, and for how long the value stays as it is.
#include "lower/machine/lowering.h"

// Functions that name each other in longer chains than this are taken to be callable at once.
enum { MAX_CALL_ROUNDS = 16 };

static bool has_dead_zone(const Binding *binding) {
  return binding->kind >= BINDING_CATCH;
}

uint32_t ready_at(const Binding *binding) {
  if (!has_dead_zone(binding)) return 0;
  const Node *declaration = declaration_of(binding->identifier);
  if (declaration->kind == NODE_CATCH) return declaration->child[0]->end;
  const Node *around = declaration->parent->parent;
  bool in_head = declaration->kind == NODE_DECLARATOR && declaration->parent->index == 0 &&
                 node_is_for_each(around);
  return in_head ? around->child[1]->end : declaration->end;
}

uint32_t ready_until(const Binding *binding) {
  if (binding->scope->node->kind != NODE_SWITCH || !has_dead_zone(binding)) return UINT32_MAX;
  const Node *node = binding->identifier;
  while (node->kind != NODE_CASE) node = node->parent;
  return node->end;
}

uint32_t created_at(const Reference *reference) {
  const Scope *closure = reference->closure;
  if (!closure) return reference->identifier->start;
  return node_is_function_declaration(closure->node) ? closure->outer->node->start
                                                     : closure->node->start;
}

static uint32_t runs_from(const Reference *reference) {
  const Note *note = reference->closure ? reference->closure->node->data : NULL;
  return note && note->first_call ? note->first_call : created_at(reference);
}

// The first step's `f = async(f)` calls nothing.
static bool is_wrapping(const Lowering *lowering, const Node *identifier) {
  if (identifier->flags & FLAG_ASSIGNED)
    return identifier->parent->kind == NODE_ASSIGN && identifier->parent->op == OP_NONE;
  if (identifier->parent->kind != NODE_ARGUMENTS) return false;
  const Node *call = identifier->parent->parent, *assignment = call->parent;
  return is_helper_call(lowering, call) && assignment->kind == NODE_ASSIGN &&
         slice_equals(node_text(lowering->source, assignment->child[0]),
                      node_text(lowering->source, identifier));
}

// A declared function cannot be called before something that names it runs.
static bool advance_first_call(Lowering *lowering, const Binding *function) {
  Note *note = function->identifier->parent->data;
  uint32_t known = note->first_call;
  for (const Reference *use = function->references; use; use = use->next) {
    if (runs_from(use) >= note->first_call || is_wrapping(lowering, use->identifier)) continue;
    note->first_call = runs_from(use);
  }
  return note->first_call != known;
}

static void set_first_calls(Lowering *lowering, const Scope *closure, uint32_t offset) {
  for (const Binding *each = closure->bindings; each; each = each->next) {
    if (each->kind == BINDING_FUNCTION)
      note_of(lowering, each->identifier->parent)->first_call = offset;
  }
}

static void find_first_calls(Lowering *lowering, const Scope *closure) {
  set_first_calls(lowering, closure, closure->node->end - 1);
  for (int round = 0; round < MAX_CALL_ROUNDS; round++) {
    bool changed = false;
    for (const Binding *each = closure->bindings; each; each = each->next) {
      if (each->kind == BINDING_FUNCTION) changed |= advance_first_call(lowering, each);
    }
    if (!changed) return;
  }
  set_first_calls(lowering, closure, 0);
}

// In `const f = () => f()`, nothing can call the closure before `f` is set.
static bool is_own_value(const Binding *binding, const Reference *reference) {
  const Node *declarator = binding->identifier->parent;
  if (!reference->closure || declarator->kind != NODE_DECLARATOR) return false;
  const Node *value = reference->closure->node;
  if (has_mark(value, MARK_MACHINE) && value->parent->kind == NODE_ARGUMENTS)
    value = value->parent->parent;  // the call that wraps it
  return value == declarator->child[1];
}

static void mark_early_references(const Binding *binding) {
  uint32_t from = ready_at(binding), until = ready_until(binding);
  if (!from) return;
  for (const Reference *use = binding->references; use; use = use->next) {
    if (use->identifier->flags & FLAG_BINDING || is_own_value(binding, use)) continue;
    uint32_t at = runs_from(use);
    if (at < from || at >= until) use->identifier->marks |= MARK_MAY_BE_UNSET;
  }
}

static bool is_written(const Reference *reference) {
  return reference->identifier->flags & (FLAG_ASSIGNED | FLAG_BINDING);
}

static bool changes_unseen(const Binding *binding, bool has_arguments) {
  if (binding->scope->closure->evals.count) return true;
  if (binding->kind == BINDING_PARAMETER && has_arguments) return true;
  for (const Reference *use = binding->references; use; use = use->next) {
    if (use->closure && is_written(use)) return true;
  }
  return false;
}

// Notes for how long each use near a suspension can go without a temporary.
static void find_next_writes(Lowering *lowering, const Binding *binding, bool has_arguments) {
  if (changes_unseen(binding, has_arguments)) return;
  bool fixed = !binding->assigned && binding->kind != BINDING_VAR && !binding->redeclared;
  const Reference *write = binding->references;
  for (const Reference *use = binding->references; use; use = use->next) {
    if (write == use) write = use->next;
    while (write && !is_written(write)) write = write->next;
    Node *identifier = use->identifier;
    if (!suspends(identifier->parent) && !suspends(identifier->parent->parent)) continue;
    if (use->inside_with || has_mark(identifier, MARK_MAY_BE_UNSET)) continue;
    if (use->closure && !fixed) continue;
    note_of(lowering, identifier)->next_write = write ? write->identifier->start : UINT32_MAX;
  }
}

static void study_scope(Lowering *lowering, const Scope *scope) {
  bool has_arguments = false;
  for (const Binding *binding = scope->bindings; binding; binding = binding->next) {
    has_arguments |= slice_is(binding->name, "arguments");
  }
  for (const Binding *binding = scope->bindings; binding; binding = binding->next) {
    mark_early_references(binding);
    find_next_writes(lowering, binding, has_arguments);
  }
}

void study_uses(Lowering *lowering, const Scope *closure) {
  if (!closure->evals.count) find_first_calls(lowering, closure);
  study_scope(lowering, closure);
  vec_each (block, &closure->blocks) study_scope(lowering, *block);
}
