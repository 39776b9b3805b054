"""The Python package beside Polars, on a frame in memory and on Parquet."""

import plaudit
import polars as pl
from harness import ROUNDS, TEN_WORDS, Bench
from suite_rank import LOWERED, Totals, plain_reviews, polars_totals, whole_word_pattern

POINTS = LOWERED.str.count_matches(whole_word_pattern(TEN_WORDS.split()))


def with_polars(reviews: pl.LazyFrame) -> Totals:
    return polars_totals(reviews.select("hotel_id", points=POINTS))


def run(bench: Bench) -> None:
    reviews = pl.read_csv(bench.corpus)
    plain = plain_reviews(reviews.head(100_000))
    ours = pl.DataFrame(plaudit.rank(plain, words=TEN_WORDS)).select("id", "total")
    bench.expect_same("Polars", dict(ours.iter_rows()), with_polars(plain.lazy()))

    path = bench.scratch / "reviews.parquet"
    reviews.write_parquet(path, compression="snappy", row_group_size=50_000)
    for job, source, lazy in (
        ("10 words, a Polars frame in memory", reviews, reviews.lazy()),
        ("10 words, Parquet (MB of the CSV)", path, pl.scan_parquet(path)),
    ):
        tools = {
            "plaudit.rank": bench.their_turn(plaudit.rank, source, words=TEN_WORDS),
            "Polars, lower case first": bench.their_turn(with_polars, lazy),
        }
        bench.in_turn(job, tools, ROUNDS)
    path.unlink()
