#include "sourcemap/input.h"

#include <stdlib.h>

#include "base/read.h"
#include "sourcemap/encoding.h"
#include "sourcemap/map_comment.h"
#include "sourcemap/urls.h"
#include "sourcemap/vlq.h"

enum { MAX_FIELDS = 5, NEAR = 8 };

typedef struct {
  Arena *arena;
  Slice url;  // of the map, from the source; empty if it is no file
  InputMap map;
  const char *fault;
} Reader;

// Where a map's numbers start from: not at zero in the later sections of an index map.
typedef struct {
  Point point;
  uint32_t original, name;
} Base;

static bool fail(Reader *reader, const char *fault) {
  reader->fault = fault;
  return false;
}

static Slice string_of(const json_t *value) {
  return (Slice){json_string_value(value), (uint32_t)json_string_length(value)};
}

static Slice original_url(const Reader *reader, Slice root, Slice url) {
  Arena *arena = reader->arena;
  if (!url.data) return url;
  if (root.length && !url_has_scheme(url)) {
    const char *slash = slice_ends_with(root, "/") || slice_at(url, 0) == '/' ? "" : "/";
    url = slice_of(arena_printf(arena, "%s%s%s", root.data, slash, url.data));
  }
  return url_resolve(arena, reader->url, url);
}

