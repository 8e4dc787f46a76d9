#!/usr/bin/env bash
# Lints, type-checks and tests the package. TIDELOG_BIN names a server other than the debug build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

npm ci --no-audit --no-fund

before=$(mktemp -d)
trap 'rm -rf "$before"' EXIT
cp -r dist ../../package.json "$before"
npm run compile
diff --recursive --brief "$before/dist" dist && diff "$before/package.json" ../../package.json || {
  echo 'The built files were not current. They are now: commit them.' >&2
  exit 1
}

npm run lint
(cd ../.. && clients/typescript/node_modules/.bin/eslint --config clients/typescript/eslint.config.js \
  --global console,performance,process,setTimeout,clearTimeout benches/typescript)
npm test
