// The public interface.
#include <criterion/criterion.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "unwait.h"

static const char PROGRAM[] =
    "class A { async m(a) { for await (const x of a) if (x) return await first(x); } }\n"
    "const f = async () => { let n = await second(); return () => n; };\n";

static UnwaitResult *lower(const char *source, UnwaitOptions options) {
  return unwait_lower(source, strlen(source), &options);
}

Test(library, a_source_with_nothing_to_lower_is_returned_itself) {
  const char *source = "const async = 1; // await\n";
  UnwaitResult *result = unwait_lower(source, strlen(source), NULL);
  cr_assert_not(result->changed);
  cr_assert_eq(result->code, source);
  cr_assert_eq(result->length, strlen(source));
  unwait_result_free(result);
}

// Under AddressSanitizer this also shows that no byte past the end is read.
Test(library, every_prefix_of_a_program_gives_code_or_an_error) {
  for (size_t length = 1; length < sizeof PROGRAM; length++) {
    char *source = memcpy(malloc(length), PROGRAM, length);
    UnwaitResult *result = unwait_lower(source, length, NULL);
    cr_assert_neq(result->code != NULL, result->diagnostic_count > 0, "at %zu", length);
    unwait_result_free(result);
    free(source);
  }
}

Test(library, an_error_has_its_line_and_its_column_in_characters) {
  UnwaitResult *result = lower("async function f() {\r\n\t'é'; ids.map(id => await id);\r\n}",
                               (UnwaitOptions){.filename = "cart.js"});
  cr_assert_null(result->code);
  cr_assert_eq(result->diagnostic_count, 1);
  cr_assert_eq(result->diagnostics[0].line, 2);
  cr_assert_eq(result->diagnostics[0].column, 21);
  cr_assert_not_null(strstr(result->diagnostics[0].text, "cart.js:2:21: error: "));
  cr_assert_not_null(strstr(result->diagnostics[0].text,
                            "    2 | \t'é'; ids.map(id => await id);\n"
                            "      | \t                   ^~~~~\n"));
  unwait_result_free(result);
}

static void assert_maps_back(const UnwaitResult *result, const char *text) {
  uint32_t output = (uint32_t)(strstr(result->code, text) - result->code);
  cr_assert_eq(unwait_source_offset(result, output), strstr(PROGRAM, text) - PROGRAM, "%s", text);
}

Test(library, positions_lead_back_to_the_source_in_both_forms) {
  for (UnwaitForm form = UNWAIT_FORM_GENERATOR; form <= UNWAIT_FORM_STATE_MACHINE; form++) {
    UnwaitResult *result = lower(PROGRAM, (UnwaitOptions){.form = form, .positions = true});
    assert_maps_back(result, "class A");
    assert_maps_back(result, "first(");
    assert_maps_back(result, "second(");
    cr_assert_eq(unwait_source_offset(result, (uint32_t)result->length - 2), UNWAIT_NO_SOURCE);
    unwait_result_free(result);
  }
}

Test(library, skimming_parses_only_what_is_near_async_code) {
  static char source[20000];
  char *end = source;
  for (int i = 0; i < 200; i++) end = stpcpy(end, "function cold(a) { return [a, /x/, `y`]; }\n");
  stpcpy(end, "async function hot() { cold(1); cold(2); await cold(3); }\n");
  UnwaitResult *skimmed = lower(source, (UnwaitOptions){0});
  UnwaitResult *whole = lower(source, (UnwaitOptions){.parse = UNWAIT_PARSE_WHOLE});
  cr_assert_str_eq(skimmed->code, whole->code);
  cr_assert_lt(skimmed->bytes_parsed, 70);
  cr_assert_eq(whole->bytes_parsed, strlen(source));
  unwait_result_free(skimmed);
  unwait_result_free(whole);
}

static void *lower_again_and_again(void *expected) {
  for (int i = 0; i < 200; i++) {
    UnwaitResult *result = lower(PROGRAM, (UnwaitOptions){.form = UNWAIT_FORM_STATE_MACHINE});
    bool same = strcmp(result->code, expected) == 0;
    unwait_result_free(result);
    if (!same) return NULL;
  }
  return expected;
}

Test(library, threads_do_not_disturb_each_other) {
  UnwaitResult *expected = lower(PROGRAM, (UnwaitOptions){.form = UNWAIT_FORM_STATE_MACHINE});
  pthread_t threads[4];
  for (int i = 0; i < 4; i++)
    pthread_create(&threads[i], NULL, lower_again_and_again, (void *)expected->code);
  for (int i = 0; i < 4; i++) {
    void *outcome;
    pthread_join(threads[i], &outcome);
    cr_assert_not_null(outcome);
  }
  unwait_result_free(expected);
}

Test(library, skim_and_whole_label_the_same_loops_for_the_runtime) {
  const char *source =
      "for (let i of a) log('continue'); for (let i of a) { while (i) continue; }\n"
      "for (let i of a) { if (i) continue; }";
  UnwaitResult *skim = lower(source, (UnwaitOptions){.helpers = UNWAIT_HELPERS_NATIVE});
  UnwaitResult *whole =
      lower(source, (UnwaitOptions){.helpers = UNWAIT_HELPERS_NATIVE, .parse = UNWAIT_PARSE_WHOLE});
  cr_assert_str_eq(skim->code, whole->code);
  cr_assert_not_null(strstr(whole->code, "break _uw_turn"));
  unwait_result_free(skim);
  unwait_result_free(whole);
}
