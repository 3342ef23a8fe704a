#include "inspect/states.h"

#include "bind/scopes.h"
#include "inspect/tokens.h"

typedef struct Point Point;
typedef Vec(Point *) Points;

typedef struct {
  Point *point;
  UnwaitEdgeKind kind;
} Way;

typedef Vec(Way) Ways;

typedef struct {
  Point *start;  // its `case`
  uint32_t line, end;
  bool is_resumed, may_return;
  Vec(UnwaitEdge) edges;
  Vec(const char *) kept;
} State;

// A line of the listing that does something, in the graph of the ways that control can take.
struct Point {
  const Line *line;
  State *state;
  Handlers handlers;
  Ways out, in;  // only the ways from points that can be reached are among `in`
  bool is_reached, returns;
  // The last variable of which each holds.
  const char *sets, *needs, *follows_capture;
};

typedef struct {
  Arena *arena;
  const Listing *listing;
  Point *points;
  State *states;
  uint32_t point_count;
  Node *step;  // the function that holds the `switch`
} Graph;

static void find_points(Graph *graph) {
  const Listing *listing = graph->listing;
  graph->points = arena_new(graph->arena, Point, listing->lines.count);
  graph->states = arena_new(graph->arena, State, listing->state_count);
  State *state = NULL;
  Handlers handlers = {0};
  vec_each (line, &listing->lines) {
    Point *point = &graph->points[graph->point_count];
    if (line->kind == LINE_LABEL) handlers = line->label->handlers;
    if (line->kind == LINE_LABEL && line->label->state) {
      state = &graph->states[line->label->state - 1];
      state->start = point;
    }
    if (!state || !line->printed) continue;
    state->end = line->printed[1].offset;
    if (line_is_silent(line)) continue;
    *point = (Point){line, state, .handlers = handlers};
    graph->point_count++;
  }
}

static void add_way(Graph *graph, Point *from, Label *label, UnwaitEdgeKind kind) {
  if (!label) return;
  label = label_resolve(label);
  if (label->ends_function && from->line->label == label && kind == UNWAIT_EDGE_NEXT) {
    from->returns = true;  // such a jump is printed as a `return`
    return;
  }
  vec_push(graph->arena, &from->out, (Way){graph->states[label->state - 1].start, kind});
}

static void find_ways(Graph *graph, Point *point) {
  const Line *line = point->line;
  Handlers handlers = point->handlers;
  if (line->kind != LINE_LABEL && line->kind != LINE_JUMP) {
    if (label_resolve(handlers.on_throw) != label_resolve(handlers.on_return))
      add_way(graph, point, handlers.on_throw, UNWAIT_EDGE_CATCH);
    add_way(graph, point, handlers.on_return, UNWAIT_EDGE_FINALLY);
  }
  if (line->kind != LINE_LABEL) {
    add_way(graph, point, line->label,
            line->kind == LINE_SUSPEND ? UNWAIT_EDGE_RESUME : UNWAIT_EDGE_NEXT);
  }
  for (uint32_t i = line->first; i < line->first + line->count; i++) {
    add_way(graph, point, piece_label(&graph->listing->pieces.items[i]), UNWAIT_EDGE_NEXT);
  }
  if (line_leaves(line)) return;
  if (point + 1 < graph->points + graph->point_count) {
    vec_push(graph->arena, &point->out, (Way){point + 1, UNWAIT_EDGE_NEXT});
  } else {
    point->returns = true;
  }
}

static void follow_ways(Graph *graph) {
  Points unread = {0};
  vec_push(graph->arena, &unread, graph->states[0].start);
  graph->states[0].start->is_reached = true;
  while (unread.count) {
    Point *point = vec_pop(&unread);
    find_ways(graph, point);
    vec_each (way, &point->out) {
      vec_push(graph->arena, &way->point->in, (Way){point, way->kind});
      if (!way->point->is_reached) vec_push(graph->arena, &unread, way->point);
      way->point->is_reached = true;
    }
  }
}

// The point whose code holds `offset`, or NULL.
static Point *point_at(const Graph *graph, uint32_t offset) {
  uint32_t low = 0, high = graph->point_count;
  while (high - low > 1) {
    uint32_t middle = low + (high - low) / 2;
    *(graph->points[middle].line->printed[0].offset <= offset ? &low : &high) = middle;
  }
  const PlaceTag *printed = graph->points[low].line->printed;
  return printed[0].offset <= offset && offset < printed[1].offset ? &graph->points[low] : NULL;
}

Node *step_function(Node *program, const Listing *listing) {
  const Line *first = listing->lines.items;
  while (!first->printed) first++;
  uint32_t offset = first->printed->offset;
  Node *function = NULL;
  for (Walk walk = walk_start(program); walk.node && walk.node->start <= offset; walk_next(&walk)) {
    if (walk.node->end <= offset) {
      walk_skip(&walk);
    } else if (walk.leaving) {
      break;
    } else if (node_is_function(walk.node)) {
      function = walk.node;
    }
  }
  return function;
}

static void find_returns(const Graph *graph) {
  for (Walk walk = walk_start(graph->step->child[FUNCTION_BODY]); walk.node; walk_next(&walk)) {
    if (!node_is_statement(walk.node)) walk_skip(&walk);
    if (walk.leaving || walk.node->kind != NODE_RETURN) continue;
    Point *point = point_at(graph, walk.node->start);
    if (point && point->line->kind != LINE_SUSPEND) point->returns |= !point->handlers.on_return;
  }
}

