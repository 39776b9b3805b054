"""Parquet, through the package's command and its functions."""

import base64
import datetime
import os
import subprocess
import sys

import plaudit
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

RANK = ["rank", "--lexicon", "words.csv", "--by", "fair"]


@pytest.fixture
def expected(command):
    return command(*RANK, "reviews.csv").stdout


def test_a_parquet_file(command, reviews, expected):
    nested = reviews.append_column("tags", pa.repeat(pa.scalar([{"a": 1}]), len(reviews)))
    pq.write_table(nested, "reviews.parquet", row_group_size=4)
    assert command(*RANK, "reviews.parquet").stdout == expected


@pytest.mark.parametrize("partition", ["stars", "hotel_id"])
def test_a_folder_as_spark_writes_it(command, folder, reviews, expected, partition):
    pq.write_to_dataset(reviews, "out", [partition])
    (folder / "out/_SUCCESS").touch()
    (folder / "out/.part-0.parquet.crc").write_bytes(b"crc\0\1")
    assert command(*RANK, "out").stdout == expected


def test_parquet_beside_text(reviews):
    pq.write_table(pa.table({"text": ["view"], "id": [42]}), "more.parquet")
    ranking = plaudit.rank(["more.parquet", "reviews.csv"], words="view")
    assert {"42", "Station Inn"} <= set(ranking["id"].to_pylist())


def test_parquet_columns_keep_their_types(command):
    when = pa.array([datetime.datetime(2020, 1, 2, 3, 4), None], pa.timestamp("ms", "UTC"))
    table = pa.table({"id": pa.array([2**64 - 1, 7], pa.uint64()), "when": when, "x": [0.1, None]})
    pq.write_table(table.append_column("text", [["view", None]]), "typed.parquet")
    scores = plaudit.score("typed.parquet", words="view", keep=["when", "x"])
    assert scores.select(table.column_names) == table
    output = command("score", "typed.parquet", "--words=view", "--keep=when", "--keep=text").stdout
    assert output.splitlines()[1] == f"1,{2**64 - 1},1,1,1,2020-01-02T03:04:00Z,view"


def test_only_the_needed_columns_are_decoded(command, folder, reviews, expected):
    pq.write_table(reviews, "reviews.parquet")
    stars = pq.read_metadata("reviews.parquet").row_group(0).column(2)
    with open("reviews.parquet", "r+b") as file:
        file.seek(stars.dictionary_page_offset)
        file.write(b"\xff" * stars.total_compressed_size)
    assert command(*RANK, "reviews.parquet").stdout == expected

    (folder / "old.csv").write_text("old")
    flags = ["--words=view", "--keep=stars", "-o", "old.csv"]
    message = command("score", "reviews.parquet", *flags, status=2).stderr
    assert "reviews.parquet: cannot read it" in message and "Traceback" not in message
    assert (folder / "old.csv").read_text() == "old"


def test_a_file_that_is_cut_off(command, folder, reviews):
    pq.write_table(reviews, file := folder / "reviews.parquet")
    file.write_bytes(file.read_bytes()[:-100])
    message = command(*RANK, file.name, status=2).stderr
    assert file.name in message and "Traceback" not in message


def test_a_flipped_bit_fails_its_checksum(folder):
    table = pa.table({"id": ["a"], "text": ["a fine view"]})
    options = {"compression": "none", "write_statistics": False, "write_page_checksum": True}
    pq.write_table(table, file := folder / "reviews.parquet", **options)
    file.write_bytes(file.read_bytes().replace(b"view", b"viev"))
    with pytest.raises(plaudit.Error, match=r"reviews\.parquet.*checksum"):
        plaudit.rank(file, words="view")


def test_dates_as_spark_stores_them(command):
    days = [datetime.datetime(9999, 12, 31), datetime.datetime(1, 1, 1)]
    table = pa.table({"text": ["", ""], "until": days})
    pq.write_table(table, "old.parquet", use_deprecated_int96_timestamps=True, store_schema=False)
    lines = command("score", "old.parquet", "--words=view", "--keep=until").stdout.splitlines()
    assert [line.split(",")[-1] for line in lines[1:]] == [day.isoformat() for day in days]
    assert plaudit.score("old.parquet", words="view", keep="until")["until"].to_pylist() == days


def test_columns_that_share_a_name():
    columns = [[1], ["a"], [2], ["view"], ["view view"]]
    table = pa.table(columns, names=["x", "hotel", "x", "review", "review"])
    pq.write_table(table, "twice.parquet")
    for source in ("twice.parquet", table):
        with pytest.raises(plaudit.Error, match='could be in "review" or "review"'):
            plaudit.rank(source, words="view")
        for text, total in [(4, 1), (5, 2), ([5, 4], 3)]:
            scores = plaudit.score(source, words="view", text=text, keep=3)
            assert (scores["total"].to_pylist(), scores.columns[-1].to_pylist()) == ([total], [2])


