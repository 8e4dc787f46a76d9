#!/usr/bin/env bash
# Installs the dependencies in .venv, and generates the typed client in tidelog/.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

python3 -m venv .venv
export PATH="$PWD/.venv/bin:$PATH"
pip install --quiet --disable-pip-version-check --requirement "${1:-requirements.txt}"
python -m grpc_tools.protoc --proto_path=../../proto ../../proto/tidelog/v1/*.proto \
  --python_out=. --grpc_python_out=. --mypy_out=quiet:. --mypy_grpc_out=quiet:.
