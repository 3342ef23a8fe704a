// An arrow that becomes a plain function reads variables of the function around it:
//
// before:  function f() { return () => this[arguments[0]]; }
// after:   function f() { var _this = this, _arguments = arguments; return function () {...}; }
//
// A generator that stands for an async arrow or method is lent arrows by its wrapper:
//
// before:  async m() { await super.m(); }
// after:   m() { var _super = key => ...; return spawn(function* () { yield _super("m").method();
// }); }
#include "lower/lexical.h"

#include "lower/async/globals.h"
#include "lower/async/shapes.h"
#include "lower/classes/classes.h"
#include "lower/mangling.h"
#include "lower/variables/eval.h"
#include "lower/variables/references.h"
#include "target/uses.h"

// Only a `super()` that begins a statement of the constructor itself is sure to have run.
static uint32_t find_this_ready(const Node *function) {
  if (!node_is_derived_constructor(function)) return 0;
  node_each_child (statement, function->child[FUNCTION_BODY]) {
    if (statement->kind != NODE_EXPRESSION_STATEMENT) continue;
    const Node *first = statement->child[0];
    if (first->kind == NODE_SEQUENCE) first = first->child[0];
    if (first->kind == NODE_CALL && first->child[0]->kind == NODE_SUPER) return first->end;
  }
  return UINT32_MAX;
}

void inherit_lexical_state(Closure *closure, const Closure *outer) {
  bool is_arrow = closure->scope->node->kind == NODE_ARROW;
  closure->this_ready = find_this_ready(closure->scope->node);
  if (is_arrow) closure->generator_arrow = outer->generator_arrow;
  if (is_arrow && !closure->generator_arrow && has_generator_body(closure))
    closure->generator_arrow = closure;
  if (outer) closure->outermost_generator = outer->outermost_generator;
  if (!closure->outermost_generator && closure->kind) closure->outermost_generator = closure;
}

bool may_precede_super(const Closure *arrow) {
  return arrow->scope->node->start < closure_of(arrow->scope->receiver)->this_ready;
}

static bool is_lowered_arrow(const Printer *printer, const Closure *closure) {
  return closure->scope->node->kind == NODE_ARROW && lacks(printer, FEATURE_ARROWS);
}

// The closure whose wrapper lends `use` to the code in `closure`, or NULL.
static Closure *lender_of(const Printer *printer, const Closure *closure, Use use) {
  Closure *receiver = closure_of(closure->scope->receiver), *arrow = closure->generator_arrow;
  if (use == USES_SUPER_PROPERTY && has_generator_body(receiver)) return receiver;
  if (!arrow || is_lowered_arrow(printer, arrow) || (use == USES_THIS && receiver->self))
    return NULL;
  // A machine keeps its `arguments` in a variable, which a generator inside it can see.
  if (use == USES_ARGUMENTS && has_function_step(printer, receiver)) return NULL;
  return use != USES_THIS || may_precede_super(arrow) ? arrow : NULL;
}

static void plan_use(Printer *printer, Node *node, Use use) {
  Closure *closure = lowering_of(printer)->closure, *lender = lender_of(printer, closure, use);
  if (lender) lender->captures |= use;
  if (!lender && !is_lowered_arrow(printer, closure)) return;
  if (node->kind == NODE_IDENTIFIER) claim_reference(printer, node, RULE_LEXICAL);
  claim(node, RULE_LEXICAL);
}

void plan_implicit_this(Printer *printer, Closure *closure) {
  Closure *lender = lender_of(printer, closure, USES_THIS);
  if (lender) lender->captures |= USES_THIS;
  Scope *scope = closure->scope;
  for (; scope != scope->receiver; scope = scope->outer->closure) scope->uses |= USES_THIS;
  scope->uses |= USES_THIS;
}

// The value of a field may move to where a variable holds its object.
static bool may_lose_this(const Scope *receiver) {
  const Class *class = receiver->node->kind == NODE_FIELD ? class_of(receiver->node) : NULL;
  return closure_of(receiver)->self || (class && class->is_lowered);
}

// The arrow that writes for `member` is as strict as the method, or the code around an async arrow.
static void refuse_strict_write(Printer *printer, const Node *member) {
  const Closure *lender = lender_of(printer, lowering_of(printer)->closure, USES_SUPER_PROPERTY);
  if (!lender || !is_in_strict_code(member)) return;
  const Node *code = lender->scope->node;
  if (code->kind == NODE_ARROW ? is_in_strict_code(code) : lender->scope->is_strict) return;
  refuse(printer, member, "a strict write to `super` in a sloppy method",
         "make the whole method strict");
}

void plan_lexical(Printer *printer, Node *node) {
  const Scope *receiver = lowering_of(printer)->closure->scope->receiver;
  if (node->kind == NODE_THIS) {
    node->data = lowering_of(printer)->closure;
    if (may_lose_this(receiver)) claim(node, RULE_LEXICAL);
    plan_use(printer, node, USES_THIS);
    return;
  }
  if (node->kind == NODE_NEW_TARGET) {
    if (!plan_new_target(printer, node)) plan_use(printer, node, USES_NEW_TARGET);
    return;
  }
  plan_super(printer, node);
  if (loses_super(printer, receiver)) return;
  if (node->parent->flags & FLAG_ASSIGNED) refuse_strict_write(printer, node->parent);
  bool is_call = node->parent->kind == NODE_CALL;
  plan_use(printer, is_call ? node : node->parent, is_call ? USES_SUPER_CALL : USES_SUPER_PROPERTY);
}

