// Hands each node to its checks, and follows the regions that the walk passes through.
#include "bind/early_errors.h"

#include "bind/early_errors_checker.h"
#include "syntax/lexical.h"

void report_at_keyword(Checker *checker, const Node *node, const char *help, const char *message) {
  uint32_t end = word_end(checker->unit->source, node->start);
  unit_error(checker->unit, node->start, end > node->start ? end : node->end, help, "%s", message);
}

// Starts as a copy of the region around it.
static Region *open_region(Checker *checker, const Node *node) {
  Region region = *current_region(checker);
  region.node = node;
  vec_push(checker->unit->arena, &checker->regions, region);
  return current_region(checker);
}

static Region *open_owned_region(Checker *checker, const Node *node, const Node *owner) {
  Region *region = open_region(checker, node);
  region->owner = owner;
  region->in_parameters = false;
  region->loops = region->switches = 0;
  return region;
}

// For the parameters or the body. An arrow's parameters keep the reserved words from outside.
static void open_function_region(Checker *checker, const Node *part) {
  const Node *function = part->parent;
  Region *region = open_owned_region(checker, part, function);
  region->strict = function->flags & FLAG_STRICT;
  region->in_parameters = part->index == FUNCTION_PARAMETERS;
  bool inherits = function->kind == NODE_ARROW && region->in_parameters;
  region->await_reserved = (function->flags & FLAG_ASYNC) || (inherits && region->await_reserved);
  region->yield_reserved =
      (function->flags & FLAG_GENERATOR) || (inherits && region->yield_reserved);
  if (function->kind == NODE_ARROW) return;
  region->allows_super_property = node_is_method_value(function);
  region->allows_super_call = node_is_derived_constructor(function);
  region->allows_new_target = region->allows_arguments = true;
}

// For a field's value or a static block.
static void open_initialiser_region(Checker *checker, const Node *part) {
  Region *region = open_owned_region(checker, part, part->parent);
  region->await_reserved = part->parent->kind == NODE_STATIC_BLOCK;
  region->allows_super_property = region->allows_new_target = true;
  region->yield_reserved = region->allows_super_call = region->allows_arguments = false;
}

// An expression's name follows the function's own rules; a declaration's, only for strictness.
static void open_function_name_region(Checker *checker, const Node *name) {
  uint16_t flags = name->parent->flags;
  Region *region = open_region(checker, name);
  region->strict = flags & FLAG_STRICT;
  if (flags & FLAG_DECLARATION) return;
  region->await_reserved = flags & FLAG_ASYNC;
  region->yield_reserved = flags & FLAG_GENERATOR;
}

static void open_region_for_child(Checker *checker, const Node *node) {
  const Node *parent = node->parent;
  if (node_is_function(parent)) {
    (node->index == FUNCTION_NAME ? open_function_name_region : open_function_region)(checker,
                                                                                      node);
  } else if (parent->kind == NODE_STATIC_BLOCK ||
             (parent->kind == NODE_FIELD && node->index == MEMBER_VALUE)) {
    open_initialiser_region(checker, node);
  } else if (parent->kind == NODE_CLASS && node->index != CLASS_DECORATORS) {
    open_region(checker, node)->strict = true;
  }
}

static void enter_loop(Checker *checker, const Node *loop) {
  if (loop->flags & FLAG_ASYNC) check_await(checker, loop);
  current_region(checker)->loops++;
}

static void enter_module_item(Checker *checker, Node *node) {
  if (checker->unit->source_type == UNWAIT_SOURCE_SCRIPT) {
    report_at_keyword(checker, node, "make the file a module, for example by naming it .mjs",
                      "only a module can use `import` and `export`");
  } else if (node->kind != NODE_IMPORT_META && node->parent->kind != NODE_PROGRAM) {
    report_at_keyword(checker, node, node->kind == NODE_IMPORT ? "use `import()` here" : NULL,
                      "`import` and `export` must be at the top level");
  }
}

