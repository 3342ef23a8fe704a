#include "lower/generator/wrapper.h"

#include "lower/generator/captures.h"
#include "lower/generator/declarations.h"
#include "lower/generator/naming.h"
#include "lower/generator/shape.h"

enum { ASYNC_LENGTH = sizeof "async" - 1, FUNCTION_LENGTH = sizeof "function" - 1 };

uint32_t remove_async(Rewriter *rewriter, const Node *function, uint32_t offset) {
  if (!(function->flags & FLAG_ASYNC)) return offset;
  remove_token(rewriter, offset, offset + ASYNC_LENGTH);
  return skip_trivia(rewriter->source, offset + ASYNC_LENGTH);
}

// Placeholders that give a wrapper the `length` of `function`.
static const char *placeholders(Rewriter *rewriter, const Node *function) {
  Arena *arena = rewriter->unit->arena;
  Text list = {0};
  node_each_child (parameter, function->child[FUNCTION_PARAMETERS]) {
    if (parameter->kind == NODE_DEFAULT || parameter->kind == NODE_REST) break;
    text_add(arena, &list,
             arena_printf(arena, "%s%s%u", list.count ? ", " : "", rewriter->helpers->prefix,
                          parameter->index));
  }
  return text_finish(arena, &list);
}

static const char *arrow_placeholders(Rewriter *rewriter, const Node *arrow) {
  const char *list = placeholders(rewriter, arrow);
  return join(rewriter, list, *list ? ", ..." : "...", own_name(rewriter, "rest"));
}

// `(_0, _1) { return spawnCall(`. A sloppy wrapper would box the `this` of a strict function.
static const char *forwarding_head(Rewriter *rewriter, Node *function) {
  const Function *facts = function->data;
  bool turns_strict = function->flags & FLAG_STRICT && !(facts->outer->node->flags & FLAG_STRICT);
  return join(rewriter, "(", placeholders(rewriter, function), ") { ",
              turns_strict ? "\"use strict\"; " : "", "return ",
              spawning_helper(rewriter, function), "(");
}

// `, this, arguments, f);`
static const char *forwarding_tail(Rewriter *rewriter, Node *function) {
  if (function->kind == NODE_ARROW) {
    const char *receiver = captured_receiver(rewriter, function->data);
    return join(rewriter, ", ", receiver ? receiver : "void 0", ", [",
                arrow_placeholders(rewriter, function), "]);");
  }
  bool has_name = function->child[FUNCTION_NAME] && !needs_carrier(rewriter, function);
  return join(rewriter, ", this, arguments", has_name ? ", " : "",
              has_name ? lowered_name(rewriter, function->child[FUNCTION_NAME]) : "", ");");
}

// Each has a name of its own, because a minifier may merge their scopes.
static const char *body_cache(Rewriter *rewriter, const Node *function) {
  return arena_printf(rewriter->unit->arena, "%scache%u", rewriter->helpers->prefix,
                      function->start);
}

// What goes before the function's `async`, or for a method before its parameters.
static const char *wrapper_head(Rewriter *rewriter, Node *function, Shape shape) {
  if (function->flags & FLAG_DECLARATION) return "";
  if (node_is_method_value(function) && shape != SHAPE_WRAPPED) return "";
  if (shape == SHAPE_SELF_CALLING) {
    return join(rewriter, "function () { var ",
                lowered_name(rewriter, function->child[FUNCTION_NAME]), " = ",
                wrapping_helper(rewriter, function), "(");
  }
  if (shape == SHAPE_WRAPPED && function->kind == NODE_ARROW &&
      captured_receiver(rewriter, function->data)) {
    return join(rewriter, arrow_helper(rewriter, function), "(this, ");
  }
  const char *cache =
      shape == SHAPE_SELF_NAMED
          ? join(rewriter, "function (", body_cache(rewriter, function), ") { return ")
          : "";
  return join(rewriter, node_is_method_value(function) ? ": " : "",
              wrapping_helper(rewriter, function), "(", cache);
}

