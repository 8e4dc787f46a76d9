#!/usr/bin/env bash
# Lints, type-checks and tests the example. TIDELOG_BIN names a server other than the debug build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

python3 -m venv .venv
export PATH="$PWD/.venv/bin:$PATH"
pip install --quiet --no-compile --disable-pip-version-check --requirement requirements-dev.txt
ruff check
ruff format --check
mypy
python -m unittest --verbose --buffer
