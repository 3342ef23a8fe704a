// Chooses the flags of the output, and writes each term so that it means the same under them.
//
// before:  /^.\u{1F600}+(?i:k)\p{AHex}$/su
// after:   /^(?:[^\uD800-\uDBFF]|...)(?:\uD83D\uDE00)+(?:[Kk\u212A])[0-9A-Fa-f]$/
#include "regexp/regexp.h"
#include "regexp/spell.h"
#include "regexp/unicode.h"

#define NOT_A_LINE_BREAK "[^\\n\\r\\u2028\\u2029]"

typedef struct {
  const Term *opening;
  Place at_start, at_end;  // the latter is the worst of the alternatives so far
  bool was_in_lookbehind;
} Group;

typedef struct {
  Arena *arena;
  RegexpParser parser;
  FeatureSet lacking;
  Mode flags;  // of the output
  Text text;
  Vec(Group) groups;  // the first stands for the whole pattern
  Place place, before_atom;
  bool can_look_behind, is_in_lookbehind, numbers_references;
} Rewriter;

static Slice text_of(const Rewriter *rewriter, const Term *term) {
  return slice_range(rewriter->parser.pattern, term->start, term->end);
}

// The mode in which the output's engine will read `term`.
static Mode mode_at(const Rewriter *rewriter, const Term *term) {
  if (rewriter->lacking & FEATURE(REGEX_MODIFIERS)) return rewriter->flags;
  return (term->mode & ~(UNICODE | SETS)) | (rewriter->flags & (UNICODE | SETS));
}

// The first term that would match something else if the output ignored case, or did not.
static const Term *find_case_conflict(Rewriter *rewriter, bool ignores_case) {
  vec_each (term, &rewriter->parser.terms) {
    if (ignores_case == !!(term->mode & IGNORE_CASE)) continue;
    if (term->kind == TERM_REFERENCE) return term;
    if (term->kind != TERM_SET || !ignores_case) continue;
    CharSet all = with_all_cases(rewriter->arena, term->set, rewriter->flags & UNICODE);
    if (term->set.strings.count || !char_set_equals(all, term->set)) return term;
  }
  return NULL;
}

static bool has_start_in(const Rewriter *rewriter, Mode multiline) {
  vec_each (term, &rewriter->parser.terms) {
    if (term->kind == TERM_START && (term->mode & MULTILINE) == multiline) return true;
  }
  return false;
}

static void choose_flags(Rewriter *rewriter) {
  if (rewriter->lacking & FEATURE(REGEX_SETS)) rewriter->flags &= ~SETS;
  if (rewriter->lacking & FEATURE(REGEX_UNICODE)) rewriter->flags &= ~UNICODE;
  if (rewriter->lacking & FEATURE(REGEX_DOT_ALL)) rewriter->flags &= ~DOT_ALL;
  // Only lookbehind can stand for a `^` of the other kind.
  Mode multiline = rewriter->flags & MULTILINE;
  if (!rewriter->can_look_behind && !has_start_in(rewriter, multiline) &&
      has_start_in(rewriter, multiline ^ MULTILINE))
    rewriter->flags ^= MULTILINE;
  // A set can list its cases, but a reference needs the flag.
  if (!(rewriter->lacking & FEATURE(REGEX_MODIFIERS))) return;
  bool ignores_case = rewriter->flags & IGNORE_CASE;
  if (!find_case_conflict(rewriter, ignores_case)) return;
  rewriter->flags ^= IGNORE_CASE;
  if (!find_case_conflict(rewriter, !ignores_case)) return;
  regexp_fault(&rewriter->parser, find_case_conflict(rewriter, false)->start,
               "cannot lower a reference that ignores case, when another part does not");
}

// Fills `set` with what the term's own text would match in the output. False if it is no term
// there.
static bool reread(const Rewriter *rewriter, const Term *term, CharSet *set) {
  Mode mode = mode_at(rewriter, term);
  if (term->has_property && rewriter->lacking & FEATURE(REGEX_PROPERTIES)) return false;
  *set = term->set;
  bool is_half = !(term->mode & UNICODE) && char_set_size(*set) == 1 &&
                 set->ranges.items->first >= FIRST_HIGH && set->ranges.items->first < LOWS_END;
  if (mode == term->mode || is_half) return true;
  RegexpParser parser = {rewriter->arena, text_of(rewriter, term), .mode = mode,
                         .has_names = rewriter->parser.has_names};
  *set = parse_set(&parser);
  return !parser.fault && parser.at == parser.pattern.length && !term->set.strings.count;
}

