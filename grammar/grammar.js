// JavaScript as ECMA-262 parses it, with JSX, decorators and TypeScript.
//
// It keeps tree-sitter-javascript's statements and precedence levels, and differs in three ways:
//
// - It is LR(1), with no declared conflict. Patterns and parameters are parsed as the expressions
//   that cover them, and the tree builder reinterprets them.
// - Every token comes from our scanner. Where one spelling has two roles (`{`, `function`, `in`)
//   each role is a token, and the scanner picks among those that the parser can take.
// - Operators of one precedence level share a token.
//
// A whole type is one token, which the scanner gives only in a TypeScript file. Type syntax whose
// place the other tokens show (`<T>`, `!`, modifiers) is no token at all: it is skipped as a comment is.

/* global grammar, seq, choice, optional, repeat, repeat1, prec */

const base = require("tree-sitter-javascript/grammar.js").grammar;

const INHERITED = `program expression_statement if_statement else_clause switch_statement
  switch_body while_statement with_statement try_statement finally_clause debugger_statement
  return_statement throw_statement empty_statement _semicolon _expressions`;

const SPELLED = `( ) [ ] { } , ; : . ?. ... ? => = * @ break case catch class const continue
  debugger default do else export extends finally for function if import in new return switch
  throw try var while with as async await from get of set static accessor let using yield`;

const LEAVES = `name private_name number string regex constant this super
  template_string template_head template_middle template_tail jsx_name jsx_string`;

const ROLES = `do_while_end object_open class_open parameters_open
  function_declaration_start async_declaration_start class_declaration_start generator_star
  for_await for_in await_using import_expression import_phase
  jsx_open jsx_closing_open jsx_slash jsx_close
  assign_operator unary_operator prefix_operator postfix_operator`;

// They come last, with the two other tokens that the tree builder must look at in TypeScript.
const TYPESCRIPT = `annotation automatic_semicolon cast type_operator erased_declaration no_body enum namespace
  export_equals`;

// A token for each of the base grammar's levels, tightest first.
const BINARY_LEVELS = {
  binary_exp: "power",
  binary_times: "multiplicative",
  binary_plus: "additive",
  binary_shift: "shift",
  binary_relation: "relational",
  binary_equality: "equality",
  bitwise_and: "bit_and",
  bitwise_xor: "bit_xor",
  bitwise_or: "bit_or",
  logical_and: "and",
  logical_or: "or",
};

const words = (text) => text.trim().split(/\s+/);
const commaList = (item) => seq(item, repeat(seq(",", item)));
const openList = (item) => optional(seq(commaList(item), optional(",")));

const trimmedBase = {
  ...base,
  word: undefined,
  reserved: {},
  rules: Object.fromEntries(words(INHERITED).map((name) => [name, base.rules[name]])),
};

const statements = {
  program: ($) => repeat($._item),

  _item: ($) =>
    choice($.statement, $.lexical_declaration, $.import_statement, $._export, $._typescript_item),

  // Functions and classes are here so that they are never taken for expressions. Early errors
  // refuse them where only a statement may stand.
  statement: ($) =>
    choice(
      $.expression_statement,
      $.variable_declaration,
      $.function_declaration,
      $.class_declaration,
      $.statement_block,
      $.if_statement,
      $.switch_statement,
      $.for_statement,
      $.for_each_statement,
      $.while_statement,
      $.do_statement,
      $.try_statement,
      $.with_statement,
      $.break_statement,
      $.continue_statement,
      $.return_statement,
      $.throw_statement,
      $.empty_statement,
      $.debugger_statement,
      $.labeled_statement,
    ),

  statement_block: ($) => seq("{", repeat($._item), "}"),
  parenthesized_expression: ($) => seq("(", $._expressions, ")"),

  variable_declaration: ($) => seq("var", $._declarators, $._semicolon),
  lexical_declaration: ($) => seq($._lexical_kind, $._declarators, $._semicolon),
  for_declaration: ($) => seq(choice("var", $._lexical_kind), $._declarators),
  _lexical_kind: ($) => choice("let", "const", "using", seq($._await_using, "using")),
  _declarators: ($) => commaList($.declarator),
  declarator: ($) => seq($._binding, optional(seq("=", $.expression))),
  _binding: ($) => seq(choice($.identifier, $.array, $.object), optional($._annotation)),

  for_statement: ($) =>
    seq(
      "for",
      seq("(", optional($._for_left), ";", optional($._expressions), ";"),
      seq(optional($._expressions), ")", $.statement),
    ),
  for_each_statement: ($) =>
    seq(
      "for",
      choice(
        seq("(", $._for_left, $._for_in, $._expressions),
        seq(optional($._for_await), "(", $._for_left, "of", $.expression),
      ),
      seq(")", $.statement),
    ),
  _for_left: ($) => choice($.for_declaration, $._expressions),

  do_statement: ($) =>
    seq("do", $.statement, "while", $.parenthesized_expression, choice(";", $._do_while_end)),
  switch_case: ($) => seq("case", $._expressions, ":", repeat($._item)),
  switch_default: ($) => seq("default", ":", repeat($._item)),
  catch_clause: ($) => seq("catch", optional(seq("(", $._binding, ")")), $.statement_block),
  break_statement: ($) => seq("break", optional($.identifier), $._semicolon),
  continue_statement: ($) => seq("continue", optional($.identifier), $._semicolon),
  labeled_statement: ($) => seq($.identifier, ":", $.statement),
};

