// Matching each function of the source with what it became, through the position table.
#include <stdlib.h>

#include "bind/scopes.h"
#include "inspect/states.h"
#include "inspect/tokens.h"
#include "syntax/parse.h"
#include "syntax/source_kind.h"
#include "target/target.h"

typedef struct {
  UnwaitInspection inspection;  // first, so that the caller's pointer is ours
  Arena arena;
  Slice source;
  Vec(UnwaitFunction) functions;
  Listings listings;
  uint32_t *owners;  // by source offset: the innermost function there, plus one
} Job;

static Node *key_of(const Node *function) {
  const Node *parent = function->parent;
  if (function->kind == NODE_FUNCTION && function->child[FUNCTION_NAME]) {
    return function->child[FUNCTION_NAME];
  }
  switch (parent->kind) {
    case NODE_METHOD:
    case NODE_FIELD: return parent->child[MEMBER_KEY];
    case NODE_PROPERTY:
    case NODE_DECLARATOR:
    case NODE_DEFAULT: return parent->child[0];
    case NODE_ASSIGN:
      return parent->child[0]->kind == NODE_MEMBER ? parent->child[0]->child[1] : parent->child[0];
    default: return NULL;
  }
}

static const char *name_of(Job *job, const Node *key) {
  if (!key || key->kind >= NODE_ARRAY_PATTERN) return "";
  Slice name = key->kind == NODE_STRING ? node_key_name(&job->arena, job->source, key)
                                        : node_text(job->source, key);
  return arena_printf(&job->arena, "%.*s", SLICE_ARG(name));
}

static UnwaitFunction describe(Job *job, const Node *function) {
  bool is_method = node_is_method_value(function);
  const Node *whole = is_method ? function->parent : function, *holder = function->parent->parent;
  bool is_in_class = holder && holder->kind == NODE_CLASS_BODY;
  const char *shape = is_method ? "method" : function->kind == NODE_ARROW ? "arrow" : "function";
  bool is_default = function->parent->kind == NODE_EXPORT_DEFAULT && !key_of(function);
  return (UnwaitFunction){
      .name = is_default ? "default" : name_of(job, key_of(function)),
      .owner = name_of(job, is_in_class ? holder->parent->child[CLASS_NAME] : NULL),
      .kind = arena_printf(&job->arena, "%s%s%s", function->flags & FLAG_ASYNC ? "async " : "",
                           function->flags & FLAG_GENERATOR ? "generator " : "", shape),
      .line = token_at(&job->inspection.source, whole->start)->line,
      .source = {whole->start, whole->end},
  };
}

static void find_functions(Job *job, Node *program, unsigned flags) {
  job->owners = arena_new(&job->arena, uint32_t, job->source.length + 1);
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    if (walk.leaving || !node_is_function(walk.node) || !(walk.node->flags & flags)) continue;
    vec_push(&job->arena, &job->functions, describe(job, walk.node));
    UnwaitRange range = vec_last(&job->functions).source;
    for (uint32_t at = range.start; at < range.end; at++) job->owners[at] = job->functions.count;
  }
}

static uint32_t owner_at(const Job *job, uint32_t code_offset) {
  uint32_t offset = unwait_source_offset(job->inspection.result, code_offset);
  return offset <= job->source.length ? job->owners[offset] : 0;
}

// With the calls of helpers, or the head of the method, that stand around it.
static const Node *with_wrappers(const Job *job, const Node *node, uint32_t owner) {
  if (node_is_method_value(node)) return node->parent;
  while (node->parent->kind == NODE_ARGUMENTS) {
    const Node *call = node->parent->parent;
    bool is_new = token_at(&job->inspection.code, call->start)->is_new;
    if (!is_new || owner_at(job, call->start) != owner) break;
    node = call;
  }
  return node;
}

