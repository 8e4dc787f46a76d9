#!/usr/bin/env bash
# Lints, type-checks and tests the example. TIDELOG_BIN names a server other than the debug build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

./setup.sh requirements-dev.txt
export PATH="$PWD/.venv/bin:$PATH"
ruff check
ruff format --check
mypy
python -m unittest --verbose --buffer
