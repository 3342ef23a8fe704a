#include "syntax/skim/keywords.h"

enum {
  OPERATOR = WORD_UNFINISHED,
  STATEMENT = WORD_STRUCTURAL | WORD_UNFINISHED,
  CLAUSE = STATEMENT | WORD_CONTINUES,
  MODIFIER = WORD_UNFINISHED,
  MAX_PER_LETTER = 5,
};

typedef struct {
  char text[11];
  uint8_t traits;
} Keyword;

// clang-format off
static const Keyword KEYWORDS[26][MAX_PER_LETTER + 1] = {
  ['a' - 'a'] = {{"async", MODIFIER}, {"await", MODIFIER | WORD_HEADER}, {"accessor", MODIFIER},
                 {"as", MODIFIER | WORD_CONTINUES}},
  ['b' - 'a'] = {{"break", STATEMENT | OPERATOR}},
  ['c' - 'a'] = {{"const", STATEMENT}, {"case", STATEMENT | OPERATOR}, {"class", MODIFIER},
                 {"catch", CLAUSE | WORD_HEADER}, {"continue", STATEMENT | OPERATOR}},
  ['d' - 'a'] = {{"default", STATEMENT | OPERATOR}, {"delete", OPERATOR}, {"defer", MODIFIER},
                 {"do", STATEMENT | OPERATOR}, {"debugger", STATEMENT | OPERATOR}},
  ['e' - 'a'] = {{"else", CLAUSE | OPERATOR}, {"export", STATEMENT},
                 {"extends", OPERATOR | WORD_CONTINUES}},
  ['f' - 'a'] = {{"function", MODIFIER}, {"for", STATEMENT | WORD_HEADER}, {"finally", CLAUSE},
                 {"from", MODIFIER | WORD_CONTINUES}},
  ['g' - 'a'] = {{"get", MODIFIER}},
  ['i' - 'a'] = {{"if", STATEMENT | WORD_HEADER}, {"in", CLAUSE | OPERATOR}, {"import", STATEMENT},
                 {"instanceof", OPERATOR | WORD_CONTINUES}},
  ['l' - 'a'] = {{"let", STATEMENT}},
  ['n' - 'a'] = {{"new", OPERATOR}},
  ['o' - 'a'] = {{"of", CLAUSE}},
  ['r' - 'a'] = {{"return", STATEMENT | OPERATOR}},
  ['s' - 'a'] = {{"static", MODIFIER}, {"set", MODIFIER}, {"switch", STATEMENT | WORD_HEADER},
                 {"super", WORD_STRUCTURAL}},
  ['t' - 'a'] = {{"throw", STATEMENT | OPERATOR}, {"typeof", OPERATOR}, {"try", STATEMENT}},
  ['u' - 'a'] = {{"using", STATEMENT}},
  ['v' - 'a'] = {{"var", STATEMENT}, {"void", OPERATOR}},
  ['w' - 'a'] = {{"while", STATEMENT | WORD_HEADER}, {"with", CLAUSE | WORD_HEADER}},
  ['y' - 'a'] = {{"yield", MODIFIER}},
};
// clang-format on

unsigned word_traits(Slice word) {
  unsigned letter = slice_at(word, 0) - (unsigned)'a';
  if (letter >= 26 || word.length < 2 || word.length >= sizeof KEYWORDS[0][0].text) return 0;
  for (const Keyword *keyword = KEYWORDS[letter]; keyword->traits; keyword++) {
    if (keyword->text[1] == word.data[1] && !keyword->text[word.length] &&
        memcmp(keyword->text, word.data, word.length) == 0) {
      return keyword->traits;
    }
  }
  return 0;
}
