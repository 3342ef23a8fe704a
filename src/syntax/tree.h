// The compact syntax tree. It is close to ESTree, but keeps parentheses.
#ifndef UNWAIT_SYNTAX_TREE_H
#define UNWAIT_SYNTAX_TREE_H

#include "base/inline.h"
#include "base/slice.h"
#include "syntax/words.h"

// Each kind lists its children, which are in source order. `x?` may be NULL; `x*` is any number.
typedef enum {
  NODE_PROGRAM,  // statement*; covers the whole source

  // Statements. A statement's range includes its `;`, if it has one.
  NODE_BLOCK,                 // statement*; also a function's body
  NODE_EMPTY,                 //
  NODE_EXPRESSION_STATEMENT,  // expression
  NODE_VARIABLES,             // declarator*; `op` is a DeclarationKind; no `;` in a `for` head
  NODE_DECLARATOR,            // target, value?
  NODE_IF,                    // test, then, else?
  NODE_FOR,                   // init?, test?, update?, body
  NODE_FOR_IN,                // target or variables, subject, body
  NODE_FOR_OF,                // target or variables, subject, body; FLAG_ASYNC for `for await`
  NODE_WHILE,                 // test, body
  NODE_DO_WHILE,              // body, test
  NODE_SWITCH,                // subject, case*
  NODE_CASE,                  // test?, statement*
  NODE_TRY,                   // block, catch?, finally block?
  NODE_CATCH,                 // target?, block
  NODE_WITH,                  // object, body
  NODE_LABELLED,              // name, body
  NODE_BREAK,                 // name?
  NODE_CONTINUE,              // name?
  NODE_RETURN,                // value?
  NODE_THROW,                 // value
  NODE_DEBUGGER,              //
  NODE_IMPORT,                // identifier*: the local names it binds
  NODE_EXPORT,                // declaration
  NODE_EXPORT_DEFAULT,        // function or class with FLAG_DECLARATION, or expression
  NODE_EXPORT_LIST,           // identifier*: the local names; none if it has a `from`

  // TypeScript. `import a = b.c` is NODE_VARIABLES with FLAG_TYPESCRIPT.
  NODE_ENUM,               // identifier, enum member*
  NODE_ENUM_MEMBER,        // key, value?
  NODE_NAMESPACE,          // identifier, block; for `namespace A.B {}`, identifier, namespace
  NODE_EXPORT_ASSIGNMENT,  // expression: `export = a;`

  // Functions and classes.
  NODE_FUNCTION,      // identifier?, parameters, block; a method's starts at its `(`
  NODE_ARROW,         // NULL, parameters, block or expression
  NODE_PARAMETERS,    // (target | default | rest)*; includes the parentheses, if any
  NODE_CLASS,         // decorators?, identifier?, heritage?, class body
  NODE_CLASS_BODY,    // (method | field | static block)*; includes the braces
  NODE_METHOD,        // decorators?, key, function; in a class or an object; `op` is a MethodKind
  NODE_FIELD,         // decorators?, key, value?; includes its `;`, if it has one
  NODE_STATIC_BLOCK,  // block
  NODE_DECORATORS,  // expression*; those before `export` make the export and the class start there
  NODE_COMPUTED_KEY,  // expression; includes the brackets
  // Any other key is a name, a private name, a string or a number.

  // Expressions.
  NODE_IDENTIFIER,      // a variable, read, written or declared; `op` is a Word
  NODE_NAME,            // a property name or a label; `op` is a Word
  NODE_PRIVATE_NAME,    // `#x`
  NODE_THIS,            //
  NODE_SUPER,           //
  NODE_NEW_TARGET,      //
  NODE_IMPORT_META,     //
  NODE_IMPORT_CALL,     // expression*
  NODE_STRING,          //
  NODE_NUMBER,          // BigInts too
  NODE_REGEX,           //
  NODE_CONSTANT,        // `true`, `false` or `null`
  NODE_TEMPLATE,        // expression*: the substitutions
  NODE_TAGGED,          // tag, template
  NODE_ARRAY,           // (expression | spread)?*; a hole is NULL
  NODE_OBJECT,          // (property | method | spread)*
  NODE_PROPERTY,        // key?, value; shorthand has no key; also in patterns
  NODE_SPREAD,          // expression
  NODE_PARENTHESIZED,   // expression; not for the parentheses of `if`, `while`, `switch` or `with`
  NODE_MEMBER,          // object, name or private name
  NODE_INDEX,           // object, expression
  NODE_CALL,            // callee, arguments
  NODE_NEW,             // callee, arguments?
  NODE_ARGUMENTS,       // (expression | spread)*; includes the parentheses
  NODE_UNARY,           // operand; `op` is an Operator, as in the next four
  NODE_UPDATE,          // target; FLAG_PREFIX
  NODE_BINARY,          // left, right
  NODE_LOGICAL,         // left, right: `&&`, `||`, `??`
  NODE_ASSIGN,          // target, value; `op` is OP_NONE for `=`, OP_ADD for `+=`, and so on
  NODE_CONDITIONAL,     // test, then, else
  NODE_SEQUENCE,        // expression*
  NODE_AWAIT,           // operand
  NODE_YIELD,           // operand?; FLAG_DELEGATE
  NODE_JSX,             // (jsx | jsx expression | identifier)*: an element and what it evaluates;
                        // the identifiers are variables in its tags: `<A>`, `</A>`, `<a.b>`
  NODE_JSX_EXPRESSION,  // (expression | spread)?; includes the braces

  // Patterns. A target is an identifier or one of the first two; an assignment's may also be a
  // member, an index or parenthesized, and outside a pattern a call.
  NODE_ARRAY_PATTERN,   // (target | default | rest)?*; a hole is NULL
  NODE_OBJECT_PATTERN,  // (property | rest)*; a property's value is a target or a default
  NODE_DEFAULT,         // target, value
  NODE_REST,            // target

  NODE_HOLLOW,  // an expression or target that the skimmer hid; covers the hidden text
} NodeKind;