static void enter_statement(Checker *checker, Node *node) {
  switch (node->kind) {
    case NODE_VARIABLES: check_variables(checker, node); break;
    case NODE_FOR:
    case NODE_FOR_IN:
    case NODE_FOR_OF:
    case NODE_WHILE:
    case NODE_DO_WHILE: enter_loop(checker, node); break;
    case NODE_SWITCH:
      current_region(checker)->switches++;
      check_switch(checker, node);
      break;
    case NODE_WITH:
      if (current_region(checker)->strict) {
        report_at_keyword(checker, node, NULL, "`with` is not allowed in strict code");
      }
      break;
    case NODE_LABELLED: enter_label(checker, node); break;
    case NODE_BREAK:
    case NODE_CONTINUE:
    case NODE_RETURN: check_jump(checker, node); break;
    case NODE_IMPORT:
    case NODE_EXPORT:
    case NODE_EXPORT_DEFAULT:
    case NODE_EXPORT_LIST: enter_module_item(checker, node); break;
    default: break;
  }
}

void check_on_entering(Checker *checker, Node *node) {
  open_region_for_child(checker, node);
  switch (node->kind) {
    case NODE_IDENTIFIER:
      if (node->op != WORD_NONE) check_word(checker, node);
      break;
    case NODE_FUNCTION:
    case NODE_ARROW:
    case NODE_CLASS:
      if (node->flags & FLAG_DECLARATION) check_declaration_place(checker, node);
      if (node->kind != NODE_CLASS) check_use_strict(checker, node);
      break;
    case NODE_CLASS_BODY: enter_class_body(checker, node); break;
    case NODE_METHOD: check_method(checker, node); break;
    case NODE_PRIVATE_NAME: check_private_name(checker, node); break;
    case NODE_OBJECT: check_object(checker, node); break;
    case NODE_UNARY:
      if (node->op == OP_DELETE) check_delete(checker, node);
      break;
    case NODE_CALL:
      if (node->flags & FLAG_ASSIGNED && current_region(checker)->strict)
        report_on(checker, node, NULL, "this cannot be assigned to");
      break;
    case NODE_AWAIT: check_await(checker, node); break;
    case NODE_YIELD: check_yield(checker, node); break;
    case NODE_SUPER: check_super(checker, node); break;
    case NODE_NEW_TARGET: check_new_target(checker, node); break;
    case NODE_IMPORT_META: enter_module_item(checker, node); break;
    case NODE_NUMBER: check_number(checker, node); break;
    case NODE_STRING:
    case NODE_TEMPLATE:
    case NODE_REGEX:
      if (!checker->skimmed) check_quoted(checker, node);
      break;
    default: enter_statement(checker, node);
  }
}

void check_on_leaving(Checker *checker, const Node *node) {
  switch (node->kind) {
    case NODE_FOR:
    case NODE_FOR_IN:
    case NODE_FOR_OF:
    case NODE_WHILE:
    case NODE_DO_WHILE: current_region(checker)->loops--; break;
    case NODE_SWITCH: current_region(checker)->switches--; break;
    case NODE_LABELLED: leave_label(checker, node); break;
    case NODE_CLASS_BODY: leave_class_body(checker); break;
    default: break;
  }
  while (current_region(checker)->node == node) checker->regions.count--;
}

// A script may be a CommonJS file, which runs as the body of a function.
Checker *start_checking(Unit *unit, const Node *program, bool skimmed) {
  Checker *checker = arena_alloc(unit->arena, sizeof *checker);
  *checker = (Checker){.unit = unit, .skimmed = skimmed, .is_module = program->flags & FLAG_MODULE};
  Region top = {.node = program,
                .owner = program,
                .strict = program->flags & FLAG_STRICT,
                .allows_new_target = !checker->is_module,
                .allows_arguments = true};
  vec_push(unit->arena, &checker->regions, top);
  return checker;
}

void finish_checking(Checker *checker, const Node *program) {
  if (!checker->skimmed) check_exported_names(checker, program);
}
