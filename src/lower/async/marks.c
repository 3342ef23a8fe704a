// before:  export async function f() {}
//          class A { async m() {} }
// after:   var t = tie(mark(f, _f)); export function f() {...}
//          class A { m() {...} } methods(A, [mark, "m"]);
//
// `f` uses `t`, and `t` uses `f`, so a bundler keeps both or drops both.
#include "lower/async/marks.h"

#include "lower/async/shapes.h"
#include "lower/mangling.h"
#include "lower/names.h"
#include "lower/parameters.h"
#include "lower/variables/variables.h"
#include "syntax/literals.h"
#include "syntax/skim/calls.h"

static bool is_callee(Node *node) {
  node = node_with_parentheses(node);
  return node->index == 0 && node->parent->kind == NODE_CALL;
}

static bool is_only_called(Printer *printer, const Node *name, const Node *declaration) {
  const Binding *binding = binding_of(name);
  const Scope *scope = binding->scope;
  const Closure *closure = closure_of(scope);
  if (declaration->parent->kind == NODE_EXPORT || declaration->parent->kind == NODE_EXPORT_DEFAULT)
    return false;
  uint32_t calls = 0;
  if (closure->is_whole) {
    if (scope->closure->evals.count) return false;
    for (const Reference *use = binding->references; use; use = use->next) {
      if (use->identifier == name) continue;
      if (!is_callee(use->identifier)) return false;
      calls++;
    }
  } else if (!count_calls(printer->unit, scope->node, name, &calls)) {
    return false;
  }
  // A script's function that it never calls is there for other scripts.
  return calls || !has_global_variables(printer, closure);
}

static bool is_private_and_only_called(Printer *printer, const Node *method) {
  uint32_t calls;
  const Node *key = method->child[MEMBER_KEY];
  return key->kind == NODE_PRIVATE_NAME && count_calls(printer->unit, method->parent, key, &calls);
}

bool may_be_seen(Printer *printer, const Closure *closure) {
  Node *function = closure->scope->node, *name = function->child[FUNCTION_NAME];
  if (node_is_method_value(function)) {
    return !function->parent->child[MEMBER_DECORATORS] &&
           !is_private_and_only_called(printer, function->parent);
  }
  // The runtime's mark also gives the name in traces, and the original text.
  if (runs_on_host(printer, closure)) return true;
  if (function->flags & FLAG_DECLARATION) return !name || !is_only_called(printer, name, function);
  if (name && binding_of(name) && !is_only_called(printer, name, function)) return true;
  if (is_callee(function)) return false;
  const Node *declarator = node_with_parentheses(function)->parent;
  return declarator->kind != NODE_DECLARATOR || declarator->child[0]->kind != NODE_IDENTIFIER ||
         !is_only_called(printer, declarator->child[0], declarator->parent);
}

Helper marker_of(const Closure *closure) {
  if (closure->kind == KIND_GENERATOR) return HELPER_MARK_GENERATOR;
  if (closure->kind == KIND_ASYNC_GENERATOR) return HELPER_MARK_ASYNC_GENERATOR;
  return HELPER_MARK;
}

const char *true_name(Printer *printer, Node *function) {
  const Node *own = function->child[FUNCTION_NAME],
             *namer = own ? own : namer_of(printer, function);
  return namer ? key_value(printer, namer) : "\"\"";
}

static bool is_module_top(const Closure *closure) {
  return !closure->scope->outer && closure->scope->node->flags & FLAG_MODULE && !closure->kind;
}

void print_pure_comment(Printer *printer, const Closure *closure, const Node *origin) {
  if (is_module_top(closure)) print(printer, origin, "/* %@__PURE__ */ ");
}

// A statement that only marks. In a module, `function` is made to use it.
static void open_mark_statement(Printer *printer, const Node *origin, Closure *function,
                                bool ties) {
  if (!ties) return;
  print(printer, origin, "var %s = /* %@__PURE__ */ %h(/* %@__PURE__ */ ", function->plan->tie,
        HELPER_TIE);
}

static bool stands_at_module_top(const Node *declaration) {
  const Node *list = declaration->parent;
  if (list->kind == NODE_EXPORT || list->kind == NODE_EXPORT_DEFAULT) list = list->parent;
  return list->kind == NODE_PROGRAM && is_module_top(closure_of(list->data));
}

bool is_marked_at_uses(const Binding *binding) {
  const Closure *function = binding->function ? closure_of(binding->function->data) : NULL;
  return function && function->kind && function->plan->is_marked && !binding->assigned &&
         binding->scope->node->kind == NODE_SWITCH && !is_moved_function(binding->function);
}

void plan_declaration_mark(Printer *printer, Closure *closure) {
  Node *function = closure->scope->node, *list = function->parent;
  if (!closure->plan->is_marked || list->kind == NODE_CASE) return;
  if (stands_at_module_top(function)) closure->plan->tie = fresh_name(printer, "");
  if (list->kind == NODE_BLOCK) claim(list, RULE_SCOPE);
}

