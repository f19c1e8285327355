#!/usr/bin/env python3
"""Times import and checks its outcome, on the corpus and on generated games.

Usage: benches/library.py [corpus] [order] [scale] [million] [sample]     (default: the first four)

XQRANK is the binary (default target/release/xqrank), XQRANK_CORPUS the unpacked corpus, and XQRANK_GENERATOR the built
`random_games` example (default: run it with cargo). `sample` prints random merges of games and names for inspection.
"""

import csv
import io
import itertools
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

XQRANK = str(Path(os.environ.get("XQRANK", "target/release/xqrank")).resolve())
CARGO_GENERATOR = ["cargo", "run", "--quiet", "--release", "--example", "random_games", "--"]
CORPUS_GAMES = 27_000
SAMPLE = 200

Row = dict[str, str]


def timed(label: str, store: Path, *paths: Path | str) -> float:
    """Imports, and prints the wall time and peak memory."""
    start = time.perf_counter()
    child = subprocess.Popen([XQRANK, "--store", store, "import", *paths], stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    seconds = time.perf_counter() - start
    if status != 0:
        sys.exit(f"{label}: import failed")
    print(f"{label}: {seconds:.2f} s, {usage.ru_maxrss // 1024} MB", flush=True)
    return seconds


def output(store: Path, *args: str) -> str:
    return subprocess.run([XQRANK, "--store", store, *args], check=True, capture_output=True, encoding="utf-8").stdout


def table(store: Path, *args: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(output(store, *args))))


def generate(file: Path, count: int, first: int = 0) -> Path:
    generator = [os.environ["XQRANK_GENERATOR"]] if "XQRANK_GENERATOR" in os.environ else CARGO_GENERATOR
    with file.open("wb") as out:
        subprocess.run([*generator, str(count), str(first)], check=True, stdout=out)
    return file


def corpus_folder() -> Path:
    return Path(os.environ["XQRANK_CORPUS"])


def corpus(scratch: Path) -> None:
    timed("corpus", scratch, corpus_folder())
    timed("corpus again", scratch, corpus_folder())
    games = table(scratch, "export", "games")
    identified = sum(bool(game["red"] and game["black"]) for game in games)
    players = {row["player"]: int(row["games"]) for row in table(scratch, "players", "--spellings")}
    print(f"{len(games)} games, {identified / len(games):.1%} with both players identified")
    print(f"{len(players)} players, {sum(count >= 71 for count in players.values())} with 71 games")


def order(scratch: Path) -> None:
    timed("at once", scratch / "once", corpus_folder())
    folders = sorted({file.parent for file in corpus_folder().rglob("*.pgn")})
    random.Random(1).shuffle(folders)
    for night in range(3):
        timed(f"shuffled, night {night + 1}", scratch / "nights", *folders[night::3])
    if output(scratch / "once", "export", "games") != output(scratch / "nights", "export", "games"):
        sys.exit("the two orders give different games")
    print("export games is the same bytes")


def scale(scratch: Path) -> None:
    counts = (CORPUS_GAMES, 10 * CORPUS_GAMES)
    files = [generate(scratch / f"{count}.pgn", count) for count in counts]
    small, large = (
        min(timed(f"{file.stem} games", scratch / f"{file.stem}-{run}", file) for run in range(3)) for file in files
    )
    print(f"ten times the games take {large / small:.1f} times as long")


def million(scratch: Path) -> None:
    store, games = scratch / "store", generate(scratch / "games.pgn", 1_000_000)
    timed("1,000,000 games", store, games)
    print(f"{sum(file.stat().st_size for file in store.iterdir()) / 1e6:.0f} bytes a game")
    timed("nothing new", store, games)
    timed("1,000 more", store, games, generate(scratch / "more.pgn", 1_000, 1_000_000))


def sample(scratch: Path) -> None:
    timed("corpus", scratch, corpus_folder())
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
    parts = {part.__name__: part for part in (corpus, order, scale, million, sample)}
    names = sys.argv[1:] or list(parts)[:4]
    if not parts.keys() >= set(names):
        sys.exit(__doc__)
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
