// The names that anonymous functions and classes take from their places.
#ifndef UNWAIT_LOWER_NAMES_H
#define UNWAIT_LOWER_NAMES_H

#include "lower/lowering.h"

// Whether `node`, without its parentheses, is a function or a class with no name of its own.
bool is_anonymous_function(Node *node);

// The identifier, the key or the `export default` that names `value`, or NULL.
Node *namer_of(Printer *printer, Node *value);

// Whether only running the program tells which property `key` names.
bool is_dynamic_key(const Printer *printer, const Node *key);

// While planning: sees to it that key_value() will work for `key`, which may be any namer.
// An object's spread is saved as a copy, in the variable that its `data` names.
void save_key(Printer *printer, Node *key);

// An ES5 string literal for `name`.
const char *quoted(Printer *printer, Slice name);

// An expression for the string or symbol that `key` stands for, once the key has been evaluated.
const char *key_value(Printer *printer, const Node *key);

// The name that `namer` gives, if `function` can be written with it: it must be a valid one that
// hides no variable from the code inside. NULL otherwise.
const char *name_to_write(Printer *printer, const Node *function, const Node *namer);

// Whether `name` may be written on an anonymous function or class that is or holds `node`.
bool is_name_written_around(Printer *printer, Node *node, Slice name);

// While planning: `value` is about to be put in a place that would give it another name or none.
// Does nothing unless it is an anonymous function or class.
void keep_name(Printer *printer, Node *value);

// Likewise for a class that is a field's value or a default: the function that the printer puts
// around temporaries there would hide it.
void keep_name_in_frame(Printer *printer, Node *class);

// `stem` with our prefix, and unlike any name in another script that shares the global scope. It
// depends on the text of `node`.
const char *global_name(Printer *printer, const char *stem, const Node *node);

// Whether a `var` of `closure` is a global.
bool has_global_variables(const Printer *printer, const Closure *closure);
// Whether another script can assign the variable.
bool is_open_to_scripts(const Printer *printer, const Binding *binding);

PrintRule print_named, print_saved_key;

#endif
