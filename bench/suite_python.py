"""The Python package beside Polars, on a frame in memory and on Parquet."""

import plaudit
import polars as pl
from harness import TEN_WORDS, Bench
from suite_rank import REVIEW, polars_count, whole_word_pattern

PATTERN = whole_word_pattern(TEN_WORDS.split())


def plain_reviews(reviews: pl.DataFrame) -> pl.DataFrame:
    """The peers know nothing of markup, Unicode words or n't, so such reviews are left out."""
    return reviews.filter(~REVIEW.str.contains(r"[^ -~]|[&<_]|[nN]['`]"))


def run(bench: Bench) -> None:
    reviews = pl.read_csv(bench.corpus)
    plain = plain_reviews(reviews.head(100_000))
    ours = pl.DataFrame(plaudit.rank(plain, words=TEN_WORDS)).select("id", "total")
    bench.expect_same("a Polars frame", dict(ours.iter_rows()), polars_count(plain.lazy(), PATTERN))

    job = "10 words, a Polars frame in memory"
    timing = bench.call(lambda: plaudit.rank(reviews, words=TEN_WORDS), runs=5)
    bench.record(job, "plaudit.rank", timing)
    bench.record(job, "Polars", bench.call(lambda: polars_count(reviews.lazy(), PATTERN)))

    job = "10 words, Parquet (MB of the CSV)"
    path = bench.scratch / "reviews.parquet"
    reviews.write_parquet(path, compression="snappy", row_group_size=50_000)
    bench.record(job, "plaudit.rank", bench.call(lambda: plaudit.rank(path, words=TEN_WORDS)))
    bench.record(job, "Polars", bench.call(lambda: polars_count(pl.scan_parquet(path), PATTERN)))
    path.unlink()
