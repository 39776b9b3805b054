"""The other file formats: Plaudit beside Polars, with 10 words."""

import gzip
import shutil

import polars as pl
from harness import TEN_WORDS, Bench
from suite_rank import (
    LOWERED,
    Totals,
    count_ten_words,
    polars_totals,
    totals_of,
    whole_word_pattern,
)

FRACTION = 0.4
"""Of the corpus. Polars holds all of a gzip file or a JSON array in memory."""


def count(reviews: pl.LazyFrame) -> Totals:
    points = LOWERED.str.count_matches(whole_word_pattern(TEN_WORDS.split()))
    return polars_totals(reviews.select("hotel_id", points=points))


def run(bench: Bench) -> None:
    plain = bench.first_part(FRACTION)
    lines, array, packed = (bench.scratch / name for name in ("a.jsonl", "a.json", "a.csv.gz"))
    reviews = pl.read_csv(plain)
    reviews.write_ndjson(lines)
    reviews.write_json(array)
    with plain.open("rb") as source, gzip.open(packed, "wb", compresslevel=6) as target:
        shutil.copyfileobj(source, target)

    expected = totals_of(bench.plaudit("rank", plain, "--words", TEN_WORDS, runs=1))
    jobs = (
        ("JSON Lines", lines, lines, lambda: count(pl.scan_ndjson(lines))),
        ("JSON array", array, array, lambda: count(pl.read_json(array).lazy())),
        ("gzip CSV, by its unpacked size", packed, plain, lambda: count_ten_words(packed)),
    )
    for job, path, measured, query in jobs:
        size = measured.stat().st_size
        ours = bench.plaudit("rank", path, "--words", TEN_WORDS)
        bench.expect_same(f"{job} and plain CSV", totals_of(ours), expected)
        bench.record(job, "Plaudit", ours, size)
        bench.record(job, "Polars", bench.call(query), size)
        path.unlink()
