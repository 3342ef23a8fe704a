#include "syntax/tree.h"

Slice node_name(Arena *arena, Slice source, const Node *node) {
  Slice spelling = node_text(source, node);
  return node->flags & FLAG_ESCAPED ? decode_name(arena, spelling) : spelling;
}

Slice node_key_name(Arena *arena, Slice source, const Node *key) {
  if (key->kind != NODE_STRING) return node_name(arena, source, key);
  Slice contents = slice_range(source, key->start + 1, key->end - 1);
  return memchr(contents.data, '\\', contents.length) ? decode_name(arena, contents) : contents;
}

bool node_key_is(Arena *arena, Slice source, const Node *key, const char *name) {
  return key && (key->kind == NODE_NAME || key->kind == NODE_STRING) &&
         slice_is(node_key_name(arena, source, key), name);
}

// Whether `node`, whose parent is part of a declaration, may hold a name that it declares.
static bool holds_bindings(const Node *node) {
  switch (node->parent->kind) {
    case NODE_FUNCTION: return node->index == FUNCTION_NAME;
    case NODE_CLASS: return node->index == CLASS_NAME;
    case NODE_ENUM:
    case NODE_NAMESPACE:
    case NODE_DECLARATOR:
    case NODE_DEFAULT: return node->index == 0;
    case NODE_PROPERTY: return node->index == 1;
    default: return true;
  }
}

Node *node_next_binding(Node *declaration, Node *previous) {
  Walk walk = {previous ? previous : declaration, previous != NULL, declaration};
  for (; walk.node; walk_next(&walk)) {
    if (walk.leaving) continue;
    if (walk.node != declaration && !holds_bindings(walk.node)) {
      walk_skip(&walk);
    } else if (walk.node->kind == NODE_IDENTIFIER) {
      return walk.node;
    }
  }
  return NULL;
}

const char *operator_text(Operator op) {
  static const char *const texts[OP_COUNT] = {
      [OP_NONE] = "",
      [OP_ADD] = "+",
      [OP_SUBTRACT] = "-",
      [OP_MULTIPLY] = "*",
      [OP_DIVIDE] = "/",
      [OP_REMAINDER] = "%",
      [OP_POWER] = "**",
      [OP_SHIFT_LEFT] = "<<",
      [OP_SHIFT_RIGHT] = ">>",
      [OP_SHIFT_RIGHT_UNSIGNED] = ">>>",
      [OP_BIT_AND] = "&",
      [OP_BIT_OR] = "|",
      [OP_BIT_XOR] = "^",
      [OP_LESS] = "<",
      [OP_LESS_EQUAL] = "<=",
      [OP_GREATER] = ">",
      [OP_GREATER_EQUAL] = ">=",
      [OP_IN] = "in",
      [OP_INSTANCEOF] = "instanceof",
      [OP_EQUAL] = "==",
      [OP_NOT_EQUAL] = "!=",
      [OP_STRICT_EQUAL] = "===",
      [OP_STRICT_NOT_EQUAL] = "!==",
      [OP_AND] = "&&",
      [OP_OR] = "||",
      [OP_COALESCE] = "??",
      [OP_NOT] = "!",
      [OP_BIT_NOT] = "~",
      [OP_PLUS] = "+",
      [OP_MINUS] = "-",
      [OP_TYPEOF] = "typeof",
      [OP_VOID] = "void",
      [OP_DELETE] = "delete",
      [OP_INCREMENT] = "++",
      [OP_DECREMENT] = "--",
  };
  return texts[op];
}
