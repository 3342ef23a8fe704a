// A generator declared in a block is visible only there, but a plain function would escape. ES5 has
// one block scope, that of `catch`.
//
// before:  { use(f); function* f() {} }
// after:   { try { throw 0; } catch (f) { f = function () {}; use(f); } }
#include "bind/early_errors.h"
#include "lower/machine/lowering.h"
#include "syntax/lexical.h"
#include "syntax/parse.h"

// Engines overflow their stacks on a few thousand.
enum { MAX_NESTED_CATCHES = 500 };

static void collect(Lowering *lowering, const Node *list, Nodes *functions) {
  node_each_child (child, list) {
    if (child->kind == NODE_CASE) collect(lowering, child, functions);
    if (node_is_function_declaration(child) && has_mark(child, MARK_MACHINE)) {
      vec_push(lowering->arena, functions, child);
    }
  }
}

static Slice name_of(const Lowering *lowering, const Node *function) {
  return node_text(lowering->source, function->child[FUNCTION_NAME]);
}

typedef enum { RIVAL_FUNCTION = 1, RIVAL_VARIABLE = 2 } Rival;

// Whether the word [start, end) seems to start the declaration of a function.
static bool starts_function(Slice text, uint32_t start, uint32_t end) {
  if (!slice_is(slice_range(text, start, end), "function")) return false;
  while (slice_at(text, start - 1) <= ' ') start--;
  return strchr("{};):e", text.data[start - 1]);
}

// False only for what is plainly a use, a generator's name or the first step's `f = async(f)`.
static bool may_be_variable(const Lowering *lowering, uint32_t start, uint32_t end) {
  Slice source = lowering->source;
  if (strchr("(.", slice_at(source, end)) || slice_has_at(source, start - 2, "* ")) return false;
  if (slice_has_at(source, start - 1, "(") && slice_has_at(source, end, ")")) return false;
  if (!slice_has_at(source, end, " = ") || !slice_has_at(source, end + 3, lowering->prefix.data))
    return true;
  uint32_t argument = word_end(source, end + 3) + 1;
  return !slice_equals(slice_range(source, argument, word_end(source, argument)),
                       slice_range(source, start, end));
}

// What else in `scope` may declare one of the names. The text is searched, since the tree may be
// hollow there.
static Rival find_rivals(Lowering *lowering, const Node *scope, const Nodes *functions) {
  Map names = {0};
  vec_each (each, functions) map_put(lowering->arena, &names, name_of(lowering, *each), *each);
  Slice text = slice_range(lowering->source, 0, scope->end);
  Rival found = 0;
  bool after_function = false;
  uint32_t at = scope->parent->kind == NODE_CATCH ? scope->parent->start : scope->start + 1;
  for (uint32_t end; at < text.length; at = end + 1) {
    end = word_end(text, at);
    if (end > at && map_get(&names, slice_range(text, at, end))) {
      if (after_function) found |= RIVAL_FUNCTION;
      if (at < scope->start || may_be_variable(lowering, at, end)) found |= RIVAL_VARIABLE;
    }
    if (end > at) after_function = starts_function(text, at, end);
    if (strchr("*(=;", slice_at(text, end))) after_function = false;
  }
  return found;
}

// Declaring a name twice is an error that the `catch` would hide.
static void check_whole_source(Lowering *lowering) {
  if (lowering->checked_whole) return;
  lowering->checked_whole = true;
  Node *program = parse_source(lowering->unit);
  if (program) report_early_errors(lowering->unit, program, false);
}

static bool is_strict(const Node *node) {
  while (node->parent && !node_is_function(node)) node = node->parent;
  return node->flags & FLAG_STRICT;
}

// Returns how many braces it opened. A pattern is not ES5, but only that keeps a function which is
// declared again from escaping, and only that holds any number of names.
static uint32_t open_scopes(Lowering *lowering, const Node *scope, const Nodes *functions) {
  Rival rivals = find_rivals(lowering, scope, functions);
  if (rivals & RIVAL_VARIABLE) check_whole_source(lowering);
  if (functions->count <= MAX_NESTED_CATCHES && (!(rivals & RIVAL_FUNCTION) || is_strict(scope))) {
    vec_each (each, functions) {
      print(lowering, *each, " try { throw 0; } catch (%S) {", name_of(lowering, *each));
    }
    return functions->count;
  }
  print(lowering, scope, " try { throw {}; } catch ({");
  vec_each (each, functions) print(lowering, *each, " %S,", name_of(lowering, *each));
  print(lowering, scope, " }) {");
  return 1;
}

static void print_assignments(Lowering *lowering, const Nodes *functions, const char *after) {
  vec_each (function, functions) {
    print(lowering, *function, " %S = ", name_of(lowering, *function));
    print_moved_function(lowering, *function, false);
    print(lowering, *function, after);
  }
}

static bool names_any(const Lowering *lowering, const Node *node, const Nodes *functions) {
  Slice text = node_text(lowering->source, node);
  vec_each (function, functions) {
    if (may_name(text, name_of(lowering, *function))) return true;
  }
  return false;
}

// The functions are created in a first `case` that never matches.
static uint32_t print_switch(Lowering *lowering, Node *node, const Nodes *functions) {
  Node *subject = node->child[0];
  print(lowering, node, "{");
  if (names_any(lowering, subject, functions)) {
    print(lowering, subject, " var @subject = %e;", subject);
    replace(lowering, subject, "@subject");
  }
  uint32_t braces = 1 + open_scopes(lowering, node, functions);
  print(lowering, node, " %rcase (", node, node->start, node->child[1]->start);
  print_assignments(lowering, functions, ",");
  print(lowering, node, " {}): %r", node, node->child[1]->start, node->end);
  return braces;
}

void print_confining(Lowering *lowering, Node *node) {
  Nodes functions = {0};
  collect(lowering, node, &functions);
  uint32_t braces;
  if (node->kind == NODE_SWITCH) {
    braces = print_switch(lowering, node, &functions);
  } else {
    print_source(lowering, node->start, node->start + 1);
    braces = open_scopes(lowering, node, &functions);
    print_assignments(lowering, &functions, ";");
    print_part(lowering, node, node->start + 1, node->end);
  }
  while (braces--) print_text(lowering, node->end - 1, slice_of(" }"));
}
