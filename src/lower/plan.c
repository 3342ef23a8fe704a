// Offers the rules each node that the binder found notable, after all that the node holds.
#include "bind/serialised.h"
#include "lower/async/globals.h"
#include "lower/async/marks.h"
#include "lower/async/resources.h"
#include "lower/async/shapes.h"
#include "lower/async/suspensions.h"
#include "lower/classes/classes.h"
#include "lower/expressions/expressions.h"
#include "lower/functions.h"
#include "lower/host/host.h"
#include "lower/lexical.h"
#include "lower/loops.h"
#include "lower/lowering.h"
#include "lower/names.h"
#include "lower/parameters.h"
#include "lower/patterns.h"
#include "lower/variables/declarations.h"
#include "lower/variables/references.h"
#include "lower/variables/variables.h"
#include "target/uses.h"

bool needs_whole_closure(const Unit *unit, const Node *node) {
  if (node->kind == NODE_VARIABLES) return node->op >= DECLARE_USING;
  return node->kind == NODE_FUNCTION && loses_its_keyword(unit, node) && is_block_function(node);
}

// The skimmer keeps such a closure whole.
static bool declares_what_needs_it_whole(const Unit *unit, const Scope *scope) {
  vec_each (function, &scope->suspending_in_blocks) {
    if (needs_whole_closure(unit, *function)) return true;
  }
  return scope->has_resources;
}

static void enter_closure(Lowering *lowering, Scope *scope) {
  Printer *printer = &lowering->printer;
  Closure *closure = scope->lowered = arena_new(printer->arena, Closure, 1);
  const Closure *outer = lowering->closure;
  Node *node = scope->node;
  closure->scope = scope;
  lowering->closure = closure;
  if (node_is_function(node)) {
    closure->lowers_parameters = must_lower_parameters(printer, node);
    enter_constructor(printer, closure);
    closure->is_sent = printer->unit->options->helpers == UNWAIT_HELPERS_LOCAL ||
                       is_serialised(printer->source, node);
  }
  closure->has_sent_ancestor = outer && (outer->is_sent || outer->has_sent_ancestor);
  choose_kind(printer, closure);
  bool is_in_whole = outer ? outer->is_whole : lowers_more_than_async(printer->unit);
  closure->is_whole =
      is_in_whole || closure->kind || declares_what_needs_it_whole(printer->unit, scope);
  inherit_lexical_state(closure, outer);
}

static void leave_closure(Lowering *lowering) {
  Printer *printer = &lowering->printer;
  Closure *closure = lowering->closure;
  if (closure->is_whole) plan_variables(printer, closure);
  if (closure->scope->outer) lowering->closure = closure_of(closure->scope->outer);
  if (node_is_function(closure->scope->node)) plan_function(printer, closure);
}

// For the rules that need no more than to know that a node uses their feature.
static void plan_feature(Printer *printer, Node *node, Feature feature) {
  switch (feature) {
    default:
      if (LOWERED_FEATURES >> feature & 1) break;
      unit_error(printer->unit, node->start, node->end,
                 "compile it with another tool first, and run unwait on the result",
                 "the target lacks %s", feature_title(feature));
  }
}

static void plan_features(Printer *printer, Node *node) {
  FeatureSet used = features_lacking_in(printer->unit, node);
  if (used & EXPRESSION_FEATURES || node->kind == NODE_OBJECT) plan_expression(printer, node);
  for (FeatureSet left = used; left; left &= left - 1)
    plan_feature(printer, node, first_feature(left));
}

