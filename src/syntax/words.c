#include "syntax/words.h"

enum { LONGEST_WORD = 10, SLOT_COUNT = 256, LAST_CODE_POINT = 0x10FFFF };

static const char spellings[WORD_COUNT][LONGEST_WORD + 1] = {
    [WORD_ABSTRACT] = "abstract",
    [WORD_ASSERTS] = "asserts",
    [WORD_DECLARE] = "declare",
    [WORD_GLOBAL] = "global",
    [WORD_INFER] = "infer",
    [WORD_IS] = "is",
    [WORD_KEYOF] = "keyof",
    [WORD_MODULE] = "module",
    [WORD_NAMESPACE] = "namespace",
    [WORD_OUT] = "out",
    [WORD_OVERRIDE] = "override",
    [WORD_READONLY] = "readonly",
    [WORD_SATISFIES] = "satisfies",
    [WORD_TYPE] = "type",
    [WORD_UNIQUE] = "unique",
    [WORD_ACCESSOR] = "accessor",
    [WORD_ARGUMENTS] = "arguments",
    [WORD_AS] = "as",
    [WORD_ASSERT] = "assert",
    [WORD_ASYNC] = "async",
    [WORD_AWAIT] = "await",
    [WORD_DEFER] = "defer",
    [WORD_EVAL] = "eval",
    [WORD_FROM] = "from",
    [WORD_GET] = "get",
    [WORD_OF] = "of",
    [WORD_SET] = "set",
    [WORD_SOURCE] = "source",
    [WORD_USING] = "using",
    [WORD_IMPLEMENTS] = "implements",
    [WORD_INTERFACE] = "interface",
    [WORD_LET] = "let",
    [WORD_PACKAGE] = "package",
    [WORD_PRIVATE] = "private",
    [WORD_PROTECTED] = "protected",
    [WORD_PUBLIC] = "public",
    [WORD_STATIC] = "static",
    [WORD_YIELD] = "yield",
    [WORD_BREAK] = "break",
    [WORD_CASE] = "case",
    [WORD_CATCH] = "catch",
    [WORD_CLASS] = "class",
    [WORD_CONST] = "const",
    [WORD_CONTINUE] = "continue",
    [WORD_DEBUGGER] = "debugger",
    [WORD_DEFAULT] = "default",
    [WORD_DELETE] = "delete",
    [WORD_DO] = "do",
    [WORD_ELSE] = "else",
    [WORD_ENUM] = "enum",
    [WORD_EXPORT] = "export",
    [WORD_EXTENDS] = "extends",
    [WORD_FALSE] = "false",
    [WORD_FINALLY] = "finally",
    [WORD_FOR] = "for",
    [WORD_FUNCTION] = "function",
    [WORD_IF] = "if",
    [WORD_IMPORT] = "import",
    [WORD_IN] = "in",
    [WORD_INSTANCEOF] = "instanceof",
    [WORD_NEW] = "new",
    [WORD_NULL] = "null",
    [WORD_RETURN] = "return",
    [WORD_SUPER] = "super",
    [WORD_SWITCH] = "switch",
    [WORD_THIS] = "this",
    [WORD_THROW] = "throw",
    [WORD_TRUE] = "true",
    [WORD_TRY] = "try",
    [WORD_TYPEOF] = "typeof",
    [WORD_VAR] = "var",
    [WORD_VOID] = "void",
    [WORD_WHILE] = "while",
    [WORD_WITH] = "with",
};

// A perfect hash. If a new word collides, the compiler reports the overwritten initialiser.
#define SLOT(first, second, last, length) \
  (((first)*7 + (second)*204 + (last)*23 + (length)) % SLOT_COUNT)

