"""The Python package beside Polars, on a frame in memory and on Parquet."""

from functools import partial

import plaudit
import polars as pl
from harness import TEN_WORDS, Bench
from suite_rank import LOWERED, REVIEW, Totals, plain_reviews, polars_totals, whole_word_pattern

PATTERN = whole_word_pattern(TEN_WORDS.split())
QUERIES = {
    "Polars, lower case first": LOWERED.str.count_matches(PATTERN),
    "Polars, caseless pattern": REVIEW.str.count_matches(f"(?i){PATTERN}"),
}


def with_polars(reviews: pl.LazyFrame, points: pl.Expr) -> Totals:
    return polars_totals(reviews.select("hotel_id", points=points))


def run(bench: Bench) -> None:
    reviews = pl.read_csv(bench.corpus)
    plain = plain_reviews(reviews.head(100_000))
    ours = pl.DataFrame(plaudit.rank(plain, words=TEN_WORDS)).select("id", "total")
    for name, points in QUERIES.items():
        bench.expect_same(name, dict(ours.iter_rows()), with_polars(plain.lazy(), points))

    path = bench.scratch / "reviews.parquet"
    reviews.write_parquet(path, compression="snappy", row_group_size=50_000)
    for job, source, lazy in (
        ("10 words, a Polars frame in memory", reviews, reviews.lazy()),
        ("10 words, Parquet (MB of the CSV)", path, pl.scan_parquet(path)),
    ):
        timing = bench.call(partial(plaudit.rank, source, words=TEN_WORDS), runs=5)
        bench.record(job, "plaudit.rank", timing)
        for name, points in QUERIES.items():
            bench.record(job, name, bench.call(partial(with_polars, lazy, points)))
    path.unlink()
