"""Dates, ratings, numbers and columns as sites and scrapers write them. Each made-up file gives the
same from an index."""

import json
import zipfile

import pytest

WORDS = ["--words", "quiet"]


@pytest.fixture(params=["file", "index"])
def source(plaudit, request):
    """Saves a file, and returns what to ask: the file, or its index with these flags."""

    def save(content, *flags, name="in.csv"):
        plaudit.write(name, content)
        if request.param == "file":
            return name
        plaudit("index", "build", name, "-o", "ix", *flags)
        return "ix"

    return save


def table(column, *cells):
    rows = (f'{chr(ord("A") + at)},"{cell}",quiet\n' for at, cell in enumerate(cells))
    return f"hotel,{column},review\n{''.join(rows)}"


def found(plaudit, *args, column="id"):
    return [row[column] for row in plaudit.rows("rank", *args, *WORDS)]


def test_a_coarse_date_serves_a_question_that_is_no_finer(plaudit, source):
    given = source(table("date", "2022", "April 2022", "May 10-12, 2022", "2022-05-11"))
    assert found(plaudit, given, "--per", "year") == ["A", "B", "C", "D"]
    assert found(plaudit, given, "--per", "month", column="period") == ["2022-04", *["2022-05"] * 2]
    assert found(plaudit, given, "--per", "week") == ["C", "D"]
    assert found(plaudit, given, "--since", "2022-04") == ["B", "C", "D"]
    result = plaudit("rank", given, *WORDS, "--until", "2022-05-11")
    assert 'left out 2 rows with a date that is too coarse for the question (first: "2022"' in (
        result.stderr
    )
    assert [line.split(",")[1] for line in result.stdout.splitlines()[1:]] == ["B", "D"]


def test_the_year_can_be_first(plaudit, source):
    given = source(table("date", "24.05.19.", "23.12.25."))
    assert "--date-order ymd if it is the year" in plaudit.error("rank", given, "--per", "month")
    by_month = [given, "--per", "month", "--date-order"]
    assert found(plaudit, *by_month, "ymd", column="period") == ["2023-12", "2024-05"]
    assert found(plaudit, *by_month, "dmy", column="period") == ["2019-05", "2025-12"]


@pytest.mark.parametrize("proof", ["99.05.24", "24.05.99"])
def test_a_year_that_is_no_day_settles_the_order(plaudit, source, proof):
    given = source(table("date", "03.04.05", proof))
    other = "2003-04" if proof.startswith("99") else "2005-04"
    assert found(plaudit, given, "--per", "month", column="period") == ["1999-05", other]


def test_real_dates_stand_in_for_words(plaudit, source):
    given = source(
        "hotel,date,reply_date,review_datetime_utc,review\n"
        "A,vor 2 Monaten,2001-01-01,2024-03-02 08:00:00,quiet\n"
        "B,3 May 2023,2001-01-01,2023-04-30 23:00:00,quiet\n"
        "C,,2001-01-01,2020-01-01 00:00:00,quiet\n"
    )
    assert found(plaudit, given, "--per", "month", column="period") == ["2023-05", "2024-03"]


def test_ratings_in_words_and_signs_are_numbers(plaudit, source):
    cells = ["4.0 out of 5 stars", "4/5", "FOUR", "★★★★☆", "5つ星のうち4.0", "2,0 von 5 Sternen"]
    given = source(table("rating", *cells))
    assert found(plaudit, given, "--where", "rating>=4") == list("ABCDE")
    assert found(plaudit, given, "--where", "rating!=4") == ["F"]
    assert len(set(found(plaudit, given, "--group", "rating", column="group"))) == 2


def test_the_rating_and_the_name_can_be_named(plaudit, source):
    named = ["--rating", "note", "--name", "titre"]
    text = "The room was wonderful."
    given = source(
        f"hotel,titre,note,review\nA,Le Moulin,4/5,{text}\nA,Le Moulin,bof,{text}\n", *named
    )
    result = plaudit("rank", given, *(named if given != "ix" else []))
    assert result.stdout.splitlines()[1].endswith(",Le Moulin,4")
    assert '1 rating could not be read as a number (first: "bof" in row 2)' in result.stderr
    assert found(plaudit, given, *named, column="name") == ["Le Moulin"]
    assert 'no column "stars"' in plaudit.error("rank", given, "--rating", "stars")