static const uint8_t slots[SLOT_COUNT] = {
    [SLOT('a', 'b', 't', 8)] = WORD_ABSTRACT,  [SLOT('a', 's', 's', 7)] = WORD_ASSERTS,
    [SLOT('d', 'e', 'e', 7)] = WORD_DECLARE,   [SLOT('g', 'l', 'l', 6)] = WORD_GLOBAL,
    [SLOT('i', 'n', 'r', 5)] = WORD_INFER,     [SLOT('i', 's', 's', 2)] = WORD_IS,
    [SLOT('k', 'e', 'f', 5)] = WORD_KEYOF,     [SLOT('m', 'o', 'e', 6)] = WORD_MODULE,
    [SLOT('n', 'a', 'e', 9)] = WORD_NAMESPACE, [SLOT('o', 'u', 't', 3)] = WORD_OUT,
    [SLOT('o', 'v', 'e', 8)] = WORD_OVERRIDE,  [SLOT('r', 'e', 'y', 8)] = WORD_READONLY,
    [SLOT('s', 'a', 's', 9)] = WORD_SATISFIES, [SLOT('t', 'y', 'e', 4)] = WORD_TYPE,
    [SLOT('u', 'n', 'e', 6)] = WORD_UNIQUE,    [SLOT('a', 'c', 'r', 8)] = WORD_ACCESSOR,
    [SLOT('a', 'r', 's', 9)] = WORD_ARGUMENTS, [SLOT('a', 's', 's', 2)] = WORD_AS,
    [SLOT('a', 's', 't', 6)] = WORD_ASSERT,    [SLOT('a', 's', 'c', 5)] = WORD_ASYNC,
    [SLOT('a', 'w', 't', 5)] = WORD_AWAIT,     [SLOT('d', 'e', 'r', 5)] = WORD_DEFER,
    [SLOT('e', 'v', 'l', 4)] = WORD_EVAL,      [SLOT('f', 'r', 'm', 4)] = WORD_FROM,
    [SLOT('g', 'e', 't', 3)] = WORD_GET,       [SLOT('o', 'f', 'f', 2)] = WORD_OF,
    [SLOT('s', 'e', 't', 3)] = WORD_SET,       [SLOT('s', 'o', 'e', 6)] = WORD_SOURCE,
    [SLOT('u', 's', 'g', 5)] = WORD_USING,     [SLOT('i', 'm', 's', 10)] = WORD_IMPLEMENTS,
    [SLOT('i', 'n', 'e', 9)] = WORD_INTERFACE, [SLOT('l', 'e', 't', 3)] = WORD_LET,
    [SLOT('p', 'a', 'e', 7)] = WORD_PACKAGE,   [SLOT('p', 'r', 'e', 7)] = WORD_PRIVATE,
    [SLOT('p', 'r', 'd', 9)] = WORD_PROTECTED, [SLOT('p', 'u', 'c', 6)] = WORD_PUBLIC,
    [SLOT('s', 't', 'c', 6)] = WORD_STATIC,    [SLOT('y', 'i', 'd', 5)] = WORD_YIELD,
    [SLOT('b', 'r', 'k', 5)] = WORD_BREAK,     [SLOT('c', 'a', 'e', 4)] = WORD_CASE,
    [SLOT('c', 'a', 'h', 5)] = WORD_CATCH,     [SLOT('c', 'l', 's', 5)] = WORD_CLASS,
    [SLOT('c', 'o', 't', 5)] = WORD_CONST,     [SLOT('c', 'o', 'e', 8)] = WORD_CONTINUE,
    [SLOT('d', 'e', 'r', 8)] = WORD_DEBUGGER,  [SLOT('d', 'e', 't', 7)] = WORD_DEFAULT,
    [SLOT('d', 'e', 'e', 6)] = WORD_DELETE,    [SLOT('d', 'o', 'o', 2)] = WORD_DO,
    [SLOT('e', 'l', 'e', 4)] = WORD_ELSE,      [SLOT('e', 'n', 'm', 4)] = WORD_ENUM,
    [SLOT('e', 'x', 't', 6)] = WORD_EXPORT,    [SLOT('e', 'x', 's', 7)] = WORD_EXTENDS,
    [SLOT('f', 'a', 'e', 5)] = WORD_FALSE,     [SLOT('f', 'i', 'y', 7)] = WORD_FINALLY,
    [SLOT('f', 'o', 'r', 3)] = WORD_FOR,       [SLOT('f', 'u', 'n', 8)] = WORD_FUNCTION,
    [SLOT('i', 'f', 'f', 2)] = WORD_IF,        [SLOT('i', 'm', 't', 6)] = WORD_IMPORT,
    [SLOT('i', 'n', 'n', 2)] = WORD_IN,        [SLOT('i', 'n', 'f', 10)] = WORD_INSTANCEOF,
    [SLOT('n', 'e', 'w', 3)] = WORD_NEW,       [SLOT('n', 'u', 'l', 4)] = WORD_NULL,
    [SLOT('r', 'e', 'n', 6)] = WORD_RETURN,    [SLOT('s', 'u', 'r', 5)] = WORD_SUPER,
    [SLOT('s', 'w', 'h', 6)] = WORD_SWITCH,    [SLOT('t', 'h', 's', 4)] = WORD_THIS,
    [SLOT('t', 'h', 'w', 5)] = WORD_THROW,     [SLOT('t', 'r', 'e', 4)] = WORD_TRUE,
    [SLOT('t', 'r', 'y', 3)] = WORD_TRY,       [SLOT('t', 'y', 'f', 6)] = WORD_TYPEOF,
    [SLOT('v', 'a', 'r', 3)] = WORD_VAR,       [SLOT('v', 'o', 'd', 4)] = WORD_VOID,
    [SLOT('w', 'h', 'e', 5)] = WORD_WHILE,     [SLOT('w', 'i', 'h', 4)] = WORD_WITH,
};

