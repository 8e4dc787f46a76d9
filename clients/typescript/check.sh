#!/usr/bin/env bash
# Lints, type-checks and tests the package. TIDELOG_BIN names a server other than the debug build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

npm ci --no-audit --no-fund

before=$(mktemp -d)
trap 'rm -rf "$before"' EXIT
cp -r dist "$before"
npm run compile
diff --recursive --brief "$before/dist" dist || {
  echo 'clients/typescript/dist was not current. It is now: commit it.' >&2
  exit 1
}

npm run lint
npm test
