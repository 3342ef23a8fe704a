// before:  o.#x += 1        o.#m(a)                       super.x = super.y
// after:   p(o).x += 1      p(o).m.call(o, a)             superPlace(_proto, this, "x").value =
//                                                           superGet(_proto, this, "y")
//
// `p` never throws. For an object that lacks a member, it gives a stand-in that throws when it is
// read or written, which is when the language does. So a method can look `this` up once, at its
// start.
#include "lower/classes/classes.h"
#include "lower/expressions/expressions.h"
#include "lower/lexical.h"
#include "lower/mangling.h"
#include "lower/names.h"
#include "lower/variables/wrappers.h"
#include "syntax/lexical.h"
#include "syntax/literals.h"
#include "target/uses.h"

// How far up the search for a loop around a use goes.
enum { MAX_STEPS = 32 };

static const char *record_key(Printer *printer, Slice name, const Node *member) {
  Slice word = slice_range(name, 1, name.length);
  bool is_plain = !slice_is(word, "__proto__");
  for (uint32_t i = 0; i < word.length; i++) is_plain &= is_ascii_word_byte(slice_at(word, i));
  return is_plain ? arena_printf(printer->arena, "%.*s", SLICE_ARG(word))
                  : join(printer, printer->helpers->prefix, number_text(printer, member->index));
}

void declare_private_name(Printer *printer, Class *class, Node *member) {
  Slice text = node_name(printer->arena, printer->source, member->child[MEMBER_KEY]);
  if (map_get(&class->private_names, text)) return;
  PrivateStore *store = &class->stores[is_static(member)];
  PrivateName *name = arena_alloc(printer->arena, sizeof *name);
  *name = (PrivateName){member, store, record_key(printer, text, member), false};
  map_put(printer->arena, &class->private_names, text, name);
  if (!class->is_lowered) return;
  if (!store->name) {
    store->name = fresh_name(printer, "private");
    store->record = fresh_name(printer, "own");
  }
  store->has_methods |= member->kind == NODE_METHOD;
  Text *keys = member->kind == NODE_METHOD ? &store->methods : &store->fields;
  text_add(printer->arena, keys,
           join(printer, keys->count ? ", " : "", key_annotation(slice_of(name->key)), "\"",
                name->key, "\""));
  if (member->kind != NODE_METHOD && !store->first_field) store->first_field = member;
}

// The call or tagged template that has `member` for its callee, or NULL.
static Node *caller_of(Node *member) {
  Node *value = node_with_parentheses(member), *user = value->parent;
  return value->index == 0 && (user->kind == NODE_CALL || user->kind == NODE_TAGGED) ? user : NULL;
}

// An engine's own `?.` cannot skip a call of ours that comes before it.
static void lower_chain_around(Node *member) {
  Node *link = node_with_parentheses(member);
  while (link->index == 0 && (node_is_member(link->parent) || link->parent->kind == NODE_CALL))
    link = link->parent;
  for (; node_is_member(link) || link->kind == NODE_CALL;
       link = node_without_parentheses(link->child[0])) {
    if (link->flags & FLAG_OPTIONAL) plan_optional_link(link);
  }
}

static bool is_in_optional_chain(Node *member) {
  const Node *call = caller_of(member);
  if (call && call->flags & FLAG_OPTIONAL) return true;
  for (const Node *link = member; node_is_member(link) || link->kind == NODE_CALL;
       link = link->child[0]) {
    if (link->flags & FLAG_OPTIONAL) return true;
    if (link != member && is_claimed(link, RULE_MEMBER)) return false;
  }
  return false;
}

static void claim_member(Printer *printer, Node *member) {
  Node *call = caller_of(member);
  claim(member, RULE_MEMBER);
  // A method has the `call` of all functions, but a field may hold anything. That of `super` may be
  // missing, which must not throw before the arguments are evaluated.
  const PrivateName *name = private_name_of(member->child[1]);
  bool is_method = name ? name->member->kind == NODE_METHOD && name->member->op == METHOD_PLAIN
                        : call && !call->child[1]->count;
  if (call) claim(call, call->kind == NODE_CALL && is_method ? RULE_MEMBER : RULE_CALL);
  if (lacks(printer, FEATURE_OPTIONAL_CHAINS) || !is_in_optional_chain(member)) return;
  lower_chain_around(member);
}

static bool is_in_loop(const Node *node) {
  for (int i = 0; i < MAX_STEPS && !node_is_function(node) && node->parent;
       i++, node = node->parent) {
    if (node_is_loop(node)) return true;
  }
  return false;
}

// Counts a use of `this.#x` towards looking up the record once.
static void count_own_use(Closure *closure, const Node *member, const PrivateStore *store) {
  Closure *receiver = closure_of(closure->scope->receiver);
  if (!receiver->store) receiver->store = store;
  if (receiver->store == store) receiver->store_uses += is_in_loop(member) ? 2 : 1;
}

void plan_private_name(Printer *printer, Node *node) {
  const Class *class = lowering_of(printer)->class;
  Slice text = node_name(printer->arena, printer->source, node);
  PrivateName *name = NULL;
  while (class && !(name = map_get(&class->private_names, text))) class = class->outer;
  if (!class || !class->is_lowered) return;
  node->data = name;
  Node *user = node->parent;
  if (user->kind == NODE_BINARY) claim(user, RULE_MEMBER);
  if (user->kind != NODE_MEMBER) return;
  claim_member(printer, user);
  name->is_read |= !caller_of(user);
  if (user->child[0]->kind == NODE_THIS)
    count_own_use(lowering_of(printer)->closure, user, name->store);
}

