#!/bin/sh
# Nights on a generated store of analysed games. Usage: benches/large_store.sh [GAMES]
# Needs GNU time, and about 3 GB of disk for the default 1,000,000 games.
set -eu
games=${1:-1000000}
xqrank=$(realpath "${XQRANK:-target/release/xqrank}")
cargo build --quiet --release --example generated_games
generate=$(realpath target/release/examples/generated_games)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

timed() {
    label=$1
    shift
    /usr/bin/time -o time.txt -f "$label: %e s, %M KB" "$xqrank" "$@" >log.txt 2>&1 || { cat log.txt; exit 1; }
    cat time.txt
}

# A few games go through the engine, so that the store has a real profile.
"$generate" write games 0 10
"$xqrank" run games --nodes 50 --no-site >log.txt 2>&1
"$generate" write games 10 "$games"
timed "first import" import games
"$generate" invent xqrank-data

timed "full rescoring and recompute" rank --rescore
timed "a night with nothing new" run games --no-site
"$generate" write games "$games" $((games + 1000))
timed "1,000 new games, with the engine's time at 50 nodes" run games --no-site
echo "bytes on disk for each game: $(($(cat xqrank-data/* | wc -c) / (games + 1000)))"
