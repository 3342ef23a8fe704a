// Choosing the kind, the shape and the names. wrappers.c prints them.
#include "lower/async/shapes.h"

#include "lower/async/marks.h"
#include "lower/classes/classes.h"
#include "lower/functions.h"
#include "lower/lexical.h"
#include "lower/names.h"
#include "lower/parameters.h"
#include "lower/variables/eval.h"
#include "lower/variables/variables.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"

bool loses_its_keyword(const Unit *unit, const Node *function) {
  bool is_async = function->flags & FLAG_ASYNC;
  if (!(function->flags & FLAG_GENERATOR))
    return is_async && target_lacks(unit, FEATURE_ASYNC_FUNCTIONS);
  return target_lacks(unit, is_async ? FEATURE_ASYNC_GENERATORS : FEATURE_GENERATORS);
}

static bool may_repeat(const Node *node, const Node *function) {
  for (; node != function; node = node->parent) {
    bool is_subject = node_is_for_each(node->parent) && node->index == 1;
    if (node_is_loop(node->parent) && !is_subject) return true;
  }
  return false;
}

// The arrow that sees a method's `super` has parameters that a sloppy `arguments` does not follow.
static bool needs_own_arguments(const Printer *printer, const Closure *closure) {
  const Scope *scope = closure->scope;
  if (scope->is_strict || !node_is_method_value(scope->node) || !has_arrow_step(printer, closure))
    return false;
  bool is_used = scope->uses & USES_ARGUMENTS;
  vec_each (eval, &scope->evals)
    is_used |= eval_mentions(printer, eval->call, slice_of("arguments"));
  return is_used;
}

// Most async functions await once or never, and those have leaner drivers.
static FunctionKind kind_of_async(const Printer *printer, const Closure *closure) {
  const Scope *scope = closure->scope;
  bool is_in_case = scope->node->parent->kind == NODE_CASE && !lowers_to_machines(printer->unit);
  if (!scope->suspensions)
    return is_in_case || needs_own_arguments(printer, closure) ? KIND_ASYNC : KIND_NEVER_AWAITS;
  bool awaits_once = scope->suspensions == 1 && scope->first_await->kind == NODE_AWAIT &&
                     !may_repeat(scope->first_await, scope->node);
  return awaits_once && !runs_on_host(printer, closure) ? KIND_AWAITS_ONCE : KIND_ASYNC;
}

void choose_kind(Printer *printer, Closure *closure) {
  Lowering *lowering = lowering_of(printer);
  const Node *node = closure->scope->node;
  bool is_generator = node_is_function(node) && node->flags & FLAG_GENERATOR;
  // A generator binds its parameters when it is called, which statements in its body would not.
  bool binds_early = is_generator && closure->lowers_parameters;
  if (node->kind == NODE_PROGRAM) {
    if (lowering->wraps_top_level && lacks(printer, FEATURE_ASYNC_FUNCTIONS))
      closure->kind = KIND_ASYNC;
  } else if (node_is_function(node) && (binds_early || loses_its_keyword(printer->unit, node))) {
    closure->kind = !is_generator              ? kind_of_async(printer, closure)
                    : node->flags & FLAG_ASYNC ? KIND_ASYNC_GENERATOR
                                               : KIND_GENERATOR;
  }
  if (!closure->kind) return;
  closure->is_machine =
      closure->kind != KIND_NEVER_AWAITS && (binds_early || lowers_to_machines(printer->unit));
  lowering->has_async_code |= closure->kind != KIND_GENERATOR;
  lowering->has_async_iteration |= closure->kind == KIND_ASYNC_GENERATOR;
}

bool has_arrow_step(const Printer *printer, const Closure *closure) {
  const Scope *scope = closure->scope;
  if (lacks(printer, FEATURE_ARROWS)) return false;
  return scope->uses & (scope->node->kind == NODE_ARROW ? ~0U : USES_SUPER_PROPERTY | USES_EVAL);
}

bool has_arrow_body(const Printer *printer, const Closure *closure) {
  const Node *node = closure->scope->node;
  return !has_generator_body(closure) && has_arrow_step(printer, closure) &&
         (node->kind == NODE_ARROW || node_is_method_value(node));
}

bool has_listable_arguments(const Closure *closure) {
  return has_simple_parameters(closure->scope->node) &&
         !(closure->scope->uses & (USES_ARGUMENTS | USES_EVAL));
}

