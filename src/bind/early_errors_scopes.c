// One table serves all scopes: each name has a stack of its declarations, from which those of
// closed scopes are dropped when the name is next met.
#include "bind/early_errors_checker.h"

struct Scope {
  Scope *outer;
  Scope *var_scope;  // where a `var` here belongs
  const Node *owner;
  bool closed;
};

typedef enum {
  BINDS_VAR,
  BINDS_LEXICAL,
  BINDS_SLOPPY_FUNCTION,  // in a block; may repeat another such
  BINDS_CAUGHT,           // `catch (name)`; a `var` may repeat it
} BindingKind;

typedef struct Binding {
  struct Binding *shadowed;
  const Scope *scope;
  uint32_t offset;  // of the latest declaration
  BindingKind kind;
} Binding;

typedef struct {
  Binding *lexical, *hoisted;
} Declared;

void open_scope(Checker *checker, const Node *owner) {
  Scope *scope = arena_new(checker->unit->arena, Scope, 1);
  bool holds_vars =
      !checker->scope || node_is_function(owner) || owner->parent->kind == NODE_STATIC_BLOCK;
  *scope = (Scope){checker->scope, holds_vars ? scope : checker->scope->var_scope, owner, false};
  checker->scope = scope;
}

void close_scope(Checker *checker, const Node *node) {
  if (checker->scope->owner != node) return;
  checker->scope->closed = true;
  checker->scope = checker->scope->outer;
}

static Declared *declarations_of(Checker *checker, const Node *name) {
  Slice spelling = name_of(checker, name);
  Declared *declared = map_get(&checker->declarations, spelling);
  if (!declared) {
    declared = arena_new(checker->unit->arena, Declared, 1);
    map_put(checker->unit->arena, &checker->declarations, spelling, declared);
  }
  while (declared->lexical && declared->lexical->scope->closed) {
    declared->lexical = declared->lexical->shadowed;
  }
  while (declared->hoisted && declared->hoisted->scope->closed) {
    declared->hoisted = declared->hoisted->shadowed;
  }
  return declared;
}

static void add_binding(Checker *checker, Binding **stack, Binding binding) {
  bool replaces = *stack && (*stack)->scope == binding.scope;
  binding.shadowed = replaces ? (*stack)->shadowed : *stack;
  if (!replaces) *stack = arena_new(checker->unit->arena, Binding, 1);
  **stack = binding;
}

static void report_redeclared(Checker *checker, const Node *name) {
  Slice spelling = name_of(checker, name);
  report_on(checker, name, NULL, "`%.*s` is already declared", SLICE_ARG(spelling));
}

static void declare_lexical(Checker *checker, const Node *name, BindingKind kind) {
  const Scope *scope = checker->scope;
  Declared *declared = declarations_of(checker, name);
  const Binding *lexical = declared->lexical, *hoisted = declared->hoisted;
  bool repeats = lexical && lexical->scope == scope &&
                 !(kind == BINDS_SLOPPY_FUNCTION && lexical->kind == kind);
  bool hoisted_through =
      hoisted && hoisted->scope == scope->var_scope && hoisted->offset >= scope->owner->start;
  if (repeats || hoisted_through) report_redeclared(checker, name);
  add_binding(checker, &declared->lexical, (Binding){NULL, scope, name->start, kind});
}

// Tells whether the name is a `var` or a parameter of this function already.
static bool declare_hoisted(Checker *checker, const Node *name) {
  const Scope *scope = checker->scope->var_scope;
  Declared *declared = declarations_of(checker, name);
  const Binding *lexical = declared->lexical;
  while (lexical && lexical->kind == BINDS_CAUGHT) lexical = lexical->shadowed;
  if (lexical && lexical->scope->var_scope == scope) report_redeclared(checker, name);
  bool repeats = declared->hoisted && declared->hoisted->scope == scope;
  add_binding(checker, &declared->hoisted, (Binding){NULL, scope, name->start, BINDS_VAR});
  return repeats;
}

static const Node *use_strict_directive(const Checker *checker, const Node *body) {
  node_each_child (statement, body) {
    if (!(statement->flags & FLAG_DIRECTIVE)) break;
    if (node_is_use_strict(checker->unit->source, statement)) return statement->child[0];
  }
  return NULL;
}

static void declare_parameters(Checker *checker, Node *parameters) {
  const Node *function = parameters->parent;
  bool simple = true;
  node_each_child (each, parameters) {
    simple = simple && (each->kind == NODE_IDENTIFIER || each->kind == NODE_HOLLOW);
  }
  bool may_repeat = simple && function->kind == NODE_FUNCTION && !(function->flags & FLAG_STRICT) &&
                    !node_is_method_value(function);
  for (Node *name = NULL; (name = node_next_binding(parameters, name));) {
    if (!declare_hoisted(checker, name) || may_repeat) continue;
    Slice spelling = name_of(checker, name);
    report_on(checker, name, NULL, "duplicate parameter `%.*s`", SLICE_ARG(spelling));
  }
  const Node *directive =
      simple ? NULL : use_strict_directive(checker, function->child[FUNCTION_BODY]);
  if (directive) {
    report_on(checker, directive, "move the directive to the code around the function",
              "\"use strict\" in a function with default, rest or pattern parameters");
  }
}

static BindingKind function_binding_kind(const Checker *checker, const Node *function) {
  const Scope *scope = checker->scope;
  if (scope == scope->var_scope)
    return scope->outer || !checker->is_module ? BINDS_VAR : BINDS_LEXICAL;
  bool plain = !(function->flags & (FLAG_ASYNC | FLAG_GENERATOR));
  return plain && !current_region(checker)->strict ? BINDS_SLOPPY_FUNCTION : BINDS_LEXICAL;
}

static BindingKind binding_kind(const Checker *checker, const Node *declaration) {
  switch (declaration->kind) {
    case NODE_VARIABLES: return declaration->op == DECLARE_VAR ? BINDS_VAR : BINDS_LEXICAL;
    case NODE_FUNCTION: return function_binding_kind(checker, declaration);
    case NODE_IDENTIFIER: return BINDS_CAUGHT;
    default: return BINDS_LEXICAL;
  }
}

void declare_names(Checker *checker, Node *declaration) {
  if (declaration->kind == NODE_PARAMETERS) {
    declare_parameters(checker, declaration);
    return;
  }
  // `if (a) function f() {}` has a block to itself.
  if (declaration->kind == NODE_FUNCTION && declaration->parent->kind == NODE_IF) return;
  BindingKind kind = binding_kind(checker, declaration);
  for (Node *name = NULL; (name = node_next_binding(declaration, name));) {
    if (kind == BINDS_VAR) {
      declare_hoisted(checker, name);
    } else {
      declare_lexical(checker, name, kind);
    }
  }
}

void check_exported_names(Checker *checker, const Node *program) {
  node_each_child (statement, program) {
    if (statement->kind != NODE_EXPORT_LIST) continue;
    node_each_child (name, statement) {
      const Declared *declared = declarations_of(checker, name);
      if (declared->lexical || declared->hoisted || word_is_reserved(name->op)) continue;
      Slice spelling = name_of(checker, name);
      report_on(checker, name, NULL, "`%.*s` is exported but never declared", SLICE_ARG(spelling));
    }
  }
}
