// before:  var { a, b: [c, d] = e } = object;
// after:   var t = object, a = t.a, u = take((v = t.b) === void 0 ? e : v, 2), c = u[0], d = u[1];
//
// Where a part of an array pattern may run code, the iterator is stepped in between:
//
// before:  [a.b, c = f()] = list;
// after:   try { t = each(list), a.b = t.take(), c = (v = t.take()) === void 0 ? f() : v,
// t.close(); }
//          catch (error) { abandon(t); throw error; }
#include "lower/patterns.h"

#include "lower/loops.h"
#include "lower/mangling.h"
#include "lower/names.h"
#include "lower/variables/declarations.h"
#include "lower/variables/references.h"
#include "lower/variables/variables.h"
#include "target/uses.h"

// What a step reads: `node`, `text`, or `text[key]`.
typedef struct {
  Node *node;
  const char *text;
  Node *key;
  Node *fallback;  // for undefined
  bool repeatable;
} Value;

static Node *target_of(Node *element) {
  if (element->kind == NODE_PROPERTY) element = element->child[1];
  return element->kind == NODE_DEFAULT || element->kind == NODE_REST ? element->child[0] : element;
}

static Node *root_of(Node *pattern) {
  while (pattern->parent->kind == NODE_PROPERTY ||
         (pattern->parent->kind >= NODE_ARRAY_PATTERN && pattern->parent->kind <= NODE_REST &&
          pattern->parent->parent->kind != NODE_PARAMETERS))
    pattern = pattern->parent;
  return pattern;
}

static bool is_inert(const Node *value) {
  switch (value->kind) {
    case NODE_STRING:
    case NODE_NUMBER:
    case NODE_CONSTANT:
    case NODE_FUNCTION:
    case NODE_ARROW: return true;
    case NODE_ARRAY:
    case NODE_OBJECT: return !value->count;
    default: return false;
  }
}

static bool may_throw_inside(Node *array) {
  node_each_child (element, array) {
    if (element->kind == NODE_DEFAULT && !is_inert(element->child[1])) return true;
    if (element->kind != NODE_REST && is_guarded_target(target_of(element))) return true;
    if (element->kind == NODE_REST && node_is_member(node_without_parentheses(element->child[0])))
      return true;
  }
  return false;
}

static bool is_in_parameter_list(const Node *root) {
  const Node *owner = root->parent;
  return (owner->kind == NODE_DEFAULT || owner->kind == NODE_REST ? owner->parent : owner)->kind ==
         NODE_PARAMETERS;
}

static void claim_statement_around(Node *node) {
  while (!node_is_statement(node) && node->kind != NODE_EXPORT_DEFAULT &&
         !(node->kind == NODE_CLASS && node->flags & FLAG_DECLARATION)) {
    bool is_field_value = node->parent->kind == NODE_FIELD && node->kind != NODE_COMPUTED_KEY;
    if (node->kind == NODE_ARROW) claim(node, RULE_FUNCTION);  // which gives it a block
    if (node_is_function(node) || is_field_value) return;
    // No `try` fits into a parameter's pattern, so that is lowered too.
    if (node_is_pattern(node) && is_in_parameter_list(root_of(node))) node->data = node;
    node = node->parent;
  }
  while (node->kind == NODE_DECLARATOR || node->kind == NODE_CASE || node->kind == NODE_CATCH ||
         (node->kind == NODE_VARIABLES && node->index == 0 && node->parent->kind >= NODE_FOR &&
          node->parent->kind <= NODE_FOR_OF))
    node = node->parent;
  if (node->parent->kind == NODE_EXPORT) claim(node->parent, RULE_DECLARATION);
  if (node->kind == NODE_CLASS && node->child[CLASS_NAME]) move_class(node);
  if (node->parent->kind != NODE_EXPORT && node->parent->kind != NODE_EXPORT_DEFAULT &&
      node->kind != NODE_EXPORT_DEFAULT)
    claim(node_with_labels(node), RULE_CLOSING);
}

static void claim_owner(Node *root) {
  Node *owner = root->parent;
  if (owner->kind == NODE_DECLARATOR && owner->parent->index == 0 &&
      node_is_for_each(owner->parent->parent))
    owner = owner->parent->parent;
  if (node_is_for_each(owner)) claim(node_with_labels(owner), RULE_LOOP);
  if (owner->kind == NODE_CATCH) claim(owner, RULE_SCOPE);
  if (owner->kind != NODE_DECLARATOR && owner->kind != NODE_ASSIGN) return;
  claim(owner, RULE_PATTERN);
  if (owner->kind != NODE_DECLARATOR) return;
  claim(owner->parent, RULE_DECLARATION);
  if (owner->parent->parent->kind == NODE_EXPORT) claim(owner->parent->parent, RULE_DECLARATION);
}

