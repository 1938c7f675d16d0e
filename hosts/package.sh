#!/bin/bash
# Builds the files of a release, in target/dist.
#
#   hosts/package.sh                   all of them, for this machine
#   hosts/package.sh native            only this machine's library and command
#   hosts/package.sh native PLATFORM   the same for a platform of docs/install.md, with cargo-zigbuild.
#                                      Any further arguments go to cargo
#   hosts/package.sh bundle            the archives, jars and checksums, from all that `native` has built
#
# The jars need Maven and Java 25. Set PAPER=1 to build the Paper plugin too, which needs PaperMC's
# repository.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${CARGO_TARGET_DIR:-$PWD/target}
natives=$target/natives
dist=$target/dist

this_platform() {
    local machine
    machine=$(uname -m | sed s/arm64/aarch64/)
    case $(uname -s) in
    Linux) echo "linux-$machine$(ldd /bin/sh | grep -o -m1 -- -musl || true)" ;;
    Darwin) echo "macos-$machine" ;;
    *) echo "windows-$machine" ;;
    esac
}

# Rust's name for a platform, with the oldest glibc that it is to run on.
triple() {
    case $1 in
    linux-x86_64 | linux-aarch64) echo "${1#linux-}-unknown-linux-gnu.2.17" ;;
    linux-x86_64-musl) echo x86_64-unknown-linux-musl ;;
    linux-aarch64-musl) echo aarch64-unknown-linux-musl ;;
    macos-x86_64 | macos-aarch64) echo "${1#macos-}-apple-darwin" ;;
    windows-x86_64) echo x86_64-pc-windows-gnu ;;
    *) echo "unknown platform: $1" >&2 && return 2 ;;
    esac
}

# copy_existing FOLDER FILE...
copy_existing() {
    mkdir -p "$1"
    for file in "${@:2}"; do
        [ ! -e "$file" ] || cp "$file" "$1"
    done
}

# native [PLATFORM [CARGO_ARGUMENT...]]
native() {
    local platform=${1:-$(this_platform)} built=$target/release build=(build) triple
    if [ $# -gt 0 ]; then
        triple=$(triple "$platform")
        rustup target add "${triple%%.*}"
        build=(zigbuild --target "$triple")
        built=$target/${triple%%.*}/release
    fi
    CARGO_PROFILE_RELEASE_STRIP=symbols cargo "${build[@]}" --release --locked \
        --package tussle-c --package tussle --lib --bins "${@:2}"
    copy_existing "$natives/$platform" "$built"/{libtussle_c.so,libtussle_c.dylib,tussle_c.dll}
    copy_existing "$natives-static/$platform" "$built"/{libtussle_c.a,libtussle_c.dll.a,tussle_c.lib,tussle_c.dll.lib}
    copy_existing "$natives-command/$platform" "$built"/{tussle,tussle.exe}
}

# archive NAME FOLDER: what Windows opens by itself, or elsewhere what keeps a file executable.
archive() {
    cp LICENSE-APACHE LICENSE-MIT "$2"
    case $1 in
    *-windows-*) (cd "$2/.." && python3 -m zipfile -c "$dist/$1.zip" "$(basename "$2")") ;;
    *) tar -czf "$dist/$1.tar.gz" -C "$2/.." "$(basename "$2")" ;;
    esac
}

bundle() {
    rm -rf "$dist"
    mkdir -p "$dist/work"
    dist=$(cd "$dist" && pwd)
    for folder in "$natives"/*; do
        local name work
        name=$(basename "$folder")
        work=$dist/work/$name
        hosts/luanti/assemble.sh "$work/mod" "$folder"/*
        archive "tussle-luanti-$name" "$work/mod/tussle"
        copy_existing "$work/tussle-c" hosts/c/include/tussle.h hosts/c/examples/fight.c "$folder"/* \
            "$natives-static/$name"/*
        archive "tussle-c-$name" "$work/tussle-c"
        copy_existing "$work/tussle" "$natives-command/$name"/*
        # A workflow's artefacts lose their permissions.
        chmod +x "$work"/tussle/*
        archive "tussle-$name" "$work/tussle"
    done
    rm -r "$dist/work"

    if command -v mvn >/dev/null; then
        mvn --batch-mode --quiet -f hosts/pom.xml package -DskipTests ${PAPER:+-Ppaper} \
            -Dtussle.natives="$(cd "$natives" && pwd)"
        cp hosts/java/target/tussle-[0-9]*.jar hosts/adapter/target/tussle-adapter-[0-9]*.jar \
            hosts/minestom/target/tussle-minestom.jar ${PAPER:+hosts/paper/target/tussle-paper.jar} "$dist"
    else
        echo "Maven is not installed, so the jars were not built." >&2
    fi
    (cd "$dist" && shasum -a 256 tussle* | tee SHA256SUMS)
}

case ${1:-all} in
native) native "${@:2}" ;;
bundle) bundle ;;
all)
    native
    bundle
    ;;
*)
    echo "usage: $0 [native [PLATFORM] | bundle]" >&2
    exit 2
    ;;
esac
