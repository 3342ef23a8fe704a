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

static NATIVE(text_decode) {
  static const char REPLACEMENT[3] = "\xef\xbf\xbd";
  Bytes bytes = bytes_of(ctx, argv[0]);
  if (is_valid(bytes)) return JS_NewStringLen(ctx, bytes.data, bytes.length);
  char *repaired = heap_alloc(bytes.length * sizeof REPLACEMENT);
  size_t length = 0;
  for (size_t at = 0; at < bytes.length;) {
    Sequence sequence = sequence_at(bytes, at);
    bool valid = sequence.kind == SEQUENCE_VALID;
    size_t added = valid ? sequence.length : sizeof REPLACEMENT;
    memcpy(repaired + length, valid ? bytes.data + at : REPLACEMENT, added);
    length += added;
    at += sequence.length;
  }
  JSValue text = JS_NewStringLen(ctx, repaired, length);
  heap_free(repaired);
  return text;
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
      JS_CFUNC_DEF("find", 2, text_find),
  };
  return object_with(ctx, FUNCTIONS, COUNT_OF(FUNCTIONS));
}
