#include "text.h"

#include <stdlib.h>

#include "base/pages.h"
#include "base/simd.h"
#include "base/utf8.h"

typedef uint16_t Units __attribute__((vector_size(2 * LANES)));

enum {
  LONG_STRING = 1 << 20,  // Node keeps shorter ones in the heap
  UNITS_SIZE = sizeof(Units),
  LEAD = 4 * LANES,  // how far the UTF-16 starts ahead of the UTF-8
};

// `in` may lie ahead in the same block, so it is read only by memcpy.
static char *narrow_character(char *out, const char **in) {
  uint16_t units[2];
  memcpy(units, *in, sizeof units);
  uint32_t pair = join_surrogates(units[0], units[1]);
  *in += pair ? 4 : 2;
  return write_utf8(out, pair ? pair : units[0]);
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

// The UTF-8 overwrites the UTF-16, which usually spares a third of the block its page faults. Where
// it would catch up, what is left moves to the block's end, since a unit takes three bytes at most.
static size_t narrow(char *block, size_t size, size_t count) {
  char *out = block;
  for (const char *in = block + LEAD, *end = in + 2 * count; in < end;) {
    if (in - out < LANES) {
      size_t left = (size_t)(end - in);
      end = block + size - sizeof(char16_t);
      in = memmove((char *)end - left, in, left + sizeof(char16_t));
    }
    for (; end - in > UNITS_SIZE && narrow_ascii(out, in); in += UNITS_SIZE) out += LANES;
    for (const char *next = end - in > UNITS_SIZE ? in + UNITS_SIZE : end; in < next;)
      out = narrow_character(out, &in);
  }
  *out = '\0';
  return (size_t)(out - block);
}

bool text_from_js(napi_env env, napi_value value, Utf8 *text) {
  size_t count;
  if (napi_get_value_string_utf16(env, value, NULL, 0, &count)) return true;
  text->size = 3 * count + 2 * LEAD;
  text->bytes = pages_alloc(&text->size);
  if (!text->bytes || napi_get_value_string_utf16(env, value, (char16_t *)(text->bytes + LEAD),
                                                  count + 1, &count)) {
    return false;
  }
  text->length = narrow(text->bytes, text->size, count);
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
  uint32_t at = 0;
  for (Lanes lanes[4]; at + sizeof lanes <= text.length; at += sizeof lanes) {
    memcpy(lanes, text.data + at, sizeof lanes);
    if (lanes_bits(lanes[0] | lanes[1] | lanes[2] | lanes[3])) return false;
  }
  for (; at < text.length; at += LANES) {
    if (lanes_bits(lanes_load(text, at))) return false;
  }
  return true;
}

// V8 maps fresh pages for each long string in its heap, and faulting them in takes a fifth of a
// call. What a Buffer decodes to lies outside, in memory that malloc uses again. NULL if that
// fails.
static napi_value decode_as_buffer(napi_env env, const void *data, size_t size,
                                   const char *encoding) {
  napi_value buffer, memory, name, decode, string = NULL;
  if (napi_create_external_buffer(env, size, (void *)data, NULL, NULL, &buffer)) return NULL;
  if (napi_create_string_latin1(env, encoding, NAPI_AUTO_LENGTH, &name) ||
      napi_get_named_property(env, buffer, "toString", &decode) ||
      napi_call_function(env, buffer, decode, 1, &name, &string)) {
    napi_get_and_clear_last_exception(env, &name);
  }
  if (!napi_get_typedarray_info(env, buffer, NULL, NULL, NULL, &memory, NULL))
    napi_detach_arraybuffer(env, memory);
  return string;
}

napi_value ascii_to_js(napi_env env, const char *bytes, size_t length) {
  napi_value value = length < LONG_STRING ? NULL : decode_as_buffer(env, bytes, length, "latin1");
  if (!value) napi_create_string_latin1(env, bytes, length, &value);
  return value;
}

static napi_value units_to_js(napi_env env, const char16_t *units, size_t count) {
  napi_value value =
      count < LONG_STRING ? NULL : decode_as_buffer(env, units, 2 * count, "utf16le");
  if (!value) napi_create_string_utf16(env, units, count, &value);
  return value;
}

napi_value text_to_js(napi_env env, const char *bytes, size_t length, Utf8 *spare) {
  napi_value value = NULL;
  Slice text = {bytes, (uint32_t)length};
  if (!bytes) {
    napi_get_undefined(env, &value);
  } else if (is_ascii(text)) {
    value = ascii_to_js(env, bytes, length);
  } else {
    size_t size = (length + LANES) * sizeof(char16_t);
    bool borrows = spare && spare->size >= size;
    char16_t *units = borrows ? (void *)spare->bytes : pages_alloc(&size);
    if (units) value = units_to_js(env, units, (size_t)(widen(units, text) - units));
    if (!borrows) free(units);
  }
  return value;
}
