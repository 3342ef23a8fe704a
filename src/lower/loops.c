#include "lower/loops.h"

#include "lower/async/suspensions.h"
#include "lower/patterns.h"
#include "lower/variables/blocks.h"
#include "lower/variables/declarations.h"
#include "lower/variables/references.h"
#include "lower/variables/variables.h"
#include "syntax/lexical.h"

enum { LOOP_HEAD, LOOP_SUBJECT, LOOP_BODY };

bool is_loop_target(const Node *target) {
  const Node *head = target->parent->kind == NODE_DECLARATOR ? target->parent->parent : target;
  return target->index == 0 && head->index == LOOP_HEAD && node_is_for_each(head->parent);
}

// The engine of `unwait run` cannot compile a `yield` in the head of a loop.
static bool defeats_host(const Printer *printer, const Closure *closure, const Node *part) {
  return printer->unit->options->helpers == UNWAIT_HELPERS_NATIVE && suspends(part) &&
         !closure->is_machine && (closure->kind || closure->scope->node->flags & FLAG_GENERATOR);
}

// Nor does it wait for `return()` when a top-level `for await` is left early.
static bool is_stepped(const Printer *printer, const Closure *closure, const Node *loop) {
  if (loop->kind != NODE_FOR_OF) return false;
  if (loop->flags & FLAG_ASYNC) {
    bool may_stay = !closure->scope->outer && !lowers_more_than_async(printer->unit);
    return closure->kind || runs_on_host(printer, closure) ||
           (lacks(printer, FEATURE_ASYNC_GENERATORS) && !may_stay);
  }
  bool is_split =
      closure->is_machine && (suspends(loop->child[LOOP_HEAD]) || suspends(loop->child[LOOP_BODY]));
  return lacks(printer, FEATURE_FOR_OF) || is_split ||
         defeats_host(printer, closure, loop->child[LOOP_HEAD]);
}

void plan_loop(Printer *printer, Node *loop) {
  const Closure *closure = lowering_of(printer)->closure;
  if (loop->flags & FLAG_ASYNC) mark_suspension(printer, loop);
  bool changes =
      is_stepped(printer, closure, loop) ||
      (loop->kind == NODE_FOR_OF && defeats_host(printer, closure, loop->child[LOOP_SUBJECT]));
  if (changes) claim(node_with_labels(loop), RULE_LOOP);
  const Scope *scope = loop->data;
  if (!scope || !(changes || suspends(loop) || is_claimed(node_with_labels(loop), RULE_LOOP)))
    return;
  for (const Binding *each = scope->bindings; each; each = each->next) {
    for (const Reference *use = each->references; use; use = use->next) {
      if (is_in_own_loop_subject(use)) claim_reference(printer, use->identifier, RULE_VARIABLE);
    }
  }
}

void plan_do_while(Printer *printer, Node *loop) {
  Slice source = printer->source;
  if (!lacks(printer, FEATURE_BLOCK_SCOPING) || source.data[loop->end - 1] == ';') return;
  uint32_t next = skip_trivia(source, loop->end);
  if (next < source.length && source.data[next] != '}' && !has_line_break(source, loop->end, next))
    claim(loop, RULE_LOOP);
}

static void print_labels(Printer *printer, Node *statement) {
  for (; statement->kind == NODE_LABELLED; statement = statement->child[1])
    print(printer, statement, "%n: ", statement->child[0]);
}

// { const x = value; body }
static void print_turn(Printer *printer, Node *loop, const char *value) {
  Node *head = loop->child[LOOP_HEAD], *body = loop->child[LOOP_BODY];
  bool declares = head->kind == NODE_VARIABLES;
  print(printer, loop, "{ ");
  print_fresh_variables(printer, loop->data, "var ", "; ");
  print_binding_statement(printer, declares ? head->child[0]->child[0] : head,
                          declares ? keyword_of(head) : NULL, value);
  print_left_out(printer, loop->start, body->start);
  // A block that was only skimmed may declare the loop's variable again.
  bool is_plain_block = body->kind == NODE_BLOCK && !has_claims(body) &&
                        (!body->data || has_moved(body->data)) && closure_around(loop)->is_whole;
  if (is_plain_block) {
    vec_last(printer->out).text.length -=
        vec_last(printer->out).text.length > 1 && !vec_last(printer->out).copied;
    print_part(printer, body, body->start + 1, body->end);
  } else {
    print(printer, body, "%n", body);
    print(printer, &(Node){.start = body->end - 1}, " }");
  }
}

// Whether the body may be left other than by an error or by running out of items.
static bool may_leave_early(Node *loop) {
  if (suspends(loop)) return true;
  uint32_t inner_targets = 0;
  for (Walk walk = walk_start(loop->child[LOOP_BODY]); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (node_is_loop(node) || node->kind == NODE_SWITCH) inner_targets += walk.leaving ? -1 : 1;
    if (walk.leaving) continue;
    bool is_jump = node->kind == NODE_BREAK || node->kind == NODE_CONTINUE;
    if (node->kind == NODE_RETURN || (is_jump && node_child_from(node, 0)) ||
        (node->kind == NODE_BREAK && !inner_targets))
      return true;
    if (!node_is_statement(node)) walk_skip(&walk);
  }
  return false;
}

