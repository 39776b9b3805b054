"""Filters, periods and intervals; and opinions, topics, search and changes."""

import datetime
from pathlib import Path

import polars as pl
from harness import TEN_WORDS, Bench

WISHES = "Quiet room. Near the metro, good breakfast, no bed bugs!"
Command = tuple[str, Path, list[str]]


def dated_reviews(bench: Bench) -> Path:
    """Those that were given, or else the corpus with made-up dates."""
    path = bench.dated or bench.scratch / "dated.csv"
    if path.exists():
        return path
    date = pl.lit(datetime.date(2004, 9, 1)) + pl.duration(days=pl.int_range(pl.len()) * 7 % 1940)
    pl.read_csv(bench.corpus).select("hotel_id", date.alias("date"), "review").write_csv(path)
    return path


def time_in_turn(bench: Bench, job: str, commands: dict[str, Command], rounds: int) -> None:
    tools = {
        tool: bench.our_turn(name, path, *flags) for tool, (name, path, flags) in commands.items()
    }
    _, first_path, _ = next(iter(commands.values()))
    bench.in_turn(job, tools, rounds, first_path.stat().st_size)


def run(bench: Bench) -> None:
    corpus, dated, top = bench.corpus, dated_reviews(bench), ["--top", "10"]
    fair = ["--lexicon", "hotels", "--by", "fair"]
    parts = "--since 2005 --per year --intervals"
    periods = {"Alone": ("rank", dated, fair), f"`{parts}`": ("rank", dated, fair + parts.split())}
    time_in_turn(bench, "`rank --lexicon hotels --by fair`", periods, rounds=10)

    words = ["--words", TEN_WORDS, *top]
    ids = pl.scan_csv(dated).select(pl.col("hotel_id").quantile(0.1, "lower")).collect().item()
    filters = {
        "No filter": ("rank", dated, words),
        "A tenth, by date": ("rank", dated, [*words, "--until", "2005-06"]),
        "A tenth, by a number": ("rank", dated, [*words, "--where", f"hotel_id<={ids:.0f}"]),
    }
    time_in_turn(bench, "`rank` by 10 words", filters, rounds=5)

    opinions = {
        "`rank`": ("rank", corpus, top),
        "`rank --lexicon hotels`": ("rank", corpus, ["--lexicon", "hotels", *top]),
        "`rank --lexicon opinions`": ("rank", corpus, ["--lexicon", "opinions", *top]),
        "`rank --about breakfast`": ("rank", corpus, ["--about", "breakfast", *top]),
        "`search`, four wishes": ("search", corpus, ["--for", WISHES, *top]),
        "`problems`": ("problems", corpus, []),
        "`topics`": ("topics", corpus, []),
        "`changes`": ("changes", dated, ["--at", "2009"]),
    }
    time_in_turn(bench, "Opinions", opinions, rounds=6)
    tenfold = bench.plaudit("problems", *[corpus] * 10, runs=1)
    bench.fact("Peak memory of `problems` at ten times the input", f"{tenfold.peak_mb:.0f} MB")
