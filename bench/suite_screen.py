"""Screening: Plaudit beside Polars' `str.contains_any` and Hyperscan's scan."""

from pathlib import Path

import polars as pl
from harness import Bench, Contender, Timing

REVIEW = pl.col("review")


def polars_held_rows(path: Path, terms: list[str]) -> list[int]:
    """Polars only says which rows have a substring. It masks nothing and writes nothing."""
    reviews = pl.scan_csv(path).with_row_index("row", offset=1)
    held = reviews.filter(REVIEW.str.contains_any(terms, ascii_case_insensitive=True))
    return held.select("row").collect(engine="streaming")["row"].to_list()


def check_agreement(bench: Bench, terms: list[str]) -> None:
    """Polars folds only ASCII letters, so reviews with others are left out."""
    path = bench.scratch / "ascii-reviews.csv"
    pl.read_csv(bench.first_part(0.1)).filter(~REVIEW.str.contains(r"[^ -~]")).write_csv(path)
    ours = bench.plaudit("screen", path, "--ban-list", bench.ban_list, "--inside-words", runs=1)
    held_rows = [int(row["row"]) for row in ours.rows()]
    bench.expect_same("Polars, substrings", held_rows, polars_held_rows(path, terms))


def whole_process(bench: Bench, terms: list[str]) -> None:
    def screening(*flags: str | Path) -> Contender:
        return bench.our_turn("screen", bench.corpus, *flags, keep=False)

    listed, built_in = ("--ban-list", bench.ban_list), ("--ban-list", "profanity")
    tools = {
        "Plaudit": screening(*listed),
        "Polars, substrings": bench.their_turn(polars_held_rows, bench.corpus, terms),
        "Plaudit, `--detect all`": screening(*listed, "--detect", "all"),
        "Plaudit, `--inside-words`": screening(*listed, "--inside-words"),
        "Plaudit, `--disguised`": screening(*listed, "--disguised"),
    }
    bench.in_turn(f"Screening for {len(terms)} terms", tools, rounds=4)
    for job, flags in (("`profanity`", built_in), ("One word", ("--ban", "scam"))):
        tools = {
            "Plaudit": screening(*flags),
            "Plaudit, `--detect all`": screening(*flags, "--detect", "all"),
        }
        bench.in_turn(job, tools, rounds=4)


def in_memory(bench: Bench) -> None:
    inputs = (bench.first_part(0.1), bench.ban_list)
    for row in bench.command(bench.build / "bench/kernel_bench", *inputs, runs=1).rows():
        timing = Timing(float(row["seconds"]))
        bench.record("Scan alone on one core, banned words", row["tool"], timing, int(row["bytes"]))
    for row in bench.command(bench.build / "bench/screen_bench", *inputs, runs=1).rows():
        bench.fact(
            f"Screening one review in the library, {row['mode']}",
            f"median {row['median']} µs, 99th percentile {row['p99']} µs",
        )


def run(bench: Bench) -> None:
    terms = bench.ban_list.read_text(encoding="utf-8").splitlines()
    check_agreement(bench, terms)
    whole_process(bench, terms)
    in_memory(bench)
