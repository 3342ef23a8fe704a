// Declarations that leave no code: interfaces, aliases, `declare`, and imports and exports of
// types.
#include "syntax/typescript/reader.h"

// What is known of the declaration that is being read.
typedef struct {
  TypeReader *reader;
  bool is_exported, is_ambient, is_variable;
} Declaration;

void note_erased_name(const TypeReader *reader, ErasedName name) {
  Scanner *scanner = reader->scanner;
  if (reader->next != READ_WORD) return;
  name.name = slice_range(scanner->text, reader->token.start, reader->token.end);
  name.at = reader->token.start;
  if (token_is_escaped(&reader->token)) name.name = decode_name(scanner->arena, name.name);
  vec_push(scanner->arena, &scanner->typescript->facts.erased_names, name);
}

static void note_name(Declaration declaration, bool is_value) {
  const Scanner *scanner = declaration.reader->scanner;
  note_erased_name(declaration.reader, (ErasedName){.block = vec_last(&scanner->frames).start,
                                                    .is_at_top_level = scanner->frames.count == 1,
                                                    .is_value = is_value,
                                                    .is_variable = declaration.is_variable,
                                                    .is_exported = declaration.is_exported});
}

static void take_name(Declaration declaration, bool is_value) {
  note_name(declaration, is_value);
  reader_expect(declaration.reader, READ_WORD, "a name");
}

static void skip_semicolon(TypeReader *reader) {
  bool at_end = reader->token.start == reader->scanner->text.length;
  if (!reader_take(reader, ';') && reader->next != '}' && !at_end &&
      !reader->token.after_line_break) {
    reader_fail(reader, "`;`");
  }
}

static void skip_body(TypeReader *reader) {
  if (reader->next != '{') reader_fail(reader, "`{`");
  skip_brackets(reader);
}

static void skip_heritage(TypeReader *reader) {
  skip_type_parameters(reader);
  while (reader->word == WORD_EXTENDS || reader->word == WORD_IMPLEMENTS) {
    do {
      reader_advance(reader);
      skip_heritage_type(reader);
    } while (reader->next == ',');
  }
}

static void skip_ambient_variables(Declaration declaration) {
  TypeReader *reader = declaration.reader;
  declaration.is_variable = true;
  do {
    note_name(declaration, true);
    skip_binding(reader);
    if (reader_take(reader, ':')) skip_type(reader);
    skip_initialiser(reader);
  } while (reader_take(reader, ','));
  skip_semicolon(reader);
}

static bool may_declare_value(Slice body) {
  static const char *const keywords[] = {"var", "let", "const", "function", "class", "enum"};
  for (size_t i = 0; i < sizeof keywords / sizeof *keywords; i++) {
    if (has_word(body, slice_of(keywords[i]))) return true;
  }
  return false;
}

// `namespace A.B {}`, `module "a" {}` or `module "a";`, after the keyword.
static void skip_ambient_namespace(Declaration declaration) {
  TypeReader *reader = declaration.reader, at_name = *reader;
  if (!reader_take(reader, READ_STRING)) {
    do {
      reader_expect(reader, READ_WORD, "a name");
    } while (reader_take(reader, '.'));
  } else if (reader->next != '{') {
    skip_semicolon(reader);
    return;
  }
  uint32_t start = reader->end;
  skip_body(reader);
  declaration.reader = &at_name;
  note_name(declaration, may_declare_value(slice_range(reader->scanner->text, start, reader->end)));
}

// After `declare` and `keyword`.
static bool skip_ambient(Declaration declaration, Word keyword) {
  TypeReader *reader = declaration.reader;
  if (keyword == WORD_CONST && reader_take_word(reader, WORD_ENUM)) keyword = WORD_ENUM;
  if (keyword == WORD_ABSTRACT && reader_take_word(reader, WORD_CLASS)) keyword = WORD_CLASS;
  if (keyword == WORD_ASYNC && reader_take_word(reader, WORD_FUNCTION)) keyword = WORD_FUNCTION;
  switch (keyword) {
    case WORD_VAR:
    case WORD_LET:
    case WORD_CONST: skip_ambient_variables(declaration); return true;
    case WORD_FUNCTION:
      reader_take(reader, '*');
      take_name(declaration, true);
      skip_signature(reader);
      // To tsc, a block on the next line is the function's body too.
      if (reader->next == '{') reader_fail(reader, "`;`");
      skip_semicolon(reader);
      return true;
    case WORD_CLASS:
    case WORD_ENUM:
      take_name(declaration, true);
      skip_heritage(reader);
      skip_body(reader);
      return true;
    case WORD_NAMESPACE:
    case WORD_MODULE: skip_ambient_namespace(declaration); return true;
    case WORD_GLOBAL: skip_body(reader); return true;
    default: return false;
  }
}

