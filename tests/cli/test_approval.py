"""rank, score, explain, report and changes with the reader. They assert sides and orders on clear
cases, and never figures, which change with the weights."""

import re

import pytest

GOOD = "The staff were wonderful and the room was spotless."
BAD = "The room was filthy and the staff were rude."
GERMAN = "Das Bad war wunderbar und das Zimmer war sehr sauber."
REVIEWS = f"""\
hotel_id,hotel_name,stars,date,review
1,Alder,5,2023-01-05,{GOOD}
1,Alder,4,2024-01-05,{GERMAN}
1,Alder,"3,0",2024-01-06,
2,Birch,1.0 out of 5,2023-01-05,{BAD}
2,Birch,,2024-01-05,房间很干净，服务非常好。
3,Cedar,5,2024-01-05,
"""


@pytest.fixture
def reviews(plaudit):
    return plaudit.write("reviews.csv", REVIEWS)


def column(rows, name):
    return [row[name] for row in rows]


def test_score_has_every_row(plaudit, reviews):
    rows = plaudit.rows("score", reviews)
    assert list(rows[0]) == ["row", "id", "side", "approval", "language"]
    assert column(rows, "side") == ["praise", "praise", "none", "complaint", "praise", "none"]
    assert column(rows, "language") == ["en", "de", "und", "en", "zh", "und"]
    assert rows[2]["approval"] == ""
    assert 0 <= int(rows[3]["approval"]) < 50 < int(rows[0]["approval"]) <= 100


def test_rank_is_the_mean_of_the_reviews_with_a_view(plaudit, reviews):
    approvals = [int(row["approval"] or 0) for row in plaudit.rows("score", reviews)]
    result = plaudit("rank", reviews, "--by", "mean")
    assert result.stdout.splitlines() == [
        "rank,id,score,reviews,praise,complaint,name,stars",
        f"1,1,{sum(approvals[:2]) / 2:g},2,2,0,Alder,4",
        f"2,2,{sum(approvals[3:5]) / 2:g},2,1,1,Birch,1",
    ]
    assert "left out 2 of 6 reviews" in result.stderr
    assert plaudit("rank", reviews).stdout == plaudit("rank", reviews, "--by", "fair").stdout
    assert "needs some" in plaudit.error("rank", reviews, "--by", "total")


def test_parts_and_intervals(plaudit, reviews):
    rows = plaudit.rows("rank", reviews, "--per", "year", "--group", "language", "--intervals")
    assert [(row["period"], row["group"], row["name"], row["praise"]) for row in rows] == [
        ("2023", "en", "Alder", "1"),
        ("2023", "en", "Birch", "0"),
        ("2024", "de", "Alder", "1"),
        ("2024", "zh", "Birch", "1"),
    ]
    assert 0 <= float(rows[0]["low"]) <= float(rows[0]["score"]) <= float(rows[0]["high"]) <= 100


def test_a_reviewer_is_never_taken_for_the_entity(plaudit):
    def names(*rows):
        text = "".join(f"{row},{GOOD}\n" for row in rows)
        return column(plaudit.rows("rank", stdin="listing_id,name,review\n" + text), "name")

    assert names("1,Loft", "1,Loft", "2,Barn") == ["Loft", "Barn"]
    assert names("1,Ann", "1,Bo", "2,Cy") == ["", ""]


def test_a_table_of_entities_gives_the_names(plaudit, reviews):
    table = plaudit.write("hotels.csv", "hotel_id,name\n1,The Alder\n2,\n")
    assert column(plaudit.rows("rank", reviews, "--entities", table), "name") == [
        "The Alder",
        "",
    ]


def test_about(plaudit):
    text = (
        "hotel,review\nA,The breakfast was delicious. The staff were rude.\n"
        "B,The breakfast was awful. The staff were lovely.\nC,Lovely pool.\n"
    )
    for thing, order in (("breakfast", ["A", "B"]), ("staff", ["B", "A"])):
        assert column(plaudit.rows("rank", "--about", thing, stdin=text), "id") == order
    rows = plaudit.rows("explain", "--entity", "A", "--about", "staff", stdin=text)
    assert column(rows, "quotation") == ["The staff were rude."]


