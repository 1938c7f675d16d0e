#!/bin/bash
# Builds the example and tests/compat/c against the libraries in a folder, and checks their fights.
# Needs a C compiler and the Debian packages libcjson-dev, valgrind and wabt.
set -euo pipefail
[ $# -eq 1 ] || { echo "usage: $0 LIBRARY_FOLDER" >&2; exit 2; }
libraries=$(realpath "$1")
here=$(dirname "$0")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build() {
    cc -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Werror "$@"
}

# guest_map NAME: a map of the one module tests/NAME.wat.
guest_map() {
    mkdir "$scratch/$1"
    wat2wasm "$here/tests/$1.wat" -o "$scratch/$1/$1.wasm"
    printf '[[rules]]\nmodule = "%s.wasm"\n' "$1" >"$scratch/$1/map.toml"
}

# expect TEXT COMMAND...
expect() {
    "${@:2}" >"$scratch/out" 2>&1 && grep -qF "$1" "$scratch/out" && return
    cat "$scratch/out"
    echo "expected: $1" >&2
    exit 1
}

shared=(-L "$libraries" -ltussle_c "-Wl,-rpath,$libraries")
example=(-I "$here/include" "$here/examples/fight.c" -lcjson)
build "${example[@]}" -o "$scratch/shared" "${shared[@]}"
build "${example[@]}" -o "$scratch/static" "$libraries/libtussle_c.a" -lm -lpthread -ldl
c++ -Wall -Wextra -Wpadded -Werror -fsyntax-only -x c++ "$here/include/tussle.h"

"$scratch/static" "$here/../../maps/dolphins" "$scratch/state.db" | diff - "$here/examples/dolphins.txt"
guest_map bleed
expect "clock is at 100" "$scratch/shared" "$scratch/bleed" "$scratch/state.db"
expect "Flipper takes 1 and has 19" "$scratch/shared" "$scratch/bleed"
guest_map endless
expect "module \`endless\` faulted" "$scratch/shared" "$scratch/endless"

compat=$here/../../tests/compat/c
for headers in "$compat" "$here/include"; do
    build -I "$headers" "$compat/fight.c" -o "$scratch/compat" "${shared[@]}"
    "$scratch/compat"
done

# Small guests, because compiling a stock module under valgrind takes minutes. The compiler's thread
# pool lasts as long as the process, which valgrind calls possibly lost.
for name in bleed endless; do
    expect "Alex takes 4.5" valgrind --quiet --error-exitcode=1 --leak-check=full \
        --show-leak-kinds=definite,indirect --errors-for-leak-kinds=definite,indirect \
        "$scratch/shared" "$scratch/$name" "$scratch/$name.db"
done
echo "The C programs pass."
