"""Frames of every kind give what the same reviews give from a file."""

import datetime
import decimal
import gc
import random
import uuid
import weakref

import duckdb
import pandas as pd
import plaudit
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pyarrow.dataset
import pyarrow.parquet
import pytest

TERMS = {"lexicon": "words.csv", "positive": "view"}


def with_type(table, type):
    return table.cast(pa.schema([("hotel_id", type), ("review", type), ("stars", pa.int64())]))


FRAMES = {
    "string": lambda t: t,
    "large string": lambda t: with_type(t, pa.large_string()),
    "string view": lambda t: with_type(t, pa.string_view()),
    "binary": lambda t: t.set_column(1, "review", t["review"].cast(pa.binary())),
    "dictionary": lambda t: with_type(t, pa.dictionary(pa.int8(), pa.string())),
    "slice": lambda t: pa.concat_tables([t, t, t]).combine_chunks().slice(len(t), len(t)),
    "many batches": lambda t: pa.Table.from_batches(t.to_batches(max_chunksize=3)),
    "record batch": lambda t: t.to_batches()[0],
    "reader": lambda t: t.to_reader(max_chunksize=5),
    "dataset": pyarrow.dataset.dataset,
    "polars": pl.DataFrame,
    "polars in small chunks": lambda t: pl.concat(pl.DataFrame(t).iter_slices(2), rechunk=False),
    "polars categorical": lambda t: pl.DataFrame(t).cast({pl.String: pl.Categorical}),
    "polars lazy": lambda t: pl.DataFrame(t).lazy(),
    "pandas": lambda t: t.to_pandas(),
    "pandas objects": lambda t: t.to_pandas().astype(object),
    "pandas categorical": lambda t: t.to_pandas().astype({"hotel_id": "category"}),
    "pandas index": lambda t: t.to_pandas().set_index("hotel_id"),
    "duckdb": duckdb.from_arrow,
}


@pytest.mark.parametrize("kind", FRAMES)
def test_every_job_reads_every_frame(reviews, kind):
    for job in (
        lambda source: plaudit.rank(source, **TERMS, by="fair"),
        lambda source: plaudit.score(source, **TERMS),
        lambda source: plaudit.explain(source, "Station Inn", **TERMS),
        lambda source: plaudit.screen(source, ban="scam noisy"),
    ):
        assert job(FRAMES[kind](reviews)).to_pylist() == job("reviews.csv").to_pylist()
    kept = plaudit.screen(FRAMES[kind](reviews), ban="rude", keep=["stars", "hotel_id"])
    assert kept.select(["stars", "hotel_id"]).to_pylist() == [
        {"stars": 3, "hotel_id": "Station Inn"}
    ]


@pytest.mark.parametrize(
    "ids",
    [
        pa.array([-128, 127], pa.int8()),
        pa.array([-(2**63), 2**63 - 1]),
        pa.array([1, 2**64 - 1], pa.uint64()),
        pa.array(["0042", "42"]),
        pa.array(["a", "é" * 20], pa.large_string()),
        pa.array(["a", "é" * 20], pa.string_view()),
        pa.array(["a", "b"]).dictionary_encode(),
        pa.array([7, 9], pa.int16()).dictionary_encode(),
        pa.array([1.5, 1e15]),
        pa.array([False, True]),
        pa.array([decimal.Decimal("1.50"), decimal.Decimal(10**20)]),
        pa.array([datetime.date(2020, 1, 2), datetime.date(2021, 3, 4)]),
        pa.array([uuid.UUID(int=0).bytes, uuid.UUID(int=2**127).bytes], pa.uuid()),
    ],
    ids=lambda ids: str(ids.type),
)
def test_ids_keep_their_type(ids):
    table = pa.table({"id": ids, "text": ["good good", "good"]})
    for job in (plaudit.rank, plaudit.score):
        result = job(table, words="good")["id"]
        assert (result.type, result.to_pylist()) == (ids.type, ids.to_pylist())
    assert plaudit.explain(table, ids[1].as_py(), words="good")["count"].to_pylist() == [1]


