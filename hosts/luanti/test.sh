#!/bin/bash
# Tests the mod in a real server, with a real client for the player. Needs the Debian packages
# minetest-server, minetest-mod-mobs-redo, minetest, xvfb, xauth, libgl1-mesa-dri and wabt.
set -euo pipefail
[ $# -eq 1 ] || { echo "usage: $0 LIBRARY" >&2; exit 2; }
library=$1
here=$(dirname "$0")
scratch=$(mktemp -d)
world=$scratch/world
map=$world/tussle/maps/default
port=${TUSSLE_TEST_PORT:-30517}
server=
client=
trap 'kill $server ${client:+-- -$client} 2>/dev/null || true; rm -rf "$scratch"' EXIT

make_world() {
    mkdir -p "$world/worldmods" "$map"
    echo "gameid = minetest" >"$world/world.mt"
    "$here/assemble.sh" "$world/worldmods" "$library"
    cp -r /usr/share/games/minetest/mods/mobs_redo "$here/tests/tussle_test" "$world/worldmods"
    wat2wasm "$here/tests/probe.wat" -o "$map/probe.wasm"
    wat2wasm "$here/../c/tests/endless.wat" -o "$map/endless.wasm"
    cat "$here/../../maps/dolphins/map.toml" "$here/tests/more-rules.toml" >"$map/map.toml"
}

# start_server SUITES TRUSTED_MODS
start_server() {
    cat "$here/tests/minetest.conf" - <<<"tussle_test.suite = $1
secure.trusted_mods = $2" >"$scratch/minetest.conf"
    HOME=$scratch timeout 400 /usr/lib/minetest/minetestserver --config "$scratch/minetest.conf" \
        --world "$world" --port "$port" --logfile '' >"$scratch/log" 2>&1 &
    server=$!
}

start_client() {
    until grep -q "listening on" "$scratch/log" || ! kill -0 "$server" 2>/dev/null; do sleep 0.5; done
    cp "$here/tests/minetest.conf" "$scratch/client.conf"
    HOME=$scratch LIBGL_ALWAYS_SOFTWARE=1 setsid xvfb-run -a /usr/games/minetest --config "$scratch/client.conf" \
        --address 127.0.0.1 --port "$port" --name Alex --go --logfile '' >"$scratch/client.log" 2>&1 &
    client=$!
}

# expect_log TEXT: the cases passed, the mod met no trouble of its own, and the log has this text.
expect_log() {
    if wait "$server" && grep -q "\[test\] all [1-9][0-9]* passed" "$scratch/log" && grep -qF "$1" "$scratch/log" &&
        ! grep -qE "\[tussle\] (Could not|An event was refused)" "$scratch/log"; then
        grep -o "\[test\].*" "$scratch/log"
    else
        cat "$scratch/log"
        echo "A case failed, or the log lacks: $1" >&2
        exit 1
    fi
}

make_world
start_server mobs,players tussle
start_client
expect_log "runs [dolphin, ouch, bingo, probe]"

start_server restarted tussle
expect_log "module \`endless\` faulted in \`hurt\`"

start_server without_rules ""
expect_log "Running without rules: add \`tussle\` to \`secure.trusted_mods\`"

echo "[[rules]" >"$map/map.toml"
start_server without_rules tussle
expect_log "map.toml:1: "
