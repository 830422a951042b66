# shellcheck shell=bash
# Configures when the settings have changed, and builds.

BUILD_DIR=$(realpath -m -- "${HEURISCOPE_BUILD_DIR:-$SOURCE_DIR/build}")

build_target() { with_lock "$BUILD_DIR/run.lock" configure_and_build "$1"; }

configure_and_build() {
    configure || return
    # What an up-to-date build prints is dropped, so that it is silent.
    cmake --build "$BUILD_DIR" --target "$1" 2>&1 |
        sed -uE '/^ninja: no work to do|Re-checking globbed directories/d'
}

configure() {
    local record=$BUILD_DIR/run-settings arguments=("${CUDA_ARGUMENTS[@]}") words settings
    ! has_python_tools || arguments+=("-DHEURISCOPE_PYTHON=$PYTHON_TOOLS/bin/python")
    words=$(extra_cmake_arguments) || return
    [[ -z $words ]] || mapfile -t -O "${#arguments[@]}" arguments <<<"$words"

    settings=$(
        printf '%s\n' "$SOURCE_DIR" "$BUILD_DIR" "${arguments[@]}" "${CXX:-}"
        # Upgrading a toolkit in place, or trading unpacked packages for installed ones, also counts.
        toolkit_version
        command -v cmake ninja c++ || true
    )
    [[ -f $BUILD_DIR/CMakeCache.txt && -f $record && $(<"$record") == "$settings" ]] && return

    # The cache would hold on to the old compilers and to options no longer given.
    rm -f "$record" "$BUILD_DIR/CMakeCache.txt"
    (cd "$SOURCE_DIR" && cmake --preset default -B "$BUILD_DIR" "${arguments[@]}") || return
    echo "$settings" >"$record"
}

toolkit_version() {
    local argument
    for argument in "${CUDA_ARGUMENTS[@]}"; do
        [[ $argument != -DCMAKE_CUDA_COMPILER=* ]] || "${argument#*=}" --version
    done
}
