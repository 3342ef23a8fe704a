// What the files that find early errors share. One walk over the tree calls them all.
#ifndef UNWAIT_BIND_EARLY_ERRORS_CHECKER_H
#define UNWAIT_BIND_EARLY_ERRORS_CHECKER_H

#include "base/map.h"
#include "bind/early_errors.h"

// A stretch of code with its own rules: the program, a function's parameters or body, a class, a
// field's value or a static block.
typedef struct {
  const Node *node;   // where the stretch ends
  const Node *owner;  // the innermost program, function, arrow, field or static block
  bool strict;
  bool in_parameters;
  bool await_reserved, yield_reserved;
  bool allows_super_property, allows_super_call, allows_new_target, allows_arguments;
  uint32_t loops, switches;  // around this point, within the owner
} Region;

typedef struct PrivateNames PrivateNames;

struct Checker {
  Unit *unit;
  bool skimmed, is_module;
  Vec(Region) regions;
  Map labels;  // by name
  PrivateNames *private_names;
};

// Reports a fault that covers `node`.
#define report_on(checker, node, help, ...) \
  unit_error((checker)->unit, (node)->start, (node)->end, help, __VA_ARGS__)

// Reports a fault at the word that `node` starts with.
void report_at_keyword(Checker *checker, const Node *node, const char *help, const char *message);

static inline Region *current_region(const Checker *checker) {
  return &vec_last(&checker->regions);
}

static inline Slice name_of(const Checker *checker, const Node *node) {
  return node_key_name(checker->unit->arena, checker->unit->source, node);
}

// early_errors_words.c: where `await`, `yield`, `super` and the other special words may stand.
void check_word(Checker *checker, const Node *name);
void check_await(Checker *checker, const Node *node);  // also `for await` and `await using`
void check_yield(Checker *checker, const Node *node);
void check_super(Checker *checker, const Node *node);
void check_new_target(Checker *checker, const Node *node);

// early_errors_statements.c
void check_variables(Checker *checker, const Node *node);
void check_declaration_place(Checker *checker, const Node *node);
void check_use_strict(Checker *checker, const Node *function);
void check_exported_names(Checker *checker, const Node *program);
void check_switch(Checker *checker, const Node *node);
void check_jump(Checker *checker, const Node *node);
void enter_label(Checker *checker, const Node *node);
void leave_label(Checker *checker, const Node *node);

// early_errors_members.c: classes and object literals.
void enter_class_body(Checker *checker, const Node *body);
void leave_class_body(Checker *checker);
void check_method(Checker *checker, const Node *method);
void check_private_name(Checker *checker, const Node *name);
void check_object(Checker *checker, const Node *object);
void check_delete(Checker *checker, const Node *node);

// early_errors_literals.c
void check_number(Checker *checker, const Node *node);
void check_quoted(Checker *checker, const Node *node);  // a string, template or regex

#endif
