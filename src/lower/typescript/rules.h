// What the files of this folder share.
#ifndef UNWAIT_LOWER_TYPESCRIPT_RULES_H
#define UNWAIT_LOWER_TYPESCRIPT_RULES_H

#include "bind/scopes.h"
#include "print/printer.h"
#include "syntax/typescript/facts.h"

enum { RULE_TYPESCRIPT = 1 };  // the only one: it goes by the node's kind

typedef struct Space Space;

// A value that a namespace exports, or a member of an enum.
typedef struct {
  Space *space;    // if it is a namespace or an enum itself
  Node *constant;  // its value, if it is a `const`
  bool is_enum_member, is_string;
} Member;

// The object that all declarations of one namespace or enum add to.
struct Space {
  Map members;
  Map types;  // the names of what was erased from it
};

// One declaration of a namespace or an enum.
typedef struct Container {
  Node *node;
  struct Container *outer;
  Space *space;
  const char *object;  // what its function calls the space
  Map ambient_names;   // what its body has with `declare` and uses by the bare name
  uint32_t depth;
  bool is_exported;  // from `outer`
} Container;

typedef struct {
  Printer printer;  // first, so that a rule can find the rest
  Unit *unit;
  Arena *arena;
  Node *program;
  const TypeScriptFacts *facts;
  Bindings bindings;            // empty until need_bindings()
  Vec(Container *) containers;  // in source order
  uint32_t name_count;
  const char *field_stem;  // no private name in the file starts with it
} Stripper;

static inline Stripper *stripper_of(Printer *printer) {
  return (Stripper *)printer;
}

static inline Slice name_of(const Stripper *stripper, const Node *identifier) {
  return node_name(stripper->arena, stripper->unit->source, identifier);
}

// typescript.c

// Binds the program, once. Most files need no more than erasing, and are never bound.
void need_bindings(Stripper *stripper);
// `stem` with a number, as no name in the file is spelled.
const char *unused_name(Stripper *stripper, const char *stem);
// Prints a `;` if the statement before `node` may lack one.
void separate_statement(Printer *printer, const Node *node);

// elision.c. Erases the imports and exports of types. Returns whether any others are left.
bool elide_types(Stripper *stripper);

// namespaces.c
void plan_containers(Stripper *stripper);
Container *container_of(const Stripper *stripper, const Node *node);
// The value of the `const` that `binding` is, or NULL.
Node *constant_value(const Binding *binding);
// The member that `path`, such as `a`, `A.b` or `A["b"]`, is sure to name; or NULL.
const Member *member_named_by(Stripper *stripper, Node *path);
// Whether `path` is sure to name a type in a namespace, or something in a namespace of types.
bool names_type_in_namespace(Stripper *stripper, Node *path);
// The text around a container's statements, up to and from the braces.
void open_container(Printer *printer, const Container *container);
void close_container(Printer *printer, const Container *container);
void print_namespace(Printer *printer, Node *node);
void print_export(Printer *printer, Node *node);

// enums.c
void add_enum_members(Stripper *stripper, const Container *container);
void print_enum(Printer *printer, Node *node);

// classes.c
void plan_parameter_properties(Unit *unit, Node *constructor);
void plan_assigned_fields(Stripper *stripper);
void print_class_body(Printer *printer, Node *body);
void print_with_assignments(Printer *printer, Node *node);

#endif