def test_versions(plaudit, source):
    given = source(
        table("version", "2.10", "2.9", "10.0", "2.1", "2.1.3", "10"), "--keep", "version"
    )
    groups = found(plaudit, given, "--group", "version", column="group")
    assert groups == ["2.1", "2.1.3", "2.9", "2.10", "10", "10"]
    assert found(plaudit, given, "--where", "version>2.9") == ["A", "C", "F"]
    assert found(plaudit, given, "--where", "version<=2.1.3") == ["D", "E"]


def test_decimals_still_sort_by_value(plaudit):
    plaudit.write("in.csv", table("mean", "4.5", "4.25", "4,5", "10"))
    assert found(plaudit, "in.csv", "--group", "mean") == ["B", "A", "C", "D"]


def test_thousands_are_read_right_or_asked_about(plaudit):
    cheap = ["in.csv", "--where", "price<100"]
    plaudit.write("in.csv", table("price", "1,500", "$90.50", "1 200", "2.345,00 €"))
    assert "--decimal-mark" in plaudit.error("rank", *cheap, *WORDS)
    assert found(plaudit, *cheap, "--decimal-mark", "point") == ["B"]
    assert found(plaudit, *cheap, "--decimal-mark", "comma") == ["A", "B"]
    plaudit.write("in.csv", table("price", "1.500", "90"))
    assert '"1.500" in row 1' in plaudit.error("rank", *cheap, *WORDS)
    plaudit.write("in.csv", table("price", "1,500", "90"))
    assert "read as marking thousands" in plaudit("rank", *cheap, *WORDS).stderr
    plaudit.write("in.csv", table("price", "4.125", "1,500", "4.5"))
    result = plaudit("rank", *cheap, *WORDS)
    assert "warning" not in result.stderr
    assert len(result.stdout.splitlines()) == 3


def test_a_list_is_each_of_its_members(plaudit, source):
    tags = [["family", "pets"], "family", ["solo"], [], "[' couple ', ' family ']"]
    rows = [json.dumps({"hotel": str(n), "text": "quiet", "tags": t}) for n, t in enumerate(tags)]
    given = source("\n".join(rows), "--keep", "tags", name="in.jsonl")
    assert found(plaudit, given, "--where", "tags=family") == ["0", "1", "4"]
    assert found(plaudit, given, "--where", "tags!=family|") == ["2"]
    if given == "ix":
        plaudit("index", "remove", "ix", "--where", "tags!=family")
        assert found(plaudit, "ix") == ["0", "1", "4"]


def test_pros_and_cons_are_read_beside_a_comment(plaudit, source):
    rows = [
        {"hotel": "A", "comment": "", "Плюсы": ["Very quiet", "Lovely staff"], "Минусы": None},
        {"hotel": "B", "comment": "", "Плюсы": [], "Минусы": "A better breakfast"},
    ]
    given = source("\n".join(map(json.dumps, rows)), name="in.jsonl")
    assert [row["side"] for row in plaudit.rows("score", given)] == ["praise", "complaint"]


def test_figures_beside_a_comment_are_no_text(plaudit, source):
    given = source("hotel,comment,positive,negative,likes,dislikes\nA,quiet,0.9,3,7,7\n")
    assert plaudit.rows("score", given, "--words", "quiet 3 7")[0]["total"] == "1"