static void write_set(Rewriter *rewriter, const Term *term) {
  Arena *arena = rewriter->arena;
  Speller speller = {arena,
                     term->mode,
                     .splits_pairs = term->mode & ~rewriter->flags & UNICODE,
                     rewriter->can_look_behind,
                     rewriter->is_in_lookbehind,
                     rewriter->place,
                     {0}};
  CharSet set;
  if (reread(rewriter, term, &set)) {
    bool takes_halves =
        speller.splits_pairs && char_set_within(arena, set, FIRST_HIGH, LOWS_END).ranges.count;
    if (!takes_halves && char_set_equals(set, term->set)) {
      text_append(arena, &rewriter->text, text_of(rewriter, term));
      return;
    }
    if (char_set_equals(set, char_set_within(arena, term->set, 0, FIRST_ASTRAL)))
      speller.basic_spelling = text_of(rewriter, term);
  }
  bool is_repeated = term != &vec_last(&rewriter->parser.terms) && term[1].kind == TERM_QUANTIFIER;
  text_add(arena, &rewriter->text, spell_set(&speller, term->set, is_repeated));
}

// Of groups with one name, at most one has matched, and the others count as empty.
static void write_numbered_reference(Rewriter *rewriter, const Term *term) {
  Arena *arena = rewriter->arena;
  const GroupName *name = map_get(&rewriter->parser.names, term->name);
  text_add(arena, &rewriter->text, "(?:");
  vec_each (number, &name->groups)
    text_add(arena, &rewriter->text, arena_printf(arena, "\\%u", *number));
  text_add(arena, &rewriter->text, ")");
}

static const char *spell_anchor(const Term *term) {
  if (term->kind == TERM_START)
    return term->mode & MULTILINE ? "(?<!" NOT_A_LINE_BREAK ")" : "(?<![^])";
  return term->mode & MULTILINE ? "(?!" NOT_A_LINE_BREAK ")" : "(?![^])";
}

static void write_term(Rewriter *rewriter, const Term *term) {
  bool is_anchor = term->kind == TERM_START || term->kind == TERM_END;
  if (term->kind == TERM_SET) {
    write_set(rewriter, term);
  } else if (term->kind == TERM_REFERENCE && term->name.length && rewriter->numbers_references) {
    write_numbered_reference(rewriter, term);
  } else if (term->kind == TERM_CAPTURE && term->name.length && rewriter->numbers_references) {
    text_add(rewriter->arena, &rewriter->text,
             arena_printf(rewriter->arena, "(?<%.*s>", SLICE_ARG(term->name)));
  } else if (is_anchor && (term->mode ^ mode_at(rewriter, term)) & MULTILINE) {
    text_add(rewriter->arena, &rewriter->text, spell_anchor(term));
  } else if (term->kind == TERM_GROUP && rewriter->lacking & FEATURE(REGEX_MODIFIERS)) {
    text_add(rewriter->arena, &rewriter->text, "(?:");
  } else {
    text_append(rewriter->arena, &rewriter->text, text_of(rewriter, term));
  }
}

static Place worse(Place a, Place b) {
  return a > b ? a : b;
}

// An assertion may hold inside a pair, and not at its start.
static Place after_assertion(Place place) {
  return place == PLACE_SEARCH_START ? PLACE_UNKNOWN : place;
}

static void leave_group(Rewriter *rewriter) {
  Group group = vec_pop(&rewriter->groups);
  rewriter->place = group.opening->kind >= TERM_LOOKAHEAD ? after_assertion(group.at_start)
                                                          : worse(group.at_end, rewriter->place);
  rewriter->before_atom = group.at_start;
  rewriter->is_in_lookbehind = group.was_in_lookbehind;
}

