// A trace as the data of ../pages/trace_model.js, which names its fields. Texts and stacks repeat
// a great deal, so each is stored once.
#include <stdlib.h>
#include <string.h>

#include "alloc.h"
#include "views/findings.h"
#include "views/page.h"
#include "views/trace_formats.h"

typedef struct {
  json_t *items, *indices;
} Pool;

static struct {
  json_t *steps;
  Pool texts, stacks;
  struct {
    uint32_t *items;
    size_t count;
  } running;
  json_t *shown_files;  // by index: true
} page;

// `key` identifies `item`, which this takes.
static json_t *pool_add(Pool *pool, const char *key, size_t length, json_t *item) {
  json_t *index = json_object_getn(pool->indices, key, length);
  if (!index) {
    index = json_integer((json_int_t)json_array_size(pool->items));
    json_object_setn_new_nocheck(pool->indices, key, length, index);
    json_array_append(pool->items, item);
  }
  json_decref(item);
  return json_incref(index);
}

static json_t *text_index(const char *text, size_t length) {
  return pool_add(&page.texts, text, length, json_text(text, length));
}

static json_t *file_index(UnwaitSite place) {
  while (json_array_size(page.shown_files) <= place.file) {
    json_array_append_new(page.shown_files, json_false());
  }
  json_array_set_new(page.shown_files, place.file, json_true());
  return json_integer(place.file);
}

static json_t *stack_index(const UnwaitStep *step) {
  json_t *frames = json_array();
  for (uint32_t i = 0; i < step->depth; i++) {
    const UnwaitFrame *frame = &step->frames[i];
    json_array_append_new(frames, json_pack("[o o i]", json_c_text(frame->name),
                                            file_index(frame->place), frame->place.line));
  }
  return pool_add(&page.stacks, (const char *)step->frames, sizeof *step->frames * step->depth,
                  frames);
}

static void add(const Trace *trace, const UnwaitStep *step) {
  (void)trace;
  if (!page.steps) {
    page.steps = json_array();
    page.shown_files = json_pack("[b]", true);
    page.texts = (Pool){json_array(), json_object()};
    page.stacks = (Pool){json_array(), json_object()};
  }
  if (step->kind == UNWAIT_STEP_RETURN) {
    page.running.count--;
    return;
  }
  uint32_t within = page.running.count ? page.running.items[page.running.count - 1] : 0;
  if (step->kind == UNWAIT_STEP_RUN) list_push(&page.running, step->number);
  json_array_append_new(
      page.steps, json_pack("[i i o o o i o i i i f f i i]", step->kind, step->queue,
                            text_index(step->action, strlen(step->action)),
                            text_index(step->text, step->length), file_index(step->place),
                            step->place.line, stack_index(step), step->cause, within, step->turn,
                            step->time, step->due, step->resumes, step->is_internal));
}

// A file that no step is in is left out.
static json_t *json_file(const TracedFile *file, bool is_shown) {
  if (!is_shown) return json_null();
  UnwaitInspection *inspection =
      must_have(unwait_inspect(file->text, file->length, &(UnwaitOptions){.filename = file->name}));
  json_t *result = json_pack("{so so}", "name", json_c_text(file->name), "tokens",
                             json_listing(&inspection->source));
  unwait_inspection_free(inspection);
  return result;
}

static json_t *finding_with_files(const UnwaitFinding *finding) {
  json_t *result = json_finding(finding);
  for (uint32_t i = 0; i < finding->clue_count; i++) {
    json_object_set_new(json_array_get(json_object_get(result, "places"), i), "fileIndex",
                        file_index(finding->clues[i].place));
  }
  return result;
}

static int finish(const Trace *trace) {
  json_t *findings = json_array();
  for (size_t i = 0; i < trace->findings.count; i++)
    json_array_append_new(findings, finding_with_files(trace->findings.items[i]));
  json_t *files = json_array();
  for (size_t i = 0; i < trace->files.count; i++) {
    bool is_shown = json_is_true(json_array_get(page.shown_files, i));
    json_array_append_new(files, json_file(&trace->files.items[i], is_shown));
  }
  json_decref(page.shown_files);
  json_decref(page.texts.indices);
  json_decref(page.stacks.indices);
  free(page.running.items);
  return write_page(
      trace->page_path, &TRACE_PAGE,
      json_pack("{sb so ss ss sb so so so so}", "showsAll", trace->shows_all, "findings", findings,
                "loop", trace->loop, "summary", trace->summary, "isCut",
                trace->ending.how != UNWAIT_RUN_FINISHED, "files", files, "texts", page.texts.items,
                "stacks", page.stacks.items, "steps", page.steps));
}

const TraceFormat TRACE_AS_PAGE = {add, finish};
