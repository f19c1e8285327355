#!/usr/bin/env bash
# Agreement with deep analysis, and the CPU that it took: ours and the engine's together.
#
#   fidelity.sh ENGINE NODES [FLAT_NODES]
#
# ENGINE is `builtin` or a path. With FLAT_NODES, the same engine also analyses the usual way, for comparison.
set -euo pipefail
xqrank=${XQRANK:-target/release/xqrank} tools=$XQRANK_SHARED/tools sixty=$XQRANK_SHARED/fidelity
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
run() { "$xqrank" --store "$work/store" "$@"; }

run import "$sixty/games.pgn" 2>/dev/null
TIMEFORMAT='%U %S'
{ time run analyze --engine "$1" --nodes "$2" --jobs 1 2>/dev/null; } 2>"$work/cpu"
awk -v name="$1 at $2 nodes" '{ printf "%s: cpu per game %.2f s\n", name, ($1 + $2) / 60 }' "$work/cpu"
run export moves >"$work/moves.csv"
python3 "$tools/fidelity.py" score "$work/moves.csv" "$sixty/reference.csv"
run export metrics | awk -F, '$5 == "overall" { sum += $9; count++ } END { printf "mean game score %.2f\n", sum / count }'

if [ $# -ge 3 ]; then
    echo "flat, $3 nodes:"
    python3 "$tools/fidelity.py" baseline "$1" "$3" "$sixty/games.pgn" "$work/flat.csv"
    python3 "$tools/fidelity.py" score "$work/flat.csv" "$sixty/reference.csv"
fi
