"""Spark, on two real executors."""

import datetime
import decimal
import os
import random
import sys

import plaudit
import plaudit.spark
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet as pq
import pyspark
import pytest
from pyspark.sql import SparkSession

pytestmark = pytest.mark.filterwarnings(
    "ignore::plaudit.InputWarning", "ignore:PySpark does not yet fully support pandas"
)
TERMS = {"lexicon": ["words.csv", {"view": 0.333333}], "negation": True}


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("spark")
    # Executors write to $SPARK_HOME/work, which should not be inside the installed package.
    home = scratch / "home"
    home.mkdir()
    for part in ("bin", "jars", "python"):
        (home / part).symlink_to(os.path.join(os.path.dirname(pyspark.__file__), part))
    (home / "RELEASE").touch()
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SPARK_HOME", str(home))
        patch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
        patch.setenv("SPARK_LOCAL_HOSTNAME", "127.0.0.1")
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        quick_start = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
        settings = {
            "spark.driver.host": "127.0.0.1",
            "spark.driver.bindAddress": "127.0.0.1",
            "spark.driver.extraJavaOptions": quick_start,
            "spark.executor.extraJavaOptions": quick_start,
            "spark.local.dir": str(scratch),
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            "spark.sql.shuffle.partitions": "2",
            "spark.sql.execution.arrow.maxRecordsPerBatch": "300",
        }
        builder = SparkSession.builder.master("local-cluster[2,1,1024]").config(map=settings)
        with builder.getOrCreate() as session:
            yield session


@pytest.fixture(scope="module")
def table():
    """Few words and many entities, so there are many ties; some ids and texts are missing."""
    generator = random.Random(1)
    words = ["clean", "not", "noisy", "good value", "view", "😀", "scam", "rude,"]
    texts = [" ".join(generator.choices(words, k=generator.randrange(5))) for _ in range(3000)]
    ids = [generator.choice([None, 2**62, *range(-100, 900)]) for _ in texts]
    return pa.table({"hotel_id": ids, "review": [t or None for t in texts], "n": range(len(ids))})