static const char *wrapper_tail(Rewriter *rewriter, Node *function, Shape shape) {
  if (function->flags & FLAG_DECLARATION) return needs_carrier(rewriter, function) ? "; }" : "";
  if (node_is_method_value(function) && shape != SHAPE_WRAPPED) return "";
  Node *identifier = function->child[FUNCTION_NAME];
  if (shape == SHAPE_SELF_CALLING) {
    return join(rewriter, ", ", key_value(rewriter, identifier), "); return ",
                lowered_name(rewriter, identifier), "; }()");
  }
  if (shape == SHAPE_SELF_NAMED) return "; }())";
  const char *name = identifier ? NULL : inferred_name(rewriter, function);
  return name ? join(rewriter, ", ", name, ")") : ")";
}

// What goes between the function's name and its parameters.
static const char *inner_head(Rewriter *rewriter, Node *function, Shape shape) {
  if (shape == SHAPE_FORWARDED) {
    const char *body = fresh_name(rewriter, "body");
    const char *name = declared_name(rewriter, function);
    return join(rewriter, function->child[FUNCTION_NAME] ? "" : join(rewriter, " ", name),
                forwarding_head(rewriter, function), body, ", this, arguments, ", name,
                "); } function* ", body);
  }
  const char *head = function->kind == NODE_ARROW
                         ? join(rewriter, "(", arrow_placeholders(rewriter, function),
                                ") => { return ", spawning_helper(rewriter, function), "(")
                         : forwarding_head(rewriter, function);
  if (shape == SHAPE_SELF_NAMED) {
    const char *body = body_cache(rewriter, function);
    head = join(rewriter, head, body, " || (", body, " = ");
  } else if (function->flags & FLAG_DECLARATION && !function->child[FUNCTION_NAME]) {
    head = join(rewriter, " ", declared_name(rewriter, function), head);
  }
  return join(rewriter, head, captures_prefix(rewriter, function->data), "function* ");
}

static uint32_t arrow_token(const Rewriter *rewriter, const Node *arrow) {
  return skip_trivia(rewriter->source, arrow->child[FUNCTION_PARAMETERS]->end);
}

// before:  => value
// after:   `arrow` { return value; `declarations` }
static void give_block_body(Rewriter *rewriter, const Node *function, const char *arrow,
                            const char *declarations) {
  uint32_t token = arrow_token(rewriter, function);
  const Node *value = function->child[FUNCTION_BODY];
  bool on_next_line = has_line_break(rewriter->source, token, value->start);
  const char *gap = on_next_line ? " (" : value->start == token + 2 ? " " : "";
  replace(rewriter, token, token + 2, arrow, "{ return", gap);
  insert(rewriter, value->end, on_next_line ? "); " : "; ", declarations, "}");
}

// Rewrites `async function* name`, which may have comments between its tokens.
static void rewrite_keywords(Rewriter *rewriter, Node *function, Shape shape) {
  uint32_t keyword_end = FUNCTION_LENGTH + remove_async(rewriter, function, function->start);
  uint32_t star = skip_trivia(rewriter->source, keyword_end);
  bool has_star = function->flags & FLAG_GENERATOR;
  bool needs_star = shape_forwards(shape) ? needs_carrier(rewriter, function)
                                          : becomes_generator(rewriter, function);
  if (needs_star && !has_star) insert(rewriter, keyword_end, "*");
  if (has_star && !needs_star) {
    bool is_spaced = star > keyword_end || slice_at(rewriter->source, star + 1) == ' ';
    replace(rewriter, star, star + 1, is_spaced ? "" : " ");
  }
  Node *name = function->child[FUNCTION_NAME];
  if (shape == SHAPE_SELF_CALLING) {
    replace(rewriter, name->start, name->end, "");
  } else if (name) {
    rewrite_name(rewriter, name);
  }
}

