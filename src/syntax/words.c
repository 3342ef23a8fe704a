#include "syntax/words.h"

#include "base/utf8.h"

enum { LAST_CODE_POINT = 0x10FFFF };

const char word_spellings[WORD_COUNT][LANES] = {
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

const uint8_t word_slots[WORD_SLOT_COUNT] = {
    [WORD_SLOT('a', 'b', 't', 8)] = WORD_ABSTRACT,
    [WORD_SLOT('a', 's', 's', 7)] = WORD_ASSERTS,
    [WORD_SLOT('d', 'e', 'e', 7)] = WORD_DECLARE,
    [WORD_SLOT('g', 'l', 'l', 6)] = WORD_GLOBAL,
    [WORD_SLOT('i', 'n', 'r', 5)] = WORD_INFER,
    [WORD_SLOT('i', 's', 's', 2)] = WORD_IS,
    [WORD_SLOT('k', 'e', 'f', 5)] = WORD_KEYOF,
    [WORD_SLOT('m', 'o', 'e', 6)] = WORD_MODULE,
    [WORD_SLOT('n', 'a', 'e', 9)] = WORD_NAMESPACE,
    [WORD_SLOT('o', 'u', 't', 3)] = WORD_OUT,
    [WORD_SLOT('o', 'v', 'e', 8)] = WORD_OVERRIDE,
    [WORD_SLOT('r', 'e', 'y', 8)] = WORD_READONLY,
    [WORD_SLOT('s', 'a', 's', 9)] = WORD_SATISFIES,
    [WORD_SLOT('t', 'y', 'e', 4)] = WORD_TYPE,
    [WORD_SLOT('u', 'n', 'e', 6)] = WORD_UNIQUE,
    [WORD_SLOT('a', 'c', 'r', 8)] = WORD_ACCESSOR,
    [WORD_SLOT('a', 'r', 's', 9)] = WORD_ARGUMENTS,
    [WORD_SLOT('a', 's', 's', 2)] = WORD_AS,
    [WORD_SLOT('a', 's', 't', 6)] = WORD_ASSERT,
    [WORD_SLOT('a', 's', 'c', 5)] = WORD_ASYNC,
    [WORD_SLOT('a', 'w', 't', 5)] = WORD_AWAIT,
    [WORD_SLOT('d', 'e', 'r', 5)] = WORD_DEFER,
    [WORD_SLOT('e', 'v', 'l', 4)] = WORD_EVAL,
    [WORD_SLOT('f', 'r', 'm', 4)] = WORD_FROM,
    [WORD_SLOT('g', 'e', 't', 3)] = WORD_GET,
    [WORD_SLOT('o', 'f', 'f', 2)] = WORD_OF,
    [WORD_SLOT('s', 'e', 't', 3)] = WORD_SET,
    [WORD_SLOT('s', 'o', 'e', 6)] = WORD_SOURCE,
    [WORD_SLOT('u', 's', 'g', 5)] = WORD_USING,
    [WORD_SLOT('i', 'm', 's', 10)] = WORD_IMPLEMENTS,
    [WORD_SLOT('i', 'n', 'e', 9)] = WORD_INTERFACE,
    [WORD_SLOT('l', 'e', 't', 3)] = WORD_LET,
    [WORD_SLOT('p', 'a', 'e', 7)] = WORD_PACKAGE,
    [WORD_SLOT('p', 'r', 'e', 7)] = WORD_PRIVATE,
    [WORD_SLOT('p', 'r', 'd', 9)] = WORD_PROTECTED,
    [WORD_SLOT('p', 'u', 'c', 6)] = WORD_PUBLIC,
    [WORD_SLOT('s', 't', 'c', 6)] = WORD_STATIC,
    [WORD_SLOT('y', 'i', 'd', 5)] = WORD_YIELD,
    [WORD_SLOT('b', 'r', 'k', 5)] = WORD_BREAK,
    [WORD_SLOT('c', 'a', 'e', 4)] = WORD_CASE,
    [WORD_SLOT('c', 'a', 'h', 5)] = WORD_CATCH,
    [WORD_SLOT('c', 'l', 's', 5)] = WORD_CLASS,
    [WORD_SLOT('c', 'o', 't', 5)] = WORD_CONST,
    [WORD_SLOT('c', 'o', 'e', 8)] = WORD_CONTINUE,
    [WORD_SLOT('d', 'e', 'r', 8)] = WORD_DEBUGGER,
    [WORD_SLOT('d', 'e', 't', 7)] = WORD_DEFAULT,
    [WORD_SLOT('d', 'e', 'e', 6)] = WORD_DELETE,
    [WORD_SLOT('d', 'o', 'o', 2)] = WORD_DO,
    [WORD_SLOT('e', 'l', 'e', 4)] = WORD_ELSE,
    [WORD_SLOT('e', 'n', 'm', 4)] = WORD_ENUM,
    [WORD_SLOT('e', 'x', 't', 6)] = WORD_EXPORT,
    [WORD_SLOT('e', 'x', 's', 7)] = WORD_EXTENDS,
    [WORD_SLOT('f', 'a', 'e', 5)] = WORD_FALSE,
    [WORD_SLOT('f', 'i', 'y', 7)] = WORD_FINALLY,
    [WORD_SLOT('f', 'o', 'r', 3)] = WORD_FOR,
    [WORD_SLOT('f', 'u', 'n', 8)] = WORD_FUNCTION,
    [WORD_SLOT('i', 'f', 'f', 2)] = WORD_IF,
    [WORD_SLOT('i', 'm', 't', 6)] = WORD_IMPORT,
    [WORD_SLOT('i', 'n', 'n', 2)] = WORD_IN,
    [WORD_SLOT('i', 'n', 'f', 10)] = WORD_INSTANCEOF,
    [WORD_SLOT('n', 'e', 'w', 3)] = WORD_NEW,
    [WORD_SLOT('n', 'u', 'l', 4)] = WORD_NULL,
    [WORD_SLOT('r', 'e', 'n', 6)] = WORD_RETURN,
    [WORD_SLOT('s', 'u', 'r', 5)] = WORD_SUPER,
    [WORD_SLOT('s', 'w', 'h', 6)] = WORD_SWITCH,
    [WORD_SLOT('t', 'h', 's', 4)] = WORD_THIS,
    [WORD_SLOT('t', 'h', 'w', 5)] = WORD_THROW,
    [WORD_SLOT('t', 'r', 'e', 4)] = WORD_TRUE,
    [WORD_SLOT('t', 'r', 'y', 3)] = WORD_TRY,
    [WORD_SLOT('t', 'y', 'f', 6)] = WORD_TYPEOF,
    [WORD_SLOT('v', 'a', 'r', 3)] = WORD_VAR,
    [WORD_SLOT('v', 'o', 'd', 4)] = WORD_VOID,
    [WORD_SLOT('w', 'h', 'e', 5)] = WORD_WHILE,
    [WORD_SLOT('w', 'i', 'h', 4)] = WORD_WITH,
};

Word word_of(Slice spelling) {
  if (!spelling.length || spelling.length >= LANES) return WORD_NONE;
  return word_in_lanes(lanes_load(spelling, 0), spelling);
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
