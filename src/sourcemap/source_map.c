#include "sourcemap/source_map.h"

#include "sourcemap/encoding.h"
#include "sourcemap/mappings.h"
#include "sourcemap/urls.h"

// Lists have a comma after each item until they are closed.
static void add_item(Arena *arena, Text *json, Slice text) {
  if (text.data) {
    add_json_string(arena, json, text);
  } else {
    text_add(arena, json, "null");
  }
  vec_push(arena, json, ',');
}

static void close_list(Arena *arena, Text *json) {
  json->count -= vec_last(json) == ',';
  vec_push(arena, json, ']');
}

static Originals list_originals(Unit *unit, const InputMap *input) {
  Arena *arena = unit->arena;
  const char *path = unit->options->source_map->source, *filename = unit->options->filename;
  Slice url =
      path ? url_from_path(arena, slice_of(path)) : slice_of(filename ? filename : "<input>");
  Originals originals = input ? input->originals : (Originals){0};
  vec_each (original, &originals) {
    if (path && original->url.data) original->url = url_resolve(arena, url, original->url);
  }
  Slice text = slice_range(unit->source, byte_order_mark_length(unit->source), unit->source.length);
  if (!input) vec_push(arena, &originals, (Original){url, text, false});
  return originals;
}

static void add_sources(Arena *arena, Text *json, const Originals *originals) {
  text_add(arena, json, ",\"sources\":[");
  vec_each (original, originals) add_item(arena, json, original->url);
  close_list(arena, json);
  uint32_t before = json->count;
  vec_each (original, originals) {
    if (!original->is_ignored) continue;
    if (json->count == before) text_add(arena, json, ",\"ignoreList\":[");
    text_add(arena, json, arena_printf(arena, "%td,", original - originals->items));
  }
  if (json->count > before) close_list(arena, json);
}

static void add_texts(Arena *arena, Text *json, const Originals *originals) {
  text_add(arena, json, ",\"sourcesContent\":[");
  vec_each (original, originals) add_item(arena, json, original->text);
  close_list(arena, json);
}

static void add_names(Arena *arena, Text *json, const NameList *names) {
  text_add(arena, json, ",\"names\":[");
  vec_each (name, names) add_item(arena, json, name->data ? *name : slice_of(""));
  close_list(arena, json);
}

SourceMap source_map_of(Unit *unit, Slice code, const Positions *positions) {
  Arena *arena = unit->arena;
  const UnwaitMapOptions *options = unit->options->source_map;
  const InputMap *input = find_input_map(unit, options);
  bool has_texts = input || !options->omit_source_text;
  Text json = {0};
  vec_reserve(arena, &json, (size_t)code.length * (has_texts ? 3 : 2));
  text_add(arena, &json, "{\"version\":3");
  if (options->file) {
    text_add(arena, &json, ",\"file\":");
    add_json_string(arena, &json, slice_of(options->file));
  }
  if (input && input->debug_id.data) {
    text_add(arena, &json, ",\"debugId\":");
    add_json_string(arena, &json, input->debug_id);
  }
  Originals originals = list_originals(unit, input);
  add_sources(arena, &json, &originals);
  if (has_texts) add_texts(arena, &json, &originals);
  text_add(arena, &json, ",\"mappings\":\"");
  uint32_t start = json.count;
  NameList names = add_mappings(unit, &json, code, positions, input);
  uint32_t end = json.count;
  text_add(arena, &json, "\"");
  add_names(arena, &json, &names);
  text_add(arena, &json, "}");
  Slice whole = text_finish_slice(arena, &json);
  return (SourceMap){whole, slice_range(whole, start, end)};
}
