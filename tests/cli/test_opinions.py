"""topics, search, changes and --about, as a user meets them."""

import csv
import json
from statistics import fmean

import pytest

WISHES = "Quiet room. Near the metro, good breakfast, no bed bugs!"


@pytest.fixture
def stays(examples):
    return examples / "stays.csv"


def test_topics_quote_the_rows_that_they_name(plaudit, stays):
    reviews = list(csv.DictReader(stays.read_text().splitlines()))
    rows = plaudit.rows("topics", stays, "--entity", "Station Inn", "--top", 3)
    assert list(rows[0]) == [
        "side",
        "topic",
        "words",
        "reviews",
        "share",
        "others_share",
        "row",
        "quotation",
    ]
    assert [row["side"] for row in rows] == ["praise"] * 3 + ["complaint"] * 3
    assert (rows[0]["topic"], rows[3]["topic"]) == ("metro", "noise")
    assert set(rows[0]["words"].split("; ")) == {"metro", "subway"}
    for row in rows:
        review = reviews[int(row["row"]) - 1]
        assert review["hotel"] == "Station Inn" and row["quotation"] in review["review"]
        assert float(row["share"]) == int(row["reviews"]) / 40


@pytest.mark.parametrize(
    "command", [["topics"], ["search", "--for", WISHES], ["changes", "--at", "2024"]]
)
def test_a_pipe_gives_what_a_file_does(plaudit, stays, command):
    flags = [
        *command,
        "--format",
        "json",
        "--where",
        "trip!=couple",
        "--text",
        "trip",
        "--text",
        "review",
    ]
    assert plaudit(*flags, stdin=stays.read_text()).stdout == plaudit(*flags, stays).stdout


def test_topics_need_no_ids(plaudit):
    rows = plaudit.rows("topics", stdin="review\nGreat pool.\nThe pool was lovely.\n")
    assert [(row["topic"], row["share"], row["others_share"]) for row in rows] == [
        ("pool", "1", "")
    ]


def test_search_shows_its_reading_and_its_evidence(plaudit, stays):
    done = plaudit(
        "search", stays, "--for", "great pool, a helipad", "--top", 1, "--format", "json"
    )
    (best,) = json.loads(done.stdout)
    assert list(best) == ["rank", "id", "score", "reviews", "great pool", "helipad", "wishes"]
    assert (best["id"], best["score"], best["helipad"]) == (
        "Skyline Suites",
        best["great pool"],
        None,
    )
    pool, helipad = best["wishes"]
    assert pool["for"] > 3 * pool["against"] and "pool" in pool["quotation"]
    unquoted = dict.fromkeys(["row", "quotation", "other_row", "other_quotation"])
    assert helipad == {"wish": "helipad", "for": 0, "against": 0} | unquoted
    assert '"great pool" is read as praise of pool' in done.stderr
    assert 'no review speaks of "helipad"' in done.stderr


def test_changes_agree_with_rank(plaudit, stays):
    first = plaudit.rows("changes", stays, "--at", "2024")[0]
    assert list(first) == [
        "id",
        "verdict",
        "change",
        "low",
        "high",
        "before",
        "after",
        "reviews_before",
        "reviews_after",
        "topics",
    ]
    assert (first["id"], first["verdict"], first["topics"].split("; ")[-1]) == (
        "The Old Mill",
        "worse",
        "boiler",
    )
    flags = ["--by", "mean", "--per", "year", "--where", "hotel=The Old Mill"]
    assert [row["score"] for row in plaudit.rows("rank", stays, *flags)] == [
        first["before"],
        first["after"],
    ]
    assert "no review is before 2020-01-01" in plaudit("changes", stays, "--at", "2020").stderr


