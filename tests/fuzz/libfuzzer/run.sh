#!/usr/bin/env bash
# Runs libFuzzer targets side by side: run.sh SECONDS [NAME...]
# Each line of each case program is a seed, since most lines are programs by themselves.
set -euo pipefail
cd "$(dirname "$0")/../../.."
here=tests/fuzz/libfuzzer work=build/fuzz seconds=$1
shift
[ $# -gt 0 ] || set -- $(basename -s _fuzzer.c $here/*_fuzzer.c)

mkdir -p $work/seeds
cat tests/cases/{lowering,syntax,machine,target}/*js | sort -u | split -l 1 -a 5 - $work/seeds/line-
cp tests/cases/syntax/*.js $work/seeds/
mkdir -p $work/typescript_seeds
sort -u tests/cases/typescript/*.ts | split -l 1 -a 5 - $work/typescript_seeds/line-
for name in "$@"; do
  mkdir -p "$work/$name"
  seeds=$work/seeds
  [ ! -d "$work/${name}_seeds" ] || seeds=$work/${name}_seeds
  [ ! -d "$here/${name}_seeds" ] || seeds=$here/${name}_seeds
  "$work/${name}_fuzzer" -max_total_time="$seconds" -max_len=700 -timeout=20 \
    -dict=$here/javascript.dict -artifact_prefix="$work/$name-" "$work/$name" "$seeds" \
    2>"$work/$name.log" &
  jobs+=($!)
done
status=0
for job in "${jobs[@]}"; do wait "$job" || status=1; done
for name in "$@"; do
  echo "$name: $(tail -n 1 "$work/$name.log")"
done
exit $status
