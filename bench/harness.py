"""What every benchmark suite uses: the inputs, timing, and a place to put results."""

import csv
import io
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

TEN_WORDS = "breakfast beach citycenter location metro view staff price clean friendly"
ROUNDS = 7
ENOUGH_SECONDS = 30
"""A job starts no further round after so long. Long runs vary least."""


@dataclass
class Timing:
    seconds: float
    """The fastest of the runs."""
    output: Any = None
    """A command's standard output as text, or what a function returned."""
    peak_mb: float | None = None

    def rows(self) -> list[dict[str, str]]:
        return list(csv.DictReader(io.StringIO(self.output)))


Contender = Callable[[], Timing]


@dataclass
class Result:
    job: str
    tool: str
    seconds: float
    input_bytes: int
    peak_mb: float | None

    @property
    def mb_per_second(self) -> float:
        return self.input_bytes / self.seconds / 1e6


@dataclass
class Bench:
    corpus: Path
    """A CSV file of `hotel_id,review`."""
    build: Path
    """Holds `plaudit`, and the C++ benchmark programs in `bench/`."""
    scratch: Path
    lexicon: Path
    """AFINN, or a made-up lexicon of its size."""
    ban_list: Path
    """The English list of banned words, or a made-up list of its size."""
    real_data: Path | None
    dated: Path | None
    """A CSV file of `hotel_id,date,review`."""
    results: list[Result] = field(default_factory=list)
    facts: list[tuple[str, str]] = field(default_factory=list)

    def command(
        self, *args: str | Path, runs: int = 5, env: dict[str, str] | None = None, keep: bool = True
    ) -> Timing:
        """Times a whole process. Without `keep`, its output is thrown away."""
        memory = self.scratch / "peak-memory"

        def once(prefix: Sequence[str | Path] = ()) -> str:
            done = subprocess.run(
                [*prefix, *args],
                stdout=subprocess.PIPE if keep else subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                env=os.environ | (env or {}),
            )
            if done.returncode != 0:
                sys.exit(f"{args} failed: {done.stderr.decode()}")
            return done.stdout.decode() if keep else ""

        # A child's peak starts from its parent's, so a small parent measures it. That run also
        # warms the cache; it is timed only if it is the only one.
        first = self.call(lambda: once(["time", "-f", "%M", "-o", memory]), runs=1)
        timing = self.call(once, runs) if runs > 1 else first
        timing.peak_mb = int(memory.read_text()) * 1024 / 1e6
        return timing

    def plaudit(self, *args: str | Path, **options: Any) -> Timing:
        return self.command(self.build / "plaudit", *args, **options)

    @staticmethod
    def call(function: Callable[[], Any], runs: int = 2) -> Timing:
        """Times a function in this process, so a peer does not pay for starting Python."""
        best = Timing(float("inf"))
        for _ in range(runs):
            start = time.perf_counter()
            output = function()
            best = Timing(min(best.seconds, time.perf_counter() - start), output)
        return best

    def record(self, job: str, tool: str, timing: Timing, input_bytes: int | None = None) -> None:
        """Adds a row to the job's table. The others are set against a job's first tool.

        `input_bytes` is how much the tool read; by default, the corpus.
        """
        size = self.corpus.stat().st_size if input_bytes is None else input_bytes
        self.results.append(Result(job, tool, timing.seconds, size, timing.peak_mb))
        print(f"{job}: {tool}: {timing.seconds:.4f} s", file=sys.stderr)

    def in_turn(
        self, job: str, tools: Mapping[str, Contender], rounds: int, input_bytes: int | None = None
    ) -> dict[str, Any]:
        """Records each tool's best run, and returns what each gave.

        They take turns, so a slow spell falls on all alike.
        """
        timings: list[list[Timing]] = []
        end = time.perf_counter() + ENOUGH_SECONDS
        while len(timings) < rounds and time.perf_counter() < end:
            timings.append([run_once() for run_once in tools.values()])
        for tool, own in zip(tools, zip(*timings, strict=True), strict=True):
            self.record(job, tool, min(own, key=lambda timing: timing.seconds), input_bytes)
        return {tool: timing.output for tool, timing in zip(tools, timings[0], strict=True)}

    def our_turn(self, *args: str | Path, **options: Any) -> Contender:
        return partial(self.plaudit, *args, runs=1, **options)

    def their_turn(self, function: Callable[..., Any], *args: Any, **options: Any) -> Contender:
        return partial(self.call, partial(function, *args, **options), runs=1)

    def fact(self, name: str, value: str) -> None:
        """Adds a figure that is not a throughput, such as a size or a latency."""
        self.facts.append((name, value))
        print(f"{name}: {value}", file=sys.stderr)

    @staticmethod
    def expect_same(what: str, ours: object, theirs: object) -> None:
        if ours != theirs:
            sys.exit(f"the answers differ: {what}")

    def first_part(self, fraction: float) -> Path:
        """The start of the corpus, for slow peers. No review in it may hold a line break."""
        part = self.scratch / f"first-{fraction}.csv"
        if not part.exists():
            with self.corpus.open("rb") as whole:
                start = whole.read(int(self.corpus.stat().st_size * fraction))
                part.write_bytes(start + whole.readline())
        return part
