#include "lower/generator/methods.h"

#include "base/map.h"
#include "lower/generator/captures.h"
#include "lower/generator/naming.h"
#include "lower/generator/shape.h"
#include "lower/generator/wrapper.h"
#include "lower/mangling.h"

static bool is_wrapped_method(const Node *member) {
  return member->kind == NODE_METHOD && is_wrapped(member->child[MEMBER_VALUE]);
}

// A decorator decides for itself what the method becomes, and a spread could replace it unseen.
static bool is_wrapped_later(Rewriter *rewriter, const Node *member) {
  if (!is_wrapped_method(member) || member->child[MEMBER_DECORATORS]) return false;
  if (member->child[MEMBER_KEY]->kind == NODE_PRIVATE_NAME) return false;
  Node *function = member->child[MEMBER_VALUE];
  if (member->parent->kind == NODE_CLASS_BODY || shape_of(rewriter, function) == SHAPE_IN_PLACE)
    return true;
  return shape_of(rewriter, function) == SHAPE_NESTED && !(member->marks & MARK_BEFORE_SPREAD);
}

static uint32_t after_static(Slice source, const Node *method) {
  const Node *decorators = method->child[MEMBER_DECORATORS];
  uint32_t at = decorators ? skip_trivia(source, decorators->end) : method->start;
  return method->flags & FLAG_STATIC ? skip_trivia(source, at + sizeof "static" - 1) : at;
}

// `size = 1` and `*load() {}` on the next line would be a product.
static void end_field_before(Rewriter *rewriter, const Node *method) {
  const Node *before = method->index ? method->parent->child[method->index - 1] : NULL;
  if (before && !(method->child[MEMBER_VALUE]->flags & FLAG_ASYNC)) {
    // Without its `*`, a generator could only be taken for an accessor.
    Slice text = node_text(rewriter->source, before);
    if (!slice_ends_with(text, "get") && !slice_ends_with(text, "set")) return;
  }
  if (before && before->kind == NODE_FIELD && rewriter->source.data[before->end - 1] != ';' &&
      skip_trivia(rewriter->source, before->end) == method->start) {
    insert(rewriter, before->end, ";");
  }
}

// A private method cannot be replaced, so a getter stands in for it:
//   get #m() { return privateMethod(this.#m_, async, "#m"); } *#m_(a) {}
static void add_private_getter(Rewriter *rewriter, Node *method, uint32_t keyword) {
  Node *key = method->child[MEMBER_KEY];
  const char *name = source_of(rewriter, key), *prefix = own_name(rewriter, "");
  insert(rewriter, keyword, "get ", name, "() { return ", helper(rewriter, HELPER_PRIVATE_METHOD),
         "(this.#", prefix, name + 1, ", ", wrapping_helper(rewriter, method->child[MEMBER_VALUE]),
         ", ", key_value(rewriter, key), "); } ", method->flags & FLAG_STATIC ? "static " : "");
  insert(rewriter, key->start + 1, prefix);
}

void enter_method(Rewriter *rewriter, Node *method) {
  if (!is_wrapped_method(method)) return;
  Node *function = method->child[MEMBER_VALUE], *key = method->child[MEMBER_KEY];
  Shape shape = shape_of(rewriter, function);
  uint32_t keyword = after_static(rewriter->source, method);
  if (keyword == method->start) end_field_before(rewriter, method);
  bool follows_word =
      keyword > method->start && is_ascii_word_byte(slice_at(rewriter->source, keyword - 1));
  if (follows_word) insert(rewriter, keyword, " ");  // static*m() {}
  if (key->kind == NODE_PRIVATE_NAME && !method->child[MEMBER_DECORATORS]) {
    add_private_getter(rewriter, method, keyword);
  }
  bool has_star = function->flags & FLAG_GENERATOR;
  if (shape == SHAPE_IN_PLACE && !has_star && becomes_generator(rewriter, function))
    insert(rewriter, keyword, "*");
  uint32_t star = remove_async(rewriter, function, keyword);
  if (shape != SHAPE_IN_PLACE && has_star) remove_token(rewriter, star, star + 1);
  if (shape == SHAPE_WRAPPED && is_proto_key(rewriter->source, key)) {
    replace(rewriter, key->start, key->end, "[\"__proto__\"]");
  }
}

// The list that `$methods` takes, for the static members or for the others.
typedef struct {
  Text text;
  const char *wrapper;  // the one that the last key was listed under
  Map names;
  bool has_unknown_key;
} MethodList;

static bool has_one_spelling(Slice source, const Node *key) {
  bool is_name = key->kind == NODE_NAME || key->kind == NODE_IDENTIFIER;
  return is_name ? !(key->flags & FLAG_ESCAPED) : is_well_known_symbol(node_text(source, key));
}