static uint32_t match_function(Job *job, Node *node, uint32_t outer_owner) {
  uint32_t owner = owner_at(job, node->child[FUNCTION_PARAMETERS]->start);
  if (!owner || owner == outer_owner) return owner;
  const Node *whole = with_wrappers(job, node, owner);
  UnwaitRange *range = &job->functions.items[owner - 1].code;
  *range = (UnwaitRange){range->end ? range->start : whole->start, whole->end};
  return owner;
}

static void match_functions(Job *job, Node *program) {
  Offsets owners = {0};  // of the functions around the walk
  vec_push(&job->arena, &owners, 0);
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    if (!node_is_function(walk.node)) continue;
    if (walk.leaving) {
      owners.count--;
    } else {
      uint32_t owner = match_function(job, walk.node, vec_last(&owners));
      vec_push(&job->arena, &owners, owner);
    }
  }
}

static void add_states(Job *job, Unit *code, Node *program) {
  bind_program(code, program);
  vec_each (listing, &job->listings.all) {
    if (!node_is_function(listing->function)) continue;
    Node *step = step_function(program, listing);
    const Node *around = scope_around(step->parent)->closure->node;
    uint32_t owner = owner_at(job, around->child[FUNCTION_PARAMETERS]->start);
    if (owner)
      describe_states(&job->arena, &job->inspection.code, step, listing,
                      &job->functions.items[owner - 1]);
  }
}

// A function that never suspends is its own only state.
static void add_single_states(Job *job) {
  vec_each (function, &job->functions) {
    if (function->state_count) continue;
    UnwaitState *state = arena_new(&job->arena, UnwaitState, 1);
    *state = (UnwaitState){1, function->line, function->code, .may_return = true};
    function->states = state;
    function->state_count = 1;
  }
}

static void inspect(Job *job, const UnwaitOptions *options) {
  UnwaitInspection *inspection = &job->inspection;
  const UnwaitResult *result = inspection->result;
  Unit source_unit = {.arena = &job->arena, .options = options}, code_unit = source_unit;
  if (!accept_source(&source_unit, job->source.data, job->source.length) ||
      !accept_target(&source_unit) || !accept_source(&code_unit, result->code, result->length))
    return;
  code_unit.language = LANGUAGE_JAVASCRIPT;
  Node *source = parse_source(&source_unit), *code = parse_source(&code_unit);
  if (!source || !code) return;
  inspection->source = list_source(&job->arena, job->source, source);
  inspection->code = list_code(&job->arena, result, code, &inspection->source);
  find_functions(
      job, source,
      FLAG_ASYNC |
          (options->generators || lowers_plain_generators(&source_unit) ? FLAG_GENERATOR : 0));
  match_functions(job, code);
  if (job->listings.all.count) add_states(job, &code_unit, code);
  if (lowers_to_machines(&source_unit)) add_single_states(job);
  inspection->functions = job->functions.items;
  inspection->function_count = job->functions.count;
}

UnwaitInspection *unwait_inspect(const char *source, size_t length, const UnwaitOptions *options) {
  UnwaitOptions whole = options ? *options : (UnwaitOptions){0};
  whole.parse = UNWAIT_PARSE_WHOLE;
  whole.positions = true;
  Job *volatile job = calloc(1, sizeof(Job));
  if (!job) return NULL;
  jmp_buf out_of_memory;
  job->inspection.result = lower_with_listings(source, length, &whole, &job->listings);
  if (setjmp(out_of_memory) || !job->inspection.result) {
    unwait_inspection_free(&job->inspection);
    return NULL;
  }
  job->arena.out_of_memory = &out_of_memory;
  job->source = (Slice){source, (uint32_t)length};
  if (job->inspection.result->code) inspect(job, &whole);
  job->arena.out_of_memory = NULL;
  return &job->inspection;
}

void unwait_inspection_free(UnwaitInspection *inspection) {
  if (!inspection) return;
  unwait_result_free((UnwaitResult *)inspection->result);
  arena_release(&((Job *)inspection)->arena);
  free(inspection);
}
