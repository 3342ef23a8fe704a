#include "sourcemap/encoder.h"

void encoder_go_to_line(Encoder *encoder, uint32_t line) {
  Point *last = &encoder->last.generated;
  Text *text = encoder->text;
  if (line == last->line) return;
  text->count -= vec_last(text) == ',';
  for (; last->line < line; last->line++) vec_push(encoder->arena, text, ';');
  last->column = 0;
}

static char *write_origin(char *out, Origin *last, Origin origin) {
  out = write_vlq(out, origin.source - last->source);
  out = write_vlq(out, (int32_t)(origin.point.line - last->point.line));
  out = write_vlq(out, (int32_t)(origin.point.column - last->point.column));
  if (origin.name == NO_NAME) {
    origin.name = last->name;
  } else {
    out = write_vlq(out, origin.name - last->name);
  }
  *last = origin;
  return out;
}

void encoder_add(Encoder *encoder, Segment segment) {
  Text *text = encoder->text;
  Segment *last = &encoder->last;
  encoder_go_to_line(encoder, segment.generated.line);
  vec_reserve(encoder->arena, text, MAX_SEGMENT_LENGTH);
  char *out = write_vlq(text->items + text->count,
                        (int32_t)(segment.generated.column - last->generated.column));
  last->generated = segment.generated;
  encoder->is_mapped = segment.origin.source != NO_ORIGINAL;
  if (encoder->is_mapped) out = write_origin(out, &last->origin, segment.origin);
  *out++ = ',';
  text->count = (uint32_t)(out - text->items);
}

bool encoder_repeats(const Encoder *encoder, Segment segment) {
  Origin origin = segment.origin, last = encoder->last.origin;
  if (origin.source == NO_ORIGINAL) return !encoder->is_mapped;
  return encoder->is_mapped && segment.generated.line == encoder->last.generated.line &&
         origin.name == NO_NAME && origin.source == last.source &&
         origin.point.line == last.point.line && origin.point.column == last.point.column;
}
