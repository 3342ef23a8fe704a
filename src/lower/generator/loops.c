#include "lower/generator/loops.h"

#include "lower/generator/captures.h"
#include "lower/generator/suspensions.h"

enum { LOOP_TARGET, LOOP_SUBJECT };

// In its subject, the loop's own variables exist but are never initialised. If the subject mentions
// any, this is the start of a loop that gives it such a scope, to be ended by SUBJECT_SCOPE_END.
static const char *subject_scope(Rewriter *rewriter, const Node *loop) {
  Node *target = loop->child[LOOP_TARGET];
  if (target->kind != NODE_VARIABLES || target->op == DECLARE_VAR) return NULL;
  Slice subject = node_text(rewriter->source, loop->child[LOOP_SUBJECT]);
  const char *names = NULL;
  for (Node *name = NULL; (name = node_next_binding(target, name));) {
    Slice spelling = node_text(rewriter->source, name);
    if (find_variable(subject, 0, spelling) == subject.length &&
        !may_escape_name(subject, spelling))
      continue;
    names = join(rewriter, names ? names : "", names ? ", " : "", lowered_name(rewriter, name));
  }
  return names ? join(rewriter, "for (let [", names, "] in (") : NULL;
}

static const char SUBJECT_SCOPE_END[] = ", 0));";

// The runtime's engine does not wait for `return()` when a top-level loop is left early.
static bool is_for_await(const Rewriter *rewriter, const Node *loop) {
  return loop->flags & FLAG_ASYNC && (in_async_code(rewriter) || targets_runtime(rewriter));
}

// QuickJS cannot compile a `yield` in the head, which `mark` locates.
static bool defeats_runtime(const Rewriter *rewriter, const Node *loop, unsigned mark) {
  const UnwaitOptions *options = rewriter->unit->options;
  if (options->helpers != UNWAIT_HELPERS_NATIVE || loop->flags & FLAG_ASYNC) return false;
  if (in_async_code(rewriter)) return loop->marks & mark && options->form == UNWAIT_FORM_GENERATOR;
  // A plain generator, as in a file that was lowered earlier, gets no marks.
  const Node *part = loop->child[mark == MARK_SUSPENDING_TARGET ? LOOP_TARGET : LOOP_SUBJECT];
  Slice text = node_text(rewriter->source, part);
  return has_word(text, slice_of("yield"));
}

static bool is_stepped(const Rewriter *rewriter, const Node *loop) {
  return is_for_await(rewriter, loop) || defeats_runtime(rewriter, loop, MARK_SUSPENDING_TARGET);
}

// before:  label: for await (const x of xs) body
// after:   try {
//            label: for (var loop = iterate(xs); loop.step(await loop.next());) {
//              const x = loop.value; body
//            }
//          } catch (error) {
//            try { if (loop && loop.close()) await loop.value; } finally { throw error; }
//          } finally { if (loop && loop.close()) loop.closed(await loop.value); }
// A plain loop is stepped likewise, with `each` and no awaits.
static void enter_stepped(Rewriter *rewriter, Node *loop) {
  loop->data = (void *)fresh_name(rewriter, "loop");
  insert(rewriter, node_with_labels(loop)->start, "try { ");
  uint32_t keyword = skip_trivia(rewriter->source, loop->start + sizeof "for" - 1);
  if (loop->flags & FLAG_ASYNC) remove_token(rewriter, keyword, keyword + sizeof "await" - 1);
  add_edit(rewriter, EDIT_CUT_START, loop->child[LOOP_TARGET]->start);
}