// It would be the generator function, not the wrapper.
static void refuse_callee(Printer *printer, const Node *arguments, const Closure *receiver) {
  const Node *member = arguments->parent;
  if (receiver->kind && !receiver->scope->is_strict && member->kind == NODE_MEMBER &&
      slice_is(node_text(printer->source, member->child[1]), "callee")) {
    refuse(printer, member, "`arguments.callee`", "give the function a name, and use that");
  }
}

static bool is_declared_in(const Binding *binding, const Closure *closure) {
  const Node *node = closure->scope->node, *identifier = binding ? binding->identifier : NULL;
  return identifier && binding->scope->node->start >= node->start &&
         binding->scope->node->end <= node->end && binding->scope->outer &&
         !(binding->kind == BINDING_SELF && binding->scope == closure->scope);
}

// A variable of one of these names that is declared inside is renamed by variables.c.
void plan_special_name(Printer *printer, Node *identifier) {
  Closure *closure = lowering_of(printer)->closure;
  const Binding *binding = binding_of(identifier);
  if (identifier->op == WORD_ARGUMENTS) {
    refuse_callee(printer, identifier, closure_of(closure->scope->receiver));
    const Closure *lender = lender_of(printer, closure, USES_ARGUMENTS);
    if (lender ? !is_declared_in(binding, lender) : !binding)
      plan_use(printer, identifier, USES_ARGUMENTS);
  }
  Closure *generator = closure->outermost_generator;
  if (identifier->op != WORD_YIELD || !generator || is_declared_in(binding, generator)) return;
  if (node_is_function(identifier->parent) && identifier->index == FUNCTION_NAME) return;
  generator->captures_yield = true;
  claim_reference(printer, identifier, RULE_LEXICAL);
}

void plan_label(Printer *printer, Node *statement) {
  Node *label = statement->count ? statement->child[0] : NULL;
  if (label && label->op == WORD_YIELD && lowering_of(printer)->closure->kind)
    claim(label, RULE_LEXICAL);
}

// Only in a literal can we see that the code wants what it can no longer have.
void plan_lexical_eval(Printer *printer, Node *call) {
  const Closure *closure = lowering_of(printer)->closure;
  bool is_plain =
      is_lowered_arrow(printer, closure) || (closure->is_machine && lacks(printer, FEATURE_ARROWS));
  bool loses_all = is_plain || lender_of(printer, closure, USES_ARGUMENTS);
  const char *const words[] = {"super", "arguments", "target", "this"};
  unsigned count = is_lowered_arrow(printer, closure)                 ? 4
                   : loses_all                                        ? 3
                   : lender_of(printer, closure, USES_SUPER_PROPERTY) ? 1
                                                                      : 0;
  for (unsigned i = 0; i < count; i++) {
    if (!(is_plain ? eval_may_mention : eval_mentions)(printer, call, slice_of(words[i]))) continue;
    refuse(printer, call,
           is_plain ? "a direct `eval` that may use `this`, `arguments` or `new.target` here"
                    : "a direct `eval` that uses `arguments`, `new.target` or `super` here",
           is_plain ? "call it as `(0, eval)(...)`, or move it to a plain function"
                    : "put the value in a variable, and use that in the evaluated code");
    return;
  }
}

const char *kept_value(Printer *printer, Closure *receiver, unsigned use, const char *name,
                       const char *value) {
  if (receiver->declared & use) return name;
  receiver->declared |= use;
  const Node *node = receiver->scope->node;
  Frame *frame = receiver->frame ? receiver->frame : printer->frame;
  while (!receiver->frame && frame->outer && frame->node->parent != node) frame = frame->outer;
  declare_in(printer, frame, name, value);
  return name;
}

// The variable that keeps `value` for the arrows in `receiver`.
static const char *kept_for_arrows(Printer *printer, Closure *receiver, Use use, const char *stem,
                                   const char *value) {
  return kept_value(printer, receiver, use, join(printer, printer->helpers->prefix, stem), value);
}

const char *this_of(Printer *printer, Closure *closure) {
  const char *self = closure_of(closure->scope->receiver)->self;
  if (self) return self;
  if (lender_of(printer, closure, USES_THIS))
    return join(printer, printer->helpers->prefix, "this()");
  if (!is_lowered_arrow(printer, closure)) return "this";
  return kept_for_arrows(printer, closure_of(closure->scope->receiver), USES_THIS, "this", "this");
}

