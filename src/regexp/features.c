// Finds the features of a regular expression, without parsing it.
#include "base/map.h"
#include "regexp/regexp.h"
#include "syntax/words.h"

Regexp split_regexp(Slice literal) {
  uint32_t slash = literal.length - 1;
  while (literal.data[slash] != '/') slash--;
  return (Regexp){slice_range(literal, 1, slash), slice_range(literal, slash + 1, literal.length)};
}

static FeatureSet flag_features(Slice flags) {
  FeatureSet used = 0;
  for (uint32_t i = 0; i < flags.length; i++) {
    switch (flags.data[i]) {
      case 'd': used |= FEATURE(REGEX_INDICES); break;
      case 's': used |= FEATURE(REGEX_DOT_ALL); break;
      case 'u': used |= FEATURE(REGEX_UNICODE); break;
      case 'v': used |= FEATURE(REGEX_SETS); break;
      case 'y': used |= FEATURE(REGEX_STICKY); break;
      default: break;
    }
  }
  return used;
}

// What the group uses whose `(?` ends at `at`.
static FeatureSet group_features(Arena *arena, Slice pattern, uint32_t at, Map *names) {
  unsigned char kind = slice_at(pattern, at), next = slice_at(pattern, at + 1);
  if (kind != '<') return kind && strchr("ims-", kind) ? FEATURE(REGEX_MODIFIERS) : 0;
  if (next == '=' || next == '!') return FEATURE(REGEX_LOOKBEHIND);
  uint32_t end = at + 1;
  while (end < pattern.length && !strchr(">(", pattern.data[end])) end++;
  Slice name = decode_name(arena, slice_range(pattern, at + 1, end));
  if (map_get(names, name)) return FEATURE(REGEX_DUPLICATE_NAMES);
  map_put(arena, names, name, names);
  return FEATURE(REGEX_NAMED_GROUPS);
}

FeatureSet regexp_features(Arena *arena, Regexp regexp) {
  Slice pattern = regexp.pattern;
  FeatureSet used = flag_features(regexp.flags);
  bool nests = used & FEATURE(REGEX_SETS), is_unicode = nests || used & FEATURE(REGEX_UNICODE);
  Map names = {0};
  for (uint32_t at = 0, classes = 0; at < pattern.length; at++) {
    char byte = pattern.data[at];
    if (byte == '\\') {
      if ((slice_at(pattern, ++at) | 0x20) == 'p' && is_unicode) used |= FEATURE(REGEX_PROPERTIES);
    } else if (byte == '[' && (nests || !classes)) {
      classes++;
    } else if (byte == ']' && classes) {
      classes--;
    } else if (byte == '(' && !classes && slice_at(pattern, at + 1) == '?') {
      used |= group_features(arena, pattern, at + 2, &names);
    }
  }
  return used;
}
