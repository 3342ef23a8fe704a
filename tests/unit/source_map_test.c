// Source maps through the public interface, and their encodings.
#include <criterion/criterion.h>
#include <stdlib.h>

#include "sourcemap/encoding.h"
#include "sourcemap/urls.h"
#include "sourcemap/vlq.h"
#include "unwait.h"

static const char PROGRAM[] =
    "\xEF\xBB\xBF#!node\r\nasync function f(a) { return `\xF0\x9F\x98\x80${await a}` >>> b; }\n"
    "/*# sourceMappingURL=a */ //# sourceMappingURL=data:,%7B";

// Under AddressSanitizer this also shows that no byte past the end is read.
Test(source_map, every_prefix_of_a_program_that_is_lowered_has_one) {
  UnwaitOptions options = {.source_map = &(UnwaitMapOptions){.link = "a.map"}};
  for (size_t length = 1; length < sizeof PROGRAM; length++) {
    char *source = memcpy(malloc(length), PROGRAM, length);
    UnwaitResult *result = unwait_lower(source, length, &options);
    cr_assert_eq(!result->map, !result->code, "at %zu", length);
    if (result->map) cr_assert_eq(strlen(result->map), result->map_length);
    unwait_result_free(result);
    free(source);
  }
}

Test(source_map, can_be_read_back_from_the_code) {
  UnwaitMapOptions map_options = {
      .source = "../src/a#.js", .embed = true, .follow = UNWAIT_FOLLOW_NONE};
  UnwaitResult *result =
      unwait_lower(PROGRAM, strlen(PROGRAM),
                   &(UnwaitOptions){.form = UNWAIT_FORM_STATE_MACHINE, .source_map = &map_options});
  UnwaitMap *map = unwait_map_open(result->code, result->length, "/app/dist/a.js");
  UnwaitPlace place;
  cr_assert(unwait_map_find(map, strstr(result->code, ">>> b") + 4 - result->code, &place));
  cr_assert_str_eq(place.file, "/app/src/a#.js");
  cr_assert_eq(place.line, 2);
  cr_assert_eq(place.column, 49);
  cr_assert_not(unwait_map_find(map, strstr(result->code, "globalThis") - result->code, &place));
  unwait_map_close(map);
  unwait_result_free(result);
  cr_assert_null(unwait_map_open("a();", 4, NULL));
}

Test(source_map, numbers_of_every_length_come_back) {
  for (int64_t size = 1; size <= (int64_t)INT32_MAX + 1; size *= 2) {
    int32_t numbers[] = {(int32_t)(size - 1), (int32_t)(1 - size), (int32_t)(size / 2)};
    for (int i = 0; i < 3; i++) {
      char plain[MAX_VLQ_LENGTH + 1];
      Slice text = {plain, (uint32_t)(write_vlq(plain, numbers[i]) - plain)};
      int32_t number;
      cr_assert(read_vlq(text, &(uint32_t){0}, &number));
      cr_assert_eq(number, numbers[i]);
      if (abs(number) > MAX_SHORT_VLQ) continue;
      ShortVlq same = short_vlq(number);
      cr_assert(slice_equals(text, (Slice){(char *)&same.digits, same.length}), "%d", number);
    }
  }
}

Test(source_map, urls_resolve_against_a_relative_base) {
  static const char *const CASES[][3] = {
      {"../src/a.js", "./b.ts", "../src/b.ts"},
      {"../src/a.js", "../../b.ts", "../../b.ts"},
      {"a.js", "../b.ts", "../b.ts"},
      {"src/a.js", "/b.ts", "/b.ts"},
      {"/src/a.js", "../b.ts", "/b.ts"},
      {"src/a.js", "webpack://app/./b.ts", "webpack://app/./b.ts"},
  };
  Arena arena = {0};
  for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
    cr_assert_str_eq(url_resolve(&arena, slice_of(CASES[i][0]), slice_of(CASES[i][1])).data,
                     CASES[i][2]);
  }
  arena_release(&arena);
}
