// Showing a program's text on a terminal, where none of it may act as a command.
#ifndef UNWAIT_CLI_DISPLAY_H
#define UNWAIT_CLI_DISPLAY_H

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  STYLE_PLAIN,
  STYLE_DIM,
  STYLE_BOLD,
  STYLE_RED,
  STYLE_GREEN,
  STYLE_YELLOW,
  STYLE_BLUE,
  STYLE_MAGENTA,
  STYLE_CYAN,
} Style;

// Call first. There is colour on a terminal unless NO_COLOR is set, and wherever FORCE_COLOR is.
void display_start(void);

// $COLUMNS, the terminal's width, or `otherwise`.
int display_width(int otherwise);

void set_style(Style style);

// Prints in a style, and goes back to plain.
void show(Style style, const char *format, ...) __attribute__((format(printf, 2, 3)));

// The same for any bytes, on one line: a control character becomes its picture.
void show_text(Style style, const char *text, size_t length);

// One character of any bytes, as it is shown.
typedef struct {
  char text[5];
  int length;     // of the bytes that it stands for
  int width;      // in columns
  bool is_valid;  // as UTF-8; otherwise the text is U+FFFD
} Glyph;

// `length` must not be 0.
Glyph glyph_at(const char *text, size_t length);

static inline const char *plural(size_t count) {
  return count == 1 ? "" : "s";
}

#endif