const modules = {
  import_statement: ($) =>
    seq("import", optional(seq($._import_clause, "from")), $._module_source, $._semicolon),
  _import_clause: ($) =>
    choice(
      seq(optional($._import_phase), choice($.identifier, $._import_namespace)),
      seq($.identifier, ",", $._import_namespace),
      seq(optional(seq($.identifier, ",")), "{", openList($.import_specifier), "}"),
    ),
  _import_namespace: ($) => seq("*", "as", $.identifier),
  import_specifier: ($) => choice($.name, seq($._module_name, "as", $.identifier)),
  _module_name: ($) => choice($.name, $.string),
  _module_source: ($) => seq($.string, optional($.import_attributes)),
  import_attributes: ($) => seq("with", "{", openList(seq($._module_name, ":", $.string)), "}"),

  _export: ($) => choice($.export_declaration, $.export_default, $.export_list),
  export_declaration: ($) =>
    choice(
      seq("export", choice($.variable_declaration, $.lexical_declaration, $.function_declaration)),
      seq("export", choice($.enum_declaration, $.namespace_declaration)),
      seq(optional($.decorators), "export", $.class_declaration),
    ),
  export_default: ($) =>
    choice(
      seq("export", "default", choice($.function_declaration, seq($.expression, $._semicolon))),
      seq(optional($.decorators), "export", "default", $.class_declaration),
    ),
  export_list: ($) =>
    seq(
      "export",
      choice(
        seq("*", optional(seq("as", $._module_name)), "from", $._module_source),
        seq("{", openList($._export_specifier), "}", optional(seq("from", $._module_source))),
      ),
      $._semicolon,
    ),
  _export_specifier: ($) => seq($._module_name, optional(seq("as", $._module_name))),
};

