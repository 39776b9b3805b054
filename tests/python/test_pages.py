"""Parquet pages that the engine decodes, beside the same columns as PyArrow decodes them."""

import random
import warnings

import duckdb
import plaudit
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from plaudit import _parquet

WORDS = ["view", "View,", "a", "the pool", "café", "海景", "x" * 70]


def random_table(chance, rows):
    def column(most_words, kinds, nulls):
        texts = [
            " ".join(chance.choices(WORDS, k=chance.randint(0, most_words))) for _ in range(kinds)
        ]
        values = [None if chance.random() < nulls else chance.choice(texts) for _ in range(rows)]
        return pa.array(values, pa.string())

    columns = {
        "id": column(2, 9, 0.1).dictionary_encode() if rows % 2 else pa.arange(0, rows),
        "text": column(40, chance.choice([1, 5, 400]), chance.choice([0, 0.3, 1])),
        "title": column(3, 300, 0),
        "stars": pa.arange(0, rows),
    }
    fields = [pa.field(name, array.type, name != "title") for name, array in columns.items()]
    return pa.table(columns, pa.schema(fields))


def outcome(**options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = plaudit.score("t.parquet", words="view café", threads=3, **options).to_pydict()
        except plaudit.Error as error:
            result = str(error)
    return result, [str(warning.message) for warning in caught]


@pytest.fixture
def check(monkeypatch):
    """Returns the outcome, which must not depend on who decodes."""

    def compare(is_paged=True, **options):
        table, locate_strings = _parquet.open_table("t.parquet", [])
        assert (locate_strings(table.names.index("text")) is not None) == is_paged
        ours = outcome(**options)
        with monkeypatch.context() as patch:
            patch.setattr(_parquet, "stored_strings", lambda *_: None)
            assert ours == outcome(**options)
        return ours

    return compare


@pytest.mark.parametrize("seed", range(40))
def test_any_layout_of_pages(check, monkeypatch, seed):
    chance = random.Random(seed)
    rows = chance.choice([0, 1, 700, 701, 5000])
    pq.write_table(
        random_table(chance, rows),
        "t.parquet",
        compression=chance.choice(["none", "snappy", "zstd"]),
        row_group_size=chance.choice([97, 10**6]),
        data_page_size=chance.choice([1, 3000, 10**6]),
        write_batch_size=chance.choice([7, 1024]),
        use_dictionary=chance.random() < 0.6,
        dictionary_pagesize_limit=chance.choice([500, 10**6]),
        data_page_version=chance.choice(["1.0", "2.0"]),
        version=chance.choice(["1.0", "2.6"]),
        write_page_checksum=chance.random() < 0.5,
    )
    monkeypatch.setenv("PLAUDIT_CHUNK_BYTES", str(chance.choice([1, 5000, 0])))
    scores, _ = check(text=["text", "title"], keep=["title", "text", "stars"])
    assert scores["stars"] == list(range(rows))
    check(text="text")


@pytest.mark.parametrize("compression", ["snappy", "zstd"])
def test_other_writers(check, compression):
    table = random_table(random.Random(3), 3001)
    titles = [title or None for title in table["title"].to_pylist()]
    pl.DataFrame(table).write_parquet("t.parquet", compression=compression, data_page_size=9000)
    assert check(text="text", keep=["text", "title"])[0]["title"] == titles
    duckdb.from_arrow(table).write_parquet("t.parquet", compression=compression)
    assert check(text="text", keep=["text", "title"])[0]["title"] == titles


@pytest.mark.parametrize(
    "layout",
    [{"compression": "gzip"}, {"use_dictionary": False, "column_encoding": "DELTA_BYTE_ARRAY"}],
)
def test_other_layouts_are_left_to_pyarrow(check, layout):
    pq.write_table(pa.table({"text": ["view", "a"]}), "t.parquet", **layout)
    assert check(is_paged=False)[0]["hits"] == [1, 0]


def test_a_header_that_quotes_long_reviews(check):
    pq.write_table(pa.table({"text": ["view " * 800, "a view " * 500]}), "t.parquet")
    assert check()[0]["hits"] == [800, 500]


@pytest.mark.parametrize("use_dictionary", [False, True])
def test_bytes_that_are_not_utf8(check, use_dictionary):
    # The length of the third would complete the second's last character.
    texts = [b"view", b"caf\xc3", b"v" * 0xA9, b"\xa9", b"view"]
    pq.write_table(pa.table({"text": texts}), "t.parquet", use_dictionary=use_dictionary)
    assert "row 2: bytes that are not UTF-8" in check()[0]
    assert check(skip_bad=True)[0]["row"] == [1, 3, 5]


@pytest.mark.parametrize("compression", ["none", "snappy", "zstd"])
def test_damage_gives_every_row_or_an_error(folder, compression):
    chance = random.Random(4)
    table = pa.table({"text": [None, "a view", "view view"] * 9 + ["the pool"] * 20})
    layout = {"dictionary_pagesize_limit": 20, "write_batch_size": 16, "data_page_size": 1}
    pq.write_table(table, file := folder / "t.parquet", compression=compression, **layout)
    sound = file.read_bytes()
    end = 4 + pq.read_metadata(file).row_group(0).column(0).total_compressed_size
    errors = 0
    for _ in range(150):
        at = chance.randrange(5, end)
        file.write_bytes(sound[:at] + chance.randbytes(1) + sound[at + 1 :])
        result, _ = outcome()
        errors += isinstance(result, str)
        assert "t.parquet" in result if isinstance(result, str) else len(result["row"]) == 47
    assert errors > 20