// before:  label: for (const x of xs) body
// after:   try { label: for (var loop = each(xs); loop.step();) { const x = loop.value; body } }
//          catch (error) { abandon(loop); throw error; } finally { loop && loop.close(); }
static void print_stepped(Printer *printer, Node *labelled, Node *loop) {
  const char *state = fresh_name(printer, "loop");
  const Node *end = &(Node){.start = loop->end - 1};
  bool closes = may_leave_early(loop);
  print(printer, labelled, "try { ");
  print_labels(printer, labelled);
  print(printer, loop, "for (var %s = %h(%e); %s.step();) ", state, HELPER_EACH,
        loop->child[LOOP_SUBJECT], state);
  print_turn(printer, loop, join(printer, state, ".value"));
  print(printer, end, " } catch (@error) { %h(%s); throw @error; }", HELPER_ABANDON, state);
  if (closes) print(printer, end, " finally { if (%s) %s.close(); }", state, state);
}

static void print_awaited(Printer *printer, const Closure *closure, const Node *loop,
                          const char *state, const char *member) {
  open_await(printer, closure, loop);
  print(printer, loop, "%s.%s", state, member);
  close_await(printer, closure, loop);
}

// before:  for await (const x of xs) body
// after:   try {
//            for (var loop = iterate(xs); loop.step(await loop.next());) { const x = loop.value;
//            body }
//          } catch (error) {
//            try { if (loop && loop.close()) await loop.value; } finally { throw error; }
//          } finally { if (loop && loop.close()) loop.closed(await loop.value); }
static void print_async_stepped(Printer *printer, const Closure *closure, Node *labelled,
                                Node *loop) {
  const char *state = fresh_name(printer, "loop");
  const Node *end = &(Node){.start = loop->end - 1};
  print(printer, labelled, "try { ");
  print_labels(printer, labelled);
  print(printer, loop, "for (var %s = %h(%e); %t%s.step(", state, HELPER_ITERATE,
        loop->child[LOOP_SUBJECT], printer->helper_tag, state);
  print_awaited(printer, closure, loop, state, "next()");
  print(printer, loop, ");) ");
  print_turn(printer, loop, join(printer, state, ".value"));
  print(printer, end, " } catch (@error) { try { if (%s && %s.close()) ", state, state);
  print_awaited(printer, closure, loop, state, "value");
  print(printer, end,
        "; } finally { throw @error; } } finally { if (%s && %s.close()) %t%s.closed(", state,
        state, printer->helper_tag, state);
  print_awaited(printer, closure, loop, state, "value");
  print(printer, end, "); }");
}

// before:  for (const { a } of xs) body
// after:   for (var t of xs) { const a = t.a; body }
static void print_kept_for_each(Printer *printer, const Closure *closure, Node *labelled,
                                Node *loop) {
  Node *subject = loop->child[LOOP_SUBJECT];
  const char *item = fresh_name(printer, "");
  bool moves_subject = loop->kind == NODE_FOR_OF && defeats_host(printer, closure, subject);
  if (moves_subject) {
    const char *list = fresh_name(printer, "");
    print(printer, labelled, "{ var %s = %e; ", list, subject);
    replace_by_name(printer, subject, list);
  }
  print_labels(printer, labelled);
  print(printer, loop, "for %s(var %s %s %w) ", loop->flags & FLAG_ASYNC ? "await " : "", item,
        loop->kind == NODE_FOR_IN ? "in" : "of", subject);
  print_turn(printer, loop, item);
  if (moves_subject) print(printer, &(Node){.start = loop->end - 1}, " }");
}

static void print_copied_boxes(Printer *printer, const Node *loop, const char *before,
                               const char *after) {
  for (const Binding *each = ((const Scope *)loop->data)->bindings; each; each = each->next) {
    const Variable *variable = variable_of(each);
    if (variable->boxed)
      print(printer, loop, "%s%s = { value: %s.value }%s", before, variable->name, variable->name,
            after);
  }
}

// before:  for (let i = 0; test; update)
// after:   { var i = { value: void 0 }; for (var t = i.value = 0, i = { value: i.value }; test;
//                                            i = { value: i.value }, update) }
static void print_boxed_for(Printer *printer, Node *labelled, Node *loop) {
  Node *init = loop->child[0], *test = loop->child[1], *update = loop->child[2];
  print(printer, labelled, "{ ");
  print_fresh_variables(printer, loop->data, "var ", "; ");
  print_labels(printer, labelled);
  print(printer, loop, "for (%n", init);
  print_copied_boxes(printer, loop, ", ", "");
  print(printer, loop, test ? "; %n; " : "; ; ", test);
  print_copied_boxes(printer, loop, "", ", ");
  print(printer, loop, update ? "%n) " : "0) ", update);
  print_left_out(printer, labelled->start, loop->child[3]->start);
  print(printer, loop, "%n }", loop->child[3]);
}

Precedence print_loop(Printer *printer, Node *labelled) {
  Node *loop = node_without_labels(labelled);
  const Closure *closure = closure_around(loop);
  if (loop->kind == NODE_DO_WHILE) {
    print(printer, loop, "%n;", loop);
  } else if (loop->kind == NODE_FOR) {
    print_boxed_for(printer, labelled, loop);
  } else if (!is_stepped(printer, closure, loop)) {
    print_kept_for_each(printer, closure, labelled, loop);
  } else if (loop->flags & FLAG_ASYNC) {
    print_async_stepped(printer, closure, labelled, loop);
  } else {
    print_stepped(printer, labelled, loop);
  }
  return BINDS_TIGHT;
}
