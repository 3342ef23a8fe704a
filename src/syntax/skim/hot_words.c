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

static bool follows(Slice source, uint32_t at, const char *word) {
  while (at && is_ascii_space(slice_at(source, at - 1))) at--;
  return slice_ends_with(slice_range(source, 0, at), word);
}

// False for what is plainly a use that changes nothing: `new Promise(`, `Object.keys`.
static bool may_declare_or_patch(Slice source, uint32_t start, uint32_t end) {
  uint32_t at = next_token(source, end);
  if (at == TOO_FAR || slice_has_at(source, start, "SuppressedError")) return true;
  if (slice_at(source, at) == '(')
    return follows(source, start, "function") || follows(source, start, "*") ||
           follows(source, start, "/");
  if (slice_at(source, at) != '.' && !slice_has_at(source, at, "?."))
    return !follows(source, start, " instanceof") && !follows(source, start, "typeof");
  at = next_token(source, at + 1 + (slice_at(source, at) == '?'));
  if (slice_has_at(source, start, "Symbol"))
    return at == TOO_FAR || slice_has_at(source, at, "async") ||
           slice_has_at(source, at, "dispose");
  if (!slice_has_at(source, start, "Promise")) return false;
  return at == TOO_FAR || slice_has_at(source, at, "prototype") ||
         (slice_has_at(source, at, "resolve") && slice_at(source, word_end(source, at)) != '(');
}

static bool may_declare(Slice source, uint32_t end) {
  return may_declare_or_patch(source, end - (sizeof "require" - 1), end);
}

void find_requires(Arena *arena, Slice source, Offsets *hits) {
  static const HotWord require[] = {{"require", may_declare}};
  find_words(arena, source, 0, source.length, require, 1, hits);
}

static uint32_t prefix_hash(const char *word) {
  return ((uint8_t)word[0] * 31U + (uint8_t)word[1] * 7U + (uint8_t)word[2]) % 256;
}

// The globals all start with a capital, as few other words after a space or a bracket do.
void find_global_words(Arena *arena, Slice source, const char *const *globals, unsigned count,
                       Offsets *hits) {
  uint32_t candidates[256] = {0};
  for (unsigned i = 0; i < count; i++) candidates[prefix_hash(globals[i])] |= 1U << i;
  Padded spare;
  uint64_t continues = 0;  // the block before ended in a word
  for (uint32_t at = 0; at < source.length; at += BLOCK) {
    const char *block = block_at(source, at, &spare);
    uint64_t capitals = 0, letters = 0;
    for (uint32_t i = 0; i < BLOCK; i += LANES) {
      Lanes bytes = lanes_at(block + i);
      capitals |=
          (uint64_t)lanes_bits(lanes_between(bytes, 'A', 'Z') & (lanes_at(block + i + 1) >= 'a'))
          << i;
      letters |= (uint64_t)lanes_bits(lanes_between(bytes | 0x20, 'a', 'z')) << i;
    }
    for (uint64_t bits = capitals & ~(letters << 1 | continues); bits; bits &= bits - 1) {
      uint32_t index = (uint32_t)__builtin_ctzll(bits), start = at + index;
      for (uint32_t some = candidates[prefix_hash(block + index)]; some; some &= some - 1) {
        const char *name = globals[__builtin_ctz(some)];
        uint32_t end = start + (uint32_t)strlen(name);
        if (slice_has_at(source, start, name) && is_hit(source, start, &(HotWord){name, NULL}, 1) &&
            may_declare_or_patch(source, start, end))
          vec_push(arena, hits, start);
      }
    }
    continues = letters >> (BLOCK - 1);
  }
}