@pytest.fixture(scope="module")
def frame(spark, table, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reviews")
    for part in range(3):
        pq.write_table(table.slice(1000 * part, 1000), folder / f"{part}.parquet")
    return spark.read.parquet(str(folder))


def rows_of(frame):
    return [row.asDict(recursive=True) for row in frame.collect()]


@pytest.mark.parametrize(
    "order",
    [
        {"by": "total"},
        {"by": "mean", "min_reviews": 3},
        {"by": "rate", "category": "room"},
        {"by": "fair", "prior": 2.5, "top": 400},
    ],
    ids=lambda order: order["by"],
)
def test_rank_is_that_of_one_machine(frame, table, order):
    expected = plaudit.rank(table, **TERMS, **order).to_pylist()
    assert rows_of(plaudit.spark.rank(frame, **TERMS, **order)) == expected


@pytest.fixture
def stays(spark):
    """Dates are text, and those of the first partition could be read either way."""
    table = pyarrow.csv.read_csv("stays.csv")
    dates = table["date"].to_pylist()
    table = table.set_column(1, "date", [[f"{date:%d/%m/%Y}" for date in dates]])
    in_doubt = pa.array([date.day <= 12 for date in dates])
    parts = [table.filter(in_doubt), table.filter(pc.invert(in_doubt))]
    frames = [spark.createDataFrame(part).coalesce(1) for part in parts]
    return frames[0].union(frames[1]), table


def test_the_engine_settles_dates_that_follow_a_time(spark):
    rows = [("A", "quiet", "10:30 03/04/2019"), ("B", "quiet", "10:30 24/05/2019")]
    frame = spark.createDataFrame(rows, ["hotel", "review", "date"]).repartition(2)
    ranking = plaudit.spark.rank(frame, words="quiet", per="month")
    assert [row.period for row in ranking.collect()] == ["2019-04", "2019-05"]


def test_parts_and_intervals_are_those_of_one_machine(stays):
    frame, table = stays
    options = {
        "about": "breakfast bed",
        "by": "fair",
        "per": "quarter",
        "group": "trip",
        "intervals": True,
        "where": "review!~pool",
    }
    assert (
        rows_of(plaudit.spark.rank(frame, **options)) == plaudit.rank(table, **options).to_pylist()
    )


def test_the_reader_is_that_of_one_machine(spark):
    table = pa.table(
        {
            "hotel_id": [1, 2, 1, 2, 3, 1],
            "hotel_name": ["Alder", "Birch", None, "Birch", "Cedar", "Alder"],
            "stars": [5.0, 1.0, None, 2.5, 4.0, 4.0],
            "liked": ["Lovely staff", None, "Das Bad war wunderbar", "", None, "房间很干净"],
            "disliked": ["Nothing", "A filthy room", None, "The breakfast", None, None],
        }
    )
    frame = spark.createDataFrame(table).repartition(3)
    expected = plaudit.rank(table).to_pylist()
    assert [(row["name"], row["stars"]) for row in expected] == [("Alder", 4.5), ("Birch", 1.75)]
    assert rows_of(plaudit.spark.rank(frame)) == expected
    expected = plaudit.score(table, where="language!=zh").drop_columns("row").to_pylist()
    scores = rows_of(plaudit.spark.score(frame, where="language!=zh"))
    assert sorted(scores, key=str) == sorted(expected, key=str)


@pytest.mark.parametrize(
    ("job", "options"),
    [("problems", {"entity": "The Old Mill", "group": "trip"}), ("changes", {"top": 3})],
)
def test_problems_and_changes_are_those_of_one_machine(stays, job, options):
    frame, table = stays
    expected = getattr(plaudit, job)(table, **options)
    expected = expected.select([name for name in expected.column_names if name != "row"])
    assert expected.num_rows > 0
    assert rows_of(getattr(plaudit.spark, job)(frame, **options)) == expected.to_pylist()


def test_copies_and_repeats_are_found_across_partitions(spark):
    chance = random.Random(1)
    texts = [" ".join(f"word{chance.randrange(500)}" for _ in range(40)) for _ in range(20)]
    texts += ["Great stay"] * 4 + [text + " and more" for text in texts[:6]]
    rows = [
        {"review_id": f"r{at % 25}", "hotel": at % 5, "review": f"Lovely. {text}"}
        for at, text in enumerate(texts)
    ]
    table = pa.Table.from_pylist(rows)
    frame = spark.createDataFrame(spark.sparkContext.parallelize(rows, 3))
    expected = plaudit.suspects(table).to_pylist()
    assert [(row["row"], row["like"]) for row in expected] == [(25 + at, 1 + at) for at in range(6)]
    assert rows_of(plaudit.spark.suspects(frame)) == expected
    counts = {row["id"]: row["reviews"] for row in rows_of(plaudit.spark.rank(frame))}
    assert counts == dict.fromkeys(range(5), 5)


def test_topics_and_search_are_those_of_one_machine(stays):
    frame, table = stays
    expected = plaudit.topics(table, "The Old Mill", since="2023-06").drop_columns("row")
    assert (
        rows_of(plaudit.spark.topics(frame, "The Old Mill", since="2023-06"))
        == expected.to_pylist()
    )
    expected = plaudit.search(table, "quiet, a pool", top=3).to_pylist()
    for wish in (wish for entity in expected for wish in entity["wishes"]):
        del wish["row"], wish["other_row"]
    assert rows_of(plaudit.spark.search(frame, "quiet, a pool", top=3)) == expected
    assert plaudit.spark.topics(frame.where("stars < 0")).collect() == []


def test_a_task_that_fails_once_counts_once(frame, table, folder):
    def fail_once(batches):
        task = pyspark.TaskContext.get()
        for number, batch in enumerate(batches):
            if (task.partitionId(), task.attemptNumber(), number) == (0, 0, 2):
                (folder / "failed").touch()
                raise RuntimeError("a made-up failure")
            yield batch

    ranking = plaudit.spark.rank(frame.mapInArrow(fail_once, frame.schema), **TERMS, by="fair")
    assert rows_of(ranking) == plaudit.rank(table, **TERMS, by="fair").to_pylist()
    assert (folder / "failed").exists()


def test_no_text_is_shuffled(frame):
    ranking = plaudit.spark.rank(frame, **TERMS)
    plan = ranking._jdf.queryExecution().executedPlan().toString()
    assert "Exchange" in plan and "Exchange" not in plan[plan.rindex("MapInArrow") :]
    assert "ReadSchema: struct<hotel_id:bigint,review:string>" in plan


def test_score_and_screen_are_those_of_one_machine(frame, table):
    policy = {"ban": "scam", "ban_list": "profanity", "detect": "all"}
    for job, options in (("score", TERMS), ("screen", {"ban": "scam 😀"}), ("screen", policy)):
        expected = getattr(plaudit, job)(table, **options, keep="n").drop_columns("row")
        result = getattr(plaudit.spark, job)(frame, **options, keep="n")
        assert sorted(rows_of(result), key=lambda row: row["n"]) == expected.to_pylist()


def test_names_stay_names_and_types_stay_types(spark):
    when = datetime.datetime(2020, 1, 2, 3, 4)
    row = (decimal.Decimal("1.50"), ("view",), [when])
    schema = "`a.b` decimal(9,2), `c``d` struct<`e.f`: string>, total array<timestamp>"
    frame = spark.createDataFrame([row], schema).repartition(2)
    options = {"id": "a.b", "text": "c`d.e.f", "lexicon": [("view", 2, "x.`y`")]}
    counts = {"id": row[0], "total": 2, "hits": 1, "x.`y`": 2}
    assert rows_of(plaudit.spark.rank(frame, **options)) == [
        {"rank": 1, "score": 2, "reviews": 1, **counts}
    ]
    assert rows_of(plaudit.spark.score(frame, **options, keep="total")) == [
        {"words": 1, "total_2": [when], **counts}
    ]


def test_no_rows(frame):
    assert plaudit.spark.rank(frame.where("n < 0"), **TERMS).collect() == []


@pytest.mark.parametrize("options", [{"by": "best"}, {"category": "pool"}, {"text": "absent"}])
def test_bad_options_are_refused_on_the_driver(frame, options):
    with pytest.raises(plaudit.Error):
        plaudit.spark.rank(frame, **TERMS, **options)


def test_the_script_for_spark_submit(spark, root, folder, table, monkeypatch):
    pq.write_table(table, "reviews.parquet")
    monkeypatch.setattr(sys, "argv", ["", str(folder / "reviews.parquet"), str(folder / "out")])
    exec((root / "docs/spark.md").read_text().partition("```python")[2].partition("```")[0], {})
    expected = plaudit.rank(table)
    assert pq.read_table("out").to_pylist() == expected.to_pylist()


def test_the_manual(spark, check_examples):
    check_examples("spark.md", spark=spark)


@pytest.mark.parametrize("quoting", ["backslash", None])
def test_csv_that_spark_wrote_is_read_back(spark, folder, quoting):
    texts = ['said "no"\nquiet, good', 'Nice"', "so so :\\", '42", big', "x\ry", "C:\\new", ""]
    if quoting:
        texts += ['a\\"b', "ends, with \\", 'TV 42"\nmore']
    rows = [(f"A/{at % 3}", f"{at} {text}".strip(), at) for at, text in enumerate(texts)]
    frame = spark.createDataFrame(rows, "hotel string, review string, n int").coalesce(1)
    frame.write.partitionBy("hotel").csv(str(folder / "written"), header=True)
    read = plaudit.score("written", words="quiet", keep=["review"], quoting=quoting).to_pylist()
    assert sorted((row["id"], row["review"]) for row in read) == sorted(row[:2] for row in rows)
