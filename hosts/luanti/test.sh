#!/bin/bash
# Tests the mod in a real server, with a real client for the player. Needs the Debian packages
# minetest-server, minetest-mod-mobs-redo, minetest, xvfb, xauth, libgl1-mesa-dri and wabt.
# The folder holds the library and the `tussle` command. LUANTI_SERVER and MOBS_REDO choose another
# server, and another copy of Mobs Redo. With the folder of VoxeLibre or Mineclonia, it tests the mod in
# that game instead of Minetest Game. With BENCH=1 it only times a punch, for which the library should be a
# release build.
set -euo pipefail
[ $# -eq 1 ] || [ $# -eq 2 ] || { echo "usage: $0 BUILD_FOLDER [GAME_FOLDER]" >&2; exit 2; }
game=${2:-}
built=$1
here=$(dirname "$0")
scratch=$(mktemp -d)
world=$scratch/world
map=$world/tussle/maps/default
port=${TUSSLE_TEST_PORT:-30517}
server=
client=
trap 'kill $server ${client:+-- -$client} 2>/dev/null || true; rm -rf "$scratch"' EXIT

make_world() {
    rm -rf "$world"
    mkdir -p "$world/worldmods"
    echo "gameid = minetest" >"$world/world.mt"
    "$here/assemble.sh" "$world/worldmods" "$built/libtussle_c.so"
    cp -r "$here/tests/tussle_test" "$world/worldmods"
    if [ -n "$game" ]; then
        # Luanti prefers a world's own game.
        ln -s "$(realpath "$game")" "$world/game"
    else
        cp -r "${MOBS_REDO:-/usr/share/games/minetest/mods/mobs_redo}" "$world/worldmods"
    fi
}

make_map() {
    mkdir -p "$map"
    for guest in "$here"/tests/*.wat "$here/../c/tests/endless.wat"; do
        wat2wasm "$guest" -o "$map/$(basename "$guest" .wat).wasm"
    done
    printf '%s\n' '[[worlds]]' 'match = "*"' 'map = "maps/default"' 'prune_after_days = 1' \
        'grants.commands = ["teleport"]' >"$world/tussle/tussle.toml"
    cat "$here/../../maps/dolphins/map.toml" "$here/tests/more-rules.toml" >"$map/map.toml"
    "$built/tussle" conform setup "$world/tussle/suite" >/dev/null
}

# start_server SUITES TRUSTED_MODS [SETTING]...
start_server() {
    printf '%s\n' "tussle_test.suite = $1" "secure.trusted_mods = $2" "${@:3}" |
        cat "$here/tests/minetest.conf" - >"$scratch/minetest.conf"
    : >"$scratch/log"
    HOME=$scratch timeout 400 "${LUANTI_SERVER:-/usr/lib/minetest/minetestserver}" \
        --config "$scratch/minetest.conf" --world "$world" --port "$port" --logfile '' >"$scratch/log" 2>&1 &
    server=$!
}

# await_log TEXT: waits until the log has this text, or the server has stopped.
await_log() {
    until grep -qF "$1" "$scratch/log" || ! kill -0 "$server" 2>/dev/null; do sleep 0.5; done
}

start_client() {
    await_log "[client wanted]"
    cp "$here/tests/minetest.conf" "$scratch/client.conf"
    HOME=$scratch LIBGL_ALWAYS_SOFTWARE=1 setsid xvfb-run -a /usr/games/minetest --config "$scratch/client.conf" \
        --address 127.0.0.1 --port "$port" --name Alex --go --logfile '' >"$scratch/client.log" 2>&1 &
    client=$!
}

stop_client() {
    kill -- "-$client" 2>/dev/null || true
    client=
}

# expect_log TEXT: the cases passed, the log has this text, and the mod met no other trouble.
expect_log() {
    if wait "$server" && grep -q "\[test\] all [1-9][0-9]* passed" "$scratch/log" && grep -qF "$1" "$scratch/log" &&
        ! grep -vF "$1" "$scratch/log" | grep -E "\[tussle\] (Could not|.*refused an event)"; then
        grep -o "\[test\].*" "$scratch/log"
    else
        cat "$scratch/log"
        echo "A case failed, or the log lacks: $1" >&2
        exit 1
    fi
}

# play SUITES TEXT: plays cases with a player, on the conformance suite's floor.
play() {
    start_server "$1" tussle "tussle.difficulty = normal" "static_spawnpoint = 1,64,1" "mobs_spawn = false"
    start_client
    expect_log "$2"
    stop_client
}

if [ -n "${BENCH:-}" ]; then
    make_world
    mkdir -p "$map/mobs"
    printf '%s\n' '[[worlds]]' 'match = "*"' 'map = "maps/default"' >"$world/tussle/tussle.toml"
    printf '%s\n' '[[rules]]' 'module = "mobs"' >"$map/map.toml"
    printf '%s\n' '[rules.r]' 'on = "attack"' 'for = "tussle_test:ruled"' 'if = "victim.health_share > 50%"' \
        'do = { amount = "amount * 1.5" }' >"$map/mobs/rule.toml"
    start_server bench tussle "mobs_spawn = false"
    expect_log "runs [mobs]"
    exit
fi

make_world
"$built/tussle" conform setup "$world/tussle" >/dev/null
play conformance "Rules will miss the hits and deaths of the mobs of tussle_test: "
name=Luanti
[ -z "$game" ] || name=$(sed -n 's/^title *= *//p' "$game/game.conf")
"$built/tussle" conform check "$world/tussle" --game "$name"

make_world
"$built/tussle" conform setup "$world/tussle" >/dev/null
play "lives${game:+,mcl/hits,mcl/mobs}" "runs [probe]"

make_world
"$built/tussle" conform setup "$world/tussle" >/dev/null
sed -i 's/blocks = [^]]*]/blocks = ["*"]/' "$world/tussle/tussle.toml"
wat2wasm "$here/tests/smith.wat" -o "$world/tussle/probe/smith.wasm"
printf '%s\n' '[[rules]]' 'module = "smith.wasm"' >>"$world/tussle/probe/map.toml"
play minds,things,leaving "[saw] leave player health=20 reason=shutdown"
start_server returned tussle "mobs_spawn = false"
expect_log "runs [probe, smith]"

start_server crashing tussle "mobs_spawn = false" "server_map_save_interval = 0.5"
await_log "[crash wanted]"
# `timeout` leads a group of its own, with the server in it.
kill -KILL -- "-$server" || expect_log "[crash wanted]"
wait "$server" 2>/dev/null || true
start_server recovered tussle "mobs_spawn = false"
expect_log "runs [probe, smith]"

if [ -n "$game" ]; then
    make_world
    mkdir -p "$world/tussle/maps"
    cp -r "$here/../../maps/boss" "$world/tussle/maps"
    printf '%s\n' '[[worlds]]' 'match = "*"' 'map = "maps/boss"' 'grants.commands = ["eco"]' >"$world/tussle/tussle.toml"
    play mcl/boss "runs [mobs]"
    exit
fi

make_world
make_map
start_server facts,mobs,players,lasting,reloaded tussle
start_client
expect_log "runs [dolphin, ouch, bingo, probe, chores]"
stop_client

start_server restarted tussle
expect_log "module \`endless\` faulted in \`hurt\`"

printf '[[rules]]\nmodule = "chores.wasm"\n' >"$map/map.toml"
"$built/tussle" pipe "$map" --state "$world/tussle/state/default.db" >/dev/null <<END
{"event": "custom", "name": "stamp", "entity": {"id": 1, "kind": "test:ghost"}}
{"event": "tick", "ticks": 2000000}
END
start_server pruned tussle
expect_log "runs [chores]"

start_server without_rules ""
expect_log "Running without rules: add \`tussle\` to \`secure.trusted_mods\`"

echo "[[rules]" >"$map/map.toml"
start_server without_rules,mended tussle
expect_log "map.toml:1: "

echo "[[worlds]" >"$world/tussle/tussle.toml"
start_server without_rules,mended tussle
expect_log "tussle.toml:1: "