// Child slots of the kinds that have many.
enum { FUNCTION_NAME, FUNCTION_PARAMETERS, FUNCTION_BODY };
enum { CLASS_DECORATORS, CLASS_NAME, CLASS_HERITAGE, CLASS_BODY };
enum { MEMBER_DECORATORS, MEMBER_KEY, MEMBER_VALUE };  // of a method or field

typedef enum {
  DECLARE_VAR,
  DECLARE_LET,
  DECLARE_CONST,
  DECLARE_USING,
  DECLARE_AWAIT_USING,
} DeclarationKind;

typedef enum { METHOD_PLAIN, METHOD_GET, METHOD_SET, METHOD_CONSTRUCTOR } MethodKind;

// clang-format off
typedef enum {
  OP_NONE,
  OP_ADD, OP_SUBTRACT, OP_MULTIPLY, OP_DIVIDE, OP_REMAINDER, OP_POWER,
  OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_SHIFT_RIGHT_UNSIGNED, OP_BIT_AND, OP_BIT_OR, OP_BIT_XOR,
  OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL, OP_IN, OP_INSTANCEOF,
  OP_EQUAL, OP_NOT_EQUAL, OP_STRICT_EQUAL, OP_STRICT_NOT_EQUAL,
  OP_AND, OP_OR, OP_COALESCE,
  OP_NOT, OP_BIT_NOT, OP_PLUS, OP_MINUS, OP_TYPEOF, OP_VOID, OP_DELETE,
  OP_INCREMENT, OP_DECREMENT,
  OP_COUNT
} Operator;
// clang-format on

