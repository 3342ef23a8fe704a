#include "lower/variables/variables.h"

#include "bind/early_uses.h"
#include "lower/async/marks.h"
#include "lower/async/resources.h"
#include "lower/async/shapes.h"
#include "lower/classes/classes.h"
#include "lower/lexical.h"
#include "lower/loops.h"
#include "lower/names.h"
#include "lower/variables/eval.h"
#include "lower/variables/references.h"
#include "lower/variables/wrappers.h"

typedef struct {
  Printer *printer;
  Closure *closure;
  bool moves_block_functions;
  bool knows_jsx, has_jsx;  // whether the closure has been searched for JSX, and has some
  Map holders;              // the last block's binding to keep each name
} Planner;

static Node *statements_of(const Scope *closure) {
  Node *node = closure->node;
  if (node->kind == NODE_STATIC_BLOCK) return node->child[0];
  return node_is_function(node) ? node->child[FUNCTION_BODY] : node;
}

bool hoists_variables(const Closure *closure) {
  if (!closure->is_machine) return false;
  for (const Binding *each = closure->scope->bindings; each; each = each->next) {
    if (each->redeclared) return true;
  }
  return closure->scope->suspensions || closure->lowers_parameters ||
         suspends(statements_of(closure->scope));
}

static Variable *variable_for(Printer *printer, Binding *binding) {
  if (binding->lowered) return binding->lowered;
  Variable *variable = binding->lowered = arena_alloc(printer->arena, sizeof *variable);
  Text name = {0};
  // A name with escapes is known by its value, which may not be ASCII.
  bool is_escaped = binding->identifier && binding->identifier->flags & FLAG_ESCAPED;
  text_append(printer->arena, &name,
              is_escaped ? node_text(printer->source, binding->identifier) : binding->name);
  *variable = (Variable){binding, .name = text_finish(printer->arena, &name)};
  return variable;
}

static void rename_variable(Printer *printer, Variable *variable) {
  const Scope *scope = variable->binding->scope;
  bool is_shared = variable->seen_late && has_global_variables(printer, closure_of(scope));
  const char *suffix = fresh_name(printer, "");
  if (is_shared && scope != scope->closure) {
    if (!scope->lowered) ((Scope *)scope)->lowered = (void *)global_name(printer, "", scope->node);
    suffix = join(printer, scope->lowered, number_text(printer, printer->name_count));
  }
  variable->name = join(printer, variable->name, suffix);
  variable->renamed = true;
}

static bool is_within(const Node *node, const Node *part) {
  return part && node->start >= part->start && node->end <= part->end;
}

static bool is_second_declaration(const Reference *use) {
  return use->identifier->flags & FLAG_BINDING && use->identifier != use->binding->identifier;
}

// The update of a `for` loop writes the next turn's copy, which no closure has seen yet.
static bool needs_box(const Binding *binding) {
  const Node *loop = binding->scope->node, *update = loop->kind == NODE_FOR ? loop->child[2] : NULL;
  uint32_t from = ready_at(binding), until = ready_until(binding);
  if (binding->kind == BINDING_FUNCTION) from = loop->start + 1;
  if (binding->kind == BINDING_FUNCTION && binding->assigned) return true;
  for (const Reference *use = binding->references; use; use = use->next) {
    bool in_update = is_within(use->identifier, update);
    if ((use->identifier->flags & FLAG_ASSIGNED && !in_update) || is_second_declaration(use))
      return true;
    if (use->closure && (in_update || created_at(use) < from || created_at(use) >= until))
      return true;
  }
  return false;
}

// Whether the variable of this name at the top of the function has given the name up.
static bool is_name_freed(Printer *printer, const Binding *binding) {
  const Variable *outer =
      variable_of(find_binding(printer->arena, binding->scope->closure, binding->name));
  return outer && outer->renamed;
}

static bool is_declared_inside_with(const Binding *binding) {
  return ((const Reference *)binding->identifier->data)->inside_with;
}

// A step function is named after the function that it is in, which a generator also refers to.
static bool is_name_of_machine(Printer *printer, const Closure *closure, Slice name) {
  Node *function = closure->scope->node;
  if (!closure->is_machine || !node_is_function(function)) return false;
  const Node *namer =
      function->child[FUNCTION_NAME] ? function->child[FUNCTION_NAME] : namer_of(printer, function);
  const char *own = name_to_write(printer, function, namer);
  return own && slice_is(name, own);
}

