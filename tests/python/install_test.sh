#!/usr/bin/env bash
# Installs a wheel of the working tree, and then the last commit by its git URL, each into a fresh environment
# outside the checkout, and runs the README's snippet there. It compiles the engine, so ctest leaves it out.
#   install_test.sh [PIP_OPTION...]
set -euo pipefail
project=$(realpath "$(dirname "$0")/../..")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# shellcheck disable=SC2016 # Markdown's backticks
sed -n '/^```python$/,/^```$/{/^```/!p}' "$project/README.md" >snippet.py

try() {
    MPLBACKEND=Agg "$1/bin/python" -I snippet.py
    rm run.hsrun
    echo "ok: $1"
}

python3 -m venv wheel
wheel/bin/pip wheel --no-deps --wheel-dir dist "$@" "$project"
wheel/bin/pip install --quiet --no-compile dist/*.whl
try wheel

python3 -m venv git
git/bin/pip install --quiet --no-compile "$@" "git+file://$project@$(git -C "$project" rev-parse HEAD)"
try git
