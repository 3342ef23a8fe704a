// Classes, private names, `super` and the methods of object literals.
#ifndef UNWAIT_LOWER_CLASSES_CLASSES_H
#define UNWAIT_LOWER_CLASSES_CLASSES_H

#include "lower/lowering.h"

// What a class may hold that ES2015 does not allow.
#define MEMBER_FEATURES \
  (FEATURE(CLASS_FIELDS) | FEATURE(PRIVATE_METHODS) | FEATURE(PRIVATE_IN) | FEATURE(STATIC_BLOCKS))

#define CLASS_FEATURES                                                               \
  (MEMBER_FEATURES | FEATURE(CLASSES) | FEATURE(SHORTHAND) | FEATURE(OBJECT_SUPER) | \
   FEATURE(NEW_TARGET))

// The private members of a class's instances, or its static ones. An object that has them has one
// record, with a property for each.
typedef struct PrivateStore {
  const char *name;    // of the function that finds an object's record; NULL if there are none
  const char *record;  // of the variables that hold one
  Text fields;         // their keys, as strings with commas between
  Text methods;        // likewise
  const Node *first_field;
  bool has_methods;
} PrivateStore;

// The `data` of a lowered private name, where it is declared and where it is used.
typedef struct {
  const Node *member;  // the first that declares it
  PrivateStore *store;
  const char *key;  // in the record
  bool is_read;     // other than to be called
} PrivateName;

// Where the fields of instances are initialised.
typedef enum {
  FIELDS_NONE,
  FIELDS_IN_CONSTRUCTOR,  // their values move there
  FIELDS_AS_CONSTRUCTOR,  // they stand together, and the class has no other constructor
  FIELDS_IN_FUNCTIONS,    // each run of them is a function, which the constructor calls
} FieldPlace;

// The `data` of a class's body, in a file that has a target.
typedef struct Class {
  struct Class *outer;
  Node *node, *body;
  Node *constructor;  // its function, or NULL
  Node *super_call;   // the constructor's only one, if that is sure to run once
  uint32_t super_calls;
  bool is_lowered;        // it loses its fields, private names and static blocks
  bool becomes_function;  // and the rest of its syntax
  bool is_enclosed;       // it is made in a function of ours, which has its variables
  bool has_method_marks;
  bool constructor_returns;
  bool uses_alias;
  FieldPlace fields;
  Map private_names;
  PrivateStore stores[2];  // by whether they are static
  // Variables. `name` may be hidden inside the class, and `alias` is not.
  const char *name, *alias, *prototype, *parent;
} Class;

static inline Class *class_of(const Node *member) {
  return member->parent->kind == NODE_CLASS_BODY ? member->parent->data : NULL;
}

static inline bool is_derived(const Class *class) {
  return class->node->child[CLASS_HERITAGE];
}

static inline bool is_static(const Node *member) {
  return member->kind == NODE_STATIC_BLOCK || member->flags & FLAG_STATIC;
}

static inline bool is_instance_field(const Node *member) {
  return member->kind == NODE_FIELD && !is_static(member);
}

static inline PrivateName *private_name_of(const Node *key) {
  return key->kind == NODE_PRIVATE_NAME ? key->data : NULL;
}

// The method, field or static block whose code has the `this` of `receiver`, or NULL.
static inline Node *member_of(const Scope *receiver) {
  Node *node = receiver->node;
  if (node->kind == NODE_FIELD || node->kind == NODE_STATIC_BLOCK) return node;
  return node->kind == NODE_FUNCTION && node_is_method_value(node) ? node->parent : NULL;
}

// The class whose constructor `closure` is, if that is lowered.
static inline Class *class_constructed_by(const Closure *closure) {
  const Node *member = member_of(closure->scope);
  Class *class = member ? class_of(member) : NULL;
  return class && class->is_lowered && class->constructor == closure->scope->node ? class : NULL;
}

// plan.c

// On entering `body`, and after all of `node`.
void enter_class(Printer *printer, Node *body);
void plan_class(Printer *printer, Node *node);
// Refuses a direct `eval` whose code may want what a class around it has lost.
void plan_class_eval(Printer *printer, const Node *call);

