#include "bind/early_errors_checker.h"
#include "bind/scopes.h"

static bool is_loop_head(const Node *node) {
  return node->index == 0 && node_is_for_each(node->parent);
}

// Old sloppy code may say `for (var a = 0 in b)`.
static void check_loop_variable(Checker *checker, const Node *node) {
  const Node *declarator = node->child[0];
  bool for_in = node->parent->kind == NODE_FOR_IN;
  bool may_have_value = for_in && node->op == DECLARE_VAR && !current_region(checker)->strict &&
                        !node_is_pattern(declarator->child[0]);
  if (node->count > 1) {
    report_on(checker, node->child[1], NULL, "this kind of loop declares only one variable");
  } else if (declarator->child[1] && !may_have_value) {
    report_on(checker, declarator, NULL, "the variable of this kind of loop cannot have a value");
  } else if (for_in && node->op >= DECLARE_USING) {
    report_at_keyword(checker, node, NULL, "`using` is not allowed in `for...in`");
  }
}

static void check_declarator(Checker *checker, Node *declarator) {
  const Node *variables = declarator->parent;
  Node *target = declarator->child[0];
  if (target->kind == NODE_HOLLOW) return;
  bool pattern = target->kind != NODE_IDENTIFIER;
  if (pattern && variables->op >= DECLARE_USING) {
    report_on(checker, target, NULL, "`using` cannot declare a pattern");
  } else if ((pattern || variables->op >= DECLARE_CONST) && !declarator->child[1] &&
             !is_loop_head(variables)) {
    report_on(checker, target, NULL, "this declaration needs a value");
  }
  if (variables->op == DECLARE_VAR) return;
  for (Node *name = NULL; (name = node_next_binding(target, name));) {
    if (name->op == WORD_LET && !current_region(checker)->strict) {
      report_on(checker, name, NULL, "only `var` can declare the name `let`");
    }
  }
}

void check_variables(Checker *checker, const Node *node) {
  if (node->op == DECLARE_AWAIT_USING) check_await(checker, node);
  if (node->op >= DECLARE_USING && node->parent->kind == NODE_CASE) {
    report_at_keyword(checker, node, "put braces around the statements of this case",
                      "`using` cannot stand directly in a `case`");
  } else if (node->op >= DECLARE_USING && node->parent->kind == NODE_EXPORT) {
    report_at_keyword(checker, node, NULL, "a `using` declaration cannot be exported");
  }
  if (is_loop_head(node)) check_loop_variable(checker, node);
  node_each_child (declarator, node) check_declarator(checker, declarator);
}

// Sloppy code may put a plain function after `if`, `else` or a label.
void check_declaration_place(Checker *checker, const Node *node) {
  const Node *parent = node->parent, *place = parent;
  while (place->kind == NODE_LABELLED) place = place->parent;
  bool single = node_is_loop(place) || place->kind == NODE_IF || place->kind == NODE_WITH;
  bool lenient = node->kind == NODE_FUNCTION && !current_region(checker)->strict &&
                 !(node->flags & (FLAG_ASYNC | FLAG_GENERATOR));
  const char *what = node->kind == NODE_CLASS ? "class" : "function";
  if ((single || parent != place) && !(lenient && (!single || parent->kind == NODE_IF))) {
    report_at_keyword(checker, node, "put braces around it",
                      arena_printf(checker->unit->arena, "a %s cannot be declared here", what));
  } else if (!node->child[node->kind == NODE_CLASS ? CLASS_NAME : FUNCTION_NAME] &&
             parent->kind != NODE_EXPORT_DEFAULT) {
    report_at_keyword(checker, node, "name it, or put parentheses around it",
                      arena_printf(checker->unit->arena, "a %s declaration needs a name", what));
  }
}

void check_switch(Checker *checker, const Node *node) {
  uint32_t defaults = 0;
  for (uint32_t i = 1; i < node->count; i++) {
    if (!node->child[i]->child[0] && ++defaults > 1) {
      report_at_keyword(checker, node->child[i], NULL, "a `switch` can have only one `default`");
    }
  }
}

