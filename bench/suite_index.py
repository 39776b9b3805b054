"""Building and querying an index: beside Plaudit's own scan, SQLite FTS5 and Tantivy."""

import shutil
import sqlite3
from collections import Counter
from pathlib import Path

import polars as pl
import tantivy
from harness import TEN_WORDS, Bench

PEER_FRACTION = 0.1
"""The peers build too slowly for the whole file."""


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))


def record_size(bench: Bench, name: str, index: Path, reviews: Path) -> None:
    bench.fact(f"Size of {name}", f"{size_of(index) / size_of(reviews):.1%} of the CSV")


def beside_scan(bench: Bench, index: Path) -> None:
    queries: dict[str, list[str | Path]] = {
        "10 words": ["--words", TEN_WORDS],
        "3 wildcards": ["--words", "clean* comfort* nois*"],
        "AFINN with phrases and negation": ["--lexicon", bench.lexicon, "--negation"],
        "`--lexicon hotels`": ["--lexicon", "hotels"],
    }
    for job, terms in queries.items():
        tables = []
        for tool, source, runs in (("Index", index, 10), ("Scan", bench.corpus, 3)):
            bench.record(job, tool, bench.plaudit("rank", source, *terms, "--top", "10", runs=runs))
            tables.append(bench.plaudit("rank", source, *terms, runs=1).output)
        bench.expect_same(f"index and scan, {job}", *tables)


def daily_adds(bench: Bench, reviews: pl.DataFrame) -> None:
    """Each day has reviews of all sorts of hotels, which is the costly case."""
    index, today = bench.scratch / "daily.plaudit", bench.scratch / "today.csv"
    shuffled = reviews.sample(fraction=1, shuffle=True, seed=1)
    seconds = []
    for day in range(365):
        shuffled.gather_every(365, day).write_csv(today)
        args: list[str | Path] = ["add", index, today] if day else ["build", today, "-o", index]
        seconds.append(bench.plaudit("index", *args, "--allow-repeats", runs=1).seconds)
    segments = bench.plaudit("index", "check", index, runs=1).rows()[0]["segments"]
    query = bench.plaudit("rank", index, "--words", TEN_WORDS, "--top", "10", runs=10)
    bench.fact(
        "A tenth of the file, shuffled, in 365 adds",
        f"median add {sorted(seconds)[182] * 1000:.0f} ms, slowest {max(seconds):.2f} s; "
        f"then {segments} segments, and 10 words in {query.seconds * 1000:.1f} ms",
    )


def build_fts5(reviews: pl.DataFrame, path: Path) -> sqlite3.Connection:
    """With no stored text. The hotel rides in the row id, so that a query needs no join."""
    database = sqlite3.connect(path)
    database.executescript(
        """PRAGMA journal_mode = OFF;
           CREATE VIRTUAL TABLE reviews USING fts5(review, content = '', columnsize = 0);
           CREATE VIRTUAL TABLE words USING fts5vocab(reviews, instance);"""
    )
    rows = reviews.select(pl.col("hotel_id") * 2**32 + pl.int_range(pl.len()), "review")
    with database:
        database.executemany(
            "INSERT INTO reviews(rowid, review) VALUES (?, ?)", rows.sort("hotel_id").iter_rows()
        )
    return database


def query_fts5(database: sqlite3.Connection) -> list[tuple[int, int]]:
    words = TEN_WORDS.split()
    query = f"""SELECT doc >> 32 AS hotel, count(*) AS hits FROM words
                WHERE term IN ({",".join("?" * len(words))})
                GROUP BY hotel ORDER BY hits DESC, hotel LIMIT 10"""
    return database.execute(query, words).fetchall()


def build_tantivy(reviews: pl.DataFrame, path: Path) -> tantivy.Index:
    """With positions, which phrases need, and no stored text."""
    schema = tantivy.SchemaBuilder()
    schema.add_integer_field("hotel", fast=True)
    schema.add_text_field("review")
    path.mkdir()
    index = tantivy.Index(schema.build(), str(path))
    writer = index.writer(heap_size=1_000_000_000)
    for hotel, review in reviews.iter_rows():
        writer.add_document(tantivy.Document(hotel=hotel, review=review))
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


def query_tantivy(index: tantivy.Index) -> list[tuple[int, int]]:
    """Its aggregations count the reviews that have a word, not the mentions: a little less work."""
    searcher = index.searcher()
    by_hotel = {"hotels": {"terms": {"field": "hotel", "size": 65_000}}}
    totals: Counter[int] = Counter()
    for word in TEN_WORDS.split():
        found = searcher.aggregate(tantivy.Query.term_query(index.schema, "review", word), by_hotel)
        totals.update({row["key"]: row["doc_count"] for row in found["hotels"]["buckets"]})
    return totals.most_common(10)


def beside_peers(bench: Bench, part: Path, reviews: pl.DataFrame) -> None:
    """The peers get the reviews already parsed, and are timed inside this process."""
    ours, fts5, theirs = (bench.scratch / f"part.{name}" for name in ("plaudit", "db", "tantivy"))
    job = "Build, on a tenth of the file"
    built = {
        "Plaudit": (ours, bench.plaudit("index", "build", part, "-o", ours, runs=1)),
        "SQLite FTS5": (fts5, bench.call(lambda: build_fts5(reviews, fts5), runs=1)),
        "Tantivy": (theirs, bench.call(lambda: build_tantivy(reviews, theirs), runs=1)),
    }
    for tool, (path, timing) in built.items():
        bench.record(job, tool, timing, size_of(part))
        record_size(bench, f"{tool}'s index of that tenth", path, part)

    answers = {
        "Plaudit": bench.plaudit("rank", ours, "--words", TEN_WORDS, "--top", "10", runs=10),
        "SQLite FTS5": bench.call(lambda: query_fts5(built["SQLite FTS5"][1].output), runs=3),
        "Tantivy": bench.call(lambda: query_tantivy(built["Tantivy"][1].output), runs=5),
    }
    for tool, timing in answers.items():
        bench.record("10 words, on that tenth", tool, timing, size_of(part))
    best = {int(row["id"]) for row in answers["Plaudit"].rows()}
    for tool in ("SQLite FTS5", "Tantivy"):
        shared = best & {hotel for hotel, _ in answers[tool].output}
        bench.fact(f"Of Plaudit's best ten, {tool} also lists", str(len(shared)))


def run(bench: Bench) -> None:
    index = bench.scratch / "corpus.plaudit"
    build = bench.plaudit("index", "build", bench.corpus, "-o", index, runs=1)
    bench.record("Build", "Plaudit", build)
    record_size(bench, "the index", index, bench.corpus)
    bench.record("Check", "Plaudit", bench.plaudit("index", "check", index, runs=1))
    beside_scan(bench, index)
    for row in bench.command(bench.build / "bench/index_bench", index, TEN_WORDS, runs=1).rows():
        bench.fact(row["fact"], row["value"])

    copies = [bench.corpus] * 10
    tenfold = bench.plaudit("index", "build", *copies, "--allow-repeats", "-o", index, runs=1)
    bench.record("Build, ten times the input", "Plaudit", tenfold, 10 * size_of(bench.corpus))
    shutil.rmtree(index)

    part = bench.first_part(PEER_FRACTION)
    reviews = pl.read_csv(part, columns=["hotel_id", "review"]).fill_null("")
    beside_peers(bench, part, reviews)
    daily_adds(bench, reviews)
