#!/usr/bin/env bash
# Lints, type-checks and tests the page, with the tools that clients/typescript/check.sh has
# installed. TIDELOG_BIN names a command other than the debug build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
PATH="$PWD/../../clients/typescript/node_modules/.bin:$PATH"

tsc
eslint .
prettier --print-width 100 --check . ../../src/cli/commands/authoring/project
node --test --test-concurrency=1 --test-reporter=spec tests/*.test.mjs