@pytest.mark.parametrize(
    "command",
    [["topics", "--entity", "A"], ["search", "--for", WISHES], ["changes", "--at", "2024"]],
)
def test_tables_fit_80_columns_and_keep_text_as_text(plaudit, command):
    rows = "".join(
        f"{hotel},{year}-01-01,{'so ' * 40}{opinion} \x1b[2J breakfast {'and so on ' * 20}\n"
        for hotel in ("A", "\x1b[2J" + "long" * 40)
        for year, opinion in ((2023, "great"), (2023, "nice"), (2024, "awful"), (2024, "poor"))
    )
    shown = plaudit(*command, "--format", "table", stdin="id,date,text\n" + rows).stdout
    assert max(map(len, shown.splitlines())) <= 80 and "\x1b" not in shown and "\\x1b[2J" in shown


def test_about_works_with_any_terms(plaudit):
    reviews = "id,text\nA,The beds were lovely but the staff were rude.\n"
    about_beds = ["--about", "bed", "--lexicon", "opinions"]
    assert float(plaudit.rows("score", *about_beds, stdin=reviews)[0]["total"]) > 0
    (ranked,) = plaudit.rows("rank", "--words", "lovely rude", "--about", "staff", stdin=reviews)
    assert ranked["total"] == "1"
    (term,) = plaudit.rows("explain", "--entity", "A", *about_beds, stdin=reviews)
    assert term["term"] == "lovely"
    assert "said of <b>bed</b>" in plaudit("report", *about_beds, stdin=reviews).stdout


@pytest.mark.parametrize("thing", ["bathroom", "Bad", "卫生间", '"salle de bain"', "ванная"])
def test_about_is_typed_in_any_language(plaudit, thing):
    reviews = (
        "text\nThe bathroom was disgusting.\nDas Bad war wirklich wunderbar.\n卫生间非常干净。\n"
        "The staff were very bad.\n"
    )
    rows = plaudit.rows("score", "--about", thing, stdin=reviews)
    assert [row["side"] for row in rows] == ["complaint", "praise", "praise", "none"]


@pytest.mark.parametrize("command", [["topics"], ["search", "--for", "room", "--format", "json"]])
def test_an_english_list_leaves_out_other_languages(plaudit, command):
    english = "id,text\n" + "A,The room was lovely.\n" * 3
    mixed = english + "A,Das Bad im Room war wunderbar und das Zimmer war sehr sauber.\n" * 2
    alone, done = (plaudit(*command, "--lexicon=opinions", stdin=text) for text in (english, mixed))
    assert done.stdout == alone.stdout and "lovely" in done.stdout
    assert done.stderr.count("warning: left out 2 reviews that are not in English") == 1
    assert "left out" not in alone.stderr + plaudit(*command, stdin=mixed).stderr


@pytest.mark.parametrize("terms", [[], ["--lexicon", "opinions"]])
@pytest.mark.parametrize("idle", ["z" * 101, "z" * 1500, "24/7", "wonderful"])
def test_no_wish_vanishes_silently(plaudit, stays, terms, idle):
    done = plaudit("search", stays, "--for", f"pool, {idle}", *terms)
    assert done.stdout.startswith("rank,id,score,reviews,pool\n")
    assert f'warning: found nothing to look for in "{idle[:2]}' in done.stderr


def test_what_is_disliked_is_not_praised(plaudit):
    review = "A,The view was lovely,A better breakfast and more comfortable pillows\n"
    rows = plaudit.rows("topics", stdin="hotel,liked,disliked\n" + review * 3)
    assert [row["topic"] for row in rows if row["side"] == "praise"] == ["view"]


def test_a_products_own_name_is_no_topic(plaudit):
    texts = ["The staff at Tables on ice is great.", "The folks at tables on ice are wonderful."]
    reviews = "product,review\n" + "".join(f"Tables on Ice,{text}\n" for text in texts) * 10
    topics = {row["topic"] for row in plaudit.rows("topics", stdin=reviews)}
    assert "staff" in topics and not topics & {"ice", "table", "tables"}


@pytest.mark.parametrize(
    "sentence",
    ["房间很大，早餐非常好吃，下次还会再来！", "部屋も広くて、朝食がとても美味しかったです。"],
)
def test_a_quotation_without_spaces_is_a_whole_sentence(plaudit, sentence):
    rows = plaudit.rows("topics", stdin=f"review\n八月。{sentence}九月。\n")
    assert [row["quotation"] for row in rows if row["topic"] == "breakfast"] == [sentence]


