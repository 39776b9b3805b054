"""Ranking CSV files: Plaudit beside Polars, DuckDB, ClickHouse and tools that only read."""

import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import chdb
import duckdb
import polars as pl
from harness import TEN_WORDS, Bench, Timing

REVIEW = pl.col("review")
LOWERED = REVIEW.str.to_lowercase()
SPLIT_WORDS = LOWERED.str.replace_all("[^a-z0-9 ]+", " ").str.split(" ")
EXTRACTED_WORDS = LOWERED.str.extract_all("[a-z0-9]+")
Totals = dict[int, int]


def polars_totals(points: pl.LazyFrame) -> Totals:
    totals = points.group_by("hotel_id").agg(pl.col("points").cast(pl.Int64).sum())
    return dict(totals.collect(engine="streaming").iter_rows())


def whole_word_pattern(words: list[str]) -> str:
    return rf"\b(?:{'|'.join(words)})\b"


def polars_count(path: Path, pattern: str, text: pl.Expr = REVIEW) -> Totals:
    return polars_totals(
        pl.scan_csv(path).select("hotel_id", points=text.str.count_matches(pattern))
    )


def count_ten_words(path: Path) -> Totals:
    """Lowering the text first lets the regex engine search for literals."""
    return polars_count(path, whole_word_pattern(TEN_WORDS.split()), LOWERED)


def polars_weigh(path: Path, weights: dict[str, int], words: pl.Expr = SPLIT_WORDS) -> Totals:
    lexicon = pl.LazyFrame({"word": list(weights), "points": list(weights.values())})
    exploded = pl.scan_csv(path).select("hotel_id", word=words).explode("word")
    return polars_totals(exploded.join(lexicon, on="word"))


def duckdb_count(path: Path, words: list[str]) -> Totals:
    query = """SELECT hotel_id, coalesce(sum(len(regexp_extract_all(review, $pattern))), 0)
               FROM read_csv($path, quote = '"') GROUP BY ALL"""
    pattern = "(?i)" + whole_word_pattern(words)
    return dict(duckdb.execute(query, {"pattern": pattern, "path": str(path)}).fetchall())


def duckdb_weigh(path: Path, weights: dict[str, int]) -> Totals:
    # Splitting at spaces after blanking the rest is faster than extracting with a pattern.
    query = """SELECT hotel_id, sum(points)
               FROM (SELECT hotel_id, unnest(string_split(
                         regexp_replace(lower(review), '[^a-z0-9 ]+', ' ', 'g'), ' ')) AS word
                     FROM read_csv($path, quote = '"'))
               JOIN (SELECT unnest($words) AS word, unnest($points) AS points) USING (word)
               GROUP BY ALL"""
    values = {"path": str(path), "words": list(weights), "points": list(weights.values())}
    return dict(duckdb.execute(query, values).fetchall())


def clickhouse_totals(path: Path, points: str) -> Totals:
    query = f"""SELECT hotel_id, sum({points})
                FROM file({{path:String}}, CSVWithNames, 'hotel_id Int64, review String')
                GROUP BY hotel_id"""
    rows = str(chdb.query(query, "CSV", params={"path": str(path)})).splitlines()
    return {int(hotel): int(total) for hotel, total in (row.split(",") for row in rows)}


def clickhouse_count(path: Path) -> Totals:
    pattern = whole_word_pattern(TEN_WORDS.split())
    return clickhouse_totals(path, f"countMatchesCaseInsensitive(review, {pattern!r})")


def clickhouse_weigh(path: Path, weights: dict[str, int]) -> Totals:
    weight = f"transform(word, {list(weights)}, {list(weights.values())}, 0)"
    return clickhouse_totals(path, f"arraySum(word -> {weight}, tokens(lower(review)))")