static bool skip_declaration(Declaration declaration) {
  TypeReader *reader = declaration.reader;
  Word keyword = reader->word;
  reader_advance(reader);
  if (keyword == WORD_INTERFACE && reader_at_name(reader)) {
    take_name(declaration, false);
    skip_heritage(reader);
    skip_object_type(reader);
  } else if (keyword == WORD_TYPE && reader_at_name(reader)) {
    take_name(declaration, false);
    skip_type_parameters(reader);
    reader_expect(reader, '=', "`=`");
    skip_type(reader);
    skip_semicolon(reader);
  } else if (declaration.is_ambient) {
    return skip_ambient(declaration, keyword);
  } else {
    declaration.is_ambient = true;
    return keyword == WORD_DECLARE && reader_on_same_line(reader, READ_WORD) &&
           skip_declaration(declaration);
  }
  return true;
}

// `from "a" with { ... };`
static void skip_module_source(TypeReader *reader) {
  if (!reader_take_word(reader, WORD_FROM)) reader_fail(reader, "`from`");
  reader_expect(reader, READ_STRING, "a string");
  if (reader->word == WORD_WITH || (reader->word == WORD_ASSERT && reader_at_name(reader))) {
    reader_advance(reader);
    skip_body(reader);
  }
  skip_semicolon(reader);
}

// `* as a`, `*` or `{ a, b as c }`. An import's local names are noted.
static void skip_specifiers(Declaration declaration) {
  TypeReader *reader = declaration.reader;
  bool is_list = reader->next == '{';
  do {
    if (is_list) reader_advance(reader);
    if (reader->next == '}') break;
    if (reader->next != READ_WORD && reader->next != READ_STRING && is_list) {
      reader_fail(reader, "a name");
    }
    if (reader_ahead(reader).word == WORD_AS) {
      reader_advance(reader);
      reader_advance(reader);
    }
    if (!declaration.is_exported) note_name(declaration, false);
    reader_advance(reader);
  } while (is_list && reader->next == ',');
  if (is_list) reader_expect(reader, '}', "`,` or `}`");
}

// After `import`. In `import type from "a"` and `import type = A.B`, `type` is a name.
static bool skip_type_import(Declaration declaration) {
  TypeReader *reader = declaration.reader;
  if (!reader_take_word(reader, WORD_TYPE)) return false;
  if (reader->next == '{' || reader->next == '*') {
    skip_specifiers(declaration);
  } else if (reader->next == READ_WORD && reader_ahead(reader).next != READ_STRING) {
    take_name(declaration, false);
  } else {
    return false;
  }
  if (reader->next == '=') {
    skip_initialiser(reader);
    skip_semicolon(reader);
  } else {
    skip_module_source(reader);
  }
  return true;
}

// After `export`.
static bool skip_type_export(Declaration declaration) {
  TypeReader *reader = declaration.reader;
  if (reader_take_word(reader, WORD_IMPORT)) return skip_type_import(declaration);
  if (reader_take_word(reader, WORD_DEFAULT)) {
    return reader->word == WORD_INTERFACE && skip_declaration(declaration);
  }
  if (reader_take_word(reader, WORD_AS)) {
    if (!reader_take_word(reader, WORD_NAMESPACE)) reader_fail(reader, "`namespace`");
    reader_expect(reader, READ_WORD, "a name");
    skip_semicolon(reader);
    return true;
  }
  if (reader->word != WORD_TYPE) {
    return (reader->word == WORD_INTERFACE || reader->word == WORD_DECLARE) &&
           skip_declaration(declaration);
  }
  unsigned char list = reader_ahead(reader).next;
  if (list != '{' && list != '*') return skip_declaration(declaration);
  reader_advance(reader);
  skip_specifiers(declaration);
  if (list == '*' || reader->word == WORD_FROM) {
    skip_module_source(reader);
  } else {
    skip_semicolon(reader);
  }
  return true;
}

bool skip_erased_statement(TypeReader *reader) {
  Declaration declaration = {reader, .is_exported = reader->word == WORD_EXPORT};
  if (reader_take_word(reader, WORD_IMPORT)) return skip_type_import(declaration);
  return reader_take_word(reader, WORD_EXPORT) ? skip_type_export(declaration)
                                               : skip_declaration(declaration);
}

// An index signature, or a member that is `declare` or `abstract`.
bool skip_erased_member(TypeReader *reader) {
  TypeReader ahead = *reader;
  bool is_erased = false;
  while (!is_erased && is_member_modifier(ahead.word)) {
    Word modifier = ahead.word;
    reader_advance(&ahead);
    if (!reader_at_key(&ahead) || (ahead.token.after_line_break && modifier != WORD_STATIC)) {
      return false;
    }
    is_erased = modifier == WORD_DECLARE || modifier == WORD_ABSTRACT;
  }
  is_erased = is_erased ||
              (reader_take(&ahead, '[') && reader_take(&ahead, READ_WORD) && ahead.next == ':');
  if (is_erased) skip_member(reader);
  return is_erased;
}
