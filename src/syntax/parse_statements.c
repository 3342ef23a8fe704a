#include "syntax/lexical.h"
#include "syntax/parse_build.h"

Node *build_variables(Builder *builder, Parts parts) {
  static const uint8_t kinds[TOKEN_END] = {
      [TOKEN_VAR] = DECLARE_VAR,
      [TOKEN_LET] = DECLARE_LET,
      [TOKEN_CONST] = DECLARE_CONST,
      [TOKEN_USING] = DECLARE_USING,
      [TOKEN_AWAIT_USING] = DECLARE_AWAIT_USING,
  };
  Node *node = gather(builder, NODE_VARIABLES, parts, 0);
  node->op = kinds[parts.items[0].token];
  if (parts.items[0].op == WORD_IMPORT) note_import_alias(builder, node);
  return node;
}

Node *build_declarator(Builder *builder, Parts parts) {
  convert_to_target(builder, parts.items[0].node, TARGET_BINDING);
  return join_two(builder, NODE_DECLARATOR, parts, parts.items[0].node,
                  parts.count > 1 ? last_node(parts) : NULL);
}

Node *build_for(Builder *builder, Parts parts) {
  Node *node = new_node(builder, NODE_FOR, parts, 4);
  for (uint32_t i = 0, index = 0; i < parts.count; i++) {
    const Part *part = &parts.items[i];
    if (part->node) set_child(node, index, part->node);
    index += part->token == TOKEN_SEMI || part->token == TOKEN_RPAREN;
  }
  return node;
}

// `for (let.a of b)` and `for (async of b)` would read too much like something else.
static void check_for_of_start(Builder *builder, const Node *loop) {
  const Node *target = loop->child[0];
  if (target->kind == NODE_HOLLOW) return;
  Slice word =
      slice_range(builder->source, target->start, word_end(builder->source, target->start));
  bool bare = target->kind == NODE_IDENTIFIER && !(target->flags & FLAG_ESCAPED);
  if (slice_is(word, "let") || (bare && target->op == WORD_ASYNC && !(loop->flags & FLAG_ASYNC))) {
    fail_on(builder, target, "this target of `for...of` needs parentheses around it");
  }
}

Node *build_for_each(Builder *builder, Parts parts) {
  bool of = parts.items[parts.count - 4].token == TOKEN_OF;
  Node *node = gather(builder, of ? NODE_FOR_OF : NODE_FOR_IN, parts, 0);
  node->flags = parts.items[1].token == TOKEN_FOR_AWAIT ? FLAG_ASYNC : 0;
  if (node->child[0]->kind == NODE_VARIABLES) return node;
  convert_to_target(builder, node->child[0], TARGET_ASSIGNED);
  if (of) check_for_of_start(builder, node);
  return node;
}

Node *build_default_case(Builder *builder, Parts parts) {
  uint32_t count = 1;
  for (uint32_t i = 2; i < parts.count; i++) count += parts.items[i].node != NULL;
  Node *node = new_node(builder, NODE_CASE, parts, count);
  for (uint32_t i = 2, index = 1; index < count; i++) {
    if (parts.items[i].node) set_child(node, index++, parts.items[i].node);
  }
  return node;
}

Node *build_try(Builder *builder, Parts parts) {
  Node *node = gather(builder, NODE_TRY, parts, 3);
  if (!node->child[1]) {
    fail_at(builder, node->start, parts.items[0].end, "`try` needs a `catch` or a `finally`");
  } else if (node->child[1]->kind != NODE_CATCH) {
    set_child(node, 2, node->child[1]);
    set_child(node, 1, NULL);
  }
  return node;
}

Node *build_catch(Builder *builder, Parts parts) {
  Node *node = new_node(builder, NODE_CATCH, parts, 2);
  if (parts.count > 2) {
    convert_to_target(builder, parts.items[2].node, TARGET_BINDING);
    set_child(node, 0, parts.items[2].node);
  }
  set_child(node, 1, last_node(parts));
  return node;
}

static Node *build_with_label(Builder *builder, NodeKind kind, Parts parts) {
  Node *node = gather(builder, kind, parts, 1), *label = node->child[0];
  if (label && label->kind == NODE_IDENTIFIER) label->kind = NODE_NAME;
  return node;
}

Node *build_break(Builder *builder, Parts parts) {
  return build_with_label(builder, NODE_BREAK, parts);
}

Node *build_continue(Builder *builder, Parts parts) {
  return build_with_label(builder, NODE_CONTINUE, parts);
}

Node *build_labelled(Builder *builder, Parts parts) {
  return build_with_label(builder, NODE_LABELLED, parts);
}
