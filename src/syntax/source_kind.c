#include "syntax/source_kind.h"

enum { SNIFFED_BYTES = 8 };

// Without a byte order mark, UTF-16 shows in the zero halves of its first ASCII characters.
static bool is_utf16(Slice source) {
  if (slice_has_at(source, 0, "\xFF\xFE") || slice_has_at(source, 0, "\xFE\xFF")) return true;
  if (source.length < 4) return false;
  const char *bytes = source.data;
  return (bytes[0] && !bytes[1] && bytes[2] && !bytes[3]) ||
         (!bytes[0] && bytes[1] && !bytes[2] && bytes[3]);
}

// A control character is valid only inside a literal or comment, which must have been opened.
static bool is_binary(Slice source) {
  for (uint32_t i = 0; i < source.length && i < SNIFFED_BYTES; i++) {
    unsigned char byte = slice_at(source, i);
    if (byte && strchr("\"'`/#<-", byte)) return false;
    if (byte < '\t' || (byte > '\r' && byte < ' ') || byte == 0x7F) return true;
  }
  return false;
}

static Language language_of(Slice name) {
  if (slice_ends_with(name, ".d.ts") || slice_ends_with(name, ".d.mts") ||
      slice_ends_with(name, ".d.cts")) {
    return LANGUAGE_DECLARATIONS;
  }
  if (slice_ends_with(name, ".tsx")) return LANGUAGE_TSX;
  bool is_typescript = slice_ends_with(name, ".ts") || slice_ends_with(name, ".mts") ||
                       slice_ends_with(name, ".cts");
  return is_typescript ? LANGUAGE_TYPESCRIPT : LANGUAGE_JAVASCRIPT;
}

static UnwaitSourceType source_type_of(Slice name) {
  if (slice_ends_with(name, ".mjs") || slice_ends_with(name, ".mts")) return UNWAIT_SOURCE_MODULE;
  bool is_script = slice_ends_with(name, ".cjs") || slice_ends_with(name, ".cts");
  return is_script ? UNWAIT_SOURCE_SCRIPT : UNWAIT_SOURCE_AUTO;
}

bool accept_source(Unit *unit, const char *source, size_t length) {
  Slice name = slice_of(unit->options->filename ? unit->options->filename : "");
  bool fits = length <= (size_t)UNWAIT_MAX_SOURCE_MIB << 20;
  unit->source = (Slice){source, fits ? (uint32_t)length : 0};
  unit->source_type = unit->options->source_type;
  if (unit->source_type == UNWAIT_SOURCE_AUTO) unit->source_type = source_type_of(name);
  unit->language = language_of(name);
  if (!fits) {
    unit_error(unit, 0, 0, NULL, "the file is larger than the limit of %d MiB",
               UNWAIT_MAX_SOURCE_MIB);
  } else if (is_utf16(unit->source)) {
    unit_error(unit, 0, 0, "save it as UTF-8", "the file is encoded as UTF-16");
  } else if (is_binary(unit->source)) {
    unit_error(unit, 0, 0, NULL, "the file is binary, not JavaScript");
  }
  return !unit->failed;
}
