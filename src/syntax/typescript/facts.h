// What parsing a TypeScript file finds besides the tree. The tree is that of the JavaScript that
// remains, with nodes for the few constructs that TypeScript turns into code.
#ifndef UNWAIT_SYNTAX_TYPESCRIPT_FACTS_H
#define UNWAIT_SYNTAX_TYPESCRIPT_FACTS_H

#include "base/unit.h"
#include "syntax/tree.h"

// A name whose declaration was erased.
typedef struct {
  Slice name;
  uint32_t at;     // somewhere in the declaration
  uint32_t block;  // where the braces around the declaration start
  bool is_at_top_level;
  bool is_value;     // declared with `declare`, so that something else provides it
  bool is_variable;  // a value that is no function, class, enum or namespace
  bool is_exported;
} ErasedName;

typedef struct TypeScriptFacts {
  Vec(ErasedName) erased_names;
  Offsets inserted_semicolons;  // the ends of the statements and fields that have no `;`
  // What needs more than erasing, inner nodes first: enums, namespaces, `export =`, and the
  // constructors, variables and parentheses that have FLAG_TYPESCRIPT.
  Nodes constructs;
  Nodes identifiers;  // all of them, and some that have become labels
  Vec(struct ModuleClause *) module_clauses;
  bool has_jsx;
  bool has_module_syntax;  // an `import` or `export` of any kind, erased or not
  bool is_module;          // the output is one; set by the lowering
} TypeScriptFacts;

// The name of `parameter`, if it is written as `private a` or the like; else NULL.
static inline Node *parameter_property_name(Node *parameter) {
  Node *name = parameter->kind == NODE_DEFAULT ? parameter->child[0] : parameter;
  return name->kind == NODE_IDENTIFIER && name->flags & FLAG_TYPESCRIPT ? name : NULL;
}

// Adds a range, which swallows those that it covers. It is quick if few come after it.
void erase_range(Arena *arena, Erasures *erased, Erasure range);

// Erases a declaration or a member, and its indentation if the line is left empty.
void erase_item(Arena *arena, Erasures *erased, Slice source, uint32_t start, uint32_t end);

// Erases `statements`, and the names in imports and exports that have FLAG_ELIDED. An import or
// export that is left empty goes too, and gets the flag.
void erase_elided(Unit *unit, const Nodes *statements);

// Gives a replacement to each erasure without which the code around it would read differently: a
// `;` where a statement would run on, and a space where a literal would.
void guard_erasures(Unit *unit);

#endif
