#include "trace/findings/report.h"

#include <ctype.h>
#include <stdarg.h>

#include "trace/child.h"

enum { MOST_CLUES = 40 };

typedef struct {
  UnwaitFindingKind kind;
  UnwaitSite place;
} Subject;

static HeapList(Subject) sent;

UnwaitFinding *finding_new(UnwaitFindingKind kind) {
  UnwaitFinding *finding = heap_zeroed(sizeof *finding + MOST_CLUES * sizeof *finding->clues);
  finding->kind = kind;
  return finding;
}

void set_title(UnwaitFinding *finding, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(finding->title, sizeof finding->title, format, arguments);
  va_end(arguments);
}

static bool is_inside_character(char byte) {
  return (byte & 0xC0) == 0x80;
}

// Copies as much as fits, with one space for each run of white space inside it.
static void copy_code(char *to, size_t room, const char *from, const char *end) {
  const char *limit = to + room - sizeof "…" - 3;
  while (from < end && isspace((unsigned char)*from)) from++;
  while (from < end && isspace((unsigned char)end[-1])) end--;
  for (; from < end && (to < limit || (to < limit + 3 && is_inside_character(*from))); from++) {
    bool is_space = isspace((unsigned char)*from);
    if (!is_space || to[-1] != ' ') *to++ = is_space ? ' ' : *from;
  }
  stpcpy(to, from < end ? "…" : "");
}

// Of a very long line, as in minified code, it takes the part at the place.
static void copy_line(Runtime *rt, UnwaitClue *clue) {
  UnitSource source;
  if (!source_at(rt, clue->place, &source)) return;
  const char *at = source.text + source.offset, *start = at;
  while (start > source.text && start[-1] != '\n' && start[-1] != '\r') start--;
  if (at - start > (ptrdiff_t)sizeof clue->code) start = at;
  copy_code(clue->code, sizeof clue->code, start, at + strcspn(at, "\r\n"));
}

Phrase source_text(Runtime *rt, UnwaitSite place, UnwaitRange range) {
  UnitSource source;
  Phrase text = {""};
  if (source_at(rt, place, &source))
    copy_code(text.text, sizeof text.text, source.text + range.start, source.text + range.end);
  return text;
}

void add_clue(Runtime *rt, UnwaitFinding *finding, UnwaitSite place, const char *format, ...) {
  if (!place.line || finding->clue_count == MOST_CLUES) return;
  UnwaitClue clue = {.place = place};
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(clue.text, sizeof clue.text, format, arguments);
  va_end(arguments);
  snprintf(clue.file, sizeof clue.file, "%s", describe_file(place.file));
  copy_line(rt, &clue);
  for (uint32_t i = 0; i < finding->clue_count; i++) {
    if (memcmp(&finding->clues[i], &clue, sizeof clue) == 0) return;
  }
  finding->clues[finding->clue_count++] = clue;
}

void finding_send(UnwaitFinding *finding) {
  Subject subject = {finding->kind, finding->clues[0].place};
  bool is_new = true;
  for (uint32_t i = 0; i < sent.count; i++)
    is_new &= memcmp(&sent.items[i], &subject, sizeof subject) != 0;
  if (is_new) {
    heap_push(&sent, subject);
    child_send(MESSAGE_FINDING, finding, unwait_finding_size(finding));
  }
  heap_free(finding);
}
