"""The command and the package give the same tables, and each speaks of options in its own way."""

import datetime
import inspect
import json
import pickle

import numpy as np
import pandas as pd
import plaudit
import polars as pl
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq
import pytest
from plaudit import _native


@pytest.fixture
def stays():
    return pyarrow.csv.read_csv("stays.csv")


def as_flags(options):
    for name, values in options.items():
        for value in values if isinstance(values, list) else [values]:
            yield "--" + {"wishes": "for"}.get(name, name.replace("_", "-"))
            yield from [] if value is True else [str(value)]


@pytest.mark.parametrize(
    ("job", "options"),
    [
        (
            "rank",
            {"lexicon": "hotels", "by": "fair", "prior": 2.5, "intervals": True, "per": "year"},
        ),
        (
            "rank",
            {"about": "breakfast", "group": "trip", "where": ["stars<5", "review!~pool"], "top": 2},
        ),
        ("rank", {"words": "quiet", "entities": "hotels.csv", "group": "city", "until": "2023-06"}),
        ("score", {"lexicon": "opinions", "since": 2024, "keep": "trip", "entities": "hotels.csv"}),
        ("rank", {"group": "language"}),
        ("score", {"since": 2024}),
        ("explain", {"entity": "Station Inn", "top": 3}),
        ("topics", {"entity": "Station Inn", "top": 4, "since": "2023-04"}),
        ("search", {"wishes": "quiet, metro, no boiler", "entities": "hotels.csv"}),
        ("changes", {"at": 2024, "min_reviews": 5}),
        ("changes", {}),
        ("suspects", {}),
        ("rank", {"without_suspects": True, "since": 2024}),
        ("problems", {"entity": "The Old Mill", "per": "year"}),
        ("problems", {"tags": True, "along": "trip"}),
    ],
)
def test_every_way_gives_the_commands_table(command, folder, stays, job, options):
    (folder / "hotels.csv").write_text(
        "id,name,city\nStation Inn,Inn,Rome\nThe Old Mill,Mill,Oslo\n"
    )
    pq.write_table(stays, "stays.parquet", row_group_size=50)
    expected = json.loads(command(job, "stays.csv", *as_flags(options), "--format", "json").stdout)
    assert expected
    frame = pl.from_arrow(stays)
    for reviews in (
        "stays.csv",
        "stays.parquet",
        stays,
        stays.to_reader(),
        frame.lazy(),
        stays.to_pandas(),
    ):
        table = getattr(plaudit, job)(reviews, **options)
        assert (table.column_names, table.to_pylist()) == (list(expected[0]), expected)


def test_facts_of_the_whole_result_are_in_the_metadata(stays):
    (wish,) = json.loads(plaudit.search(stays, "no boiler").schema.metadata[b"wishes"])
    assert (wish["aim"], wish["subject"], wish["counts"]) == ("absence", "boiler", True)
    assert json.loads(plaudit.changes(stays, 2024).schema.metadata[b"compared"]) == 4


def test_every_job_of_the_table_is_a_command_and_a_function(command):
    for job in _native.all_jobs():
        shown = command(*job.command.split(), "--help").stdout
        parameters = inspect.signature(getattr(plaudit, job.command.split()[-1])).parameters
        for flag in (flag for _, flags in job.groups for flag in flags):
            assert flag.name in shown and flag.keyword in parameters


def test_flags_of_one_name_take_values_of_one_type():
    """Keyword arguments are converted by name, whichever job they are for."""
    kinds = {}
    for job in _native.all_jobs():
        for flag in (flag for _, flags in job.groups for flag in flags):
            kind = flag.name, flag.type
            assert kinds.setdefault(flag.keyword, kind) == kind


def test_report(command, stays):
    page = command("report", "stays.csv", "--title", "Stays", "--where", "stars>1").stdout
    assert plaudit.report("stays.csv", "page.html", title="Stays", where="stars>1") == page
    with open("page.html", encoding="utf-8") as file:
        assert file.read() == page
    assert "Station Inn" in plaudit.report(stays.to_reader(), words="quiet")


def test_learn_gives_a_frame_that_serves_as_a_lexicon(command):
    learned = plaudit.learn(pl.read_csv("bewertungen.csv"), "sterne")
    command("lexicon", "learn", "bewertungen.csv", "--rating", "sterne", "-o", "learned.csv")
    entries = plaudit.Lexicon("learned.csv").entries
    for frame in (learned, pl.DataFrame(learned), learned.to_pandas(), [learned]):
        assert plaudit.Lexicon(frame).entries == entries
    assert float(learned.schema.metadata[b"agreement"]) > 0.6
    assert plaudit.Lexicon(pl.DataFrame({"Score": [2], "Word": ["a"]})).entries == [("a", 2, None)]


