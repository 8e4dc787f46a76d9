#!/usr/bin/env bash
# Lints, type-checks and tests the example. TIDELOG_BIN names a server other than the debug build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

npm ci --no-audit --no-fund
npm run build
npm run lint
npm test