Word word_of(Slice spelling) {
  const unsigned char *bytes = (const unsigned char *)spelling.data;
  uint32_t length = spelling.length;
  if (length < 2 || length > LONGEST_WORD) return WORD_NONE;
  Word word = slots[SLOT(bytes[0], bytes[1], bytes[length - 1], length)];
  for (uint32_t i = 0; i < length; i++) {
    if (spellings[word][i] != spelling.data[i]) return WORD_NONE;
  }
  return spellings[word][length] ? WORD_NONE : word;
}

uint32_t read_unicode_escape(Slice text, uint32_t offset, uint32_t *code) {
  if (!slice_has_at(text, offset, "\\u")) return 0;
  bool braced = slice_at(text, offset + 2) == '{';
  uint32_t first = offset + 2 + braced, at = first;
  for (*code = 0; digit_value(slice_at(text, at)) < 16 && (braced || at < first + 4); at++) {
    *code = *code * 16 + digit_value(slice_at(text, at));
    if (*code > LAST_CODE_POINT) return 0;
  }
  if (braced) return at > first && slice_at(text, at) == '}' ? at + 1 : 0;
  return at == first + 4 ? at : 0;
}

char *write_utf8(char *out, uint32_t code) {
  static const uint8_t lead_bits[] = {0x00, 0xC0, 0xE0, 0xF0};
  int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  *out++ = (char)(lead_bits[trailing] | code >> (6 * trailing));
  while (trailing--) *out++ = (char)(0x80 | (code >> (6 * trailing) & 0x3F));
  return out;
}

Slice decode_name(Arena *arena, Slice spelling) {
  char *decoded = arena_alloc(arena, spelling.length), *out = decoded;
  for (uint32_t at = 0, code; at < spelling.length;) {
    uint32_t end = read_unicode_escape(spelling, at, &code);
    if (end) {
      out = write_utf8(out, code);
      at = end;
    } else {
      *out++ = spelling.data[at++];
    }
  }
  return (Slice){decoded, (uint32_t)(out - decoded)};
}
