"""plaudit.spark beside built-in Spark SQL, on Parquet, with start-up left out."""

import os
import sys
from collections.abc import Callable
from functools import partial

import plaudit.spark
import polars as pl
from harness import TEN_WORDS, Bench
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from suite_rank import Totals, plain_reviews, without_zeros

WORDS = TEN_WORDS.split()
FRACTION = 0.5
Query = Callable[[DataFrame], DataFrame]


def with_plaudit(reviews: DataFrame) -> DataFrame:
    return plaudit.spark.rank(reviews, words=TEN_WORDS).select("id", "total")


def with_regexp_count(reviews: DataFrame) -> DataFrame:
    pattern = F.lit(rf"\b(?:{'|'.join(WORDS)})\b")
    return reviews.groupBy("hotel_id").agg(F.sum(F.regexp_count(F.lower("review"), pattern)))


def with_split(reviews: DataFrame) -> DataFrame:
    words = reviews.select("hotel_id", F.explode(F.split(F.lower("review"), r"\W")).alias("word"))
    return words.where(F.col("word").isin(WORDS)).groupBy("hotel_id").count()


QUERIES: dict[str, Query] = {
    "plaudit.spark.rank": with_plaudit,
    "Spark SQL, split and explode": with_split,
    "Spark SQL, regexp_count": with_regexp_count,
}


def totals(query: Query, reviews: DataFrame) -> Totals:
    return without_zeros(dict(query(reviews).collect()))


def run(bench: Bench) -> None:
    cores = len(os.sched_getaffinity(0))
    part = bench.first_part(FRACTION)
    frame = pl.read_csv(part)
    os.environ.update(SPARK_LOCAL_IP="127.0.0.1", PYSPARK_PYTHON=sys.executable)
    settings: dict[str, bool | float | int | str | None] = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.memory": "2g",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.shuffle.partitions": str(cores),
    }
    with SparkSession.builder.master(f"local[{cores}]").config(map=settings).getOrCreate() as spark:

        def as_parquet(reviews: pl.DataFrame, name: str) -> DataFrame:
            path = bench.scratch / name
            reviews.write_parquet(path, compression="snappy", row_group_size=10_000)
            return spark.read.parquet(str(path))

        # This also warms up the JVM and the Python workers.
        plain = as_parquet(plain_reviews(frame.head(100_000)), "plain.parquet")
        for name, query in QUERIES.items():
            bench.expect_same(name, totals(with_plaudit, plain), totals(query, plain))

        reviews = as_parquet(frame, "part.parquet")
        job = f"10 words on Spark, {FRACTION:.0%} of the file as Parquet (MB of the CSV)"
        timings = {
            name: bench.call(partial(totals, query, reviews), 3 if query is with_plaudit else 1)
            for name, query in QUERIES.items()
        }
    size = part.stat().st_size
    for name, timing in timings.items():
        bench.record(job, name, timing, size)
    per_core = frame.height / timings["plaudit.spark.rank"].seconds / cores
    bench.fact("plaudit.spark.rank, reviews a second on each core", f"{per_core:,.0f}")
    bench.fact(
        f"Estimate, not measured: 10⁹ reviews of {size / frame.height:,.0f} bytes on 100 cores",
        f"{1e9 / per_core / 100:,.0f} s",
    )
