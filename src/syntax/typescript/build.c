// The nodes that only TypeScript has, and the rules that leave none.
#include "syntax/parse_build.h"
#include "syntax/typescript/reader.h"

static Node *add_construct(Builder *builder, Node *node) {
  vec_push(builder->arena, &builder->typescript->facts.constructs, node);
  return node;
}

static Node *imply_parentheses(Builder *builder, Parts parts) {
  Node *node = gather(builder, NODE_PARENTHESIZED, parts, 0);
  node->flags = FLAG_TYPESCRIPT;
  return add_construct(builder, node);
}

static void note_cast(Builder *builder, Node *operand) {
  if (operand->kind == NODE_PRIVATE_NAME)
    fail_on(builder, operand, "a private name cannot be cast");
  builder->last_cast = operand;
}

Node *build_cast(Builder *builder, Parts parts) {
  note_cast(builder, last_node(parts));
  return parts.items[0].op ? imply_parentheses(builder, parts) : last_node(parts);
}

// `a + b as T * c` multiplies the sum.
Node *build_as(Builder *builder, Parts parts) {
  Node *operand = parts.items[0].node;
  note_cast(builder, operand);
  bool is_loose =
      operand->kind == NODE_BINARY || operand->kind == NODE_UNARY || operand->kind == NODE_AWAIT;
  return parts.items[1].op && is_loose ? imply_parentheses(builder, parts_range(parts, 0, 1))
                                       : operand;
}

// Whether `node` means the same without parentheses wherever it stands, but after `new` or `@`.
static bool is_plain_path(const Node *node) {
  enum { LONGEST = 16 };
  for (uint32_t length = 0; node_is_member(node) || node->kind == NODE_CALL;
       node = node->child[0]) {
    if (node->flags & FLAG_OPTIONAL || ++length > LONGEST) return false;
  }
  return node->kind == NODE_THIS ||
         (node->kind == NODE_IDENTIFIER && word_is_plain_in_javascript(node->op));
}

bool erase_parentheses_of_cast(Builder *builder, Parts parts) {
  const Part *open = parts.items, *close = open + 2;
  const Node *inner = open[1].node;
  if (parts.count != 3 || inner != builder->last_cast || !is_plain_path(inner)) return false;
  TokenKind before = open > builder->parts.items ? open[-1].token : TOKEN_END;
  if (before == TOKEN_NEW || before == TOKEN_AT ||
      has_line_break(builder->source, open->end, inner->start) ||
      has_line_break(builder->source, inner->end, close->start)) {
    return false;
  }
  Erasures *erased = &builder->typescript->erased;
  erase_range(builder->arena, erased, (Erasure){.start = open->start, .end = open->end});
  erase_range(builder->arena, erased, (Erasure){.start = close->start, .end = close->end});
  return true;
}

Node *build_overload(Builder *builder, Parts parts) {
  TypeScriptScan *scan = builder->typescript;
  erase_item(builder->arena, &scan->erased, builder->source, parts.items[0].start,
             parts.items[parts.count - 1].end);
  Nodes *identifiers = &scan->facts.identifiers;
  while (identifiers->count && vec_last(identifiers)->start >= parts.items[0].start)
    identifiers->count--;
  Nodes *constructs = &scan->facts.constructs;
  while (constructs->count && vec_last(constructs)->start >= parts.items[0].start)
    constructs->count--;
  if (parts.items[0].token == TOKEN_EXPORT && !builder->namespace_depth) {
    scan->facts.has_module_syntax = true;
  }
  return NULL;
}

Node *build_enum(Builder *builder, Parts parts) {
  convert_to_target(builder, parts.items[1].node, TARGET_BINDING);
  return add_construct(builder, gather(builder, NODE_ENUM, parts, 0));
}

Node *build_enum_member(Builder *builder, Parts parts) {
  Node *member = gather(builder, NODE_ENUM_MEMBER, parts, 2), *key = member->child[0];
  const Node *name = key->kind == NODE_COMPUTED_KEY ? key->child[0] : key;
  bool is_plain_template = name->kind == NODE_TEMPLATE && !name->count;
  if (name->kind != NODE_NAME && name->kind != NODE_STRING && !is_plain_template) {
    fail_on(builder, key, "an enum's member must be named by a word or a string");
  }
  return member;
}

