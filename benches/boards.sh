#!/bin/sh
# `rank --metrics` beside the pandas statement of the rules, then the coverage of the intervals.
# Needs XQRANK_SHARED, GNU time, and Python with numpy, pandas and pyarrow.
set -eu
xqrank=$(realpath "${XQRANK:-target/release/xqrank}")
oracle=$XQRANK_SHARED/tools/boards_oracle.py
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# The fastest of three runs.
timed() {
    label=$1
    shift
    rm -f "$work/times"
    for _ in 1 2 3; do
        rm -rf "$work/$label"
        /usr/bin/time -a -o "$work/times" -f "%e s, %M KB" "$@" >"$work/log" 2>&1 || { cat "$work/log"; exit 1; }
    done
    echo "$games games, $label: $(sort -n "$work/times" | head -n 1)"
}

for games in 100000 1000000; do
    python3 "$oracle" generate "$games" 20000 1 "$work"
    timed pandas python3 "$oracle" rank "$work/metrics.parquet" "$work/ratings.csv" "$work/pandas"
    timed xqrank "$xqrank" rank --metrics "$work/metrics.parquet" --ratings "$work/ratings.csv" --out "$work/xqrank"
    python3 "$oracle" compare "$work/pandas" "$work/xqrank"
done

XQRANK_LEAGUES=10 cargo test --quiet --release --lib intervals_cover -- --nocapture | grep leagues