@pytest.mark.parametrize("type", [pl.Categorical, pl.Enum(["z", "b", "a"]), pl.UInt32])
def test_a_ranking_joins_its_polars_frame(type):
    ids = pl.Series([1, 2] if type == pl.UInt32 else ["a", "b"], dtype=type)
    frame = pl.DataFrame({"id": ids, "text": ["", "good"]})
    ranking = pl.DataFrame(plaudit.rank(frame, words="good"))
    assert frame.join(ranking, on="id", maintain_order="left")["rank"].to_list() == [2, 1]


def test_whole_floats_tie_as_integers_do():
    """A missing id makes pandas turn a column of integers into floats."""
    frame = pd.DataFrame({"id": [10**15, 10, 9, None], "text": "good"})
    with pytest.warns(plaudit.InputWarning, match="no id"):
        assert plaudit.rank(frame, words="good")["id"].to_pylist() == [9.0, 10.0, 1e15]


def test_a_whole_float_among_texts_is_the_same_id():
    frame = pd.DataFrame({"id": [42.0, "42", 42, "a"], "text": "good"})
    assert plaudit.rank(frame, words="good")["reviews"].to_pylist() == [3, 1]


@pytest.mark.parametrize("ids", [[1.0, 1.2e18], ["a", 1.2e18], ["a", "1.23457E+18"]])
def test_a_rounded_id_is_refused(ids):
    frame = pd.DataFrame({"id": ids, "text": "good"})
    frame.to_csv("saved.csv", index=False)
    for source in (frame, "saved.csv"):
        with pytest.raises(plaudit.Error, match="has lost digits"):
            plaudit.rank(source, words="good")


def test_totals_and_a_repeated_header_are_no_entities():
    rows = [
        ("a", "good"),
        ("hotel", "review"),
        ("hotel", "good"),
        ("TOTAL", "good"),
        ("Total", None),
    ]
    frame = pd.DataFrame(rows, columns=["hotel", "review"])
    with pytest.warns(plaudit.InputWarning, match="left out 2 rows"):
        ranking = plaudit.rank(frame, words="good")
    assert ranking["id"].to_pylist() == ["TOTAL", "a", "hotel"]
    assert ranking["reviews"].to_pylist() == [1, 1, 1]
    assert plaudit.score(frame, words="good").num_rows == len(rows)


def test_nulls():
    table = pa.table({"id": [1, None, 1, 2, None], "text": ["good", "good", None, None, None]})
    with pytest.warns(plaudit.InputWarning, match="no id"):
        ranking = plaudit.rank(table, words="good")
    assert ranking.select(["id", "total", "reviews"]).to_pydict() == {
        "id": [1, 2],
        "total": [1, 0],
        "reviews": [2, 1],
    }
    scores = plaudit.score(table, words="good", keep="text")
    assert scores["total"].to_pylist() == [1, 1, 0, 0, 0]
    assert scores.select(["id", "text"]) == table


def test_no_rows(reviews):
    for job in (plaudit.rank, plaudit.score):
        assert job(reviews.slice(0, 0), **TERMS) == job(reviews, **TERMS).slice(0, 0)
    assert plaudit.screen(reviews, ban="absent", keep="stars").num_rows == 0


@pytest.mark.parametrize("make", [pl.Series, pd.Series])
def test_a_series_is_the_text(make):
    assert plaudit.score(make(["good", None]), words="good")["total"].to_pylist() == [1, 0]


def test_half_an_emoji_in_pandas():
    texts = pd.Series(["\ud83dgood", None], dtype=object)
    assert plaudit.screen(texts, ban="good none")["masked"].to_pylist() == ["\ufffd****"]


def test_other_columns_are_left_alone():
    columns = {"id": [1, "a"], "text": ["good", 5], "other": [object(), {1}]}
    assert plaudit.rank(pd.DataFrame(columns), words="good")["id"].to_pylist() == ["1", "a"]
    lazy = pl.LazyFrame({"id": [1], "text": ["good"]}).with_columns(bad=pl.col("text").cast(int))
    assert plaudit.rank(lazy, words="good")["total"].to_pylist() == [1]


