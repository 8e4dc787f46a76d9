#!/usr/bin/env bash
# Lints, type-checks and tests the package. TIDELOG_BIN names a server other than the debug build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

python3 -m venv .venv
export PATH="$PWD/.venv/bin:$PATH"
# The tests run on the package as it is installed, so a file that it leaves out is missed.
pip install --quiet --no-compile --disable-pip-version-check --requirement requirements-dev.txt .
python generate.py --check
ruff check
ruff format --check
mypy
# The tests mostly wait.
pytest --quiet --numprocesses 3
