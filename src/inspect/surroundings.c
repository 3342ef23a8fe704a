// What the syntax around one place says of the call or the `await` there.
#include "syntax/parse.h"
#include "syntax/source_kind.h"

static Node *innermost_at(Node *node, uint32_t offset) {
  for (Node *inner = node; inner;) {
    node = inner;
    inner = NULL;
    node_each_child (child, node) {
      if (child->start <= offset && offset < child->end) inner = child;
    }
  }
  return node;
}

// Whether the value of `node` can be that of its parent.
static bool is_passed_up(const Node *node) {
  switch (node->parent->kind) {
    case NODE_PARENTHESIZED: return true;
    case NODE_LOGICAL:
    case NODE_CONDITIONAL: return node->index > 0;
    default: return false;
  }
}

// The variable that `node` assigns to or pushes on, or NULL.
static const Node *variable_written_by(const Node *node, Slice source) {
  bool pushes = node->kind == NODE_MEMBER &&
                slice_equals(node_text(source, node->child[1]), slice_of("push"));
  if (!pushes && !(node->flags & FLAG_ASSIGNED)) return NULL;
  while (node_is_member(node)) node = node->child[0];
  return node->kind == NODE_IDENTIFIER ? node : NULL;
}

// Whether the statements after `statement` read `name` before they await anything.
static bool is_read_after(const Node *statement, Slice name, Slice source) {
  for (Node *next; (next = node_child_from(statement->parent, statement->index + 1));
       statement = next) {
    for (Walk walk = walk_start(next); walk.node; walk_next(&walk)) {
      const Node *node = walk.node;
      if (node->kind == NODE_AWAIT) return false;
      if (node_is_function(node)) walk_skip(&walk);
      bool reads = node->kind == NODE_IDENTIFIER && !(node->flags & (FLAG_BINDING | FLAG_ASSIGNED));
      if (reads && slice_equals(node_text(source, node), name)) return true;
    }
  }
  return false;
}

static bool declares(Node *scope, Slice name, Slice source) {
  for (Walk walk = walk_start(scope); walk.node; walk_next(&walk)) {
    bool binds = walk.node->kind == NODE_IDENTIFIER && walk.node->flags & FLAG_BINDING;
    if (binds && slice_equals(node_text(source, walk.node), name)) return true;
  }
  return false;
}

// What a callback writes before its first `await` is there in time.
static bool is_read_early(const Node *call, Slice source) {
  Node *arguments = call->child[1];
  bool has_awaited = false;
  for (Walk walk = walk_start(arguments); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    has_awaited |= node->kind == NODE_AWAIT;
    bool writes = node->kind == NODE_ASSIGN || node->kind == NODE_UPDATE || node->kind == NODE_CALL;
    if (!has_awaited || !walk.leaving || !writes) continue;
    const Node *variable = variable_written_by(node->child[0], source);
    if (!variable) continue;
    Slice name = node_text(source, variable);
    if (!declares(arguments, name, source) && is_read_after(call->parent, name, source))
      return true;
  }
  return false;
}

static void describe_call(Node *node, Slice source, UnwaitSurroundings *found) {
  if (node->kind == NODE_ARGUMENTS) node = node->parent;
  if (node->kind != NODE_CALL && node->kind != NODE_NEW) return;
  if (node->kind == NODE_CALL) {
    found->callee = (UnwaitRange){node->child[0]->start, node->child[0]->end};
    found->is_read_early =
        node->parent->kind == NODE_EXPRESSION_STATEMENT && is_read_early(node, source);
  }
  while (is_passed_up(node)) node = node->parent;
  found->is_dropped = node->parent->kind == NODE_EXPRESSION_STATEMENT;
  found->is_returned = node->parent->kind == NODE_RETURN || node_is_function_body(node);
}

// A `for await`, or a loop that goes on for as long as something holds, not over a known range.
static bool is_open_loop(const Node *node) {
  if (node->kind == NODE_FOR) return !node->child[1];
  if (node->kind == NODE_FOR_OF) return node->flags & FLAG_ASYNC;
  return node->kind == NODE_WHILE || node->kind == NODE_DO_WHILE;
}