// An alias that is not exported does not make its namespace a value.
static bool leaves_code(const Node *block) {
  node_each_child (statement, block) {
    if (statement->kind != NODE_VARIABLES || !(statement->flags & FLAG_TYPESCRIPT)) return true;
  }
  return false;
}

// Whether `block`, which has just ended, has a `declare` of its own.
static bool declares_value(const TypeScriptFacts *facts, const Node *block) {
  for (uint32_t i = facts->erased_names.count; i--;) {
    const ErasedName *name = &facts->erased_names.items[i];
    if (name->block == block->start && name->is_value) return true;
    if (name->at < block->start) break;
  }
  return false;
}

// A namespace of types alone is erased.
static Node *erase_namespace(Builder *builder, Parts parts) {
  TypeScriptFacts *facts = &builder->typescript->facts;
  const Node *name = parts.items[1].node;
  ErasedName erased = {.name = node_name(builder->arena, builder->source, name),
                       .at = last_node(parts)->end - 1,
                       .is_at_top_level = !builder->namespace_depth};
  vec_push(builder->arena, &facts->erased_names, erased);
  return build_overload(builder, parts);
}

// `namespace A.B {}` is A around B.
Node *build_namespace(Builder *builder, Parts parts) {
  builder->namespace_depth--;
  Node *inner = last_node(parts);
  if (!leaves_code(inner) && !declares_value(&builder->typescript->facts, inner)) {
    return erase_namespace(builder, parts);
  }
  for (uint32_t i = parts.count; i > 2;) {
    i -= 2;
    Node *node =
        new_node(builder, NODE_NAMESPACE, parts_range(parts, i > 1 ? i : 0, parts.count), 2);
    convert_to_target(builder, parts.items[i].node, TARGET_BINDING);
    set_child(node, 0, parts.items[i].node);
    set_child(node, 1, inner);
    inner = add_construct(builder, node);
  }
  return inner;
}

Node *build_export_assignment(Builder *builder, Parts parts) {
  if (builder->namespace_depth) {
    fail_at(builder, parts.items[0].start, parts.items[0].end,
            "`export =` must be at the top level");
  }
  builder->typescript->facts.has_module_syntax = true;
  return add_construct(builder, gather(builder, NODE_EXPORT_ASSIGNMENT, parts, 0));
}

void note_import_alias(Builder *builder, Node *variables) {
  const Node *target = variables->child[0]->child[1];
  while (target->kind == NODE_MEMBER) target = target->child[0];
  bool is_valid = variables->op == DECLARE_CONST ? variables->child[0]->child[1]->kind == NODE_CALL
                                                 : target->kind == NODE_IDENTIFIER;
  if (!is_valid || variables->count > 1) {
    fail_on(builder, variables, "an alias must be one name for a path or for `require(...)`");
  }
  if (variables->op == DECLARE_CONST) builder->typescript->facts.has_module_syntax = true;
  variables->flags |= FLAG_TYPESCRIPT;
  add_construct(builder, variables);
}

void note_parameter_properties(Builder *builder, Node *owner, const Node *function) {
  node_each_child (parameter, function->child[FUNCTION_PARAMETERS]) {
    if (!parameter_property_name(parameter)) continue;
    if (owner->kind != NODE_METHOD || owner->op != METHOD_CONSTRUCTOR) {
      fail_on(builder, parameter, "only a constructor's parameter can be a property");
    }
    owner->flags |= FLAG_TYPESCRIPT;
    add_construct(builder, owner);
    return;
  }
}

void build_typescript_token(Builder *builder, const Token *token) {
  uint32_t start = token->start, end = token->end;
  if (token->kind == TOKEN_AUTOMATIC_SEMICOLON) {
    start = end = vec_last(&builder->parts).end;
    vec_push(builder->arena, &builder->typescript->facts.inserted_semicolons, end);
  }
  builder->namespace_depth += token->kind == TOKEN_NAMESPACE;
  if (token->kind == TOKEN_ANNOTATION) return;
  build_token(builder, token, start, end);
  if (token->kind == TOKEN_IDENTIFIER) make_identifier(builder, vec_last(&builder->parts).node);
}
