"""`suspects`, `--without-suspects`, and the rows that never count. The reviews are made up."""

import csv
import datetime
import io

import pytest

STORY = (
    "We came late on a rainy night and the owner still made us soup. The attic room looks over the "
    "river, the beds are firm, and in the morning the baker next door brings warm bread to every "
    "table in the garden."
)
CHINESE = (
    "我们深夜才到，老板还给我们煮了汤。阁楼的房间可以看到河，床很舒服，"
    "早上隔壁的面包师会把热面包送到花园里的每一张桌子上。"
)
NOTICE = "The host canceled this reservation 12 days before arrival. This is an automated posting."


def table(header, rows):
    text = io.StringIO()
    csv.writer(text).writerows([header.split(","), *rows])
    return text.getvalue()


def reasons(plaudit, header, rows, *flags):
    found = plaudit.rows("suspects", *flags, stdin=table(header, rows))
    return {int(row["row"]): row["reasons"] + (row["like"] and f" {row['like']}") for row in found}


def test_copies_are_of_any_entity_and_script(plaudit):
    texts = [STORY, CHINESE, "Great stay", "Great stay", STORY.replace("soup", "tea").upper()]
    texts += [CHINESE.replace("河", "山"), NOTICE, NOTICE, f"{NOTICE} I was left on the street."]
    assert reasons(plaudit, "hotel,review", enumerate(texts)) == {
        5: "copy 1",
        6: "copy 2",
        7: "automated",
        8: "automated",
    }


PAID = [
    "Nice kettle. I received this product at a discount in exchange for my honest review.",
    "[This review was collected as part of a promotion.] Works well.",
    "I got this as a free sample from the brand and I love it.",
    "The seller sent me this item to test and review.",
    "This was provided for review purposes, but all opinions are my own.",
    "Thanks to the publisher: I received an advance reader copy.",
    "Das Produkt wurde mir kostenlos zu Testzwecken zur Verfügung gestellt.",
    "J'ai reçu ce produit gratuitement.",
]
UNPAID = [
    "I did not get this free or at a discount in return for a review.",
    "I received a complimentary copy of the newspaper.",
    "Free shipping, and I got this for a good price.",
    "In exchange for the noise you get a fine view.",
    "Unlike those who received this product for free, I paid for it.",
]


def test_payment_is_told_by_the_text_or_a_column(plaudit):
    rows = [("N", text) for text in PAID + UNPAID] + [("Y", "Fine.")]
    expected = dict.fromkeys([*range(1, len(PAID) + 1), len(rows)], "paid")
    assert reasons(plaudit, "vine,review", rows) == expected
    first = plaudit.rows("suspects", stdin=table("vine,review", rows))[0]
    assert first["quotation"].startswith("I received this product")