static bool is_endless_loop(Node *loop) {
  if (loop->kind == NODE_FOR_OF) return false;
  const Node *test = loop->child[loop->kind != NODE_WHILE];
  if (test && test->kind != NODE_CONSTANT && test->kind != NODE_NUMBER) return false;
  for (Walk walk = walk_start(loop); walk.node; walk_next(&walk)) {
    if (walk.node->kind == NODE_BREAK || walk.node->kind == NODE_RETURN) return false;
    if (!walk.leaving && node_is_function(walk.node)) walk_skip(&walk);
  }
  return true;
}

static bool is_followed(const Node *statement) {
  const Node *list = statement->parent;
  if (list->kind != NODE_BLOCK && list->kind != NODE_PROGRAM && list->kind != NODE_CASE)
    return false;
  node_each_child (other, list) {
    if (other->index > statement->index && other->kind != NODE_FUNCTION) return true;
  }
  return false;
}

// What a function is called by: its own name, or that of its variable or method. It may be NULL.
static const Node *name_of(const Node *function) {
  if (function->child[0]) return function->child[0];
  const Node *owner = function->parent;
  if (owner->kind == NODE_DECLARATOR) return owner->child[0];
  return owner->kind == NODE_METHOD || owner->kind == NODE_FIELD ? owner->child[1] : NULL;
}

// Whether the last statement of `function` calls it again, which makes a loop of its body.
static bool ends_by_recurring(const Node *function, Slice source) {
  const Node *name = name_of(function), *body = function->child[FUNCTION_BODY], *last = NULL;
  if (!name || !body || body->kind != NODE_BLOCK) return false;
  node_each_child (statement, body) last = statement;
  if (!last || (last->kind != NODE_RETURN && last->kind != NODE_EXPRESSION_STATEMENT)) return false;
  const Node *call = last->child[0];
  if (call && (call->kind == NODE_AWAIT || call->kind == NODE_UNARY)) call = call->child[0];
  if (!call || call->kind != NODE_CALL) return false;
  const Node *callee = call->child[0];
  if (callee->kind == NODE_MEMBER && callee->child[0]->kind == NODE_THIS) {
    callee = callee->child[1];
  } else if (function->parent->kind == NODE_METHOD || function->parent->kind == NODE_FIELD) {
    return false;
  }
  return slice_equals(node_text(source, callee), node_text(source, name));
}

static void describe_surroundings(Node *node, Slice source, UnwaitSurroundings *found) {
  describe_call(node, source, found);
  if (node->kind == NODE_AWAIT)
    found->awaited = (UnwaitRange){node->child[0]->start, node->child[0]->end};
  found->is_last = true;
  for (; node->parent && !node_is_function(node); node = node->parent) {
    const Node *around = node->parent;
    found->has_catch |= around->kind == NODE_TRY && node->index == 0 && around->child[1];
    if (is_open_loop(node)) {
      found->in_open_loop = found->is_last = true;
      found->in_endless_loop |= is_endless_loop(node);
    }
    found->is_last &= !is_followed(node);
  }
  found->in_async_function = node->parent && node->flags & FLAG_ASYNC;
  if (node->parent && ends_by_recurring(node, source)) found->in_open_loop = found->is_last = true;
}

static void read_surroundings(Unit *unit, const char *source, size_t length, uint32_t offset,
                              UnwaitSurroundings *found) {
  Node *program = accept_source(unit, source, length) ? parse_source(unit) : NULL;
  if (program) describe_surroundings(innermost_at(program, offset), unit->source, found);
}

void unwait_surroundings(const char *source, size_t length, const UnwaitOptions *options,
                         uint32_t offset, UnwaitSurroundings *found) {
  static const UnwaitOptions defaults;
  jmp_buf out_of_memory;
  Arena arena = {.out_of_memory = &out_of_memory};
  Unit unit = {.arena = &arena, .options = options ? options : &defaults};
  *found = (UnwaitSurroundings){0};
  if (!setjmp(out_of_memory)) read_surroundings(&unit, source, length, offset, found);
  arena_release(&arena);
}