bool loses_super(Printer *printer, const Scope *receiver) {
  const Node *member = member_of(receiver);
  return lacks(printer,
               member->parent->kind == NODE_OBJECT ? FEATURE_OBJECT_SUPER : FEATURE_CLASSES);
}

// The variable that holds `object` for its methods. Each evaluation has its own.
static const char *home_of(Printer *printer, Node *object) {
  Map *homes = &lowering_of(printer)->home_objects;
  const char *name = map_get(homes, pointer_key(&object));
  if (name) return name;
  name = fresh_name(printer, "home");
  map_put(printer->arena, homes, pointer_key(&object->child[0]->parent), (void *)name);
  declare_around(printer, object, name);
  claim(object, RULE_CLASS);
  return name;
}

Precedence print_home_object(Printer *printer, Node *object) {
  print(printer, object, "%s = %e", home_of(printer, object), object);
  return BINDS_ASSIGN;
}

void plan_super(Printer *printer, Node *node) {
  Closure *closure = lowering_of(printer)->closure;
  const Scope *receiver = closure->scope->receiver;
  if (node->parent->kind == NODE_CALL) {
    plan_super_call(printer, node->parent);
  } else if (loses_super(printer, receiver)) {
    claim_member(printer, node->parent);
    plan_implicit_this(printer, closure);
    Node *holder = member_of(receiver)->parent;
    if (holder->kind == NODE_OBJECT) home_of(printer, holder);
  }
}

static Precedence print_super_member(Printer *printer, Node *member) {
  Closure *closure = closure_around(member);
  const Node *owner = member_of(closure->scope->receiver),
             *user = node_with_parentheses(member)->parent;
  Class *class = class_of(owner);
  const char *home = !class             ? home_of(printer, owner->parent)
                     : is_static(owner) ? alias_of(class)
                                        : class->prototype;
  bool is_place = member->flags & FLAG_ASSIGNED;
  Helper helper = user->kind == NODE_UNARY && user->op == OP_DELETE ? HELPER_SUPER_DELETE
                  : is_place                                        ? HELPER_SUPER_PLACE
                                                                    : HELPER_SUPER_GET;
  print(printer, member, "%h(%s, ", helper, home);
  print_this(printer, closure, member);
  Node *key = member->child[1];
  if (member->kind == NODE_MEMBER) {
    print(printer, key, ", %s%s", key_annotation(node_text(printer->source, key)),
          key_value(printer, key));
  } else {
    print(printer, key, ", %e", key);
  }
  print(printer, member, !is_place ? ")" : is_in_strict_code(member) ? ").value" : ", true).value");
  return BINDS_CALL;
}

// Whether the variable for the record of `this` is sure to have `name`, where `member` stands.
static bool has_record_at_hand(Printer *printer, const Node *member, const PrivateName *name) {
  const Closure *closure = closure_around(member);
  Closure *receiver = closure_of(closure->scope->receiver);
  const Node *code = receiver->scope->node;
  const Class *owner = class_of(name->member);
  if (code->kind == NODE_FIELD) {
    return closure == receiver && code->parent == owner->body &&
           is_static(code) == is_static(name->member) &&
           (name->member->kind == NODE_METHOD || name->member->index < code->index);
  }
  if (code->kind != NODE_FUNCTION || member->start < code->child[FUNCTION_BODY]->start)
    return false;
  if (code == owner->constructor && !is_static(name->member))
    return !is_derived(owner) || follows_super_call(owner, member);
  if (node_is_derived_constructor(code) || class_constructed_by(receiver) ||
      receiver->store != name->store || receiver->store_uses < 2)
    return false;
  kept_value(printer, receiver, KEEPS_RECORD, name->store->record,
             join(printer, name->store->name, "(this)"));
  return true;
}

static Precedence print_private_member(Printer *printer, Node *member) {
  Node *object = member->child[0], *key = member->child[1];
  const PrivateName *name = key->data;
  bool is_at_hand = object->kind == NODE_THIS && has_record_at_hand(printer, member, name);
  if (is_at_hand) {
    print(printer, member, "%s", name->store->record);
  } else {
    print(printer, member, "%s(%e)", name->store->name, object);
  }
  print_left_out(printer, object->end, key->start);
  print(printer, key, ".%s", name->key);
  return is_at_hand ? BINDS_TIGHT : BINDS_CALL;
}

static Precedence print_member_call(Printer *printer, Node *call) {
  Node *member = called_member(call), *object = member->child[0], *arguments = call->child[1];
  if (!(member->flags & FLAG_OPTIONAL)) make_reusable(printer, object, KEEP_FOR_RECEIVER);
  print(printer, call, "%p.call(", call->child[0]);
  if (object->kind != NODE_SUPER) {
    print(printer, call, "%e", object);
  } else {
    print(printer, call, "%s", this_of(printer, closure_around(call)));
  }
  if (arguments->count) {
    uint32_t start = arguments->child[0]->start;
    print(printer, arguments, ", ");
    print_left_out(printer, call->start, start);
    print_part(printer, arguments, start, arguments->child[arguments->count - 1]->end);
  }
  print_left_out(printer, call->start, call->end);
  print(printer, &(Node){.start = call->end - 1}, ")");
  return BINDS_CALL;
}

Precedence print_class_member(Printer *printer, Node *node) {
  if (node->kind == NODE_CALL) return print_member_call(printer, node);
  if (node->kind == NODE_BINARY) {
    const PrivateName *name = node->child[0]->data;
    print(printer, node, "%s.has(%e, %s\"%s\")", name->store->name, node->child[1],
          key_annotation(slice_of(name->key)), name->key);
    return BINDS_CALL;
  }
  return (node->child[0]->kind == NODE_SUPER ? print_super_member : print_private_member)(printer,
                                                                                          node);
}