def test_a_burst_stands_out_from_the_months_around_it(plaudit):
    def day(number):
        return datetime.date(2024, 1, 1) + datetime.timedelta(number)

    rows = [("Inn", day(200 + at % 3), "Wonderful place!") for at in range(30)]
    rows += [("Inn", day(at * 9 + 5), "Good.") for at in range(40) if at != 22]
    rows += [("Inn", day(201), "Filthy and rude.")]
    # One that has grown, and one whose export has only the first of each month.
    rows += [("App", day(at * 9 if at < 20 else 180 + at // 10), "Great.") for at in range(600)]
    rows += [("Shop", f"2024-{at % 12 + 1:02}-01", "Great.") for at in range(600)]
    assert reasons(plaudit, "hotel,date,review", rows) == dict.fromkeys(range(1, 31), "burst")


@pytest.mark.parametrize("scale", [1, 2, 20])
def test_stars_disagree_only_with_a_one_sided_text(plaudit, scale):
    praise, blame = "Wonderful, spotless and friendly. I loved it!", "Filthy, rude and awful."
    rated = [(1, praise), (5, blame), (5, praise), (1, blame), (3, blame), (1, f"{praise} {blame}")]
    rows = [(stars * scale, text) for stars, text in rated]
    assert reasons(plaudit, "rating,review", rows) == {1: "stars", 2: "stars"}


@pytest.fixture
def inns(plaudit):
    rows = [
        ("r1", "Mill", 2023, STORY),
        ("r2", "Mill", 2024, "The room was dirty."),
        ("r3", "Inn", 2024, "A good breakfast."),
        ("r4", "Mill", 2024, STORY),
        ("r2", "Mill", 2024, "The room was dirty!!"),
        ("r2", "Inn", 2024, "The room was dirty."),
        ("r5", "Inn", 2024, NOTICE),
        ("r6", "Inn", 2024, "nan"),
    ]
    return plaudit.write("inns.csv", table("review_id,hotel,date,review", rows))


def counts(rows):
    return {row["id"]: int(row["reviews"]) for row in rows}


def test_repeats_notices_and_fillers_never_count_with_the_reader(plaudit, inns):
    said = plaudit("rank", inns).stderr
    assert "1 repeat of a review whose id came before; 1 automated notice; 1 filler" in said
    plaudit("index", "build", inns, "-o", "index")
    plaudit("index", "build", inns, "-o", "bare", "--no-text")
    for source in (inns, "index", "bare"):
        assert counts(plaudit.rows("rank", source)) == {"Mill": 3, "Inn": 2}
        assert counts(plaudit.rows("rank", source, "--words", "room")) == {"Mill": 4, "Inn": 4}
        assert [row["side"] for row in plaudit.rows("score", source)][-2:] == ["none", "none"]
    for source, stdin in ((inns, ""), ("index", ""), ("-", inns.read_text())):
        found = plaudit.rows("search", source, "--for", "clean", stdin=stdin)
        assert counts(found) == {"Mill": 3, "Inn": 2}
        (dirty,) = plaudit.rows("problems", source, "--entity", "Mill", stdin=stdin)
        assert (dirty["reviews"], dirty["others_share"]) == ("1", "0.5")


@pytest.mark.parametrize(("column", "value"), [("review_id", "1"), ("id", "B00X4WHP5E")])
def test_an_id_that_several_reviews_may_have_is_not_enough(plaudit, column, value):
    rows = [(value, "Mill", text) for text in ("Good.", "Lovely.", "Good.")]
    found = plaudit.rows("rank", stdin=table(f"{column},hotel,review", rows))
    assert counts(found) == {"Mill": 2}


def test_any_command_leaves_suspects_out_whatever_it_selects(plaudit, inns, serve):
    flags = ["--without-suspects", "--since", 2024]
    plaudit("index", "build", inns, "-o", "index")
    for source, stdin in ((inns, ""), ("index", ""), ("-", inns.read_text())):
        assert counts(plaudit.rows("rank", source, *flags, stdin=stdin)) == {"Mill": 1, "Inn": 2}
        found = plaudit.rows("suspects", source, "--where", "hotel=Mill", stdin=stdin)
        assert [(row["row"], row["like"]) for row in found] == [("4", "1")]
    scored = plaudit.rows("score", inns, "--words", "room", "--without-suspects")
    assert [row["row"] for row in scored] == list("123568")

    plaudit("index", "build", inns, "-o", "clean", "--without-suspects")
    fewer = {"Mill": 2, "Inn": 2}
    assert counts(plaudit.rows("rank", "clean")) == fewer
    assert counts(serve(inns, "--without-suspects").json("/api/rank")) == fewer
    assert counts(serve(inns).json("/api/rank", {"without-suspects": "true"})) == fewer
    assert "all but" in plaudit.error("index", "remove", "index", "--without-suspects")


def test_a_terminal_says_how_far_each_entity_moves(plaudit, inns):
    lines = plaudit("suspects", inns, "--format", "table").stdout.splitlines()
    assert lines[0] == "Mill: 1 suspect (1 copy)"
    assert "from 3" in lines[1] and "from 2" in lines[1]
    assert "fake" not in " ".join(lines)


def test_more_reviews_than_fit_are_refused(plaudit, inns):
    assert "100 bytes a review" in plaudit.error("suspects", inns, "--memory", 500)
