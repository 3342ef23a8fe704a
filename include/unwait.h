// unwait: lowers modern JavaScript and TypeScript for older engines.
//
// Calls share no state, so any number of threads may make them at once. Each thread needs up to
// 1 MiB of stack.
#ifndef UNWAIT_H
#define UNWAIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif

typedef enum {
  UNWAIT_FORM_GENERATOR,      // `function*` and `yield`, driven by `spawn`, if the target has those
  UNWAIT_FORM_STATE_MACHINE,  // a plain function around a `switch`
} UnwaitForm;

// Where the lowered code finds `spawn` and its kin.
typedef enum {
  UNWAIT_HELPERS_INLINE,  // declared at the end of the file, and only those it uses
  UNWAIT_HELPERS_LOCAL,   // declared inside each function, so that its text can be sent elsewhere
  UNWAIT_HELPERS_IMPORT,  // imported or required from `unwait/helpers`
  UNWAIT_HELPERS_GLOBAL,  // on `unwaitHelpers`, which unwait_helpers_script() defines
  UNWAIT_HELPERS_NATIVE,  // provided in C by the runtime behind `unwait run`
} UnwaitHelpers;

typedef enum {
  UNWAIT_TOP_LEVEL_AWAIT_KEEP,  // leave it, with a warning; refused if a target lacks it
  UNWAIT_TOP_LEVEL_AWAIT_WRAP,  // run the file in an async function; refused if it has exports
} UnwaitTopLevelAwait;

// Both modes give the same output for valid input. TypeScript is always parsed whole.
typedef enum {
  UNWAIT_PARSE_SKIM,   // parse only what the lowering must see
  UNWAIT_PARSE_WHOLE,  // parse everything, and so report every syntax error
} UnwaitParse;

typedef enum {
  UNWAIT_SOURCE_AUTO,  // by the file name (.mjs, .cjs, .mts, .cts), else by the syntax found
  UNWAIT_SOURCE_SCRIPT,
  UNWAIT_SOURCE_MODULE,
} UnwaitSourceType;

// Which of the source's own `sourceMappingURL` comments lead to a map that is composed with ours.
typedef enum {
  UNWAIT_FOLLOW_INLINE,  // a `data:` URL
  UNWAIT_FOLLOW_FILE,    // that, or a file, which is read from beside `filename`
  UNWAIT_FOLLOW_NONE,
} UnwaitFollow;

// All zeroes gives a map, and no comment in the code. Any of the strings may be NULL.
typedef struct {
  const char *file;       // the name of the output, for the map's `file`
  const char *source;     // the path from the map's directory to the source; default: `filename`
  const char *link;       // end the code with a comment that points to this path
  bool embed;             // end the code with a comment that holds the map; overrides `link`
  bool omit_source_text;  // no `sourcesContent`, unless it comes from the source's own map
  UnwaitFollow follow;
  const char *input_map;  // the source's own map as JSON, in place of what its comment names
} UnwaitMapOptions;

// All zeroes gives the defaults.
typedef struct {
  const char *filename;  // for messages and the source type, or NULL; .ts or .tsx means TypeScript
  UnwaitForm form;
  bool generators;  // state-machine form: lower plain generators too
  UnwaitHelpers helpers;
  UnwaitTopLevelAwait top_level_await;
  UnwaitParse parse;
  UnwaitSourceType source_type;
  bool positions;          // build the table that unwait_source_offset() reads
  uint32_t position_base;  // native helpers: added to the source offset that each `await` passes
  const UnwaitMapOptions *source_map;  // NULL for none
  // Editions and engines, with commas between: "es5", "chrome53,safari10.1". What any of them lacks
  // is lowered. With NULL, that is async code and `using`. An unknown name is an error.
  const char *target;
  bool always_lower_async;  // even if the target has it; the state-machine form implies this
  void (*on_read)(const char *path);  // is told of each file that the call reads; may be NULL
  bool verbatim_module_syntax;        // TypeScript: keep every import that is not marked `type`
  bool assign_class_fields;           // TypeScript: as with `useDefineForClassFields: false`
  bool trace_marks;  // native helpers, parsing whole: tell the runtime where code throws and pauses
} UnwaitOptions;

