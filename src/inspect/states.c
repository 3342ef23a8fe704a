#include "inspect/states.h"

#include <stdlib.h>

#include "base/map.h"
#include "inspect/tokens.h"

typedef uint64_t Bits;  // of variables
enum { BITS = 64 };

typedef struct {
  uint32_t on_throw, on_return;
} Handlers;

typedef struct {
  uint32_t state;
  Bits *written;  // for certain, by the time that control leaves this way
} Exit;

typedef struct {
  Node *node;  // the `case`
  Handlers handlers;
  bool is_reached, is_resumed, may_return;
  Vec(UnwaitEdge) edges;
  Vec(Exit) exits;
  Bits *live;  // may be read, from its start on, before it is written
} State;

typedef struct {
  Arena *arena;
  const UnwaitListing *listing;
  Slice code;
  Slice state_name, machine_name;
  Map indices;  // of the variables, plus one
  Vec(const char *) variables;
  uint32_t words;  // in a set of them
  Vec(State) states;
  Vec(uint32_t) unread;
  Bits *written, *pending;  // in the state being read; in the statement being read
} Reader;

static Slice text_of(const UnwaitListing *code) {
  return (Slice){code->text, code->tokens[code->token_count - 1].range.end};
}

bool is_step_function(const UnwaitListing *code, const Node *function) {
  const Node *arguments = function->parent;
  if (arguments->kind != NODE_ARGUMENTS || function->index != 0) return false;
  const Node *callee = arguments->parent->child[0];
  return token_at(code, callee->start)->is_new &&
         slice_ends_with(node_text(text_of(code), callee), "machine");
}

static Bits *bits_new(const Reader *reader) {
  return arena_new(reader->arena, Bits, reader->words + 1);
}

static bool bits_have(const Bits *bits, uint32_t index) {
  return bits[index / BITS] >> index % BITS & 1;
}

static void bits_add(Bits *bits, uint32_t index) {
  bits[index / BITS] |= (Bits)1 << index % BITS;
}

static void declare(Reader *reader, Node *declaration) {
  for (Node *name = NULL; (name = node_next_binding(declaration, name));) {
    Slice text = node_text(reader->code, name);
    if (map_get(&reader->indices, text)) continue;
    vec_push(reader->arena, &reader->variables,
             arena_printf(reader->arena, "%.*s", SLICE_ARG(text)));
    map_put(reader->arena, &reader->indices, text, (void *)(uintptr_t)reader->variables.count);
  }
}

// A large machine has its states in the inner of two levels of `switch`.
static void find_cases(Reader *reader, Node *step) {
  for (Walk walk = walk_start(step); walk.node; walk_next(&walk)) {
    Node *node = walk.node;
    if (walk.leaving || node->kind != NODE_CASE) continue;
    const Node *subject = node->parent->child[0];
    if (!slice_equals(node_text(reader->code, subject), reader->state_name)) continue;
    vec_push(reader->arena, &reader->states, (State){node, .live = bits_new(reader)});
    walk_skip(&walk);
  }
}

static void add_edge(Reader *reader, State *from, UnwaitEdgeKind kind, uint32_t number) {
  if (number == 0 || number > reader->states.count) return;
  vec_each (edge, &from->edges) {
    if (edge->kind == kind && edge->state == number && kind >= UNWAIT_EDGE_CATCH) return;
  }
  Bits *written = memcpy(bits_new(reader), reader->written, reader->words * sizeof(Bits));
  vec_push(reader->arena, &from->exits, (Exit){number, written});
  vec_each (edge, &from->edges) {
    if (edge->kind == kind && edge->state == number) return;
  }
  vec_push(reader->arena, &from->edges, (UnwaitEdge){kind, number});
  State *to = &reader->states.items[number - 1];
  to->is_resumed |= kind == UNWAIT_EDGE_RESUME;
  if (to->is_reached) return;
  to->is_reached = true;
  to->handlers = from->handlers;
  vec_push(reader->arena, &reader->unread, number - 1);
}

