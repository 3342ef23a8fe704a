#include "lower/generator/captures.h"

#include "lower/generator/shape.h"
#include "lower/mangling.h"

static bool captures_super(Rewriter *rewriter, const Function *owner) {
  return owner->uses & USES_SUPER_PROPERTY && is_wrapped(owner->node) &&
         shape_of(rewriter, owner->node) == SHAPE_NESTED;
}

static unsigned captures_of(Rewriter *rewriter, const Function *function) {
  bool is_arrow = function != function->owner;
  bool has_super_already = is_arrow == captures_super(rewriter, function->owner);
  return function->uses & ~(has_super_already ? (unsigned)USES_SUPER_PROPERTY : 0);
}

static bool may_assign_arguments(Slice text) {
  Slice word = slice_of("arguments");
  for (uint32_t at = 0; (at = find_word(text, at, word)) < text.length; at++) {
    uint32_t next = skip_trivia(text, at + word.length);
    if (slice_at(text, next) == '=' && slice_at(text, next + 1) != '=') return true;
  }
  return may_escape_name(text, word);
}

// Sloppy code can assign to `arguments`, and at the top level there may be none.
static bool passes_arguments_by_reference(const Rewriter *rewriter, const Function *arrow) {
  enum { MARK_SEARCHED = 1 << 24, MARK_ASSIGNS = 1 << 25 };
  Node *owner = arrow->owner->node;
  if (arrow->declares_arguments) return false;
  if (arrow->assigns_arguments || owner->kind == NODE_PROGRAM) return true;
  if (!(owner->marks & MARK_SEARCHED) && !(owner->flags & FLAG_STRICT)) {
    owner->marks |= MARK_SEARCHED |
                    (may_assign_arguments(node_text(rewriter->source, owner)) ? MARK_ASSIGNS : 0);
  }
  return owner->marks & MARK_ASSIGNS;
}

static const char *capture_name(Rewriter *rewriter, Use use) {
  switch (use) {
    case USES_EARLY_THIS: return own_name(rewriter, "this");
    case USES_ARGUMENTS: return own_name(rewriter, "arguments");
    case USES_NEW_TARGET: return own_name(rewriter, "newTarget");
    case USES_SUPER_PROPERTY: return own_name(rewriter, "super");
    case USES_SUPER_CALL: return own_name(rewriter, "superCall");
    default: return own_name(rewriter, "outerYield");
  }
}

static const char *captured_arguments(Rewriter *rewriter, const Function *arrow) {
  if (passes_arguments_by_reference(rewriter, arrow)) {
    const char *setter = arrow->assigns_arguments ? ", value => arguments = value" : "";
    return join(rewriter, helper(rewriter, HELPER_REFERENCE_TO), "(() => arguments", setter, ")");
  }
  bool may_be_absent = arrow->owner->node->kind != NODE_FUNCTION;
  return may_be_absent ? "typeof arguments === \"undefined\" ? void 0 : arguments" : "arguments";
}

static const char *capture_value(Rewriter *rewriter, const Function *function, Use use) {
  switch (use) {
    case USES_EARLY_THIS: return "() => this";
    case USES_ARGUMENTS: return captured_arguments(rewriter, function);
    case USES_NEW_TARGET: return "new.target";
    case USES_SUPER_CALL: return "(...args) => super(...args)";
    case USES_SUPER_PROPERTY:
      return join(rewriter, "key => ", helper(rewriter, HELPER_REFERENCE_TO),
                  "(() => super[key], value => super[key] = value, this)");
    default:
      return join(rewriter, helper(rewriter, HELPER_REFERENCE_TO),
                  "(function () { return yield; }, function (value) { yield = value; })");
  }
}

static const char *list_captures(Rewriter *rewriter, const Function *function, bool values) {
  const char *list = "";
  for (unsigned left = captures_of(rewriter, function); left; left &= left - 1) {
    Use use = (Use)(left & -left);
    list = join(rewriter, list, *list ? ", " : "",
                values ? capture_value(rewriter, function, use) : capture_name(rewriter, use));
  }
  return list;
}

const char *captures_prefix(Rewriter *rewriter, Function *function) {
  if (function->lexical_eval) {
    unit_error(rewriter->unit, function->lexical_eval->start, function->lexical_eval->end,
               "put the value in a variable, and use that in the evaluated code",
               "cannot lower a direct `eval` that uses `arguments`, `new.target` or `super` here");
  }
  if (!captures_of(rewriter, function)) return "";
  return join(rewriter, "function (", list_captures(rewriter, function, false), ") { return ");
}