void plan_pattern(Printer *printer, Node *pattern) {
  bool changes = is_lowered_pattern(pattern) || must_lower(printer, pattern, FEATURE_DESTRUCTURING);
  node_each_child (element, pattern) {
    changes = changes || is_lowered_pattern(target_of(element)) ||
              (element->kind == NODE_REST && features_lacking_in(printer->unit, element));
  }
  if (!changes) return;
  pattern->data = pattern;
  mark_edited(pattern);
  node_each_child (element, pattern) {
    Node *value = element->kind == NODE_PROPERTY ? element->child[1] : element;
    if (value->kind == NODE_DEFAULT) keep_name(printer, value->child[1]);
  }
  Node *root = root_of(pattern);
  if (root == pattern) claim_owner(root);
  bool is_own_statement = root->parent->kind == NODE_CATCH || is_loop_target(root);
  if (pattern->kind != NODE_ARRAY_PATTERN) return;
  if (!is_own_statement) claim_statement_around(root);
  // The `try` would end the scope of a `let`. In a machine, a suspension has done that already.
  Closure *closure = lowering_of(printer)->closure;
  closure->moves_all_variables |=
      root->parent->kind != NODE_PARAMETERS && !(closure->is_machine && suspends(pattern));
}

static void start_step(Steps *steps, const Node *origin) {
  print(steps->printer, origin, "%s", steps->separator);
  steps->separator = ", ";
}

// Starts a step that stores a value, and returns the variable.
static const char *start_store(Steps *steps, const Node *origin) {
  Printer *printer = steps->printer;
  const char *name = steps->declares ? fresh_name(printer, "") : new_temporary(printer);
  start_step(steps, origin);
  print(printer, origin, "%s = ", name);
  return name;
}

static void start_effect(Steps *steps, const Node *origin) {
  if (steps->declares) {
    start_store(steps, origin);
  } else {
    start_step(steps, origin);
  }
}

static void print_read(Printer *printer, const Node *origin, const Value *value) {
  if (value->node) {
    print(printer, origin, "%e", value->node);
  } else {
    print(printer, origin, value->key ? "%s[%n]" : "%s", value->text, value->key);
  }
}

static void print_value(Printer *printer, const Node *origin, const Value *value) {
  if (!value->fallback) {
    print_read(printer, origin, value);
    return;
  }
  const char *name = value->repeatable ? value->text : new_temporary(printer);
  if (!value->repeatable) print(printer, origin, "(%s = ", name);
  print_read(printer, origin, value);
  print(printer, origin, "%s === void 0 ? %e : %s", value->repeatable ? "" : ")", value->fallback,
        name);
}

static void bind(Steps *steps, Node *element, Value value);

// A name for `value` that stays the same while `pattern` is taken apart.
static const char *name_for_value(Steps *steps, const Node *pattern, const Value *value) {
  if (value->repeatable && !value->fallback) return value->text;
  const Reference *use =
      value->node && value->node->kind == NODE_IDENTIFIER ? value->node->data : NULL;
  const Binding *binding = use ? use->binding : NULL;
  if (binding && !has_mark(value->node, MARK_EDITED) && !binding->assigned && !use->inside_with &&
      !may_change_unseen(steps->printer, binding) &&
      (binding->kind == BINDING_CONST || binding->kind == BINDING_LET ||
       binding->kind == BINDING_PARAMETER) &&
      !binding->redeclared)
    return text_of(steps->printer, value->node);
  const char *name = start_store(steps, pattern);
  print_value(steps->printer, pattern, value);
  return name;
}

static void bind_property(Steps *steps, Node *property, const char *object, Text *taken) {
  Printer *printer = steps->printer;
  Node *element = property->child[1],
       *key = property->child[0] ? property->child[0] : target_of(element);
  const char *name = NULL;
  Value value = {.text = object};
  if (key->kind != NODE_COMPUTED_KEY) {
    bool is_word = key->kind == NODE_NAME || key->kind == NODE_IDENTIFIER;
    bool is_plain = is_word && !features_lacking_in(printer->unit, key);
    name = join(printer, is_word ? key_annotation(node_text(printer->source, key)) : "",
                key_value(printer, key));
    value.text = is_plain ? join(printer, object, ".", text_of(printer, key))
                          : join(printer, object, "[", name, "]");
  } else if (taken || node_is_member(node_without_parentheses(target_of(element)))) {
    // The key comes before the target.
    name = start_store(steps, key);
    print(printer, key, "%h(%e)", HELPER_KEY, key->child[0]);
    value.text = join(printer, object, "[", name, "]");
  } else {
    value.key = key->child[0];
  }
  if (taken) text_add(printer->arena, taken, join(printer, taken->count ? ", " : "", name));
  bind(steps, element, value);
}

