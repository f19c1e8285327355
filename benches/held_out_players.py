#!/usr/bin/env python3
"""Reliability and validity of the mean game score, for the half of the players that chose the formula and the other.

usage: xqrank export metrics | benches/held_out_players.py
"""
import sys
import zlib

import numpy as np
import pandas as pd

SPLITS, LISTED = 20, 71


def strengths(rows: pd.DataFrame) -> pd.Series:
    """Bradley-Terry, with one win and one loss against an average player as the prior."""
    codes, names = pd.factorize(pd.concat([rows.player, rows.opponent]))
    own, other = np.split(codes, 2)
    points = np.bincount(own, rows.result.map({"win": 1.0, "draw": 0.5, "loss": 0.0})) + 1
    strength = np.ones(len(names))
    for _ in range(150):
        strength = points / (np.bincount(own, 1 / (strength[own] + strength[other])) + 2 / (strength + 1))
    return pd.Series(strength, names)


rows = pd.read_csv(sys.stdin, dtype={"game_id": str}).dropna(subset=["player", "opponent"])
rows = rows.query("phase == 'overall' and result != 'unknown' and plies >= 20 and (result != 'draw' or plies >= 28)")
print(rows[["score", "excitement"]].agg(["median", "std"]).round(2))
listed = rows.player.value_counts().loc[lambda games: games >= LISTED].index
chose = np.array([zlib.crc32(name.encode()) % 2 == 0 for name in listed])
ids = rows.game_id.map(lambda text: int(text, 16))

figures = []
for split in range(SPLITS):
    halves = [rows[ids // 2**split % 2 == side] for side in (0, 1)]
    means, fits = [half.groupby("player").score.mean() for half in halves], [strengths(half) for half in halves]
    for group, players in (("chose the formula", listed[chose]), ("held out", listed[~chose])):
        r = means[0][players].corr(means[1][players])
        validity = np.mean([means[i][players].rank().corr(fits[1 - i][players].rank()) for i in (0, 1)])
        figures.append((group, len(players), 2 * r / (1 + r), validity))
print(pd.DataFrame(figures, columns=["group", "players", "reliability", "validity"]).groupby("group").mean().round(3))