def test_partitions_count_from_the_named_folder_down(folder):
    inner = folder / "hotel_id=above/out/hotel=Caf%C3%A9%2F1/year=__HIVE_DEFAULT_PARTITION__"
    inner.mkdir(parents=True)
    pq.write_table(pa.table({"id": ["own"], "text": ["view"]}), inner / "0.parquet")

    def first(path, column="id", **options):
        return plaudit.score(path, words="view", **options)[column][0].as_py()

    assert first("hotel_id=above") == "above"
    assert first("hotel_id=above/out") == first(f"{inner.parent}/") == "Café/1"
    assert first(inner) == first(inner / "0.parquet") == "own"
    assert first(inner, "year", keep="year") is None
    assert first(inner / "0.parquet", id="hotel") == "Café/1"


def test_writing_parquet(command, folder):
    (folder / "many.csv").write_text("id,text\n,=1+1\n" + "7,a view\n" * 140_000)
    command("score", "many.csv", "--positive=view", "--keep=text", "-o", "scores.parquet")
    assert pq.read_metadata("scores.parquet").num_row_groups == 2
    expected = plaudit.score("many.csv", positive="view", keep="text")
    assert pq.read_table("scores.parquet").cast(expected.schema) == expected


def test_writing_no_rows_to_a_pipe(command):
    data = command("screen", "reviews.csv", "--ban=absent", "--format=parquet", text=False).stdout
    table = pq.read_table(pa.BufferReader(data))
    assert (table.num_rows, table.column_names[0]) == (0, "row")


def test_a_closed_pipe_ends_the_run_quietly(command):
    reading, writing = os.pipe()
    os.close(reading)
    with open(writing, "wb") as pipe:
        assert (
            command(*RANK, "reviews.csv", "--format=parquet", "--quiet", stdout=pipe).stderr == ""
        )


def test_a_failed_run_leaves_no_whole_parquet_file(command, folder):
    (folder / "bad.csv").write_text("id,text\n" + "7,a view\n" * 400_000 + "7,a,b\n")
    result = command("score", "bad.csv", "--words=view", "--format=parquet", text=False, status=2)
    assert result.stdout.startswith(b"PAR1") and not result.stdout.endswith(b"PAR1")


def test_a_full_disk_is_an_error(command):
    with open("/dev/full", "wb") as full:
        result = command(*RANK, "reviews.csv", "--format=parquet", stdout=full, status=2)
    assert "No space left" in result.stderr and "Traceback" not in result.stderr


def test_a_file_name_that_is_not_utf8(command, reviews, expected):
    pq.write_table(reviews, "reviews.parquet")
    os.rename("reviews.parquet", b"\xff.parquet")
    assert command(*RANK, b"\xff.parquet").stdout == expected


def test_the_plain_binary_says_how_to_get_this(build, reviews):
    pq.write_table(reviews, "reviews.parquet")
    result = subprocess.run([build / "plaudit", *RANK, "reviews.parquet"], capture_output=True)
    assert result.returncode == 2 and b"Python package" in result.stderr


def test_text_files_do_not_wait_for_pyarrow():
    arguments = [sys.executable, "-X", "importtime", "-m", "plaudit", *RANK, "reviews.csv"]
    imports = subprocess.run(arguments, capture_output=True, check=True).stderr
    assert b"plaudit._native" in imports and b"pyarrow" not in imports


def test_ranking_parquet_does_not_wait_for_pandas(reviews):
    pq.write_to_dataset(reviews, "out", ["hotel_id"])
    script = "import plaudit, sys; plaudit.rank('out', words='view'); print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script]).split()
    assert b"pyarrow" in modules and b"pandas" not in modules


def test_an_encrypted_column_is_named_as_the_cause(tmp_path):
    encryption = pytest.importorskip("pyarrow.parquet.encryption")

    class OpenSafe(encryption.KmsClient):
        def wrap_key(self, key, _master):
            return base64.b64encode(key)

    settings = encryption.CryptoFactory(lambda _: OpenSafe()).file_encryption_properties(
        encryption.KmsConnectionConfig(),
        encryption.EncryptionConfiguration(
            footer_key="a", column_keys={"b": ["review"]}, plaintext_footer=True
        ),
    )
    path = tmp_path / "secret.parquet"
    pq.write_table(
        pa.table({"id": ["a"], "review": ["good"]}), path, encryption_properties=settings
    )
    with pytest.raises(plaudit.Error, match=r"secret\.parquet.*it is encrypted"):
        plaudit.rank(path, words="good")