// Helpers and rules use these where the source does not.
static bool is_name_of_built_in(Slice name) {
  if (name.data[0] < 'A' || name.data[0] > 'Z') return false;
  for (unsigned i = 0; i < HELPER_GLOBAL_COUNT; i++) {
    if (slice_is(name, helper_globals[i])) return true;
  }
  return slice_is(name, "BigInt");
}

// JSX will be compiled to calls of a function, such as `h`, that it does not name.
static bool may_hide_jsx_factory(Planner *planner, Slice name) {
  Printer *printer = planner->printer;
  if (lacks(printer, FEATURE_JSX)) return false;
  bool is_usual = slice_is(name, "h") || slice_is(name, "React");
  const Binding *outer = find_binding(printer->arena, lowering_of(printer)->bindings.top, name);
  if (!is_usual && !(outer && outer->kind == BINDING_IMPORT)) return false;
  for (Walk walk = walk_start(planner->closure->scope->node); walk.node && !planner->knows_jsx;
       walk_next(&walk))
    planner->has_jsx |= walk.node->kind == NODE_JSX;
  planner->knows_jsx = true;
  return planner->has_jsx;
}

static bool can_keep_name(Planner *planner, const Variable *variable, EvalView view) {
  Printer *printer = planner->printer;
  const Binding *binding = variable->binding;
  if (view & EVAL_MISSES || is_redeclared_for_eval(printer, binding, view)) return false;
  bool is_at_top = binding->scope == binding->scope->closure;
  if (is_at_top && binding->kind < BINDING_LET) return true;
  if (is_name_of_machine(printer, planner->closure, binding->name)) return false;
  if (is_at_top) return true;
  if (is_name_of_built_in(binding->name) || may_hide_jsx_factory(planner, binding->name))
    return false;
  // A lowered `new.target` refers to its function.
  const char *own_name = planner->closure->own_name;
  if (own_name && slice_is(binding->name, own_name)) return false;
  if (binding->name_is_taken && !(view && is_name_freed(printer, binding))) return false;
  // Its own name would hide the variable from a function's body.
  if (binding->kind == BINDING_FUNCTION && (binding->assigned || variable->boxed)) return false;
  if (is_declared_inside_with(binding) ||
      (!view && has_global_variables(printer, planner->closure)))
    return false;
  const Binding *holder = map_get(&planner->holders, binding->name);
  if (holder && ((variable_of(holder) && variable_of(holder)->seen_late) || variable->seen_late ||
                 holder->scope->node->end > binding->scope->node->start)) {
    return false;
  }
  map_put(printer->arena, &planner->holders, binding->name, (void *)binding);
  return true;
}

static bool is_checked(const Reference *use) {
  const Binding *binding = use->binding;
  bool is_constant = binding->kind == BINDING_CONST || binding->kind == BINDING_SELF;
  return use->may_be_early || (is_constant && use->identifier->flags & FLAG_ASSIGNED);
}

Variable *guard_variable(Printer *printer, Binding *binding) {
  Variable *variable = variable_for(printer, binding);
  variable->is_guarded = true;
  if (!binding->is_in_doubt && !binding->assigned) return variable;
  for (const Reference *use = binding->references; use; use = use->next) {
    variable->may_be_unset |= use->may_be_early && !is_in_own_loop_subject(use);
    if (is_checked(use)) claim_reference(printer, use->identifier, RULE_VARIABLE);
  }
  return variable;
}

static void claim_uses(Printer *printer, const Binding *binding) {
  for (const Reference *use = binding->references; use; use = use->next)
    claim_reference(printer, use->identifier, RULE_VARIABLE);
}

void move_class(Node *class) {
  claim(class->parent->kind == NODE_EXPORT_DEFAULT ? class->parent : class, RULE_DECLARATION);
  class->op = CLASS_IS_MOVED;
}

static void claim_declaration(const Variable *variable) {
  const Binding *binding = variable->binding;
  Node *declaration = declaration_of(binding->identifier), *scope = binding->scope->node;
  bool starts_anew = variable->boxed || variable->may_be_unset;
  if (declaration->kind == NODE_CLASS) move_class(declaration);
  if (declaration->kind == NODE_DECLARATOR) claim(declaration->parent, RULE_DECLARATION);
  if (node_is_loop(scope)) {
    if (starts_anew) claim(node_with_labels(scope), RULE_LOOP);
  } else if (scope->kind == NODE_CATCH) {
    if (starts_anew || scope->child[0]->kind != NODE_IDENTIFIER) claim(scope, RULE_SCOPE);
  } else if (binding->scope == binding->scope->closure) {
    if (starts_anew && scope->kind != NODE_PROGRAM)
      claim(statements_of(binding->scope), RULE_SCOPE);
  } else if ((starts_anew || binding->function) && scope->kind != NODE_FUNCTION) {
    claim(scope, RULE_SCOPE);
  }
}

