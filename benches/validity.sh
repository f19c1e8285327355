#!/bin/sh
# What the corpus's boards are worth. Usage: benches/validity.sh FOLDER [ANALYSIS OPTIONS]
# The store is kept in FOLDER, so a stopped run goes on. Needs XQRANK_CORPUS, GNU time, and Python with pandas.
set -eu
folder=$1
shift
xqrank="${XQRANK:-target/release/xqrank}"
[ $# -gt 0 ] || set -- --effort quick

/usr/bin/time -f '%e s, %U s of CPU, %M KB' "$xqrank" run "$XQRANK_CORPUS" --store "$folder/store" --out "$folder/out" "$@"
"$xqrank" validate --store "$folder/store"
"$xqrank" export metrics --store "$folder/store" | "$(dirname "$0")/held_out_players.py"