def test_changes_name_a_topic_whatever_its_language(plaudit):
    rows = "A,2023-05-01,The breakfast was wonderful.\nA,2024-05-01,早餐非常难吃，太差了。\n" * 20
    (change,) = plaudit.rows("changes", "--at", "2024", stdin="id,date,text\n" + rows)
    assert change["verdict"] == "worse" and change["topics"].startswith("poor breakfast")


def test_a_report_leads_with_topics(plaudit, stays):
    page = plaudit("report", stays).stdout
    station = page[page.index("Station Inn") :]
    assert (
        station.index("−<bdi>Noisy</bdi>")
        < station.index("People dislike")
        < station.index("Lowered the score")
    )
    assert "95% interval" in station and "2023-Q1 to 2024-Q4" in page


def test_building_work_leads_a_real_hotels_complaints(plaudit, real_data):
    rows = plaudit.rows(
        "topics", real_data / "exports/booking-semicolons.csv", "--entity", "Hotel Arena"
    )
    first = next(row for row in rows if row["side"] == "complaint")
    assert first["topic"] == "construction" and 0.15 < float(first["share"]) < 0.3


def test_the_built_in_table_can_be_edited(plaudit, stays):
    table = plaudit("lexicon", "show", "topics").stdout
    plaudit.write("mine.csv", table.replace(",metro\n", ",transport\n"))
    rows = plaudit.rows("topics", stays, "--entity", "Station Inn", "--topics", "mine.csv")
    assert (rows[0]["topic"], rows[0]["words"]) == ("transport", "metro; subway")


def test_an_english_lexicon_reads_terse_and_mixed_reviews_as_english(plaudit):
    terse = "review\n" + "Great food\nRude waiter\n" * 3
    mixed = terse + "房间很干净位置很好房东很热情下次还会再来\n" * 4
    for reviews in terse, mixed:
        rows = plaudit.rows("topics", "-", "--lexicon", "opinions", stdin=reviews)
        assert [(row["side"], row["reviews"]) for row in rows] == [
            ("praise", "3"),
            ("complaint", "3"),
        ]


@pytest.mark.parametrize("command", [["topics"], ["changes", "--at", "2024"]])
def test_a_table_of_topics_can_come_from_a_pipe(plaudit, stays, command):
    table = "term,topic\nboiler,heat\nbreakfast,morning\n"
    piped = plaudit(*command, stays, "--topics", "/dev/stdin", stdin=table).stdout
    assert piped == plaudit(*command, stays, "--topics", plaudit.write("t.csv", table)).stdout
    assert "heat" in piped


@pytest.mark.parametrize(
    "command", [["topics", "--entity"], ["explain", "--about=pool", "--entity"]]
)
def test_an_entity_that_the_filter_left_out_is_not_called_unknown(plaudit, stays, command):
    message = plaudit.error(*command, "Station Inn", stays, "--where", "hotel!=Station Inn")
    assert "Only those where hotel is not “Station Inn” were read" in message


def test_about_a_thing_that_nobody_judges_warns(plaudit, stays):
    assert 'opinion of "helipad"' in plaudit("rank", stays, "--about", "helipad").stderr
    assert "warning" not in plaudit("rank", stays, "--about", "helipad pool").stderr


def test_translations_give_the_topics_of_their_original(plaudit, examples):
    found = {}
    for line in (examples.parent / "tests/cases/translations.txt").read_text().splitlines()[1:]:
        language, reviews = line.split(" ", 1)
        lines = "".join(json.dumps({"text": text}) + "\n" for text in reviews.split("|"))
        found[language] = {
            (row["side"], row["topic"]) for row in plaudit.rows("topics", stdin=lines)
        }
    english = found.pop("en")
    assert len(english) >= 14 and len(found) == 15
    shares = {language: len(own & english) / len(english) for language, own in found.items()}
    assert fmean(shares.values()) >= 0.75 and min(shares.values()) >= 0.55, shares
