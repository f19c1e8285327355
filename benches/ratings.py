#!/usr/bin/env python3
"""Times `xqrank rate` on 5,000,000 generated results for 200,000 players over 200 months.

Usage: benches/ratings.py [FOLDER [SYSTEM...]]
The generated files are kept in FOLDER if one is given. The binary is $XQRANK. Needs Linux for the memory figure.
"""

import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

PLAYERS, MONTHS, EVENTS_A_MONTH, FIELD, ROUNDS = 200_000, 200, 50, 100, 10
SURNAMES = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何高林罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘蒋蔡余杜叶程苏魏吕丁任沈姚"
GIVEN = "伟芳敏静强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉兰飞鹏宇浩凯健俊帆帅旭宁龙欢阳建亮成峰波辉斌鑫雷文博昊晨轩泽睿航铭瑞哲毅翔诚志远海松"
SYSTEMS = ["hero", "fide", "weiqi", "glicko2"]


def generate(folder: Path) -> None:
    """Every event draws its field from all players, and a third of them start with a rating."""
    rng = random.Random(1)
    names = rng.sample([a + b + c for a in SURNAMES for b in GIVEN for c in GIVEN], PLAYERS)
    strength = {name: rng.gauss(2350, 120) for name in names}
    with (folder / "players.csv").open("w", encoding="utf-8") as roster:
        roster.write("player,sex,rating,games\n")
        for name in names:
            start = f"{max(2301, round(strength[name]))},{rng.randrange(10, 60)}" if rng.random() < 1 / 3 else ","
            roster.write(f"{name},{rng.choice('MF')},{start}\n")
    with (folder / "results.csv").open("w", encoding="utf-8") as results:
        results.write("event,date,round,red,black,result\n")
        for event in range(MONTHS * EVENTS_A_MONTH):
            year, month = divmod(event // EVENTS_A_MONTH, 12)
            field, first_day = rng.sample(names, FIELD), rng.randrange(1, 24)
            for number in range(1, ROUNDS + 1):
                rng.shuffle(field)
                session = f"第{event}届公开赛,{2010 + year}-{month + 1:02}-{first_day + number // 2:02},{number}"
                for red, black in zip(field[::2], field[1::2]):
                    lead = strength[red] - strength[black] + rng.uniform(-400, 400)
                    result = "1-0" if lead > 100 else "0-1" if lead < -100 else "1/2-1/2"
                    results.write(f"{session},{red},{black},{result}\n")


def measure(label: str, folder: Path, arguments: list[str]) -> None:
    binary = os.environ.get("XQRANK", "target/release/xqrank")
    command = [binary, "--store", str(folder / "store"), "--out", str(folder / "out"), *arguments]
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command} failed"
    print(f"{label:32} {time.perf_counter() - start:5.1f} s {usage.ru_maxrss / 1024:5.0f} MiB", flush=True)


def run(folder: Path, systems: list[str]) -> None:
    if not (folder / "results.csv").exists():
        subprocess.run([sys.executable, __file__, "--generate", str(folder)], check=True)
    for system in systems:
        shutil.rmtree(folder / "store", ignore_errors=True)
        rate = ["rate", str(folder / "results.csv"), "--system", system, "--players", str(folder / "players.csv")]
        measure(f"{system}, empty store", folder, rate)
        listed = (folder / "out" / f"ratings-{system}.csv").read_bytes()
        assert listed.count(b"\n") > PLAYERS // 10, "the list is too short"
        if system == "hero":
            measure("hero, again and publishing", folder, [*rate, "--publish", "2026-08"])
            measure("hero, again once published", folder, rate)
            assert (folder / "out" / "ratings-hero.csv").read_bytes() == listed, "a second load changed the list"


if __name__ == "__main__":
    if sys.argv[1:2] == ["--generate"]:
        # In a process of its own, so that its memory does not count towards the children's peak.
        Path(sys.argv[2]).mkdir(parents=True, exist_ok=True)
        generate(Path(sys.argv[2]))
    elif len(sys.argv) > 1:
        run(Path(sys.argv[1]), sys.argv[2:] or SYSTEMS)
    else:
        with tempfile.TemporaryDirectory() as scratch:
            run(Path(scratch), SYSTEMS)
