#include <criterion/criterion.h>

#include "base/map.h"

static Arena arena;

static void release_arena(void) {
  arena_release(&arena);
}

TestSuite(base, .fini = release_arena);

Test(base, vectors_keep_their_items_while_growing_side_by_side) {
  Vec(int) evens = {0}, odds = {0};
  for (int i = 0; i < 100000; i++) {
    vec_push(&arena, &evens, 2 * i);
    vec_push(&arena, &odds, 2 * i + 1);
  }
  int wrong = 0;
  for (int i = 0; i < 100000; i++) wrong += evens.items[i] != 2 * i || odds.items[i] != 2 * i + 1;
  cr_assert_eq(wrong, 0);
}

Test(base, a_map_finds_the_last_value_put_under_each_name) {
  Map map = {0};
  int first, last;
  for (int i = 0; i < 1000; i++)
    map_put(&arena, &map, slice_of(arena_printf(&arena, "n%d", i)), &first);
  map_put(&arena, &map, slice_of("n7"), &last);
  cr_assert_eq(map.count, 1000);
  cr_assert_eq(map_get(&map, slice_of("n999")), &first);
  cr_assert_eq(map_get(&map, slice_of("n7")), &last);
  cr_assert_null(map_get(&map, slice_of("n1000")));
}