// In `catch (e) { var e = 1; }`, the `var` assigns to the box of the caught `e`.
static void claim_boxed_var(Printer *printer, Node *identifier) {
  Node *variables = declaration_of(identifier)->parent;
  claim(variables, RULE_DECLARATION);
  if (variables->index || !node_is_for_each(variables->parent)) return;
  refuse(printer, identifier, "a loop variable with the name of a caught error that a closure uses",
         "give one of them another name");
}

static void move_variable(Planner *planner, Binding *binding) {
  Printer *printer = planner->printer;
  Variable *variable = guard_variable(printer, binding);
  EvalView view = view_from_evals(printer, binding);
  bool is_handed_over = binding->captured && is_per_turn(binding);
  variable->moved = true;
  variable->seen_late = binding->captured || view;
  variable->boxed = is_handed_over && needs_box(binding);
  if (!variable->renamed && !can_keep_name(planner, variable, view))
    rename_variable(printer, variable);
  if (variable->renamed || variable->boxed) claim_uses(printer, binding);
  for (const Reference *use = binding->references; is_handed_over && use; use = use->next) {
    if (binding->kind == BINDING_CATCH && is_second_declaration(use))
      claim_boxed_var(printer, use->identifier);
    if (use->closure && !is_in_own_loop_subject(use))
      hand_over(printer, variable, use->closure->node);
  }
}

static void claim_functions(Node *list) {
  node_each_child (child, list) {
    if (child->kind == NODE_CASE) claim_functions(child);
    Node *statement = node_without_labels(child);
    if (node_is_function_declaration(statement)) claim(statement, RULE_DECLARATION);
  }
}

static bool declares_function(const Scope *scope, bool only_lowered) {
  for (const Binding *each = scope->bindings; each; each = each->next) {
    if (each->function && (!only_lowered || closure_of(each->function->data)->kind)) return true;
  }
  return false;
}

static bool must_move(const Planner *planner, const Scope *block, bool is_split) {
  const Node *node = block->node;
  if (node->kind == NODE_CLASS) return false;
  bool moves_all = planner->closure->moves_all_variables;
  if (node->kind == NODE_CATCH) {
    return (is_split && suspends(node->parent)) ||
           (node->child[0]->kind != NODE_IDENTIFIER && moves_all);
  }
  return moves_all || (is_split && suspends(node)) ||
         (planner->moves_block_functions && declares_function(block, false));
}

// In sloppy code, the plain function that stands for an async one would leak out of its block.
static void plan_kept_block(Planner *planner, const Scope *block) {
  Printer *printer = planner->printer;
  for (Binding *each = block->bindings; each; each = each->next) {
    const Binding *holder = map_get(&planner->holders, each->name);
    bool is_held_for_good = variable_of(holder) && variable_of(holder)->seen_late;
    if (!holder || (!is_held_for_good && holder->scope->node->end <= block->node->start))
      map_put(printer->arena, &planner->holders, each->name, each);
    if (!each->function || !closure_of(each->function->data)->kind) continue;
    plan_function_in_case(each);
    if (!block->is_strict && !is_wrapped_at_uses(each)) {
      EvalView view = view_from_evals(printer, each);
      if (each->name_is_taken || view != EVAL_SEES) {
        variable_for(printer, each)->seen_late = true;
        rename_variable(printer, variable_of(each));
        claim(each->identifier, RULE_VARIABLE);
        claim_uses(printer, each);
        closure_of(each->function->data)->plan->is_marked = true;
        if (block->node->kind == NODE_BLOCK) claim(block->node, RULE_SCOPE);
      }
    }
    if (is_wrapped_at_uses(each) || is_marked_at_uses(each)) claim_uses(printer, each);
  }
}

static void plan_block(Planner *planner, const Scope *block, bool is_split) {
  if (block->node->kind == NODE_CLASS) plan_class_name(planner->printer, block);
  if (!must_move(planner, block, is_split)) {
    plan_kept_block(planner, block);
    return;
  }
  for (Binding *each = block->bindings; each; each = each->next) move_variable(planner, each);
  if (block->node->kind == NODE_FUNCTION) {
    claim(block->node, RULE_DECLARATION);
  } else if (block->node->kind == NODE_BLOCK || block->node->kind == NODE_SWITCH) {
    claim_functions(block->node);
  }
  if (block->node->kind == NODE_CATCH && is_split && !variable_of(block->bindings)->seen_late &&
      block->node->child[0]->kind == NODE_IDENTIFIER)
    claim(block->node->child[0], RULE_TAGGED);
}

