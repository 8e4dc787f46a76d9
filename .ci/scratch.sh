# shellcheck shell=bash
# For checks that build a copy of the checkout. Leaves the copy in $scratch/tidelog, and goes there.

checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The checkout's built dependencies are reused, but its binary is not replaced.
export CARGO_BUILD_BUILD_DIR=${CARGO_TARGET_DIR:-$checkout/target}
export CARGO_TARGET_DIR=$scratch/target CARGO_INCREMENTAL=0

mkdir "$scratch/tidelog"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
  tar -C "$checkout" --null --files-from - -c | tar -C "$scratch/tidelog" --touch -x
cd "$scratch/tidelog" || exit

# Under the checkout's own version, cargo would take the one's build for the other's.
sed -i "/^name = \"tidelog\"$/{n;s/\"$/+$(basename "$0")\"/}" Cargo.toml Cargo.lock
