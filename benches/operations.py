#!/usr/bin/env python3
"""Faults and throughput of unattended runs, on Linux.

usage: benches/operations.py [EXPERIMENT...]

The experiments are listed in EXPERIMENTS below; the default is all of them. The binary is $XQRANK, the corpus is the
folder $XQRANK_CORPUS, and $XQRANK_ENGINES lists external engines, separated like PATH. The queue experiments start
nats-server on 127.0.0.1, and `disk` mounts a small tmpfs in a namespace of its own.
"""

import hashlib
import json
import os
import random
import re
import shutil
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

XQRANK = str(Path(os.environ.get("XQRANK", "target/release/xqrank")).resolve())
NATS_SERVER = shutil.which("nats-server") or "/usr/sbin/nats-server"
BOARDS = ["overall", "opening", "middlegame", "endgame", "excitement", "volatility"]
TINY_RUN = ["--nodes", "50", "--min-games", "1", "--no-site"]

Process = subprocess.Popen[bytes]


class Library:
    """A folder with a store and its output."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        folder.mkdir(parents=True, exist_ok=True)

    def start(self, *args: str) -> Process:
        with (self.folder / "log").open("ab") as log:
            return subprocess.Popen([XQRANK, *args], cwd=self.folder, stdout=log, stderr=log)

    def run(self, *args: str) -> bytes:
        done = subprocess.run([XQRANK, *args], cwd=self.folder, capture_output=True, check=False)
        assert done.returncode == 0, f"{args}: {done.stderr.decode()}"
        return done.stdout

    def status(self) -> dict[str, Any]:
        status: dict[str, Any] = json.loads(self.run("status", "--json"))
        return status

    def query(self, sql: str) -> list[Any]:
        with closing(sqlite3.connect(self.folder / "xqrank-data/store.sqlite")) as store:
            return store.execute(sql).fetchall()

    def digest(self) -> str:
        """Of the exported tables, the boards and their manifest, once the store has passed its integrity check."""
        assert self.query("PRAGMA integrity_check") == [("ok",)]
        tables = [self.run("export", table) for table in ["games", "moves", "metrics", "rejects"]]
        names = [f"{board}.csv" for board in BOARDS] + ["manifest.json"]
        return hashlib.sha256(b"".join(tables + [(self.folder / "xqrank-out" / n).read_bytes() for n in names])).hexdigest()

    def wait_for_progress(self) -> None:
        done = self.status()["analysed"]
        while self.status()["analysed"] <= done:
            time.sleep(0.05)
        assert self.status()["waiting"] > 0, "the games ran out before the faults did"


class Server:
    """A nats-server on a free port of 127.0.0.1."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.port = folder, -1
        self.start()
        self.url = f"nats://127.0.0.1:{self.port}"

    def start(self) -> None:
        log = self.folder / "nats.log"
        command = [NATS_SERVER, "-js", "-a", "127.0.0.1", "-p", str(self.port), "-sd", str(self.folder / "nats")]
        with log.open("wb") as output:
            self.process = subprocess.Popen(command, stderr=output)
        while "Server is ready" not in log.read_text():
            assert self.process.poll() is None, log.read_text()
            time.sleep(0.02)
        self.port = int(re.findall(r"connections on 127.0.0.1:(\d+)", log.read_text())[0])


def kill(*processes: Process) -> None:
    for process in processes:
        process.kill()
        process.wait()


@contextmanager
def running(*processes: Process) -> Iterator[None]:
    try:
        yield
    finally:
        kill(*processes)


def sample(work: Path, games: int) -> str:
    """One PGN file of games from the corpus, the same ones every time."""
    files = sorted(Path(os.environ["XQRANK_CORPUS"]).resolve().rglob("*.pgn"))
    chosen, source = random.Random(1).sample(files, games), Library(work / f"source-{games}")
    for number, file in enumerate(chosen):
        shutil.copy(file, source.folder / f"{number}.pgn")
    source.run("import", ".")
    source.run("export", "games", "--format", "pgn", "-o", str(work / f"{games}.pgn"))
    return str(work / f"{games}.pgn")


def cpu_seconds(process: Process) -> tuple[float, float]:
    """Waits for a process, and returns the CPU time of itself and of its children."""
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(") ", 1)[1].split()
    user, system, child_user, child_system = (int(ticks) / os.sysconf("SC_CLK_TCK") for ticks in fields[11:15])
    assert process.wait() == 0
    return user + system, child_user + child_system


def overhead(work: Path) -> None:
    games = sample(work, 8)
    for number, engine in enumerate(os.environ["XQRANK_ENGINES"].split(os.pathsep)):
        library = Library(work / str(number))
        library.run("import", games)
        ours, engines = cpu_seconds(library.start("analyze", "--engine", engine, "--jobs", "2"))
        name = library.status()["profiles"][0]["engine"]
        print(f"{name}: xqrank {ours:.2f} s, engines {engines:.2f} s, overhead {ours / (ours + engines):.1%}")