static void bind_object(Steps *steps, Node *pattern, const Value *value) {
  Printer *printer = steps->printer;
  const char *object = name_for_value(steps, pattern, value);
  Node *first = pattern->count ? pattern->child[0] : NULL;
  // Otherwise the first read throws soon enough.
  if (!first ||
      (first->kind == NODE_PROPERTY && first->child[0] &&
       first->child[0]->kind == NODE_COMPUTED_KEY) ||
      node_is_member(node_without_parentheses(target_of(first)))) {
    start_effect(steps, pattern);
    print(printer, pattern, "%h(%s)", HELPER_NOT_NULLISH, object);
  }
  Text taken = {0};
  bool has_rest = first && pattern->child[pattern->count - 1]->kind == NODE_REST;
  node_each_child (property, pattern) {
    if (property->kind == NODE_PROPERTY) {
      bind_property(steps, property, object, has_rest ? &taken : NULL);
      continue;
    }
    const char *rest = join(printer, helper_name(printer->helpers, HELPER_REST), "(", object, ", [",
                            text_finish(printer->arena, &taken), "])");
    bind(steps, property->child[0], (Value){.text = rest});
  }
}

static bool is_in_try(const Node *node) {
  for (; node->parent && !node_is_function(node); node = node->parent) {
    if (node->kind == NODE_TRY) return true;
  }
  return false;
}

// Whether nothing can tell that all items are read before any is assigned: not the iterator, nor
// code that runs after it has thrown.
static bool can_take_at_once(Node *array) {
  for (uint32_t i = 0; i < array->count; i++) {
    if (!array->child[i]) return false;
    const Node *target = target_of(array->child[i]);
    const Binding *binding = target->kind == NODE_IDENTIFIER ? binding_of(target) : NULL;
    if (!binding) return false;
    bool is_new = target == binding->identifier && binding->kind != BINDING_VAR &&
                  binding->kind != BINDING_FUNCTION;
    if (is_new ? variable_of(binding) && variable_of(binding)->may_be_unset
               : binding->captured || !binding->scope->outer || is_in_try(array))
      return false;
  }
  return !may_throw_inside(array);
}

static void bind_taken_items(Steps *steps, Node *array, const Value *value) {
  Printer *printer = steps->printer;
  bool has_rest = array->count && array->child[array->count - 1]->kind == NODE_REST;
  const char *items = start_store(steps, array);
  print(printer, array, "%h(", HELPER_TAKE);
  print_value(printer, array, value);
  print(printer, array, has_rest ? ", 1 / 0)" : ", %d)", array->count);
  node_each_child (element, array) {
    const char *index = number_text(printer, element->index);
    if (element->kind == NODE_REST) {
      const char *rest =
          join(printer, helper_name(printer->helpers, HELPER_SLICE), "(", items, ", ", index, ")");
      bind(steps, element->child[0], (Value){.text = rest});
    } else {
      bind(steps, element,
           (Value){.text = join(printer, items, "[", index, "]"), .repeatable = false});
    }
  }
}

static void bind_stepped_items(Steps *steps, Node *array, const Value *value) {
  Printer *printer = steps->printer;
  const char *each = start_store(steps, array);
  print(printer, array, "%h(", HELPER_EACH);
  print_value(printer, array, value);
  print(printer, array, ")");
  if (may_throw_inside(array))
    vec_push(printer->arena, &lowering_of(printer)->open_iterators,
             (OpenIterator){each, printer->frame, suspends(array)});
  for (uint32_t i = 0; i < array->count; i++) {
    Node *element = array->child[i];
    if (!element) {
      start_effect(steps, array);
      print(printer, array, "%s.step(true)", each);
    } else if (element->kind == NODE_REST) {
      bind(steps, element->child[0], (Value){.text = join(printer, each, ".rest()")});
      return;
    } else {
      bind(steps, element, (Value){.text = join(printer, each, ".take()")});
    }
  }
  start_effect(steps, array);
  print(printer, array, "%s.close()", each);
}

static void bind_target(Steps *steps, Node *target, const Value *value) {
  start_step(steps, target);
  if (steps->declares) {
    print_declared_target(steps->printer, target);
  } else {
    print(steps->printer, target, "%n = ", target);
  }
  print_value(steps->printer, target, value);
}

