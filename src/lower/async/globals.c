#include "lower/async/globals.h"

static bool is_property(const Printer *printer, const Node *member, const char *name) {
  return member->kind == NODE_MEMBER &&
         slice_is(node_text(printer->source, member->child[1]), name);
}

// A native `await` does not see a patched `then` or `resolve`, nor another species.
static bool may_patch_promise(const Printer *printer, const Node *identifier) {
  const Node *user = identifier->parent;
  if (user->kind == NODE_ARGUMENTS) return identifier->index == 0 && user->count > 1;
  return is_property(printer, user, "prototype") ||
         (is_property(printer, user, "resolve") && user->flags & FLAG_ASSIGNED);
}

void plan_global(Printer *printer, Node *identifier) {
  Lowering *lowering = lowering_of(printer);
  Slice name = node_text(printer->source, identifier);
  Node *user = identifier->parent;
  if (slice_is(name, "Promise") && may_patch_promise(printer, identifier))
    lowering->promise_patch = identifier;
  if (slice_is(name, "SuppressedError")) lowering->suppressed_error = identifier;
  if (slice_is(name, "Symbol") && user->kind == NODE_MEMBER &&
      !(user->flags & (FLAG_ASSIGNED | FLAG_OPTIONAL)) && !runs_on_host(printer, lowering->closure))
    vec_push(printer->arena, &lowering->new_symbols, user);
}

void plan_new_symbols(Printer *printer) {
  const Lowering *lowering = lowering_of(printer);
  vec_each (member, &lowering->new_symbols) {
    bool disposes =
        is_property(printer, *member, "dispose") || is_property(printer, *member, "asyncDispose");
    if (disposes ? lowering->has_resources
                 : lowering->has_async_iteration && is_property(printer, *member, "asyncIterator"))
      claim(*member, RULE_LEXICAL);
  }
}

// before:  Symbol.dispose
// after:   symbol("dispose")
Precedence print_new_symbol(Printer *printer, Node *member) {
  if (closure_around(member)->scope->node->flags & FLAG_MODULE)
    print(printer, member, "/* %@__PURE__ */ ");
  print(printer, member, "%h(\"%S\")", HELPER_SYMBOL, node_text(printer->source, member->child[1]));
  return BINDS_CALL;
}

void print_set_up(Printer *printer, const Node *origin) {
  const Lowering *lowering = lowering_of(printer);
  if (printer->unit->options->helpers == UNWAIT_HELPERS_NATIVE) return;
  printer->helpers->guards_promise = lowering->promise_patch && lowering->has_async_code;
  bool defines_error = lowering->suppressed_error && lowering->has_resources;
  if (!printer->helpers->guards_promise && !defines_error) return;
  print(printer, origin, "%s", printer->frame->separator);
  if (printer->helpers->guards_promise) print(printer, origin, "%h(); ", HELPER_KEEP_PROMISE);
  if (defines_error) print(printer, origin, "%h(); ", HELPER_DISPOSAL);
}