// The declaration is printed with the variable's new name, and then given its own back.
static void rename_function(const Binding *binding) {
  const Scope *scope = binding->scope;
  Node *list = scope == scope->closure ? statements_of(scope) : scope->node;
  claim(binding->function->child[FUNCTION_NAME], RULE_VARIABLE);
  variable_of(binding)->restores_name = true;
  if (list->kind == NODE_BLOCK) claim(list, RULE_SCOPE);
}

static void rename_function_expression(Closure *closure, const Binding *self) {
  claim(self->identifier, RULE_VARIABLE);
  if (self->scope != closure->scope) return;  // it is a class
  closure->own_name = variable_of(self)->name;
  closure->is_given_name = true;
  claim(closure->scope->node, RULE_FUNCTION);
}

static bool is_arguments(const Binding *binding) {
  return slice_is(binding->name, "arguments");
}

// A generator may not declare `yield`, and a function of ours would hide or preset `arguments`.
static void rename_special_names(Planner *planner, const Scope *scope) {
  Printer *printer = planner->printer;
  const Closure *closure = planner->closure;
  if (!closure->scope->declares_special_name) return;
  bool is_arrow = closure->scope->node->kind == NODE_ARROW;
  for (Binding *each = scope->bindings; each; each = each->next) {
    Word word = each->identifier ? each->identifier->op : WORD_NONE;
    bool is_own_name = each->kind == BINDING_SELF && closure == closure->outermost_generator;
    bool changes = word == WORD_YIELD && closure->outermost_generator && !is_own_name;
    if (word == WORD_ARGUMENTS && (is_arrow || each->kind != BINDING_VAR)) {
      changes =
          lacks(printer, FEATURE_ARROWS) ||
          ((closure->is_machine || has_generator_body(closure)) && !closure->scope->evals.count);
    }
    if (!changes) continue;
    rename_variable(printer, variable_for(printer, each));
    claim_uses(printer, each);
    if (each->function) rename_function(each);
    // Only a moved function is copied to the `var` of its old name.
    planner->moves_block_functions |= each->escapes;
    if (each->kind == BINDING_SELF) rename_function_expression(planner->closure, each);
  }
}

static void plan_arguments(Printer *printer, Closure *closure) {
  const Scope *scope = closure->scope;
  closure->moves_arguments |= has_function_step(printer, closure);
  if (scope->node->kind != NODE_FUNCTION || !(scope->uses & USES_ARGUMENTS)) return;
  for (Binding *each = scope->bindings; each; each = each->next) {
    if (!is_arguments(each) || variable_of(each) || each->kind > BINDING_VAR ||
        each->kind == BINDING_PARAMETER)
      continue;
    closure->moves_arguments |= each->captured && lacks(printer, FEATURE_ARROWS);
    if (!closure->moves_arguments) continue;
    variable_for(printer, each)->is_arguments = true;
    uint32_t from = closure->lowers_parameters ? 0 : scope->node->child[FUNCTION_BODY]->start;
    for (const Reference *use = each->references; use; use = use->next) {
      if (use->identifier->start >= from) claim_reference(printer, use->identifier, RULE_VARIABLE);
    }
  }
}

// The parameters' code moves into the body, whose variables it must not see.
static void plan_parameters(Printer *printer, const Closure *closure) {
  const Node *parameters = closure->scope->node->child[FUNCTION_PARAMETERS];
  for (Binding *each = closure->scope->bindings; each; each = each->next) {
    if (each->kind == BINDING_PARAMETER) {
      bool is_captured_there = false;
      for (const Reference *use = each->references; use && each->redeclared; use = use->next)
        is_captured_there |= use->closure && is_within(use->identifier, parameters);
      Variable *variable = guard_variable(printer, each);
      if (!is_captured_there && !each->function) continue;
      variable->name_in_parameters = join(printer, variable->name, fresh_name(printer, ""));
      claim_uses(printer, each);
    } else if (each->kind >= BINDING_VAR && !(variable_of(each) && variable_of(each)->renamed) &&
               mentions(&lowering_of(printer)->bindings, each->name, parameters->start,
                        parameters->end) &&
               !(is_arguments(each) && each->kind == BINDING_VAR)) {
      rename_variable(printer, variable_for(printer, each));
      claim_uses(printer, each);
      if (each->function) rename_function(each);
      if (each->identifier->parent->kind == NODE_CLASS) move_class(each->identifier->parent);
    }
  }
}