static void keep(const Graph *graph, const Point *suspension, const char *name) {
  if (suspension->line->kind != LINE_SUSPEND) return;
  State *state = &graph->states[suspension->line->label->state - 1];
  if (!state->kept.count || vec_last(&state->kept) != name)
    vec_push(graph->arena, &state->kept, name);
}

// Goes back from the points that read a variable to those that set it. A throw may come before
// that.
static void keep_until_read(const Graph *graph, Points *readers, const char *name) {
  while (readers->count) {
    Point *point = vec_pop(readers);
    if (point->needs == name) continue;
    point->needs = name;
    vec_each (way, &point->in) {
      keep(graph, way->point, name);
      if (way->point->sets != name || way->kind >= UNWAIT_EDGE_CATCH)
        vec_push(graph->arena, readers, way->point);
    }
  }
}

// A closure may be called at any time once it has been made.
static void keep_once_captured(const Graph *graph, Points *makers, const char *name) {
  while (makers->count) {
    Point *point = vec_pop(makers);
    if (point->follows_capture == name || !point->is_reached) continue;
    point->follows_capture = name;
    keep(graph, point, name);
    vec_each (way, &point->out) vec_push(graph->arena, makers, way->point);
  }
}

// Whether the assignment to `target` is sure to happen once its line runs.
static bool is_sure_to_be_set(const Graph *graph, const Node *target) {
  const Node *node = target->parent;
  while ((node->kind == NODE_ASSIGN && !node->op) || node->kind == NODE_PARENTHESIZED ||
         node->kind == NODE_SEQUENCE || node->kind == NODE_PROPERTY || node_is_pattern(node) ||
         node->kind == NODE_REST || (node->kind == NODE_DEFAULT && node->start == target->start)) {
    node = node->parent;
  }
  if (node->kind != NODE_EXPRESSION_STATEMENT) return false;
  const Line *line = point_at(graph, target->start)->line;
  return line->kind == LINE_SUSPEND || line->printed[0].offset == node->start;
}

static bool is_read(const Node *identifier) {
  const Node *user = identifier->parent;
  return !(identifier->flags & (FLAG_ASSIGNED | FLAG_BINDING)) || user->kind == NODE_UPDATE ||
         (user->kind == NODE_ASSIGN && user->op);
}

static void find_where_kept(const Graph *graph, const Binding *binding) {
  const char *name = arena_printf(graph->arena, "%.*s", SLICE_ARG(binding->name));
  Points readers = {0}, makers = {0};
  for (const Reference *use = binding->references; use; use = use->next) {
    if (!use->closure) continue;
    const Node *identifier = use->identifier;
    Point *point = point_at(graph, identifier->start);
    if (!point || scope_around(identifier)->closure->node != graph->step) {
      if (is_read(identifier))
        vec_push(graph->arena, &makers, point ? point : graph->states[0].start);
    } else if (is_read(identifier)) {
      vec_push(graph->arena, &readers, point);
    } else if (is_sure_to_be_set(graph, identifier)) {
      point->sets = name;
    }
  }
  keep_until_read(graph, &readers, name);
  keep_once_captured(graph, &makers, name);
}

static void add_edge(const Graph *graph, State *from, UnwaitEdge edge) {
  vec_each (known, &from->edges) {
    if (known->kind == edge.kind && known->state == edge.state) return;
  }
  vec_push(graph->arena, &from->edges, edge);
}

static void gather_edges(const Graph *graph) {
  for (Point *point = graph->points; point < graph->points + graph->point_count; point++) {
    point->state->may_return |= point->is_reached && point->returns;
    vec_each (way, &point->out) {
      State *to = way->point->state;
      to->is_resumed |= way->kind == UNWAIT_EDGE_RESUME;
      if (to->start == way->point)
        add_edge(graph, point->state, (UnwaitEdge){way->kind, (uint32_t)(to - graph->states) + 1});
    }
  }
}

// The `case` of a resumed state stands for its suspension, which says more than the next statement.
static const Point *telling_point(const Graph *graph, const State *state) {
  const Point *end = graph->points + graph->point_count;
  for (const Point *point = state->start; point < end && point->state == state; point++) {
    if (state->is_resumed || point->line->kind != LINE_LABEL) return point;
  }
  return state->start;
}

void describe_states(Arena *arena, const UnwaitListing *code, Node *step, const Listing *listing,
                     UnwaitFunction *function) {
  Graph graph = {arena, .listing = listing, .step = step};
  find_points(&graph);
  follow_ways(&graph);
  find_returns(&graph);
  const Scope *around = scope_around(graph.step->parent)->closure;
  for (const Binding *binding = around->bindings; binding; binding = binding->next) {
    if (binding->kind == BINDING_PARAMETER || binding->kind == BINDING_VAR)
      find_where_kept(&graph, binding);
  }
  gather_edges(&graph);
  UnwaitState *states = arena_new(arena, UnwaitState, listing->state_count);
  for (uint32_t i = 0; i < listing->state_count; i++) {
    const State *state = &graph.states[i];
    states[i] = (UnwaitState){
        .number = i + 1,
        .line = token_at(code, telling_point(&graph, state)->line->printed->offset)->line,
        .code = {state->start->line->printed->offset, state->end},
        .successors = state->edges.items,
        .successor_count = state->edges.count,
        .may_return = state->may_return,
        .kept = state->kept.items,
        .kept_count = state->kept.count,
    };
  }
  function->states = states;
  function->state_count = listing->state_count;
}