// Whether `node` assigns `m.property`, or the state if `property` is NULL.
static bool assigns(const Reader *reader, const Node *node, const char *property) {
  if (node->kind != NODE_ASSIGN) return false;
  const Node *target = node->child[0];
  if (!property) return slice_equals(node_text(reader->code, target), reader->state_name);
  return target->kind == NODE_MEMBER &&
         slice_equals(node_text(reader->code, target->child[0]), reader->machine_name) &&
         slice_is(node_text(reader->code, target->child[1]), property);
}

static uint32_t number_assigned(const Reader *reader, const Node *node) {
  while (node->kind == NODE_ASSIGN) node = node->child[1];
  return (uint32_t)strtoul(reader->code.data + node->start, NULL, 10);
}

static bool read_handlers(const Reader *reader, State *state, const Node *statement) {
  if (statement->kind != NODE_EXPRESSION_STATEMENT) return false;
  bool sets_some = false;
  for (const Node *node = statement->child[0]; node->kind == NODE_ASSIGN; node = node->child[1]) {
    bool on_throw = assigns(reader, node, "catch");
    if (!on_throw && !assigns(reader, node, "finally")) break;
    *(on_throw ? &state->handlers.on_throw : &state->handlers.on_return) =
        number_assigned(reader, node);
    sets_some = true;
  }
  return sets_some;
}

// Whether the assignment is sure to happen once its statement runs.
static bool is_unconditional(const Node *target, const Node *statement) {
  for (const Node *node = target->parent; node != statement; node = node->parent) {
    bool passes = node->kind == NODE_ASSIGN || node->kind == NODE_PARENTHESIZED ||
                  node->kind == NODE_SEQUENCE || node->kind == NODE_PROPERTY ||
                  node->kind >= NODE_ARRAY_PATTERN;
    if (!passes) return false;
  }
  return true;
}

static void read_identifier(Reader *reader, State *state, const Node *node, const Node *statement) {
  uint32_t index = (uint32_t)(uintptr_t)map_get(&reader->indices, node_text(reader->code, node));
  if (index-- == 0 || node->flags & FLAG_BINDING) return;
  const Node *parent = node->parent;
  bool updates = parent->kind == NODE_UPDATE || (parent->kind == NODE_ASSIGN && parent->op);
  if (!(node->flags & FLAG_ASSIGNED) || updates) {
    if (!bits_have(reader->written, index)) bits_add(state->live, index);
  } else if (is_unconditional(node, statement)) {
    bits_add(reader->pending, index);
  }
}

static bool follows_suspension(const Reader *reader, const Node *statement) {
  const Node *before = statement->index ? statement->parent->child[statement->index - 1] : NULL;
  return before && before->kind == NODE_EXPRESSION_STATEMENT &&
         assigns(reader, before->child[0], "resume");
}

static void read_transfer(Reader *reader, State *state, const Node *node) {
  if (assigns(reader, node, NULL)) {
    add_edge(reader, state, UNWAIT_EDGE_NEXT, number_assigned(reader, node));
  } else if (assigns(reader, node, "resume")) {
    add_edge(reader, state, UNWAIT_EDGE_RESUME, number_assigned(reader, node));
  } else if (node->kind == NODE_RETURN && !follows_suspension(reader, node)) {
    state->may_return |= !state->handlers.on_return;
  }
}

static void read_statement(Reader *reader, State *state, Node *statement) {
  if (read_handlers(reader, state, statement)) return;
  Handlers handlers = state->handlers;
  if (handlers.on_throw != handlers.on_return) {
    add_edge(reader, state, UNWAIT_EDGE_CATCH, handlers.on_throw);
  }
  add_edge(reader, state, UNWAIT_EDGE_FINALLY, handlers.on_return);
  uint32_t closures = 0;
  for (Walk walk = walk_start(statement); walk.node; walk_next(&walk)) {
    if (node_is_function(walk.node)) closures += walk.leaving ? -1 : 1;
    if (walk.leaving) continue;
    if (walk.node->kind == NODE_IDENTIFIER) read_identifier(reader, state, walk.node, statement);
    if (!closures) read_transfer(reader, state, walk.node);
  }
  for (uint32_t i = 0; i < reader->words; i++) reader->written[i] |= reader->pending[i];
}

