#!/usr/bin/env python3
"""Checks who and what import recognises in the corpus.

usage: benches/identity.py [corpus] [order] [sample]     (default: the first two)

The binary is $XQRANK and the corpus the folder $XQRANK_CORPUS. `sample` prints random merges of games and of names.
"""

import csv
import io
import itertools
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

XQRANK = str(Path(os.environ.get("XQRANK", "target/release/xqrank")).resolve())
SAMPLE = 200

Row = dict[str, str]


def output(store: Path, *args: Path | str) -> str:
    return subprocess.run([XQRANK, "--store", store, *args], check=True, capture_output=True, encoding="utf-8").stdout


def table(store: Path, *args: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(output(store, *args))))


def corpus_folder() -> Path:
    return Path(os.environ["XQRANK_CORPUS"])


def corpus(scratch: Path) -> None:
    output(scratch, "import", corpus_folder())
    games = table(scratch, "export", "games")
    identified = sum(bool(game["red"] and game["black"]) for game in games)
    players = {row["player"]: int(row["games"]) for row in table(scratch, "players", "--spellings")}
    print(f"{len(games)} games, {identified / len(games):.1%} with both players identified")
    print(f"{len(players)} players, {sum(count >= 71 for count in players.values())} with 71 games")


def order(scratch: Path) -> None:
    output(scratch / "once", "import", corpus_folder())
    folders = sorted({file.parent for file in corpus_folder().rglob("*.pgn")})
    random.Random(1).shuffle(folders)
    for night in range(3):
        output(scratch / "nights", "import", *folders[night::3])
    if output(scratch / "once", "export", "games") != output(scratch / "nights", "export", "games"):
        sys.exit("the two orders give different games")
    print("export games is the same bytes")


def sample(scratch: Path) -> None:
    output(scratch, "import", corpus_folder())
    rng = random.Random(1)
    by_game = [list(rows) for _, rows in itertools.groupby(table(scratch, "players", "--copies"), lambda r: r["game_id"])]

    def describe(row: Row) -> str:
        who = f"{row['red']}/{row['black']}" if row["red"] or row["black"] else row["event"]
        return f"{who} {row['date']} {row['result']} {row['plies']}"

    pairs = (rng.sample(rows, 2) for rows in by_game)
    for a, b in rng.sample([(a, b) for a, b in pairs if describe(a) != describe(b) or a["moves"] != b["moves"]], SAMPLE):
        common = len(os.path.commonprefix([a["moves"] + " ", b["moves"] + " "])) // len("h2e2 ")
        print(f"{describe(a)} = {describe(b)} (first {common} plies equal)")
    spellings = [row for row in table(scratch, "players", "--spellings") if row["spelling"] != row["player"]]
    for row in rng.sample(spellings, SAMPLE):
        print(f"{row['spelling']} = {row['player']}")


def main() -> None:
    parts = {part.__name__: part for part in (corpus, order, sample)}
    names = sys.argv[1:] or list(parts)[:2]
    if not parts.keys() >= set(names):
        sys.exit(__doc__)
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
