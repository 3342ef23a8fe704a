// The words that mean something to the language.
#ifndef UNWAIT_SYNTAX_WORDS_H
#define UNWAIT_SYNTAX_WORDS_H

#include "base/simd.h"

// clang-format off
typedef enum {
  WORD_NONE,
  // Names that only TypeScript gives a second meaning.
  WORD_ABSTRACT, WORD_ASSERTS, WORD_DECLARE, WORD_GLOBAL, WORD_INFER, WORD_IS, WORD_KEYOF,
  WORD_MODULE, WORD_NAMESPACE, WORD_OUT, WORD_OVERRIDE, WORD_READONLY, WORD_SATISFIES, WORD_TYPE,
  WORD_UNIQUE,
  // Names with a second meaning in some places.
  WORD_ACCESSOR, WORD_ARGUMENTS, WORD_AS, WORD_ASSERT, WORD_ASYNC, WORD_AWAIT, WORD_DEFER,
  WORD_EVAL, WORD_FROM, WORD_GET, WORD_OF, WORD_SET, WORD_SOURCE, WORD_USING,
  // Reserved in strict code.
  WORD_IMPLEMENTS, WORD_INTERFACE, WORD_LET, WORD_PACKAGE, WORD_PRIVATE, WORD_PROTECTED,
  WORD_PUBLIC, WORD_STATIC, WORD_YIELD,
  // Always reserved.
  WORD_BREAK, WORD_CASE, WORD_CATCH, WORD_CLASS, WORD_CONST, WORD_CONTINUE, WORD_DEBUGGER,
  WORD_DEFAULT, WORD_DELETE, WORD_DO, WORD_ELSE, WORD_ENUM, WORD_EXPORT, WORD_EXTENDS, WORD_FALSE,
  WORD_FINALLY, WORD_FOR, WORD_FUNCTION, WORD_IF, WORD_IMPORT, WORD_IN, WORD_INSTANCEOF, WORD_NEW,
  WORD_NULL, WORD_RETURN, WORD_SUPER, WORD_SWITCH, WORD_THIS, WORD_THROW, WORD_TRUE, WORD_TRY,
  WORD_TYPEOF, WORD_VAR, WORD_VOID, WORD_WHILE, WORD_WITH,
  WORD_COUNT
} Word;
// clang-format on

static inline bool word_is_plain_in_javascript(Word word) {
  return word < WORD_ACCESSOR;
}

static inline bool word_is_reserved(Word word) {
  return word >= WORD_BREAK;
}

static inline bool word_is_reserved_in_strict_code(Word word) {
  return word >= WORD_IMPLEMENTS;
}

Word word_of(Slice spelling);

enum { WORD_SLOT_COUNT = 256 };
// A perfect hash. If a new word collides, the compiler reports the overwritten initialiser.
#define WORD_SLOT(first, second, last, length) \
  (((first)*7 + (second)*204 + (last)*23 + (length)) % WORD_SLOT_COUNT)

extern const uint8_t word_slots[WORD_SLOT_COUNT];
extern const char word_spellings[WORD_COUNT][LANES];

// The same without a branch, for a `spelling` of 1 to LANES - 1 bytes that `lanes` start with.
static inline Word word_in_lanes(Lanes lanes, Slice spelling) {
  const unsigned char *bytes = (const unsigned char *)spelling.data;
  uint32_t length = spelling.length;
  Word word = word_slots[WORD_SLOT(bytes[0], bytes[length > 1], bytes[length - 1], length)];
  uint32_t same = lanes_bits(lanes_first(lanes, length) == lanes_at(word_spellings[word]));
  return word * (same == (1U << LANES) - 1);
}

// Reads the `\uXXXX` or `\u{X}` at `offset` into `code`. Returns its end, or 0 if it is malformed.
uint32_t read_unicode_escape(Slice text, uint32_t offset, uint32_t *code);

// `spelling` with its `\u` escapes decoded to UTF-8.
Slice decode_name(Arena *arena, Slice spelling);

// The value of a hexadecimal digit, or 16.
static inline uint32_t digit_value(unsigned char byte) {
  if ((unsigned)(byte - '0') < 10) return byte - '0';
  return (unsigned)((byte | 0x20) - 'a') < 6 ? (byte | 0x20) - 'a' + 10 : 16;
}

#endif