// The key of a member that defines a property with a value before the list is applied.
static Node *defined_key(const Node *member) {
  if (member->kind == NODE_PROPERTY) return member->child[member->child[0] ? 0 : 1];
  if (member->kind != NODE_METHOD || member->op != METHOD_PLAIN) return NULL;
  return member->child[MEMBER_KEY]->kind == NODE_PRIVATE_NAME ? NULL : member->child[MEMBER_KEY];
}

// A later member with the same key replaces an async method, so it is listed as one to leave be.
static void list_member(Rewriter *rewriter, MethodList *list, const Node *member) {
  Arena *arena = rewriter->unit->arena;
  Node *key = defined_key(member);
  if (!key) return;
  Slice spelling = node_text(rewriter->source, key);
  bool is_known = has_one_spelling(rewriter->source, key);
  const char *wrapper = "null";
  if (is_wrapped_later(rewriter, member)) {
    wrapper = wrapping_helper(rewriter, member->child[MEMBER_VALUE]);
    map_put(arena, &list->names, spelling, key);
    list->has_unknown_key |= !is_known;
  } else if (!list->wrapper ||
             (is_known && !list->has_unknown_key && !map_get(&list->names, spelling))) {
    return;
  }
  if (list->wrapper) text_add(arena, &list->text, ", ");
  if (!list->wrapper || strcmp(wrapper, list->wrapper) != 0) {
    text_add(arena, &list->text, join(rewriter, wrapper, ", "));
  }
  list->wrapper = wrapper;
  if (key->kind == NODE_NAME || key->kind == NODE_IDENTIFIER)
    text_add(arena, &list->text, key_annotation(spelling));
  text_add(arena, &list->text, key_value(rewriter, key));
}

static const Node *members_of(const Node *holder) {
  return holder->kind == NODE_CLASS ? holder->child[CLASS_BODY] : holder;
}

// `, [prototype's list], [own list], name)`
static const char *list_arguments(Rewriter *rewriter, const Node *holder, const char *name) {
  MethodList inherited = {0}, own = {0};
  node_each_child (member, members_of(holder)) {
    list_member(rewriter,
                holder->kind == NODE_OBJECT || member->flags & FLAG_STATIC ? &own : &inherited,
                member);
  }
  Arena *arena = rewriter->unit->arena;
  const char *text = join(rewriter, ", [", text_finish(arena, &inherited.text), "]");
  if (own.wrapper || name) text = join(rewriter, text, ", [", text_finish(arena, &own.text), "]");
  return join(rewriter, text, name ? ", " : "", name ? name : "", ")");
}

typedef enum {
  CALL_NOWHERE,
  CALL_AROUND,  // methods(class {}, ...)
  CALL_AFTER,   // class A {} methods(A, ...);
  CALL_INSIDE,  // class A { static #_ = methods(this, ...); }, before other code can run
} CallPlace;

static bool runs_with_class(const Node *member) {
  if (member->kind == NODE_STATIC_BLOCK || member->child[MEMBER_DECORATORS]) return true;
  return member->kind == NODE_FIELD && member->flags & FLAG_STATIC && member->child[MEMBER_VALUE];
}

static CallPlace call_place(Rewriter *rewriter, const Node *holder) {
  bool is_class = holder->kind == NODE_CLASS, needed = false;
  bool runs_code = is_class && holder->child[CLASS_DECORATORS];
  node_each_child (member, members_of(holder)) {
    needed = needed || is_wrapped_later(rewriter, member);
    runs_code |= is_class && runs_with_class(member);
  }
  if (!needed) return CALL_NOWHERE;
  if (runs_code) return CALL_INSIDE;
  return holder->flags & FLAG_DECLARATION && holder->child[CLASS_NAME] ? CALL_AFTER : CALL_AROUND;
}

void enter_method_holder(Rewriter *rewriter, Node *holder) {
  if (call_place(rewriter, holder) != CALL_AROUND) return;
  open_call(rewriter, holder);
  insert(rewriter, holder->start, helper(rewriter, HELPER_METHODS), "(");
}

void leave_method_holder(Rewriter *rewriter, Node *holder) {
  CallPlace place = call_place(rewriter, holder);
  if (place == CALL_NOWHERE) return;
  bool is_anonymous =
      place == CALL_AROUND && holder->kind == NODE_CLASS && !holder->child[CLASS_NAME];
  const char *arguments =
      list_arguments(rewriter, holder, is_anonymous ? inferred_name(rewriter, holder) : NULL);
  const char *methods = helper(rewriter, HELPER_METHODS);
  if (place == CALL_INSIDE) {
    uint32_t brace = members_of(holder)->start;
    replace(rewriter, brace, brace + 1, "{ static #", own_name(rewriter, ""), " = ", methods,
            "(this", arguments, ";");
  } else if (place == CALL_AFTER) {
    insert(rewriter, holder->end, " ", methods, "(",
           lowered_name(rewriter, holder->child[CLASS_NAME]), arguments, ";");
  } else {
    insert(rewriter, holder->end, arguments, holder->flags & FLAG_DECLARATION ? ";" : "");
    close_call(rewriter, holder);
  }
}
