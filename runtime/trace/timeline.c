#include "trace/timeline.h"

#include <math.h>
#include <stdbool.h>

#include "trace/digest.h"

typedef struct {
  Moment to;
  int64_t distance;  // it comes at least this much later
} Edge;

typedef struct {
  int64_t earliest, latest;
  HeapList(Edge) edges;
} Node;

typedef struct {
  Moment moment;
  int64_t before;
} Change;

static HeapList(Node) nodes;
static HeapList(Change) changes;  // both what is left to propagate and what to undo

Moment timeline_add(double latest) {
  heap_push(&nodes, (Node){.latest = (int64_t)latest});
  return nodes.count - 1;
}

static void push_along(const Node *from, Edge edge) {
  Node *to = &nodes.items[edge.to];
  if (to->earliest >= from->earliest + edge.distance) return;
  heap_push(&changes, (Change){edge.to, to->earliest});
  to->earliest = from->earliest + edge.distance;
}

// Only a circle of requirements, which nothing can meet, would move the moment that it starts at.
static uint32_t propagate(Moment start, Edge first) {
  int64_t stall = 0;
  changes.count = 0;
  push_along(&nodes.items[start], first);
  for (uint32_t i = 0; i < changes.count; i++) {
    if (changes.items[i].moment == start) return IMPOSSIBLE;
    const Node *node = &nodes.items[changes.items[i].moment];
    if (node->earliest - node->latest > stall) stall = node->earliest - node->latest;
    for (uint32_t k = 0; k < node->edges.count; k++) push_along(node, node->edges.items[k]);
  }
  return stall > 1 ? (uint32_t)fmin((double)stall, IMPOSSIBLE - 1) : 0;
}

static Edge edge_between(Instant early, Instant late) {
  return (Edge){late.moment, early.later - late.later};
}

uint32_t timeline_stall_if(Instant early, Instant late) {
  uint32_t stall = propagate(early.moment, edge_between(early, late));
  for (uint32_t i = changes.count; i-- > 0;) {
    nodes.items[changes.items[i].moment].earliest = changes.items[i].before;
  }
  return stall;
}

uint32_t timeline_require(Instant early, Instant late) {
  heap_push(&nodes.items[early.moment].edges, edge_between(early, late));
  return propagate(early.moment, edge_between(early, late));
}

#define UNRELATED INT64_MIN

// Fills in how much later than `start` each moment must be. Returns the stall that `start` would
// cause at time 0, which grows with its time.
static int64_t measure_from(Moment start, int64_t *distances) {
  for (uint32_t i = 0; i < nodes.count; i++) distances[i] = UNRELATED;
  distances[start] = 0;
  int64_t stall = UNRELATED;
  changes.count = 0;
  heap_push(&changes, (Change){start, 0});
  for (uint32_t i = 0; i < changes.count; i++) {
    Moment moment = changes.items[i].moment;
    const Node *node = &nodes.items[moment];
    if (distances[moment] - node->latest > stall) stall = distances[moment] - node->latest;
    for (const Edge *edge = node->edges.items; edge < node->edges.items + node->edges.count;
         edge++) {
      if (distances[edge->to] >= distances[moment] + edge->distance) continue;
      distances[edge->to] = distances[moment] + edge->distance;
      heap_push(&changes, (Change){edge->to, 0});
    }
  }
  digest_count_work(nodes.count + changes.count);
  return stall;
}

void timeline_digest(const Moment *moments, uint32_t count) {
  int64_t *distances = heap_alloc(sizeof *distances * nodes.count);
  for (uint32_t i = 0; i < count; i++) {
    digest_numbers(nodes.items[moments[i]].earliest, measure_from(moments[i], distances));
    for (uint32_t k = 0; k < count; k++) digest_number(distances[moments[k]]);
  }
  heap_free(distances);
}
