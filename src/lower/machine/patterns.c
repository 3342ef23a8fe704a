// Patterns that hold a suspension, taken apart into single assignments.
//
// before:  [a = yield, b] = list
// after:   t1 = each(list); try { t2 = t1.take(); if (t2 === void 0) t2 = yield; a = t2;
//                                 b = t1.take(); } finally { t1.close(); }
#include "lower/machine/splitting.h"
#include "lower/mangling.h"

void emit_assignment(Machine *machine, Node *target, const char *value) {
  uint32_t kept = machine->temporaries;
  if (node_is_pattern(target) && suspends(target)) {
    const char *temporary = take_temporary(machine);
    emit_line(machine, LINE_CODE, target, "%s = %s;", temporary, value);
    split_pattern(machine, target, temporary);
  } else {
    split_expression(machine, target);
    Slice text = node_text(machine->printer->source, target);
    bool enclosed = target->kind != NODE_IDENTIFIER &&
                    (slice_at(text, 0) == '{' || slice_has_at(text, 0, "let"));
    emit_line(machine, LINE_CODE, target, enclosed ? "(%n = %s);" : "%n = %s;", target, value);
  }
  machine->temporaries = kept;
}

static void apply_default(Machine *machine, Node *fallback, const char *temporary) {
  Label *end = new_label(machine);
  emit_branch(machine, fallback, end, "%s !== void 0", temporary);
  split_expression(machine, fallback);
  emit_store(machine, temporary, fallback);
  place_label(machine, fallback, end);
}

// The target's object and key are evaluated before `read` is.
static void assign_element(Machine *machine, Node *element, const char *read) {
  if (element->kind != NODE_DEFAULT) {
    emit_assignment(machine, element, read);
    return;
  }
  uint32_t kept = machine->temporaries;
  emit_own_comments(machine, element);
  evaluate_target(machine, node_without_parentheses(element->child[0]));
  const char *temporary = take_temporary(machine);
  emit_line(machine, LINE_CODE, element, "%s = %s;", temporary, read);
  apply_default(machine, element->child[1], temporary);
  emit_assignment(machine, element->child[0], temporary);
  machine->temporaries = kept;
}

static void destructure_array(Machine *machine, Node *pattern, const char *source) {
  const char *each = take_temporary(machine);
  const char *take = arena_printf(machine->printer->arena, "%s.take()", each);
  emit_line(machine, LINE_CODE, pattern, "%s = %h(%s);", each, HELPER_EACH, source);
  open_finally(machine, pattern);
  for (uint32_t i = 0; i < pattern->count; i++) {
    Node *element = pattern->child[i];
    if (!element) {
      emit_line(machine, LINE_CODE, pattern, "%s.step(true);", each);
    } else if (element->kind == NODE_REST) {
      emit_assignment(machine, element->child[0],
                      arena_printf(machine->printer->arena, "%s.rest()", each));
    } else {
      assign_element(machine, element, take);
    }
  }
  emit_iterator_close(machine, pattern, each);
}

// Evaluates the key of `property`, and returns an expression for it that is a string or a symbol.
static const char *lower_key(Machine *machine, Node *property) {
  Node *key = property->child[0] ? property->child[0] : property->child[1];
  if (key->kind == NODE_COMPUTED_KEY) return evaluate_key(machine, key->child[0]);
  if (key->kind == NODE_DEFAULT) key = key->child[0];
  Slice text = node_text(machine->printer->source, key);
  if (key->kind == NODE_STRING)
    return arena_printf(machine->printer->arena, "%.*s", SLICE_ARG(text));
  if (key->kind == NODE_NUMBER)
    return arena_printf(machine->printer->arena, "\"\" + %.*s", SLICE_ARG(text));
  return arena_printf(machine->printer->arena, "%s\"%.*s\"", key_annotation(text), SLICE_ARG(text));
}

static void destructure_object(Machine *machine, Node *pattern, const char *source) {
  Arena *arena = machine->printer->arena;
  Text taken = {0};
  emit_line(machine, LINE_CODE, pattern, "({} = %s);", source);
  node_each_child (property, pattern) {
    if (property->kind == NODE_REST) {
      const char *rest = helper_name(machine->printer->helpers, HELPER_REST);
      emit_assignment(
          machine, property->child[0],
          arena_printf(arena, "%s(%s, [%s])", rest, source, text_finish(arena, &taken)));
      break;
    }
    const char *key = lower_key(machine, property);
    if (taken.count) text_add(arena, &taken, ", ");
    text_add(arena, &taken, key);
    assign_element(machine, property->child[1], arena_printf(arena, "%s[%s]", source, key));
  }
}

void split_pattern(Machine *machine, Node *pattern, const char *temporary) {
  if (!descend(machine->printer, pattern)) return;
  emit_own_comments(machine, pattern);
  if (pattern->kind == NODE_ARRAY_PATTERN) {
    destructure_array(machine, pattern, temporary);
  } else {
    destructure_object(machine, pattern, temporary);
  }
  machine->printer->depth--;
}
