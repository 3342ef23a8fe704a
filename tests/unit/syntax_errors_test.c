// The messages for invalid programs. tests/cases/errors holds them as they are printed, with an
// empty line between two; the program is the one line that the code frame shows.
#include <criterion/criterion.h>
#include <stdio.h>

#include "base/slice.h"
#include "unwait.h"

static Arena arena;

static void release_arena(void) {
  arena_release(&arena);
}

TestSuite(syntax_errors, .fini = release_arena);

static void expect_message(Slice expected) {
  uint32_t start = slice_find(expected, 0, slice_of(" | ")) + 3;
  Slice source = slice_range(expected, start, slice_find(expected, start, slice_of("\n")));
  Slice name = slice_range(expected, 0, slice_find(expected, 0, slice_of(":")));
  UnwaitOptions options = {.filename = arena_printf(&arena, "%.*s", SLICE_ARG(name))};
  UnwaitResult *result = unwait_check(source.data, source.length, &options);
  const char *text = result->diagnostic_count ? result->diagnostics->text : "no error";
  cr_expect(result->diagnostic_count == 1 && slice_is(expected, text),
            "expected\n%.*sgot %zu, starting with\n%s", SLICE_ARG(expected),
            result->diagnostic_count, text);
  unwait_result_free(result);
}

static void expect_messages_in(const char *name) {
  char text[1 << 14];
  FILE *file = fopen(arena_printf(&arena, CASES_DIR "/errors/%s.txt", name), "rb");
  cr_assert_not_null(file);
  Slice messages = {text, (uint32_t)fread(text, 1, sizeof text, file)};
  fclose(file);
  cr_assert(messages.length > 0 && messages.length < sizeof text);
  for (uint32_t start = 0, end; start < messages.length; start = end + 1) {
    end = slice_find(messages, start, slice_of("\n\n"));
    end += end < messages.length;
    expect_message(slice_range(messages, start, end));
  }
}

Test(syntax_errors, a_misplaced_await_or_yield_is_explained) {
  expect_messages_in("await");
}

Test(syntax_errors, bad_syntax_gets_one_message_with_its_place) {
  expect_messages_in("syntax");
}

Test(syntax_errors, typescript_is_named) {
  expect_messages_in("typescript");
}

Test(syntax_errors, early_errors_are_found) {
  expect_messages_in("early");
}

static void expect_refusal(const char *unit, int count, uint32_t offset, const char *message) {
  Text text = {0};
  for (int i = 0; i < count; i++) text_add(&arena, &text, unit);
  UnwaitResult *result = unwait_check(text.items, text.count, NULL);
  cr_assert_eq(result->diagnostic_count, 1, "%s", unit);
  cr_expect_str_eq(result->diagnostics->message, message);
  cr_expect_eq(result->diagnostics->start, offset, "%s", unit);
  unwait_result_free(result);
}

Test(syntax_errors, forbidden_line_breaks_are_named) {
  expect_refusal("throw\na", 1, 6, "no line break is allowed before this");
  expect_refusal("f((a)\n=> a)", 1, 6, "no line break is allowed before this");
  expect_refusal("async\n(a) => a", 1, 10, "unexpected `=>`");
}

Test(syntax_errors, nesting_past_the_limit_is_refused_where_it_happens) {
  const char *message = "nesting is deeper than the limit of 10000 levels";
  expect_refusal("(", 200000, 10000, message);
  expect_refusal("{", 200000, 10000, message);
  expect_refusal("`${", 200000, 30000, message);
  expect_refusal("<a>", 200000, 30000, message);
  expect_refusal("a=>", 200000, 30001, message);
}

Test(syntax_errors, the_first_unclosed_comment_ends_the_parse) {
  expect_refusal("/* a ", 100000, 0, "unclosed comment");
}
