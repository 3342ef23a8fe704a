// What went wrong in a run, as `trace` and `explore` write it.
#ifndef UNWAIT_CLI_FINDINGS_H
#define UNWAIT_CLI_FINDINGS_H

#include "unwait_trace.h"
#include "views/json.h"

// The title, and under it each place with what happened there and its line of code.
void show_finding(const UnwaitFinding *finding);

// `{kind, title, places: [{file, line, column, text, code}]}`
json_t *json_finding(const UnwaitFinding *finding);

#endif
