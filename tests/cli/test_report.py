"""plaudit report, as a command. test_report_page.py opens the page in a browser."""

import json
import os
import threading

import pytest

TERMS = ["--positive", 'clean "sea view"', "--negative", "noisy", "--negation"]


def ranking_of(page):
    """The page without its head, which names the input."""
    return page[page.index("<main>") :]


@pytest.fixture
def awkward_reviews():
    """Quotes, line breaks, a NUL, two text columns, and rows that are left out."""
    rows = [
        {"hotel": 'The "A", Inn', "a": 'So "clean",\r\nnot\0 noisy', "b": "sea"},
        {"hotel": "", "a": "clean", "b": ""},
        {"hotel": "B", "a": "A sea", "b": "view. Not"},
        {"hotel": "B", "a": None, "b": None},
        {"hotel": "C", "a": "not", "b": "noisy " * 3},
    ]
    lines = [json.dumps(row) for row in rows]
    return "\n".join([*lines[:3], "{broken", *lines[3:]]) + "\n"


def test_a_pipe_gives_the_same_page_as_a_file(plaudit, awkward_reviews):
    options = [*TERMS, "--id", "hotel", "--text", "a", "--text", "b", "--skip-bad", "--by", "rate"]
    expected = plaudit("report", plaudit.write("r.jsonl", awkward_reviews), *options)
    assert "row 6" in expected.stdout

    spool = plaudit.folder / "spool"
    spool.mkdir()
    piped = plaudit("report", *options, stdin=awkward_reviews, env={"TMPDIR": str(spool)})
    assert ranking_of(piped.stdout) == ranking_of(expected.stdout)
    assert piped.stderr.count("\n") == expected.stderr.count("\n")
    assert list(spool.iterdir()) == []

    fifo = plaudit.folder / "fifo"
    os.mkfifo(fifo)
    threading.Thread(target=fifo.write_text, args=[awkward_reviews], daemon=True).start()
    assert ranking_of(plaudit("report", fifo, *options).stdout) == ranking_of(expected.stdout)


def test_rows_that_were_left_out_are_named_on_the_page(plaudit):
    result = plaudit("report", *TERMS, "--quiet", stdin="hotel_id,review\n1,clean\n,clean\n")
    assert "While reading: " in result.stdout
    assert result.stderr.count("\n") == 1


def test_no_room_for_the_copy_of_a_pipe(plaudit):
    message = plaudit.error("report", *TERMS, stdin="asin,text\n1,a\n", env={"TMPDIR": "missing"})
    assert "missing" in message and "TMPDIR" in message


def test_a_huge_input_gives_a_small_page_at_any_thread_count(plaudit):
    rows = (f"{n % 50_000},{'Clean. ' * (n % 7)}A noisy room {n}.\n" for n in range(100_000))
    path = plaudit.write("many.csv", "hotel_id,review\n" + "".join(rows))
    page = plaudit("report", path, *TERMS, "--threads", 1).stdout
    assert page == plaudit("report", path, *TERMS, "--threads", 5).stdout
    assert "only the best 1,000 of 50,000" in page
    assert len(page) < 1_000_000


def test_a_failed_run_keeps_the_old_page(plaudit, examples):
    old = plaudit.write("page.html", "old")
    message = plaudit.error("report", examples / "reviews.csv", *TERMS, "--top", 5001, "-o", old)
    assert "at most 5000" in message
    assert old.read_text() == "old"


def test_the_page_names_files_without_their_folders(plaudit, examples):
    page = plaudit("report", examples / "reviews.csv", "--lexicon", examples / "words.csv").stdout
    assert "reviews.csv" in page and "words.csv" in page
    assert str(examples) not in page
