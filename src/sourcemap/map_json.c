#include "sourcemap/map_json.h"

#include "base/json.h"
#include "sourcemap/urls.h"
#include "sourcemap/vlq.h"

enum { MAX_FIELDS = 5 };

// Where a map's numbers start from: not at zero in the later sections of an index map.
typedef struct {
  Point point;
  uint32_t original, name;
} Base;

bool refuse_map(MapReader *reader, const char *fault) {
  reader->fault = fault;
  return false;
}

static void note_flaw(MapReader *reader, const char *key, const char *what) {
  if (!reader->flaw) reader->flaw = arena_printf(reader->arena, "`%s` %s", key, what);
}

static Slice optional_string(MapReader *reader, const Json *json, const char *key) {
  const Json *value = json_member(json, key);
  if (value && !json_is(value, JSON_IS_STRING)) note_flaw(reader, key, "is not a string");
  return json_as_string(value);
}

static const Json *optional_list(MapReader *reader, const Json *json, const char *key) {
  const Json *value = json_member(json, key);
  if (value && !json_is(value, JSON_IS_LIST)) note_flaw(reader, key, "is not a list");
  return value;
}

static Slice string_or_null(MapReader *reader, const Json *item, const char *key) {
  if (item && item->kind != JSON_IS_STRING && item->kind != JSON_IS_NULL)
    note_flaw(reader, key, "holds what is neither a string nor null");
  return json_as_string(item);
}

static Slice original_url(const MapReader *reader, Slice root, Slice url) {
  Arena *arena = reader->arena;
  if (!url.data) return url;
  if (root.length && !url_has_scheme(url)) {
    const char *slash = slice_ends_with(root, "/") || slice_at(url, 0) == '/' ? "" : "/";
    url = slice_of(arena_printf(arena, "%s%s%s", root.data, slash, url.data));
  }
  return url_resolve(arena, reader->url, url);
}

static void read_originals(MapReader *reader, const Json *json) {
  Slice root = optional_string(reader, json, "sourceRoot");
  const Json *text = json_first_item(optional_list(reader, json, "sourcesContent"));
  json_each (source, json_member(json, "sources")) {
    Original original = {original_url(reader, root, string_or_null(reader, source, "sources")),
                         string_or_null(reader, text, "sourcesContent"), false};
    vec_push(reader->arena, &reader->map.originals, original);
    if (text) text = text->next_sibling;
  }
}

static void read_names(MapReader *reader, const Json *json) {
  json_each (name, optional_list(reader, json, "names")) {
    if (name->kind != JSON_IS_STRING) note_flaw(reader, "names", "holds what is not a string");
    vec_push(reader->arena, &reader->map.names, json_as_string(name));
  }
}

static void read_ignore_list(MapReader *reader, const Json *json, Base base) {
  Originals *originals = &reader->map.originals;
  const char *key = json_member(json, "ignoreList") ? "ignoreList" : "x_google_ignoreList";
  json_each (item, optional_list(reader, json, key)) {
    uint32_t index;
    if (json_as_index(item, &index) && index < originals->count - base.original) {
      originals->items[base.original + index].is_ignored = true;
    } else {
      note_flaw(reader, key, "holds what is not the index of a source");
    }
  }
}

// Adds one segment's numbers to `fields`, and returns how many it has, or 0 if they are not valid.
static uint32_t read_fields(Slice text, uint32_t *at, int64_t fields[MAX_FIELDS]) {
  uint32_t count = 0;
  for (; *at < text.length && text.data[*at] != ',' && text.data[*at] != ';'; count++) {
    int32_t change;
    if (count == MAX_FIELDS || !read_vlq(text, at, &change)) return 0;
    fields[count] += change;
    if (fields[count] < 0 || fields[count] > INT32_MAX) return 0;
  }
  return count == 1 || count >= 4 ? count : 0;
}

