"""`report --entity`: each figure is one that another command gives."""

import html
import json
import re

import pytest

MILL = ["--entity", "The Old Mill"]
MARKUP = '"></style><img src=x onerror=alert(1)>&amp;'


@pytest.fixture
def guests(examples):
    return examples / "guests.csv"


def text_of(page):
    body = re.sub(r"</?(b|bdi|span)\b[^>]*>", "", page.partition("<body>")[2])
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split())


def brief(plaudit, *args, **options):
    return text_of(plaudit("report", *args, **options).stdout)


def answer(plaudit, *args):
    return json.loads(plaudit(*args, "--format", "json").stdout)


def test_a_period_is_set_against_the_one_before_and_the_others(plaudit, guests):
    text = brief(plaudit, guests, *MILL, "--since", "2025-07")
    assert "1 Jul 2025 to 29 Dec 2025, against 1 Jan 2025 to 30 Jun 2025" in text
    [change] = answer(
        plaudit, "changes", guests, "--since", 2025, "--at", "2025-07", "--where", "hotel~Mill"
    )
    assert f"Approval fell from {change['before']:.0f} to {change['after']:.0f}, by more" in text
    others = answer(
        plaudit, "rank", guests, "--since", "2025-07", "--by", "mean", "--where", "hotel!~Mill"
    )
    mean = sum(row["score"] * row["reviews"] for row in others) / sum(r["reviews"] for r in others)
    assert f"it is behind the others’ {mean:.0f}" in text
    assert "Place 5 of 5" in text

    first = answer(plaudit, "problems", guests, *MILL, "--since", "2025-07")[0]
    count = f"{first['reviews']} of {change['reviews_after']} reviews"
    assert f"Fix “no hot water” first: it is in {count}" in text
    assert f"{first['cost']:.2f}" in text
    new = text.partition("What is new")[2].partition("What is praised")[0]
    assert f"up from 0 of {change['reviews_before']} reviews (0%) {first['quotation']}" in new
    assert "Quiet" in text.partition("What is praised")[2]
    assert re.search(r"\d+ in English, \d+ in German", text)


def test_with_no_period_the_date_of_a_change_is_found(plaudit, guests):
    text = brief(plaudit, guests, *MILL)
    assert "“no hot water” rose from 0% of reviews to 56% since Jul 2025" in text
    assert "before" not in text


def test_a_steady_entity_is_not_said_to_change(plaudit, guests):
    text = brief(plaudit, guests, "--entity", "Casa Limonero", "--since", 2025)
    assert "No clear change" in text
    assert "No problem has clearly become commoner" in text


@pytest.mark.parametrize(
    ("dates", "said"),
    [
        (["--since", 2030], "too little to tell: no review of this period"),
        (["--until", 2020], "too little to tell: no review of this period"),
        (["--since", "2025-12-20"], "too little to tell from"),
        (["--since", "2024-01-15"], "too little to tell whether it changed"),
        (["--since", 2020], "too little to tell whether it changed"),
    ],
)
def test_it_says_when_there_is_too_little_to_tell(plaudit, guests, dates, said):
    assert said in brief(plaudit, guests, "--entity", "Casa Limonero", *dates)


def test_a_pipe_an_index_and_the_server_give_the_same(plaudit, serve, guests):
    asked = [*MILL, "--since", "2025-07", "--where", "stars<5"]
    plaudit("index", "build", guests, "-o", "ix")
    served = serve(guests).request(
        "/api/brief", {"entity": "The Old Mill", "since": "2025-07", "where": "stars<5"}
    )
    assert served.headers["Content-Type"].startswith("text/html")
    texts = [
        brief(plaudit, guests, *asked),
        brief(plaudit, *asked, stdin=guests.read_text()),
        brief(plaudit, "ix", *asked),
        text_of(served.body.decode()),
    ]
    assert len({text.partition("Made with")[0] for text in texts}) == 1
    assert "Only reviews where stars is" in texts[0]


def test_titles_come_from_names_ids_or_the_file(plaudit):
    plaudit.write("a.csv", "hotel,review\nuk_the_ritz,Lovely.\nuk_inn_on_the_park,Lovely.\n")
    assert "Inn on the Park" in brief(plaudit, "a.csv", "--entity", "uk_inn_on_the_park")
    plaudit.write("b.csv", "asin,product_title,review\nB01,Travel Kettle,Lovely.\n")
    assert "Travel Kettle" in brief(plaudit, "b.csv", "--entity", "B01")
    plaudit.write("my_app.csv", "review\nLovely.\n")
    assert "say My app" in brief(plaudit, "my_app.csv", "--entity", "all")
    plaudit.write("e.csv", "hotel,name,city\nuk_the_ritz,Ritz London,x\nuk_inn_on_the_park,Inn,x\n")
    chosen = ["--entities", "e.csv", "--where", "city=x"]
    text = brief(plaudit, "a.csv", "--entity", "uk_the_ritz", *chosen)
    assert "Ritz London" in text
    assert "1 in English" in text


def test_mistakes_are_named(plaudit, guests):
    assert "The Old Mill" in plaudit.error("report", guests, "--entity", "Old Mil")
    assert "takes no terms" in plaudit.error("report", guests, *MILL, "--lexicon", "hotels")


def test_it_prints_on_one_sheet_and_markup_stays_text(plaudit, browser, guests):
    name = MARKUP.replace('"', '""')
    reviews = guests.read_text().replace("The Old Mill", f'"{name}"')
    plaudit.write("<i>.csv", re.sub(r"\.(?=[ \n\"])", " <script.", reviews))
    plaudit("report", "<i>.csv", "--entity", MARKUP, "--since", "2025-07", "-o", "brief.html")
    page = browser.new_page(viewport={"width": 320, "height": 640})
    page.goto((plaudit.folder / "brief.html").as_uri())
    assert page.locator("h1").inner_text() == page.title() == MARKUP
    assert "<script" in page.locator("main").inner_text()
    assert page.locator("img, script, i").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4"))) == 1