Precedence print_this(Printer *printer, Closure *closure, const Node *origin) {
  const Closure *receiver = closure_of(closure->scope->receiver);
  const Class *class = receiver->self ? class_constructed_by(receiver) : NULL;
  if (class && !follows_super_call(class, origin)) {
    print(printer, origin, "%h(%s)", HELPER_CHECK_THIS, receiver->self);
    return BINDS_CALL;
  }
  print(printer, origin, "%s", this_of(printer, closure));
  return lender_of(printer, closure, USES_THIS) ? BINDS_CALL : BINDS_TIGHT;
}

const char *arguments_of(Printer *printer, Closure *closure) {
  if (!closure->moves_arguments) return "arguments";
  // An arrow's own must not hide those of the function around it.
  const char *stem = closure->scope->node->kind == NODE_ARROW ? "given" : "arguments";
  return kept_for_arrows(printer, closure, USES_ARGUMENTS, stem, "arguments");
}

// The property of a `$referenceTo` that does what the use of `node` asks for.
static const char *reference_access(Node *node) {
  const Node *value = node_with_parentheses(node), *user = value->parent;
  if ((user->kind == NODE_CALL || user->kind == NODE_TAGGED) && value->index == 0) return "method";
  if (user->kind != NODE_UNARY) return "value";
  if (node->kind == NODE_IDENTIFIER) return user->op == OP_TYPEOF ? "valueIfAny" : "value";
  return user->op == OP_DELETE ? "undeletable.value" : "value";
}

static Precedence print_special_name(Printer *printer, Node *name) {
  Closure *closure = closure_around(name);
  if (name->op == WORD_YIELD) {
    print(printer, name, "@outerYield.%s", reference_access(name));
  } else if (lender_of(printer, closure, USES_ARGUMENTS)) {
    print(printer, name, "@arguments.%s", reference_access(name));
  } else {
    print(printer, name, "%s",
          kept_for_arrows(printer, closure_of(closure->scope->receiver), USES_ARGUMENTS,
                          "arguments", "typeof arguments === \"undefined\" ? void 0 : arguments"));
  }
  return BINDS_TIGHT;
}

static Precedence print_super_property(Printer *printer, Node *member) {
  Node *key = member->child[1];
  if (member->kind == NODE_MEMBER) {
    Slice name = node_text(printer->source, key);
    print(printer, member, "@super(%s\"%S\")", key_annotation(name), name);
  } else {
    print(printer, member, "@super(%e)", key);
  }
  print(printer, member, ".%s", reference_access(member));
  return BINDS_CALL;
}

// `this`, `new.target`, the `super` of a call, or the label `yield`.
static Precedence print_kept_word(Printer *printer, Closure *closure, Node *node) {
  if (node->kind == NODE_THIS) return print_this(printer, closure, node);
  if (node->kind == NODE_NEW_TARGET && lacks(printer, FEATURE_ARROWS)) {
    kept_for_arrows(printer, closure_of(closure->scope->receiver), USES_NEW_TARGET, "newTarget",
                    "new.target");
  }
  print(printer, node,
        node->kind == NODE_NAME    ? "@yield"
        : node->kind == NODE_SUPER ? "@superCall"
                                   : "@newTarget");
  return BINDS_TIGHT;
}

Precedence guard_from_delete(Printer *printer, Node *word) {
  const Node *user = node_with_parentheses(word)->parent;
  if (user->kind != NODE_UNARY || user->op != OP_DELETE) return BINDS_TIGHT;
  print(printer, word, "0, ");
  return BINDS_SEQUENCE;
}

Precedence print_lexical(Printer *printer, Node *node) {
  if (node_is_member(node)) {
    return node->child[0]->kind == NODE_SUPER ? print_super_property(printer, node)
                                              : print_new_symbol(printer, node);
  }
  if (node->kind == NODE_IDENTIFIER) return print_special_name(printer, node);
  Closure *closure = node->kind == NODE_THIS ? node->data : closure_around(node);
  Precedence guarded = guard_from_delete(printer, node);
  Precedence binds = print_kept_word(printer, closure, node);
  return guarded == BINDS_TIGHT ? binds : guarded;
}

void print_captures(Printer *printer, const Closure *closure) {
  const Node *origin = closure->scope->node;
  unsigned uses = closure->captures;
  if (uses & USES_THIS) print(printer, origin, " var @this = () => this;");
  if (uses & USES_NEW_TARGET) print(printer, origin, " var @newTarget = new.target;");
  if (uses & USES_SUPER_CALL)
    print(printer, origin, " var @superCall = (...args) => super(...args);");
  if (uses & USES_ARGUMENTS) {
    print(printer, origin, " var @arguments = %h(() => arguments%s);", HELPER_REFERENCE_TO,
          closure->scope->is_strict ? "" : ", value => arguments = value");
  }
  if (uses & USES_SUPER_PROPERTY) {
    print(printer, origin,
          " var @super = key => %h(() => super[key], value => super[key] = value, ",
          HELPER_REFERENCE_TO);
    print(printer, origin, "this);");
  }
  if (closure->captures_yield) {
    print(printer, origin, " var @outerYield = %h(function () { return yield; }, ",
          HELPER_REFERENCE_TO);
    print(printer, origin, "function (value) { yield = value; });");
  }
}
