#!/usr/bin/env python3
"""Agreement with deep analysis against CPU time, ours and the engine's together, as a Markdown table and a plot.

usage: benches/fidelity.py FOLDER [RUN...]

A RUN is an engine and its nodes, such as builtin:18000, and pikafish:flat:100000 analyses the usual way. The default
is RUNS below, which takes about an hour. Finished runs are kept in FOLDER and not repeated, and the plot goes there.
The binary is $XQRANK, the games and measuring tools are in $XQRANK_SHARED, and `pikafish` (the HCE build) and
`fairy-stockfish` are on PATH. Needs numpy, pandas and matplotlib.
"""

import os
import re
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import matplotlib.pyplot as plt
import pandas as pd

XQRANK = Path(os.environ.get("XQRANK", "target/release/xqrank")).resolve()
SHARED = Path(os.environ["XQRANK_SHARED"]).resolve()
GAMES, REFERENCE, GAME_COUNT = SHARED / "fidelity/games.pgn", SHARED / "fidelity/reference.csv", 60
ENGINES = {
    "builtin": ("built-in", "#b3261e"),
    "pikafish": ("Pikafish-HCE", "#1f6f8b"),
    "fairy-stockfish": ("Fairy-Stockfish", "#8a6d1b"),
}
RUNS = """
    builtin:1800 builtin:18000 builtin:24000
    pikafish:15000 pikafish:22000 pikafish:flat:10000 pikafish:flat:30000 pikafish:flat:100000
    fairy-stockfish:3000 fairy-stockfish:27000 fairy-stockfish:flat:10000 fairy-stockfish:flat:100000
""".split()
FIGURES = ["cpu per game", "move r", "game r", "mean game score"]


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, capture_output=True, encoding="utf-8").stdout


def children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(run: str, work: Path) -> str:
    """A report in which each of FIGURES is followed by its value."""
    engine, *flat, nodes = run.split(":")
    tool, moves = [sys.executable, str(SHARED / "tools/fidelity.py")], work / "moves.csv"
    if flat:
        report = output(*tool, "baseline", engine, nodes, GAMES, moves)
    else:
        xqrank = [str(XQRANK), "--store", str(work / "store")]
        output(*xqrank, "import", GAMES)
        before = children_cpu()
        output(*xqrank, "analyze", "--engine", engine, "--nodes", nodes, "--jobs", "1")
        report = f"cpu per game {(children_cpu() - before) / GAME_COUNT:.2f} s\n"
        output(*xqrank, "export", "moves", "-o", moves)
        output(*xqrank, "export", "metrics", "-o", work / "metrics.csv")
        scores = pd.read_csv(work / "metrics.csv").query("phase == 'overall'").score
        report += f"mean game score {scores.mean():.2f}\n"
    return report + output(*tool, "score", moves, REFERENCE)


def figures(run: str, folder: Path) -> dict[str, str]:
    kept = folder / f"{run.replace(':', '-')}.txt"
    if not kept.exists():
        with tempfile.TemporaryDirectory() as work:
            kept.write_text(measure(run, Path(work)))
    engine, *flat, nodes = run.split(":")
    found = dict(re.findall(rf"({'|'.join(FIGURES)}) (-?[\d.]+)", kept.read_text()))
    return {"engine": engine, "method": "flat" if flat else "xqrank", "nodes": nodes} | found


def plot(rows: pd.DataFrame, file: Path) -> None:
    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "fixed"})
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for (engine, method), line in rows.groupby(["engine", "method"], sort=False):
        (name, colour), style = ENGINES[engine], "s--" if method == "flat" else "o-"
        cpu, agreement = (line[column].astype(float) for column in FIGURES[:2])
        axes.semilogx(cpu, agreement, style, color=colour, label=f"{name}, {method}")
    axes.set(xlabel="CPU-seconds a game", ylabel="agreement with deep analysis (move r)")
    axes.xaxis.set_major_formatter("{x:g}")
    axes.grid(alpha=0.3)
    axes.legend(fontsize="small", handlelength=3.5)
    figure.savefig(file, metadata={"Date": None, "Creator": None})


def main() -> None:
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    folder.mkdir(parents=True, exist_ok=True)
    rows = pd.DataFrame(figures(run, folder) for run in sys.argv[2:] or RUNS).fillna("")
    print("| Engine | Method | Nodes | CPU-seconds a game | Move r | Game r | Mean game score |\n" + "|---" * 7 + "|")
    for row in rows.to_dict("records"):
        cells = [ENGINES[row["engine"]][0], row["method"], f"{int(row['nodes']):,}", *(row.get(f, "") for f in FIGURES)]
        print("| " + " | ".join(cells) + " |")
    plot(rows, folder / "agreement.svg")


if __name__ == "__main__":
    main()