typedef enum {
  FLAG_ASYNC = 1 << 0,        // function, arrow, for-of
  FLAG_GENERATOR = 1 << 1,    // function
  FLAG_DECLARATION = 1 << 2,  // function, class
  FLAG_STRICT = 1 << 3,       // program, function, arrow: its code is strict, for whatever reason
  FLAG_MODULE = 1 << 4,     // program: declared a module, or has import, export or top-level await
  FLAG_STATIC = 1 << 5,     // method, field
  FLAG_OPTIONAL = 1 << 6,   // member, index, call: this link is written with `?.`
  FLAG_PREFIX = 1 << 7,     // update
  FLAG_DELEGATE = 1 << 8,   // yield
  FLAG_DIRECTIVE = 1 << 9,  // expression statement
  FLAG_BINDING = 1 << 10,   // identifier: this occurrence declares it
  FLAG_ASSIGNED = 1 << 11,  // identifier, member, index, call: written, not declared, here
  FLAG_ESCAPED = 1 << 12,   // identifier, name, private name: spelled with `\u`
  FLAG_ACCESSOR = 1 << 13,  // field: declared with `accessor`
  // identifier: a parameter property; method: a constructor that has some; variables: an `import`
  // alias; parenthesized: the source has none, but they are needed once a cast is erased
  FLAG_TYPESCRIPT = 1 << 14,
  FLAG_ELIDED = 1 << 15,  // an import or export, or a name in one, that is only of types
} NodeFlag;

// Arena-owned. A range starts at the node's first token and ends at its last, without comments.
typedef struct Node {
  uint8_t kind;  // NodeKind
  uint8_t op;
  uint16_t flags;
  uint32_t start, end;  // byte offsets in the source
  uint32_t index;       // in the parent's children
  uint32_t count;
  uint32_t marks;  // free for the pass that owns the tree; starts at 0
  void *data;      // likewise; starts at NULL
  struct Node *parent;
  struct Node *child[];
} Node;

typedef Vec(Node *) Nodes;

// Loops over the children of `node` that are not NULL.
#define node_each_child(each, node) \
  for (Node *each = node_child_from(node, 0); each; each = node_child_from(node, each->index + 1))

static inline Node *node_child_from(const Node *node, uint32_t index) {
  while (index < node->count && !node->child[index]) index++;
  return index < node->count ? node->child[index] : NULL;
}

// A walk over a subtree that meets each node twice, on entering and on leaving. It uses no stack,
// so depth is no concern.
//
//   for (Walk walk = walk_start(root); walk.node; walk_next(&walk))
typedef struct {
  Node *node;
  bool leaving;
  const Node *root;
} Walk;

static inline Walk walk_start(Node *root) {
  return (Walk){root, false, root};
}

// On entering: go on as if the node had been left already.
static inline void walk_skip(Walk *walk) {
  walk->leaving = true;
}

static inline void walk_next(Walk *walk) {
  Node *node = walk->node;
  if (walk->leaving && node == walk->root) {
    walk->node = NULL;
    return;
  }
  Node *around = walk->leaving ? node->parent : node;
  Node *next = node_child_from(around, walk->leaving ? node->index + 1 : 0);
  walk->node = next ? next : around;
  walk->leaving = !next;
}

// Nodes lie in memory in the order in which they end, and a large tree is in no cache. A pass over
// all of it calls this as it goes, for the nodes that it will soon come to.
ALWAYS_INLINE void prefetch_nodes_after(const Node *node) {
  enum { DISTANCE = 4096 };
  __builtin_prefetch((const char *)node + DISTANCE);
}

static inline Slice node_text(Slice source, const Node *node) {
  return slice_range(source, node->start, node->end);
}

static inline bool node_is_loop(const Node *node) {
  return node->kind >= NODE_FOR && node->kind <= NODE_DO_WHILE;
}

// `for...in` or `for...of`.
static inline bool node_is_for_each(const Node *node) {
  return node->kind == NODE_FOR_IN || node->kind == NODE_FOR_OF;
}

// Declarators, cases and `catch` clauses count; functions, classes, imports and exports do not.
static inline bool node_is_statement(const Node *node) {
  return node->kind <= NODE_DEBUGGER;
}

static inline bool node_is_primitive(const Node *node) {
  return node->kind == NODE_STRING || node->kind == NODE_NUMBER || node->kind == NODE_CONSTANT;
}

static inline bool node_is_pattern(const Node *node) {
  return node->kind == NODE_ARRAY_PATTERN || node->kind == NODE_OBJECT_PATTERN;
}

// `a.b` or `a[b]`.
static inline bool node_is_member(const Node *node) {
  return node->kind == NODE_MEMBER || node->kind == NODE_INDEX;
}