static void print_mark(Printer *printer, const Node *origin, Closure *closure, Helper marker) {
  const AsyncPlan *plan = plan_of(printer, closure);
  bool has_body = plan->shape == SHAPE_SIBLING;
  print(printer, origin, "%h(%s", marker, plan->name);
  if (has_body || plan->loses_name)
    print(printer, origin, ", %s", has_body ? plan->body : "void 0");
  if (plan->loses_name) print(printer, origin, ", %s", true_name(printer, closure->scope->node));
  print(printer, origin, ")");
}

// The commonest declarations have their name and their parameters in their own text, so a smaller
// helper will do. Its result serves as the tie.
static Helper declaration_marker(Printer *printer, Closure *closure) {
  const AsyncPlan *plan = plan_of(printer, closure);
  Helper marker = marker_of(closure);
  if (marker != HELPER_MARK || plan->loses_name || runs_on_host(printer, closure) ||
      may_read_constructor(printer->unit) ||
      !(closure->lowers_parameters || has_simple_parameters(closure->scope->node)))
    return marker;
  if (plan->shape == SHAPE_SIBLING) return HELPER_MARK_DECLARATION;
  return lowers_to_machines(printer->unit) ? HELPER_MARK_MACHINE : marker;
}

void print_declaration_mark(Printer *printer, Node *function) {
  Closure *closure = closure_of(function->data);
  if (!closure->kind || !closure->plan->is_marked || is_moved_function(function)) return;
  Helper marker = declaration_marker(printer, closure);
  const char *tie = closure->plan->tie;
  bool calls_tie = tie && marker == marker_of(closure);
  if (tie && !calls_tie) print(printer, function, "var %s = /* %@__PURE__ */ ", tie);
  open_mark_statement(printer, function, closure, calls_tie);
  print_mark(printer, function, closure, marker);
  print(printer, function, calls_tie ? "); " : "; ");
}

void print_marked_use(Printer *printer, Node *identifier) {
  Closure *closure = closure_of(binding_of(identifier)->function->data);
  print_mark(printer, identifier, closure, marker_of(closure));
}

static const Node *members_of(const Node *holder) {
  return holder->kind == NODE_CLASS ? holder->child[CLASS_BODY] : holder;
}

static Closure *marked_method(const Node *member) {
  Closure *closure =
      member->kind == NODE_METHOD ? closure_of(member->child[MEMBER_VALUE]->data) : NULL;
  return closure && closure->kind && closure->plan->is_marked && !closure->plan->is_property
             ? closure
             : NULL;
}

static bool is_private(const Node *member) {
  return member->child[MEMBER_KEY]->kind == NODE_PRIVATE_NAME;
}

// The key of a member that defines a property with a value before the marks are made.
static Node *defined_key(const Node *member) {
  if (member->kind == NODE_PROPERTY) return member_key(member);
  if (member->kind != NODE_METHOD || member->op != METHOD_PLAIN) return NULL;
  return is_private(member) ? NULL : member->child[MEMBER_KEY];
}

typedef void VisitKey(Printer *printer, Node *key, const Closure *method, void *context);

// Visits the marked methods of one side of `holder`, and the later members that may replace one.
// A spread stands for its keys.
static void each_listed_key(Printer *printer, const Node *holder, bool own, VisitKey *visit,
                            void *context) {
  Map names = {0};
  bool has_dynamic_key = false;
  node_each_child (member, members_of(holder)) {
    if (own && member->kind == NODE_SPREAD && names.count) visit(printer, member, NULL, context);
    Node *key = defined_key(member);
    if (!key || own != (holder->kind == NODE_OBJECT || member->flags & FLAG_STATIC)) continue;
    const Closure *method = marked_method(member);
    if (!method && !names.count) continue;
    bool is_dynamic = is_dynamic_key(printer, key);
    Slice name = key->kind == NODE_COMPUTED_KEY ? node_text(printer->source, key->child[0])
                                                : key_name(printer->arena, printer->source, key);
    if (method) map_put(printer->arena, &names, name, key);
    has_dynamic_key |= method && is_dynamic;
    if (is_dynamic || has_dynamic_key || map_get(&names, name))
      visit(printer, key, method, context);
  }
}

static void save_listed_key(Printer *printer, Node *key, const Closure *method, void *context) {
  (void)method, (void)context;
  save_key(printer, key);
}

// Code that may look at the methods while the class is defined.
static bool runs_with_class(const Node *member) {
  if (member->kind == NODE_STATIC_BLOCK) return true;
  const Node *value = member->flags & FLAG_STATIC ? member->child[MEMBER_VALUE] : NULL;
  if (!value || member->kind != NODE_FIELD) return false;
  // As an argument, a class would have no name for its fields to read.
  return value->kind == NODE_CALL || value->kind == NODE_NEW || value->kind == NODE_INDEX ||
         !member->parent->parent->child[CLASS_NAME];
}

static bool is_marked_inside(const Printer *printer, const Node *holder) {
  if (holder->kind != NODE_CLASS || lacks(printer, FEATURE_CLASS_FIELDS)) return false;
  node_each_child (member, members_of(holder)) {
    if (runs_with_class(member) || (marked_method(member) && is_private(member))) return true;
  }
  return holder->child[CLASS_DECORATORS];
}

