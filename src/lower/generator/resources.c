#include "lower/generator/resources.h"

#include "lower/generator/captures.h"
#include "lower/generator/suspensions.h"

// A module's imports and exports cannot go into a `try`, and a kept top level cannot `yield`.
static bool is_lowered(const Rewriter *rewriter, const Node *scope) {
  if (!(scope->marks & MARK_RESOURCES)) return false;
  if (scope->marks & MARK_ASYNC_RESOURCES) return in_async_code(rewriter);
  return scope->kind != NODE_PROGRAM || !(scope->flags & FLAG_MODULE) || rewriter->wraps_top_level;
}

// Named after the scope's place in the source, so that a declaration can find it.
static const char *scope_variable(Rewriter *rewriter, const Node *scope) {
  return arena_printf(rewriter->unit->arena, "%sscope%u", rewriter->helpers->prefix, scope->start);
}

const char *resources_head(Rewriter *rewriter, Node *scope) {
  if (!is_lowered(rewriter, scope)) return "";
  rewriter->has_resources = true;
  return join(rewriter, "var ", scope_variable(rewriter, scope), " = ",
              helper(rewriter, HELPER_RESOURCES), "(); try { ");
}

const char *resources_tail(Rewriter *rewriter, const Node *scope) {
  if (!is_lowered(rewriter, scope)) return "";
  const char *variable = scope_variable(rewriter, scope), *error = own_name(rewriter, "error");
  const char *on_error =
      join(rewriter, " } catch (", error, ") { ", variable, ".fail(", error, "); }");
  if (!(scope->marks & MARK_ASYNC_RESOURCES)) {
    return join(rewriter, on_error, " finally { ", variable, ".dispose(); } ");
  }
  return join(rewriter, on_error, " finally { while (", variable, ".dispose()) try { ",
              awaiting(rewriter, join(rewriter, variable, ".value"), scope->start), ";", on_error,
              " } ");
}

static const char *adding(Rewriter *rewriter, const Node *declarator) {
  const Node *declaration = declarator->parent;
  return join(rewriter, scope_variable(rewriter, declaration->parent),
              declaration->op == DECLARE_AWAIT_USING ? ".addAsync(" : ".add(",
              lowered_name(rewriter, declarator->child[0]), ")");
}

// `for (using x = a;;)` disposes after the loop, and `for (using x of a)` after each turn.
void enter_loop_resources(Rewriter *rewriter, Node *loop) {
  if (!is_lowered(rewriter, loop)) return;
  if (loop->kind == NODE_FOR) {
    insert(rewriter, node_with_labels(loop)->start, "{ ", resources_head(rewriter, loop));
  } else {
    insert(rewriter, loop->child[2]->start, "{ ", resources_head(rewriter, loop),
           adding(rewriter, loop->child[0]->child[0]), "; ");
  }
}

void leave_loop_resources(Rewriter *rewriter, Node *loop) {
  if (is_lowered(rewriter, loop)) insert(rewriter, loop->end, resources_tail(rewriter, loop), "}");
}

// The declarators stay as they are, so that a function among the values keeps its name.
void rewrite_using(Rewriter *rewriter, Node *declaration) {
  const Node *scope = declaration->parent;
  if (declaration->op < DECLARE_USING || !is_lowered(rewriter, scope)) return;
  uint32_t keyword = declaration->start;
  if (declaration->op == DECLARE_AWAIT_USING) {
    remove_token(rewriter, keyword, keyword + sizeof "await" - 1);
    keyword = skip_trivia(rewriter->source, keyword + sizeof "await" - 1);
  }
  replace(rewriter, keyword, keyword + sizeof "using" - 1, "const");
  if (scope->kind == NODE_FOR_OF) return;
  node_each_child (declarator, declaration) {
    bool ends_statement = scope->kind != NODE_FOR && declarator->index == declaration->count - 1;
    insert(rewriter, declarator->end,
           ends_statement ? "; " : ", {} = ", adding(rewriter, declarator));
  }
}
