# Sourced by ./dev: the flavour for ARM64 Linux. Extensions are cross-compiled, and Debian's PHP runs under qemu.

ARM64_TARGET=aarch64-unknown-linux-gnu

# Sets `flavour_variables`, apart from those for PHP.
provide_arm64() {
    local folder=$1 root=$1/root
    have apt-get || fail "the flavour arm64 needs Debian or Ubuntu"
    require gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user-static
    [[ -x $folder/rust/bin/cargo ]] || fetch_from_conda_forge "$folder/rust" rust=1.94 "rust-std-$ARM64_TARGET=1.94"
    [[ $(cat "$folder/libraries" 2>/dev/null) == "${TEST_LIBRARIES[*]}" ]] || make_arm64_system "$folder"
    flavour_variables=(
        "PSI_TEST_TARGET=$ARM64_TARGET" "PSI_TEST_RUST=$folder/rust"
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=$folder/bin/cc" "CC_${ARM64_TARGET//-/_}=$folder/bin/cc"
        "CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=qemu-aarch64-static -L $root"
        "BINDGEN_EXTRA_CLANG_ARGS_${ARM64_TARGET//-/_}=--sysroot='$root'"
        "PKG_CONFIG_LIBDIR=$root/usr/lib/aarch64-linux-gnu/pkgconfig:$root/usr/share/pkgconfig"
        "PKG_CONFIG_SYSROOT_DIR=$root"
    )
}

write_program() {
    mkdir -p "$(dirname "$1")"
    printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${@:2}")" >"$1"
    chmod +x "$1"
}

make_arm64_system() {
    local root=$1/root libraries=$1/root/usr/lib/aarch64-linux-gnu php file
    php=$(system_php_package)
    say "Unpacking Debian's PHP and libraries for ARM64 into $root"
    rm -rf "$root"
    unpack_packages "$root" arm64 "$php"-{cli,dev,opcache,sqlite3} "${TEST_LIBRARIES[@]}"
    # What update-alternatives would have done.
    for file in "$libraries"/openblas-pthread/{lib*,pkgconfig/*}; do
        ln --symbolic --force "$file" "$libraries${file#"$libraries"/openblas-pthread}"
    done
    ln --symbolic --force "$root"/usr/include/aarch64-linux-gnu/openblas-pthread/* "$root/usr/include/aarch64-linux-gnu"

    write_program "$1/bin/cc" aarch64-linux-gnu-gcc "--sysroot=$root"
    sed "s|^prefix=\"/usr\"|prefix=\"$root/usr\"|; s|^php_binary=.*|php_binary=\"$1/bin/php\"|" \
        "$root/usr/bin/php-config${php#php}" >"$1/bin/php-config"
    chmod +x "$1/bin/php-config"
    # With its own name, PHP_BINARY is this script too.
    write_program "$1/bin/php" qemu-aarch64-static -L "$root" -0 "$1/bin/php" "$root/usr/bin/$php"
    echo "${TEST_LIBRARIES[*]}" >"$1/libraries"
}
