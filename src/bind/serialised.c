#include "bind/serialised.h"

// How deep in an argument a function is looked for. With no limit, a long chain of
// `.then(async ...)` would take quadratic time.
enum { MAX_ARGUMENT_DEPTH = 24 };

// From Puppeteer, Playwright, WebdriverIO and Selenium. Jest and Vitest move the factory of a mock
// to the top of the file, and refuse it if it names a variable from there.
static const char *const SERIALISING_CALLS[] = {
    "$$eval",
    "$eval",
    "addInitScript",
    "evaluate",
    "evaluateAll",
    "evaluateHandle",
    "evaluateOnNewDocument",
    "executeAsync",
    "executeAsyncScript",
    "executeScript",
    "waitForFunction",
    "String",
    "mock",
    "doMock",
    "unstable_mockModule",
};

static bool is_serialising_call(Slice source, const Node *call) {
  const Node *callee = call->child[0];
  if (callee->kind == NODE_MEMBER) callee = callee->child[1];
  if (callee->kind != NODE_NAME && callee->kind != NODE_IDENTIFIER) return false;
  for (size_t i = 0; i < sizeof SERIALISING_CALLS / sizeof *SERIALISING_CALLS; i++) {
    if (slice_is(node_text(source, callee), SERIALISING_CALLS[i])) return true;
  }
  return false;
}

static bool is_made_a_string(Slice source, const Node *value) {
  const Node *user = value->parent;
  switch (user->kind) {
    case NODE_TEMPLATE: return user->parent->kind != NODE_TAGGED || user->index == 0;
    case NODE_COMPUTED_KEY: return true;
    case NODE_INDEX: return value->index == 1;
    case NODE_BINARY:
    case NODE_ASSIGN: return user->op == OP_ADD;
    case NODE_MEMBER: return slice_is(node_text(source, user->child[1]), "toString");
    default: return false;
  }
}

bool is_serialised(Slice source, Node *function) {
  if (function->flags & FLAG_DECLARATION) return false;
  if (is_made_a_string(source, node_with_parentheses(function))) return true;
  const Node *node = function->parent;
  for (int depth = 0; depth < MAX_ARGUMENT_DEPTH && node->parent; depth++, node = node->parent) {
    if (node->kind == NODE_BLOCK || node_is_function(node)) break;
    if (node->kind == NODE_ARGUMENTS && node->parent->kind == NODE_CALL &&
        is_serialising_call(source, node->parent)) {
      return true;
    }
  }
  return false;
}