static Closure *first_marked_method(const Node *holder) {
  node_each_child (member, members_of(holder)) {
    if (marked_method(member)) return marked_method(member);
  }
  return NULL;
}

// A class declaration that stays one cannot be an argument.
static bool is_marked_after(const Node *holder) {
  return holder->flags & FLAG_DECLARATION && holder->child[CLASS_NAME] && !is_moved_class(holder);
}

void plan_method_marks(Printer *printer, Node *holder) {
  if (!has_mark(holder, MARK_EDITED) || !first_marked_method(holder)) return;
  each_listed_key(printer, holder, false, save_listed_key, NULL);
  each_listed_key(printer, holder, true, save_listed_key, NULL);
  claim(holder, RULE_METHOD_MARKS);
  Node *namer = is_anonymous_function(holder) ? namer_of(printer, holder) : NULL;
  if (namer && !is_marked_inside(printer, holder)) save_key(printer, namer);
}

typedef struct {
  Text text;
  const char *marker;  // the one that the last key was listed under
  bool has_spread;
} KeyList;

static void list_key(Printer *printer, Node *key, const Closure *method, void *context) {
  KeyList *list = context;
  const char *marker = method ? helper_name(printer->helpers, marker_of(method)) : "null";
  if (list->marker) text_add(printer->arena, &list->text, ", ");
  if (!list->marker || strcmp(marker, list->marker) != 0)
    text_add(printer->arena, &list->text, join(printer, marker, ", "));
  list->marker = marker;
  if (key->kind == NODE_SPREAD) {
    list->has_spread = true;
    text_add(printer->arena, &list->text,
             join(printer, helper_name(printer->helpers, HELPER_KEYS_OF), "(", key->data, ")"));
    return;
  }
  if (key->kind == NODE_NAME || key->kind == NODE_IDENTIFIER)
    text_add(printer->arena, &list->text, key_annotation(node_text(printer->source, key)));
  text_add(printer->arena, &list->text, key_value(printer, key));
}

// `, [the prototype's keys], [own keys], name)`
static const char *listed_keys(Printer *printer, const Node *holder, const char *name) {
  KeyList inherited = {0}, own = {0};
  each_listed_key(printer, holder, false, list_key, &inherited);
  each_listed_key(printer, holder, true, list_key, &own);
  const char *text = join(printer, ", [", text_finish(printer->arena, &inherited.text), "]");
  if (own.marker || name)
    text = join(printer, text, own.has_spread ? ", [].concat(" : ", [",
                text_finish(printer->arena, &own.text), own.has_spread ? ")" : "]");
  return join(printer, text, name ? ", " : "", name ? name : "", ")");
}

void print_method_marks(Printer *printer, const Node *class, const char *name) {
  print(printer, class, " %h(%s%s;", HELPER_METHODS, name, listed_keys(printer, class, NULL));
}

// A private field is the one member that runs first and that no other code can see.
static Precedence print_marks_inside(Printer *printer, Node *class) {
  Node *body = class->child[CLASS_BODY];
  print(printer, class, "%r%r", class, class->start, body->start, body, body->start,
        body->start + 1);
  print(printer, body, " static #@ = %h(this%s;", HELPER_METHODS,
        listed_keys(printer, class, NULL));
  node_each_child (member, body) {
    const Closure *method = marked_method(member);
    if (!method || !is_private(member)) continue;
    print(printer, member, " %s#%s = %h(this.%s);", member->flags & FLAG_STATIC ? "static " : "",
          fresh_name(printer, ""), marker_of(method), text_of(printer, member->child[MEMBER_KEY]));
  }
  print_part(printer, body, body->start + 1, body->end);
  return BINDS_TIGHT;
}

Precedence print_with_method_marks(Printer *printer, Node *holder) {
  if (is_marked_inside(printer, holder)) return print_marks_inside(printer, holder);
  const Node *end = &(Node){.start = holder->end - 1};
  if (is_marked_after(holder)) {
    Closure *first = first_marked_method(holder);
    bool ties = stands_at_module_top(holder);
    if (ties) first->plan->tie = fresh_name(printer, "");
    print(printer, holder, "%n ", holder);
    open_mark_statement(printer, end, first, ties);
    print(printer, end, "%h(%s%s%s", HELPER_METHODS, text_of(printer, holder->child[CLASS_NAME]),
          listed_keys(printer, holder, NULL), ties ? ");" : ";");
    return BINDS_TIGHT;
  }
  const Node *namer = is_anonymous_function(holder) ? namer_of(printer, holder) : NULL;
  print_pure_comment(printer, closure_around(holder), holder);
  print(printer, holder, "%h(%e", HELPER_METHODS, holder);
  print(printer, end, "%s", listed_keys(printer, holder, namer ? key_value(printer, namer) : NULL));
  if (holder->flags & FLAG_DECLARATION && !holder->child[CLASS_NAME]) print(printer, end, ";");
  return BINDS_CALL;
}
