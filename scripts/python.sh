# shellcheck shell=bash
# A virtual environment with what the Python package's build, tests and checks need.

PYTHON_TOOLS=$TOOLCHAIN_DIR/python
PYTHON_REQUIREMENTS=$SOURCE_DIR/python/requirements-test.txt

has_python_tools() {
    [[ -x $PYTHON_TOOLS/bin/python && -f $PYTHON_TOOLS/requirements ]] &&
        [[ $(<"$PYTHON_TOOLS/requirements") == "$(<"$PYTHON_REQUIREMENTS")" ]]
}

install_python_tools() {
    has_python_tools && return
    install_packages python3-venv python3-dev && with_lock "$TOOLCHAIN_DIR/python.lock" make_python_tools
}

make_python_tools() {
    say "Installing the Python package's test tools under $PYTHON_TOOLS"
    python3 -c 'import os, sysconfig; os.stat(sysconfig.get_path("include") + "/Python.h")' &&
        python3 -m venv "$PYTHON_TOOLS" &&
        "$PYTHON_TOOLS/bin/pip" install --quiet --requirement "$PYTHON_REQUIREMENTS" &&
        cp "$PYTHON_REQUIREMENTS" "$PYTHON_TOOLS/requirements"
}
