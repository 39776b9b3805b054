"""The jobs: their results beside the command's, their errors, and how they share the process."""

import datetime
import io
import json
import logging
import shutil
import signal
import subprocess
import sys
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pandas as pd
import plaudit
import polars as pl
import pyarrow as pa
import pytest


@pytest.mark.parametrize(
    "job, flags, options",
    [
        ("rank", "--by fair --prior 2.5", {"by": "fair", "prior": 2.5}),
        ("rank", "--by rate --top 3 --negation", {"by": "rate", "top": 3, "negation": True}),
        ("rank", "--by mean --min-reviews 3", {"by": "mean", "min_reviews": 3}),
        ("rank", "--category room --negators was", {"category": "room", "negators": "was"}),
        ("score", "--keep stars --words view", {"keep": "stars", "words": "view"}),
        ("explain", "--entity=Station\u00a0Inn", {"entity": "Station Inn"}),
    ],
)
def test_results_are_the_commands(command, job, flags, options):
    flags = [flag.replace("\u00a0", " ") for flag in flags.split(" ")]
    output = command(job, "reviews.csv", "--lexicon=words.csv", "--format=json", *flags).stdout
    table = getattr(plaudit, job)("reviews.csv", lexicon="words.csv", **options)
    assert table.to_pylist() == json.loads(output)


def test_screening_is_the_commands(command):
    flags = ["--ban", 'scam "rip off" off view', "--allow", '"sea view"', "--all", "--format=json"]
    table = plaudit.screen("reviews.csv", ban=flags[1], allow=flags[3], all=True)
    expected = json.loads(command("screen", "reviews.csv", *flags).stdout)
    for row in expected:
        row["terms"] = list(dict.fromkeys(hit["term"] for hit in row["hits"]))
        for hit in row["hits"]:
            hit["begin"], hit["end"] = hit.pop("span")
    assert table.to_pylist() == expected


def test_spans_slice_a_str():
    text = "😀İß &amp; 𝒳 Sc\u00adam, ｓｃａｍ"
    table = pa.table({"id": [1], "text": [text]})
    for spans in (
        plaudit.screen(table, ban="scam")["hits"][0].as_py(),
        plaudit.explain(table, 1, words="scam")["quotations"][0].as_py(),
        [hit._asdict() for hit in plaudit.Lexicon(words="scam").hits(text)],
        [hit._asdict() for hit in plaudit.Screener("scam").screen(text).hits],
    ):
        found = [text[span["begin"] : span["end"]] for span in spans]
        assert found and found == ["Sc\u00adam", "ｓｃａｍ"][: len(found)]


def test_file_layout(folder):
    (folder / "odd.txt").write_bytes("title\ncafé|good\nbar|a|b\n".encode("cp1252"))
    layout = {"separator": "|", "header": False, "skip_lines": 1, "encoding": "cp1252"}
    with pytest.warns(plaudit.InputWarning, match="skipped"):
        table = plaudit.rank(
            [folder / "odd.txt"],
            words="good",
            id=1,
            text=2,
            input_format="csv",
            skip_bad=True,
            **layout,
        )
    assert table.select(["id", "total"]).to_pylist() == [{"id": "café", "total": 1}]


def test_index(reviews):
    plaudit.Index.build("index", reviews.slice(0, 5))
    before = plaudit.Index("index")
    after = plaudit.Index.add("index", reviews.slice(5))
    after.check()
    assert (before.reviews, after.reviews) == (5, 13)
    options = {"lexicon": "words.csv", "negation": True, "by": "fair"}
    expected = plaudit.rank(reviews, **options)
    assert after.rank(**options) == plaudit.rank(after, **options) == expected
    assert plaudit.rank("index", **options) == expected
    with pytest.raises(plaudit.Error):
        plaudit.Index.add("index", reviews.slice(5))
    assert plaudit.Index.add("index", reviews.slice(5), allow_repeats=True).reviews == 21


def test_an_old_index_is_upgraded():
    shutil.copytree(Path(__file__).parents[1] / "index/version-2.plaudit", "old")
    with pytest.warns(match="index upgrade"):
        expected = plaudit.rank("old")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert plaudit.Index.upgrade("old", threads=1).rank() == expected


def test_every_function_takes_an_index_that_has_been_changed():
    def frame(keys, text):
        columns = {"n": keys, "inn": ["Mill", "Lodge"] * 2, "city": ["York", "Bath"] * 2}
        days = [datetime.date(2020 + key % 3, 1, 1) for key in keys]
        return pa.table(columns | {"date": days, "said": [f"{text} {key}" for key in keys]})

    first, second = frame([1, 2, 3, 4], "Awful bed"), frame([5, 4, 6, 7], "Great breakfast")
    plaudit.Index.build("index", first, id="inn", text="said", key="n", keep="city")
    plaudit.Index.add("index", second)
    index = plaudit.Index.remove("index", where="n=2")
    assert index.reviews == plaudit.Index.upgrade("index").reviews == 6

    rows = pa.concat_tables([first, second]).append_column("live", [[1, 0, 1, 0, 1, 1, 1, 1]])
    rows = rows.set_column(2, "city", rows["city"].cast(pa.large_string()))
    for job, options in [
        (plaudit.rank, {"words": "bed", "group": "city", "since": 2021}),
        (plaudit.score, {"words": "bed", "keep": "city"}),
        (plaudit.explain, {"words": "bed", "entity": "Mill"}),
        (plaudit.search, {"wishes": "breakfast"}),
        (plaudit.topics, {"entity": "Mill"}),
        (plaudit.changes, {"at": 2021}),
        (plaudit.screen, {"ban": "awful"}),
    ]:
        expected = job(rows, id="inn", text="said", where="live=1", **options)
        assert job(index, **options) == job("index", **options) == expected
        assert len(expected) > 0

    with pytest.raises(plaudit.Error, match="no_text=True"):
        plaudit.topics(plaudit.Index.build("index", index, no_text=True))


