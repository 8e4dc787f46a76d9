#!/usr/bin/env bash
# Lints, type-checks and tests the page. TIDELOG_BIN names a server other than the debug build.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"

npm ci --no-audit --no-fund

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r dist "$scratch"
npm run build
diff --recursive --brief "$scratch/dist" dist || {
  echo 'The built files were not current. They are now: commit them, and build the server again.' >&2
  exit 1
}

npm run lint
npm test -- tests/connect.test.ts tests/page.test.ts

openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=tidelog \
  -addext subjectAltName=IP:127.0.0.1 -keyout "$scratch/key.pem" -out "$scratch/cert.pem" 2>/dev/null
TLS=$scratch NODE_EXTRA_CA_CERTS=$scratch/cert.pem HIDDEN=1 npm test -- tests/faults.test.ts