@pytest.mark.parametrize("make", [pa.table, pl.DataFrame, pd.DataFrame, FRAMES["duckdb"]])
def test_a_column_name_is_only_a_name(make):
    table = pa.table({'a"; b.c': [1], "^.*$": ["good"], "*": ["good good"], "1": ["good"]})
    frame = make(table if make is FRAMES["duckdb"] else table.to_pydict())
    ranking = plaudit.rank(frame, id='a"; b.c', text=["^.*$", "*"], words="good")
    assert ranking["total"].to_pylist() == [3]


def test_a_dot_reaches_into_a_struct():
    table = pa.table({"r": [{"Hotel": {"key": 7}, "said": "good", "stars": 4.5}, None]})
    pyarrow.parquet.write_table(table, "nested.parquet")
    for source in (table, "nested.parquet"):
        scores = plaudit.score(
            source, id="r.hotel.key", text="r.said", keep="r.stars", words="good"
        )
        assert scores.select(["id", "total", "r.stars"]).to_pydict() == {
            "id": [7, None],
            "total": [1, 0],
            "r.stars": [4.5, None],
        }
        with pytest.raises(plaudit.Error, match="absent"):
            plaudit.score(source, text="r.absent", words="good")


@pytest.mark.parametrize("make", [pa.table, pl.DataFrame])
def test_kept_columns_may_have_any_type_and_name(make):
    table = make({"text": ["fine", "scam"], "hits": [["a"], ["b", "c"]], "row": [None, {"a": "b"}]})
    held = plaudit.screen(table, ban="scam", keep=["hits", "row"])
    assert held.select(["id", "hits_2", "row_2"]).to_pylist() == [
        {"id": None, "hits_2": ["b", "c"], "row_2": {"a": "b"}}
    ]


@pytest.mark.parametrize("kind", ["string", "string view", "polars", "pandas"])
def test_text_is_not_copied(reviews, kind):
    many = pa.concat_tables([reviews] * 200).combine_chunks()
    frame = FRAMES[kind](many.set_column(1, "review", pa.repeat("good " * 1000, len(many))))
    original = pa.default_memory_pool()
    try:
        pa.set_memory_pool(pool := pa.proxy_memory_pool(original))
        assert sum(plaudit.rank(frame, words="good")["hits"].to_pylist()) == 1000 * len(many)
        assert pool.max_memory() < 100_000
    finally:
        pa.set_memory_pool(original)


def test_a_stream_is_let_go(reviews):
    def batches():
        yield from reviews.to_batches()

    generator = batches()
    alive = weakref.ref(generator)
    plaudit.score(pa.RecordBatchReader.from_batches(reviews.schema, generator), **TERMS, keep=3)
    del generator
    gc.collect()
    assert alive() is None


def test_any_split_and_thread_count_give_the_same():
    generator = random.Random(1)
    words = ["clean", "not", "noisy", "good", "value", "é😀", ",", "rip", "off"]
    texts = [" ".join(generator.choices(words, k=generator.randrange(40))) for _ in range(30_000)]
    table = pa.table({"id": [generator.randrange(500) for _ in texts], "text": texts})
    pyarrow.csv.write_csv(table, "all.csv")
    expected = plaudit.rank("all.csv", **TERMS, by="rate")
    for threads, rows in [(1, 30_000), (2, 997), (8, 64)]:
        ranking = plaudit.rank(table.to_reader(rows), **TERMS, by="rate", threads=threads)
        assert ranking.cast(expected.schema) == expected


def test_columns_of_a_polars_frame_may_be_cut_into_chunks_at_different_rows():
    def in_chunks(name, values, cut):
        halves = pl.Series(name, values[:cut]), pl.Series(name, values[cut:])
        return pl.concat(halves, rechunk=False)

    rows = range(3000)
    frame = pl.DataFrame(
        [
            in_chunks("hotel_id", [row % 7 for row in rows], 900),
            in_chunks("review", ["a view " * (row % 5) for row in rows], 1700),
            in_chunks("room", [f"room {row}" for row in rows], 2200),
        ]
    )
    assert frame.n_chunks("all") == [2, 2, 2]
    scored = plaudit.score(frame, words="view", keep="room")
    assert pl.DataFrame(scored).select("id", "hits", "room").rows() == [
        (row % 7, row % 5, f"room {row}") for row in rows
    ]
