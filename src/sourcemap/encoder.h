// Segments to the text of `mappings`. Each number is written as its change since the last segment.
#ifndef UNWAIT_SOURCEMAP_ENCODER_H
#define UNWAIT_SOURCEMAP_ENCODER_H

#include "sourcemap/input.h"
#include "sourcemap/vlq.h"

// With what write_vlq() may put after it.
enum { MAX_SEGMENT_LENGTH = 2 + 5 * MAX_VLQ_LENGTH };

typedef struct {
  Arena *arena;
  Text *text;  // not empty. A segment leaves a comma after it, which the first `;` replaces.
  Segment last;
  bool is_mapped;  // the last segment has an original
} Encoder;

void encoder_go_to_line(Encoder *encoder, uint32_t line);

// These are inline, since a Segment that is passed by value stalls the processor.
static inline char *write_origin(char *out, Origin *last, Origin origin) {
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

static inline void encoder_add(Encoder *encoder, Segment segment) {
  Text *text = encoder->text;
  Segment *last = &encoder->last;
  if (segment.generated.line != last->generated.line)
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

// Whether `segment` would tell a reader nothing new.
static inline bool encoder_repeats(const Encoder *encoder, Segment segment) {
  Origin origin = segment.origin, last = encoder->last.origin;
  if (origin.source == NO_ORIGINAL) return !encoder->is_mapped;
  return encoder->is_mapped && segment.generated.line == encoder->last.generated.line &&
         origin.name == NO_NAME && origin.source == last.source &&
         origin.point.line == last.point.line && origin.point.column == last.point.column;
}

#endif