const functions = {
  function_declaration: ($) => seq($._declaration_head, $.statement_block),
  function_expression: ($) => seq(optional("async"), "function", $._signature, $.statement_block),
  _declaration_head: ($) =>
    seq(
      choice($._function_declaration_start, seq($._async_declaration_start, "function")),
      $._signature,
    ),
  _signature: ($) => seq(optional($._generator_star), optional($.identifier), $._typed_parameters),
  _typed_parameters: ($) => seq($.parameters, optional($._annotation)),
  parameters: ($) => seq($._parameters_open, optional($._elements), ")"),

  // `async (a) => a` starts out as a call.
  arrow_function: ($) =>
    seq(
      choice(seq(optional("async"), $.identifier), $.arrow_parameters, $.call),
      "=>",
      choice($.expression, $.statement_block),
    ),
  arrow_parameters: ($) => seq("(", optional($._elements), ")"),

  class_declaration: ($) => seq(optional($.decorators), $._class_declaration_start, $._class_rest),
  class_expression: ($) => seq(optional($.decorators), "class", $._class_rest),
  _class_rest: ($) => seq(optional($.identifier), optional(seq("extends", $._left)), $.class_body),
  class_body: ($) =>
    seq(
      $._class_open,
      repeat(
        choice(
          ...[$.class_method, $.field, $.static_block, ";"],
          ...[$.method_overload, $._erased_declaration],
        ),
      ),
      "}",
    ),
  class_method: ($) =>
    seq(optional($.decorators), optional("static"), $._method_head, $.statement_block),
  field: ($) =>
    seq(
      seq(optional($.decorators), optional("static"), optional("accessor"), $._key),
      seq(optional($._annotation), optional(seq("=", $.expression)), $._semicolon),
    ),
  static_block: ($) => seq("static", $.statement_block),
  object_method: ($) => seq($._method_head, $.statement_block),
  _method_head: ($) =>
    seq(
      optional(choice("get", "set", "async", seq(optional("async"), $._generator_star))),
      seq($._key, $._typed_parameters),
    ),
  _key: ($) => choice($.name, $.private_name, $.string, $.number, $.computed_key),
  computed_key: ($) => seq("[", $.expression, "]"),

  decorators: ($) => repeat1(seq("@", choice($._decorator_path, $.decorator_call, $.group))),
  _decorator_path: ($) => choice($.identifier, $.decorator_member),
  decorator_member: ($) => seq($._decorator_path, ".", choice($.name, $.private_name)),
  decorator_call: ($) => seq(choice($._decorator_path, $.group), $.arguments),
};

const expressions = {
  sequence_expression: ($) => seq($.expression, repeat1(seq(",", $.expression))),
  expression: ($) =>
    choice(
      ...[$._operand, $.conditional, $.assignment, $.yield_expression],
      ...[$.arrow_function, $.generic_arrow],
    ),
  conditional: ($) => seq($._operand, "?", $.expression, ":", $.expression),
  assignment: ($) => seq($._left, choice("=", $._assign_operator), $.expression),
  yield_expression: ($) => seq("yield", optional(seq(optional("*"), $.expression))),

  // A private name is an operand only in `#a in b`, which early errors see to.
  _operand: ($) =>
    choice(
      ...[$._left, $.binary, $.unary, $.update, $.await_expression, $.private_name],
      ...[$.cast_expression, $.as_expression],
    ),
  binary: ($) =>
    choice(
      prec.left("binary_relation", seq($._operand, "in", $._operand)),
      ...Object.entries(BINARY_LEVELS).map(([level, token]) => {
        const associate = token === "power" ? prec.right : prec.left;
        return associate(level, seq($._operand, $[`_${token}`], $._operand));
      }),
    ),
  unary: ($) => prec("unary_void", seq(choice($._unary_operator, $._additive), $._operand)),
  await_expression: ($) => prec("unary_void", seq("await", $._operand)),
  update: ($) => choice(seq($._prefix_operator, $._left), seq($._left, $._postfix_operator)),

  _left: ($) =>
    choice(
      ...[$.identifier, $.this, $.super, $.constant, $.number, $.string, $.regex, $.template],
      ...[$.array, $.object, $.group, $.function_expression, $.class_expression, $.jsx_element],
      ...[$.member, $.index, $.call, $.tagged, $.new_expression],
      ...[$.new_target, $.import_meta, $.import_call],
    ),
  member: ($) => prec("member", seq($._left, choice(".", "?."), choice($.name, $.private_name))),
  index: ($) => prec("member", seq($._left, optional("?."), "[", $._expressions, "]")),
  tagged: ($) => prec("template_call", seq($._left, $.template)),
  call: ($) =>
    choice(
      prec("call", seq($._left, $.arguments)),
      prec("member", seq($._left, "?.", $.arguments)),
    ),
  new_expression: ($) =>
    choice(prec("member", seq("new", $._left, $.arguments)), prec("new", seq("new", $._left))),
  new_target: ($) => seq("new", ".", $.name),
  import_meta: ($) => seq($._import_expression, ".", $.name),
  import_call: ($) => seq($._import_expression, optional(seq(".", $._import_phase)), $.arguments),

  arguments: ($) => seq("(", optional($._elements), ")"),
  group: ($) => seq("(", optional($._elements), ")"),
  _elements: ($) => seq(commaList(choice($._element, $._typed_parameter)), optional(",")),
  _element: ($) => choice($.expression, $.spread),
  spread: ($) => seq("...", $.expression),
  array: ($) => seq("[", repeat(seq(optional($._element), ",")), optional($._element), "]"),
  object: ($) =>
    seq($._object_open, openList(choice($.property, $.shorthand, $.object_method, $.spread)), "}"),
  property: ($) => seq($._key, ":", $.expression),
  shorthand: ($) => seq($.name, optional(seq("=", $.expression))),
  template: ($) => choice($.template_string, seq($.template_head, $._spans, $.template_tail)),
  _spans: ($) => seq($._expressions, repeat(seq($.template_middle, $._expressions))),
};

