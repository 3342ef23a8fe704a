#include "lower/generator/shape.h"

#include "bind/serialised.h"
#include "syntax/spans.h"

// Kept in the function's `marks`, above those of the analysis.
enum { SHAPE_SHIFT = 16, SHAPE_MASK = 15 };

bool is_self_contained(const Rewriter *rewriter, Node *function) {
  return rewriter->unit->options->helpers == UNWAIT_HELPERS_LOCAL ||
         is_serialised(rewriter->source, function);
}

static bool is_property_key(Slice text, uint32_t start, uint32_t end) {
  while (start && slice_at(text, start - 1) == ' ') start--;
  bool in_list = start && (text.data[start - 1] == '{' || text.data[start - 1] == ',');
  // A comma may also be in `case a, name:`.
  return slice_at(text, end) == ':' && in_list && find_word(text, 0, slice_of("case")) > start;
}

// The tree may not show the uses of the name, so they are looked for in the text.
static Shape shape_of_named_expression(Rewriter *rewriter, const Function *function) {
  const Node *node = function->node, *identifier = node->child[FUNCTION_NAME];
  Slice name = node_text(rewriter->source, identifier);
  Slice text = slice_range(rewriter->source, identifier->end, node->end);
  if (function->has_eval || may_escape_name(text, name) || slice_is(name, "yield")) {
    return SHAPE_SELF_NAMED;
  }
  Shape shape = SHAPE_WRAPPED;
  Spans spans = {0};
  uint32_t at = find_variable(text, 0, name);
  if (at < text.length && !find_spans(rewriter->unit->arena, text, &spans)) spans.count = 0;
  for (; at < text.length; at = find_variable(text, at + 1, name)) {
    if (spans_hide(text, &spans, at) || is_property_key(text, at, at + name.length)) continue;
    unsigned char next = slice_at(text, at + name.length);
    if (next != '(' && next != '.') return SHAPE_SELF_NAMED;
    shape = SHAPE_SELF_CALLING;
  }
  return shape;
}

static Shape shape_of_method(const Function *function) {
  const Node *method = function->node->parent;
  if (method->parent->kind == NODE_CLASS_BODY) {
    bool decorated =
        method->child[MEMBER_DECORATORS] || method->parent->parent->child[CLASS_DECORATORS];
    return decorated ? SHAPE_NESTED : SHAPE_IN_PLACE;
  }
  if (!(function->uses & USES_SUPER_PROPERTY) && !function->has_eval) return SHAPE_WRAPPED;
  return method->marks & MARK_BEFORE_SPREAD || function->uses & USES_OUTER_YIELD ? SHAPE_NESTED
                                                                                 : SHAPE_IN_PLACE;
}

static Shape choose_shape(Rewriter *rewriter, const Function *function) {
  Node *node = function->node;
  if (is_self_contained(rewriter, node)) return SHAPE_NESTED;
  if (node->kind == NODE_ARROW) {
    return function->has_eval && !function->suspensions && !function->uses ? SHAPE_ARROW
                                                                           : SHAPE_WRAPPED;
  }
  if (node_is_method_value(node)) return shape_of_method(function);
  if (!(node->flags & FLAG_DECLARATION)) {
    return node->child[FUNCTION_NAME] ? shape_of_named_expression(rewriter, function)
                                      : SHAPE_WRAPPED;
  }
  if (function->uses & USES_OUTER_YIELD) return SHAPE_NESTED;
  NodeKind scope = node->parent->kind;
  bool is_module_level = scope != NODE_BLOCK && scope != NODE_CASE;
  return is_module_level && rewriter->facts.has_export ? SHAPE_FORWARDED : SHAPE_IN_PLACE;
}

Shape shape_of(Rewriter *rewriter, Node *function) {
  if (!(function->marks >> SHAPE_SHIFT & SHAPE_MASK)) {
    function->marks |= (choose_shape(rewriter, function->data) + 1U) << SHAPE_SHIFT;
  }
  return (Shape)((function->marks >> SHAPE_SHIFT & SHAPE_MASK) - 1);
}