// A subject that needs a scope is evaluated in a first turn of the loop, which keeps it in place:
//   for (var loop = null; !loop || loop.step(...);)
//     if (!loop) for (let [x] in (loop = iterate(x), 0)); else { ... }
static void rewrite_stepped_head(Rewriter *rewriter, Node *loop) {
  const Node *target = loop->child[LOOP_TARGET], *subject = loop->child[LOOP_SUBJECT];
  const char *state = loop->data, *scope = subject_scope(rewriter, loop);
  bool is_async = loop->flags & FLAG_ASYNC;
  const char *result =
      is_async ? awaiting(rewriter, join(rewriter, state, ".next()"), loop->start) : "";
  const char *step = join(rewriter, state, ".step(", result, ");)");
  add_edit(rewriter, EDIT_CUT_END, target->end);
  insert(rewriter, target->end, "var ", state);
  if (scope) {
    insert(rewriter, target->end, " = null; !", state, " || ", step, " if (!", state, ") ", scope,
           state);
  }
  uint32_t of = skip_trivia(rewriter->source, target->end);
  uint32_t of_end = of + 2 + (slice_at(rewriter->source, of + 2) == ' ');
  replace(rewriter, of, of_end, of == target->end ? " = " : "= ",
          helper(rewriter, is_async ? HELPER_ITERATE : HELPER_EACH), "(");

  uint32_t close = skip_trivia(rewriter->source, subject->end);
  bool is_assignment = target->kind != NODE_VARIABLES;
  insert(rewriter, close, ")", scope ? SUBJECT_SCOPE_END : "; ", scope ? " else" : step,
         is_assignment ? " { (" : " { ");
  add_edit(rewriter, EDIT_PASTE, close);
  replace(rewriter, close, close + 1, " = ", state, is_assignment ? ".value);" : ".value;");
}

static void leave_stepped(Rewriter *rewriter, Node *loop) {
  rewrite_stepped_head(rewriter, loop);
  const char *state = loop->data, *error = own_name(rewriter, "error");
  const char *closing = join(rewriter, "if (", state, ") ", state, ".close({});"),
             *checked = closing;
  if (loop->flags & FLAG_ASYNC) {
    const char *if_open = join(rewriter, "if (", state, " && ", state, ".close()) ");
    const char *result = awaiting(rewriter, join(rewriter, state, ".value"), loop->start);
    closing = join(rewriter, if_open, result, ";");
    checked = join(rewriter, if_open, state, ".closed(", result, ");");
  }
  insert(rewriter, loop->end, " } } catch (", error, ") { try { ", closing, " } finally { throw ",
         error, "; } } finally { ", checked, " }");
}

// before:  for (const x of await xs) body
// after:   { var subject = await xs; for (const x of subject) body }
static void enter_moved_subject(Rewriter *rewriter, Node *loop) {
  const char *variable = fresh_name(rewriter, "subject"), *scope = subject_scope(rewriter, loop);
  loop->data = (void *)variable;
  uint32_t start = node_with_labels(loop)->start;
  insert(rewriter, start, "{ var ", scope ? join(rewriter, variable, "; ", scope) : "", variable,
         " = ");
  add_edit(rewriter, EDIT_CUT_START, start);
  add_edit(rewriter, EDIT_CUT_END, loop->child[LOOP_SUBJECT]->start);
}

static void leave_moved_subject(Rewriter *rewriter, Node *loop) {
  uint32_t end = loop->child[LOOP_SUBJECT]->end;
  insert(rewriter, end, subject_scope(rewriter, loop) ? SUBJECT_SCOPE_END : ";", " ");
  add_edit(rewriter, EDIT_PASTE, end);
  insert(rewriter, end, " ", loop->data);
  insert(rewriter, loop->end, " }");
}

void enter_for_of(Rewriter *rewriter, Node *loop) {
  if (is_stepped(rewriter, loop)) {
    enter_stepped(rewriter, loop);
  } else if (defeats_runtime(rewriter, loop, MARK_SUSPENDING_SUBJECT)) {
    enter_moved_subject(rewriter, loop);
  }
}

void leave_for_of(Rewriter *rewriter, Node *loop) {
  if (is_stepped(rewriter, loop)) {
    leave_stepped(rewriter, loop);
  } else if (defeats_runtime(rewriter, loop, MARK_SUSPENDING_SUBJECT)) {
    leave_moved_subject(rewriter, loop);
  }
}
