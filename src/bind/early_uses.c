// A closure cannot run before it is created. If a variable is all that holds it, as with a declared
// function or class, it cannot run before a use of that variable does either.
#include "bind/early_uses.h"

#include <stdlib.h>

typedef struct Holder Holder;

// A variable that holds closures, which is where they can first be reached from.
struct Holder {
  uint32_t reached_at;  // 0 until it is known
  Vec(Holder *) named;  // the holders that its closures use
};

typedef struct {
  uint32_t offset;
  Holder *holder;
} DirectUse;

typedef struct {
  Arena *arena;
  Scope *closure;
  Map holders;  // by the pointer to a variable's identifier, or to a class
  Vec(DirectUse) direct;
} Reach;

static Node *parameter_around(Node *node) {
  while (node->parent->kind != NODE_PARAMETERS) node = node->parent;
  return node;
}

static bool has_dead_zone(const Binding *binding) {
  const Node *owner = binding->scope->node;
  if (binding->kind == BINDING_PARAMETER) return !binding->scope->has_simple_parameters;
  if (binding->kind == BINDING_SELF) return owner->kind == NODE_CLASS;
  return binding->kind >= BINDING_CATCH;
}

// In `const [a, b = a] = list`, `a` is ready for `b` but not for `list`.
static uint32_t ready_in_pattern(const Binding *binding) {
  const Node *declaration = declaration_of(binding->identifier);
  uint32_t end = binding->identifier->end;
  for (const Node *part = binding->identifier; part != declaration; part = part->parent) {
    if (part->kind == NODE_DEFAULT) end = part->end;
  }
  return end;
}

uint32_t ready_at(const Binding *binding) {
  if (!has_dead_zone(binding)) return 0;
  const Node *declaration = declaration_of(binding->identifier);
  if (declaration->kind == NODE_CATCH) return declaration->child[0]->end;
  if (declaration->kind == NODE_PARAMETERS) return parameter_around(binding->identifier)->end;
  if (declaration->kind != NODE_DECLARATOR) return declaration->end;
  const Node *around = declaration->parent->parent;
  bool in_head = declaration->parent->index == 0 && node_is_for_each(around);
  return in_head ? around->child[1]->end : declaration->end;
}

uint32_t ready_until(const Binding *binding) {
  if (binding->scope->node->kind != NODE_SWITCH || !has_dead_zone(binding)) return UINT32_MAX;
  const Node *node = binding->identifier;
  while (node->kind != NODE_CASE) node = node->parent;
  return node->end;
}

uint32_t created_at(const Reference *reference) {
  const Scope *closure = reference->closure;
  if (!closure) return reference->identifier->start;
  return node_is_function_declaration(closure->node) ? closure->outer->node->start
                                                     : closure->node->start;
}

void note_order_of_uses(Binding *binding) {
  uint32_t from = ready_at(binding), until = from ? ready_until(binding) : 0;
  for (const Reference *use = binding->references; from && use; use = use->next) {
    uint32_t at = created_at(use);
    if (use->identifier->flags & FLAG_BINDING || (at >= from && at < until)) continue;
    binding->is_in_doubt = binding->scope->closure->has_doubts = true;
    return;
  }
}

// Whether making the class can call one of its methods, or hand it to other code.
static bool runs_own_code(const Node *class) {
  if (class->child[CLASS_DECORATORS]) return true;
  node_each_child (member, class->child[CLASS_BODY]) {
    if (member->kind == NODE_STATIC_BLOCK || member->child[MEMBER_DECORATORS]) return true;
    if (member->kind != NODE_FIELD || !(member->flags & FLAG_STATIC) || !member->data) continue;
    const Scope *value = member->data, *own = class->data;
    if (value->uses || (own && own->bindings->references)) return true;
  }
  return false;
}

// The variable that alone holds the closure `node` when it is made, or NULL.
static Binding *holding_variable(const Node *node) {
  if (node->kind == NODE_STATIC_BLOCK || (node->kind == NODE_FIELD && node->flags & FLAG_STATIC))
    return NULL;
  for (;; node = node->parent) {
    const Node *parent = node->parent;
    if (node->kind == NODE_CLASS && runs_own_code(node)) return NULL;
    if (node->flags & FLAG_DECLARATION) {
      const Node *name = node->child[node->kind == NODE_CLASS ? CLASS_NAME : FUNCTION_NAME];
      Binding *binding = name ? binding_of(name) : NULL;
      return binding && !binding->escapes ? binding : NULL;
    }
    switch (parent->kind) {
      case NODE_DECLARATOR:
        return parent->child[0]->kind == NODE_IDENTIFIER ? binding_of(parent->child[0]) : NULL;
      case NODE_CLASS:
        if (node->index != CLASS_BODY) return NULL;
        break;
      case NODE_METHOD:
      case NODE_PROPERTY:
      case NODE_CLASS_BODY:
      case NODE_OBJECT:
      case NODE_ARRAY:
      case NODE_PARENTHESIZED: break;
      default: return NULL;
    }
  }
}

static Holder *holder_for(Reach *reach, Binding *binding) {
  Slice key = pointer_key(&binding->identifier);
  Holder *holder = map_get(&reach->holders, key);
  if (holder) return holder;
  holder = arena_new(reach->arena, Holder, 1);
  map_put(reach->arena, &reach->holders, key, holder);
  return holder;
}

