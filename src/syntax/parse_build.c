#include "syntax/parse_build.h"

#include "syntax/typescript/reader.h"

enum { MAX_SYMBOLS = 256 };

// A builder for a rule whose nodes become children as they are. Each has its own copy of the loop,
// whose branches the processor then predicts far better.
#define GATHERER(name, kind, slots)                           \
  static Node *gather_##name(Builder *builder, Parts parts) { \
    return gather(builder, kind, parts, slots);               \
  }

GATHERER(block, NODE_BLOCK, 0)
GATHERER(empty, NODE_EMPTY, 0)
GATHERER(expression_statement, NODE_EXPRESSION_STATEMENT, 0)
GATHERER(if, NODE_IF, 3)
GATHERER(while, NODE_WHILE, 0)
GATHERER(do_while, NODE_DO_WHILE, 0)
GATHERER(switch, NODE_SWITCH, 0)
GATHERER(case, NODE_CASE, 0)
GATHERER(with, NODE_WITH, 0)
GATHERER(return, NODE_RETURN, 1)
GATHERER(throw, NODE_THROW, 0)
GATHERER(debugger, NODE_DEBUGGER, 0)
GATHERER(class_body, NODE_CLASS_BODY, 0)
GATHERER(static_block, NODE_STATIC_BLOCK, 0)
GATHERER(computed_key, NODE_COMPUTED_KEY, 0)
GATHERER(decorators, NODE_DECORATORS, 0)
GATHERER(sequence, NODE_SEQUENCE, 0)
GATHERER(conditional, NODE_CONDITIONAL, 0)
GATHERER(await, NODE_AWAIT, 0)
GATHERER(arguments, NODE_ARGUMENTS, 0)
GATHERER(spread, NODE_SPREAD, 0)
GATHERER(object, NODE_OBJECT, 0)
GATHERER(property, NODE_PROPERTY, 0)
GATHERER(template, NODE_TEMPLATE, 0)
GATHERER(jsx_expression, NODE_JSX_EXPRESSION, 0)
GATHERER(jsx_child, NODE_JSX_EXPRESSION, 1)

RuleBuilder *const rule_builders[MAX_SYMBOLS] = {
    [RULE_STATEMENT_BLOCK] = gather_block,
    [RULE_EMPTY_STATEMENT] = gather_empty,
    [RULE_EXPRESSION_STATEMENT] = gather_expression_statement,
    [RULE_VARIABLE_DECLARATION] = build_variables,
    [RULE_LEXICAL_DECLARATION] = build_variables,
    [RULE_FOR_DECLARATION] = build_variables,
    [RULE_DECLARATOR] = build_declarator,
    [RULE_IF_STATEMENT] = gather_if,
    [RULE_FOR_STATEMENT] = build_for,
    [RULE_FOR_EACH_STATEMENT] = build_for_each,
    [RULE_WHILE_STATEMENT] = gather_while,
    [RULE_DO_STATEMENT] = gather_do_while,
    [RULE_SWITCH_STATEMENT] = gather_switch,
    [RULE_SWITCH_CASE] = gather_case,
    [RULE_SWITCH_DEFAULT] = build_default_case,
    [RULE_TRY_STATEMENT] = build_try,
    [RULE_CATCH_CLAUSE] = build_catch,
    [RULE_WITH_STATEMENT] = gather_with,
    [RULE_LABELED_STATEMENT] = build_labelled,
    [RULE_BREAK_STATEMENT] = build_break,
    [RULE_CONTINUE_STATEMENT] = build_continue,
    [RULE_RETURN_STATEMENT] = gather_return,
    [RULE_THROW_STATEMENT] = gather_throw,
    [RULE_DEBUGGER_STATEMENT] = gather_debugger,
    [RULE_IMPORT_STATEMENT] = build_import,
    [RULE_IMPORT_SPECIFIER] = build_import_specifier,
    [RULE_EXPORT_DECLARATION] = build_export,
    [RULE_EXPORT_DEFAULT] = build_export_default,
    [RULE_EXPORT_LIST] = build_export_list,

    [RULE_FUNCTION_DECLARATION] = build_function_declaration,
    [RULE_FUNCTION_EXPRESSION] = build_function,
    [RULE_PARAMETERS] = build_parameters,
    [RULE_ARROW_FUNCTION] = build_arrow,
    [RULE_ARROW_PARAMETERS] = build_parameters,
    [RULE_CLASS_DECLARATION] = build_class_declaration,
    [RULE_CLASS_EXPRESSION] = build_class,
    [RULE_CLASS_BODY] = gather_class_body,
    [RULE_CLASS_METHOD] = build_class_method,
    [RULE_OBJECT_METHOD] = build_object_method,
    [RULE_FIELD] = build_field,
    [RULE_STATIC_BLOCK] = gather_static_block,
    [RULE_COMPUTED_KEY] = gather_computed_key,
    [RULE_DECORATORS] = gather_decorators,
    [RULE_DECORATOR_MEMBER] = build_member,
    [RULE_DECORATOR_CALL] = build_call,

    [RULE_SEQUENCE_EXPRESSION] = gather_sequence,
    [RULE_CONDITIONAL] = gather_conditional,
    [RULE_ASSIGNMENT] = build_assignment,
    [RULE_YIELD_EXPRESSION] = build_yield,
    [RULE_BINARY] = build_binary,
    [RULE_UNARY] = build_unary,
    [RULE_AWAIT_EXPRESSION] = gather_await,
    [RULE_UPDATE] = build_update,
    [RULE_MEMBER] = build_member,
    [RULE_INDEX] = build_index,
    [RULE_TAGGED] = build_tagged,
    [RULE_CALL] = build_call,
    [RULE_NEW_EXPRESSION] = build_new,
    [RULE_NEW_TARGET] = build_new_target,
    [RULE_IMPORT_META] = build_import_meta,
    [RULE_IMPORT_CALL] = build_import_call,
    [RULE_ARGUMENTS] = gather_arguments,
    [RULE_GROUP] = build_group,
    [RULE_SPREAD] = gather_spread,
    [RULE_ARRAY] = build_array,
    [RULE_OBJECT] = gather_object,
    [RULE_PROPERTY] = gather_property,
    [RULE_SHORTHAND] = build_shorthand,
    [RULE_TEMPLATE] = gather_template,
    [RULE_JSX_ELEMENT] = build_jsx_element,
    [RULE_JSX_SPREAD] = gather_jsx_expression,
    [RULE_JSX_VALUE] = gather_jsx_expression,
    [RULE_JSX_CHILD] = gather_jsx_child,

    [RULE_FUNCTION_OVERLOAD] = build_overload,
    [RULE_METHOD_OVERLOAD] = build_overload,
    [RULE_EXPORT_ASSIGNMENT] = build_export_assignment,
    [RULE_ENUM_DECLARATION] = build_enum,
    [RULE_ENUM_MEMBER] = build_enum_member,
    [RULE_NAMESPACE_DECLARATION] = build_namespace,
    [RULE_TYPED_DEFAULT] = build_assignment,
    [RULE_TYPED_REST] = gather_spread,
    [RULE_CAST_EXPRESSION] = build_cast,
    [RULE_GENERIC_ARROW] = build_cast,
    [RULE_AS_EXPRESSION] = build_as,
};

const uint8_t leaf_kinds[TOKEN_KIND_COUNT] = {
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

void make_identifier(Builder *builder, Node *node) {
  node->kind = NODE_IDENTIFIER;
  if (builder->typescript) vec_push(builder->arena, &builder->typescript->facts.identifiers, node);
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