static bool add_segment(MapReader *reader, Point generated, const int64_t *fields, uint32_t count,
                        Base base) {
  InputMap *map = &reader->map;
  int64_t original = base.original + fields[1], name = base.name + fields[4];
  if (count > 1 && original >= map->originals.count)
    return refuse_map(reader, "`mappings` refers to a source that is not listed");
  if (count == MAX_FIELDS && name >= map->names.count)
    return refuse_map(reader, "`mappings` refers to a name that is not listed");
  Origin origin = {count > 1 ? (int32_t)original : NO_ORIGINAL,
                   {(uint32_t)fields[2], (uint32_t)fields[3]},
                   count == MAX_FIELDS ? (int32_t)name : NO_NAME};
  vec_push(reader->arena, &map->segments, (Segment){generated, origin});
  return true;
}

static bool is_between_segments(Slice text, uint32_t comma) {
  return comma && !strchr(",;", text.data[comma - 1]) && !strchr(",;", slice_at(text, comma + 1));
}

static bool read_mappings(MapReader *reader, Slice text, Base base) {
  int64_t fields[MAX_FIELDS] = {0};
  for (uint32_t at = 0; at < text.length;) {
    if (text.data[at] == ';') {
      base.point = (Point){base.point.line + 1, 0};
      fields[0] = 0;
    }
    if (text.data[at] == ',' && !is_between_segments(text, at))
      note_flaw(reader, "mappings", "has an empty segment");
    if (text.data[at] == ';' || text.data[at] == ',') {
      at++;
      continue;
    }
    uint32_t count = read_fields(text, &at, fields);
    if (!count) return refuse_map(reader, "`mappings` is malformed");
    Point generated = {base.point.line, base.point.column + (uint32_t)fields[0]};
    if (!add_segment(reader, generated, fields, count, base)) return false;
  }
  return true;
}

static bool read_plain_map(MapReader *reader, const Json *json, Point start) {
  Slice mappings = json_as_string(json_member(json, "mappings"));
  if (!mappings.data || !json_is(json_member(json, "sources"), JSON_IS_LIST))
    return refuse_map(reader, "it lacks `mappings` or `sources`");
  Base base = {start, reader->map.originals.count, reader->map.names.count};
  read_originals(reader, json);
  read_names(reader, json);
  read_ignore_list(reader, json, base);
  return read_mappings(reader, mappings, base);
}

static bool read_index_map(MapReader *reader, const Json *json) {
  const Json *sections = json_member(json, "sections");
  if (!json_is(sections, JSON_IS_LIST)) return refuse_map(reader, "`sections` is not a list");
  if (json_member(json, "mappings"))
    return refuse_map(reader, "it has both `sections` and `mappings`");
  uint64_t taken = 0;  // the rank past the sections so far
  json_each (section, sections) {
    const Json *offset = json_member(section, "offset"), *map = json_member(section, "map");
    Point start;
    if (!json_as_index(json_member(offset, "line"), &start.line) ||
        !json_as_index(json_member(offset, "column"), &start.column)) {
      return refuse_map(reader, "a section lacks an `offset` with a `line` and a `column`");
    }
    if (point_rank(start) < taken)
      return refuse_map(reader, "its sections overlap, or are out of order");
    optional_string(reader, map, "file");
    uint32_t count = reader->map.segments.count;
    if (!read_plain_map(reader, map, start)) return false;
    bool has_segments = reader->map.segments.count > count;
    taken = has_segments ? point_rank(vec_last(&reader->map.segments).generated) + 1
                         : point_rank(start);
  }
  return true;
}

bool read_map_json(MapReader *reader, Slice text) {
  // A server may put this before JSON, so that it cannot be run as a script.
  if (slice_has_at(text, 0, ")]}'")) text = slice_range(text, 4, text.length);
  const Json *json = json_parse(reader->arena, text, &reader->fault);
  if (!json) return false;
  uint32_t version;
  if (!json_as_index(json_member(json, "version"), &version) || version != 3)
    return refuse_map(reader, "its `version` is not 3");
  optional_string(reader, json, "file");
  // Sentry's tools wrote the second spelling before the proposal had settled.
  reader->map.debug_id =
      optional_string(reader, json, json_member(json, "debugId") ? "debugId" : "debug_id");
  return json_member(json, "sections") ? read_index_map(reader, json)
                                       : read_plain_map(reader, json, (Point){0});
}
