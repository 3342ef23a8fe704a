// Appending to an outline.
#ifndef UNWAIT_SYNTAX_SKIM_OUTLINE_WRITER_H
#define UNWAIT_SYNTAX_SKIM_OUTLINE_WRITER_H

#include "syntax/lexical.h"
#include "syntax/parse.h"

typedef struct {
  Arena *arena;
  Slice source;
  Outline outline;
  uint32_t written_to;  // the source before this offset has been copied, replaced or left out
} OutlineWriter;

// Lets `filler` stand for the source's [start, end).
static inline void write_filler(OutlineWriter *writer, const char *filler, uint32_t start,
                                uint32_t end) {
  Outline *outline = &writer->outline;
  vec_push(writer->arena, &outline->stretches, (Stretch){outline->text.count, start, end, true});
  text_add(writer->arena, &outline->text, filler);
  writer->written_to = end;
}

// Leaves out the source up to `offset`, keeping only whether it had a line break.
static inline void write_gap(OutlineWriter *writer, uint32_t offset) {
  uint32_t start = writer->written_to;
  if (start == offset) return;
  write_filler(writer, has_line_break(writer->source, start, offset) ? "\n" : " ", start, offset);
}

static inline void write_copy(OutlineWriter *writer, uint32_t start, uint32_t end) {
  Outline *outline = &writer->outline;
  if (start == writer->written_to + 1 && writer->source.data[writer->written_to] == ' ') start--;
  write_gap(writer, start);
  Stretch *last = outline->stretches.count ? &vec_last(&outline->stretches) : NULL;
  if (last && !last->filler && last->end == start) {
    last->end = end;
  } else {
    vec_push(writer->arena, &outline->stretches, (Stretch){outline->text.count, start, end, false});
  }
  text_append(writer->arena, &outline->text, slice_range(writer->source, start, end));
  writer->written_to = end;
}

#endif
