// The library takes its memory from the functions below, which the linker routes through here.
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

#include "unwait.h"

static _Thread_local long calls_until_failure = -1;

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size);
void *__real_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size);
void *__real_aligned_alloc(size_t alignment, size_t size);

void *__wrap_aligned_alloc(size_t alignment, size_t size) {
  return calls_until_failure-- == 0 ? NULL : __real_aligned_alloc(alignment, size);
}

void *__wrap_malloc(size_t size) {
  return calls_until_failure-- == 0 ? NULL : __real_malloc(size);
}

void *__wrap_calloc(size_t count, size_t size) {
  return calls_until_failure-- == 0 ? NULL : __real_calloc(count, size);
}

void *__wrap_realloc(void *block, size_t size) {
  return calls_until_failure-- == 0 ? NULL : __real_realloc(block, size);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// Calls the library, frees what it gave, and says whether it gave anything.
typedef bool Call(const char *source, const UnwaitOptions *options);

static bool lower(const char *source, const UnwaitOptions *options) {
  UnwaitResult *result = unwait_lower(source, strlen(source), options);
  bool has_result = result;
  unwait_result_free(result);
  return has_result;
}

static bool check(const char *source, const UnwaitOptions *options) {
  UnwaitResult *result = unwait_check(source, strlen(source), options);
  bool has_result = result;
  unwait_result_free(result);
  return has_result;
}

static bool inspect(const char *source, const UnwaitOptions *options) {
  UnwaitInspection *inspection = unwait_inspect(source, strlen(source), options);
  bool has_inspection = inspection;
  unwait_inspection_free(inspection);
  return has_inspection;
}

static bool open_map(const char *code, const UnwaitOptions *options) {
  UnwaitMap *map = unwait_map_open(code, strlen(code), options->filename);
  bool has_map = map;
  unwait_map_close(map);
  return has_map;
}

// The leak checker shows that each failure also frees all that came before it.
static void fail_each_allocation(Call *call, const char *source, UnwaitOptions options) {
  long failures = 0;
  for (;; failures++) {
    calls_until_failure = failures;
    bool succeeded = call(source, &options);
    bool failed = calls_until_failure < 0;
    calls_until_failure = -1;
    cr_assert_neq(succeeded, failed, "allocation %ld", failures);
    if (!failed) break;
  }
  cr_assert_gt(failures, 2);
}

Test(out_of_memory, comes_back_as_null_from_every_stage) {
  static char source[100000];
  char *end = source;
  for (int i = 0; i < 600; i++) {
    end = stpcpy(
        end,
        "f(class { async *m(a) { for await (let [x] of a) try { yield x; } finally {} } });\n");
  }
  fail_each_allocation(lower, source, (UnwaitOptions){.positions = true});
  fail_each_allocation(lower, source, (UnwaitOptions){.form = UNWAIT_FORM_STATE_MACHINE});
  fail_each_allocation(inspect, source, (UnwaitOptions){.form = UNWAIT_FORM_STATE_MACHINE});
  fail_each_allocation(check, source, (UnwaitOptions){0});
  stpcpy(end, "function broken() { await 1; }");
  fail_each_allocation(lower, source, (UnwaitOptions){.parse = UNWAIT_PARSE_WHOLE});
}

Test(out_of_memory, comes_back_as_null_from_a_source_map) {
  static char source[100000], input_map[200000];
  char *end = source, *map_end = stpcpy(input_map, "{\"version\":3,\"names\":[");
  for (int i = 0; i < 3000; i++) {
    end = stpcpy(end, "f(async a => await a);\n");
    map_end = stpcpy(map_end, "\"enough names to fill several chunks\",");
  }
  stpcpy(map_end, "\"a\"],\"sources\":[\"a.ts\"],\"mappings\":\"AAAA\"}");
  fail_each_allocation(lower, source,
                       (UnwaitOptions){.source_map = &(UnwaitMapOptions){.embed = true}});
  fail_each_allocation(lower, source,
                       (UnwaitOptions){.source_map = &(UnwaitMapOptions){.input_map = input_map}});
  UnwaitResult *mapped = unwait_lower(
      source, strlen(source), &(UnwaitOptions){.source_map = &(UnwaitMapOptions){.embed = true}});
  fail_each_allocation(open_map, mapped->code, (UnwaitOptions){.filename = "a.js"});
  unwait_result_free(mapped);
}
