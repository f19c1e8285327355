#!/usr/bin/env python3
"""Times every command on libraries of several sizes, and prints a Markdown table. Needs Linux.

usage: benches/commands.py [one] [corpus] [tenfold] [million]     (default: the first three)

The binary is $XQRANK and the corpus the folder $XQRANK_CORPUS. The larger libraries are generated. Analyses are
invented, so the times leave out the engine's, which fidelity.py measures. `million` needs about 6 GB of disk.
"""

import csv
import os
import shlex
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

XQRANK = Path(os.environ.get("XQRANK", "target/release/xqrank")).resolve()
EXAMPLES = XQRANK.parent / "examples"
GENERATED = {"one": 1, "tenfold": 265_680, "million": 1_000_000}
NIGHT = 100


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: int

    def __str__(self) -> str:
        return f"{self.seconds:.{2 if self.seconds < 1 else 1}f} s, {self.megabytes} MB"


class Library:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.costs: dict[str, Cost] = {}

    def run(self, command: str) -> Cost:
        with (self.folder / "log").open("wb") as log:
            # GNU time, as a child of this process would count this process's memory in its peak.
            timed = ["/usr/bin/time", "-o", "memory", "-f", "%M", str(XQRANK), *shlex.split(command)]
            started = time.perf_counter()
            done = subprocess.run(timed, cwd=self.folder, stdout=log, stderr=log, check=False)
        if done.returncode != 0:
            sys.exit(f"xqrank {command}: {(self.folder / 'log').read_text()}")
        return Cost(time.perf_counter() - started, int((self.folder / "memory").read_text()) // 1024)

    def time(self, command: str, remark: str = "", **values: str) -> None:
        label = f"`{command.format_map({name: name.upper() for name in values})}`" + (f", {remark}" if remark else "")
        self.costs[label] = self.run(command.format_map({name: shlex.quote(text) for name, text in values.items()}))
        print(label, self.costs[label], file=sys.stderr)

    def generate(self, name: str, count: int, first: int) -> None:
        (self.folder / name).parent.mkdir(exist_ok=True)
        with (self.folder / name).open("wb") as out:
            subprocess.run([EXAMPLES / "random_games", str(count), str(first)], check=True, stdout=out)

    def first_row(self, name: str) -> dict[str, str]:
        with (self.folder / name).open(encoding="utf-8-sig") as table:
            return next(csv.DictReader(table))


def measure(size: str, library: Library) -> None:
    if size == "corpus":
        (library.folder / "games").symlink_to(Path(os.environ["XQRANK_CORPUS"]).resolve())
    else:
        library.generate("games/library.pgn", GENERATED[size], 0)
    library.time("import games")
    library.time("import games", "again")
    # This only makes the profile.
    library.run("analyze --nodes 50 --for 1s")
    subprocess.run([EXAMPLES / "invented_analyses", library.folder / "xqrank-data"], check=True)
    (library.folder / "rules.toml").write_text(f"[boards]\nmin_games = {1 if size == 'one' else 71}\n")

    library.time("rank --rescore")
    library.time("rank --config rules.toml")
    library.time("site")
    for file in ("games.csv", "moves.csv", "moves.parquet", "metrics.parquet", "boards.xlsx"):
        library.time(f"export {Path(file).stem} -o {file}")
    library.time("export endgame --since 2000 --until 2000")
    game, player = library.first_row("games.csv")["game_id"], library.first_row("xqrank-out/overall.csv")["player"]
    library.time("explain {player}", player=player)
    library.time("review {game_id}", game_id=game)
    if size != "one":
        library.time("validate")
    for command in ("players", "profiles", "status", "--help"):
        library.time(command)
    library.time("analyze", "nothing new")
    library.time("run games", "nothing new")
    library.generate("night.pgn", NIGHT, GENERATED["million"])
    library.time("run games night.pgn", f"{NIGHT} new games")
    library.time("rate --from-games")
    (library.folder / "roster.csv").write_text(f"player,aliases\nBot Renamed,{player}\n", encoding="utf-8")
    library.time("import --players roster.csv")
    library.time("remove {game_id}", game_id=game)
    stored = sum(file.stat().st_size for file in (library.folder / "xqrank-data").iterdir())
    print(f"{size}: the store takes {stored / 1e6:.1f} MB", file=sys.stderr)


def main() -> None:
    sizes = sys.argv[1:] or ["one", "corpus", "tenfold"]
    if not {"corpus", *GENERATED} >= set(sizes):
        sys.exit(__doc__)
    if "XQRANK" not in os.environ:
        subprocess.run(["cargo", "build", "--quiet", "--release", "--bins", "--examples"], check=True)
    columns: list[dict[str, Cost]] = []
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            library = Library(Path(folder))
            measure(size, library)
            columns.append(library.costs)
    print("| Command | " + " | ".join(sizes) + " |\n" + "|---" * (len(sizes) + 1) + "|")
    for label in max(columns, key=len):
        print(f"| {label} | " + " | ".join(str(costs.get(label, "")) for costs in columns) + " |")


if __name__ == "__main__":
    main()