static void bind(Steps *steps, Node *element, Value value) {
  Printer *printer = steps->printer;
  Node *target = element->kind == NODE_DEFAULT ? element->child[0] : element;
  if (element->kind == NODE_DEFAULT) value.fallback = element->child[1];
  if (!is_lowered_pattern(target)) {
    bind_target(steps, target, &value);
    return;
  }
  if (!descend(printer, target)) return;
  if (target->kind == NODE_OBJECT_PATTERN) {
    bind_object(steps, target, &value);
  } else {
    (can_take_at_once(target) ? bind_taken_items : bind_stepped_items)(steps, target, &value);
  }
  printer->depth--;
}

void add_binding_steps(Steps *steps, Node *element, const char *read, bool repeatable) {
  bind(steps, element, (Value){.text = read, .repeatable = repeatable});
}

void print_binding_statement(Printer *printer, Node *target, const char *keyword,
                             const char *read) {
  Closing closing = open_closing(printer, target);
  bool is_enclosed = !keyword && target->kind != NODE_IDENTIFIER;
  Steps steps = {printer, keyword, keyword ? join(printer, keyword, " ") : is_enclosed ? "(" : ""};
  add_binding_steps(&steps, target, read, false);
  print(printer, target, is_enclosed ? ");" : ";");
  close_closing(printer, closing, target);
  print(printer, target, " ");
}

static bool is_value_used(const Node *node) {
  const Node *user = node_with_parentheses((Node *)node), *parent = user->parent;
  if (parent->kind == NODE_SEQUENCE) return user->index + 1 == parent->count;
  return parent->kind != NODE_EXPRESSION_STATEMENT &&
         !(parent->kind == NODE_FOR && user->index != 1);
}

Precedence print_destructuring(Printer *printer, Node *node) {
  Steps steps = {printer, node->kind == NODE_DECLARATOR, ""};
  Value value = {.node = node->child[1]};
  keep_name(printer, value.node);
  if (node->kind == NODE_DECLARATOR || !is_value_used(node)) {
    bind(&steps, node->child[0], value);
    return steps.declares ? BINDS_TIGHT : BINDS_SEQUENCE;
  }
  const char *result = start_store(&steps, node);
  print_value(printer, node, &value);
  add_binding_steps(&steps, node->child[0], result, true);
  print(printer, node, ", %s", result);
  return BINDS_SEQUENCE;
}

Closing open_closing(Printer *printer, const Node *origin) {
  return (Closing){open_hole(printer, origin->start), lowering_of(printer)->open_iterators.count};
}

bool needs_try(Printer *printer, Closing closing) {
  const OpenIterators *open = &lowering_of(printer)->open_iterators;
  for (uint32_t i = closing.first; i < open->count; i++) {
    if (open->items[i].frame == printer->frame) return true;
  }
  return false;
}

// Ends a `try` with a `catch` that closes the iterators, inner ones first. False if there are none.
static bool print_abandoning(Printer *printer, Closing closing, const Node *end) {
  const OpenIterators *open = &lowering_of(printer)->open_iterators;
  uint32_t count = 0;
  for (uint32_t i = open->count; i-- > closing.first;) {
    if (open->items[i].frame != printer->frame) continue;
    if (!count++) print(printer, end, " } catch (@error) { ");
    print(printer, end, "%h(%s); ", HELPER_ABANDON, open->items[i].name);
  }
  if (count) print(printer, end, "throw @error; }");
  return count;
}

// A generator may also be told to return while a default suspends. Closing one may then throw.
void close_closing(Printer *printer, Closing closing, const Node *origin) {
  OpenIterators *open = &lowering_of(printer)->open_iterators;
  const Node *end = &(Node){.start = origin->end - 1};
  if (print_abandoning(printer, closing, end)) fill_hole(printer, closing.hole, "try { ");
  uint32_t count = 0, hole = 0;
  for (uint32_t i = open->count; i-- > closing.first;) {
    OpenIterator iterator = open->items[i];
    if (iterator.frame != printer->frame || !iterator.suspends) continue;
    if (!count++) {
      print(printer, end, " finally {");
      hole = open_hole(printer, end->start);
    }
    print(printer, end, " if (%s) %s.close();", iterator.name, iterator.name);
  }
  if (count > 1 && print_abandoning(printer, closing, end)) fill_hole(printer, hole, " try {");
  if (count) print(printer, end, " }");
  open->count = closing.first;
}

Precedence print_closing(Printer *printer, Node *statement) {
  Closing closing = open_closing(printer, statement);
  print(printer, statement, "%n", statement);
  close_closing(printer, closing, statement);
  return BINDS_TIGHT;
}