static void open_parameters(Rewriter *rewriter, Node *function, Shape shape) {
  const Node *parameters = function->child[FUNCTION_PARAMETERS];
  if (needs_carrier(rewriter, function)) {
    add_edit(rewriter, EDIT_MARK, parameters->start);
    insert(rewriter, parameters->start, "() { return function ");
  }
  if (shape_forwards(shape))
    insert(rewriter, parameters->start, inner_head(rewriter, function, shape));
  if (becomes_generator(rewriter, function)) add_edit(rewriter, EDIT_MARK, parameters->start);
  if (rewriter->source.data[parameters->start] != '(') insert(rewriter, parameters->start, "(");
}

// A bundler drops a module's unused variable only if it is told that the call in it does nothing.
static bool may_be_shaken_out(const Rewriter *rewriter, const Node *function) {
  return rewriter->facts.has_export && function->parent->kind == NODE_DECLARATOR &&
         rewriter->function->outer == rewriter->facts.top;
}

void enter_function(Rewriter *rewriter, Node *function) {
  if (!is_wrapped(function)) {
    if (function->child[FUNCTION_NAME]) rewrite_name(rewriter, function->child[FUNCTION_NAME]);
    return;
  }
  Shape shape = shape_of(rewriter, function);
  bool is_method = node_is_method_value(function),
       has_keyword = !is_method && function->kind == NODE_FUNCTION;
  open_call(rewriter, function);
  if (may_be_shaken_out(rewriter, function)) insert(rewriter, function->start, "/* @__PURE__ */ ");
  insert(rewriter, function->start, wrapper_head(rewriter, function, shape));
  if (shape == SHAPE_WRAPPED || shape == SHAPE_SELF_CALLING) {
    const char *keyword = becomes_generator(rewriter, function) ? "function* " : "function ";
    insert(rewriter, function->start, captures_prefix(rewriter, function->data),
           has_keyword ? "" : keyword);
  }
  if (function->kind == NODE_ARROW) remove_async(rewriter, function, function->start);
  if (has_keyword) rewrite_keywords(rewriter, function, shape);
  if (is_self_contained(rewriter, function)) helpers_open_scope(rewriter->helpers);
  if (shape != SHAPE_ARROW) open_parameters(rewriter, function, shape);
}

void enter_body(Rewriter *rewriter) {
  Node *function = rewriter->function->node;
  Body *body = open_body(rewriter);
  body->has_helpers = !is_wrapped(function) && is_self_contained(rewriter, function);
  if (body->has_helpers) helpers_open_scope(rewriter->helpers);
}

void leave_body(Rewriter *rewriter, Node *function) {
  const char *declarations = close_body(rewriter);

  const Node *parameters = function->child[FUNCTION_PARAMETERS],
             *code = function->child[FUNCTION_BODY];
  bool loses_arrow = function->kind == NODE_ARROW && function->flags & FLAG_ASYNC &&
                     shape_of(rewriter, function) != SHAPE_ARROW;
  if (loses_arrow && rewriter->source.data[parameters->start] != '(')
    insert(rewriter, parameters->end, ")");
  if (code->kind != NODE_BLOCK) {
    if (loses_arrow || *declarations)
      give_block_body(rewriter, function, loses_arrow ? "" : "=> ", declarations);
    return;
  }
  if (loses_arrow)
    remove_token(rewriter, arrow_token(rewriter, function), arrow_token(rewriter, function) + 2);
  if (*declarations) insert(rewriter, code->end - 1, "; ", declarations);
}

void leave_function(Rewriter *rewriter, Node *function) {
  if (!is_wrapped(function)) return;
  Shape shape = shape_of(rewriter, function);
  insert(rewriter, function->end, captures_suffix(rewriter, function->data));
  if (shape == SHAPE_SELF_NAMED || shape == SHAPE_NESTED) {
    insert(rewriter, function->end, shape == SHAPE_SELF_NAMED ? ")" : "",
           forwarding_tail(rewriter, function), " ");
    if (is_self_contained(rewriter, function))
      insert(rewriter, function->end, helpers_close_scope(rewriter->helpers));
    insert(rewriter, function->end, "}");
  }
  insert(rewriter, function->end, wrapper_tail(rewriter, function, shape));
  close_call(rewriter, function);
}