static bool may_repeat(const Node *node, const Node *function) {
  for (; node != function; node = node->parent) {
    bool is_subject = node_is_for_each(node->parent) && node->index == 1;
    if (node_is_loop(node->parent) && !is_subject) return true;
  }
  return false;
}

// In sloppy code a plain declaration would leak out of its block, which `using` adds to a body.
static bool is_declared_in_block(const Node *function) {
  const Node *scope = function->parent;
  if (!(function->flags & FLAG_DECLARATION)) return false;
  bool is_body = scope->kind == NODE_BLOCK && node_is_function(scope->parent);
  return scope->marks & MARK_RESOURCES || !(is_body || scope->kind == NODE_PROGRAM);
}

// What the helpers may count on. Most async functions await once or never, and those have leaner
// drivers.
typedef enum { KIND_ASYNC, KIND_ONCE, KIND_PLAIN, KIND_ASYNC_GENERATOR, KIND_GENERATOR } Kind;

static Kind kind_of(Rewriter *rewriter, Node *node) {
  if (!(node->flags & FLAG_ASYNC)) return KIND_GENERATOR;
  if (node->flags & FLAG_GENERATOR) return KIND_ASYNC_GENERATOR;
  Shape shape = shape_of(rewriter, node);
  if (shape == SHAPE_ARROW) return KIND_PLAIN;
  if (shape_forwards(shape) || targets_runtime(rewriter)) return KIND_ASYNC;
  const Function *function = node->data;
  if (!function->suspensions) return is_declared_in_block(node) ? KIND_ONCE : KIND_PLAIN;
  bool awaits_once = function->suspensions == 1 && function->first_await->kind == NODE_AWAIT &&
                     !may_repeat(function->first_await, node);
  return awaits_once ? KIND_ONCE : KIND_ASYNC;
}

static const struct {
  Helper wrap, arrow, mark, spawn;
} KIND_HELPERS[] = {
    [KIND_ASYNC] = {HELPER_ASYNC, HELPER_ARROW, HELPER_MARK, HELPER_SPAWN_CALL},
    [KIND_ONCE] = {.wrap = HELPER_ASYNC_ONCE, .arrow = HELPER_ARROW_ONCE},
    [KIND_PLAIN] = {.wrap = HELPER_ASYNC_PLAIN, .arrow = HELPER_ARROW_PLAIN},
    [KIND_ASYNC_GENERATOR] = {HELPER_ASYNC_GENERATOR, .mark = HELPER_MARK_GENERATOR,
                              .spawn = HELPER_SPAWN_GENERATOR},
    [KIND_GENERATOR] = {HELPER_GENERATOR, .mark = HELPER_MARK_SYNC_GENERATOR,
                        .spawn = HELPER_START_GENERATOR},
};

bool becomes_generator(Rewriter *rewriter, Node *function) {
  return kind_of(rewriter, function) != KIND_PLAIN;
}

const char *spawning_helper(Rewriter *rewriter, Node *function) {
  return helper(rewriter, KIND_HELPERS[kind_of(rewriter, function)].spawn);
}

const char *wrapping_helper(Rewriter *rewriter, Node *function) {
  Kind kind = kind_of(rewriter, function);
  bool has_wrapper = shape_forwards(shape_of(rewriter, function));
  return helper(rewriter, has_wrapper ? KIND_HELPERS[kind].mark : KIND_HELPERS[kind].wrap);
}

const char *arrow_helper(Rewriter *rewriter, Node *arrow) {
  return helper(rewriter, KIND_HELPERS[kind_of(rewriter, arrow)].arrow);
}

bool needs_carrier(Rewriter *rewriter, Node *function) {
  if (!(function->flags & FLAG_DECLARATION) || shape_of(rewriter, function) != SHAPE_NESTED) {
    return false;
  }
  const Node *scope = function->parent;
  const Function *facts = function->data;
  bool in_block =
      scope->kind == NODE_CASE || (scope->kind == NODE_BLOCK && !node_is_function(scope->parent));
  return in_block && !(facts->outer->node->flags & FLAG_STRICT);
}
