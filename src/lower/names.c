#include "lower/names.h"

#include "lower/classes/classes.h"
#include "lower/functions.h"
#include "lower/variables/wrappers.h"
#include "print/frames.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"

bool is_anonymous_function(Node *node) {
  node = node_without_parentheses(node);
  if (node->kind == NODE_CLASS) return !node->child[CLASS_NAME];
  return node_is_function(node) && !node->child[FUNCTION_NAME];
}

Node *namer_of(Printer *printer, Node *value) {
  value = node_with_parentheses(value);
  Node *parent = value->parent, *first = parent->child[0];
  switch (parent->kind) {
    case NODE_EXPORT_DEFAULT: return parent;
    case NODE_ASSIGN:
    case NODE_DECLARATOR:
    case NODE_DEFAULT:
      if (parent->kind == NODE_ASSIGN && parent->op != OP_NONE && parent->op < OP_AND) return NULL;
      return first->kind == NODE_IDENTIFIER ? first : NULL;
    case NODE_PROPERTY:
      return first->kind == NODE_COMPUTED_KEY ||
                     !slice_is(key_name(printer->arena, printer->source, first), "__proto__")
                 ? first
                 : NULL;
    case NODE_METHOD:
    case NODE_FIELD: return parent->child[MEMBER_KEY];
    default: return NULL;
  }
}

// `[Symbol.iterator]` can be evaluated again.
bool is_dynamic_key(const Printer *printer, const Node *key) {
  if (key->kind != NODE_COMPUTED_KEY) return false;
  const Node *value = key->child[0];
  if (value->kind != NODE_MEMBER || value->child[0]->kind != NODE_IDENTIFIER) return true;
  return !slice_is(node_text(printer->source, value->child[0]), "Symbol") ||
         binding_of(value->child[0]) || value->child[1]->kind != NODE_NAME;
}

static bool is_in_loop(const Node *node) {
  for (; node->parent && !node_is_function(node); node = node->parent) {
    if (node_is_loop(node)) return true;
  }
  return false;
}

// Only the key of an instance's field is read after its class is done, so only that needs a
// variable for each turn of a loop, and one that no other script has.
static bool needs_variable_of_its_own(const Printer *printer, const Node *key) {
  const Node *member = key->parent;
  const Class *class = class_of(member);
  if (class && class->is_lowered) return false;
  return member->kind == NODE_FIELD && !(member->flags & FLAG_STATIC) &&
         (is_in_loop(member) || has_global_variables(printer, closure_around(member->parent)));
}

void save_key(Printer *printer, Node *key) {
  if ((key->kind != NODE_SPREAD && !is_dynamic_key(printer, key)) || key->data) return;
  key->data = (void *)fresh_name(printer, "key");
  claim(key->child[0], RULE_SAVED_KEY);
  if (needs_variable_of_its_own(printer, key))
    declare_around(printer, key->parent->parent->parent, key->data);
}

// before:  [k]                 ...o
// after:   [key1 = key(k)]     ...key1 = rest(o || 0, [])
Precedence print_saved_key(Printer *printer, Node *value) {
  const Node *key = value->parent;
  if (!needs_variable_of_its_own(printer, key))
    declare_in(printer, printer->frame, key->data, NULL);
  if (key->kind == NODE_SPREAD) {
    print(printer, value, "%s = %h(%u || 0, [])", key->data, HELPER_REST, value);
  } else {
    print(printer, value, "%s = %h(%e)", key->data, HELPER_KEY, value);
  }
  return BINDS_ASSIGN;
}

const char *quoted(Printer *printer, Slice name) {
  Text text = {0};
  vec_reserve(printer->arena, &text, name.length + 2);
  text_add(printer->arena, &text, "\"");
  uint32_t at = 0;
  while (at < name.length && is_ascii_word_byte(slice_at(name, at))) at++;
  text_append(printer->arena, &text, slice_range(name, 0, at));
  while (at < name.length) {
    uint32_t start = at, code = read_code_point(name, &at);
    if (code == '"' || code == '\\') text_add(printer->arena, &text, "\\");
    if (code == '\n') {
      text_add(printer->arena, &text, "\\n");
    } else if (code < ' ' || code == 0x2028 || code == 0x2029 ||
               (code >= 0xD800 && code < 0xE000)) {
      text_add(printer->arena, &text, arena_printf(printer->arena, "\\u%04X", code));
    } else {
      text_append(printer->arena, &text, slice_range(name, start, at));
    }
  }
  text_add(printer->arena, &text, "\"");
  return text_finish(printer->arena, &text);
}

const char *key_value(Printer *printer, const Node *key) {
  if (key->kind == NODE_EXPORT_DEFAULT) return "\"default\"";
  if (key->kind != NODE_COMPUTED_KEY)
    return quoted(printer, key_name(printer->arena, printer->source, key));
  if (key->data) return key->data;
  const Node *symbol = key->child[0];
  const char *name = text_of(printer, symbol->child[1]);
  if (!is_claimed(symbol, RULE_LEXICAL)) return join(printer, "Symbol.", name);
  return join(printer, helper_name(printer->helpers, HELPER_SYMBOL), "(\"", name, "\")");
}

static bool is_plain_name(Slice name) {
  if (!name.length || is_digit(name.data[0])) return false;
  for (uint32_t i = 0; i < name.length; i++) {
    if (!is_ascii_word_byte(name.data[i])) return false;
  }
  Word word = word_of(name);
  return !word_is_reserved_in_strict_code(word) && word != WORD_ARGUMENTS && word != WORD_EVAL &&
         word != WORD_AWAIT;
}

