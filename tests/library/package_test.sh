#!/usr/bin/env bash
# Installs the library, then builds and runs the example against it, outside the tree.
#   package_test.sh BUILD_DIR [CMAKE_ARGUMENT...]
set -euo pipefail
build=$1
shift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

cmake --install "$build" --component library --prefix "$scratch/installed"
cp -r "$(dirname "${BASH_SOURCE[0]}")/../../examples/set_cover" "$scratch/source"
cmake -S "$scratch/source" -B "$scratch/build" -G Ninja -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_PREFIX_PATH="$scratch/installed" "$@"
cmake --build "$scratch/build"
"$scratch/build/set_cover" | tee "$scratch/output"
grep -q '^A cover of 61 points' "$scratch/output"
