#include "unwait.h"

#include <stdlib.h>

#include "bind/scopes.h"
#include "lower/lower.h"
#include "lower/machine/listing.h"
#include "lower/typescript/typescript.h"
#include "print/passes.h"
#include "sourcemap/map_comment.h"
#include "sourcemap/source_map.h"
#include "syntax/frames.h"
#include "syntax/parse.h"
#include "syntax/source_kind.h"
#include "target/check.h"
#include "target/target.h"

typedef struct {
  UnwaitResult result;  // first, so that the caller's pointer is ours
  Arena arena, trees;
  Positions positions;
} Job;

typedef void Task(Job *job, Unit *unit);

static void set_code(Job *job, Slice code) {
  job->result.code = code.data;
  job->result.length = code.length;
  job->result.changed = true;
}

static void emit(Job *job, Unit *unit, Pieces *pieces) {
  const UnwaitMapOptions *map = unit->options->source_map;
  if (map && map->link && !map->embed) {
    Slice last = slice_of("");
    for (uint32_t i = pieces->count; i-- > 0 && !last.length;) last = pieces->items[i].text;
    pieces_write(unit, pieces, UNWAIT_NO_SOURCE, linking_comment(unit->arena, last, map->link));
  }
  if (wants_positions(unit)) job->positions = positions_of(unit->arena, pieces, &job->positions);
  if (unit->listings) settle_places(pieces);
  set_code(job, pieces_join(unit->arena, pieces));
}

// With nothing to lower, only the comment for the map can change.
static void emit_source(Job *job, Unit *unit, const UnwaitMapOptions *map) {
  Pieces pieces = {0};
  if (map->link || map->embed) {
    erase_map_comments(unit);
    pieces = copy_unit(unit);
    emit(job, unit, &pieces);
  } else {
    pieces_copy(unit, &pieces, 0, unit->source.length);
    job->positions = positions_of(unit->arena, &pieces, &job->positions);
  }
}

static void add_source_map(Job *job, Unit *unit, const UnwaitMapOptions *options) {
  if (!job->result.lowered) emit_source(job, unit, options);
  Slice code = {job->result.code, (uint32_t)job->result.length};
  SourceMap map = source_map_of(unit, code, &job->positions);
  job->result.map = map.json.data;
  job->result.map_length = map.json.length;
  job->result.mappings = map.mappings.data;
  job->result.mappings_length = map.mappings.length;
  if (options->embed) set_code(job, with_embedded_map(unit->arena, code, map.json));
}

static void lower(Job *job, Unit *unit) {
  Lowered lowered = lower_unit(unit);
  job->result.is_module |= lowered.is_module;
  job->result.has_top_level_await = lowered.has_top_level_await;
  if (unit->failed) return;
  job->result.lowered = lowered.pieces.count;
  job->positions = lowered.earlier;
  if (job->result.lowered) emit(job, unit, &lowered.pieces);
  if (unit->options->source_map) add_source_map(job, unit, unit->options->source_map);
}

static void check_javascript(Job *job, Unit *unit) {
  Node *program = parse_source(unit);
  if (!program) return;
  job->result.is_module |= (program->flags & FLAG_MODULE) != 0;
  bind_and_check(unit, program, false);
  if (!unit->failed) report_invalid_patterns(unit, program);
  unit->lacking = lacking_in_engines(unit);
  if (unit->lacking && !unit->failed) report_lacking_syntax(unit, program);
}

static void check(Job *job, Unit *unit) {
  if (!is_typescript(unit)) {
    check_javascript(job, unit);
    return;
  }
  Pieces stripped = strip_typescript(unit);
  if (unit->failed) return;
  Unit next = start_next_pass(unit, &stripped);
  check_javascript(job, &next);
  end_next_pass(unit, &next, &stripped);
}

static void perform(Job *job, Task *task, const UnwaitOptions *options, Listings *listings) {
  UnwaitResult *result = &job->result;
  Unit unit = {.arena = &job->arena, .options = options, .listings = listings};
  if (!listings) unit.trees = &job->trees;  // a listing points to its function
  if (accept_source(&unit, result->code, result->length) && accept_target(&unit)) {
    result->is_module = unit.source_type == UNWAIT_SOURCE_MODULE;
    task(job, &unit);
  }
  frame_diagnostics(&unit);
  result->diagnostics = unit.diagnostics.items;
  result->diagnostic_count = unit.diagnostics.count;
  result->bytes_parsed = unit.bytes_parsed;
  if (unit.failed) {
    result->code = NULL;
    result->length = 0;
  }
}

static UnwaitResult *run(Task *task, const char *source, size_t length,
                         const UnwaitOptions *options, Listings *listings) {
  static const UnwaitOptions defaults;
  Job *volatile job = calloc(1, sizeof(Job));
  if (!job) return NULL;
  jmp_buf out_of_memory;
  if (setjmp(out_of_memory)) {
    unwait_result_free(&job->result);
    return NULL;
  }
  job->arena.out_of_memory = job->trees.out_of_memory = &out_of_memory;
  job->result = (UnwaitResult){.code = source ? source : "", .length = length};
  perform(job, task, options ? options : &defaults, listings);
  job->arena.out_of_memory = job->trees.out_of_memory = NULL;
  return &job->result;
}

UnwaitResult *unwait_lower(const char *source, size_t length, const UnwaitOptions *options) {
  return run(lower, source, length, options, NULL);
}

UnwaitResult *lower_with_listings(const char *source, size_t length, const UnwaitOptions *options,
                                  Listings *listings) {
  return run(lower, source, length, options, listings);
}

UnwaitResult *unwait_check(const char *source, size_t length, const UnwaitOptions *options) {
  return run(check, source, length, options, NULL);
}

void unwait_result_free(UnwaitResult *result) {
  if (!result) return;
  Job *job = (Job *)result;
  arena_release(&job->arena);
  arena_release(&job->trees);
  free(job);
}

uint32_t unwait_source_offset(const UnwaitResult *result, uint32_t offset) {
  return positions_find(&((const Job *)result)->positions, offset);
}

const char *unwait_version(void) {
  return UNWAIT_VERSION;
}