@pytest.mark.parametrize("odd", [[[1], [2]], [1, "good"], [{"a": 1}, None]])
def test_a_rating_or_date_that_is_no_text_does_not_stop_a_build(odd):
    frame = pd.DataFrame({"id": [1, 2], "text": ["a", "b"], "score": odd, "date": odd})
    assert plaudit.Index.build("index", frame).reviews == 2


@pytest.mark.parametrize(
    "options, error, message",
    [
        ({"words": ""}, plaudit.Error, "no terms"),
        ({"by": "best"}, plaudit.Error, "by= needs one of total, mean, rate, fair"),
        ({"top": -1}, plaudit.Error, "top must be from 0"),
        ({"top": 1.5}, TypeError, "top must be an integer"),
        ({"prior": float("nan")}, plaudit.Error, "prior= needs a number"),
        ({"category": "pool"}, plaudit.Error, "pool"),
        ({"id": "place"}, plaudit.Error, 'no column "place".*"hotel_id", "review", "stars"'),
        ({"postive": "a"}, TypeError, "did you mean 'positive'"),
        ({"encoding": "latin1"}, TypeError, "encoding applies to files"),
        ({"lexicon": "missing.csv"}, plaudit.Error, "missing.csv"),
    ],
)
def test_bad_options(reviews, options, error, message):
    with pytest.raises(error, match=message):
        plaudit.rank(reviews, **{"words": "view"} | options)


@pytest.mark.parametrize(
    "source, error, message",
    [
        ("missing.csv", FileNotFoundError, "missing.csv"),
        ([], plaudit.Error, "empty"),
        (io.StringIO(), TypeError, "not StringIO"),
        ([{"id": 1}], TypeError, "not dict"),
        (pa.table({"a": [1], "text": ["x"]}), plaudit.Error, "name it with id="),
        (pa.table({"id": [1], "text": [["x"]]}), plaudit.Error, '"text" is of a type that cannot'),
        (pa.table({"id": [1], "text": [b"\xff"]}), plaudit.Error, "UTF-8.*skip_bad="),
        (pl.DataFrame({"id": [1], "text": [b"\xff"]}), plaudit.Error, "UTF-8.*skip_bad="),
    ],
)
def test_bad_reviews(source, error, message):
    with pytest.raises(error, match=message):
        plaudit.rank(source, words="view")


def test_an_exception_in_a_stream_comes_through(reviews):
    def batches():
        yield from reviews.to_batches(2)
        raise ZeroDivisionError("mine")

    with pytest.raises(ZeroDivisionError, match="mine"):
        plaudit.rank(pa.RecordBatchReader.from_batches(reviews.schema, batches()), words="view")


def test_notes(reviews, caplog):
    with caplog.at_level(logging.INFO), pytest.warns(plaudit.InputWarning, match=":D") as caught:
        plaudit.rank(reviews, words=["view", ":D"])
    assert caught[0].filename == __file__
    assert caplog.messages == ['ids from "hotel_id", text from "review"']


def test_other_threads_run_during_a_job(folder):
    """The job cannot end unless this thread gets the GIL to feed it."""
    subprocess.run(["mkfifo", "pipe.csv"], check=True)
    with ThreadPoolExecutor() as pool:
        ranking = pool.submit(plaudit.rank, "pipe.csv", words="view")
        (folder / "pipe.csv").write_bytes((folder / "reviews.csv").read_bytes())
        assert ranking.result() == plaudit.rank("reviews.csv", words="view")


def test_threads_share_a_lexicon(reviews):
    lexicon, start = plaudit.Lexicon("words.csv"), threading.Barrier(4)

    def rank(_):
        start.wait()
        return plaudit.rank(reviews.to_reader(1), lexicon=lexicon)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(rank, range(40))) == [plaudit.rank(reviews, lexicon=lexicon)] * 40


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("source", ["endless", "['big.csv'] * 100_000", "'-'"])
def test_ctrl_c_stops_a_job(folder, source, threads):
    (folder / "big.csv").write_text("id,text\n" + f"1,{'a view ' * 1000}\n" * 2000)
    script = f"""
import itertools, signal, threading, pyarrow as pa
from plaudit import rank
signal.signal(signal.SIGINT, signal.default_int_handler)
batch = pa.record_batch(dict(id=[1], text=["a view " * 100_000]))
endless = pa.RecordBatchReader.from_batches(batch.schema, itertools.repeat(batch))
threading.Timer(0.8, print, ["running"], dict(flush=True)).start()
try:
    rank({source}, words="view", threads={threads})
except KeyboardInterrupt:
    print("stopped")
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            assert process.stdout.readline() == "running\n"
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=30) == 0
            assert process.stdout.read() == "stopped\n"
        finally:
            process.kill()


def test_the_manual(check_examples):
    check_examples("python.md")


def test_an_index_with_the_first_word_rules_tells_spellings_apart(tmp_path):
    shutil.copytree(Path(__file__).parents[1] / "index/version-1.plaudit", tmp_path / "old")
    reviews = pa.table({"id": ["new"], "review": ["тёплый теплый теплый"]})
    index = plaudit.Index.add(tmp_path / "old", reviews)
    lexicon = plaudit.Lexicon([{"тёплый": 1}, {"теплый": 10}])
    assert index.rank(lexicon=lexicon, top=1)["total"].to_pylist() == [21]
