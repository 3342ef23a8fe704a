#include "lower/lower.h"

#include "lower/async/globals.h"
#include "lower/expressions/expressions.h"
#include "lower/helper_home.h"
#include "lower/lowering.h"
#include "lower/machine/machine.h"
#include "lower/program.h"
#include "lower/typescript/typescript.h"
#include "print/passes.h"
#include "sourcemap/map_comment.h"
#include "syntax/parse.h"
#include "syntax/skim/skim.h"
#include "syntax/spans.h"
#include "syntax/typescript/facts.h"

// For each notable node, ES5 seldom takes more. Room that is never used costs no pages.
enum { PIECES_PER_NODE = 8 };

// Adds the brackets of the closures that must be parsed whole. False if the program is one.
static bool find_closures_to_keep(Unit *unit, Node *program, Offsets *brackets) {
  bool wraps = unit->options->top_level_await == UNWAIT_TOP_LEVEL_AWAIT_WRAP;
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    const Node *node = walk.node, *closure = node->parent;
    if (walk.leaving) continue;
    if (node_is_function(node) && node->flags & FLAG_ASYNC) walk_skip(&walk);
    bool awaits = node->kind == NODE_AWAIT || (node_is_loop(node) && node->flags & FLAG_ASYNC);
    if (!needs_whole_closure(unit, node) && !(wraps && awaits)) continue;
    while (closure && !node_is_function(closure) && closure->kind != NODE_STATIC_BLOCK)
      closure = closure->parent;
    if (!closure) return false;
    node_each_child (part, closure) {
      if (part->kind != NODE_IDENTIFIER) vec_push(unit->arena, brackets, part->start);
    }
  }
  return true;
}

static Skimmed find_code(Unit *unit) {
  if (unit->options->parse == UNWAIT_PARSE_WHOLE || lowers_more_than_async(unit))
    return (Skimmed){parse_source(unit), false};
  Offsets brackets = {0};
  Skimmed tree = skim_async_code(unit, helper_globals, HELPER_GLOBAL_COUNT, &brackets);
  if (!tree.hollow) return tree;
  if (!find_closures_to_keep(unit, tree.program, &brackets))
    return (Skimmed){parse_source(unit), false};
  return brackets.count ? skim_async_code(unit, helper_globals, HELPER_GLOBAL_COUNT, &brackets)
                        : tree;
}

// Trees are most of the memory, and pages that are new to the process cost more than filling them.
static void free_trees(Unit *unit) {
  if (unit->trees) arena_release(unit->trees);
}

static void lower_generators(Unit *unit, HelperUse *helpers, Lowered *lowered) {
  Unit next = start_next_pass(unit, &lowered->pieces);
  Pieces pieces = lower_to_machines(&next, &lowered->pieces, helpers);
  free_trees(unit);
  end_next_pass(unit, &next, &lowered->pieces);
  if (wants_positions(unit))
    lowered->earlier = positions_of(unit->arena, &lowered->pieces, &lowered->earlier);
  lowered->pieces = pieces;
}

static Printer new_printer(Unit *unit, HelperUse *helpers, Pieces *out) {
  return (Printer){unit,  unit->arena, unit->source, helpers,
                   RULES, RULE_COUNT,  out,          .keeps_left_out = true};
}

Pieces copy_unit(Unit *unit) {
  Pieces pieces = {0};
  Printer printer = new_printer(unit, NULL, &pieces);
  print_source(&printer, 0, unit->source.length);
  return pieces;
}

static Lowered lower_javascript(Unit *unit) {
  Lowered lowered = {0};
  Skimmed tree = find_code(unit);
  Node *program = tree.program;
  if (!program) return lowered;
  HelperUse helpers;
  Lowering lowering = {new_printer(unit, &helpers, &lowered.pieces),
                       .bindings = bind_and_check(unit, program, tree.hollow)};
  Printer *printer = &lowering.printer;
  if (unit->failed) return lowered;
  lowered.is_module = program->flags & FLAG_MODULE;
  lowered.has_top_level_await = lowering.bindings.top->first_await;

  bool declares_require = find_binding(unit->arena, lowering.bindings.top, slice_of("require"));
  helpers_init(&helpers, unit, lowered.is_module, declares_require);
  plan_top_level(printer, program);
  plan_program(&lowering, program);
  if (unit->failed || (!has_mark(program, MARK_EDITED) && !unit->erased.count)) return lowered;
  size_t expected_pieces = (size_t)PIECES_PER_NODE * lowering.bindings.notable.count;
  vec_free(unit->arena, &lowering.bindings.notable);
  erase_map_comments(unit);
  if (lowers_more_than_async(unit) && !unit->options->source_map) free_spans(unit);
  vec_reserve(unit->arena, &lowered.pieces, expected_pieces);
  print_program(printer, program);
  free_trees(unit);
  if (!unit->failed && lowering.machine_count) lower_generators(unit, &helpers, &lowered);
  if (!unit->failed && lowering.has_astral_names) respell_astral_names(printer, &lowered.pieces);
  if (!unit->failed) declare_file_helpers(printer, &lowered.pieces);
  return lowered;
}

static bool is_only_stripped(const Unit *unit) {
  const UnwaitOptions *options = unit->options;
  return !unit->lacking && options->parse == UNWAIT_PARSE_SKIM &&
         options->helpers != UNWAIT_HELPERS_NATIVE &&
         options->top_level_await == UNWAIT_TOP_LEVEL_AWAIT_KEEP;
}

Lowered lower_unit(Unit *unit) {
  if (!is_typescript(unit)) return lower_javascript(unit);
  Pieces stripped = strip_typescript(unit);
  if (unit->failed) return (Lowered){0};
  free_trees(unit);
  Positions origins = {0};
  if (wants_positions(unit) || unit->options->helpers == UNWAIT_HELPERS_NATIVE)
    origins = positions_of(unit->arena, &stripped, &origins);
  Unit next = start_next_pass(unit, &stripped);
  next.origins = &origins;
  Lowered lowered = is_only_stripped(unit) ? (Lowered){0} : lower_javascript(&next);
  end_next_pass(unit, &next, &stripped);
  bool is_unchanged = stripped.count == 1 && slice_equals(next.source, unit->source);
  if (!lowered.pieces.count && !is_unchanged) {
    erase_map_comments(&next);
    lowered.pieces = copy_unit(&next);
    vec_push(unit->arena, &lowered.pieces, tag_piece(NULL, next.source.length));  // if none is left
  }
  if (wants_positions(unit))
    lowered.earlier = positions_through(unit->arena, &lowered.earlier, &origins);
  lowered.is_module |= unit->typescript->is_module;
  return lowered;
}
