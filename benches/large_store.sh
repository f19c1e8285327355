#!/bin/sh
# Nights on a generated store of analysed games. Usage: benches/large_store.sh [GAMES]
# Needs GNU time, and about 3 GB of disk for the default 1,000,000 games.
set -eu
games=${1:-1000000}
xqrank=$(realpath "${XQRANK:-target/release/xqrank}")
cargo build --quiet --release --example random_games --example invented_analyses
examples=$(realpath target/release/examples)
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
mkdir games
"$examples/random_games" 10 >games/first.pgn
"$xqrank" run games --nodes 50 --no-site >log.txt 2>&1
"$examples/random_games" $((games - 10)) 10 >games/library.pgn
timed "first import" import games
"$examples/invented_analyses" xqrank-data

timed "full rescoring and recompute" rank --rescore
timed "a night with nothing new" run games --no-site
"$examples/random_games" 1000 "$games" >games/new.pgn
timed "1,000 new games, with the engine's time at 50 nodes" run games --no-site
echo "bytes on disk for each game: $(($(cat xqrank-data/* | wc -c) / (games + 1000)))"
