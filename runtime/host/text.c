// binding:text: UTF-8, with the replacement rules of the Encoding Standard.
#include "host/bindings.h"

typedef enum { SEQUENCE_VALID, SEQUENCE_INVALID, SEQUENCE_CUT_OFF } SequenceKind;

typedef struct {
  size_t length;
  SequenceKind kind;
} Sequence;

// The character at `at`, or the longest run of bytes there that could have begun one.
static Sequence sequence_at(Bytes bytes, size_t at) {
  const uint8_t *p = (const uint8_t *)bytes.data + at;
  if (p[0] < 0x80) return (Sequence){1, SEQUENCE_VALID};
  if (p[0] < 0xc2 || p[0] > 0xf4) return (Sequence){1, SEQUENCE_INVALID};
  size_t length = p[0] < 0xe0 ? 2 : p[0] < 0xf0 ? 3 : 4;
  // The second byte rules out overlong forms, surrogates and what lies past U+10FFFF.
  uint8_t low = p[0] == 0xe0 ? 0xa0 : p[0] == 0xf0 ? 0x90 : 0x80;
  uint8_t high = p[0] == 0xed ? 0x9f : p[0] == 0xf4 ? 0x8f : 0xbf;
  for (size_t i = 1; i < length; i++, low = 0x80, high = 0xbf) {
    if (at + i == bytes.length) return (Sequence){i, SEQUENCE_CUT_OFF};
    if (p[i] < low || p[i] > high) return (Sequence){i, SEQUENCE_INVALID};
  }
  return (Sequence){length, SEQUENCE_VALID};
}

static bool is_valid(Bytes bytes) {
  for (size_t at = 0; at < bytes.length;) {
    Sequence sequence = sequence_at(bytes, at);
    if (sequence.kind != SEQUENCE_VALID) return false;
    at += sequence.length;
  }
  return true;
}

static NATIVE(text_is_valid) {
  return JS_NewBool(ctx, is_valid(bytes_of(ctx, argv[0])));
}

// Writes what stands for an invalid sequence, in at most three bytes for each of its own.
typedef char *Repair(char *out, const uint8_t *sequence, size_t length);

static char *replace(char *out, const uint8_t *sequence MAYBE_UNUSED, size_t length MAYBE_UNUSED) {
  return mempcpy(out, "\xef\xbf\xbd", 3);
}

// U+DC00 plus the byte.
static char *escape(char *out, const uint8_t *sequence, size_t length) {
  for (size_t i = 0; i < length; i++) {
    out = mempcpy(out, (uint8_t[]){0xed, 0xb0 | sequence[i] >> 6, sequence[i] & 0xbf}, 3);
  }
  return out;
}

static JSValue decode(JSContext *ctx, Bytes bytes, Repair *repair) {
  if (is_valid(bytes)) return JS_NewStringLen(ctx, bytes.data, bytes.length);
  char *repaired = heap_alloc(bytes.length * 3), *out = repaired;
  for (size_t at = 0; at < bytes.length;) {
    Sequence sequence = sequence_at(bytes, at);
    const uint8_t *start = (const uint8_t *)bytes.data + at;
    out = sequence.kind == SEQUENCE_VALID ? mempcpy(out, start, sequence.length)
                                          : repair(out, start, sequence.length);
    at += sequence.length;
  }
  JSValue text = JS_NewStringLen(ctx, repaired, out - repaired);
  heap_free(repaired);
  return text;
}

static NATIVE(text_decode) {
  return decode(ctx, bytes_of(ctx, argv[0]), replace);
}

JSValue file_name_new(JSContext *ctx, const char *name) {
  return decode(ctx, (Bytes){(char *)name, strlen(name)}, escape);
}

char *file_name_of(JSContext *ctx, JSValueConst text) {
  size_t length = 0;
  const uint8_t *in = (const uint8_t *)JS_ToCStringLen(ctx, &length, text);
  char *name = heap_zeroed(length + 1), *out = name;
  for (size_t at = 0; at < length;) {
    bool is_escape = in[at] == 0xed && (in[at + 1] | 1) == 0xb3;
    *out++ = (char)(is_escape ? in[at + 1] << 6 | (in[at + 2] & 0x3f) : in[at]);
    at += is_escape ? 3 : 1;
  }
  JS_FreeCString(ctx, (const char *)in);
  return name;
}

static NATIVE(text_decode_name) {
  return decode(ctx, bytes_of(ctx, argv[0]), escape);
}

static NATIVE(text_encode_name) {
  char *name = file_name_of(ctx, argv[0]);
  JSValue bytes = bytes_new(ctx, name, strlen(name));
  heap_free(name);
  return bytes;
}

static NATIVE(text_cut_off_length) {
  Bytes bytes = bytes_of(ctx, argv[0]);
  for (size_t tail = 1; tail <= 3 && tail <= bytes.length; tail++) {
    if (sequence_at(bytes, bytes.length - tail).kind == SEQUENCE_CUT_OFF) {
      return JS_NewUint32(ctx, tail);
    }
  }
  return JS_NewUint32(ctx, 0);
}

static NATIVE(text_encode) {
  size_t length;
  const char *text = JS_ToCStringLen(ctx, &length, argv[0]);
  if (!text) return JS_EXCEPTION;
  JSValue bytes = bytes_new(ctx, text, length);
  JS_FreeCString(ctx, text);
  return bytes;
}

static NATIVE(text_find) {
  Bytes haystack = bytes_of(ctx, argv[0]), needle = bytes_of(ctx, argv[1]);
  const char *found = memmem(haystack.data, haystack.length, needle.data, needle.length);
  return JS_NewInt64(ctx, found ? found - haystack.data : -1);
}

JSValue text_binding(JSContext *ctx) {
  static const JSCFunctionListEntry FUNCTIONS[] = {
      JS_CFUNC_DEF("isValid", 1, text_is_valid),
      JS_CFUNC_DEF("decode", 1, text_decode),
      JS_CFUNC_DEF("cutOffLength", 1, text_cut_off_length),
      JS_CFUNC_DEF("encode", 1, text_encode),
      JS_CFUNC_DEF("decodeName", 1, text_decode_name),
      JS_CFUNC_DEF("encodeName", 1, text_encode_name),
      JS_CFUNC_DEF("find", 2, text_find),
  };
  return object_with(ctx, FUNCTIONS, COUNT_OF(FUNCTIONS));
}