typedef enum { UNWAIT_ERROR, UNWAIT_WARNING } UnwaitSeverity;

typedef struct {
  UnwaitSeverity severity;
  uint32_t start, end;    // byte offsets in the source
  uint32_t line, column;  // of `start`, from 1; columns count characters
  const char *message;
  const char *help;  // how to mend it, or NULL
  const char *text;  // all of the above as `file:line:col`, with a code frame and a final newline
} UnwaitDiagnostic;

// Owns everything it points to, except that `code` is the caller's own `source` when `changed`
// is false.
typedef struct {
  const char *code;  // NULL if there was an error; ends with a NUL if `changed`
  size_t length;
  bool changed;
  const UnwaitDiagnostic *diagnostics;  // in source order
  size_t diagnostic_count;
  bool is_module;            // declared so, or seen to use module syntax in the part parsed
  bool has_top_level_await;  // in the source
  size_t bytes_parsed;       // how much text the parser was given
  bool lowered;              // like `changed`, but not for a map's comment alone
  const char *map;           // JSON in UTF-8 that ends with a NUL, if asked for; else NULL
  size_t map_length;
  const char *mappings;  // the text of that field, within `map`: most of it, and plain ASCII
  size_t mappings_length;
} UnwaitResult;

// A longer source is refused: offsets are 32 bits, and the output is longer than the source.
#define UNWAIT_MAX_SOURCE_MIB 1024

// Lowers `source`, which may be in any ASCII-compatible encoding and needs no final NUL.
// `options` may be NULL. Bad input gives diagnostics and no code; NULL means out of memory.
UnwaitResult *unwait_lower(const char *source, size_t length, const UnwaitOptions *options);

// Parses the whole of `source` and reports its syntax errors, and each use of what `target` lacks.
// The result's code is the source.
UnwaitResult *unwait_check(const char *source, size_t length, const UnwaitOptions *options);

// Accepts NULL.
void unwait_result_free(UnwaitResult *result);

#define UNWAIT_NO_SOURCE UINT32_MAX

// The source offset that the byte at `offset` in the code was copied from or stands for, or
// UNWAIT_NO_SOURCE inside a helper. Needs the `positions` option.
uint32_t unwait_source_offset(const UnwaitResult *result, uint32_t offset);

// A source map that some tool made, for finding the way back from the code it belongs to.
typedef struct UnwaitMap UnwaitMap;

typedef struct {
  const char *file;       // a path, or a URL that is no file's; lives as long as the map
  uint32_t line, column;  // from 1; columns count UTF-16 units
} UnwaitPlace;

// Reads the map that the comment in `code` holds or names. `filename` is where `code` came from.
// NULL if there is none, it is broken or memory runs out. `code` is not needed afterwards.
UnwaitMap *unwait_map_open(const char *code, size_t length, const char *filename);

// The path that the map was read from, or NULL if it was inline.
const char *unwait_map_path(const UnwaitMap *map);

// What the byte at `offset` in the code stands for. False if nothing.
bool unwait_map_find(const UnwaitMap *map, uint32_t offset, UnwaitPlace *place);

// Accepts NULL.
void unwait_map_close(UnwaitMap *map);

// An ES5 script that defines the global `unwaitHelpers`. Not to be freed.
const char *unwait_helpers_script(void);

// The same, and a Promise if the engine has none. Its jobs wait until the host calls
// `unwaitHelpers.runJobs()`.
const char *unwait_helpers_script_with_promise(void);

// Inspection: the lowered code, taken apart for display.