bool takes_super(const Closure *closure) {
  return closure->captures == USES_SUPER_PROPERTY && closure->scope->node->kind != NODE_ARROW &&
         has_listable_arguments(closure);
}

static bool precedes_spread(const Node *method) {
  const Node *object = method->parent;
  if (object->kind != NODE_OBJECT) return false;
  if (!object->data) {
    const Node *last = object;
    node_each_child (member, object) last = member->kind == NODE_SPREAD ? member : last;
    ((Node *)object)->data = (void *)last;
  }
  return ((const Node *)object->data)->start > method->start;
}

void plan_lowered_function(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node;
  AsyncPlan *plan = closure->plan = arena_new(printer->arena, AsyncPlan, 1);
  plan->is_marked = may_be_seen(printer, closure);
  if (node_is_method_value(function)) {
    claim(function->parent, RULE_FUNCTION);
    // As a value it is marked at once, and the spread need not be copied to see what it replaces.
    plan->is_property = precedes_spread(function->parent) && !lacks(printer, FEATURE_SHORTHAND) &&
                        !(closure->scope->uses & (USES_SUPER_PROPERTY | USES_EVAL));
    plan->is_property |= becomes_function_value(printer, function->parent);
    if (!plan->is_property) return;
  }
  Node *namer = function->child[FUNCTION_NAME] ? NULL : namer_of(printer, function);
  if (namer) save_key(printer, namer);
  if (function->flags & FLAG_DECLARATION) plan_declaration_mark(printer, closure);
}

void plan_function_in_case(const Binding *binding) {
  const Node *function = binding->function;
  Closure *closure = closure_of(function->data);
  if (function->parent->kind != NODE_CASE || !has_generator_body(closure) || closure->is_sent ||
      closure->captures_yield || binding->assigned || binding->scope->closure->evals.count)
    return;
  for (const Reference *use = binding->references; use; use = use->next) {
    if (use->identifier->parent->kind == NODE_JSX || use->identifier->op == WORD_YIELD) return;
  }
  closure->plan->shape = SHAPE_WRAPPED_AT_USES;
}

bool is_wrapped_at_uses(const Binding *binding) {
  const Closure *closure = binding->function ? closure_of(binding->function->data) : NULL;
  return closure && closure->plan && closure->plan->shape == SHAPE_WRAPPED_AT_USES;
}

static Shape choose_shape(Printer *printer, const Closure *closure) {
  const Node *function = closure->scope->node, *name = function->child[FUNCTION_NAME];
  const AsyncPlan *plan = closure->plan;
  if (closure->is_machine) {
    bool may_throw_early = !closure->lowers_parameters && !has_simple_parameters(function);
    return may_throw_early && !(function->flags & FLAG_GENERATOR) ? SHAPE_NESTED : SHAPE_FUSED;
  }
  bool sees_through = has_arrow_body(printer, closure) &&
                      (closure->scope->uses != USES_THIS || may_precede_super(closure));
  if (lowers_to_machines(printer->unit) || closure->is_sent || closure->captures ||
      closure->captures_yield || sees_through)
    return SHAPE_NESTED;
  if (!plan->is_expression)
    return function->flags & FLAG_DECLARATION ? SHAPE_SIBLING : SHAPE_NESTED;
  bool names_itself = name && (binding_of(name) || closure->scope->evals.count);
  return names_itself || !plan->is_marked ? SHAPE_NESTED : SHAPE_WRAPPED;
}

// before:  async m(a) { return a; }
// after:   m(a) { return spawnPlain(function m() { return a; }, this); }
// A body without the parameter would get a variable of its own from a declaration of that name.
static bool can_share_parameters(Printer *printer, const Closure *closure) {
  const Scope *scope = closure->scope;
  if (closure->kind != KIND_NEVER_AWAITS || closure->plan->shape != SHAPE_NESTED ||
      runs_on_host(printer, closure) || !has_listable_arguments(closure) || takes_super(closure) ||
      closure->lowers_parameters)
    return false;
  const Node *parameters = scope->node->child[FUNCTION_PARAMETERS];
  if (has_line_break(printer->source, scope->node->start, parameters->end)) return false;
  node_each_child (parameter, parameters) {
    if (!can_be_forwarded(parameter)) return false;
    const Binding *binding = binding_of(parameter);
    if (binding->redeclared || binding->function) return false;
  }
  vec_each (block, &scope->blocks) {
    for (const Binding *each = (*block)->bindings; each; each = each->next) {
      if (each->function) return false;
    }
  }
  return true;
}

