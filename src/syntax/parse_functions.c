#include "syntax/lexical.h"
#include "syntax/parse_build.h"

// What the keywords among `parts` say of a function or a member.
static uint16_t modifier_flags(Parts parts) {
  static const uint16_t flags_of[TOKEN_END + 1] = {
      [TOKEN_ASYNC] = FLAG_ASYNC,
      [TOKEN_ASYNC_DECLARATION_START] = FLAG_ASYNC,
      [TOKEN_GENERATOR_STAR] = FLAG_GENERATOR,
      [TOKEN_STATIC] = FLAG_STATIC,
      [TOKEN_ACCESSOR] = FLAG_ACCESSOR,
  };
  uint16_t flags = 0;
  for (uint32_t i = 0; i < parts.count; i++) flags |= flags_of[parts.items[i].token];
  return flags;
}

static Node *new_function(Builder *builder, NodeKind kind, Parts parts, Node *parameters) {
  Node *function = new_node(builder, kind, parts, 3), *body = last_node(parts);
  set_child(function, FUNCTION_PARAMETERS, parameters);
  set_child(function, FUNCTION_BODY, body);
  if (body->kind == NODE_BLOCK && mark_directives(builder, body)) function->flags = FLAG_STRICT;
  vec_push(builder->arena, &builder->strict_scopes, function);
  return function;
}

static void set_name(Builder *builder, Node *owner, uint32_t index, const Part *name) {
  if (name->token != TOKEN_IDENTIFIER) return;
  convert_to_target(builder, name->node, TARGET_BINDING);
  set_child(owner, index, name->node);
}

Node *build_function(Builder *builder, Parts parts) {
  Node *function = new_function(builder, NODE_FUNCTION, parts, parts.items[parts.count - 2].node);
  function->flags |= modifier_flags(parts);
  set_name(builder, function, FUNCTION_NAME, &parts.items[parts.count - 3]);
  if (builder->typescript) note_parameter_properties(builder, function, function);
  return function;
}

Node *build_function_declaration(Builder *builder, Parts parts) {
  Node *function = build_function(builder, parts);
  function->flags |= FLAG_DECLARATION;
  return function;
}

Node *build_parameters(Builder *builder, Parts parts) {
  Node *parameters = gather(builder, NODE_PARAMETERS, parts, 0);
  convert_to_target(builder, parameters, TARGET_BINDING);
  return parameters;
}

// The arguments of `call`, which must be `async (...)`, as parameters.
static Node *async_parameters(Builder *builder, Node *call, const Part *arrow) {
  Node *callee = call->child[0], *parameters = call->child[1];
  bool async = callee->kind == NODE_IDENTIFIER && callee->op == WORD_ASYNC && !callee->flags;
  if (!async || call->flags || has_line_break(builder->source, callee->end, parameters->start)) {
    fail_at(builder, arrow->start, arrow->end, "unexpected `=>`");
  }
  parameters->kind = NODE_PARAMETERS;
  convert_to_target(builder, parameters, TARGET_BINDING);
  return parameters;
}

Node *build_arrow(Builder *builder, Parts parts) {
  Parts head = parts_range(parts, parts.count - 3, parts.count - 2);
  Node *parameters = head.items->node;
  bool async = parts.count == 4 || parameters->kind == NODE_CALL;
  if (parameters->kind == NODE_CALL) {
    parameters = async_parameters(builder, parameters, head.items + 1);
  } else if (parameters->kind != NODE_PARAMETERS) {
    parameters = build_parameters(builder, head);
  }
  Node *arrow = new_function(builder, NODE_ARROW, parts, parameters);
  if (async) arrow->flags |= FLAG_ASYNC;
  return arrow;
}

static Node *leading_decorators(Parts parts) {
  Node *first = parts.items[0].node;
  return first && first->kind == NODE_DECORATORS ? first : NULL;
}

Node *build_class(Builder *builder, Parts parts) {
  Node *node = new_node(builder, NODE_CLASS, parts, 4), *decorators = leading_decorators(parts);
  const Part *body = &parts.items[parts.count - 1];
  set_child(node, CLASS_DECORATORS, decorators);
  set_name(builder, node, CLASS_NAME, &parts.items[decorators ? 2 : 1]);
  if (parts.count > 3 && body[-2].token == TOKEN_EXTENDS)
    set_child(node, CLASS_HERITAGE, body[-1].node);
  set_child(node, CLASS_BODY, body->node);
  vec_push(builder->arena, &builder->strict_scopes, node);
  return node;
}

Node *build_class_declaration(Builder *builder, Parts parts) {
  Node *node = build_class(builder, parts);
  node->flags |= FLAG_DECLARATION;
  return node;
}

static Node *build_method(Builder *builder, Parts parts) {
  Parts tail = parts_range(parts, parts.count - 2, parts.count);
  Node *function = new_function(builder, NODE_FUNCTION, tail, tail.items[0].node);
  Node *method = new_node(builder, NODE_METHOD, parts, 3);
  uint16_t flags = modifier_flags(parts);
  function->flags |= flags & ~FLAG_STATIC;
  method->flags = flags & FLAG_STATIC;
  TokenKind before_key = parts.count > 3 ? tail.items[-2].token : TOKEN_END;
  if (before_key == TOKEN_GET) method->op = METHOD_GET;
  if (before_key == TOKEN_SET) method->op = METHOD_SET;
  set_child(method, MEMBER_DECORATORS, leading_decorators(parts));
  set_child(method, MEMBER_KEY, tail.items[-1].node);
  set_child(method, MEMBER_VALUE, function);
  return method;
}

Node *build_object_method(Builder *builder, Parts parts) {
  Node *method = build_method(builder, parts);
  if (builder->typescript) note_parameter_properties(builder, method, method->child[MEMBER_VALUE]);
  return method;
}

Node *build_class_method(Builder *builder, Parts parts) {
  Node *method = build_method(builder, parts);
  if (method->op == METHOD_PLAIN && !(method->flags & FLAG_STATIC) &&
      node_key_is(builder->arena, builder->source, method->child[MEMBER_KEY], "constructor")) {
    method->op = METHOD_CONSTRUCTOR;
  }
  if (builder->typescript) note_parameter_properties(builder, method, method->child[MEMBER_VALUE]);
  return method;
}

Node *build_field(Builder *builder, Parts parts) {
  Node *field = new_node(builder, NODE_FIELD, parts, 3);
  const Part *last = &parts.items[parts.count - 2];
  bool has_value = parts.count > 3 && last[-1].token == TOKEN_EQ;
  field->flags = modifier_flags(parts);
  set_child(field, MEMBER_DECORATORS, leading_decorators(parts));
  set_child(field, MEMBER_KEY, last[has_value ? -2 : 0].node);
  if (has_value) set_child(field, MEMBER_VALUE, last->node);
  return field;
}
