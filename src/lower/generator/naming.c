#include "lower/generator/naming.h"

#include "lower/generator/parts.h"

// Whether only running the program tells which property `key` names.
static bool is_dynamic_key(Slice source, const Node *key) {
  return key->kind == NODE_COMPUTED_KEY && !is_well_known_symbol(node_text(source, key));
}

// before:  [k]
// after:   [key1 = key(k)]
static const char *store_key(Rewriter *rewriter, Node *key) {
  if (!key->data) {
    const char *variable = key_variable(rewriter, key);
    replace(rewriter, key->start, key->start + 1, "[", variable, " = ",
            helper(rewriter, HELPER_KEY), "(");
    insert(rewriter, key->end - 1, ")");
    key->data = (void *)variable;
  }
  return key->data;
}

bool is_proto_key(Slice source, const Node *key) {
  uint32_t quote = key->kind == NODE_STRING;
  return slice_is(slice_range(source, key->start + quote, key->end - quote), "__proto__");
}

const char *key_value(Rewriter *rewriter, Node *key) {
  if (is_dynamic_key(rewriter->source, key)) return store_key(rewriter, key);
  switch (key->kind) {
    case NODE_COMPUTED_KEY:
      return source_of(rewriter, &(Node){.start = key->start + 1, .end = key->end - 1});
    case NODE_STRING:
    case NODE_NUMBER: return source_of(rewriter, key);
    default: return join(rewriter, "\"", source_of(rewriter, key), "\"");
  }
}

static Node *naming_node(Slice source, const Node *value) {
  Node *parent = value->parent;
  bool is_logical = parent->op == OP_AND || parent->op == OP_OR || parent->op == OP_COALESCE;
  switch (parent->kind) {
    case NODE_ASSIGN:
    case NODE_DECLARATOR:
    case NODE_DEFAULT:
      if (parent->kind == NODE_ASSIGN && parent->op != OP_NONE && !is_logical) return NULL;
      return parent->child[0]->kind == NODE_IDENTIFIER ? parent->child[0] : NULL;
    case NODE_PROPERTY: return is_proto_key(source, parent->child[0]) ? NULL : parent->child[0];
    case NODE_METHOD:
    case NODE_FIELD: return parent->child[MEMBER_KEY];
    default: return NULL;
  }
}

const char *inferred_name(Rewriter *rewriter, Node *value) {
  value = node_with_parentheses(value);
  if (value->parent->kind == NODE_EXPORT_DEFAULT) return "\"default\"";
  Node *name = naming_node(rewriter->source, value);
  return name ? key_value(rewriter, name) : NULL;
}
