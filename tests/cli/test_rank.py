"""The rank and score commands."""

import json

import pytest

REVIEWS = """hotel_id,review,stars
10,pool pool and a view,5
10,not quiet,2
10,,3
9,"Pool, noisy",4
0042,quiet,5
"""
LEXICON = "term,weight,category\npool,2,leisure\nquiet,1.5,room\nnoisy,-1,room\n"


@pytest.fixture(autouse=True)
def files(plaudit):
    plaudit.write("reviews.csv", REVIEWS)
    plaudit.write("words.csv", LEXICON)


def scores(plaudit, *flags):
    return [(row["id"], row["score"]) for row in plaudit.rows("rank", "reviews.csv", *flags)]


def test_rank_prints_its_columns_then_the_categories(plaudit):
    assert plaudit("rank", "--lexicon", "words.csv", stdin=REVIEWS).stdout == (
        "rank,id,score,total,reviews,hits,leisure,room\n"
        "1,10,5.5,5.5,3,3,4,1.5\n"
        "2,0042,1.5,1.5,1,1,0,1.5\n"
        "3,9,1,1,1,2,2,-1\n"
    )


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ("--top 1", [("10", "5.5")]),
        ("--top 0", []),
        ("--min-reviews 2", [("10", "5.5")]),
        ("--by mean", [("10", "1.833333"), ("0042", "1.5"), ("9", "1")]),
        ("--by rate", [("0042", "1500"), ("10", "785.714286"), ("9", "500")]),
        ("--by fair --prior 1", [("10", "1.775"), ("0042", "1.55"), ("9", "1.3")]),
        ("--category room", [("10", "1.5"), ("0042", "1.5"), ("9", "-1")]),
        ("--negation --top 1", [("10", "2.5")]),
        ("--negators never --top 1", [("10", "5.5")]),
        ("--negators never --negators not --top 1", [("10", "2.5")]),
    ],
)
def test_order_and_negation_flags(plaudit, flags, expected):
    assert scores(plaudit, "--lexicon", "words.csv", *flags.split()) == expected


def test_sources_add_up_but_a_repeated_flag_is_one_source(plaudit):
    flags = ["--positive", "pool", "--positive", 'pool,"a view"', "--negative", "pool"]
    assert scores(plaudit, *flags, "--words", "quiet") == [("10", "8"), ("9", "2"), ("0042", "1")]


def test_skipped_terms_are_reported_and_many_are_summarised(plaudit):
    assert '":D"' in plaudit("rank", "reviews.csv", "--words", "pool :D").stderr
    many = "pool pool " + " ".join(":" * length for length in range(1, 40))
    warnings = plaudit("rank", "reviews.csv", "--words", many).stderr
    assert warnings.count("warning") == 4
    assert "37 more terms" in warnings
    assert plaudit("rank", "reviews.csv", "--words", many, "--quiet").stderr == ""


def test_rank_needs_a_usable_term(plaudit):
    assert "give --positive" in plaudit.error("rank", "reviews.csv", "--words", "")
    assert "none of the terms" in plaudit.error("rank", "reviews.csv", "--words", ":D")


def test_score_prints_each_review_in_order(plaudit):
    assert plaudit("score", "reviews.csv", "--lexicon", "words.csv", "--keep", "stars").stdout == (
        "row,id,total,hits,words,leisure,room,stars\n"
        "1,10,4,2,5,4,0,5\n"
        "2,10,1.5,1,2,0,1.5,2\n"
        "3,10,0,0,0,0,0,3\n"
        "4,9,1,2,2,2,-1,4\n"
        "5,0042,1.5,1,1,0,1.5,5\n"
    )


def test_score_needs_no_id(plaudit):
    result = plaudit("score", "--words", "pool", "--format", "jsonl", stdin="review,n\npool,1\n")
    assert json.loads(result.stdout) == {"row": 1, "id": None, "total": 1, "hits": 1, "words": 1}


def test_real_scores_add_up_to_the_ranking_at_any_thread_count(plaudit, real_data):
    job = [real_data / "hotels/montreal.csv.gz", "--id", "hotel", "--text", "review"]
    job += ["--lexicon", real_data / "lexicons/afinn-en.txt"]
    totals = {}
    for row in plaudit.rows("score", *job, "--threads", 3):
        totals[row["id"]] = totals.get(row["id"], 0) + int(row["total"])
    ranking = plaudit.rows("rank", *job, "--threads", 1)
    assert {row["id"]: int(row["total"]) for row in ranking} == totals


def test_many_categories_each_get_their_own_points(plaudit):
    plaudit.write("terms.csv", "".join(f"w{n},{n},c{n}\n" for n in range(1, 41)))
    words = [n % 40 + 1 for n in range(600)]
    plaudit.write("in.csv", "id,review\n" + "".join(f"{n},w{n} x w{n}\n" for n in words))

    def points(*command):
        rows = plaudit.rows(*command, "in.csv", "--lexicon", "terms.csv")
        return [{k: int(v) for k, v in row.items() if k[0] == "c" and v != "0"} for row in rows]

    assert points("score") == [{f"c{n}": 2 * n} for n in words]
    assert points("rank") == [{f"c{n}": 30 * n} for n in range(40, 0, -1)]
    assert points("rank", "--group", "id") == [{f"c{n}": 30 * n} for n in range(1, 41)]
