"""Building and querying an index: beside the review file, format 1, SQLite FTS5 and Tantivy."""

import shutil
import sqlite3
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

import plaudit
import polars as pl
import tantivy
from harness import ROUNDS, TEN_WORDS, Bench, Contender, Timing
from suite_questions import dated_reviews

WISHES = [
    "Quiet room, near the metro, good breakfast",
    "rooftop pool, friendly staff, no bed bugs",
    "clean, good value, central",
    "comfortable bed, nice view, free wifi",
    "parking, gym, good restaurant",
    "big bathroom, air conditioning, helpful concierge",
    "family friendly, near Hyde Park, no noise",
    "good coffee, late checkout, elevator",
]
PEER_FRACTION = 0.1
"""The peers build too slowly for the whole file."""


def size_of(path: Path) -> int:
    return sum(file.stat().st_size for file in (path.iterdir() if path.is_dir() else [path]))


def record_size(bench: Bench, name: str, index: Path, reviews: Path) -> None:
    bench.fact(f"Size of {name}", f"{size_of(index) / size_of(reviews):.1%} of the CSV")


def build_in_format_1(bench: Bench, reviews: Path, index: Path) -> Timing:
    """An index stays in its format, so this adds to the tests' tiny one."""
    shutil.rmtree(index, ignore_errors=True)
    shutil.copytree(Path(__file__).parents[1] / "tests/index/word-rules-2.plaudit", index)
    return bench.plaudit("index", "add", index, reviews, runs=1)


def beside_file(bench: Bench, reviews: Path, index: Path, old: Path) -> None:
    entity = bench.plaudit("rank", index, "--words", "a", "--top", "1000", runs=1).rows()[-1]["id"]
    words = ["--words", TEN_WORDS]
    questions: dict[str, list[str | Path]] = {
        "`search`, three wishes": ["search", "--for", WISHES[0]],
        "The same as a table, with quotations": ["search", "--for", WISHES[0], "--format", "table"],
        "`search`, with a wish that is in no table": ["search", "--for", WISHES[1]],
        "`explain` of one entity, 10 words": ["explain", "--entity", entity, *words],
        "The same, `--lexicon opinions`": ["explain", "--entity", entity, "--lexicon", "opinions"],
        "The same as a table": [
            "explain",
            "--entity",
            entity,
            "--lexicon",
            "opinions",
            "--format",
            "table",
        ],
        "`topics` of one entity": ["topics", "--entity", entity],
        "`problems` of one entity": ["problems", "--entity", entity],
        "`score`, 10 words": ["score", *words],
        "`rank`, 10 words, `--since 2008`": ["rank", *words, "--since", "2008"],
        "`rank`, 10 words": ["rank", *words],
        "`rank`, AFINN with negation": ["rank", "--lexicon", bench.lexicon, "--negation"],
        "`rank` with the reader": ["rank"],
        "`rank --lexicon hotels`": ["rank", "--lexicon", "hotels"],
    }
    for job, (command, *flags) in questions.items():
        sources = {"Index": index, "File": reviews}
        if command == "rank" and flags and "--since" not in flags:  # Format 1 has no text to read.
            sources["Format 1"] = old
        tools = {tool: bench.our_turn(command, s, *flags) for tool, s in sources.items()}
        outputs = bench.in_turn(job, tools, ROUNDS, size_of(reviews))
        bench.expect_same(job, outputs["Index"], outputs["File"])


def once_warm(bench: Bench, reviews: Path, path: Path) -> None:
    """Each question is new to the open index, and the middle time counts."""
    index = plaudit.Index(path)
    ranked = index.rank(words="a")["id"].to_pylist()
    entities = ranked[:: len(ranked) // 12]
    jobs: dict[str, list[Callable[[Any], object]]] = {
        "`search`, best ten with quotations": [
            partial(plaudit.search, wishes=w, top=10) for w in WISHES
        ],
        "`topics` of one entity": [partial(plaudit.topics, entity=e) for e in entities],
    }
    for job, (first, *rest) in jobs.items():
        first(index)
        for tool, source, some in (("Open index", index, rest), ("File", reviews, rest[:1])):
            times = sorted(bench.call(partial(ask, source), runs=1).seconds for ask in some)
            bench.record(f"{job}, in Python", tool, Timing(median(times)), size_of(reviews))
            if source is index:
                bench.fact(f"{job}, once warm", f"from {times[0]:.3f} to {times[-1]:.3f} s")


def changes(bench: Bench, reviews: Path, index: Path) -> None:
    keyed, later = bench.scratch / "keyed.csv", bench.scratch / "later.csv"
    frame = pl.read_csv(reviews).with_row_index("review_id")
    frame.write_csv(keyed)
    some = frame.sample(1000, seed=1)
    new_keys = pl.col("review_id") + pl.int_range(pl.len()) % 2 * len(frame)
    some.with_columns(review_id=new_keys).write_csv(later)
    remove = ["remove", index, "--where", f"review_id={len(frame) // 2}"]
    steps: dict[str, Sequence[object]] = {
        "Build": ["build", keyed, "-o", index, "--key", "review_id"],
        "Add 1,000, half of them replacements": ["add", index, later],
        "Remove one, and erase those replaced": remove,
        "Remove another": [*remove[:-1], "review_id=7"],
    }
    for tool, args in steps.items():
        timing = bench.plaudit("index", *map(str, args), runs=1)
        bench.record("With `--key`", tool, timing, size_of(keyed))
    keyed.unlink()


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
    job = "Build without the text, on a tenth of the file"
    built = {
        "Plaudit": (ours, bench.plaudit("index", "build", part, "-o", ours, "--no-text", runs=1)),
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
    dated = dated_reviews(bench)
    index, old, bare = (bench.scratch / f"{name}.plaudit" for name in ("corpus", "old", "bare"))
    builds: dict[str, Contender] = {
        "Plaudit": bench.our_turn("index", "build", dated, "-o", index),
        "`--no-text`": bench.our_turn("index", "build", dated, "-o", bare, "--no-text"),
        "Format 1": partial(build_in_format_1, bench, dated, old),
    }
    bench.in_turn("Build", builds, 3, size_of(dated))
    for name, path in (("the index", index), ("one with `--no-text`", bare), ("format 1", old)):
        record_size(bench, name, path, dated)
    bench.record("Check", "Plaudit", bench.plaudit("index", "check", index, runs=1), size_of(dated))
    beside_file(bench, dated, index, old)
    once_warm(bench, dated, index)
    for row in bench.command(bench.build / "bench/index_bench", index, TEN_WORDS, runs=1).rows():
        bench.fact(row["fact"], row["value"])

    shutil.rmtree(old)
    shutil.rmtree(bare)
    changes(bench, dated, index)
    copies = [dated] * 3
    threefold = bench.plaudit("index", "build", *copies, "--allow-repeats", "-o", index, runs=1)
    bench.record("Build, three times the input", "Plaudit", threefold, 3 * size_of(dated))
    shutil.rmtree(index)

    part = bench.first_part(PEER_FRACTION)
    reviews = pl.read_csv(part, columns=["hotel_id", "review"]).fill_null("")
    beside_peers(bench, part, reviews)
    daily_adds(bench, reviews)
