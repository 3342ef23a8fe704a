// Deciding how much of a class is lowered.
#include "lower/async/marks.h"
#include "lower/classes/classes.h"
#include "lower/names.h"
#include "lower/variables/eval.h"
#include "lower/variables/references.h"
#include "lower/variables/variables.h"
#include "syntax/literals.h"
#include "target/uses.h"

static bool holds_private_in(Node *body) {
  for (Walk walk = walk_start(body); walk.node; walk_next(&walk)) {
    if (walk.node->kind == NODE_PRIVATE_NAME && walk.node->parent->kind == NODE_BINARY) return true;
  }
  return false;
}

// Fields, private methods and static blocks run in one order, so they are lowered all or none.
static bool has_lacking_member(const Printer *printer, Node *body) {
  bool has_private_name = false;
  node_each_child (member, body) {
    if (features_lacking_in(printer->unit, member) & MEMBER_FEATURES) return true;
    has_private_name |= member_key(member) && member_key(member)->kind == NODE_PRIVATE_NAME;
  }
  return has_private_name && lacks(printer, FEATURE_PRIVATE_IN) && holds_private_in(body);
}

void enter_class(Printer *printer, Node *body) {
  Lowering *lowering = lowering_of(printer);
  Class *class = body->data = arena_new(printer->arena, Class, 1);
  *class = (Class){lowering->class, body->parent, .body = body};
  lowering->class = class;
  class->becomes_function = lacks(printer, FEATURE_CLASSES);
  class->is_lowered = class->becomes_function || has_lacking_member(printer, body);
  node_each_child (member, body) {
    if (member->kind == NODE_STATIC_BLOCK) continue;
    if (member->op == METHOD_CONSTRUCTOR) class->constructor = member->child[MEMBER_VALUE];
    if (member->child[MEMBER_KEY]->kind == NODE_PRIVATE_NAME)
      declare_private_name(printer, class, member);
    if (class->is_lowered && is_instance_field(member)) class->fields = FIELDS_IN_FUNCTIONS;
  }
  if (class->is_lowered && class->stores[false].name) class->fields = FIELDS_IN_FUNCTIONS;
}

// Whether anything must be kept, or run, outside the class itself.
static bool needs_enclosing(const Printer *printer, const Class *class) {
  if (class->becomes_function || class->private_names.count || class->fields == FIELDS_IN_FUNCTIONS)
    return true;
  node_each_child (member, class->body) {
    if (member->kind == NODE_METHOD) continue;
    if (is_static(member) || is_dynamic_key(printer, member->child[MEMBER_KEY])) return true;
  }
  return false;
}

static void enclose(Printer *printer, Class *class) {
  Node *node = class->node;
  class->has_method_marks = is_claimed(node, RULE_METHOD_MARKS);
  node->marks &= ~(1U << RULE_METHOD_MARKS);
  if (node->child[CLASS_NAME] && node->flags & FLAG_DECLARATION) move_class(node);
  Node *namer = node->child[CLASS_NAME] ? NULL : namer_of(printer, node);
  if (namer) save_key(printer, namer);

  Closure *receiver = closure_of(lowering_of(printer)->closure->scope->receiver);
  if (!lacks(printer, FEATURE_ARROWS) || !(receiver->scope->uses & USES_ARGUMENTS)) return;
  const Bindings *bindings = &lowering_of(printer)->bindings;
  receiver->moves_arguments |=
      mentions(bindings, slice_of("arguments"), node->start, class->body->start);
  node_each_child (member, class->body) {
    const Node *key = member_key(member);
    receiver->moves_arguments |=
        key && mentions(bindings, slice_of("arguments"), key->start, key->end);
  }
}

static void plan_lowered_class(Printer *printer, Class *class) {
  Node *node = class->node;
  claim(node, RULE_CLASS);
  node_each_child (member, class->body) {
    if (member->kind != NODE_FIELD) continue;
    save_key(printer, member->child[MEMBER_KEY]);
    if (member->child[MEMBER_VALUE]) keep_name(printer, member->child[MEMBER_VALUE]);
  }
  if (class->fields) class->fields = choose_field_place(printer, class);
  if (class->constructor && (class->fields || class->becomes_function))
    claim(class->constructor, RULE_FUNCTION);
  class->is_enclosed = needs_enclosing(printer, class);
  if (class->is_enclosed) enclose(printer, class);
}

void plan_class(Printer *printer, Node *node) {
  Lowering *lowering = lowering_of(printer);
  Class *class = node->child[CLASS_BODY]->data;
  if (class) lowering->class = class->outer;
  if (class && class->is_lowered) plan_lowered_class(printer, class);
  if (suspends(node) && (is_enclosed_class(node) || lowering->closure->is_machine))
    plan_suspending_class(printer, node);
}

// The function that stands for a class is there from the start, so a dead zone takes a variable.
void plan_class_name(Printer *printer, const Scope *scope) {
  Binding *binding = scope->bindings;
  const Class *class = scope->node->child[CLASS_BODY]->data;
  if (!is_enclosed_class(scope->node) || !(class->becomes_function || binding->assigned)) return;
  Variable *variable = guard_variable(printer, binding);
  if (!variable->may_be_unset || !class->becomes_function) return;
  variable->name = join(printer, variable->name, fresh_name(printer, ""));
  variable->renamed = true;
  for (const Reference *use = binding->references; use; use = use->next)
    claim_reference(printer, use->identifier, RULE_VARIABLE);
}

bool is_enclosed_class(const Node *node) {
  const Class *class = node->kind == NODE_CLASS ? node->child[CLASS_BODY]->data : NULL;
  return class && class->is_enclosed;
}

void plan_class_eval(Printer *printer, const Node *call) {
  const Lowering *lowering = lowering_of(printer);
  const Scope *receiver = lowering->closure->scope->receiver;
  const Node *member = member_of(receiver);
  const Class *own = member ? class_of(member) : NULL;
  bool loses_private_names = false;
  for (const Class *class = lowering->class; class; class = class->outer)
    loses_private_names |= class->is_lowered && class->private_names.count;
  bool is_rewritten = own && own->is_lowered && own->constructor == receiver->node &&
                      (own->becomes_function || (own->fields && is_derived(own)));
  const struct {
    bool is_lost;
    const char *word, *title;
  } uses[] = {
      {loses_private_names, "#", "a private name"},
      {is_rewritten || (member && loses_super(printer, receiver)), "super", "`super`"},
      {closure_of(receiver)->self, "this", "the `this` of a derived class"},
      {is_rewritten && own->becomes_function, "target", "`new.target`"},

  };
  if (own && own->is_lowered && member->kind != NODE_METHOD &&
      eval_mentions(printer, call, slice_of("arguments")))
    refuse(printer, call, "a direct `eval` that uses `arguments` in a field or a static block",
           NULL);
  for (size_t i = 0; i < sizeof uses / sizeof *uses; i++) {
    // Computed code that has `super` or a private name fails by itself, with a SyntaxError.
    bool is_loud = i < 2;
    if (!uses[i].is_lost ||
        !(is_loud ? eval_mentions : eval_may_mention)(printer, call, slice_of(uses[i].word)))
      continue;
    refuse(printer, call, join(printer, "a direct `eval` that may use ", uses[i].title, " here"),
           "call it as `(0, eval)(...)`, or put the value in a variable for the evaluated code");
    return;
  }
}