typedef enum {
  UNWAIT_TOKEN_OTHER,  // a name or a punctuation mark
  UNWAIT_TOKEN_SPACE,
  UNWAIT_TOKEN_BREAK,  // of a line; no other token holds one
  UNWAIT_TOKEN_KEYWORD,
  UNWAIT_TOKEN_LITERAL,
  UNWAIT_TOKEN_COMMENT,
} UnwaitTokenKind;

typedef struct {
  uint32_t start, end;  // byte offsets
} UnwaitRange;

typedef struct {
  UnwaitRange range;
  uint32_t origin;  // the index of the source's token that it stands for, or UNWAIT_NO_SOURCE
  uint32_t line;    // of that token, from 1; 0 in a helper
  UnwaitTokenKind kind;
  bool is_new;  // not copied from the source
} UnwaitToken;

// A text, and tokens that cover it but for a byte order mark.
typedef struct {
  const char *text;
  const UnwaitToken *tokens;
  uint32_t token_count;
} UnwaitListing;

typedef enum {
  UNWAIT_EDGE_NEXT,     // at once
  UNWAIT_EDGE_RESUME,   // after a suspension
  UNWAIT_EDGE_CATCH,    // on an exception
  UNWAIT_EDGE_FINALLY,  // on a `return`, and on an exception that no `catch` takes
} UnwaitEdgeKind;

typedef struct {
  UnwaitEdgeKind kind;
  uint32_t state;
} UnwaitEdge;

typedef struct {
  uint32_t number;  // from 1
  uint32_t line;    // in the source
  UnwaitRange code;
  const UnwaitEdge *successors;
  uint32_t successor_count;
  bool may_return;
  // If a suspension resumes here: the variables whose values from before it may still be read.
  const char *const *kept;
  uint32_t kept_count;
} UnwaitState;

typedef struct {
  const char *name;   // "" if it has none
  const char *owner;  // the class of a method, or ""
  const char *kind;   // "async function", "async arrow", "async generator method"...
  uint32_t line;
  UnwaitRange source, code;
  const UnwaitState *states;  // none in the generator form
  uint32_t state_count;
} UnwaitFunction;

typedef struct {
  const UnwaitResult *result;  // if it has no code, all that follows is empty
  UnwaitListing source, code;
  const UnwaitFunction *functions;  // those that a form can lower, in source order
  uint32_t function_count;
} UnwaitInspection;

// Parses the whole of `source`, which must outlive the inspection, and lowers it. NULL means out of
// memory.
UnwaitInspection *unwait_inspect(const char *source, size_t length, const UnwaitOptions *options);

// The index of the token that holds `offset`, or of the nearest.
uint32_t unwait_token_at(const UnwaitListing *listing, uint32_t offset);

// Accepts NULL.
void unwait_inspection_free(UnwaitInspection *inspection);

// What is written around one place in the source, up to the function that it is in.
typedef struct {
  UnwaitRange callee;    // if the place is the `(` of a call; else empty
  UnwaitRange awaited;   // if the place is an `await`: its operand
  bool is_dropped;       // the result of that call, or of a `new`, goes nowhere
  bool is_returned;      // or out of the function
  bool is_read_early;    // a callback of the call writes what is read before the next `await`
  bool has_catch;        // it is in a `try` that has one
  bool in_open_loop;     // a `while`, `do`, `for (;;)`, `for await` or tail recursion
  bool in_endless_loop;  // one of those that only an exception can leave
  bool is_last;          // no statement follows its own, or that open loop
  bool in_async_function;
} UnwaitSurroundings;

// Parses the whole of `source`. Finds nothing if that is invalid, or memory runs out.
void unwait_surroundings(const char *source, size_t length, const UnwaitOptions *options,
                         uint32_t offset, UnwaitSurroundings *found);

const char *unwait_version(void);

#ifdef __GNUC__
#pragma GCC visibility pop
#endif
#ifdef __cplusplus
}
#endif

#endif
