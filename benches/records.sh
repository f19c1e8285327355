#!/usr/bin/env bash
# Times importing the corpus as loose files, as one .tar.gz and as one large PGN, with peak memory.
set -euo pipefail
xqrank=${XQRANK:-target/release/xqrank}
corpus=${XQRANK_CORPUS:?set XQRANK_CORPUS to the folder of games}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

tar -czf "$work/games.tar.gz" -C "$corpus" .
tar -xzOf "$work/games.tar.gz" > "$work/games.pgn"

for input in "$corpus" "$work/games.tar.gz" "$work/games.pgn"; do
    echo "== $(basename "$input")"
    /usr/bin/time -f '%e s, %U s user, %S s system, %M KB' "$xqrank" --store "$work/store" import "$input"
    rm -rf "$work/store"
done