static void read_state(Reader *reader, uint32_t index) {
  State *state = &reader->states.items[index];
  reader->written = bits_new(reader);
  reader->pending = bits_new(reader);
  const Node *node = state->node;
  for (uint32_t i = 1; i < node->count; i++) read_statement(reader, state, node->child[i]);
  NodeKind last = node->child[node->count - 1]->kind;
  if (last == NODE_RETURN || last == NODE_THROW || last == NODE_CONTINUE) return;
  state->may_return |= index + 1 == reader->states.count;
  add_edge(reader, state, UNWAIT_EDGE_NEXT, index + 2);
}

static bool take_live_from_successors(const Reader *reader, State *state) {
  bool grew = false;
  vec_each (exit, &state->exits) {
    const Bits *later = reader->states.items[exit->state - 1].live;
    for (uint32_t i = 0; i < reader->words; i++) {
      grew |= (later[i] & ~exit->written[i] & ~state->live[i]) != 0;
      state->live[i] |= later[i] & ~exit->written[i];
    }
  }
  return grew;
}

static void find_live_variables(const Reader *reader) {
  for (bool grew = true; grew;) {
    grew = false;
    for (uint32_t i = reader->states.count; i-- > 0;) {
      grew |= take_live_from_successors(reader, &reader->states.items[i]);
    }
  }
}

// A function that is declared beside the machine may be called from any state.
static Bits *find_captured(Reader *reader, const Node *body) {
  State outside = {.live = bits_new(reader)};
  reader->written = bits_new(reader);
  node_each_child (statement, body) {
    if (statement->kind != NODE_FUNCTION) continue;
    for (Walk walk = walk_start(statement); walk.node; walk_next(&walk)) {
      if (walk.node->kind == NODE_IDENTIFIER)
        read_identifier(reader, &outside, walk.node, statement);
    }
  }
  return outside.live;
}

static UnwaitState describe(const Reader *reader, uint32_t index, const Bits *captured) {
  const State *state = &reader->states.items[index];
  Vec(const char *) kept = {0};
  for (uint32_t i = 0; state->is_resumed && i < reader->variables.count; i++) {
    if (!bits_have(state->live, i) && !bits_have(captured, i)) continue;
    vec_push(reader->arena, &kept, reader->variables.items[i]);
  }
  // Where a suspension resumes, its own line says more than that of the statement after it.
  const Node *node = state->node, *first = node;
  for (uint32_t i = 1; !state->is_resumed && i < node->count && first == node; i++) {
    if (!read_handlers(reader, &(State){0}, node->child[i])) first = node->child[i];
  }
  return (UnwaitState){index + 1,
                       token_at(reader->listing, first->start)->line,
                       {node->start, node->end},
                       state->edges.items,
                       state->edges.count,
                       state->may_return,
                       kept.items,
                       kept.count};
}

static void read_machine(Reader *reader, Node *outer, Node *step) {
  const Node *parameters = step->child[FUNCTION_PARAMETERS];
  reader->state_name = node_text(reader->code, parameters->child[0]);
  reader->machine_name = node_text(reader->code, parameters->child[parameters->count - 1]);
  declare(reader, outer->child[FUNCTION_PARAMETERS]);
  node_each_child (statement, outer->child[FUNCTION_BODY]) {
    if (statement->kind == NODE_VARIABLES) declare(reader, statement);
  }
  reader->words = (reader->variables.count + BITS - 1) / BITS;
  find_cases(reader, step);
  for (uint32_t i = 0; i < reader->states.count; i++) {
    if (reader->states.items[i].is_reached) continue;
    reader->states.items[i].is_reached = true;
    read_state(reader, i);
    while (reader->unread.count) read_state(reader, vec_pop(&reader->unread));
  }
  find_live_variables(reader);
}

void read_states(Arena *arena, const UnwaitListing *code, Node *outer, Node *step,
                 UnwaitFunction *function) {
  if (!step->child[FUNCTION_PARAMETERS]->count) return;
  Reader reader = {arena, code, .code = text_of(code)};
  read_machine(&reader, outer, step);
  UnwaitState *states = arena_new(arena, UnwaitState, reader.states.count);
  const Bits *captured = find_captured(&reader, outer->child[FUNCTION_BODY]);
  for (uint32_t i = 0; i < reader.states.count; i++) states[i] = describe(&reader, i, captured);
  function->states = states;
  function->state_count = reader.states.count;
}
