// unwait: rewrites JavaScript's async/await for engines that lack it.
//
// Calls share no state, so any number of threads may make them at once.
#ifndef UNWAIT_H
#define UNWAIT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
  UNWAIT_FORM_GENERATOR,      // `function*` and `yield`, driven by `spawn`
  UNWAIT_FORM_STATE_MACHINE,  // a plain function around a `switch`
} UnwaitForm;

// Where the lowered code finds `spawn` and its kin.
typedef enum {
  UNWAIT_HELPERS_INLINE,  // declared at the end of the file, and only those it uses
  UNWAIT_HELPERS_LOCAL,   // declared inside each function, so that its text can be sent elsewhere
  UNWAIT_HELPERS_NATIVE,  // provided in C by the runtime behind `unwait run`
} UnwaitHelpers;

typedef enum {
  UNWAIT_TOP_LEVEL_AWAIT_KEEP,  // leave it, with a warning
  UNWAIT_TOP_LEVEL_AWAIT_WRAP,  // run the file in an async function; refused if it has exports
} UnwaitTopLevelAwait;

// Both modes give the same output for valid input.
typedef enum {
  UNWAIT_PARSE_SKIM,   // parse only what the lowering must see
  UNWAIT_PARSE_WHOLE,  // parse everything, and so report every syntax error
} UnwaitParse;

typedef enum {
  UNWAIT_SOURCE_AUTO,  // by the file name (.mjs, .cjs), else by the syntax found
  UNWAIT_SOURCE_SCRIPT,
  UNWAIT_SOURCE_MODULE,
} UnwaitSourceType;

// All zeroes gives the defaults.
typedef struct {
  const char *filename;  // for messages and the source type; may be NULL
  UnwaitForm form;
  bool generators;  // state-machine form: lower plain generators too
  UnwaitHelpers helpers;
  UnwaitTopLevelAwait top_level_await;
  UnwaitParse parse;
  UnwaitSourceType source_type;
  bool positions;          // build the table that unwait_source_offset() reads
  uint32_t position_base;  // native helpers: added to the source offset that each `await` passes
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
} UnwaitResult;

// Lowers `source`, which may be in any ASCII-compatible encoding and needs no final NUL.
// `options` may be NULL. Bad input gives diagnostics and no code; NULL means out of memory.
UnwaitResult *unwait_lower(const char *source, size_t length, const UnwaitOptions *options);

// Parses the whole of `source` and reports its syntax errors. The result's code is the source.
UnwaitResult *unwait_check(const char *source, size_t length, const UnwaitOptions *options);

// Accepts NULL.
void unwait_result_free(UnwaitResult *result);

#define UNWAIT_NO_SOURCE UINT32_MAX

// The source offset that the byte at `offset` in the code was copied from or stands for, or
// UNWAIT_NO_SOURCE inside a helper. Needs the `positions` option.
uint32_t unwait_source_offset(const UnwaitResult *result, uint32_t offset);

const char *unwait_version(void);

#ifdef __cplusplus
}
#endif

#endif
