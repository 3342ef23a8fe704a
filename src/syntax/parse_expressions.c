#include "syntax/lexical.h"
#include "syntax/parse_errors.h"
#include "syntax/typescript/reader.h"

// `a ?? b || c` needs parentheses.
static bool clashes_with_logical(const Node *operand, Operator op) {
  return operand->kind == NODE_LOGICAL && (operand->op == OP_COALESCE) != (op == OP_COALESCE);
}

Node *build_binary(Builder *builder, Parts parts) {
  Operator op = parts.items[1].op;
  bool logical = op == OP_AND || op == OP_OR || op == OP_COALESCE;
  Node *node = join_two(builder, logical ? NODE_LOGICAL : NODE_BINARY, parts, parts.items[0].node,
                        parts.items[2].node);
  node->op = op;
  Node *left = node->child[0];
  if (op == OP_POWER && (left->kind == NODE_UNARY || left->kind == NODE_AWAIT)) {
    fail_on(builder, left, "before `**`, this needs parentheses around it");
  } else if (logical &&
             (clashes_with_logical(left, op) || clashes_with_logical(node->child[1], op))) {
    fail_on(builder, node, "`??` cannot be mixed with `&&` or `||` without parentheses");
  }
  return node;
}

Node *build_unary(Builder *builder, Parts parts) {
  Node *node = gather(builder, NODE_UNARY, parts, 0);
  Operator op = parts.items[0].op;
  node->op = op == OP_ADD ? OP_PLUS : op == OP_SUBTRACT ? OP_MINUS : op;
  return node;
}

Node *build_update(Builder *builder, Parts parts) {
  Node *node = gather(builder, NODE_UPDATE, parts, 0);
  bool prefix = !parts.items[0].node;
  node->op = parts.items[prefix ? 0 : 1].op;
  node->flags = prefix ? FLAG_PREFIX : 0;
  convert_to_target(builder, node->child[0], TARGET_SIMPLE);
  return node;
}

Node *build_assignment(Builder *builder, Parts parts) {
  Node *node = join_two(builder, NODE_ASSIGN, parts, parts.items[0].node, parts.items[2].node);
  node->op = parts.items[1].op;
  convert_to_target(builder, node->child[0], node->op == OP_NONE ? TARGET_ASSIGNED : TARGET_SIMPLE);
  return node;
}

Node *build_yield(Builder *builder, Parts parts) {
  Node *node = gather(builder, NODE_YIELD, parts, 1);
  node->flags = parts.count == 3 ? FLAG_DELEGATE : 0;
  return node;
}

static inline Node *build_link(Builder *builder, NodeKind kind, Parts parts) {
  Node *second = parts.items[parts.count - (kind == NODE_INDEX ? 2 : 1)].node;
  Node *node = join_two(builder, kind, parts, parts.items[0].node, second);
  node->flags = parts.items[1].token == TOKEN_QMARK_DOT ? FLAG_OPTIONAL : 0;
  return node;
}

Node *build_member(Builder *builder, Parts parts) {
  return build_link(builder, NODE_MEMBER, parts);
}

Node *build_index(Builder *builder, Parts parts) {
  return build_link(builder, NODE_INDEX, parts);
}

Node *build_call(Builder *builder, Parts parts) {
  return build_link(builder, NODE_CALL, parts);
}

Node *build_tagged(Builder *builder, Parts parts) {
  if (is_optional_chain(parts.items[0].node)) {
    fail_on(builder, last_node(parts), "a template cannot follow an optional chain");
  }
  return gather(builder, NODE_TAGGED, parts, 0);
}

Node *build_new(Builder *builder, Parts parts) {
  const Node *callee = parts.items[1].node;
  if (is_optional_chain(callee)) fail_on(builder, callee, "`new` cannot take an optional chain");
  while (node_is_member(callee)) callee = callee->child[0];
  if (callee->kind == NODE_IMPORT_CALL) fail_on(builder, callee, "`new` cannot take `import()`");
  return gather(builder, NODE_NEW, parts, 2);
}

static Node *build_meta_property(Builder *builder, NodeKind kind, Parts parts, const char *name) {
  if (!slice_is(node_text(builder->source, last_node(parts)), name)) {
    fail_on(builder, last_node(parts), arena_printf(builder->arena, "expected `%s`", name));
  }
  return new_node(builder, kind, parts, 0);
}