static void read_lists(Reader *reader, const json_t *json, Base base) {
  InputMap *map = &reader->map;
  Slice root = string_of(json_object_get(json, "sourceRoot"));
  const json_t *texts = json_object_get(json, "sourcesContent"), *item;
  size_t i;
  json_array_foreach(json_object_get(json, "sources"), i, item) {
    Slice url = original_url(reader, root, string_of(item));
    vec_push(reader->arena, &map->originals,
             (Original){url, string_of(json_array_get(texts, i)), false});
  }
  json_array_foreach(json_object_get(json, "names"), i, item) {
    vec_push(reader->arena, &map->names, string_of(item));
  }
  const json_t *ignored = json_object_get(json, "ignoreList");
  if (!ignored) ignored = json_object_get(json, "x_google_ignoreList");
  json_array_foreach(ignored, i, item) {
    size_t index = (size_t)json_integer_value(item);
    if (index < map->originals.count - base.original)
      map->originals.items[base.original + index].is_ignored = true;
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

static bool add_segment(Reader *reader, Point generated, const int64_t *fields, uint32_t count,
                        Base base) {
  InputMap *map = &reader->map;
  int64_t original = base.original + fields[1], name = base.name + fields[4];
  if (count > 1 && original >= map->originals.count)
    return fail(reader, "`mappings` refers to a source that is not listed");
  if (count == MAX_FIELDS && name >= map->names.count)
    return fail(reader, "`mappings` refers to a name that is not listed");
  Origin origin = {count > 1 ? (int32_t)original : NO_ORIGINAL,
                   {(uint32_t)fields[2], (uint32_t)fields[3]},
                   count == MAX_FIELDS ? (int32_t)name : NO_NAME};
  vec_push(reader->arena, &map->segments, (Segment){generated, origin});
  return true;
}

static bool read_mappings(Reader *reader, Slice text, Base base) {
  int64_t fields[MAX_FIELDS] = {0};
  for (uint32_t at = 0; at < text.length;) {
    if (text.data[at] == ';') {
      base.point = (Point){base.point.line + 1, 0};
      fields[0] = 0;
    }
    if (text.data[at] == ';' || text.data[at] == ',') {
      at++;
      continue;
    }
    uint32_t count = read_fields(text, &at, fields);
    if (!count) return fail(reader, "`mappings` is malformed");
    Point generated = {base.point.line, base.point.column + (uint32_t)fields[0]};
    if (!add_segment(reader, generated, fields, count, base)) return false;
  }
  return true;
}

static bool read_section(Reader *reader, const json_t *json, Point start) {
  Slice mappings = string_of(json_object_get(json, "mappings"));
  if (!mappings.data || !json_is_array(json_object_get(json, "sources")))
    return fail(reader, "it lacks `mappings` or `sources`");
  Base base = {start, reader->map.originals.count, reader->map.names.count};
  read_lists(reader, json, base);
  return read_mappings(reader, mappings, base);
}

static bool read_sections(Reader *reader, const json_t *json) {
  if (json_integer_value(json_object_get(json, "version")) != 3)
    return fail(reader, "its `version` is not 3");
  const json_t *sections = json_object_get(json, "sections"), *section;
  if (!sections) return read_section(reader, json, (Point){0});
  size_t i;
  json_array_foreach(sections, i, section) {
    const json_t *offset = json_object_get(section, "offset");
    Point start = {(uint32_t)json_integer_value(json_object_get(offset, "line")),
                   (uint32_t)json_integer_value(json_object_get(offset, "column"))};
    if (!read_section(reader, json_object_get(section, "map"), start)) return false;
  }
  return true;
}

static uint64_t rank_of(Point point) {
  return (uint64_t)point.line << 32 | point.column;
}

static int by_place(const void *left, const void *right) {
  uint64_t a = rank_of(((const Segment *)left)->generated);
  uint64_t b = rank_of(((const Segment *)right)->generated);
  return (a > b) - (a < b);
}

// Of several at one place, the usual readers take the first.
static void sort_segments(InputMap *map) {
  Segment *segments = map->segments.items;
  uint32_t count = map->segments.count, sorted = 1, kept = 0;
  while (sorted < count && by_place(&segments[sorted - 1], &segments[sorted]) <= 0) sorted++;
  if (sorted < count) qsort(segments, count, sizeof *segments, by_place);
  for (uint32_t i = 0; i < count; i++) {
    if (!kept || by_place(&segments[kept - 1], &segments[i])) segments[kept++] = segments[i];
  }
  map->segments.count = kept;
}

static bool read_map(Reader *reader, Slice text) {
  // A server may put this before JSON, so that it cannot be run as a script.
  if (slice_has_at(text, 0, ")]}'")) text = slice_range(text, 4, text.length);
  const json_t *json = read_json(reader->arena, text, &reader->fault);
  if (!json || !read_sections(reader, json)) return false;
  sort_segments(&reader->map);
  return true;
}

static bool read_data_url(Reader *reader, Slice url) {
  uint32_t comma = slice_find(url, 0, slice_of(","));
  if (comma == url.length) return fail(reader, "its `data:` URL holds nothing");
  Slice text = url_decode(reader->arena, slice_range(url, comma + 1, url.length));
  if (slice_ends_with(slice_range(url, 0, comma), ";base64") &&
      !decode_base64(reader->arena, text, &text)) {
    return fail(reader, "it is not valid Base64");
  }
  return read_map(reader, text);
}

static bool read_file_url(Reader *reader, const char *filename) {
  Arena *arena = reader->arena;
  Slice path = url_to_path(arena, reader->url), text;
  if (url_has_scheme(path)) return fail(reader, "it is not a local file");
  const char *slash = filename && path.data[0] != '/' ? strrchr(filename, '/') : NULL;
  if (slash)
    path.data = arena_printf(arena, "%.*s/%s", (int)(slash - filename), filename, path.data);
  return read_regular_file(arena, path.data, &text, &reader->fault) && read_map(reader, text);
}

const InputMap *find_input_map(Unit *unit, const UnwaitMapOptions *options) {
  Reader *reader = arena_new(unit->arena, Reader, 1);
  *reader = (Reader){unit->arena, .url = slice_of("")};
  MapComment comment = {0};
  if (options->input_map) {
    if (read_map(reader, slice_of(options->input_map))) return &reader->map;
  } else if (options->follow != UNWAIT_FOLLOW_NONE) {
    MapComments comments = find_map_comments(unit);
    if (comments.count) comment = vec_last(&comments);
    if (slice_has_at(comment.url, 0, "data:")) {
      if (read_data_url(reader, comment.url)) return &reader->map;
    } else if (comment.url.length && options->follow == UNWAIT_FOLLOW_FILE) {
      reader->url = comment.url;
      if (read_file_url(reader, unit->options->filename)) return &reader->map;
    }
  }
  if (!reader->fault) return NULL;
  unit_warning(unit, comment.start, comment.end, "the new map leads to this file instead",
               arena_printf(unit->arena, "cannot use the input's source map: %s", reader->fault));
  return NULL;
}

// How many segments start at or before `rank`.
static uint32_t count_up_to(const InputMap *map, uint32_t hint, uint64_t rank) {
  const Segment *segments = map->segments.items;
  uint32_t low = 0, high = map->segments.count;
  if (hint && rank_of(segments[hint - 1].generated) <= rank) low = hint;
  if (high - low > NEAR && rank_of(segments[low + NEAR].generated) > rank) high = low + NEAR;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (rank_of(segments[middle].generated) <= rank) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

const Segment *input_map_find(const InputMap *map, uint32_t *hint, Point point) {
  *hint = count_up_to(map, *hint, rank_of(point));
  if (!*hint) return NULL;
  const Segment *segment = &map->segments.items[*hint - 1];
  return segment->generated.line == point.line ? segment : NULL;
}