static bool is_helper_name(const char *stem) {
  for (unsigned i = 0; i < HELPER_COUNT; i++) {
    if (!strcmp(helper_sources[i].name, stem)) return true;
  }
  return false;
}

// The letters of the function's name, so that a stack trace tells which it is.
static const char *stem_for(Printer *printer, const Node *namer) {
  bool has_text = namer && namer->kind != NODE_COMPUTED_KEY && namer->kind != NODE_EXPORT_DEFAULT;
  Slice name = has_text ? key_name(printer->arena, printer->source, namer) : slice_of("");
  Text stem = {0};
  for (uint32_t i = 0; i < name.length; i++) {
    if (is_ascii_word_byte(name.data[i]))
      text_append(printer->arena, &stem, slice_range(name, i, i + 1));
  }
  return stem.count ? text_finish(printer->arena, &stem) : "body";
}

// A name of ours after `namer` that nothing else in the file has.
static const char *unique_name(Printer *printer, const Node *namer) {
  static const char *const RESERVED[] = {"this",  "arguments",  "super", "superCall", "newTarget",
                                         "yield", "outerYield", "state", "states",    "sent",
                                         "m",     "helpers",    "blank", "given",     "error",
                                         "code",  "done"};
  Map *taken = &lowering_of(printer)->body_names;
  const char *stem = stem_for(printer, namer);
  bool is_free =
      !is_digit(stem[strlen(stem) - 1]) && !map_get(taken, slice_of(stem)) && !is_helper_name(stem);
  for (size_t i = 0; i < sizeof RESERVED / sizeof *RESERVED; i++)
    is_free &= strcmp(stem, RESERVED[i]) != 0;
  if (!is_free) return fresh_name(printer, join(printer, stem, "_"));
  map_put(printer->arena, taken, slice_of(stem), taken);
  return join(printer, printer->helpers->prefix, stem);
}

static void choose_names(Printer *printer, Closure *closure) {
  AsyncPlan *plan = closure->plan;
  Node *function = closure->scope->node, *own = function->child[FUNCTION_NAME];
  const Node *namer = own ? own : namer_of(printer, function);
  const char *name = name_to_write(printer, function, namer);
  Slice spelling = name ? slice_of(name) : slice_of("");
  bool is_hidden =
      name && mentions(&lowering_of(printer)->bindings, spelling, function->start, function->end);
  if (plan->shape != SHAPE_SIBLING && (!namer || (name && !is_hidden))) {
    plan->body = name ? name : "";
  } else if (plan->shape == SHAPE_SIBLING &&
             has_global_variables(printer, closure_of(closure->scope->outer))) {
    plan->body = global_name(printer, stem_for(printer, namer), function);
  } else {
    plan->body = unique_name(printer, namer);
  }
  if (own) {
    bool is_renamed = is_claimed(own, RULE_VARIABLE) &&
                      (!plan->is_expression || binding_of(own)->kind == BINDING_SELF);
    plan->name = is_renamed ? variable_of(binding_of(own))->name : text_of(printer, own);
    plan->loses_name = is_renamed || (plan->shape == SHAPE_WRAPPED && !name);
  } else if (plan->shape == SHAPE_WRAPPED) {
    plan->loses_name = namer && plan->body != name;
  } else if (!plan->is_expression && function->flags & FLAG_DECLARATION) {
    plan->name = unique_name(printer, NULL);
    plan->loses_name = true;
  } else if (plan->is_expression && stays_arrow(printer, function)) {
    plan->loses_name = namer && plan->is_marked;
  } else if (plan->is_expression) {
    // A generator needs a name to find its own `prototype`.
    bool needs_name = plan->is_marked && function->flags & FLAG_GENERATOR;
    plan->name = name || !needs_name ? name : unique_name(printer, namer);
    plan->loses_name = !name && (namer || needs_name);
  }
}

AsyncPlan *plan_of(Printer *printer, Closure *closure) {
  AsyncPlan *plan = closure->plan;
  Node *function = closure->scope->node;
  if (plan->body) return plan;
  plan->is_expression = function->flags & FLAG_DECLARATION
                            ? is_moved_function(function)
                            : plan->is_property || !node_is_method_value(function);
  if (plan->shape == SHAPE_WRAPPED_AT_USES) {
    plan->body = text_of(printer, function->child[FUNCTION_NAME]);
    return plan;
  }
  plan->shape = choose_shape(printer, closure);
  plan->shares_parameters = can_share_parameters(printer, closure);
  choose_names(printer, closure);
  return plan;
}
