#include "lower/generator/engine_repairs.h"

#include "lower/generator/captures.h"

// before:  catch (e) { body }
// after:   catch (e) {__unwait.caught(e); body }
// The engine has no hook for the errors that it throws, whose `stack` the runtime must rewrite.
static void announce_catch(Rewriter *rewriter, const Node *block) {
  const Node *target = block->parent->child[0];
  if (!target || target->kind != NODE_IDENTIFIER) return;
  insert(rewriter, block->start + 1, NATIVE_OBJECT ".caught(", lowered_name(rewriter, target),
         ");");
}

// It reads the text, because the skimmer may have hidden the head, and with it the kind of `for`.
static bool is_let_loop(const Rewriter *rewriter, const Node *node) {
  if (node->kind < NODE_FOR || node->kind > NODE_FOR_OF || node->flags & FLAG_ASYNC) return false;
  Slice source = rewriter->source;
  uint32_t first = skip_trivia(source, skip_trivia(source, node->start + sizeof "for" - 1) + 1);
  return slice_is(slice_range(source, first, word_end(source, first)), "let");
}

static const char *turn_label(Rewriter *rewriter, const Node *loop) {
  return own_name(rewriter, arena_printf(rewriter->unit->arena, "turn%u", loop->start));
}

const char *label_for_turn(Rewriter *rewriter, const Node *loop) {
  return loop->marks & MARK_LABELLED_TURN ? join(rewriter, turn_label(rewriter, loop), ": ") : "";
}

static bool has_label(const Rewriter *rewriter, const Node *statement, const Node *name) {
  Slice wanted = node_text(rewriter->source, name);
  for (const Node *at = statement->parent; at->kind == NODE_LABELLED; at = at->parent) {
    if (slice_equals(node_text(rewriter->source, at->child[0]), wanted)) return true;
  }
  return false;
}

// NULL if the program is invalid.
static Node *continued_loop(const Rewriter *rewriter, const Node *jump) {
  const Node *name = jump->child[0];
  for (Node *at = jump->parent; at && !node_is_function(at); at = at->parent) {
    if (node_is_loop(at) && (!name || has_label(rewriter, at, name))) return at;
  }
  return NULL;
}

// before:  for (let i = 0;; i++) { continue; }
// after:   for (let i = 0;; i++) turn: { break turn; }
// After a `continue`, the engine gives the next iteration the same `i`, and closures see it change.
static void break_out_of_turn(Rewriter *rewriter, const Node *jump) {
  Node *loop = continued_loop(rewriter, jump), *name = jump->child[0];
  if (!loop || !is_let_loop(rewriter, loop)) return;
  loop->marks |= MARK_LABELLED_TURN;
  uint32_t keyword_end = jump->start + sizeof "continue" - 1;
  replace(rewriter, jump->start, keyword_end, "break ", turn_label(rewriter, loop));
  if (name) replace(rewriter, name->start, name->end, "");
}

void repair_for_engine(Rewriter *rewriter, Node *node) {
  if (!targets_runtime(rewriter)) return;
  if (node->kind == NODE_CONTINUE) break_out_of_turn(rewriter, node);
  if (node->kind == NODE_BLOCK && node->parent->kind == NODE_CATCH) announce_catch(rewriter, node);
}
