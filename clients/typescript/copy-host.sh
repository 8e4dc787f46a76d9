#!/usr/bin/env bash
# Makes modules of the code that the server runs around a game's rules, for `tidelog/testing`.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
server=../../src

mkdir -p src/gen/host
for file in host portable/dates; do
  printf '// @ts-nocheck\nexport default\n' | cat - "$server/custom/script/$file.js" \
    >"src/gen/host/${file##*/}.ts"
done
limits='STATE_BYTES|LISTED_MOVES|MOVE_BYTES|MOVE_TEXT_BYTES|OPTIONS_BYTES|ANNOUNCEMENT_BYTES'
limits+='|LINES|LINES_BYTES|PHASE_NAME_CHARS|JSON_DEPTH|DRAWS|SEATS|CONTRACT'
sed -En "s/^pub const ((MAX_)?($limits)): [a-z0-9]+ =/export const \1: number =/p" \
  "$server/limits.rs" "$server/custom/engine/session.rs" >src/gen/host/limits.ts
