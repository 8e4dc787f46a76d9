#!/usr/bin/env bash
# Writes dist/, which is committed, so that neither an install nor cargo has anything to build.
# Its npm script is not named "build", since npm would then install all our tools for a git URL.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")"
PATH="$PWD/node_modules/.bin:$PATH"

buf generate
bash copy-host.sh
rm -rf dist
tsc
esbuild dist/lib/index.js --bundle --format=esm --target=es2022 --minify --log-level=warning \
  --banner:js='// The tidelog client, with @bufbuild/protobuf: Apache-2.0 AND BSD-3-Clause.' \
  --outfile=dist/client.js
node root-manifest.js
