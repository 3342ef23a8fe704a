#include "syntax/skim/hot_words.h"

#include "base/simd.h"
#include "syntax/lexical.h"

// Says whether a word, which ends at `end`, matters there.
typedef bool Matters(Slice source, uint32_t end);

typedef struct {
  const char *text;
  Matters *matters;  // NULL if it always does
} HotWord;

// A word in a comment may have any number of comments after it, each with such a word. So the next
// token is sought only this far, and a word whose next token is further off is taken to matter.
enum { LOOKAHEAD = 256, TOO_FAR = 0 };

static uint32_t next_token(Slice source, uint32_t end) {
  if (source.length - end > LOOKAHEAD) source.length = end + LOOKAHEAD;
  uint32_t at = skip_trivia(source, end);
  return at - end < LOOKAHEAD - sizeof "<!--" ? at : TOO_FAR;  // the cut may split such an opener
}

// Not `{async: true}` or `async.map(...)`.
static bool starts_function(Slice source, uint32_t end) {
  uint32_t at = next_token(source, end);
  if (at == TOO_FAR) return true;
  unsigned char next = slice_at(source, at);
  return next == '.' ? is_digit(slice_at(source, at + 1)) : next && !strchr(":,;)]}=?|&", next);
}

// Most `using`s are prose in a comment; a declaration goes on with a name and `=` or `of`.
static bool starts_declaration(Slice source, uint32_t end) {
  uint32_t name = next_token(source, end);
  if (name == TOO_FAR) return true;
  uint32_t name_end = word_end(source, name), next = next_token(source, name_end);
  return name_end > name &&
         (next == TOO_FAR || slice_at(source, next) == '=' || slice_has_at(source, next, "of"));
}

static bool is_called(Slice source, uint32_t end) {
  uint32_t at = next_token(source, end);
  return at == TOO_FAR || slice_at(source, at) == '(';
}

static bool is_meta_property(Slice source, uint32_t end) {
  uint32_t at = next_token(source, end);
  return at == TOO_FAR || slice_at(source, at) == '.';
}

static bool is_hit(Slice source, uint32_t at, const HotWord *words, size_t count) {
  unsigned char before = at ? slice_at(source, at - 1) : 0;
  if (is_ascii_word_byte(before)) return false;
  // `1.` ends a number and `...` spreads.
  if (before == '.' && at > 1 && is_ascii_word_byte(slice_at(source, at - 2)) &&
      !is_digit(slice_at(source, at - 2))) {
    return false;
  }
  Slice word = slice_range(source, at, word_end(source, at));
  for (size_t i = 0; i < count; i++) {
    if (slice_is(word, words[i].text)) {
      return !words[i].matters || words[i].matters(source, at + word.length);
    }
  }
  return false;
}

// Both are inlined, so that the loop over `words` unrolls into constants.
__attribute__((always_inline)) static inline Lanes may_start_word(const char *bytes,
                                                                  const HotWord *words,
                                                                  size_t count) {
  Lanes first = lanes_at(bytes), second = lanes_at(bytes + 1), third = lanes_at(bytes + 2);
  Lanes matches = {0};
#pragma GCC unroll 8
  for (size_t i = 0; i < count; i++) {
    const signed char *text = (const signed char *)words[i].text;
    matches |= (first == text[0]) & (second == text[1]) & (third == text[2]);
  }
  return matches;
}

__attribute__((always_inline)) static inline void find_words(Arena *arena, Slice source,
                                                             uint32_t start, uint32_t end,
                                                             const HotWord *words, size_t count,
                                                             Offsets *hits) {
  Padded spare;
  for (uint32_t at = start; at < end; at += BLOCK) {
    const char *block = block_at(source, at, &spare);
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < BLOCK; i += LANES)
      bits |= (uint64_t)lanes_bits(may_start_word(block + i, words, count)) << i;
    for (; bits; bits &= bits - 1) {
      uint32_t found = at + (uint32_t)__builtin_ctzll(bits);
      if (found < end && is_hit(source, found, words, count)) vec_push(arena, hits, found);
    }
  }
}

void find_async_words(Arena *arena, Slice source, bool for_runtime, Offsets *hits) {
  static const HotWord words[] = {
      {"async", starts_function}, {"await", NULL}, {"using", starts_declaration},
      {"import", is_called},      {"eval", NULL},  {"catch", is_called},
      {"continue", NULL},         {"yield", NULL},
  };
  enum { ALWAYS_HOT = 3 };  // the rest are for the runtime
  if (for_runtime) {
    find_words(arena, source, 0, source.length, words, sizeof words / sizeof *words, hits);
  } else {
    find_words(arena, source, 0, source.length, words, ALWAYS_HOT, hits);
  }
}

void find_lexical_words(Arena *arena, Slice source, uint32_t start, uint32_t end, Offsets *hits) {
  static const HotWord words[] = {
      {"yield", NULL}, {"super", NULL},           {"arguments", NULL},
      {"eval", NULL},  {"new", is_meta_property},
  };
  find_words(arena, source, start, end, words, sizeof words / sizeof *words, hits);
}