def kills(work: Path) -> None:
    """Ten rounds of twenty kills, each from an empty store, so that every stage is hit."""
    games, calm, rng = sample(work, 300), Library(work / "calm"), random.Random(1)
    stages = {"import": ["import", games], "analyze": ["analyze", "--nodes", "50"], "rank": ["rank", "--min-games", "1", "--rescore"]}
    lengths: dict[str, float] = {}
    for stage, command in stages.items():
        started = time.monotonic()
        calm.run(*command)
        lengths[stage] = time.monotonic() - started
    expected, quota = calm.digest(), {"import": 6, "analyze": 8, "rank": 6}
    landed = dict.fromkeys(stages, 0)
    for number in range(10):
        library = Library(work / str(number))
        for stage, command in stages.items():
            longest = lengths[stage] / (5 if stage == "analyze" else 1)
            while landed[stage] < quota[stage] * (number + 1):
                process = library.start(*command)
                time.sleep(rng.uniform(0, longest))
                kill(process)
                assert process.returncode <= 0, (library.folder / "log").read_text()
                landed[stage] += process.returncode < 0
                if stage == "import" and process.returncode == 0:
                    shutil.rmtree(library.folder / "xqrank-data")
            library.run(*command)
        assert library.digest() == expected
    print(f"{sum(landed.values())} kills of a live process {landed}: every store intact, every export the same bytes")


def disk(work: Path) -> None:
    """Gives the disk 64 KiB more after each failure, until the run gets through."""
    if "XQRANK_IN_NAMESPACE" not in os.environ:
        subprocess.run(["unshare", "-rm", sys.executable, __file__, "disk"], env=os.environ | {"XQRANK_IN_NAMESPACE": "1"}, check=True)
        return
    command = ["run", sample(work, 100), *TINY_RUN]
    calm, library = Library(work / "calm"), Library(work / "small")
    calm.run(*command)
    subprocess.run(["mount", "-t", "tmpfs", "-o", "size=32k", "tmpfs", library.folder], check=True)
    errors: dict[str, int] = {}
    for size in range(32, 32_768, 64):
        subprocess.run(["mount", "-o", f"remount,size={size}k", library.folder], check=True)
        done = subprocess.run([XQRANK, *command], cwd=library.folder, capture_output=True, text=True, check=False)
        if done.returncode == 0:
            break
        assert done.returncode == 1, done.stderr
        error = done.stderr.splitlines()[-1].split(" at path ")[0]
        errors[error] = errors.get(error, 0) + 1
    subprocess.run(["mount", "-o", "remount,size=64m", library.folder], check=True)
    assert library.digest() == calm.digest()
    subprocess.run(["umount", library.folder], check=True)
    print(f"{sum(errors.values())} runs on a full disk, then the same bytes; they said:")
    for error, runs in errors.items():
        print(f"  {runs} x {error}")


def crashes(work: Path) -> None:
    games, digests = sample(work, 10), []
    for name, fault in [("healthy", ":"), ("crashing", "n=$((n + 1)); [ $n = 10 ] && echo >>crashes && exit")]:
        library = Library(work / name)
        engine = library.folder / "engine"
        relay = f'while read -r line; do case $line in go*) {fault};; esac; echo "$line"; done'
        engine.write_text(f"#!/bin/sh\n{relay} | '{XQRANK}' engine\n")
        engine.chmod(0o755)
        library.run("run", games, "--engine", "./engine", "--isolate-searches", *TINY_RUN)
        digests.append(library.digest())
    assert digests[0] == digests[1]
    print(f"{(work / 'crashing/crashes').stat().st_size} crashes in 10 games with isolated searches: the same bytes")


def queue_faults(work: Path) -> None:
    games, local, remote, server = sample(work, 600), Library(work / "local"), Library(work / "remote"), Server(work)
    local.run("run", games, *TINY_RUN)
    remote.run("import", games)
    (remote.folder / "config.toml").write_text('[analysis]\nlease = "2s"')
    coordinate = ["run", "--queue", server.url, "--config", "config.toml", *TINY_RUN]
    serve = ["worker", "--queue", server.url, "--jobs", "1"]
    worker, coordinator = remote.start(*serve), remote.start(*coordinate)
    try:
        remote.wait_for_progress()
        kill(worker)
        worker = remote.start(*serve)
        remote.wait_for_progress()
        kill(coordinator)
        coordinator = remote.start(*coordinate)
        remote.wait_for_progress()
        kill(server.process)
        server.start()
        assert coordinator.wait() == 0
    finally:
        kill(worker, coordinator, server.process)
    assert remote.digest() == local.digest()
    print("worker, coordinator and server killed and restarted: the same bytes as a local run")