def only_read(path: Path) -> Totals:
    """On every core, in pieces of the size that Plaudit reads."""
    threads, size = os.cpu_count() or 1, 512 << 10

    def read_share(thread: int) -> None:
        buffer = bytearray(size)
        with path.open("rb") as file:
            for offset in range(thread * size, path.stat().st_size, threads * size):
                os.preadv(file.fileno(), [buffer], offset)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(read_share, range(threads)))
    return {}


def totals_of(ranking: Timing) -> Totals:
    return {int(row["id"]): int(row["total"]) for row in ranking.rows()}


def without_zeros(totals: Totals) -> Totals:
    return {hotel: total for hotel, total in totals.items() if total}


def plain_words(bench: Bench) -> tuple[dict[str, int], Path]:
    """The lexicon's single ASCII words: all that the peers' queries can express."""
    entries = (line.split("\t") for line in bench.lexicon.read_text(encoding="utf-8").splitlines())
    weights = {term: int(weight) for term, weight in entries if term.isascii() and term.isalnum()}
    path = bench.scratch / "plain-words.txt"
    path.write_text("".join(f"{term}\t{weight}\n" for term, weight in weights.items()))
    return weights, path


def plain_reviews(reviews: pl.DataFrame) -> pl.DataFrame:
    """The peers know nothing of markup, Unicode words or n't, so such reviews are left out."""
    return reviews.filter(~REVIEW.str.contains(r"[^ -~]|[&<_]|[nN]['`]|(?i)n\W{1,2}t\b"))


def check_agreement(bench: Bench, weights: dict[str, int], lexicon: Path) -> None:
    path = bench.scratch / "plain-reviews.csv"
    reviews = plain_reviews(pl.read_csv(bench.first_part(0.1)))
    reviews.write_csv(path)
    words = TEN_WORDS.split()
    ours = totals_of(bench.plaudit("rank", path, "--words", TEN_WORDS, runs=1))
    bench.expect_same("Polars, 10 words", ours, count_ten_words(path))
    bench.expect_same("DuckDB, 10 words", ours, duckdb_count(path, words))
    bench.expect_same("ClickHouse, 10 words", ours, clickhouse_count(path))
    ours = without_zeros(totals_of(bench.plaudit("rank", path, "--lexicon", lexicon, runs=1)))
    bench.expect_same("Polars, lexicon", ours, without_zeros(polars_weigh(path, weights)))
    bench.expect_same("DuckDB, lexicon", ours, without_zeros(duckdb_weigh(path, weights)))
    bench.expect_same("ClickHouse, lexicon", ours, without_zeros(clickhouse_weigh(path, weights)))
    bench.fact("Reviews on which all four tools were compared, and agree", f"{reviews.height:,}")


def time_rank(
    bench: Bench, job: str, tool: str, path: Path, *terms: str | Path, kernel: str = ""
) -> None:
    timing = bench.plaudit(
        "rank",
        path,
        *terms,
        "--top",
        "10",
        env={"PLAUDIT_KERNEL": kernel},
        runs=1 if kernel == "plain" else 5,
    )
    bench.record(job, tool, timing, path.stat().st_size)


def time_peer(
    bench: Bench, job: str, tool: str, path: Path, query: Callable[[Path], Totals], runs: int = 2
) -> None:
    bench.record(job, tool, bench.call(lambda: query(path), runs), path.stat().st_size)


