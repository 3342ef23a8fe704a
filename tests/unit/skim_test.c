// Text on which the skimmer must neither miss async code nor take quadratic time.
#include <criterion/criterion.h>

#include "base/slice.h"
#include "unwait.h"

static Arena arena;

static void release_arena(void) {
  arena_release(&arena);
}

TestSuite(skim, .fini = release_arena);

static void expect_lowered_as_if_parsed_whole(const char *source) {
  UnwaitOptions options = {.parse = UNWAIT_PARSE_WHOLE};
  UnwaitResult *whole = unwait_lower(source, strlen(source), &options);
  UnwaitResult *skimmed = unwait_lower(source, strlen(source), NULL);
  cr_expect(whole->lowered, "%.80s", source);
  cr_expect(
      slice_equals((Slice){whole->code, whole->length}, (Slice){skimmed->code, skimmed->length}),
      "%.80s", source);
  unwait_result_free(whole);
  unwait_result_free(skimmed);
}

// A misread `/` opens a comment or a string that hides the function.
Test(skim, a_regular_expression_may_start_a_line_after_a_statement_with_no_value) {
  const char *before[] = {"let m\n",       "var a, b\n",
                          "let of /*\n*/", "a: for (;;) break a\n",
                          "import 'a'\n",  "a: for (;;) continue a\r",
                          "x = 1.\nvoid ", "export * from \"a\"\n",
                          "x = 1. in ",    "x = 1.\nif (x) "};
  const char *after[] = {"/=\\/*/.test('=')\nasync function f() {}\n/* */",
                         "/ '/; async function f() {} // '"};
  for (size_t i = 0; i < sizeof before / sizeof *before; i++) {
    for (size_t j = 0; j < sizeof after / sizeof *after; j++) {
      expect_lowered_as_if_parsed_whole(arena_printf(&arena, "%s%s", before[i], after[j]));
    }
  }
}

Test(skim, a_division_may_follow_what_looks_like_a_statement_or_a_keyword) {
  expect_lowered_as_if_parsed_whole("for (; function () {} / async function () {} / 2;);");
  expect_lowered_as_if_parsed_whole("x = 1..in / async function () {} / 2");
}

// In quadratic time each of these takes minutes.
Test(skim, comments_full_of_hot_words_take_linear_time, .timeout = 120) {
  const char *lines[] = {"// using\n", "// async\n", "// using a\n", "// async /*\n"};
  for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) {
    Text text = {0};
    text_add(&arena, &text, "x = { async /* ");
    for (int j = 0; j < 300; j++) text_add(&arena, &text, ".");
    text_add(&arena, &text, " */ f() {} };\n");
    for (int j = 0; j < 200000; j++) text_add(&arena, &text, lines[i]);
    expect_lowered_as_if_parsed_whole(text_finish(&arena, &text));
  }
}