def queue_throughput(work: Path) -> None:
    """Whole commands, from the start of `analyze` to its exit, turn about."""
    games, server, seconds = sample(work, 400), Server(work), {"local": 0.0, "queue": 0.0}
    workers = [Library(work / "workers").start("worker", "--queue", server.url, "--jobs", "1") for _ in range(2)]
    with running(server.process, *workers):
        for number, way in enumerate(["local", "queue", "queue", "local"]):
            library = Library(work / str(number))
            library.run("import", games)
            started = time.monotonic()
            library.run("analyze", "--effort", "quick", *(["--jobs", "2"] if way == "local" else ["--queue", server.url]))
            seconds[way] += (took := time.monotonic() - started)
            print(f"  {way}: {took:.1f} s")
            time.sleep(2)
    ratio = seconds["local"] / seconds["queue"]
    print(f"400 games twice: local {seconds['local']:.1f} s, two workers {seconds['queue']:.1f} s, {ratio:.1%} of local")


def stand_in(port: int, profile: str, jobs: int) -> None:
    """A worker that answers at once, calling every played move the best. It speaks the NATS text protocol itself."""
    squares = {f"{'abcdefghi'[file]}{rank}": rank * 9 + file for file in range(9) for rank in range(10)}
    verdicts = {a + b: f"{squares[a]},{squares[b]},0,0,0,0" for a in squares for b in squares}
    with socket.create_connection(("127.0.0.1", port), timeout=20) as link, link.makefile("rb") as lines:

        def publish(subject: str, payload: str, reply: str = "") -> bytes:
            return f"PUB {subject} {reply} {len(payload)}\r\n{payload}\r\n".encode()

        def receive() -> tuple[list[str], bytes]:
            while not (line := lines.readline()).startswith((b"MSG", b"HMSG")):
                link.sendall(b"PONG\r\n" if line.startswith(b"PING") else b"")
            words = line.decode().split()
            return words, lines.read(int(words[-1]) + 2)

        link.sendall(b'CONNECT {"verbose":false,"headers":true,"no_responders":true}\r\nSUB inbox 1\r\n')
        link.sendall(publish("$JS.API.STREAM.NAMES", "", "inbox"))
        stream = next(name for name in json.loads(receive()[1])["streams"] if name.startswith("xqrank-jobs-"))
        subject = stream.replace("xqrank-jobs-", "xqrank.reports.")
        while jobs > 0:
            batch, answers = min(jobs, 256), []
            link.sendall(publish(f"$JS.API.CONSUMER.MSG.NEXT.{stream}.xqrank", f'{{"batch":{batch}}}', "inbox"))
            for _ in range(batch):
                words, payload = receive()
                job = json.loads(payload)
                analysis = ",".join(verdicts[move] for move in job["moves"].split())
                report = f'{{"done":{{"profile":"{profile}","line":{job["line"]},"analysis":[{analysis}]}}}}'
                answers.append(publish(subject, report) + publish(words[3], "+ACK"))
            link.sendall(b"".join(answers))
            jobs -= batch


def coordinator_rate(work: Path) -> None:
    library, server = Library(work / "library"), Server(work)
    library.run("import", str(Path(os.environ["XQRANK_CORPUS"]).resolve()))
    library.run("analyze", "--for", "1ms")
    profile, started = library.status()["profiles"][0]["id"], time.monotonic()
    coordinator = library.start("analyze", "--queue", server.url)
    with running(server.process, coordinator):
        while "handing games" not in (library.folder / "log").read_text():
            assert coordinator.poll() is None
            time.sleep(0.01)
        stand_in(server.port, profile, library.query("SELECT count(DISTINCT line) FROM games")[0][0])
        coordinator.wait()
        seconds, status = time.monotonic() - started, library.status()
    assert coordinator.returncode == 0 and status["analysed"] == status["games"], status
    print(f"{status['games']} games in {seconds:.1f} s: {status['games'] / seconds:.0f} games a second")


EXPERIMENTS: dict[str, Callable[[Path], None]] = {
    "overhead": overhead,
    "kills": kills,
    "disk": disk,
    "crashes": crashes,
    "queue-faults": queue_faults,
    "queue-throughput": queue_throughput,
    "coordinator": coordinator_rate,
}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(EXPERIMENTS):
        sys.exit(f"{__doc__}\nExperiments: {', '.join(EXPERIMENTS)}")
    for experiment in sys.argv[1:] or EXPERIMENTS:
        with tempfile.TemporaryDirectory() as scratch:
            EXPERIMENTS[experiment](Path(scratch))