def headline(bench: Bench, weights: dict[str, int], lexicon: Path) -> None:
    corpus, job = bench.corpus, "10 words"
    time_rank(bench, job, "Plaudit", corpus, "--words", TEN_WORDS)
    time_peer(bench, job, "Polars, lower case first", corpus, count_ten_words)
    caseless = "(?i)" + whole_word_pattern(TEN_WORDS.split())
    time_peer(
        bench,
        job,
        "Polars, caseless pattern",
        corpus,
        lambda path: polars_count(path, caseless),
        runs=1,
    )
    time_peer(
        bench, job, "DuckDB", corpus, lambda path: duckdb_count(path, TEN_WORDS.split()), runs=1
    )
    time_peer(bench, job, "ClickHouse", corpus, clickhouse_count)
    bench.record(job, "wc -l", bench.command("wc", "-l", corpus))
    time_peer(bench, job, "Threads that only read", corpus, only_read, runs=5)
    time_rank(bench, job, "Plaudit, `--by rate`", corpus, "--words", TEN_WORDS, "--by", "rate")
    has_avx512 = "avx512" in bench.plaudit("--version", runs=1).output
    for kernel in ("avx2", "plain") if has_avx512 else ("plain",):
        time_rank(
            bench, job, f"Plaudit, {kernel} kernel", corpus, "--words", TEN_WORDS, kernel=kernel
        )

    job = "AFINN's single words"
    time_rank(bench, job, "Plaudit", corpus, "--lexicon", lexicon)
    for tool, words in (("Polars, split", SPLIT_WORDS), ("Polars, extract_all", EXTRACTED_WORDS)):
        time_peer(
            bench, job, tool, corpus, partial(polars_weigh, weights=weights, words=words), runs=1
        )
    time_peer(bench, job, "DuckDB", corpus, lambda path: duckdb_weigh(path, weights), runs=1)
    time_peer(bench, job, "ClickHouse", corpus, partial(clickhouse_weigh, weights=weights), runs=1)
    time_rank(bench, job, "Plaudit, with its phrases", corpus, "--lexicon", bench.lexicon)
    time_rank(
        bench,
        job,
        "Plaudit, phrases and negation",
        corpus,
        "--lexicon",
        bench.lexicon,
        "--negation",
    )
    time_rank(bench, job, "Plaudit, `--lexicon hotels`", corpus, "--lexicon", "hotels")


def hard_inputs(bench: Bench) -> None:
    path = bench.scratch / "hard.csv"
    reviews = pl.read_csv(bench.first_part(0.1)).select("hotel_id", REVIEW.str.slice(0, 50))
    short = pl.concat([reviews] * 40)
    shuffled = (pl.int_range(pl.len()) % 1_000_000).shuffle(seed=1)
    for job, frame in (
        ("Reviews of 50 bytes", short),
        ("The same, of a million shuffled entities", short.with_columns(hotel_id=shuffled)),
    ):
        frame.write_csv(path)
        time_rank(bench, job, "Plaudit", path, "--words", TEN_WORDS)
        time_peer(bench, job, "Polars", path, count_ten_words)


def footprint(bench: Bench) -> None:
    tenfold = bench.plaudit(
        "rank", *[bench.corpus] * 10, "--words", TEN_WORDS, "--top", "10", runs=1
    )
    bench.fact("Peak memory at ten times the input", f"{tenfold.peak_mb:.0f} MB")
    example = Path(__file__).resolve().parents[1] / "examples/reviews.csv"
    start = bench.plaudit("rank", example, "--words", TEN_WORDS, runs=50)
    bench.fact("Whole process on a tiny file", f"{start.seconds * 1000:.1f} ms")


def kernel_alone(bench: Bench, lexicon: Path) -> None:
    ten_words = bench.scratch / "ten-words.txt"
    ten_words.write_text("\n".join(TEN_WORDS.split()))
    for job, terms in (("10 words", ten_words), ("AFINN's single words", lexicon)):
        program = bench.build / "bench/kernel_bench"
        for row in bench.command(program, bench.first_part(0.1), terms, runs=1).rows():
            timing = Timing(float(row["seconds"]))
            bench.record(f"Scan alone on one core, {job}", row["tool"], timing, int(row["bytes"]))


def run(bench: Bench) -> None:
    weights, lexicon = plain_words(bench)
    check_agreement(bench, weights, lexicon)
    headline(bench, weights, lexicon)
    hard_inputs(bench)
    footprint(bench)
    kernel_alone(bench, lexicon)