// The `try` for `using` would scope a body's functions to its block.
static bool must_relocate_functions(const Printer *printer, const Closure *closure) {
  const Scope *scope = closure->scope;
  if (!lowering_of((Printer *)printer)->has_resources || scope->node->kind == NODE_FIELD ||
      !has_resources(statements_of(scope)))
    return false;
  for (const Binding *each = scope->bindings; each; each = each->next) {
    if (each->function &&
        (each->assigned || each->redeclared || scope->evals.count || closure->is_machine ||
         lowers_to_machines(printer->unit) || lacks(printer, FEATURE_BLOCK_FUNCTIONS)))
      return true;
  }
  return false;
}

static bool has_captured_lexical(const Scope *closure) {
  for (const Binding *each = closure->bindings; each; each = each->next) {
    if (each->kind >= BINDING_LET && each->captured) return true;
  }
  vec_each (eval, &closure->evals) {
    if (eval->scope->closure != closure) return true;
  }
  return false;
}

// A renamed async function would no longer keep a plain one in its block, and one that a `switch`
// assigns to cannot be marked where it is used.
static bool needs_moved_functions(const Scope *block) {
  for (const Binding *each = block->bindings; each; each = each->next) {
    bool is_replaced = each->function && each->assigned && block->node->kind == NODE_SWITCH;
    if (each->is_confined || is_replaced) return true;
  }
  return false;
}

// In sloppy code such a function is also a `var` of the body, which moved parameters would see.
static bool hides_from_parameters(Printer *printer, const Closure *closure, const Scope *block) {
  if (!closure->lowers_parameters || block->is_strict) return false;
  const Node *parameters = closure->scope->node->child[FUNCTION_PARAMETERS];
  for (const Binding *each = block->bindings; each; each = each->next) {
    if (each->function &&
        mentions(&lowering_of(printer)->bindings, each->name, parameters->start, parameters->end))
      return true;
  }
  return false;
}

void plan_variables(Printer *printer, Closure *closure) {
  Scope *scope = closure->scope;
  bool is_split = hoists_variables(closure), lacks_blocks = lacks(printer, FEATURE_BLOCK_SCOPING);
  closure->moves_all_variables |= lacks_blocks;
  Planner planner = {printer, closure,
                     .moves_block_functions = is_split || closure->moves_all_variables ||
                                              lacks(printer, FEATURE_BLOCK_FUNCTIONS)};
  closure->relocates_functions = must_relocate_functions(printer, closure);
  bool moves_top = closure->moves_all_variables || is_split ||
                   (closure->relocates_functions && has_captured_lexical(scope));
  rename_special_names(&planner, scope);
  bool has_lowered = false, has_obstacle = false;
  vec_each (block, &scope->blocks) {
    rename_special_names(&planner, *block);
    has_lowered |= declares_function(*block, true);
    has_obstacle |= needs_moved_functions(*block);
    planner.moves_block_functions |= hides_from_parameters(printer, closure, *block);
  }
  planner.moves_block_functions |=
      has_lowered && (has_obstacle || lowers_to_machines(printer->unit));
  bool may_move = moves_top || planner.moves_block_functions || closure->lowers_parameters;
  if (may_move || lacks(printer, FEATURE_CLASS_FIELDS)) find_early_uses(printer->arena, scope);
  if (closure->lowers_parameters) plan_parameters(printer, closure);
  if (is_split && !lacks_blocks) keep_constants_at_evals(scope);
  for (Binding *each = scope->bindings; moves_top && each; each = each->next) {
    if (each->kind >= BINDING_LET) move_variable(&planner, each);
  }
  if (closure->relocates_functions) claim_functions(statements_of(scope));
  vec_each (block, &scope->blocks) plan_block(&planner, *block, is_split);
  if (scope->evals.count) plan_evals(printer, closure);
  // An `eval` may have made a variable start unset.
  for (uint32_t i = 0; may_move && i <= scope->blocks.count; i++) {
    for (Binding *each = (i ? scope->blocks.items[i - 1] : scope)->bindings; each;
         each = each->next) {
      if (variable_of(each) && variable_of(each)->moved) claim_declaration(variable_of(each));
    }
  }
  plan_arguments(printer, closure);
}