static void start_alternative(Rewriter *rewriter) {
  const Group *group = &vec_last(&rewriter->groups);
  rewriter->place = group->at_start;
  if (!group->opening || group->opening->kind < TERM_LOOKAHEAD) return;
  rewriter->is_in_lookbehind = group->opening->kind == TERM_LOOKBEHIND;
  // Inside a pair, the terms after a negative lookahead will fail whatever it finds.
  rewriter->place =
      group->opening->is_negative ? PLACE_BETWEEN_CHARACTERS : after_assertion(group->at_start);
}

// Updates what is known of the place in the subject, from before `term` to after it.
static void move_past(Rewriter *rewriter, const Term *term) {
  Place place = rewriter->place;
  switch (term->kind) {
    case TERM_SET:
      rewriter->before_atom = place;
      if (!term->set.strings.count || term->set.strings.items->count)
        rewriter->place = PLACE_BETWEEN_CHARACTERS;
      break;
    case TERM_QUANTIFIER:
      if (term->is_optional) rewriter->place = worse(place, rewriter->before_atom);
      break;
    case TERM_START:
    case TERM_END: rewriter->place = PLACE_BETWEEN_CHARACTERS; break;
    case TERM_REFERENCE:
    case TERM_BOUNDARY: rewriter->place = rewriter->before_atom = after_assertion(place); break;
    case TERM_CLOSE: leave_group(rewriter); break;
    case TERM_BAR:
      vec_last(&rewriter->groups).at_end = worse(vec_last(&rewriter->groups).at_end, place);
      start_alternative(rewriter);
      break;
    default:
      vec_push(rewriter->arena, &rewriter->groups,
               (Group){term, place, PLACE_BETWEEN_CHARACTERS, rewriter->is_in_lookbehind});
      start_alternative(rewriter);
  }
}

// Keeps the order of the flags that stay.
static Slice spell_flags(Arena *arena, Slice original, Mode mode) {
  Text flags = {0};
  Mode written = 0;
  for (uint32_t i = 0; i < original.length; i++) {
    char letter = original.data[i] == 'v' && !(mode & SETS) ? 'u' : original.data[i];
    if (mode_of_flag(letter) & ~mode) continue;
    written |= mode_of_flag(letter);
    vec_push(arena, &flags, letter);
  }
  if (mode & ~written & IGNORE_CASE) vec_push(arena, &flags, 'i');
  if (mode & ~written & MULTILINE) vec_push(arena, &flags, 'm');
  return text_finish_slice(arena, &flags);
}

RewrittenRegexp rewrite_regexp(Arena *arena, Regexp regexp, FeatureSet lacking) {
  FeatureSet used = regexp_features(arena, regexp);
  // An engine that has modifiers has every flag that they set.
  if (lacking & FEATURE(REGEX_DOT_ALL)) lacking |= FEATURE(REGEX_MODIFIERS);
  Rewriter rewriter = {
      arena,
      .parser = {.arena = arena, .pattern = regexp.pattern},
      .lacking = lacking,
      .place = PLACE_SEARCH_START,
      .can_look_behind = (used | ~lacking) & FEATURE(REGEX_LOOKBEHIND),
      .numbers_references =
          used & lacking & (FEATURE(REGEX_NAMED_GROUPS) | FEATURE(REGEX_DUPLICATE_NAMES)),
  };
  RegexpParser *parser = &rewriter.parser;
  for (uint32_t i = 0; i < regexp.flags.length; i++)
    rewriter.flags = parser->mode |= mode_of_flag(regexp.flags.data[i]);
  parse_regexp(parser);
  if (!parser->fault) choose_flags(&rewriter);
  if (parser->fault) return (RewrittenRegexp){.fault = parser->fault, parser->fault_at};

  vec_push(arena, &rewriter.groups, (Group){.at_start = rewriter.place});
  vec_each (term, &parser->terms) {
    write_term(&rewriter, term);
    move_past(&rewriter, term);
  }
  return (RewrittenRegexp){.regexp = {text_finish_slice(arena, &rewriter.text),
                                      spell_flags(arena, regexp.flags, rewriter.flags)}};
}