typedef struct Label {
  struct Label *shadowed;  // by the same name, in a function around this one
  const Node *owner;       // of the region; NULL for the entry that ends the list
  const Node *statement;   // the first that is not itself a label
} Label;

// The innermost label of this name, which may be in another function.
static Label *find_label(const Checker *checker, const Node *name) {
  static Label none;
  Label *label = map_get(&checker->labels, name_of(checker, name));
  return label ? label : &none;
}

void enter_label(Checker *checker, const Node *node) {
  const Node *name = node->child[0], *statement = node;
  check_word(checker, name);
  Label *label = arena_new(checker->unit->arena, Label, 1);
  *label = (Label){find_label(checker, name), current_region(checker)->owner, NULL};
  if (node->parent->kind == NODE_LABELLED)
    statement = find_label(checker, node->parent->child[0])->statement;
  while (statement->kind == NODE_LABELLED) statement = statement->child[1];
  label->statement = statement;
  Slice spelling = name_of(checker, name);
  if (label->shadowed->owner == label->owner) {
    report_on(checker, name, NULL, "the label `%.*s` is already in use", SLICE_ARG(spelling));
  }
  map_put(checker->unit->arena, &checker->labels, spelling, label);
}

void leave_label(Checker *checker, const Node *node) {
  const Node *name = node->child[0];
  map_put(checker->unit->arena, &checker->labels, name_of(checker, name),
          find_label(checker, name)->shadowed);
}

static void check_labelled_jump(Checker *checker, const Node *node) {
  const Node *name = node->child[0];
  const Label *label = find_label(checker, name);
  Slice spelling = name_of(checker, name);
  if (label->owner != current_region(checker)->owner) {
    report_on(checker, name, NULL, "no label `%.*s` is around this", SLICE_ARG(spelling));
  } else if (node->kind == NODE_CONTINUE && !node_is_loop(label->statement)) {
    report_on(checker, name, NULL, "`%.*s` does not label a loop", SLICE_ARG(spelling));
  }
}

void check_jump(Checker *checker, const Node *node) {
  const Region *region = current_region(checker);
  if (node->kind == NODE_RETURN) {
    bool commonjs = region->owner->kind == NODE_PROGRAM && !checker->is_module;
    if (!commonjs && !node_is_function(region->owner)) {
      report_at_keyword(checker, node, NULL, "`return` outside a function");
    }
  } else if (node->child[0]) {
    if (node->child[0]->kind == NODE_NAME) check_labelled_jump(checker, node);
  } else if (node->kind == NODE_CONTINUE && !region->loops) {
    report_at_keyword(checker, node, NULL, "`continue` outside a loop");
  } else if (!region->loops && !region->switches) {
    report_at_keyword(checker, node, NULL, "`break` outside a loop or `switch`");
  }
}

void check_use_strict(Checker *checker, const Node *function) {
  if (!(function->flags & FLAG_STRICT) || has_simple_parameters(function)) return;
  node_each_child (statement, function->child[FUNCTION_BODY]) {
    if (statement->kind != NODE_EXPRESSION_STATEMENT || !(statement->flags & FLAG_DIRECTIVE)) break;
    if (!node_is_use_strict(checker->unit->source, statement)) continue;
    report_on(checker, statement->child[0], "move the directive to the code around the function",
              "\"use strict\" in a function with default, rest or pattern parameters");
    return;
  }
}

void check_exported_names(Checker *checker, const Node *program) {
  node_each_child (statement, program) {
    if (statement->kind != NODE_EXPORT_LIST) continue;
    node_each_child (name, statement) {
      if (binding_of(name) || word_is_reserved(name->op)) continue;
      Slice spelling = name_of(checker, name);
      report_on(checker, name, NULL, "`%.*s` is exported but never declared", SLICE_ARG(spelling));
    }
  }
}
