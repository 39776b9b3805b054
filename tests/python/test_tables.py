"""Parquet and workbooks, through the package's command and its functions."""

import datetime
import os
import subprocess
import sys

import openpyxl
import plaudit
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

RANK = ["rank", "--lexicon", "words.csv", "--by", "fair"]


@pytest.fixture
def expected(command):
    return command(*RANK, "reviews.csv").stdout


def rows_of(table):
    return [table.column_names, *(list(row.values()) for row in table.to_pylist())]


def write_workbook(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save("book.xlsx")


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


@pytest.mark.parametrize("name", ["reviews.parquet", "book.xlsx"])
def test_a_file_that_is_cut_off(command, folder, reviews, name):
    pq.write_table(reviews, "reviews.parquet")
    write_workbook(Reviews=rows_of(reviews))
    (folder / name).write_bytes((folder / name).read_bytes()[:-100])
    message = command(*RANK, name, status=2).stderr
    assert name in message and "Traceback" not in message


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


def test_a_workbook_as_people_keep_it(command, reviews, expected):
    header, *rows = rows_of(reviews)
    write_workbook(
        Notes=[["Made by", "the front desk"]],
        Empty=[],
        May=[["Guest reviews"], ["Printed", "in June"], [], header, *rows[:6], [], *rows[6:9]],
        June=[[None, *row[::-1]] for row in [header, *rows[9:]]],
    )
    result = command(*RANK, "book.xlsx")
    assert result.stdout == expected
    assert 'left out the sheet "Notes"' in result.stderr


def test_workbook_cells_read_as_they_look():
    write_workbook(
        Sheet=[
            ["Title"],
            ["place", "said", "extra"],
            [42, "view", datetime.date(2020, 1, 2)],
            ["0042", 5, 4.5],
            [123456789012345, None, True],
        ]
    )
    scores = plaudit.score("book.xlsx", id="place", text="said", words="view", keep="extra")
    assert scores["id"].to_pylist() == ["42", "0042", "123456789012345"]
    assert scores["extra"].to_pylist() == ["2020-01-02", "4.5", "TRUE"]


def test_a_workbook_without_a_header_is_refused(command):
    write_workbook(Sheet=[[1, "clean"], [2, "dirty"]])
    flags = ["--no-header", "--id=1", "--text=2"]
    assert "header row" in command(*RANK, "book.xlsx", *flags, status=2).stderr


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
