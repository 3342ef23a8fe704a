// Builds the compact tree from the bottom up, as the parser takes tokens and completes rules.
#ifndef UNWAIT_SYNTAX_PARSE_BUILD_H
#define UNWAIT_SYNTAX_PARSE_BUILD_H

#include "base/map.h"
#include "base/unit.h"
#include "syntax/scan/scanner.h"

// A token or a finished node. Offsets are in the source.
typedef struct {
  Node *node;  // NULL for punctuation and keywords
  uint32_t start, end;
  uint8_t token;  // TokenKind; TOKEN_END for the node of a rule
  uint8_t op;
} Part;

// The parts of a rule. Rules that make no node of their own leave their parts to the one above.
typedef struct {
  const Part *items;
  uint32_t count;
} Parts;

typedef struct {
  uint32_t start, end;
  const char *message;  // NULL if nothing is wrong
  const char *help;
} SyntaxError;

typedef struct {
  Arena *arena, *nodes;
  Slice source;
  Vec(Part) parts;      // not yet in a node
  Nodes strict_scopes;  // every function and class, inner ones first
  Map exported;         // names
  bool has_module_syntax;
  struct TypeScriptScan *typescript;  // NULL for JavaScript
  uint32_t namespace_depth;
  const Node *last_cast;  // its operand
  SyntaxError error;      // the first one; nothing more may be built after it
} Builder;

// NULL if the rule is erased.
typedef Node *RuleBuilder(Builder *builder, Parts parts);

// What each Rule makes. NULL for one that leaves its parts to the rule above.
extern RuleBuilder *const rule_builders[];

// The NodeKind of each token that is a node by itself; else 0.
extern const uint8_t leaf_kinds[TOKEN_KIND_COUNT];

// Without children. The caller sets its range.
static inline Node *allocate_node(Builder *builder, NodeKind kind, uint32_t count) {
  Node *node = arena_alloc(builder->nodes, sizeof(Node) + count * sizeof(Node *));
  *node = (Node){.kind = kind, .count = count};
  return node;
}

// Adds `token`, which is at [start, end) in the source. Returns its node, or NULL.
static inline Node *build_token(Builder *builder, const Token *token, uint32_t start,
                                uint32_t end) {
  Node *node = NULL;
  if (leaf_kinds[token->kind]) {
    node = arena_alloc(builder->nodes, sizeof(Node));
    *node = (Node){leaf_kinds[token->kind], token->op, token->flags, start, .end = end};
  }
  if (builder->parts.count == builder->parts.capacity)
    vec_reserve(builder->arena, &builder->parts, 64);
  builder->parts.items[builder->parts.count++] = (Part){node, start, end, token->kind, token->op};
  return node;
}

// Completes `rule`, which has a builder, and began when there were `first` parts.
static inline void build_rule(Builder *builder, size_t rule, uint32_t first) {
  Part *part = &builder->parts.items[first];
  Node *node = rule_builders[rule](builder, (Parts){part, builder->parts.count - first});
  if (__builtin_expect(!node, 0)) {
    part->end = vec_last(&builder->parts).end;
  } else {
    part->start = node->start;
    part->end = node->end;
  }
  part->node = node;
  part->token = TOKEN_END;
  builder->parts.count = first + 1;
}

// Makes the program from all that was added.
Node *build_program(Builder *builder, bool is_module);

// What follows is for the builder's own files.

// Records the first error.
void fail_at(Builder *builder, uint32_t start, uint32_t end, const char *message);

static inline void fail_on(Builder *builder, const Node *node, const char *message) {
  fail_at(builder, node->start, node->end, message);
}

// Spans `parts`. Its children start as NULL.
static inline Node *new_node(Builder *builder, NodeKind kind, Parts parts, uint32_t count) {
  Node *node = allocate_node(builder, kind, count);
  node->start = parts.items[0].start;
  node->end = parts.items[parts.count - 1].end;
  for (uint32_t i = 0; i < count; i++) node->child[i] = NULL;
  return node;
}

static inline void set_child(Node *parent, uint32_t index, Node *child) {
  parent->child[index] = child;
  if (!child) return;
  child->parent = parent;
  child->index = index;
}

static inline Parts parts_range(Parts parts, uint32_t first, uint32_t end) {
  return (Parts){parts.items + first, end - first};
}

static inline Node *last_node(Parts parts) {
  return parts.items[parts.count - 1].node;
}

// For the commonest rules, whose nodes are at known places, and quicker than gather().
static inline Node *join_two(Builder *builder, NodeKind kind, Parts parts, Node *first,
                             Node *second) {
  Node *node = new_node(builder, kind, parts, 2);
  set_child(node, 0, first);
  set_child(node, 1, second);
  return node;
}

// A node whose children are the nodes among `parts`, then NULLs to make at least `slots`.
static inline Node *gather(Builder *builder, NodeKind kind, Parts parts, uint32_t slots) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < parts.count; i++) count += parts.items[i].node != NULL;
  Node *node = allocate_node(builder, kind, count > slots ? count : slots);
  node->start = parts.items[0].start;
  node->end = parts.items[parts.count - 1].end;
  for (uint32_t i = 0; i < slots; i++) node->child[i] = NULL;
  for (uint32_t i = 0, index = 0; index < count; i++) {
    if (parts.items[i].node) set_child(node, index++, parts.items[i].node);
  }
  return node;
}

// For a node that was no identifier as a token.
void make_identifier(Builder *builder, Node *node);

// Marks the directives that `body` starts with, and tells whether one is "use strict".
bool mark_directives(const Builder *builder, Node *body);

typedef enum {
  TARGET_BINDING,   // of a declaration or a parameter
  TARGET_ASSIGNED,  // of `=`, `for-in` or `for-of`
  TARGET_SIMPLE,    // of any other assignment, which takes no pattern
} TargetKind;

// Reinterprets an expression as a target, or the children of a NODE_PARAMETERS as parameters.
void convert_to_target(Builder *builder, Node *node, TargetKind kind);

// Whether `node` is a link of a chain that has a `?.` up to there.
bool is_optional_chain(const Node *node);

// parse_expressions.c
RuleBuilder build_binary, build_unary, build_update, build_assignment, build_yield, build_member,
    build_index, build_call, build_tagged, build_new, build_new_target, build_import_meta,
    build_import_call, build_group, build_array, build_shorthand, build_jsx_element;

// parse_functions.c
RuleBuilder build_function, build_function_declaration, build_parameters, build_arrow, build_class,
    build_class_declaration, build_class_method, build_object_method, build_field;

// parse_statements.c
RuleBuilder build_variables, build_declarator, build_for, build_for_each, build_default_case,
    build_try, build_catch, build_break, build_continue, build_labelled;

// parse_modules.c
RuleBuilder build_import, build_import_specifier, build_export, build_export_default,
    build_export_list;

// typescript/build.c
RuleBuilder build_cast, build_as, build_overload, build_enum, build_enum_member, build_namespace,
    build_export_assignment;
// For a group. True if it was there only for a cast, as in `(a as T).b`.
bool erase_parentheses_of_cast(Builder *builder, Parts parts);
void note_import_alias(Builder *builder, Node *variables);

// specifiers.c. For an import, or an export of a list.
void note_module_clause(Builder *builder, Node *statement, Parts parts);

// `owner` is the function itself, or its method.
void note_parameter_properties(Builder *builder, Node *owner, const Node *function);

// Like build_token(), for the tokens from TOKEN_ANNOTATION on.
void build_typescript_token(Builder *builder, const Token *token);

#endif
