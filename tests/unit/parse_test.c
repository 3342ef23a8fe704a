// What the comparison with acorn cannot show: outlines, source types, and syntax that acorn lacks.
#include "syntax/parse.h"

#include <criterion/criterion.h>

#include "bind/scopes.h"

static Arena arena;
static Unit unit;

static void release_arena(void) {
  arena_release(&arena);
}

TestSuite(parse, .fini = release_arena);

static void start_unit(Slice source) {
  static const UnwaitOptions options;
  unit = (Unit){.arena = &arena, .source = source, .options = &options};
}

static Node *checked(Node *program, bool skimmed) {
  cr_assert_not_null(program, "%.*s", SLICE_ARG(unit.source));
  bind_and_check(&unit, program, skimmed);
  cr_assert_not(unit.failed, "%s", unit.failed ? unit.diagnostics.items->message : "");
  return program;
}

static Node *parse(const char *source) {
  start_unit(slice_of(source));
  return checked(parse_source(&unit), false);
}

// In `marked`, `<hidden|filler>` is text of the source that the outline has a filler for.
static Node *parse_marked(const char *marked) {
  Text source = {0};
  Outline outline = {0};
  for (const char *at = marked; *at;) {
    bool filler = *at == '<';
    Slice original = {at + filler, (uint32_t)strcspn(at + filler, filler ? "|" : "<")};
    at += filler + original.length + filler;
    Slice shown = filler ? (Slice){at, (uint32_t)strcspn(at, ">")} : original;
    if (filler) at += shown.length + 1;
    Stretch stretch = {outline.text.count, source.count, source.count + original.length, filler};
    vec_push(&arena, &outline.stretches, stretch);
    text_append(&arena, &source, original);
    text_append(&arena, &outline.text, shown);
  }
  start_unit((Slice){source.items, source.count});
  return parse_outline(&unit, &outline);
}

// The source of each node of this `kind`, followed by a `|`.
static const char *texts_of(Node *program, NodeKind kind) {
  Text text = {0};
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    if (walk.leaving || walk.node->kind != kind) continue;
    text_append(&arena, &text, node_text(unit.source, walk.node));
    text_add(&arena, &text, "|");
  }
  return text_finish(&arena, &text);
}

static const char *outlined(const char *marked, NodeKind kind) {
  return texts_of(checked(parse_marked(marked), true), kind);
}

Test(parse, a_filler_name_is_hollow_wherever_it_stands) {
  cr_expect_str_eq(outlined("f(<1, 2|_>, _); [<a, b|_>] = c", NODE_HOLLOW), "1, 2|a, b|");
  cr_expect_str_eq(outlined("const <a = 1|_>, b = 2; (<c, c2|_>) => {}", NODE_HOLLOW),
                   "a = 1|c, c2|");
  cr_expect_str_eq(outlined("a = {<b: 1|_>, get c(< |_>) {}, set c(<d|_>) {}}", NODE_HOLLOW),
                   "b: 1| |d|");
  cr_expect_str_eq(outlined("import {<a|_>} from 'b'; export {<a as c|_>}", NODE_HOLLOW),
                   "a|a as c|");
}

Test(parse, a_filler_semicolon_does_not_join_the_statement_before_it) {
  const char *marked = "await a\n<b(); c()|;>\ndo d; while (e) <f()|;>";
  cr_expect_str_eq(outlined(marked, NODE_EXPRESSION_STATEMENT), "await a|d;|");
  cr_expect_str_eq(outlined(marked, NODE_DO_WHILE), "do d; while (e)|");
  cr_expect_str_eq(outlined(marked, NODE_EMPTY), "b(); c()|f()|");
  cr_expect_str_eq(outlined("class A { a = 1\n<b() {}|;> }", NODE_FIELD), "a = 1|");
}

Test(parse, literals_and_comments_in_an_outline_map_back_to_the_source) {
  cr_expect_str_eq(outlined("a(<'long'|\"\">)</* b */| >.c", NODE_MEMBER), "a('long')/* b */.c|");
  cr_expect_str_eq(outlined("a(<`${b}`|``>, </c/g|/_/>)", NODE_REGEX), "/c/g|");
  cr_expect_str_eq(outlined("for (<a of b|;;>) c", NODE_FOR), "for (a of b) c|");
}

Test(parse, an_outline_reports_no_syntax_error_and_nothing_that_hidden_code_could_mend) {
  cr_expect_null(parse_marked("a <+ b|_>"));
  cr_expect_not(unit.failed);
  checked(parse_marked("class A { <#a;|;> m() { this.#a } } <let b;|;> export { b }"), true);
}