def test_language_is_a_column_unless_the_file_has_one(plaudit, reviews):
    rows = plaudit.rows(
        "score", reviews, "--words", "x", "--where", "language=de|zh", "--keep", "language"
    )
    assert [(row["row"], row["language"]) for row in rows] == [("2", "de"), ("5", "zh")]
    own = f"hotel,language,review\nA,german,{GERMAN}\n"
    assert column(plaudit.rows("rank", "--group", "language", stdin=own), "group") == ["german"]


@pytest.mark.parametrize("heading", ["cons", "Negative_Review", "Nachteile", "review.disliked"])
def test_headings_hold_in_files_pipes_and_indexes(plaudit, heading):
    text = f"hotel,{heading}\nA,A better breakfast and more comfortable pillows\n"
    plaudit("index", "build", plaudit.write("in.csv", text), "--text", heading, "-o", "in.plaudit")
    assert column(plaudit.rows("score", "in.csv", "--text", heading), "side") == ["complaint"]
    assert column(plaudit.rows("score", "in.plaudit"), "side") == ["complaint"]
    page = plaudit("report", "--text", heading, stdin=text).stdout
    assert re.search("Lowered the score</h2><dl><dd>“<bdi>A better breakfast", page)


def test_a_renamed_half_keeps_its_heading(plaudit):
    rows = "A,,The breakfast\nA,Lovely,Nothing\n"
    whole = plaudit("score", stdin="hotel,Positive_Review,Negative_Review\n" + rows).stdout
    assert plaudit("score", stdin="hotel,Positive_Review,Review\n" + rows).stdout == whole
    assert ",complaint," in whole


def test_explain_quotes_each_side_once(plaudit):
    text = f"hotel,review\nA,{GOOD}\nB,{BAD}\nA,We came in May. {BAD}\nA,{GOOD}\n"
    rows = plaudit.rows("explain", "--entity", "A", stdin=text)
    assert [(row["effect"], row["row"], row["quotation"]) for row in rows] == [
        ("raised", "1", GOOD),
        ("lowered", "3", BAD),
    ]
    shown = plaudit("explain", "--entity", "A", "--format", "table", stdin=text).stdout
    assert f"Lowered the score\n  row 3  {BAD}\n" in shown


def test_report(plaudit, reviews):
    page = plaudit("report", reviews).stdout
    assert "approval from 0 to 100" in page
    assert "no review with a view: 1 of 3" in page
    assert page.index("Alder") < page.index("Birch") < page.index(BAD)


def test_only_the_built_in_lists_leave_other_languages_out(plaudit, reviews):
    plaudit("lexicon", "show", "opinions", "-o", "copy.csv")
    plaudit("index", "build", reviews, "-o", "in.plaudit")
    fair = plaudit("rank", reviews, "--lexicon", "opinions", "--by", "fair")
    assert "left out 2 reviews that are not in English" in fair.stderr
    for source, lexicon in ((reviews, "copy.csv"), ("in.plaudit", "opinions")):
        assert plaudit("rank", source, "--lexicon", lexicon).stdout == fair.stdout
    assert plaudit.rows("score", reviews, "--lexicon", "opinions")[1]["total"] == ""
    assert plaudit.rows("rank", reviews, "--words", "bad")[0]["reviews"] == "3"


def test_threads_and_an_index_change_nothing(plaudit, examples):
    stays = examples / "stays.csv"
    plaudit("index", "build", stays, "-o", "in.plaudit")
    for job in (["rank", "--intervals"], ["score"], ["explain", "--entity", "Station Inn"]):
        expected = plaudit(*job, stays, "--threads", 1).stdout
        small_chunks = {"PLAUDIT_CHUNK_BYTES": "700"}
        assert plaudit(*job, stays, "--threads", 3, env=small_chunks).stdout == expected
        assert plaudit(*job, "in.plaudit").stdout == expected
