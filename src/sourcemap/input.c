#include "sourcemap/input.h"

#include "base/read.h"
#include "base/sort.h"
#include "sourcemap/encoding.h"
#include "sourcemap/map_comment.h"
#include "sourcemap/map_json.h"
#include "sourcemap/urls.h"

enum { NEAR = 8 };

static int by_place(const void *left, const void *right) {
  uint64_t a = point_rank(((const Segment *)left)->generated);
  uint64_t b = point_rank(((const Segment *)right)->generated);
  return (a > b) - (a < b);
}

// Of several at one place, the usual readers take the first.
static void sort_segments(Arena *arena, InputMap *map) {
  Segment *segments = map->segments.items;
  uint32_t count = map->segments.count, sorted = 1, kept = 0;
  while (sorted < count && by_place(&segments[sorted - 1], &segments[sorted]) <= 0) sorted++;
  if (sorted < count) sort_stably(arena, segments, count, sizeof *segments, by_place);
  for (uint32_t i = 0; i < count; i++) {
    if (!kept || by_place(&segments[kept - 1], &segments[i])) segments[kept++] = segments[i];
  }
  map->segments.count = kept;
}

static bool read_map(MapReader *reader, Slice text) {
  if (!read_map_json(reader, text)) return false;
  sort_segments(reader->arena, &reader->map);
  return true;
}

static bool read_data_url(MapReader *reader, Slice url) {
  uint32_t comma = slice_find(url, 0, slice_of(","));
  if (comma == url.length) return refuse_map(reader, "its `data:` URL holds nothing");
  Slice text = url_decode(reader->arena, slice_range(url, comma + 1, url.length));
  if (slice_ends_with(slice_range(url, 0, comma), ";base64") &&
      !decode_base64(reader->arena, text, &text)) {
    return refuse_map(reader, "it is not valid Base64");
  }
  return read_map(reader, text);
}

static const char *last_separator(const char *path) {
  const char *slash = strrchr(path, '/');
#ifdef _WIN32
  const char *backslash = strrchr(slash ? slash : path, '\\');
  if (backslash) return backslash;
#endif
  return slash;
}

static bool read_file_url(MapReader *reader, Unit *unit) {
  const char *filename = unit->options->filename;
  Arena *arena = reader->arena;
  Slice path = url_to_path(arena, reader->url), text;
  if (url_has_scheme(path)) return refuse_map(reader, "it is not a local file");
  const char *slash = filename && path.data[0] != '/' ? last_separator(filename) : NULL;
  if (slash)
    path.data = arena_printf(arena, "%.*s/%s", (int)(slash - filename), filename, path.data);
  reader->map.path = path.data;
  return read_file(unit, path.data, &text, &reader->fault) && read_map(reader, text);
}

const InputMap *find_input_map(Unit *unit, const UnwaitMapOptions *options) {
  Arena *arena = unit->arena;
  MapReader *reader = arena_new(arena, MapReader, 1);
  *reader = (MapReader){arena, .url = slice_of("")};
  MapComment comment = {0};
  bool is_read = false;
  if (options->input_map) {
    is_read = read_map(reader, slice_of(options->input_map));
  } else if (options->follow != UNWAIT_FOLLOW_NONE) {
    MapComments comments = find_map_comments(unit);
    if (comments.count) comment = vec_last(&comments);
    if (slice_has_at(comment.url, 0, "data:")) {
      is_read = read_data_url(reader, comment.url);
    } else if (comment.url.length && options->follow == UNWAIT_FOLLOW_FILE) {
      reader->url = comment.url;
      is_read = read_file_url(reader, unit);
    }
  }
  if (reader->fault) {
    unit_warning(unit, comment.start, comment.end, "the new map leads to this file instead",
                 arena_printf(arena, "cannot use the input's source map: %s", reader->fault));
  } else if (reader->flaw) {
    unit_warning(unit, comment.start, comment.end, "the rest of it is used",
                 arena_printf(arena, "the input's source map is invalid: %s", reader->flaw));
  }
  return is_read ? &reader->map : NULL;
}

// How many segments start at or before `rank`.
static uint32_t count_up_to(const InputMap *map, uint32_t hint, uint64_t rank) {
  const Segment *segments = map->segments.items;
  uint32_t low = 0, high = map->segments.count;
  if (hint && point_rank(segments[hint - 1].generated) <= rank) low = hint;
  if (high - low > NEAR && point_rank(segments[low + NEAR].generated) > rank) high = low + NEAR;
  while (low < high) {
    uint32_t middle = low + (high - low) / 2;
    if (point_rank(segments[middle].generated) <= rank) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

const Segment *input_map_find(const InputMap *map, uint32_t *hint, Point point) {
  *hint = count_up_to(map, *hint, point_rank(point));
  if (!*hint) return NULL;
  const Segment *segment = &map->segments.items[*hint - 1];
  return segment->generated.line == point.line ? segment : NULL;
}