def test_learn_takes_a_frame_of_ratings():
    reviews = pa.table(
        {
            "id": [n // 4 for n in range(160)],
            "text": ["good" if n // 4 % 2 else "bad" for n in range(160)],
        }
    )
    ratings = pa.table({"id": range(40), "stars": [5 if n % 2 else 1 for n in range(40)]})
    learned = plaudit.learn(reviews, "stars", ratings=ratings, start={"good": 1, "bad": -1})
    assert [(row["term"], row["weight"] > 0) for row in learned.to_pylist()] == [
        ("good", True),
        ("bad", False),
    ]


def test_a_list_is_of_texts_unless_it_names_files():
    assert plaudit.score(["-", None, "a view", "view/pool", "see a.csv"], words="view")[
        "total"
    ].to_pylist() == [0, 0, 1, 1, 0]
    assert plaudit.score(["reviews.csv"], words="view").num_rows == 13
    gaps = ["a view", float("nan"), pd.NA]
    assert plaudit.score(gaps, words="view")["total"].to_pylist() == [1, 0, 0]


@pytest.mark.parametrize(
    "paths",
    [
        ["reviews.csv", "absent"],
        ["absent", "reviews.csv"],
        ["absent.csv", "my reviews.jsonl.gz"],
        ["/absent/folder"],
        ["s3://bucket/x"],
        ["https://example.com/reviews.csv"],
        ["data/*"],
        ["part-*"],
        ["data/part-0001", "reviews_2023"],
        ["my data/2023.csv", "reviews_2023"],
        ["C:\\data\\reviews"],
    ],
)
def test_a_list_of_missing_files_is_not_scored(paths):
    with pytest.raises(FileNotFoundError):
        plaudit.score(paths, words="view")


@pytest.mark.parametrize("texts", [["reviews_2023"], ["view", "n/a", "10/10", "-", "ok?"]])
def test_a_list_of_single_words_gets_a_warning(texts):
    with pytest.warns(plaudit.InputWarning, match=f'no file "{texts[0]}"'):
        assert plaudit.score(texts, words="view").num_rows == len(texts)


def test_entities_can_be_a_frame_or_ids():
    reviews = pa.table({"listing_id": [1, 2, 3], "text": ["a", "a a", "a"]})
    named = pl.DataFrame({"id": [1, 2], "name": ["One", "Two"], "price": [80.0, 120.0]})
    ranking = plaudit.rank(reviews, words="a", entities=named, where="price<100")
    assert ranking.select(["id", "name"]).to_pylist() == [{"id": 1, "name": "One"}]
    arrays = [make([3, 2]) for make in (pl.Series, pd.Series, pd.Index, np.array, np.float32)]
    for ids in ([3, 2], {3: 0, 2: 0}.keys(), iter("32"), pa.chunked_array([[3, 2]]), *arrays):
        assert plaudit.rank(reviews, words="a", entities=ids)["id"].to_pylist() == [2, 3]
    for wrong in (3, b"32", [(3, "Three")]):
        with pytest.raises(TypeError, match="entities must be"):
            plaudit.rank(reviews, words="a", entities=wrong)


@pytest.mark.parametrize(
    ("zone", "month"), [("UTC", "2020-02"), ("America/Denver", "2020-01"), ("-07:00", "2020-01")]
)
def test_a_timestamp_is_of_the_day_in_its_own_zone(zone, month):
    when = pa.array(
        [datetime.datetime(2020, 2, 1, 3, tzinfo=datetime.UTC)], pa.timestamp("ms", zone)
    )
    reviews = pa.table(
        {"id": [1], "text": ["a"], "meta": pa.StructArray.from_arrays([when], ["at"])}
    )
    ranking = plaudit.rank(
        reviews, words="a", per="month", date="meta.at", since=datetime.date(2020, 1, 31)
    )
    assert ranking["period"].to_pylist() == [month]


def test_about_survives_pickling():
    lexicon = pickle.loads(pickle.dumps(plaudit.Lexicon(about="bed")))
    assert [hit.term for hit in lexicon.hits("Lovely beds, but rude staff")] == ["lovely"]


def test_messages_name_keywords_and_leave_users_text_alone(stays):
    with pytest.raises(plaudit.Error, match='no review has the id "Grand Hotel --annex"') as raised:
        plaudit.explain(stays, "Grand Hotel --annex", words="a")
    assert raised.value.kind == "option"
    with pytest.raises(plaudit.Error, match='intervals=True needs by="fair"'):
        plaudit.rank(stays, words="a", intervals=True)
    with pytest.warns(plaudit.InputWarning, match='none meets where="trip=--solo"'):
        plaudit.rank(stays, words="a", where="trip=--solo")
    with pytest.raises(plaudit.Error, match="allow_repeats=True") as raised:
        plaudit.Index.build("index", ["stays.csv", "stays.csv"])
    assert raised.value.kind == "input"
    assert (
        plaudit.Index.build("index", ["stays.csv", "stays.csv"], allow_repeats=True).reviews == 320
    )