Test(parse, an_outline_gets_the_early_errors_that_lowering_would_hide) {
  const char *invalid[] = {"async (a, a) => {<b|;>}", "async function f(a) { let a = (<1|_>) }",
                           "({ __proto__: await a, <b|_>, __proto__: await c })",
                           "async () => { <a;|;> super.b }"};
  for (size_t i = 0; i < sizeof invalid / sizeof *invalid; i++) {
    Node *program = parse_marked(invalid[i]);
    bind_and_check(&unit, program, true);
    cr_expect(unit.failed, "%s", invalid[i]);
  }
}

Test(parse, a_file_of_unknown_type_has_top_level_await_unless_it_must_be_a_script) {
  cr_expect_eq(parse("await (a)")->flags, FLAG_MODULE | FLAG_STRICT);
  cr_expect_eq(parse("f()\nawait (a)")->flags, FLAG_MODULE | FLAG_STRICT);
  cr_expect_eq(parse("import.meta")->flags, FLAG_MODULE | FLAG_STRICT);
  cr_expect_eq(parse("import('a'); return")->flags, 0);
  cr_expect_eq(parse("await = 1")->flags, 0);
  cr_expect_str_eq(texts_of(parse("var await = f; await (a)"), NODE_CALL), "await (a)|");
}

Test(parse, await_is_an_operator_exactly_as_far_as_an_async_arrow_reaches) {
  const char *source =
      "function f() { g(async () => a ? await (1) : await (2), await (3));"
      "b ? async c => await (4) : await (5); `${async () => await (6)}${await (7)}`;"
      "async () => await (8)\n await (9); async () => { class A { [await (10)] = await (11) } } }";
  cr_expect_str_eq(texts_of(parse(source), NODE_AWAIT),
                   "await (1)|await (2)|await (4)|await (6)|await (8)|await (10)|");
}

Test(parse, decorators_and_accessor_fields) {
  const char *source =
      "@a.b(1) @(c) export class A { @d [e]() {} @f static accessor g; accessor\nh }";
  Node *program = parse(source);
  cr_expect_str_eq(texts_of(program, NODE_DECORATORS), "@a.b(1) @(c)|@d|@f|");
  cr_expect_str_eq(texts_of(program, NODE_FIELD), "@f static accessor g;|accessor|h|");
  const Node *decorated = program->child[0]->child[0];
  cr_expect_eq(decorated->start, 0);
  cr_expect_eq(decorated->child[CLASS_BODY]->child[1]->flags, FLAG_STATIC | FLAG_ACCESSOR);
}

Test(parse, import_phases_and_attributes) {
  Node *program = parse(
      "import defer * as a from 'a'; import source b from 'b'; import source from 'c';"
      "import source from from 'd' assert { type: 'json' }; import.defer(a); import.meta(b)");
  cr_expect_str_eq(texts_of(program, NODE_IDENTIFIER), "a|b|source|from|a|b|");
  cr_expect_str_eq(texts_of(program, NODE_IMPORT_CALL), "import.defer(a)|");
}

Test(parse, jsx_keeps_what_it_evaluates) {
  Node *program =
      parse("<A b='\\' c={d} {...e}>it's // text<f.g/><h-I/><this.j/>{/* k */}<></></A>");
  cr_expect_str_eq(texts_of(program, NODE_IDENTIFIER), "A|d|e|f|A|");
  cr_expect_str_eq(texts_of(program, NODE_THIS), "this|");
}

Test(parse, bytes_as_people_save_them) {
  static const char source[] =
      "\xEF\xBB\xBF#!a\ra // \xE9\r'\xE9\0'\r/* \xE2 */ ;/\xE9/\r--> b\r`\xFF`";
  start_unit((Slice){source, sizeof source - 1});
  cr_expect_eq(checked(parse_source(&unit), false)->count, 3);
}

Test(parse, escaped_names_are_decoded) {
  const Node *name = parse("\\u0061\\u{E9}\\u{10400}")->child[0]->child[0];
  cr_expect(slice_is(node_name(&arena, unit.source, name), "a\xC3\xA9\xF0\x90\x90\x80"));
}

Test(parse, long_chains_need_no_stack) {
  const char *links[] = {"+a", ".a", "()", "=a", "?a:a", "**-a*a", "`a`"};
  for (size_t i = 0; i < sizeof links / sizeof *links; i++) {
    Text text = {0};
    text_add(&arena, &text, "a");
    for (int j = 0; j < 50000; j++) text_add(&arena, &text, links[i]);
    cr_expect_eq(parse(text_finish(&arena, &text))->child[0]->end, text.count);
  }
}
