#include "views/display.h"

#include <limits.h>
#include <locale.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

static bool has_colour;

static bool is_set(const char *variable) {
  const char *value = getenv(variable);
  return value && *value;
}

void display_start(void) {
  setlocale(LC_CTYPE, "C.UTF-8");
  has_colour = !is_set("NO_COLOR") && (is_set("FORCE_COLOR") || isatty(STDOUT_FILENO));
}

int display_width(int otherwise) {
  long columns = is_set("COLUMNS") ? strtol(getenv("COLUMNS"), NULL, 10) : 0;
  if (columns > 0 && columns <= USHRT_MAX) return (int)columns;
  struct winsize size;
  return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col ? size.ws_col : otherwise;
}

void set_style(Style style) {
  static const char *const CODES[] = {
      [STYLE_PLAIN] = "0", [STYLE_DIM] = "2",      [STYLE_BOLD] = "1",
      [STYLE_RED] = "31",  [STYLE_GREEN] = "32",   [STYLE_YELLOW] = "33",
      [STYLE_BLUE] = "34", [STYLE_MAGENTA] = "35", [STYLE_CYAN] = "36",
  };
  static Style current;
  if (has_colour && style != current) printf(style ? "\033[0;%sm" : "\033[%sm", CODES[style]);
  current = style;
}

void show(Style style, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set_style(style);
  vprintf(format, arguments);
  set_style(STYLE_PLAIN);
  va_end(arguments);
}

Glyph glyph_at(const char *text, size_t length) {
  enum { CONTROL_PICTURES = 0x2400, LAST_CHARACTER = 0x10FFFF };
  wchar_t character;
  size_t used = mbrtowc(&character, text, length, &(mbstate_t){0});
  if (used > length || character > LAST_CHARACTER) return (Glyph){"\uFFFD", 1, 1, false};
  Glyph glyph = {"\uFFFD", used ? (int)used : 1, 1, true};
  if (character == '\t') character = ' ';
  if (character < ' ') character += CONTROL_PICTURES;
  if (wcwidth(character) < 0) return glyph;
  glyph.width = wcwidth(character);
  glyph.text[wcrtomb(glyph.text, character, &(mbstate_t){0})] = '\0';
  return glyph;
}

void show_text(Style style, const char *text, size_t length) {
  set_style(style);
  for (size_t at = 0; at < length;) {
    Glyph glyph = glyph_at(text + at, length - at);
    fputs(text[at] == '\t' ? "\t" : glyph.text, stdout);
    at += glyph.length;
  }
  set_style(STYLE_PLAIN);
}
