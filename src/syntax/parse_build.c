#include "syntax/parse_build.h"

enum { MAX_SYMBOLS = 256 };

// A rule with a `kind` is gathered as it is. One with neither that nor `build` makes no node.
typedef struct {
  RuleBuilder *build;
  uint8_t kind, slots;
} Recipe;

static const Recipe recipes[MAX_SYMBOLS] = {
    [RULE_STATEMENT_BLOCK] = {.kind = NODE_BLOCK},
    [RULE_EMPTY_STATEMENT] = {.kind = NODE_EMPTY},
    [RULE_EXPRESSION_STATEMENT] = {.kind = NODE_EXPRESSION_STATEMENT},
    [RULE_VARIABLE_DECLARATION] = {.build = build_variables},
    [RULE_LEXICAL_DECLARATION] = {.build = build_variables},
    [RULE_FOR_DECLARATION] = {.build = build_variables},
    [RULE_DECLARATOR] = {.build = build_declarator},
    [RULE_IF_STATEMENT] = {.kind = NODE_IF, .slots = 3},
    [RULE_FOR_STATEMENT] = {.build = build_for},
    [RULE_FOR_EACH_STATEMENT] = {.build = build_for_each},
    [RULE_WHILE_STATEMENT] = {.kind = NODE_WHILE},
    [RULE_DO_STATEMENT] = {.kind = NODE_DO_WHILE},
    [RULE_SWITCH_STATEMENT] = {.kind = NODE_SWITCH},
    [RULE_SWITCH_CASE] = {.kind = NODE_CASE},
    [RULE_SWITCH_DEFAULT] = {.build = build_default_case},
    [RULE_TRY_STATEMENT] = {.build = build_try},
    [RULE_CATCH_CLAUSE] = {.build = build_catch},
    [RULE_WITH_STATEMENT] = {.kind = NODE_WITH},
    [RULE_LABELED_STATEMENT] = {.build = build_labelled},
    [RULE_BREAK_STATEMENT] = {.build = build_break},
    [RULE_CONTINUE_STATEMENT] = {.build = build_continue},
    [RULE_RETURN_STATEMENT] = {.kind = NODE_RETURN, .slots = 1},
    [RULE_THROW_STATEMENT] = {.kind = NODE_THROW},
    [RULE_DEBUGGER_STATEMENT] = {.kind = NODE_DEBUGGER},
    [RULE_IMPORT_STATEMENT] = {.build = build_import},
    [RULE_IMPORT_SPECIFIER] = {.build = build_import_specifier},
    [RULE_EXPORT_DECLARATION] = {.build = build_export},
    [RULE_EXPORT_DEFAULT] = {.build = build_export_default},
    [RULE_EXPORT_LIST] = {.build = build_export_list},

    [RULE_FUNCTION_DECLARATION] = {.build = build_function_declaration},
    [RULE_FUNCTION_EXPRESSION] = {.build = build_function},
    [RULE_PARAMETERS] = {.build = build_parameters},
    [RULE_ARROW_FUNCTION] = {.build = build_arrow},
    [RULE_ARROW_PARAMETERS] = {.build = build_parameters},
    [RULE_CLASS_DECLARATION] = {.build = build_class_declaration},
    [RULE_CLASS_EXPRESSION] = {.build = build_class},
    [RULE_CLASS_BODY] = {.kind = NODE_CLASS_BODY},
    [RULE_CLASS_METHOD] = {.build = build_class_method},
    [RULE_OBJECT_METHOD] = {.build = build_object_method},
    [RULE_FIELD] = {.build = build_field},
    [RULE_STATIC_BLOCK] = {.kind = NODE_STATIC_BLOCK},
    [RULE_COMPUTED_KEY] = {.kind = NODE_COMPUTED_KEY},
    [RULE_DECORATORS] = {.kind = NODE_DECORATORS},
    [RULE_DECORATOR_MEMBER] = {.build = build_member},
    [RULE_DECORATOR_CALL] = {.build = build_call},

    [RULE_SEQUENCE_EXPRESSION] = {.kind = NODE_SEQUENCE},
    [RULE_CONDITIONAL] = {.kind = NODE_CONDITIONAL},
    [RULE_ASSIGNMENT] = {.build = build_assignment},
    [RULE_YIELD_EXPRESSION] = {.build = build_yield},
    [RULE_BINARY] = {.build = build_binary},
    [RULE_UNARY] = {.build = build_unary},
    [RULE_AWAIT_EXPRESSION] = {.kind = NODE_AWAIT},
    [RULE_UPDATE] = {.build = build_update},
    [RULE_MEMBER] = {.build = build_member},
    [RULE_INDEX] = {.build = build_index},
    [RULE_TAGGED] = {.build = build_tagged},
    [RULE_CALL] = {.build = build_call},
    [RULE_NEW_EXPRESSION] = {.build = build_new},
    [RULE_NEW_TARGET] = {.build = build_new_target},
    [RULE_IMPORT_META] = {.build = build_import_meta},
    [RULE_IMPORT_CALL] = {.build = build_import_call},
    [RULE_ARGUMENTS] = {.kind = NODE_ARGUMENTS},
    [RULE_GROUP] = {.build = build_group},
    [RULE_SPREAD] = {.kind = NODE_SPREAD},
    [RULE_ARRAY] = {.build = build_array},
    [RULE_OBJECT] = {.kind = NODE_OBJECT},
    [RULE_PROPERTY] = {.kind = NODE_PROPERTY},
    [RULE_SHORTHAND] = {.build = build_shorthand},
    [RULE_TEMPLATE] = {.kind = NODE_TEMPLATE},
    [RULE_JSX_ELEMENT] = {.build = build_jsx_element},
    [RULE_JSX_SPREAD] = {.kind = NODE_JSX_EXPRESSION},
    [RULE_JSX_VALUE] = {.kind = NODE_JSX_EXPRESSION},
    [RULE_JSX_CHILD] = {.kind = NODE_JSX_EXPRESSION, .slots = 1},

    [RULE_FUNCTION_OVERLOAD] = {.build = build_overload},
    [RULE_METHOD_OVERLOAD] = {.build = build_overload},
    [RULE_EXPORT_ASSIGNMENT] = {.build = build_export_assignment},
    [RULE_ENUM_DECLARATION] = {.build = build_enum},
    [RULE_ENUM_MEMBER] = {.build = build_enum_member},
    [RULE_NAMESPACE_DECLARATION] = {.build = build_namespace},
    [RULE_TYPED_DEFAULT] = {.build = build_assignment},
    [RULE_TYPED_REST] = {.kind = NODE_SPREAD},
    [RULE_CAST_EXPRESSION] = {.build = build_cast},
    [RULE_GENERIC_ARROW] = {.build = build_cast},
    [RULE_AS_EXPRESSION] = {.build = build_as},
};

