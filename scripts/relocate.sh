# shellcheck shell=bash
# Makes packages that expect to live under / work from another directory.

MULTIARCH=$(uname -m)-linux-gnu

relocate_tree() {
    link_system_parts "$1" && repair_links "$1" && repair_linker_scripts "$1" &&
        write_compiler_wrappers "$1" && write_font_configuration "$1"
}

# apt leaves out what the system has, but GCC, Qt and CMake packages look for
# their other halves beside themselves.
link_system_parts() {
    local libraries=/usr/lib/$MULTIARCH
    # cp complains of each part that the system lacks or the tree has already, and carries on.
    cp --recursive --symbolic-link --no-clobber --parents --target-directory "$1" \
        /usr/{lib,libexec}/gcc /usr/include/{,"$MULTIARCH"/}{c++,qt6} /usr/lib/qt6 /usr/bin/*qmake6 \
        "$libraries"/{*.so.*,libQt6*,qt6,cmake/Qt6*,metatypes} 2>/dev/null || true
}

# Sends each dangling link to whichever of the tree and the system has its target.
repair_links() {
    local link target
    while IFS= read -rd '' link; do
        target=$(readlink "$link")
        [[ $target == /* ]] || target=$(realpath -ms "$(dirname "${link#"$1"}")/$target")
        if [[ -e $1$target ]]; then
            ln -sfnr "$1$target" "$link" || return
        elif [[ -e $target ]]; then
            ln -sfn "$target" "$link" || return
        fi
    done < <(find "$1/usr" -path '*/share/doc' -prune -o -path '*/share/man' -prune -o -xtype l -print0)
}

# libc.so and libm.so are text files of absolute paths. Bare names are searched for instead.
repair_linker_scripts() {
    local script
    for script in "$1/usr/lib/$MULTIARCH"/lib{c,m}.so; do
        [[ -f $script && ! -L $script ]] || continue
        sed -i -E "s#(/usr)?/lib/$MULTIARCH/##g" "$script" || return
    done
}

# CPATH will not do: the C library's headers must come after the C++ library's, for #include_next.
write_compiler_wrappers() {
    local name
    mkdir -p "$1/wrappers" || return
    for name in gcc g++; do
        [[ -x $1/usr/bin/$name || -x /usr/bin/$name ]] || continue
        cat >"$1/wrappers/$name" <<END || return
#!/bin/sh
usr=\$(realpath "\${0%/*}/../usr")
compiler=\$usr/bin/$name
[ -x "\$compiler" ] || compiler=/usr/bin/$name
exec "\$compiler" -B "\$usr/lib/$MULTIARCH" \\
    -idirafter "\$usr/include/$MULTIARCH" -idirafter "\$usr/include" "\$@"
END
        chmod +x "$1/wrappers/$name" || return
    done
    # CMake tries these two names first.
    ln -sf gcc "$1/wrappers/cc" && ln -sf g++ "$1/wrappers/c++"
}

write_font_configuration() {
    cat >"$1/fonts.conf" <<'END'
<?xml version="1.0"?>
<fontconfig>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <dir prefix="relative">usr/share/fonts</dir>
  <cachedir prefix="xdg">fontconfig</cachedir>
  <alias><family>sans-serif</family><default><family>DejaVu Sans</family></default></alias>
  <alias><family>monospace</family><default><family>DejaVu Sans Mono</family></default></alias>
</fontconfig>
END
}
