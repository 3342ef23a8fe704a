// An inspection as JSON: for tools, and as the data of ../pages/inspect.js. WebAssembly has this
// file too, so it does without jansson.
#include <stdlib.h>

#include "alloc.h"
#include "sourcemap/encoding.h"
#include "views/inspect_formats.h"

typedef struct {
  Arena *arena;
  Text text;
  bool is_for_page;  // compact, and with tokens; tools get indentation, byte offsets and text
  uint32_t depth;
  bool follows_item;
} Writer;

static void add(Writer *out, const char *text) {
  text_add(out->arena, &out->text, text);
}

static void break_line(Writer *out) {
  if (out->is_for_page) return;
  add(out, "\n");
  for (uint32_t i = 0; i < out->depth; i++) add(out, "  ");
}

// `key` is NULL in a list, as for all that follow.
static void start_item(Writer *out, const char *key) {
  if (out->follows_item) add(out, ",");
  if (out->depth) break_line(out);
  if (key) {
    add_json_string(out->arena, &out->text, slice_of(key));
    add(out, out->is_for_page ? ":" : ": ");
  }
  out->follows_item = true;
}

static void put_word(Writer *out, const char *key, const char *word) {
  start_item(out, key);
  add(out, word);
}

static void put_number(Writer *out, const char *key, uint32_t number) {
  put_word(out, key, arena_printf(out->arena, "%d", (int32_t)number));
}

static void put_string(Writer *out, const char *key, Slice text) {
  start_item(out, key);
  add_json_string(out->arena, &out->text, text);
}

static void open_group(Writer *out, const char *key, const char *bracket) {
  put_word(out, key, bracket);
  out->depth++;
  out->follows_item = false;
}

static void close_group(Writer *out, const char *bracket) {
  out->depth--;
  if (out->follows_item) break_line(out);
  add(out, bracket);
  out->follows_item = true;
}

static Slice text_of(const UnwaitListing *listing, UnwaitRange range) {
  return (Slice){listing->text + range.start, range.end - range.start};
}

static void put_range_fields(Writer *out, const UnwaitListing *listing, UnwaitRange range) {
  if (out->is_for_page) {
    put_number(out, "start", unwait_token_at(listing, range.start));
    put_number(out, "end", range.end ? unwait_token_at(listing, range.end - 1) + 1 : 0);
  } else {
    put_number(out, "start", range.start);
    put_number(out, "end", range.end);
    put_string(out, "code", text_of(listing, range));
  }
}

static void put_range(Writer *out, const char *key, const UnwaitListing *listing,
                      UnwaitRange range) {
  open_group(out, key, "{");
  put_range_fields(out, listing, range);
  close_group(out, "}");
}

static void put_state(Writer *out, const UnwaitListing *code, const UnwaitState *state) {
  open_group(out, NULL, "{");
  put_number(out, "state", state->number);
  put_number(out, "line", state->line);
  open_group(out, "successors", "[");
  for (uint32_t i = 0; i < state->successor_count; i++) {
    open_group(out, NULL, "{");
    put_number(out, "state", state->successors[i].state);
    put_string(out, "kind", slice_of(EDGE_NAMES[state->successors[i].kind]));
    close_group(out, "}");
  }
  close_group(out, "]");
  put_word(out, "returns", state->may_return ? "true" : "false");
  open_group(out, "kept", "[");
  for (uint32_t i = 0; i < state->kept_count; i++) put_string(out, NULL, slice_of(state->kept[i]));
  close_group(out, "]");
  put_range_fields(out, code, state->code);
  close_group(out, "}");
}

static void put_machine(Writer *out, const UnwaitListing *code, const UnwaitFunction *function) {
  open_group(out, "machine", "{");
  put_range_fields(out, code, function->code);
  open_group(out, "states", "[");
  for (uint32_t i = 0; i < function->state_count; i++) put_state(out, code, &function->states[i]);
  close_group(out, "]");
  close_group(out, "}");
}

static void put_function(Writer *out, const Inspected *file, uint32_t index) {
  const UnwaitFunction *function = &file->generator->functions[index];
  char *title = function_title(function);
  open_group(out, NULL, "{");
  put_string(out, "name", slice_of(title));
  free(title);
  put_string(out, "kind", slice_of(function->kind));
  put_number(out, "line", function->line);
  put_range(out, "source", &file->generator->source, function->source);
  put_range(out, "generator", &file->generator->code, function->code);
  if (file->machine) {
    put_machine(out, &file->machine->code, &file->machine->functions[index]);
  } else {
    put_word(out, "machine", "null");
  }
  close_group(out, "}");
}

static void put_listing(Writer *out, const char *key, const UnwaitListing *listing) {
  open_group(out, key, "[");
  for (uint32_t i = 0; i < listing->token_count; i++) {
    const UnwaitToken *token = &listing->tokens[i];
    put_string(out, NULL, text_of(listing, token->range));
    put_number(out, NULL, token_style(token));
    put_number(out, NULL, token->origin);
  }
  close_group(out, "]");
}

static char *write_inspected(Writer *out, const Inspected *file) {
  open_group(out, NULL, "{");
  put_string(out, "file", slice_of(file->name));
  open_group(out, "functions", "[");
  for (size_t i = 0; i < file->chosen.count; i++) put_function(out, file, file->chosen.items[i]);
  close_group(out, "]");
  if (out->is_for_page) {
    put_listing(out, "source", &file->generator->source);
    put_listing(out, "generator", &file->generator->code);
    if (file->machine) put_listing(out, "machine", &file->machine->code);
    if (!file->machine) put_word(out, "machine", "null");
    open_group(out, "messages", "[");
    for (size_t i = 0; i < file->machine_result->diagnostic_count; i++)
      put_string(out, NULL, slice_of(file->machine_result->diagnostics[i].text));
    close_group(out, "]");
  }
  close_group(out, "}");
  return copy_of(text_finish_slice(out->arena, &out->text).data);
}

char *inspected_json(const Inspected *file, bool is_for_page) {
  jmp_buf out_of_memory;
  if (setjmp(out_of_memory)) return must_have(NULL);
  Arena arena = {.out_of_memory = &out_of_memory};
  char *json = write_inspected(&(Writer){&arena, .is_for_page = is_for_page}, file);
  arena_release(&arena);
  return json;
}
