// Finding the generators to lower.
#include "lower/machine/machine.h"

#include "bind/serialised.h"
#include "lower/machine/lowering.h"

bool descend(Lowering *lowering, const Node *node) {
  if (lowering->unit->failed) return false;
  if (lowering->depth >= MACHINE_MAX_DEPTH) {
    unit_error(lowering->unit, node->start, node->start + 1, "use the generator form",
               "nested too deeply: the state-machine form has a limit of %d levels",
               MACHINE_MAX_DEPTH);
    return false;
  }
  lowering->depth++;
  return true;
}

void refuse(Lowering *lowering, Node *node, const char *what, const char *help) {
  if (has_mark(node, MARK_REFUSED)) return;
  node->marks |= MARK_REFUSED;
  unit_error(lowering->unit, node->start, node->end, help, "the state-machine form cannot lower %s",
             what);
}

bool is_helper_call(const Lowering *lowering, const Node *node) {
  if (node->kind != NODE_CALL) return false;
  const Node *callee = node->child[0];
  if (callee->kind == NODE_MEMBER)
    return slice_is(node_text(lowering->source, callee->child[0]), NATIVE_OBJECT);
  Slice name = node_text(lowering->source, callee);
  if (callee->kind != NODE_IDENTIFIER || !slice_has_at(name, 0, lowering->prefix.data))
    return false;
  name = slice_range(name, lowering->prefix.length, name.length);
  for (int helper = 0; helper < HELPER_COUNT; helper++) {
    if (slice_is(name, helper_sources[helper].name)) return true;
  }
  return false;
}

typedef struct {
  Lowering *lowering;
  const Offsets *driven;
  uint32_t next_driven;
  Nodes functions;  // around the walk
  uint32_t open_machines;
  uint32_t serialised_until;  // functions that start before this offset must be self-contained
} Finder;

// Parameter lists are met in ascending order.
static bool is_driven(Finder *finder, const Node *parameters) {
  const Offsets *driven = finder->driven;
  uint32_t *next = &finder->next_driven;
  while (*next < driven->count && driven->items[*next] < parameters->start) ++*next;
  return *next < driven->count && driven->items[*next] == parameters->start;
}

// `node` is a function, or the helper's call that the first step put around one.
static void check_serialised(Finder *finder, Node *node) {
  if (node->start >= finder->serialised_until && is_serialised(finder->lowering->source, node)) {
    finder->serialised_until = node->end;
  }
}

static void enter_function(Finder *finder, Node *function) {
  check_serialised(finder, function);
  vec_push(finder->lowering->arena, &finder->functions, function);
  if (!(function->flags & FLAG_GENERATOR)) return;
  if (!is_driven(finder, function->child[FUNCTION_PARAMETERS])) return;
  finder->open_machines++;
  function->marks |= MARK_MACHINE;
  if (function->start < finder->serialised_until) function->marks |= MARK_SELF_CONTAINED;
  mark_edited(function);
  if (!is_block_function(function)) return;
  Node *scope = function->parent->kind == NODE_CASE ? function->parent->parent : function->parent;
  scope->marks |= MARK_CONFINES;
  function->marks |= MARK_HOISTED;
}

// One analysis serves a generator and all those inside it.
static void leave_function(Finder *finder, Node *function) {
  Lowering *lowering = finder->lowering;
  finder->functions.count--;
  if (!has_mark(function, MARK_MACHINE) || --finder->open_machines) return;
  Closures closures = analyse_scopes(lowering->arena, lowering->source, function);
  vec_each (closure, &closures) {
    if (!has_mark((*closure)->node, MARK_MACHINE)) continue;
    note_of(lowering, (*closure)->node)->closure = *closure;
    plan_machine(lowering, *closure);
  }
  plan_variables(lowering, &closures);
}

static void mark_suspension(const Finder *finder, Node *yield) {
  Node *function = vec_last(&finder->functions);
  if (!has_mark(function, MARK_MACHINE)) return;
  function->marks |= MARK_YIELDS;
  for (Node *node = yield; node != function && !suspends(node); node = node->parent) {
    node->marks |= MARK_SUSPENDS;
  }
}

// The lines of a literal must not move with the code around it.
static void mark_literal(const Finder *finder, Node *literal) {
  Slice text = node_text(finder->lowering->source, literal);
  if (literal->count || memchr(text.data, '\n', text.length)) mark_edited(literal);
}

static void find_machines(Finder *finder, Node *program) {
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving) {
      if (node_is_function(node)) leave_function(finder, node);
      continue;
    }
    switch (node->kind) {
      case NODE_FUNCTION:
      case NODE_ARROW: enter_function(finder, node); break;
      case NODE_YIELD: mark_suspension(finder, node); break;
      case NODE_CALL:
        if (is_helper_call(finder->lowering, node)) check_serialised(finder, node);
        break;
      case NODE_WITH: finder->lowering->has_with = true; break;
      case NODE_STRING:
      case NODE_TEMPLATE:
      case NODE_JSX:
        if (finder->open_machines) mark_literal(finder, node);
        break;
      default: break;
    }
  }
}

void lower_to_machines(Unit *unit, Node *program, const Offsets *driven, HelperUse *helpers,
                       Pieces *out) {
  Lowering lowering = {unit,
                       unit->arena,
                       unit->source,
                       helpers,
                       out,
                       {0, slice_of("")},
                       .prefix = slice_of(helpers->prefix)};
  lowering.sent = join_slices(&lowering, lowering.prefix, slice_of("sent")).data;
  Finder finder = {&lowering, .driven = driven};
  if (unit->options->helpers == UNWAIT_HELPERS_LOCAL) finder.serialised_until = UINT32_MAX;
  find_machines(&finder, program);
  print_part(&lowering, program, 0, unit->source.length);
}