static const uint8_t leaf_kinds[TOKEN_END] = {
    [TOKEN_IDENTIFIER] = NODE_IDENTIFIER,
    [TOKEN_NAME] = NODE_NAME,
    [TOKEN_PRIVATE_NAME] = NODE_PRIVATE_NAME,
    [TOKEN_NUMBER] = NODE_NUMBER,
    [TOKEN_STRING] = NODE_STRING,
    [TOKEN_REGEX] = NODE_REGEX,
    [TOKEN_CONSTANT] = NODE_CONSTANT,
    [TOKEN_THIS] = NODE_THIS,
    [TOKEN_SUPER] = NODE_SUPER,
};

void fail_at(Builder *builder, uint32_t start, uint32_t end, const char *message) {
  if (!builder->error.message) builder->error = (SyntaxError){start, end, message, NULL};
}

Node *gather(Builder *builder, NodeKind kind, Parts parts, uint32_t slots) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < parts.count; i++) count += parts.items[i].node != NULL;
  Node *node = new_node(builder, kind, parts, count > slots ? count : slots);
  for (uint32_t i = 0, index = 0; index < count; i++) {
    if (parts.items[i].node) set_child(node, index++, parts.items[i].node);
  }
  return node;
}

void build_token(Builder *builder, const Token *token, Place place) {
  if (builder->typescript && !note_typescript_token(builder, token, &place)) return;
  Node *node = NULL;
  NodeKind kind = leaf_kinds[token->kind];
  if (kind) {
    if (place.hollow && (kind == NODE_IDENTIFIER || kind == NODE_NAME)) kind = NODE_HOLLOW;
    node = new_node(builder, kind, (Parts){&(Part){.start = place.start, .end = place.end}, 1}, 0);
    node->op = token->op;
    node->flags = (token->escaped ? FLAG_ESCAPED : 0) | (token->is_property ? FLAG_TYPESCRIPT : 0);
  }
  vec_push(builder->arena, &builder->parts,
           (Part){node, place.start, place.end, token->kind, token->op});
}

void build_rule(Builder *builder, unsigned rule, uint32_t first) {
  const Recipe *recipe = &recipes[rule];
  if (!recipe->build && !recipe->kind) return;
  Parts parts = {builder->parts.items + first, builder->parts.count - first};
  Node *node = recipe->build ? recipe->build(builder, parts)
                             : gather(builder, recipe->kind, parts, recipe->slots);
  Part *part = &builder->parts.items[first];
  *part = node ? (Part){node, node->start, node->end, TOKEN_END, 0}
               : (Part){NULL, part->start, vec_last(&builder->parts).end, TOKEN_END, 0};
  builder->parts.count = first + 1;
}

bool mark_directives(const Builder *builder, Node *body) {
  bool strict = false;
  node_each_child (statement, body) {
    if (statement->kind != NODE_EXPRESSION_STATEMENT || statement->child[0]->kind != NODE_STRING) {
      break;
    }
    statement->flags |= FLAG_DIRECTIVE;
    strict = strict || node_is_use_strict(builder->source, statement);
  }
  return strict;
}

// From the last to the first, each scope comes right before those inside it.
static void spread_strictness(Builder *builder, const Node *program) {
  uint32_t strict_from = program->flags & FLAG_STRICT ? 0 : UINT32_MAX;
  while (builder->strict_scopes.count) {
    Node *scope = vec_pop(&builder->strict_scopes);
    if (scope->start >= strict_from) {
      if (scope->kind != NODE_CLASS) scope->flags |= FLAG_STRICT;
    } else {
      bool strict = scope->kind == NODE_CLASS || scope->flags & FLAG_STRICT;
      strict_from = strict ? scope->start : UINT32_MAX;
    }
  }
}

Node *build_program(Builder *builder, bool is_module) {
  vec_push(builder->arena, &builder->parts, (Part){.end = builder->source.length});
  Parts parts = {builder->parts.items, builder->parts.count};
  Node *program = gather(builder, NODE_PROGRAM, parts, 0);
  program->start = 0;
  if (mark_directives(builder, program)) program->flags |= FLAG_STRICT;
  if (is_module) program->flags |= FLAG_MODULE | FLAG_STRICT;
  spread_strictness(builder, program);
  return program;
}
