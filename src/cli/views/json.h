// JSON that holds a program's text, which may be any bytes.
#ifndef UNWAIT_CLI_JSON_H
#define UNWAIT_CLI_JSON_H

#include <jansson.h>

// What is not UTF-8 becomes U+FFFD. Needs display_start().
json_t *json_text(const char *text, size_t length);
json_t *json_c_text(const char *text);

// Prints and frees it.
void print_json(json_t *value);

#endif
