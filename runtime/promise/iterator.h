// The iteration protocols, sync and async.
#ifndef UNWAIT_RUNTIME_ITERATOR_H
#define UNWAIT_RUNTIME_ITERATOR_H

#include "runtime.h"

typedef enum { VERB_NEXT, VERB_THROW, VERB_RETURN } Verb;

typedef struct {
  JSValue object, next;
  bool adapted;  // a sync iterator, used as an async one
} Iterator;

int iterator_open(Runtime *rt, JSValueConst iterable, Iterator *iterator);
int iterator_open_async(Runtime *rt, JSValueConst iterable, Iterator *iterator);

// Marks or frees, like value_visit().
void iterator_visit(JSRuntime *engine, Iterator *iterator, JS_MarkFunc *mark);

// Calls the iterator's method for `verb` with at most one argument. JS_UNINITIALIZED if `throw` or
// `return` is missing.
JSValue iterator_send(Runtime *rt, const Iterator *iterator, Verb verb, int argc,
                      JSValueConst *argv);

// Gives 1 and the next value of a sync iterator, or 0 at its end.
int iterator_step(Runtime *rt, const Iterator *iterator, JSValue *value);

// Calls `return` and ignores its outcome. The pending exception stays pending.
void iterator_close_on_error(Runtime *rt, JSValueConst object);

// Throws unless `result` is an object.
int iterator_result_check(Runtime *rt, JSValueConst result);
// Its `done`, as 0 or 1.
int iterator_result_done(Runtime *rt, JSValueConst result);
// Its `value`, and its `done`.
JSValue iterator_result_read(Runtime *rt, JSValueConst result, bool *done);

JSValue iterator_lacks_throw(Runtime *rt);

#endif
