#!/usr/bin/env python3
"""The built-in engine beside its peers: matches, speed, and how well a short search predicts results.

  engine.py match HELD_OUT.pgn PAIRS MILLISECONDS PEER...
  engine.py speed HELD_OUT.pgn PEER...
  engine.py predict HELD_OUT.pgn MILLISECONDS PEER...

HELD_OUT.pgn comes from `xqrank-trainer held-out`. $XQRANK is the binary and $XQRANK_SHARED the measuring tools.
"""
import os
import re
import subprocess
import sys
import time
from pathlib import Path

import numpy as np

TOOLS = Path(os.environ["XQRANK_SHARED"]) / "tools"
BUILTIN = os.environ.get("XQRANK", "target/release/xqrank") + " engine"
sys.path.insert(0, str(TOOLS))
from uci import Engine, read_games, shifted  # noqa: E402

RED_SCORE = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


def match(games: str, pairs: str, milliseconds: str, peers: list[str]) -> None:
    for peer in peers:
        print(f"against {peer}", flush=True)
        subprocess.run([sys.executable, TOOLS / "match.py", BUILTIN, peer, games, pairs, milliseconds], check=True)


def speed(games: str, peers: list[str]) -> None:
    """Searches of 100,000 nodes, four in each of eight games."""
    lines = [game[:ply] for game in read_games(games)[:8] for ply in (15, 30, 45, 60) if ply < len(game)]
    for command in [BUILTIN, *peers]:
        engine, nodes = Engine(command), 0
        engine.new_game()
        started = time.perf_counter()
        for line in lines:
            engine.send(f"position startpos moves {shifted(' '.join(line), engine.shift)}\ngo nodes 100000")
            nodes += int(re.findall(r" nodes (\d+)", "".join(engine.read("bestmove")))[-1])
        print(f"{command}: {nodes / (time.perf_counter() - started):,.0f} nodes a second")
        engine.close()


def predict(games: str, milliseconds: str, peers: list[str]) -> None:
    """Three positions of each game. Every engine gets the logistic scale that suits it best."""
    results = re.findall(r'\[Result "(.*)"\]', Path(games).read_text())
    cases = [
        (game[: len(game) * quarter // 4], RED_SCORE[result])
        for game, result in zip(read_games(games), results, strict=True)
        if result in RED_SCORE
        for quarter in (1, 2, 3)
    ]
    outcomes = np.array([outcome for _, outcome in cases])
    for command in [BUILTIN, *peers]:
        engine = Engine(command)
        for_red = [engine.search(line, f"movetime {milliseconds}")[0] * (-1) ** len(line) for line, _ in cases]
        scores = np.clip(for_red, -1500, 1500)
        loss, scale = min((log_loss(scores / scale, outcomes), scale) for scale in range(50, 2000, 5))
        print(f"{command}: log-loss {loss:.4f} at scale {scale}, {len(cases)} positions, cpu {engine.close():.1f} s")


def log_loss(logits: np.ndarray, outcomes: np.ndarray) -> float:
    return float(np.mean(np.logaddexp(0, logits) - outcomes * logits))


match sys.argv[1:]:
    case ["match", games, pairs, milliseconds, *peers]:
        match(games, pairs, milliseconds, peers)
    case ["speed", games, *peers]:
        speed(games, peers)
    case ["predict", games, milliseconds, *peers]:
        predict(games, milliseconds, peers)
    case _:
        sys.exit(__doc__)
