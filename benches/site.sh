#!/bin/sh
# The site's time and size: for the corpus, then for generated libraries of its size and ten times that.
# Needs GNU time, and XQRANK_CORPUS (the games) or XQRANK_STORE (a store that has analysed them, which is copied).
set -eu
xqrank=$(realpath "${XQRANK:-target/release/xqrank}")
cargo build --quiet --release --example generated_games
generate=$(realpath target/release/examples/generated_games)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

quietly() { "$xqrank" --store "$store" --out "$work/out" "$@" >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }; }

timed() {
    printf '%s: ' "$1"
    /usr/bin/time -f "  %e s, %U s of CPU, %M KB" "$xqrank" site --store "$store" --out "$work/out" 2>&1
}

measure() {
    rm -rf "$work/out"
    quietly rank
    timed "$1, first build"
    timed "$1, nothing new"
}

store=$work/corpus
if [ -n "${XQRANK_STORE:-}" ]; then
    cp -r "$XQRANK_STORE" "$store"
else
    quietly run "$XQRANK_CORPUS" --effort quick --no-site
fi
quietly rate --from-games
measure corpus
echo "index.html: $(wc -c <"$work/out/site/index.html") bytes"

for games in 27000 270000; do
    store=$work/store-$games
    # A few games go through the engine, so that the store has a real profile.
    "$generate" write "$work/games-$games" 0 10
    quietly run "$work/games-$games" --nodes 50 --no-site
    "$generate" write "$work/games-$games" 10 "$games"
    quietly import "$work/games-$games"
    "$generate" invent "$store"
    measure "$games generated games"

    "$generate" write "$work/night" "$games" $((games + 100))
    sed 's/^\[Date .*/[Date "2025.01.01"]/' "$work"/night/*.pgn >"$work/night-$games.pgn"
    rm -r "$work/night"
    quietly run "$work/night-$games.pgn" --no-site
    timed "$games generated games, 100 more"
done