const char *captures_suffix(Rewriter *rewriter, Function *function) {
  if (!captures_of(rewriter, function)) return "";
  return join(rewriter, "; }(", list_captures(rewriter, function, true), ")");
}

const char *captured_receiver(Rewriter *rewriter, const Function *arrow) {
  Slice text = node_text(rewriter->source, arrow->node);
  if (arrow->async_arrow->precedes_super) return NULL;
  return arrow->has_eval || has_word(text, slice_of("this")) ? "this" : NULL;
}

// The property of a `$referenceTo` that does what the use of `node` asks for.
static const char *reference_access(Node *node) {
  const Node *value = node_with_parentheses(node), *user = value->parent;
  if ((user->kind == NODE_CALL || user->kind == NODE_TAGGED) && value->index == 0) return ".method";
  if (user->kind != NODE_UNARY) return ".value";
  if (node->kind == NODE_IDENTIFIER) return user->op == OP_TYPEOF ? ".valueIfAny" : ".value";
  return user->op == OP_DELETE ? ".undeletable.value" : ".value";
}

const char *lowered_name(Rewriter *rewriter, const Node *name) {
  if (name->marks & MARK_STAND_IN)
    return own_name(rewriter, arena_printf(rewriter->unit->arena, "function%u", name->start));
  if (name->marks & MARK_ARGUMENTS) return capture_name(rewriter, USES_ARGUMENTS);
  if (name->marks & MARK_OUTER_YIELD) return capture_name(rewriter, USES_OUTER_YIELD);
  return name->marks & MARK_YIELD ? own_name(rewriter, "yield") : source_of(rewriter, name);
}

static bool is_shorthand(const Node *name) {
  const Node *value = name->parent->kind == NODE_DEFAULT && name->index == 0 ? name->parent : name;
  return value->parent->kind == NODE_PROPERTY && !value->parent->child[0];
}

void rewrite_name(Rewriter *rewriter, Node *name) {
  if (!(name->marks & (MARK_ARGUMENTS | MARK_YIELD | MARK_STAND_IN))) return;
  bool is_reference = name->marks & MARK_OUTER_YIELD ||
                      (name->marks & MARK_ARGUMENTS && !(name->flags & FLAG_BINDING) &&
                       passes_arguments_by_reference(rewriter, rewriter->function->async_arrow));
  const char *key = is_shorthand(name) ? join(rewriter, source_of(rewriter, name), ": ") : "";
  replace(rewriter, name->start, name->end, key, lowered_name(rewriter, name),
          is_reference ? reference_access(name) : "");
}

void rewrite_this(Rewriter *rewriter, Node *node) {
  const Function *arrow = rewriter->function->async_arrow;
  if (!arrow || !arrow->precedes_super) return;
  open_call(rewriter, node);
  replace(rewriter, node->start, node->end, capture_name(rewriter, USES_EARLY_THIS), "()");
  close_call(rewriter, node);
}

void rewrite_new_target(Rewriter *rewriter, Node *node) {
  if (!rewriter->function->async_arrow) return;
  uint32_t dot = skip_trivia(rewriter->source, node->start + sizeof "new" - 1);
  replace(rewriter, node->start, node->start + sizeof "new" - 1,
          capture_name(rewriter, USES_NEW_TARGET));
  replace(rewriter, dot, dot + 1, "");
  replace(rewriter, skip_trivia(rewriter->source, dot + 1), node->end, "");
}

void rewrite_super(Rewriter *rewriter, Node *user) {
  const Function *function = rewriter->function;
  if (!function->async_arrow && !captures_super(rewriter, function->owner)) return;
  const Node *super = user->child[0], *key = user->child[1];
  if (user->kind == NODE_CALL) {
    replace(rewriter, super->start, super->end, capture_name(rewriter, USES_SUPER_CALL));
    return;
  }
  open_call(rewriter, user);
  replace(rewriter, super->start, super->end, capture_name(rewriter, USES_SUPER_PROPERTY));
  uint32_t mark = skip_trivia(rewriter->source, super->end);
  if (user->kind == NODE_MEMBER) {
    replace(rewriter, mark, mark + 1, "(");
    insert(rewriter, key->start, key_annotation(node_text(rewriter->source, key)), "\"");
    insert(rewriter, key->end, "\")", reference_access(user));
  } else {
    replace(rewriter, mark, mark + 1, "((");
    replace(rewriter, user->end - 1, user->end, "))", reference_access(user));
  }
  close_call(rewriter, user);
}
