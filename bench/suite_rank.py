"""Ranking CSV files: Plaudit beside Polars, DuckDB, ClickHouse and tools that only read."""

import os
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import chdb
import duckdb
import polars as pl
from harness import ROUNDS, TEN_WORDS, Bench, Contender, Timing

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


def only_read(path: Path) -> None:
    """On every core, in pieces of the size that Plaudit reads."""
    threads, size = os.cpu_count() or 1, 512 << 10

    def read_share(thread: int) -> None:
        buffer = bytearray(size)
        with path.open("rb") as file:
            for offset in range(thread * size, path.stat().st_size, threads * size):
                os.preadv(file.fileno(), [buffer], offset)

    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(read_share, range(threads)))


def totals_of(ranked: Timing) -> Totals:
    return {int(row["id"]): int(row["total"]) for row in ranked.rows()}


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


def ranking(bench: Bench, path: Path, *terms: str | Path, kernel: str = "") -> Contender:
    return bench.our_turn("rank", path, *terms, "--top", "10", env={"PLAUDIT_KERNEL": kernel})


def ten_words(bench: Bench) -> None:
    corpus, job, words = bench.corpus, "10 words", ("--words", TEN_WORDS)
    quick: dict[str, Contender] = {
        "Plaudit": ranking(bench, corpus, *words),
        "Polars, lower case first": bench.their_turn(count_ten_words, corpus),
        "ClickHouse": bench.their_turn(clickhouse_count, corpus),
        "wc -l": partial(bench.command, "wc", "-l", corpus, runs=1),
        "Threads that only read": bench.their_turn(only_read, corpus),
        "Plaudit, `--by rate`": ranking(bench, corpus, *words, "--by", "rate"),
    }
    if "avx512" in bench.plaudit("--version", runs=1).output:
        quick["Plaudit, avx2 kernel"] = ranking(bench, corpus, *words, kernel="avx2")
    bench.in_turn(job, quick, ROUNDS)
    caseless = "(?i)" + whole_word_pattern(TEN_WORDS.split())
    slow = {
        "Plaudit, plain kernel": ranking(bench, corpus, *words, kernel="plain"),
        "Polars, caseless pattern": bench.their_turn(polars_count, corpus, caseless),
        "DuckDB": bench.their_turn(duckdb_count, corpus, TEN_WORDS.split()),
    }
    bench.in_turn(job, slow, rounds=1)


def long_lexicon(bench: Bench, weights: dict[str, int], lexicon: Path) -> None:
    corpus, job, whole = bench.corpus, "AFINN's single words", ("--lexicon", bench.lexicon)
    quick = {
        "Plaudit": ranking(bench, corpus, "--lexicon", lexicon),
        "Polars, split": bench.their_turn(polars_weigh, corpus, weights),
        "ClickHouse": bench.their_turn(clickhouse_weigh, corpus, weights),
        "Plaudit, with its phrases": ranking(bench, corpus, *whole),
        "Plaudit, phrases and negation": ranking(bench, corpus, *whole, "--negation"),
        "Plaudit, `--lexicon hotels`": ranking(bench, corpus, "--lexicon", "hotels"),
    }
    bench.in_turn(job, quick, ROUNDS)
    slow = {
        "Polars, extract_all": bench.their_turn(polars_weigh, corpus, weights, EXTRACTED_WORDS),
        "DuckDB": bench.their_turn(duckdb_weigh, corpus, weights),
    }
    bench.in_turn(job, slow, rounds=1)


def hard_inputs(bench: Bench) -> None:
    path = bench.scratch / "hard.csv"
    reviews = pl.read_csv(bench.first_part(0.1)).select("hotel_id", REVIEW.str.slice(0, 50))
    short = pl.concat([reviews] * 40)
    shuffled = (pl.int_range(pl.len()) % 1_000_000).shuffle(seed=1)
    long_ids = pl.format("00000000-0000-4000-8000-{}", shuffled.cast(pl.String).str.zfill(12))
    for job, frame in (
        ("Reviews of 50 bytes", short),
        ("The same, of a million shuffled entities", short.with_columns(hotel_id=shuffled)),
        ("The same, with ids of 36 characters", short.with_columns(hotel_id=long_ids)),
    ):
        frame.write_csv(path)
        tools = {
            "Plaudit": ranking(bench, path, "--words", TEN_WORDS),
            "Polars": bench.their_turn(count_ten_words, path),
        }
        bench.in_turn(job, tools, ROUNDS, path.stat().st_size)


def footprint(bench: Bench) -> None:
    tenfold = bench.plaudit(
        "rank", *[bench.corpus] * 10, "--words", TEN_WORDS, "--top", "10", runs=1
    )
    bench.fact("Peak memory at ten times the input", f"{tenfold.peak_mb:.0f} MB")
    example = Path(__file__).resolve().parents[1] / "examples/reviews.csv"
    start = bench.plaudit("rank", example, "--words", TEN_WORDS, runs=50)
    bench.fact("Whole process on a tiny file", f"{start.seconds * 1000:.1f} ms")
    for command, *flags in (
        ("rank", "--lexicon", "hotels"),
        ("rank", "--lexicon", "opinions"),
        ("screen", "--ban-list", "profanity"),
    ):
        seconds = bench.plaudit(command, example, *flags, runs=50).seconds
        bench.fact(f"The same with `{flags[1]}`", f"{seconds * 1000:.1f} ms")


def kernel_alone(bench: Bench, lexicon: Path) -> None:
    word_list = bench.scratch / "ten-words.txt"
    word_list.write_text("\n".join(TEN_WORDS.split()))
    for job, terms in (("10 words", word_list), ("AFINN's single words", lexicon)):
        program = bench.build / "bench/kernel_bench"
        for row in bench.command(program, bench.first_part(0.1), terms, runs=1).rows():
            timing = Timing(float(row["seconds"]))
            bench.record(f"Scan alone on one core, {job}", row["tool"], timing, int(row["bytes"]))


def run(bench: Bench) -> None:
    weights, lexicon = plain_words(bench)
    check_agreement(bench, weights, lexicon)
    ten_words(bench)
    long_lexicon(bench, weights, lexicon)
    hard_inputs(bench)
    footprint(bench)
    kernel_alone(bench, lexicon)
