#!/usr/bin/env bash
# Fuzzes the record parsers: fuzz/run.sh SECONDS [FOLDER OF GAME FILES TO START FROM...]
# Needs cargo-fuzz. The parsers have no unsafe code, so no sanitizer is used.
set -euo pipefail
here=$(dirname "$0")
mkdir -p "$here/corpus/records"
RUSTC_BOOTSTRAP=1 cargo fuzz run --fuzz-dir "$here" --sanitizer none records "$here/corpus/records" "${@:2}" -- \
    -max_total_time="${1:?give the number of seconds}" -dict="$here/records.dict" \
    -max_len=4096 -timeout=5 -malloc_limit_mb=256
