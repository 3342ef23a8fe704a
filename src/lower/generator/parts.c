#include "lower/generator/parts.h"

#include "lower/generator/engine_repairs.h"
#include "lower/generator/naming.h"
#include "lower/generator/shape.h"
#include "syntax/lexical.h"

static bool is_loop_body(const Node *node) {
  const Node *loop = node->parent;
  return node_is_loop(loop) && node->index == (loop->kind == NODE_DO_WHILE ? 0 : loop->count - 1);
}

// The parameter list or the loop whose target has `node` as a default or a key, or NULL.
static Node *pattern_owner(const Node *node) {
  Node *at = node->parent;
  if (at->kind == NODE_COMPUTED_KEY && at->parent->parent->kind == NODE_OBJECT_PATTERN) {
    at = at->parent;
  } else if (at->kind != NODE_DEFAULT || node->index != 1) {
    return NULL;
  }
  while (at->kind == NODE_PROPERTY || (at->kind >= NODE_ARRAY_PATTERN && at->kind <= NODE_REST))
    at = at->parent;
  if (at->kind == NODE_DECLARATOR) at = at->parent->parent;
  bool repeats = node_is_for_each(at);
  return repeats || at->kind == NODE_PARAMETERS ? at : NULL;
}

static void open_part(Rewriter *rewriter, Node *node, bool is_turn) {
  Body *body = open_body(rewriter);
  body->part = node;
  body->is_turn = is_turn;
  body->first_edit = rewriter->edits.count;
}

static void enter_pattern_part(Rewriter *rewriter, Node *node) {
  const Node *owner = pattern_owner(node);
  if (!owner) return;
  open_part(rewriter, node, node_is_loop(owner));
  if (node_is_loop(owner) || is_wrapped(owner->parent) ||
      !is_self_contained(rewriter, owner->parent))
    return;
  rewriter->body->has_helpers = true;
  helpers_open_scope(rewriter->helpers);
}

void enter_part(Rewriter *rewriter, Node *node) {
  switch (node->parent->kind) {
    case NODE_FIELD:
      if (node->index == MEMBER_VALUE) open_part(rewriter, node, false);
      break;
    case NODE_DEFAULT:
    case NODE_COMPUTED_KEY: enter_pattern_part(rewriter, node); break;
    case NODE_FOR:
      if (node->index) open_part(rewriter, node, true);
      break;
    case NODE_FOR_IN:
    case NODE_FOR_OF:
      if (is_loop_body(node)) open_part(rewriter, node, true);
      break;
    case NODE_WHILE:
    case NODE_DO_WHILE: open_part(rewriter, node, true); break;
    default: break;
  }
}

// Only the key of an instance's field is read after its class or object is done.
const char *key_variable(Rewriter *rewriter, const Node *key) {
  const Node *member = key->parent;
  bool lasts = member->kind == NODE_FIELD && !(member->flags & FLAG_STATIC);
  Body *body = rewriter->body;
  if (body->part && body->part->parent == member) body = body->outer;
  while (body->is_turn && !lasts) body = body->outer;
  const char *name = fresh_name(rewriter, "key");
  text_add(rewriter->unit->arena, &body->temporaries,
           join(rewriter, body->part && is_loop_body(body->part) ? "let " : "var ", name, "; "));
  return name;
}

static void refuse_suspension(Rewriter *rewriter, Node *part) {
  for (Walk walk = walk_start(part); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (node_is_function(node)) walk_skip(&walk);
    if (node->kind != NODE_AWAIT && node->kind != NODE_YIELD) continue;
    unit_error(rewriter->unit, node->start, node->end, "define the class in the loop's body",
               "cannot lower a suspension in the head of a loop, beside a class whose async field "
               "has a computed key");
    return;
  }
}

// The tree may be hollow here.
static bool may_call_eval(Slice text) {
  Slice word = slice_of("eval");
  for (uint32_t at = 0; (at = find_variable(text, at, word)) < text.length; at++) {
    unsigned char next = slice_at(text, skip_trivia(text, at + word.length));
    if (next == '(' || next == ')') return true;
  }
  return may_escape_name(text, word);
}

// A `var` that it declared would end up in our arrow.
static void refuse_sloppy_eval(Rewriter *rewriter, const Node *part) {
  if (part->parent->kind == NODE_FIELD || rewriter->function->node->flags & FLAG_STRICT ||
      !may_call_eval(node_text(rewriter->source, part)))
    return;
  unit_error(rewriter->unit, part->start, part->end, "add \"use strict\", or move the `eval`",
             "cannot lower a sloppy `eval` and this async function in one default or loop head");
}

static bool takes_name(Node *value) {
  value = node_without_parentheses(value);
  if (value->kind == NODE_CLASS) return !value->child[CLASS_NAME];
  return node_is_function(value) && !is_wrapped(value) && !value->child[FUNCTION_NAME];
}

// before:  f = value
// after:   f = (() => { return value; declarations })()
static void declare_in_expression(Rewriter *rewriter, const Body *body, const char *declarations) {
  Node *value = body->part;
  if (body->is_turn) refuse_suspension(rewriter, value);
  refuse_sloppy_eval(rewriter, value);
  const char *name = takes_name(value) ? inferred_name(rewriter, value) : NULL;
  insert_earlier(
      rewriter, body->first_edit, value->start,
      join(rewriter, "(() => { return ", name ? join(rewriter, "{ [", name, "]: ") : ""));
  insert(rewriter, value->end, name ? join(rewriter, " }[", name, "]") : "", "; ", declarations,
         "})()");
}

static void declare_in_turn(Rewriter *rewriter, const Body *body, const char *declarations) {
  const Node *turn = body->part;
  insert_earlier(rewriter, body->first_edit, turn->start, label_for_turn(rewriter, turn->parent));
  if (!*declarations) return;
  insert_earlier(rewriter, body->first_edit, turn->start, join(rewriter, "{ ", declarations));
  insert(rewriter, turn->end, " }");
}

void leave_part(Rewriter *rewriter, Node *node) {
  const Body *body = rewriter->body;
  if (body->part != node) return;
  const char *declarations = close_body(rewriter);
  if (is_loop_body(node)) {
    declare_in_turn(rewriter, body, declarations);
  } else if (*declarations) {
    declare_in_expression(rewriter, body, declarations);
  }
}
