// Which declaration each variable in a function refers to.
#ifndef UNWAIT_BIND_SCOPES_H
#define UNWAIT_BIND_SCOPES_H

#include "syntax/tree.h"

typedef struct Scope Scope;

typedef enum {
  BINDING_PARAMETER,
  BINDING_ARGUMENTS,  // the implicit `arguments`
  BINDING_SELF,       // the name of a function expression or a class, seen from inside
  BINDING_VAR,
  BINDING_FUNCTION,
  BINDING_CATCH,
  BINDING_LET,    // classes too
  BINDING_CONST,  // `using` too
} BindingKind;

// One occurrence of a variable, which may be the one that declares it.
typedef struct Reference {
  struct Reference *next;  // in source order
  Node *identifier;
  // The outermost closure that holds this occurrence but not the declaration, or NULL.
  Scope *closure;
  bool inside_with;
} Reference;

typedef struct Binding {
  struct Binding *next;  // in its scope
  Slice name;
  BindingKind kind;
  Scope *scope;
  Node *identifier;  // its first declaration; NULL for BINDING_ARGUMENTS
  Reference *references;
  bool assigned;       // other than by a declaration
  bool redeclared;     // a parameter, or `arguments`, that the body declares again
  bool escapes;        // a function in a sloppy block, which is also copied to a `var`
  bool name_is_taken;  // in a block: the closure around it declares or uses another of this name
} Binding;

// A direct call of `eval`.
typedef struct {
  Node *call;
  Scope *scope;  // the innermost
} Eval;

// A closure is the scope of a function (parameters and body), a field's value or a static block.
struct Scope {
  Node *node;  // for `if (a) function f() {}`, the function is the node of two scopes
  Scope *outer;
  Scope *closure;  // the innermost, which may be this scope
  Binding *bindings;
  Vec(Scope *) blocks;  // of a closure: its inner scopes that declare something, in source order
  bool uses_this, uses_super;  // of a closure: in itself or in its arrows
  Vec(Eval) evals;             // of a closure: those anywhere inside
};

// The closures in `function`, itself included, each after those that it holds.
typedef Vec(Scope *) Closures;

// Resolves the variables in `function`, which must hold nothing hollow. Variables declared outside
// it get no binding. Leaves the nodes' `marks` and `data` alone.
Closures analyse_scopes(Arena *arena, Slice source, Node *function);

// What `scope` itself declares under `name`, or NULL.
Binding *find_binding(Arena *arena, Scope *scope, Slice name);

// The declarator, parameter list, catch clause, function or class that declares `identifier`. For
// the target of an assignment, it is that assignment.
Node *declaration_of(Node *identifier);

// Whether `node` is a function declaration that is scoped to a block, a `switch` or an `if`.
bool is_block_function(const Node *node);

#endif
