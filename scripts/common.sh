# shellcheck shell=bash
# Paths and helpers that every set-up script needs.

SOURCE_DIR=$(realpath -- "$(dirname -- "${BASH_SOURCE[0]}")/..")
TOOLCHAIN_DIR=$SOURCE_DIR/.toolchain
# CMake misreads the link line of a compiler whose path has a space in it.
[[ $TOOLCHAIN_DIR != *[[:space:]:]* ]] || TOOLCHAIN_DIR=${XDG_CACHE_HOME:-~/.cache}/heuriscope/toolchain
TOOLCHAIN_DIR=$(realpath -m -- "${HEURISCOPE_TOOLCHAIN_DIR:-$TOOLCHAIN_DIR}")

say() { printf 'heuriscope: %s\n' "$*" >&2; }

have() { command -v -- "$1" >/dev/null; }

# with_lock FILE COMMAND...: runs COMMAND in this shell, one process at a time.
with_lock() {
    mkdir -p -- "$(dirname -- "$1")" || return
    {
        if ! flock --wait 1 9; then
            say "Waiting for another set-up or build to finish."
            flock 9 || return
        fi
        # Closed for COMMAND, or a daemon that it starts would keep the lock.
        "${@:2}" 9>&-
    } 9>"$1"
}

# HEURISCOPE_CMAKE_ARGS, one a line. xargs splits as a shell does, quotes included, but runs nothing.
extra_cmake_arguments() { xargs -r printf '%s\n' <<<"${HEURISCOPE_CMAKE_ARGS:-}"; }

# prepend_path VARIABLE DIRECTORY: puts DIRECTORY on a search path, once.
prepend_path() {
    [[ :${!1:-}: == *":$2:"* ]] || export "$1=$2${!1:+:${!1}}"
}