@pytest.mark.parametrize(
    ("paths", "ids"),
    [
        (["mill/reviews.csv", "mill/reviews-2.csv", "inn/reviews.csv"], ["inn", "mill"]),
        (
            ["paris/hilton.csv", "york/hilton.csv", "york/inn.csv"],
            ["inn", "paris/hilton", "york/hilton"],
        ),
        (["2023/01/mill.csv", "2023/02/mill.csv", "2024/01/mill.csv"], ["mill"]),
        (["reviews-1.csv", "reviews-2.csv"], ["reviews-1", "reviews-2"]),
        (["account-1/location-7/reviews-ABC.csv"], ["location-7"]),
    ],
)
def test_files_of_one_name_are_told_apart_by_their_folders(plaudit, paths, ids):
    for path in paths:
        plaudit.write(f"all/{path}", "review\nquiet\n")
    assert sorted(found(plaudit, "all", "--id-from-filename")) == ids


def test_an_archive_does_not_merge_them_either(plaudit):
    with zipfile.ZipFile(plaudit.folder / "all.zip", "w") as archive:
        for folder in ("mill", "inn"):
            archive.writestr(f"{folder}/reviews.csv", "review\nquiet\n")
    assert "unpack it first" in plaudit.error("rank", "all.zip", "--id-from-filename", *WORDS)


GOOD = "The staff were wonderful."
SHAPES = {
    "Apify, Google Maps": [
        {"placeId": "P", "title": "The Mill", "name": "A guest", "text": GOOD, "stars": 4}
        | {"publishAt": "a year ago", "publishedAtDate": "2023-04-05T10:00:00.000Z"}
    ],
    "Apify, Tripadvisor": [
        {"id": 1, "locationId": "P", "placeInfo": {"name": "The Mill"}, "title": "A title"}
        | {"text": GOOD, "rating": 4, "publishedDate": "2023-04-05", "travelDate": "2001-01"}
    ],
    "Apify, Amazon": [
        {"productAsin": "P", "product_title": "The Mill", "reviewDescription": GOOD}
        | {"ratingScore": 4, "date": "Reviewed in Canada on April 5, 2023"}
    ],
    "Business Profile": {
        "locationId": "P",
        "reviews": [
            {"placeName": "The Mill", "starRating": "FOUR", "comment": GOOD}
            | {"createTime": "2023-04-05T10:00:00Z", "updateTime": "2024-01-01T10:00:00Z"}
            | {"reviewReply": {"comment": "Awful."}, "name": "accounts/1/locations/2/reviews/3"}
        ],
    },
    "Takeout": {
        "features": [
            {
                "properties": {"date": "2023-04-05T10:00:00Z", "five_star_rating_published": 4}
                | {"location": {"name": "The Mill"}, "review_text_published": GOOD}
            }
        ]
    },
}


@pytest.mark.parametrize("shape", SHAPES)
def test_well_known_shapes_need_no_flags(plaudit, source, shape):
    given = source(json.dumps(SHAPES[shape]), name="in.json")
    (row,) = plaudit.rows("rank", given, "--per", "month")
    assert (row["period"], row["stars"], row["praise"]) == ("2023-04", "4", "1")
    assert row.get("name", row["id"]) == "The Mill"


def test_a_message_about_nested_json_lists_the_inner_fields(plaudit):
    plaudit.write(
        "in.json", json.dumps({"kind": "x", "things": [{"a": {"who": "A", "said": "x"}}]})
    )
    assert '"things" have "a", "a.who", "a.said"' in plaudit.error("rank", "in.json", *WORDS)
    named = ["rank", "in.json", *WORDS, "--id", "a.who", "--text"]
    assert 'no column "a.sad". The columns are "a"' in plaudit.error(*named, "a.sad")
    assert "holds the dates" in plaudit.error(*named, "a.said", "--per", "year")


def test_tables_that_cannot_be_read_are_named(plaudit):
    plaudit.write("lake/_delta_log/0.json", "{}")
    plaudit.write("lake/part-0.csv", table("date", "2020"))
    assert "Delta Lake" in plaudit.error("rank", "lake")
    for start in (b"PARE\x40\0\0\0", b"PARE\x15\x04\x15\x0a"):
        plaudit.write("secret.parquet", start + bytes(range(256)))
        assert "encrypted Parquet" in plaudit.error("rank", "secret.parquet")
