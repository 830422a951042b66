#!/usr/bin/env bash
# Installs the programs outside the tree, and uses them from there.
#   install_test.sh BUILD_DIR
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cmake --install "$1" --prefix "$scratch/usr"
cd "$scratch"
PATH=$scratch/usr/bin:$PATH

printf 'x;y\n0;0\n0,4;0\n0,4;0,2\n0;0,2\n' >corners.csv
heuriscope-cli solve corners.csv --iterations 10 --devices cpu | grep -E '^cost +1\.2$'
if [[ -x usr/bin/heuriscope ]]; then
    heuriscope ring20 --iterations 10 --screenshot window.png
    head -c 4 window.png | grep -aq PNG
fi

# shellcheck source=packaging/completion.sh
source usr/share/bash-completion/completions/heuriscope-cli
completes() {
    COMP_WORDS=("${@:2}") COMP_CWORD=$(($# - 2))
    _heuriscope "$2" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}" || true
    [[ ${COMPREPLY[*]} == "$1" ]] || { echo "${*:2} gave '${COMPREPLY[*]}', not '$1'" && exit 1; }
}
completes evaluate heuriscope-cli ev
completes --columns heuriscope-cli solve --col
completes 'clustered300 clustered2000 clustered5000 corners.csv' heuriscope-cli solve c
completes 'brkga boa' heuriscope-cli solve ring20 --algorithm b
