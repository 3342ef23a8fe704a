#include "trace/timeline.h"

#include <math.h>
#include <stdbool.h>

#include "engine/heap.h"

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
