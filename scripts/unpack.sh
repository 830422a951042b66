# shellcheck shell=bash
# Packages without root: apt downloads them and they are unpacked into a private tree.

# shellcheck source=scripts/relocate.sh
source "$SOURCE_DIR/scripts/relocate.sh"

APT_DIR=$TOOLCHAIN_DIR/apt
UNPACKED=$TOOLCHAIN_DIR/root

prepare_private_apt() {
    mkdir -p "$APT_DIR/lists/partial" "$APT_DIR/archives/partial" || return
    # The system's sources and proxies still apply. Its hooks do not, because they need root.
    cat >"$APT_DIR/apt.conf" <<END
Dir::State::Lists "$APT_DIR/lists";
Dir::Cache "$APT_DIR";
Dir::Cache::Archives "$APT_DIR/archives";
Dir::Log "$APT_DIR";
Debug::NoLocking "true";
APT::Get::Download-Only "true";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
#clear APT::Install::Pre-Invoke;
#clear APT::Install::Post-Invoke-Success;
END
}

private_apt() { apt-get --config-file "$APT_DIR/apt.conf" "$@"; }

unpacked_packages() { [[ ! -f $UNPACKED/packages ]] || tr '|' '\n' <"$UNPACKED/packages"; }

# unpack_downloads PACKAGE...: the packages count as present only once all of this has worked.
unpack_downloads() {
    local directory archive
    for directory in bin sbin lib lib64; do
        mkdir -p "$UNPACKED/usr/$directory" && ln -sfn "usr/$directory" "$UNPACKED/$directory" || return
    done
    say "Unpacking."
    for archive in "$APT_DIR"/archives/*.deb; do
        # A newer C library would not match the system's loader.
        [[ ${archive##*/} == @(libc6|libc-bin)_* ]] && continue
        grep -qsxF -- "${archive##*/}" "$UNPACKED/archives" && continue
        dpkg-deb --fsys-tarfile "$archive" | tar -x --keep-directory-symlink -C "$UNPACKED" || return
        echo "${archive##*/}" >>"$UNPACKED/archives"
    done
    relocate_tree "$UNPACKED" && printf '%s\n' "$@" >>"$UNPACKED/packages"
}

# Points this shell and its children at the private tree, if there is one.
use_unpacked_packages() {
    [[ -f $UNPACKED/packages ]] || return 0
    local usr=$UNPACKED/usr
    local libraries=$usr/lib/$MULTIARCH
    prepend_path PATH "$usr/bin"
    prepend_path PATH "$UNPACKED/wrappers"
    prepend_path LD_LIBRARY_PATH "$usr/lib"
    prepend_path LD_LIBRARY_PATH "$libraries"
    prepend_path CMAKE_PREFIX_PATH "$usr"
    prepend_path QT_PLUGIN_PATH "$libraries/qt6/plugins"
    export FONTCONFIG_FILE=$UNPACKED/fonts.conf
    [[ ! -d $usr/share/X11/xkb ]] || export XKB_CONFIG_ROOT=$usr/share/X11/xkb
    [[ ! -d $usr/lib/python3/dist-packages ]] || prepend_path PYTHONPATH "$usr/lib/python3/dist-packages"
    # nvcc would call the system's gcc, which cannot compile C++ when g++ is unpacked.
    [[ ! -x $UNPACKED/wrappers/g++ ]] || export CUDAHOSTCXX=${CUDAHOSTCXX:-$UNPACKED/wrappers/g++}
}
