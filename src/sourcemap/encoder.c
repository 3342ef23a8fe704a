#include "sourcemap/encoder.h"

void encoder_go_to_line(Encoder *encoder, uint32_t line) {
  Point *last = &encoder->last.generated;
  Text *text = encoder->text;
  if (line == last->line) return;
  text->count -= vec_last(text) == ',';
  for (; last->line < line; last->line++) vec_push(encoder->arena, text, ';');
  last->column = 0;
}