// A class remembers the answer for its methods, of which it may have thousands.
static Binding *held_by(Reach *reach, Scope *closure) {
  if (!closure) return NULL;
  const Node *member = node_is_method_value(closure->node) ? closure->node->parent : closure->node;
  bool is_member = member->parent->kind == NODE_CLASS_BODY && member->kind != NODE_STATIC_BLOCK &&
                   !(member->kind == NODE_FIELD && member->flags & FLAG_STATIC);
  if (!is_member) return holding_variable(closure->node);
  Slice key = pointer_key(&member->parent->parent);
  void *known = map_get(&reach->holders, key);
  if (!known) {
    known = holding_variable(closure->node);
    map_put(reach->arena, &reach->holders, key, known = known ? known : reach);
  }
  return known == reach ? NULL : known;
}

// Only a variable with a dead zone, or a function, is sure to be reached through its uses alone.
static bool can_hold(const Reach *reach, const Binding *binding) {
  return binding && binding->scope->closure == reach->closure && !binding->redeclared &&
         (binding->kind >= BINDING_LET || binding->kind == BINDING_FUNCTION ||
          binding->kind == BINDING_VAR) &&
         !binding->scope->repeats && !binding->assigned;
}

static void list_uses(Reach *reach, const Scope *scope) {
  for (Binding *binding = scope->bindings; binding; binding = binding->next) {
    if (!can_hold(reach, binding)) continue;
    Holder *holder = holder_for(reach, binding);
    uint32_t first = UINT32_MAX;
    for (const Reference *use = binding->references; use; use = use->next) {
      const Node *identifier = use->identifier;
      if (identifier->flags & FLAG_BINDING || identifier->parent->kind == NODE_EXPORT_LIST)
        continue;
      Binding *user = held_by(reach, use->closure);
      if (can_hold(reach, user)) {
        Holder *other = holder_for(reach, user);
        vec_push(reach->arena, &other->named, holder);
      } else if (created_at(use) < first) {
        first = created_at(use);
      }
    }
    if (first < UINT32_MAX) vec_push(reach->arena, &reach->direct, (DirectUse){first + 1, holder});
  }
}

static int compare_offsets(const void *a, const void *b) {
  uint32_t first = ((const DirectUse *)a)->offset, second = ((const DirectUse *)b)->offset;
  return (first > second) - (first < second);
}

static void find_when_reached(Reach *reach) {
  list_uses(reach, reach->closure);
  vec_each (block, &reach->closure->blocks) list_uses(reach, *block);
  if (!reach->direct.count) return;
  qsort(reach->direct.items, reach->direct.count, sizeof(DirectUse), compare_offsets);
  Vec(Holder *) pending = {0};
  vec_each (use, &reach->direct) {
    for (vec_push(reach->arena, &pending, use->holder); pending.count;) {
      Holder *holder = vec_pop(&pending);
      if (holder->reached_at) continue;
      holder->reached_at = use->offset;
      vec_each (named, &holder->named) vec_push(reach->arena, &pending, *named);
    }
  }
}

// In `const f = () => f()`, nothing can call the closure before `f` is set.
static bool may_run_early(Reach *reach, const Binding *binding, const Reference *use, bool *known) {
  uint32_t from = ready_at(binding), until = ready_until(binding), at = created_at(use);
  if (at >= from && at < until) return false;
  if (binding->kind == BINDING_SELF) {
    // A class's own name is set before any of its members runs.
    const Node *member = use->closure ? use->closure->node : NULL;
    if (member && node_is_function(member) && node_is_method_value(member)) member = member->parent;
    return !member || member->parent != binding->scope->node->child[CLASS_BODY];
  }
  const Node *declaration = declaration_of(binding->identifier);
  if (!use->closure && at >= ready_in_pattern(binding) && at < until) {
    const Node *pattern = declaration->kind == NODE_PARAMETERS ? NULL : declaration->child[0];
    if (pattern && node_is_pattern(pattern) && at < pattern->end) return false;
  }
  Binding *user = held_by(reach, use->closure);
  if (user == binding && binding->kind >= BINDING_LET) return false;
  if (!can_hold(reach, user) || reach->closure->evals.count || until < UINT32_MAX) return true;
  if (!*known) find_when_reached(reach);
  *known = true;
  uint32_t reached_at = holder_for(reach, user)->reached_at;
  return reached_at && reached_at <= from;
}

static void study_scope(Reach *reach, const Scope *scope, bool *known) {
  for (const Binding *binding = scope->bindings; binding; binding = binding->next) {
    if (!binding->is_in_doubt) continue;
    uint32_t from = ready_at(binding), until = ready_until(binding);
    for (Reference *use = binding->references; from && use; use = use->next) {
      const Node *identifier = use->identifier;
      if (!use->closure && identifier->start >= from && identifier->start < until) continue;
      if (identifier->flags & FLAG_BINDING || identifier->parent->kind == NODE_EXPORT_LIST)
        continue;
      use->may_be_early = may_run_early(reach, binding, use, known);
    }
  }
}

void find_early_uses(Arena *arena, Scope *closure) {
  if (!closure->has_doubts) return;
  Reach reach = {.arena = arena, .closure = closure};
  bool known = false;
  study_scope(&reach, closure, &known);
  vec_each (block, &closure->blocks) study_scope(&reach, *block, &known);
}
