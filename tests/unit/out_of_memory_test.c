// The library takes its memory from the three functions below, which the linker routes through
// here.
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "unwait.h"

static _Thread_local long calls_until_failure = -1;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  return calls_until_failure-- == 0 ? NULL : __real_aligned_alloc(alignment, size);
}

void *__wrap_malloc(size_t size) {
  return calls_until_failure-- == 0 ? NULL : __real_malloc(size);
}

void *__wrap_realloc(void *block, size_t size) {
  return calls_until_failure-- == 0 ? NULL : __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// The leak checker shows that each failure also frees all that came before it.
static void fail_each_allocation(const char *source, UnwaitOptions options) {
  long failures = 0;
  for (;; failures++) {
    calls_until_failure = failures;
    UnwaitResult *result = unwait_lower(source, strlen(source), &options);
    bool failed = calls_until_failure < 0;
    calls_until_failure = -1;
    cr_assert_eq(result == NULL, failed, "allocation %ld", failures);
    unwait_result_free(result);
    if (!failed) break;
  }
  cr_assert_gt(failures, 3);
}

Test(out_of_memory, comes_back_as_null_from_every_stage) {
  static char source[100000];
  char *end = source;
  for (int i = 0; i < 600; i++) {
    end = stpcpy(
        end,
        "f(class { async *m(a) { for await (let [x] of a) try { yield x; } finally {} } });\n");
  }
  fail_each_allocation(source, (UnwaitOptions){.positions = true});
  fail_each_allocation(source, (UnwaitOptions){.form = UNWAIT_FORM_STATE_MACHINE});
  stpcpy(end, "function broken() { await 1; }");
  fail_each_allocation(source, (UnwaitOptions){.parse = UNWAIT_PARSE_WHOLE});
}

Test(out_of_memory, comes_back_as_null_from_a_source_map) {
  static char source[100000], input_map[200000];
  char *end = source, *map_end = stpcpy(input_map, "{\"version\":3,\"names\":[");
  for (int i = 0; i < 3000; i++) {
    end = stpcpy(end, "f(async a => await a);\n");
    map_end = stpcpy(map_end, "\"enough names to fill several chunks\",");
  }
  stpcpy(map_end, "\"a\"],\"sources\":[\"a.ts\"],\"mappings\":\"AAAA\"}");
  fail_each_allocation(source, (UnwaitOptions){.source_map = &(UnwaitMapOptions){.embed = true}});
  fail_each_allocation(source,
                       (UnwaitOptions){.source_map = &(UnwaitMapOptions){.input_map = input_map}});
}