// In `const f = () => f()`, the inner `f` may as well be the function's own name.
static bool is_only_value(const Printer *printer, const Node *namer) {
  const Binding *binding = namer->kind == NODE_IDENTIFIER ? binding_of(namer) : NULL;
  return binding && binding->identifier == namer && namer->parent->kind == NODE_DECLARATOR &&
         binding->kind >= BINDING_LET && closure_of(binding->scope)->is_whole &&
         !binding->assigned && !is_open_to_scripts(printer, binding) &&
         !(variable_of(binding) && variable_of(binding)->boxed);
}

const char *name_to_write(Printer *printer, const Node *function, const Node *namer) {
  if (!namer || namer->kind == NODE_COMPUTED_KEY || namer->kind == NODE_EXPORT_DEFAULT) return NULL;
  Slice name = key_name(printer->arena, printer->source, namer);
  if (!is_plain_name(name)) return NULL;
  const Scope *scope = node_is_function(function) ? function->data : NULL;
  bool hides = (scope && scope->evals.count) ||
               mentions(&lowering_of(printer)->bindings, name, function->start, function->end);
  if (hides && !is_only_value(printer, namer)) return NULL;
  Text copy = {0};
  text_append(printer->arena, &copy, name);
  return text_finish(printer->arena, &copy);
}

bool is_name_written_around(Printer *printer, Node *node, Slice name) {
  for (; node; node = node->parent) {
    if (node->kind != NODE_CLASS && !node_is_function(node)) continue;
    const Node *namer = is_anonymous_function(node) ? namer_of(printer, node) : NULL;
    if (namer && namer->kind != NODE_COMPUTED_KEY && namer->kind != NODE_EXPORT_DEFAULT &&
        slice_equals(key_name(printer->arena, printer->source, namer), name))
      return true;
  }
  return false;
}

void keep_name(Printer *printer, Node *value) {
  if (!is_anonymous_function(value)) return;
  value = node_without_parentheses(value);
  Node *namer = namer_of(printer, value);
  if (namer) save_key(printer, namer);
  claim(value, RULE_NAMED);
}

void keep_name_in_frame(Printer *printer, Node *class) {
  if (!has_mark(class, MARK_EDITED) || !runs_apart(node_with_parentheses(class))) return;
  bool has_temporary = has_mark(class->child[CLASS_HERITAGE], MARK_EDITED);
  node_each_child (member, class->child[CLASS_BODY])
    has_temporary |= has_mark(member_key(member), MARK_EDITED);
  if (has_temporary) keep_name(printer, class);
}

// before:  f = () => {}
// after:   f_1 = { f: () => {} }.f          or, where no place names a function,  rename(..., "f")
// A function or a class that a rule prints anew is named by that rule.
Precedence print_named(Printer *printer, Node *value) {
  const Node *namer = namer_of(printer, value);
  bool is_named_by_rule = is_enclosed_class(value) ||
                          (is_claimed(value, RULE_FUNCTION) && names_itself(printer, value));
  if (!namer || is_named_by_rule) {
    if (namer || lacks(printer, FEATURE_FUNCTION_NAMES))
      return print_node(printer, value, BINDS_SEQUENCE);
    print(printer, value, "0, %e", value);
    return BINDS_SEQUENCE;
  }
  const char *name = value->kind == NODE_FUNCTION ? name_to_write(printer, value, namer) : NULL;
  const char *key = key_value(printer, namer);
  if (name && !is_claimed(value, RULE_FUNCTION)) {
    uint32_t parameters = value->child[FUNCTION_PARAMETERS]->start;
    print_source(printer, value->start, parameters);
    print(printer, value, last_printed(printer) == ' ' ? "%s%r" : " %s%r", name, value, parameters,
          value->end);
  } else if (lacks(printer, FEATURE_FUNCTION_NAMES) || lacks(printer, FEATURE_COMPUTED_KEYS) ||
             namer->kind == NODE_COMPUTED_KEY || !strcmp(key, "\"__proto__\"")) {
    print(printer, value, "%h(%e, %s)", HELPER_RENAME, value, key);
    return BINDS_CALL;
  } else {
    print(printer, value, "{ %s: %e }[%s]", key, value, key);
  }
  return BINDS_TIGHT;
}

bool has_global_variables(const Printer *printer, const Closure *closure) {
  const Scope *scope = closure->scope;
  const char *file = printer->unit->options->filename;
  return !scope->outer && !(scope->node->flags & FLAG_MODULE) &&
         !(file && slice_ends_with(slice_of(file), ".cjs"));
}

bool is_open_to_scripts(const Printer *printer, const Binding *binding) {
  const Scope *scope = binding->scope;
  return (binding->kind < BINDING_LET || (binding->kind == BINDING_LET && !scope->outer)) &&
         has_global_variables(printer, closure_of(scope));
}

// CRLF counts as LF. Any other byte, even a space, may be all that tells two scripts' strings
// apart. The same text means something else in a strict script.
const char *global_name(Printer *printer, const char *stem, const Node *node) {
  uint32_t hash = 2166136261U ^ lowering_of(printer)->bindings.top->is_strict;
  for (uint32_t at = node->start; at < node->end; at++) {
    unsigned char byte = slice_at(printer->source, at);
    if (byte != '\r' || slice_at(printer->source, at + 1) != '\n') hash = (hash ^ byte) * 16777619U;
  }
  char suffix[] = "_0xxxx";  // with a digit, unlike any helper
  suffix[1] = (char)('0' + hash % 10);
  for (char *digit = suffix + 2; *digit; digit++)
    *digit = (char)('a' + (hash /= digit == suffix + 2 ? 10 : 26) % 26);
  return join(printer, printer->helpers->prefix, stem, suffix + !*stem);
}
