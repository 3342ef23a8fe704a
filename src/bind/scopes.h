// The binder: which declaration each variable refers to, and what each function uses of the code
// around it. It keeps its results in the nodes' `data`.
#ifndef UNWAIT_BIND_SCOPES_H
#define UNWAIT_BIND_SCOPES_H

#include "base/map.h"
#include "base/unit.h"
#include "syntax/tree.h"

typedef struct Scope Scope;
typedef struct Binding Binding;

typedef enum {
  BINDING_PARAMETER,
  BINDING_ARGUMENTS,  // the implicit `arguments`
  BINDING_SELF,       // the name of a function expression or a class, seen from inside
  BINDING_VAR,
  BINDING_FUNCTION,
  BINDING_IMPORT,
  BINDING_CATCH,
  BINDING_LET,    // classes too
  BINDING_CONST,  // `using` too
} BindingKind;

// One occurrence of a variable, which may be the one that declares it: an identifier's `data`.
typedef struct Reference {
  struct Reference *next;  // of its binding, in source order
  Node *identifier;
  Binding *binding;  // NULL for a global
  // The outermost closure that holds this occurrence but not the declaration, or NULL.
  Scope *closure;
  bool inside_with;
  bool may_be_early;  // it may run before the declaration; set by find_early_uses()
} Reference;

struct Binding {
  Binding *next;  // in its scope
  Slice name;
  Scope *scope;
  Node *identifier;  // its first declaration; NULL for BINDING_ARGUMENTS
  Node *function;    // the last function declaration that gives it a value, or NULL
  // The name of a function or a class, where that is declared, has a Reference but is not listed.
  Reference *references;
  void *lowered;  // free for the lowering
  uint8_t kind;   // BindingKind
  bool assigned;  // other than by its one declaration
  bool captured;  // a closure uses it
  bool assigned_in_closure;
  bool redeclared;     // a parameter, or `arguments`, that the body declares again
  bool escapes;        // a function in a sloppy block, which is also copied to a `var` in use
  bool is_confined;    // one that a declaration around its block keeps from that
  bool is_in_doubt;    // the order in the source does not show that each use follows it
  bool name_is_taken;  // in a block: the closure around it declares or uses another of this name
};

// A direct call of `eval`.
typedef struct {
  Node *call;
  Scope *scope;  // the innermost
} Eval;

// What an arrow takes from the code around it.
typedef enum {
  USES_THIS = 1 << 0,
  USES_ARGUMENTS = 1 << 1,
  USES_NEW_TARGET = 1 << 2,
  USES_SUPER_PROPERTY = 1 << 3,
  USES_SUPER_CALL = 1 << 4,
  USES_EVAL = 1 << 5,  // a direct one, which may use any of them
} Use;

// A closure is the scope of the program, a function (parameters and body), a field's value or a
// static block. It is the `data` of its node; so is the scope of a block, a loop, a `switch`, a
// `catch` or a class, if that declares anything.
struct Scope {
  Node *node;  // for `if (a) function f() {}`, the function is the node of two scopes
  Scope *outer;
  Scope *closure;   // the innermost, which may be this scope
  Scope *receiver;  // the innermost closure that is no arrow, and so has its own `this`
  Binding *bindings;
  Map by_name;    // once it has been searched
  void *lowered;  // free for the lowering
  bool is_strict;
  bool repeats;  // it is in a loop of its closure, or is one

  // Of a closure.
  bool has_simple_parameters;
  bool has_doubts;             // one of its bindings, or of its blocks', is in doubt
  bool declares_special_name;  // likewise, `arguments` or `yield`
  bool has_resources;          // it declares something with `using`
  uint8_t uses;                // Use: in itself or in its arrows
  uint32_t suspensions;        // its own `await`, `yield`, `for await` and `await using`
  Node *first_await;
  Nodes suspending_in_blocks;  // the async functions and generators that its blocks declare
  Vec(Scope *) blocks;         // its inner scopes that declare something, in source order
  Vec(Eval) evals;             // those anywhere inside
};

// Every name that a variable has, as a hash table.
typedef struct {
  struct Name **slots;
  uint32_t count, capacity;
} Names;

// A function, a static block, a field's value or a class's body, and where its nodes start in
// `notable`.
typedef struct {
  Node *node;
  uint32_t first_notable;
} Opening;

typedef struct {
  Scope *top;
  Names names;
  Nodes notable;          // all but the program and what is plain (plain.h), each after its parts
  Vec(Opening) openings;  // in source order
} Bindings;

// Binds `program`, and reports the names that it declares twice. If the tree is hollow, only what
// is declared in a function that was kept whole is sure to be right.
Bindings bind_program(Unit *unit, Node *program);

// The same, and also reports the other early errors (early_errors.h) and lists the notable nodes.
Bindings bind_and_check(Unit *unit, Node *program, bool skimmed);

static inline Binding *binding_of(const Node *identifier) {
  return identifier->data ? ((const Reference *)identifier->data)->binding : NULL;
}

// The innermost scope that `node` is in.
Scope *scope_around(const Node *node);

// What `scope` itself declares under `name`, or NULL.
Binding *find_binding(Arena *arena, Scope *scope, Slice name);

// What `name` means in `scope`, or NULL for a global.
Binding *look_up(Arena *arena, Scope *scope, Slice name);

// Whether the program declares or uses a variable of this name anywhere.
bool has_variable_named(const Bindings *bindings, Slice name);

// Whether a variable of this name, whatever it refers to, stands in [start, end).
bool mentions(const Bindings *bindings, Slice name, uint32_t start, uint32_t end);

// The declarator, parameter list, catch clause, import, function or class that declares
// `identifier`. For the target of an assignment, it is that assignment.
Node *declaration_of(Node *identifier);

// Whether each parameter is a plain name.
bool has_simple_parameters(const Node *function);

#endif
