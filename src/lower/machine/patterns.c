// Patterns that hold a suspension, taken apart into single assignments.
//
// before:  [a = yield, b] = list
// after:   t1 = each(list); try { t2 = t1.take(); if (t2 === void 0) t2 = yield; a = t2;
//                                 b = t1.take(); } finally { t1.close(); }
#include "lower/machine/lowering.h"
#include "lower/mangling.h"

void assign_target(Lowering *lowering, Node *target, const char *value) {
  uint32_t kept = lowering->machine->temporaries;
  if (node_is_pattern(target) && suspends(target)) {
    const char *temporary = new_temporary(lowering);
    emit(lowering, LINE_CODE, target, "%s = %s;", temporary, value);
    destructure(lowering, target, temporary);
  } else {
    lower_expression(lowering, target);
    bool enclosed = starts_like_statement(lowering->source, target);
    const Node *whole = declaration_of(target);
    emit(lowering, LINE_CODE, target, enclosed ? "%s(%n = %s)%s;" : "%s%n = %s%s;",
         strict_head(whole), target, value, strict_tail(whole));
  }
  lowering->machine->temporaries = kept;
}

static void apply_default(Lowering *lowering, Node *fallback, const char *temporary) {
  keep_name(fallback);
  if (!suspends(fallback)) {
    emit(lowering, LINE_CODE, fallback, "if (%s === void 0) %s = %n;", temporary, temporary,
         fallback);
    return;
  }
  Label *end = new_label(lowering);
  emit_branch(lowering, fallback, end, "%s !== void 0", temporary);
  lower_expression(lowering, fallback);
  emit_store(lowering, temporary, fallback);
  place_label(lowering, fallback, end);
}

// The target's object and key are evaluated before `read` is.
static void assign_element(Lowering *lowering, Node *element, const char *read) {
  if (element->kind != NODE_DEFAULT) {
    assign_target(lowering, element, read);
    return;
  }
  uint32_t kept = lowering->machine->temporaries;
  emit_own_comments(lowering, element);
  pin_target(lowering, node_without_parentheses(element->child[0]));
  const char *temporary = new_temporary(lowering);
  emit(lowering, LINE_CODE, element, "%s = %s;", temporary, read);
  apply_default(lowering, element->child[1], temporary);
  assign_target(lowering, element->child[0], temporary);
  lowering->machine->temporaries = kept;
}

static void destructure_array(Lowering *lowering, Node *pattern, const char *source) {
  const char *each = new_temporary(lowering);
  const char *take = arena_printf(lowering->arena, "%s.take()", each);
  emit(lowering, LINE_CODE, pattern, "%s = %h(%s);", each, HELPER_EACH, source);
  open_finally(lowering, pattern);
  for (uint32_t i = 0; i < pattern->count; i++) {
    Node *element = pattern->child[i];
    if (!element) {
      emit(lowering, LINE_CODE, pattern, "%s.step(true);", each);
    } else if (element->kind == NODE_REST) {
      assign_target(lowering, element->child[0], arena_printf(lowering->arena, "%s.rest()", each));
    } else {
      assign_element(lowering, element, take);
    }
  }
  close_iterator(lowering, pattern, each);
}

// Evaluates the key of `property`, and returns an expression for it that is a string or a symbol.
static const char *lower_key(Lowering *lowering, Node *property) {
  Node *key = property->child[0] ? property->child[0] : property->child[1];
  if (key->kind == NODE_COMPUTED_KEY) return save_key(lowering, key->child[0]);
  if (key->kind == NODE_DEFAULT) key = key->child[0];
  Slice text = node_text(lowering->source, key);
  if (key->kind == NODE_STRING) return arena_printf(lowering->arena, "%.*s", SLICE_ARG(text));
  if (key->kind == NODE_NUMBER)
    return arena_printf(lowering->arena, "\"\" + %.*s", SLICE_ARG(text));
  return arena_printf(lowering->arena, "%s\"%.*s\"", key_annotation(text), SLICE_ARG(text));
}

static void destructure_object(Lowering *lowering, Node *pattern, const char *source) {
  Arena *arena = lowering->arena;
  Text taken = {0};
  emit(lowering, LINE_CODE, pattern, "({} = %s);", source);
  node_each_child (property, pattern) {
    if (property->kind == NODE_REST) {
      const char *rest = helper_name(lowering->helpers, HELPER_REST);
      assign_target(lowering, property->child[0],
                    arena_printf(arena, "%s(%s, [%s])", rest, source, text_finish(arena, &taken)));
      break;
    }
    const char *key = lower_key(lowering, property);
    if (taken.count) text_add(arena, &taken, ", ");
    text_add(arena, &taken, key);
    assign_element(lowering, property->child[1], arena_printf(arena, "%s[%s]", source, key));
  }
}

void destructure(Lowering *lowering, Node *pattern, const char *temporary) {
  if (!descend(lowering, pattern)) return;
  emit_own_comments(lowering, pattern);
  if (pattern->kind == NODE_ARRAY_PATTERN) {
    destructure_array(lowering, pattern, temporary);
  } else {
    destructure_object(lowering, pattern, temporary);
  }
  lowering->depth--;
}
