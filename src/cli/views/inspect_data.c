// An inspection as JSON, as a graph, and as the data of ../pages/inspect.js.
#include <stdlib.h>
#include <string.h>

#include "views/display.h"
#include "views/inspect_formats.h"
#include "views/page.h"

// Tools get byte offsets and the text; the page, which has the tokens, gets their indices.
static json_t *json_range(const UnwaitListing *listing, UnwaitRange range, bool is_for_page) {
  if (is_for_page) {
    return json_pack("{si si}", "start", unwait_token_at(listing, range.start), "end",
                     range.end ? unwait_token_at(listing, range.end - 1) + 1 : 0);
  }
  return json_pack("{si si so}", "start", range.start, "end", range.end, "code",
                   json_text(listing->text + range.start, range.end - range.start));
}

static json_t *json_state(const UnwaitListing *code, const UnwaitState *state, bool is_for_page) {
  json_t *successors = json_array(), *kept = json_array();
  for (uint32_t i = 0; i < state->successor_count; i++) {
    UnwaitEdge edge = state->successors[i];
    json_array_append_new(successors,
                          json_pack("{si ss}", "state", edge.state, "kind", EDGE_NAMES[edge.kind]));
  }
  for (uint32_t i = 0; i < state->kept_count; i++)
    json_array_append_new(kept, json_c_text(state->kept[i]));
  json_t *result = json_pack("{si si so sb so}", "state", state->number, "line", state->line,
                             "successors", successors, "returns", state->may_return, "kept", kept);
  json_object_update_new(result, json_range(code, state->code, is_for_page));
  return result;
}

static json_t *json_machine(const UnwaitInspection *machine, uint32_t index, bool is_for_page) {
  if (!machine) return json_null();
  const UnwaitFunction *function = &machine->functions[index];
  json_t *result = json_range(&machine->code, function->code, is_for_page), *states = json_array();
  for (uint32_t i = 0; i < function->state_count; i++) {
    json_array_append_new(states, json_state(&machine->code, &function->states[i], is_for_page));
  }
  json_object_set_new(result, "states", states);
  return result;
}

static json_t *json_inspected(const Inspected *file, bool is_for_page) {
  const UnwaitInspection *generator = file->generator;
  json_t *functions = json_array();
  for (size_t i = 0; i < file->chosen.count; i++) {
    const UnwaitFunction *function = &generator->functions[file->chosen.items[i]];
    char *title = function_title(function);
    json_array_append_new(
        functions,
        json_pack("{so ss si so so so}", "name", json_c_text(title), "kind", function->kind, "line",
                  function->line, "source",
                  json_range(&generator->source, function->source, is_for_page), "generator",
                  json_range(&generator->code, function->code, is_for_page), "machine",
                  json_machine(file->machine, file->chosen.items[i], is_for_page)));
    free(title);
  }
  return json_pack("{so so}", "file", json_c_text(file->name), "functions", functions);
}

void print_inspected_json(const Inspected *file) {
  print_json(json_inspected(file, false));
}

int write_inspected_page(const Inspected *file, const char *path) {
  json_t *data = json_inspected(file, true);
  json_object_set_new(data, "source", json_listing(&file->generator->source));
  json_object_set_new(data, "generator", json_listing(&file->generator->code));
  json_object_set_new(data, "machine",
                      file->machine ? json_listing(&file->machine->code) : json_null());
  return write_page(path, &INSPECT_PAGE, data);
}

// For inside a quoted string of the DOT language.
static void print_escaped(const char *text) {
  for (const char *end = text + strlen(text); text < end;) {
    Glyph glyph = glyph_at(text, end - text);
    printf(*text == '"' || *text == '\\' ? "\\%s" : "%s", *text == '&' ? "&amp;" : glyph.text);
    text += glyph.length;
  }
}

static void print_dot_state(uint32_t function, const UnwaitState *state) {
  static const char *const STYLES[] = {
      [UNWAIT_EDGE_NEXT] = "solid",
      [UNWAIT_EDGE_RESUME] = "bold",
      [UNWAIT_EDGE_CATCH] = "dashed",
      [UNWAIT_EDGE_FINALLY] = "dotted",
  };
  printf("    f%u_%u [label=\"state %u\\nline %u", function, state->number, state->number,
         state->line);
  for (uint32_t i = 0; i < state->kept_count; i++) {
    fputs(i ? ", " : "\\nkeeps ", stdout);
    print_escaped(state->kept[i]);
  }
  printf("\"%s];\n", state->may_return ? ", peripheries=2" : "");
  for (uint32_t i = 0; i < state->successor_count; i++) {
    UnwaitEdge edge = state->successors[i];
    printf("    f%u_%u -> f%u_%u [label=\"%s\", style=%s];\n", function, state->number, function,
           edge.state, edge.kind == UNWAIT_EDGE_NEXT ? "" : EDGE_NAMES[edge.kind],
           STYLES[edge.kind]);
  }
}

void print_inspected_dot(const Inspected *file) {
  puts("digraph states {\n  node [shape=box, style=rounded];");
  for (size_t i = 0; file->machine && i < file->chosen.count; i++) {
    uint32_t index = file->chosen.items[i];
    const UnwaitFunction *function = &file->machine->functions[index];
    char *title = function_title(function);
    printf("  subgraph cluster_%u {\n    label=\"", index);
    print_escaped(title);
    puts("\";");
    free(title);
    for (uint32_t k = 0; k < function->state_count; k++)
      print_dot_state(index, &function->states[k]);
    puts("  }");
  }
  puts("}");
}