Node *build_new_target(Builder *builder, Parts parts) {
  return build_meta_property(builder, NODE_NEW_TARGET, parts, "target");
}

Node *build_import_meta(Builder *builder, Parts parts) {
  builder->has_module_syntax = true;
  return build_meta_property(builder, NODE_IMPORT_META, parts, "meta");
}

static void refuse_spreads(Builder *builder, const Node *list) {
  node_each_child (item, list) {
    if (item->kind == NODE_SPREAD)
      fail_at(builder, item->start, item->start + 3, "unexpected `...`");
  }
}

Node *build_import_call(Builder *builder, Parts parts) {
  Node *node = last_node(parts);
  node->kind = NODE_IMPORT_CALL;
  node->start = parts.items[0].start;
  refuse_spreads(builder, node);
  if (node->count < 1 || node->count > 2) {
    fail_on(builder, node, "`import()` takes one or two arguments");
  }
  return node;
}

// The grammar lets in all that arrow parameters may hold.
Node *build_group(Builder *builder, Parts parts) {
  if (builder->typescript && erase_parentheses_of_cast(builder, parts)) return parts.items[1].node;
  const Part *close = &parts.items[parts.count - 1];
  Node *node = new_node(builder, NODE_PARENTHESIZED, parts, 1);
  if (!close[-1].node) {
    fail_at(builder, close->start, close->end, "unexpected `)`, expected an expression");
    bool type_arguments =
        parts.items > builder->parts.items && parts.items[-1].token == TOKEN_RELATIONAL;
    if (type_arguments && !builder->typescript) builder->error.help = TYPESCRIPT_HELP;  // `f<T>()`
    return node;
  }
  Parts inside = parts_range(parts, 1, parts.count - 1);
  bool single = inside.count == 1;
  set_child(node, 0, single ? inside.items[0].node : gather(builder, NODE_SEQUENCE, inside, 0));
  refuse_spreads(builder, single ? node : node->child[0]);
  return node;
}

Node *build_array(Builder *builder, Parts parts) {
  uint32_t count = parts.items[parts.count - 2].node != NULL;
  for (uint32_t i = 0; i < parts.count; i++) count += parts.items[i].token == TOKEN_COMMA;
  Node *node = new_node(builder, NODE_ARRAY, parts, count);
  for (uint32_t i = 0, index = 0; i < parts.count; i++) {
    if (parts.items[i].node) set_child(node, index, parts.items[i].node);
    index += parts.items[i].token == TOKEN_COMMA;
  }
  return node;
}

// Early errors refuse `{a = 1}` if it never becomes a pattern.
Node *build_shorthand(Builder *builder, Parts parts) {
  Node *name = parts.items[0].node;
  if (name->kind == NODE_NAME) make_identifier(builder, name);
  Node *node = new_node(builder, NODE_PROPERTY, parts, 2);
  set_child(node, 1, parts.count == 1 ? name : gather(builder, NODE_DEFAULT, parts, 0));
  return node;
}

// `<A>` and `<a.b>` read a variable, and `<this.b>` reads `this`; `<a>` and `<A-b>` read nothing.
static void add_tag_variable(Builder *builder, Part *tag) {
  if (tag->token != TOKEN_JSX_NAME) return;
  Slice name = slice_range(builder->source, tag->start, tag->end);
  Slice first = slice_range(name, 0, word_end(name, 0));
  bool lower_case = (unsigned)(slice_at(name, 0) - 'a') < 26;
  bool variable = first.length == name.length ? !lower_case : name.data[first.length] == '.';
  if (!variable) return;
  bool is_this = word_of(first) == WORD_THIS;
  tag->node = new_node(builder, NODE_THIS, (Parts){tag, 1}, 0);
  tag->node->end = tag->start + first.length;
  tag->node->op = is_this ? WORD_NONE : word_of(first);
  if (!is_this) make_identifier(builder, tag->node);
}

Node *build_jsx_element(Builder *builder, Parts parts) {
  if (builder->typescript) builder->typescript->facts.has_jsx = true;
  Part *last = &vec_last(&builder->parts);
  add_tag_variable(builder, last - (parts.count - 2));
  add_tag_variable(builder, last - 1);
  return gather(builder, NODE_JSX, parts, 0);
}
