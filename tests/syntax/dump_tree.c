// Prints our tree of each file named on standard input, for tests/syntax/tree.test.mjs.
//
// A line of input is `script`, `module` or `auto`, a space and a path. A line of output is
// `error START MESSAGE`, or the nodes in source order as `kind,op,flags,start,end,count,index;`.
// With the argument `library`, libtree-sitter does the parsing. With `time`, a line of output
// says how long each parser took.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "bind/scopes.h"
#include "library_parse.h"
#include "syntax/parse.h"

static Slice read_file(Arena *arena, const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  Text text = {0};
  char block[1 << 14];
  while (!feof(file) && !ferror(file)) {
    text_append(arena, &text, (Slice){block, (uint32_t)fread(block, 1, sizeof block, file)});
  }
  fclose(file);
  return (Slice){text.items, text.count};
}

static void print_tree(Node *program) {
  for (Walk walk = walk_start(program); walk.node; walk_next(&walk)) {
    const Node *node = walk.node;
    if (walk.leaving) continue;
    bool word = node->kind == NODE_IDENTIFIER || node->kind == NODE_NAME;
    printf("%d,%d,%d,%u,%u,%u,%u;", node->kind, word ? 0 : node->op, node->flags, node->start,
           node->end, node->count, node->index);
  }
}

static Node *parse_again_with_library(Unit *unit, const Node *program) {
  return parse_with_library(unit, program->count ? program->child[program->count - 1]->end : 0);
}

static void print_times(Unit *unit) {
  clock_t start = clock();
  const Node *program = parse_source(unit);
  clock_t middle = clock();
  parse_again_with_library(unit, program);
  double scale = 1e9 / CLOCKS_PER_SEC / library_token_count();
  printf("ns per token: %.0f ours, %.0f libtree-sitter", (double)(middle - start) * scale,
         (double)(clock() - middle) * scale);
}

static void dump(Arena *arena, const char *mode, const char *type, const char *path) {
  UnwaitOptions options = {.filename = path};
  Unit unit = {.arena = arena, .source = read_file(arena, path), .options = &options};
  if (!strcmp(type, "script")) unit.source_type = UNWAIT_SOURCE_SCRIPT;
  if (!strcmp(type, "module")) unit.source_type = UNWAIT_SOURCE_MODULE;
  Node *program = parse_source(&unit);
  if (program && !strcmp(mode, "library")) program = parse_again_with_library(&unit, program);
  if (program) bind_and_check(&unit, program, false);
  if (unit.failed) {
    printf("error %u %s", unit.diagnostics.items->start, unit.diagnostics.items->message);
  } else if (!strcmp(mode, "time")) {
    print_times(&unit);
  } else {
    print_tree(program);
  }
  putchar('\n');
}

int main(int count, char **arguments) {
  jmp_buf out_of_memory;
  if (setjmp(out_of_memory)) return 1;
  char type[8], path[4096];
  while (scanf("%7s %4095[^\n]", type, path) == 2) {
    Arena arena = {.out_of_memory = &out_of_memory};
    dump(&arena, count > 1 ? arguments[1] : "", type, path);
    arena_release(&arena);
  }
  return 0;
}