static void plan_node(Printer *printer, Node *node) {
  switch (node->kind) {
    case NODE_IDENTIFIER:
      if (node->op) plan_special_name(printer, node);
      if (!binding_of(node)) plan_global(printer, node);
      break;
    case NODE_THIS:
    case NODE_SUPER:
    case NODE_NEW_TARGET: plan_lexical(printer, node); break;
    case NODE_LABELLED:
    case NODE_BREAK:
    case NODE_CONTINUE: plan_label(printer, node); break;
    case NODE_AWAIT:
    case NODE_YIELD:
    case NODE_RETURN:
      plan_suspension(printer, node);
      if (node->kind == NODE_RETURN) plan_return(printer);
      break;
    case NODE_PRIVATE_NAME: plan_private_name(printer, node); break;
    case NODE_METHOD:
      if (node->parent->kind == NODE_OBJECT) plan_object_method(printer, node);
      break;
    case NODE_VARIABLES:
      if (node->op >= DECLARE_USING) plan_resources(printer, node);
      if (node->op != DECLARE_VAR) plan_empty_declaration(printer, node);
      break;
    case NODE_FOR_IN:
    case NODE_FOR_OF: plan_loop(printer, node); break;
    case NODE_DO_WHILE: plan_do_while(printer, node); break;
    case NODE_ARRAY_PATTERN:
    case NODE_OBJECT_PATTERN: plan_pattern(printer, node); break;
    case NODE_CLASS:
      plan_method_marks(printer, node);
      plan_class(printer, node);
      keep_name_in_frame(printer, node);
      break;
    case NODE_OBJECT: plan_method_marks(printer, node); break;
    case NODE_CALL:
      if (!is_direct_eval(node)) break;
      plan_class_eval(printer, node);
      plan_lexical_eval(printer, node);
      break;
    default: break;
  }
  if (!suspends(node) || !lowering_of(printer)->closure->is_machine) return;
  plan_split_expression(printer, node);
  plan_stable_operands(printer, node);
}

static void enter(Lowering *lowering, Node *node) {
  Printer *printer = &lowering->printer;
  if (node_is_field_value(node)) enter_closure(lowering, node->parent->data);
  if (node_is_closure(node)) enter_closure(lowering, node->data);
  if (node->kind == NODE_CLASS_BODY && lowers_more_than_async(printer->unit))
    enter_class(printer, node);
}

// A large tree is in no cache. This asks first for a node that is to come, then for its neighbours.
ALWAYS_INLINE void prefetch_from(const Nodes *nodes, uint32_t index) {
  enum { NEAR = 16, FAR = 32 };
  if (index + FAR >= nodes->count) return;
  __builtin_prefetch(nodes->items[index + FAR]);
  __builtin_prefetch(nodes->items[index + FAR]->child);
  const Node *near = nodes->items[index + NEAR];
  __builtin_prefetch(near->parent);
  __builtin_prefetch(near->data);
  if (near->count) __builtin_prefetch(near->child[0]);
}

ALWAYS_INLINE void prefetch_openings_from(const Bindings *bindings, uint32_t index) {
  enum { NEAR = 2, FAR = 4 };
  if (index + FAR >= bindings->openings.count) return;
  __builtin_prefetch(bindings->openings.items[index + FAR].node);
  __builtin_prefetch(bindings->openings.items[index + FAR].node->child);
  const Node *near = bindings->openings.items[index + NEAR].node;
  __builtin_prefetch(near->parent);
  __builtin_prefetch(near->data);
  if (node_is_function(near)) __builtin_prefetch(&((const Scope *)near->data)->uses);
}

void plan_program(Lowering *lowering, Node *program) {
  Printer *printer = &lowering->printer;
  const Bindings *bindings = &lowering->bindings;
  bool has_target = lowers_more_than_async(printer->unit);
  bool has_host = printer->unit->options->helpers == UNWAIT_HELPERS_NATIVE;
  enter_closure(lowering, program->data);
  for (uint32_t i = 0, opened = 0; i < bindings->notable.count; i++) {
    for (; opened < bindings->openings.count && bindings->openings.items[opened].first_notable == i;
         opened++) {
      prefetch_openings_from(bindings, opened);
      enter(lowering, bindings->openings.items[opened].node);
    }
    prefetch_from(&bindings->notable, i);
    Node *node = bindings->notable.items[i];
    if (node_is_closure(node)) leave_closure(lowering);
    plan_node(printer, node);
    if (has_host) plan_for_host(printer, node);
    if (has_target) plan_features(printer, node);
    if (node_is_field_value(node)) leave_closure(lowering);
  }
  if (has_target) plan_features(printer, program);
  report_left_to_engine(printer);
  plan_new_symbols(printer);
  leave_closure(lowering);
}