// Once the uses of variables have been studied: guards the name that the class of `scope` has
// inside.
void plan_class_name(Printer *printer, const Scope *scope);

// Whether the rule gives the anonymous `node` the name of its place.
bool is_enclosed_class(const Node *node);

// definitions.c

// For a class, and the other nodes of this folder that are not claimed for RULE_MEMBER.
PrintRule print_class_part;
// A name for `class` that holds anywhere inside it.
const char *alias_of(Class *class);
// Prints the comments and line breaks of `class` up to `offset`, and at least a space.
void advance_in_class(Printer *printer, const Class *class, uint32_t offset);
// Whether evaluating `value` runs none of the program's code.
bool is_pure(Printer *printer, Node *value);

// heads.c

// For a class that holds a suspension, and is printed in a function or a state machine.
void plan_suspending_class(Printer *printer, Node *class);
PrintRule print_strict_write;

// constructors.c

// On entering the closure of any function.
void enter_constructor(Printer *printer, Closure *closure);
void plan_super_call(Printer *printer, Node *call);
void plan_return(Printer *printer);
PrintRule print_super_call;

// Prints the constructor of a class that becomes a function.
void print_constructor(Printer *printer, Class *class);
// These go around the statements of any function.
void print_constructor_start(Printer *printer, Closure *closure);
void print_constructor_end(Printer *printer, const Closure *closure);
// Prints the constructor of a class that has none. Returns the member after those that it holds.
uint32_t print_default_constructor(Printer *printer, Class *class, uint32_t first_field);

// Whether `super()` is sure to have returned when `node`, in the constructor, runs.
bool follows_super_call(const Class *class, const Node *node);

// fields.c

FieldPlace choose_field_place(Printer *printer, const Class *class);
// Whether the value of the static `field` can be evaluated after the class, away from its line.
bool can_follow_class(const Printer *printer, const Node *field);

// The code that initialises fields, while it is printed.
typedef struct {
  Printer *printer;
  Class *class;
  const char *self;       // the object
  const char *separator;  // goes before the next expression
  uint8_t *declared;      // as in a Closure, for the function that the code is in
  const char *value;      // a temporary that its fields share, once one needs it
} Initialiser;

// Prints the expressions that give `self` all its fields, as a constructor has them.
void print_instance_fields(Initialiser *initialiser);
// Prints as statements, on their lines, the instance fields from member `first` on that stand
// together. Returns the member after them.
uint32_t print_run_of_fields(Initialiser *initialiser, uint32_t first);
// Prints the expression that defines `field`.
void print_field(Initialiser *initialiser, Node *field);
// Prints the expression that gives the object its record, if that is due before `field`, or with
// NULL, before all fields.
void print_new_record(Initialiser *initialiser, bool of_class, const Node *field);
// The name of the function that stands for a member or for the run that it starts.
const char *function_for(Printer *printer, const Node *member);

// members.c

void declare_private_name(Printer *printer, Class *class, Node *member);
void plan_private_name(Printer *printer, Node *node);
// Whether `super` is lowered in the code of `receiver`.
bool loses_super(Printer *printer, const Scope *receiver);
void plan_super(Printer *printer, Node *node);

// A member prints as a reference that can be read and assigned. This also prints calls of one, and
// `#x in`.
PrintRule print_class_member;
PrintRule print_home_object;

// methods.c

// Whether `method` is printed as a function expression.
bool becomes_function_value(const Printer *printer, const Node *method);
void plan_object_method(Printer *printer, Node *method);
PrintRule print_object_method;
// Prints the statement that defines `method`, of a class that becomes a function.
void print_method_definition(Printer *printer, Class *class, Node *method);
// Prints the statement that moves the private `method` from a class that stays one to its store.
void print_method_transfer(Printer *printer, Class *class, Node *method);
// An expression for the key of `member` as a string or symbol.
const char *key_text(Printer *printer, const Node *member);

// new_target.c

// False if `new.target` stays as it is.
bool plan_new_target(Printer *printer, Node *node);
PrintRule print_new_target, print_invoked;
// Prints a function expression that has been given a name, so that it can tell how it was called.
Precedence print_with_own_name(Printer *printer, Closure *closure);

#endif