// The scanner skips the text between tags.
const jsx = {
  jsx_element: ($) => seq($._jsx_open, $._jsx_rest, $._jsx_close),
  _jsx_rest: ($) =>
    choice(
      seq($._jsx_tag, $._jsx_slash),
      seq(
        seq(optional($._jsx_tag), $._jsx_close, repeat(choice($.jsx_element, $.jsx_child))),
        seq($._jsx_closing_open, optional($.jsx_name)),
      ),
    ),
  _jsx_tag: ($) => seq($.jsx_name, repeat(choice($._jsx_attribute, $.jsx_spread))),
  _jsx_attribute: ($) =>
    seq($.jsx_name, optional(seq("=", choice($.jsx_string, $.jsx_value, $.jsx_element)))),
  jsx_spread: ($) => seq("{", $.spread, "}"),
  jsx_value: ($) => seq("{", $._expressions, "}"),
  jsx_child: ($) => seq("{", optional(choice($._expressions, $.spread)), "}"),
};

const typescript = {
  _typescript_item: ($) =>
    choice(
      ...[$._erased_declaration, $.function_overload, $.export_assignment],
      ...[$.enum_declaration, $.namespace_declaration],
    ),
  function_overload: ($) =>
    seq(optional(seq("export", optional("default"))), $._declaration_head, $._no_body),
  method_overload: ($) => seq(optional("static"), $._method_head, $._no_body),
  export_assignment: ($) => seq($._export_equals, $.expression, $._semicolon),
  enum_declaration: ($) => seq($._enum, $.identifier, $._object_open, openList($.enum_member), "}"),
  enum_member: ($) => seq($._key, optional(seq("=", $.expression))),
  namespace_declaration: ($) =>
    seq($._namespace, $.identifier, repeat(seq(".", $.identifier)), $.statement_block),

  // The scanner sees to it that parentheses with one of these in them are parameters.
  _typed_parameter: ($) => choice(seq($._left, $._annotation), $.typed_default, $.typed_rest),
  typed_default: ($) => seq($._left, $._annotation, "=", $.expression),
  typed_rest: ($) => seq("...", $._left, $._annotation),

  cast_expression: ($) => prec("unary_void", seq($._cast, $._operand)),
  generic_arrow: ($) => seq($._cast, $.arrow_function),
  as_expression: ($) => prec.left("binary_relation", seq($._operand, $._type_operator)),
};

module.exports = grammar(
  { grammar: trimmedBase },
  {
    name: "javascript",
    externals: ($) => [
      ...words(SPELLED),
      ...words(LEAVES).map((name) => $[name]),
      ...[...words(ROLES), ...Object.values(BINARY_LEVELS)].map((name) => $[`_${name}`]),
      ...words(TYPESCRIPT).map((name) => $[`_${name}`]),
      $.identifier,
    ],
    extras: () => [],
    conflicts: () => [],
    supertypes: ($) => [$.statement, $.expression],
    inline: ($) => [$._semicolon, $._expressions, $._element, $._item],
    precedences: () => [
      ["member", "template_call", "call", "new"],
      ["unary_void", ...Object.keys(BINARY_LEVELS)],
    ],
    rules: { ...statements, ...modules, ...functions, ...expressions, ...jsx, ...typescript },
  },
);