// Whether the callee of a `new` starts with `node`, so that a call in its place needs parentheses.
static inline bool node_heads_new(const Node *node) {
  while (node->index == 0 && (node_is_member(node->parent) || node->parent->kind == NODE_TAGGED)) {
    node = node->parent;
  }
  return node->index == 0 && node->parent->kind == NODE_NEW;
}

static inline bool node_is_function(const Node *node) {
  return node->kind == NODE_FUNCTION || node->kind == NODE_ARROW;
}

static inline bool node_is_closure(const Node *node) {
  return node_is_function(node) || node->kind == NODE_STATIC_BLOCK;
}

static inline bool node_is_field_value(const Node *node) {
  return node->parent->kind == NODE_FIELD && node->index == MEMBER_VALUE;
}

static inline bool node_is_function_declaration(const Node *node) {
  return node->kind == NODE_FUNCTION && node->flags & FLAG_DECLARATION;
}

static inline bool node_is_function_body(const Node *node) {
  return node->index == FUNCTION_BODY && node_is_function(node->parent);
}

static inline bool node_is_container(const Node *node) {
  return node->kind == NODE_ENUM || node->kind == NODE_NAMESPACE;
}

// Whether `block` is the body of a function, a static block or a namespace.
static inline bool node_is_closure_body(const Node *block) {
  NodeKind around = block->parent->kind;
  return node_is_function(block->parent) || around == NODE_STATIC_BLOCK || around == NODE_NAMESPACE;
}

static inline bool node_is_method_value(const Node *function) {
  return function->parent->kind == NODE_METHOD && function->index == MEMBER_VALUE;
}

static inline bool node_is_derived_constructor(const Node *node) {
  const Node *method = node->parent;
  return node->kind == NODE_FUNCTION && node_is_method_value(node) &&
         method->op == METHOD_CONSTRUCTOR && method->parent->parent->child[CLASS_HERITAGE];
}

// For a statement with FLAG_DIRECTIVE.
static inline bool node_is_use_strict(Slice source, const Node *directive) {
  Slice text = node_text(source, directive->child[0]);
  return slice_is(text, "\"use strict\"") || slice_is(text, "'use strict'");
}

// `node` with the parentheses that are around it.
static inline Node *node_with_parentheses(Node *node) {
  while (node->parent->kind == NODE_PARENTHESIZED) node = node->parent;
  return node;
}

static inline Node *node_without_parentheses(Node *node) {
  while (node->kind == NODE_PARENTHESIZED) node = node->child[0];
  return node;
}

// `statement` with the labels before it.
static inline Node *node_with_labels(Node *statement) {
  while (statement->parent->kind == NODE_LABELLED) statement = statement->parent;
  return statement;
}

// Whether `node` is a function declaration that is scoped to a block, a `switch` or an `if`.
static inline bool is_block_function(const Node *node) {
  if (!node_is_function_declaration(node)) return false;
  const Node *around = node_with_labels((Node *)node)->parent;
  if (around->kind == NODE_BLOCK) return !node_is_closure_body(around);
  return around->kind == NODE_CASE || around->kind == NODE_IF;
}

static inline Node *node_without_labels(Node *statement) {
  while (statement->kind == NODE_LABELLED) statement = statement->child[1];
  return statement;
}

// The spelling of an identifier, name or private name, with `\u` escapes decoded to UTF-8.
Slice node_name(Arena *arena, Slice source, const Node *node);

static inline bool is_direct_eval(const Node *node) {
  if (node->kind != NODE_CALL || node->flags & FLAG_OPTIONAL) return false;
  const Node *callee = node_without_parentheses(node->child[0]);
  return callee->kind == NODE_IDENTIFIER && callee->op == WORD_EVAL;
}

// The name that a name, an identifier or a string stands for as a key. Of a string's escapes, only
// `\u` is decoded.
Slice node_key_name(Arena *arena, Slice source, const Node *key);

// Whether `key`, which may be any key or NULL, is the name or string `name`.
bool node_key_is(Arena *arena, Slice source, const Node *key, const char *name);

// The identifiers that a declaration, a target or parameters declare, one by one: pass NULL for the
// first, and the last one for the next. A function or class declares only its name.
Node *node_next_binding(Node *declaration, Node *previous);

const char *operator_text(Operator op);

#endif
