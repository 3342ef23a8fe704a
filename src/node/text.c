#include "text.h"

#include <stdlib.h>

#include "base/pages.h"
#include "base/simd.h"

typedef uint16_t Units __attribute__((vector_size(2 * LANES)));

enum { HIGH_SURROGATE = 0xD800, LOW_SURROGATE = 0xDC00, HALF_BITS = 10, FIRST_ASTRAL = 0x10000 };

static char *encode(char *out, uint32_t code) {
  static const unsigned char LEADS[] = {0, 0xC0, 0xE0, 0xF0};
  int more = (code >= 0x80) + (code >= 0x800) + (code >= FIRST_ASTRAL);
  *out++ = (char)(LEADS[more] | code >> 6 * more);
  while (more--) *out++ = (char)(0x80 | (code >> 6 * more & 0x3F));
  return out;
}

// `in` may lie ahead in the same block, so it is read only by memcpy.
static char *narrow_character(char *out, const char **in) {
  uint16_t units[2];
  memcpy(units, *in, sizeof units);
  uint32_t high = units[0] - HIGH_SURROGATE, low = units[1] - LOW_SURROGATE;
  bool is_pair = !((high | low) >> HALF_BITS);
  *in += is_pair ? 4 : 2;
  return encode(out, is_pair ? FIRST_ASTRAL + (high << HALF_BITS | low) : units[0]);
}

static bool narrow_ascii(char *out, const char *in) {
  uint64_t words[sizeof(Units) / sizeof(uint64_t)];
  memcpy(words, in, sizeof words);
  if ((words[0] | words[1] | words[2] | words[3]) & 0xFF80FF80FF80FF80U) return false;
  Units units;
  memcpy(&units, in, sizeof units);
  Lanes bytes = __builtin_convertvector(units, Lanes);
  memcpy(out, &bytes, LANES);
  return true;
}

// A unit takes three bytes at most, so the UTF-8 can overwrite UTF-16 that starts a third of the
// way into the block.
bool text_from_js(napi_env env, napi_value value, Utf8 *text) {
  size_t count;
  if (napi_get_value_string_utf16(env, value, NULL, 0, &count)) return true;
  char *out = text->bytes = pages_alloc(&(size_t){3 * count + 3});
  if (!out) return false;
  char *start = out + count + count % 2;
  if (napi_get_value_string_utf16(env, value, (char16_t *)start, count + 1, &count)) return false;
  for (const char *in = start, *end = in + 2 * count; in < end;) {
    const char *next = end - in > (ptrdiff_t)sizeof(Units) ? in + sizeof(Units) : end;
    if (next < end && narrow_ascii(out, in)) {
      in = next;
      out += LANES;
    }
    while (in < next) out = narrow_character(out, &in);
  }
  *out = '\0';
  text->length = (size_t)(out - text->bytes);
  return true;
}

static char16_t *widen_character(char16_t *out, Slice text, uint32_t *at) {
  uint32_t lead = slice_at(text, (*at)++), more = 1 + (lead >= 0xE0) + (lead >= 0xF0);
  uint32_t code = lead & 0x3F >> more;
  while (more--) code = code << 6 | (slice_at(text, (*at)++) & 0x3F);
  if (code >= FIRST_ASTRAL) {
    *out++ = (char16_t)(HIGH_SURROGATE + ((code - FIRST_ASTRAL) >> HALF_BITS));
    code = LOW_SURROGATE + code % (1 << HALF_BITS);
  }
  *out++ = (char16_t)code;
  return out;
}

// Writes up to LANES units past the end that it returns.
static char16_t *widen(char16_t *out, Slice text) {
  uint32_t at = 0;
  while (at < text.length) {
    Lanes bytes = lanes_load(text, at);
    Units units = __builtin_convertvector(bytes, Units);
    memcpy(out, &units, sizeof units);
    uint32_t wide = lanes_bits(bytes);
    if (!wide && text.length - at >= LANES) {
      at += LANES;
      out += LANES;
      continue;
    }
    uint32_t plain = wide ? (uint32_t)__builtin_ctz(wide) : text.length - at;
    at += plain;
    out += plain;
    if (wide) out = widen_character(out, text, &at);
  }
  return out;
}

static bool is_ascii(Slice text) {
  for (uint32_t at = 0; at < text.length; at += 2 * LANES) {
    if (lanes_bits(lanes_load(text, at) | lanes_load(text, at + LANES))) return false;
  }
  return true;
}

napi_value text_to_js(napi_env env, const char *bytes, size_t length) {
  napi_value value = NULL;
  Slice text = {bytes, (uint32_t)length};
  if (!bytes) {
    napi_get_undefined(env, &value);
  } else if (is_ascii(text)) {
    napi_create_string_latin1(env, bytes, length, &value);
  } else {
    char16_t *units = pages_alloc(&(size_t){(length + LANES) * sizeof *units});
    if (units) napi_create_string_utf16(env, units, (size_t)(widen(units, text) - units), &value);
    free(units);
  }
  return value;
}
