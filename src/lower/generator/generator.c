#include "lower/generator/generator.h"

#include "bind/early_errors.h"
#include "lower/generator/captures.h"
#include "lower/generator/declarations.h"
#include "lower/generator/engine_repairs.h"
#include "lower/generator/loops.h"
#include "lower/generator/methods.h"
#include "lower/generator/parts.h"
#include "lower/generator/resources.h"
#include "lower/generator/runtime_calls.h"
#include "lower/generator/suspensions.h"
#include "lower/generator/top_level.h"
#include "lower/generator/trace_marks.h"
#include "lower/generator/wrapper.h"
#include "sourcemap/map_comment.h"
#include "syntax/parse.h"
#include "syntax/skim/skim.h"

static void enter_block(Rewriter *rewriter, Node *block) {
  if (!(block->marks & (MARK_RESOURCES | MARK_DECLARES_WRAPPED))) return;
  const char *separator;
  uint32_t start = scope_start(rewriter, block, &separator);
  insert_statements(rewriter, start, separator, opening_statements(rewriter, block));
}

static void enter(Rewriter *rewriter, Node *node) {
  repair_for_engine(rewriter, node);
  switch (node->kind) {
    case NODE_BLOCK: enter_block(rewriter, node); break;
    case NODE_SWITCH: wrap_declarations_in_switch(rewriter, node); break;
    case NODE_FUNCTION:
    case NODE_ARROW: enter_function(rewriter, node); break;
    case NODE_CLASS:
    case NODE_OBJECT: enter_method_holder(rewriter, node); break;
    case NODE_METHOD: enter_method(rewriter, node); break;
    case NODE_AWAIT: enter_await(rewriter, node); break;
    case NODE_YIELD:
    case NODE_RETURN: enter_generator_step(rewriter, node); break;
    case NODE_FOR: enter_loop_resources(rewriter, node); break;
    case NODE_FOR_OF:
      enter_for_of(rewriter, node);
      enter_loop_resources(rewriter, node);
      break;
    case NODE_IMPORT_CALL: rewrite_import_call(rewriter, node); break;
    default: break;
  }
}

static void leave_expression(Rewriter *rewriter, Node *node) {
  switch (node->kind) {
    case NODE_IDENTIFIER:
    case NODE_NAME:
      if (node->parent->kind != NODE_FUNCTION) rewrite_name(rewriter, node);
      if (node->kind == NODE_IDENTIFIER) rewrite_indirect_eval(rewriter, node);
      break;
    case NODE_THIS: rewrite_this(rewriter, node); break;
    case NODE_NEW_TARGET: rewrite_new_target(rewriter, node); break;
    case NODE_MEMBER:
    case NODE_INDEX:
    case NODE_CALL:
      if (node->child[0]->kind == NODE_SUPER) rewrite_super(rewriter, node);
      if (node->kind == NODE_CALL) rewrite_eval_call(rewriter, node);
      break;
    case NODE_FUNCTION:
    case NODE_ARROW: leave_function(rewriter, node); break;
    case NODE_CLASS:
    case NODE_OBJECT: leave_method_holder(rewriter, node); break;
    case NODE_AWAIT: leave_await(rewriter, node); break;
    case NODE_YIELD: leave_generator_step(rewriter, node); break;
    default: break;
  }
}

static void leave(Rewriter *rewriter, Node *node) {
  switch (node->kind) {
    case NODE_BLOCK: insert(rewriter, node->end - 1, resources_tail(rewriter, node)); break;
    case NODE_FOR: leave_loop_resources(rewriter, node); break;
    case NODE_FOR_OF:
      leave_loop_resources(rewriter, node);
      leave_for_of(rewriter, node);
      break;
    case NODE_VARIABLES:
      rewrite_using(rewriter, node);
      keep_statement_end(rewriter, node);
      break;
    case NODE_RETURN:
      leave_generator_step(rewriter, node);
      keep_statement_end(rewriter, node);
      break;
    case NODE_EXPORT_DEFAULT:
      if (!(node->child[0]->flags & FLAG_DECLARATION)) keep_statement_end(rewriter, node);
      break;
    case NODE_EXPRESSION_STATEMENT:
    case NODE_THROW:
    case NODE_FIELD: keep_statement_end(rewriter, node); break;
    default: leave_expression(rewriter, node); break;
  }
}

static void rewrite_program(Rewriter *rewriter, Node *program) {
  enter_program(rewriter, program);
  Walk walk = walk_start(program);
  for (walk_next(&walk); walk.node != program; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving) {
      leave(rewriter, node);
      rewriter->function = function_after_step(rewriter->function, &walk);
      if (node_is_function_body(node)) leave_body(rewriter, node->parent);
      leave_part(rewriter, node);
      close_trace_mark(rewriter, node);
    } else {
      open_trace_mark(rewriter, node);
      enter_part(rewriter, node);
      if (node_is_function_body(node)) enter_body(rewriter);
      rewriter->function = function_after_step(rewriter->function, &walk);
      enter(rewriter, node);
    }
  }
  leave_program(rewriter, program);
}

// Whether they are needed is known last, but they must come before all else at that place.
static void import_helpers(Rewriter *rewriter, const Node *program) {
  const char *separator, *statement = helpers_import(rewriter->helpers);
  if (!*statement) return;
  uint32_t start = scope_start(rewriter, program, &separator);
  insert_earlier(rewriter, 0, start, join(rewriter, separator, statement));
}

GeneratorForm lower_to_generators(Unit *unit, HelperUse *helpers) {
  GeneratorForm form = {0};
  bool skims = unit->options->parse == UNWAIT_PARSE_SKIM;
  Skimmed tree = skims ? skim_async_code(unit) : (Skimmed){parse_source(unit), false};
  if (!tree.program) return form;
  ProgramFacts facts = analyse_functions(unit, tree.program);
  bool wraps = top_level_needs_wrapping(unit, &facts);
  if (wraps && tree.hollow) {
    tree = (Skimmed){parse_source(unit), false};
    if (!tree.program) return form;
    facts = analyse_functions(unit, tree.program);
  }
  report_early_errors(unit, tree.program, tree.hollow);
  if (unit->failed) return form;

  helpers_init(helpers, unit, tree.program->flags & FLAG_MODULE);
  Rewriter rewriter = {
      unit, unit->source, helpers, facts, facts.top, &(Body){0}, .wraps_top_level = wraps};
  rewrite_program(&rewriter, tree.program);
  if (rewriter.edits.count) {
    import_helpers(&rewriter, tree.program);
    drop_map_comments(unit, &rewriter.edits);
    edits_apply(unit, &rewriter.edits, &form.pieces, &form.bodies);
  }
  form.is_module = tree.program->flags & FLAG_MODULE;
  form.has_top_level_await = facts.top->first_await;
  return form;
}
