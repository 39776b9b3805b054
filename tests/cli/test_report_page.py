"""The report's page, in a real browser."""

import csv
import io

import pytest

RANKED = ["The Old Mill", "Harbour Lights", "Hôtel du Parc", "Skyline Suites", "Station Inn"]


@pytest.fixture
def open_report(plaudit, browser, examples):
    """Makes a report and opens it. No page may raise an error, open a dialog or load anything."""
    incidents = []
    pages = []
    path = plaudit.folder / "report.html"

    def open_page(*args, **page_options):
        args = args or (examples / "reviews.csv", "--lexicon", examples / "words.csv")
        plaudit("report", *args, "-o", path)
        page = browser.new_page(offline=True, **page_options)
        pages.append(page)
        for event in ["pageerror", "console", "dialog"]:
            page.on(event, lambda incident: incidents.append(incident))
        page.on("request", lambda sent: sent.url == path.as_uri() or incidents.append(sent))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert incidents == []


def names(page):
    return page.locator(".entity:visible .name button").all_inner_texts()


def values(page, selector):
    return page.locator(selector).evaluate_all("cells => cells.map(cell => cell.dataset.value)")


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def test_the_page_shows_what_rank_prints(plaudit, open_report, examples):
    job = [examples / "reviews.csv", "--lexicon", examples / "words.csv", "--by", "fair"]
    page = open_report(*job)
    ranking = plaudit.rows("rank", *job)
    assert names(page) == [row["id"] for row in ranking]
    assert values(page, ".entity .score") == [row["score"] for row in ranking]
    service = {
        row["id"]: row["score"] for row in plaudit.rows("rank", *job, "--category", "service")
    }
    assert values(page, ".entity .heat:nth-child(6)") == [service[name] for name in names(page)]

    page.get_by_text("How the score was made").click()
    assert "÷ (reviews + 10)" in page.inner_text("#method")
    assert page.locator(".notice").count() == 0


def test_bars_and_shades_follow_the_numbers(open_report):
    page = open_report()
    best, *_, worst = (bar.bounding_box() for bar in page.locator(".entity .bar i").all())
    assert worst["x"] + worst["width"] == pytest.approx(best["x"], abs=1)
    scores = [abs(float(score)) for score in values(page, ".entity .score")]
    assert best["width"] / worst["width"] == pytest.approx(scores[0] / scores[-1], abs=0.02)
    assert "d4" in page.locator(".entity .heat").last.get_attribute("class")


def test_sorting(open_report):
    page = open_report()
    assert names(page) == RANKED
    page.get_by_role("button", name="Reviews").click()
    assert values(page, ".entity .reviews") == ["5", "3", "2", "2", "1"]
    page.get_by_role("button", name="Reviews").click()
    assert values(page, ".entity .reviews") == ["1", "2", "2", "3", "5"]
    assert page.locator("[aria-sort=ascending]").all_inner_texts() == ["Reviews"]
    page.get_by_role("button", name="value").click()
    assert names(page)[0] == "The Old Mill"
    page.get_by_role("button", name="Name").click()
    assert names(page) == sorted(RANKED)
    page.get_by_role("button", name="Rank").click()
    assert names(page) == RANKED


def test_filtering(open_report):
    page = open_report()
    page.get_by_label("Filter").fill("HOTEL")
    assert names(page) == ["Hôtel du Parc"]
    assert page.get_by_role("status").inner_text() == "1 of 5 match"
    page.get_by_label("Filter").fill("quiet")
    assert names(page) == RANKED[:2]
    page.get_by_label("Min. reviews").fill("3")
    assert names(page) == ["Harbour Lights"]
    page.get_by_label("Filter").fill("(")
    assert page.get_by_text("Nothing to show").is_visible()


def test_the_keyboard_sorts_and_opens_the_evidence(open_report):
    page = open_report()
    for _ in range(5):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    assert names(page) == RANKED[::-1]
    assert page.locator("mark:visible").count() == 0
    for _ in range(7):
        page.keyboard.press("Tab")
    page.keyboard.press("Space")
    assert page.get_by_role("button", expanded=True).all_inner_texts() == ["Station Inn"]
    assert "“Staff were rude at check-in.” row 5" in page.locator("dd:visible").all_inner_texts()
    assert "rude" in page.locator("mark:visible").all_inner_texts()


def test_printing_keeps_the_method_and_drops_the_controls(open_report):
    page = open_report()
    page.get_by_role("button", name="Open all").click()
    assert page.pdf().startswith(b"%PDF")
    page.emulate_media(media="print")
    assert page.locator("#method dl").is_visible()
    assert page.locator(".evidence:visible").count() == len(RANKED)
    assert not page.locator("#search").is_visible()


def test_the_page_reads_without_scripts(open_report):
    page = open_report(java_script_enabled=False)
    assert names(page) == RANKED
    page.get_by_role("button", name="Station Inn").focus()
    assert "rude" in page.locator("mark:visible").all_inner_texts()


def test_markup_in_any_text_stays_text(plaudit, open_report):
    markup = "\"'></td></script></title><!--<img src=x onerror=alert(1)>{{script}}&amp;"
    term = "img <svg onload=alert"
    review = "</q></script><b x='\">{{style}} <img <svg onload=alert> &lt;i&gt;"
    reviews = plaudit.write("<i>.csv", as_csv([["hotel_id", "review"], [markup, review]]))
    terms = plaudit.write("t.csv", as_csv([["term", "weight", "category"], [term, 1, markup]]))
    page = open_report(reviews, "--lexicon", terms, "--title", markup, "--category", markup)
    page.click("#expand")
    assert page.title() == markup
    for selector in ["h1", ".lead b", "thead .heat", ".entity .name"]:
        assert page.inner_text(selector) == markup
    assert page.get_attribute("thead .heat button", "title") == markup
    assert page.inner_text("dt bdi") == term
    assert page.inner_text(".evidence dd bdi") == review.replace("&lt;i&gt;", "<i>")
    assert "<i>.csv" in page.text_content("#method")
    assert page.locator("img, svg, [onerror], [onload], [x]").count() == 0
    assert page.locator("script").count() == 1


@pytest.mark.parametrize("width", [320, 768])
def test_nothing_is_wider_than_a_small_screen(plaudit, open_report, width):
    long = "w" * 500
    reviews = plaudit.write("r.csv", f"hotel_id,review\n{long},t0 t1 {long}\nb,t2\n")
    terms = [[f"t{n}", 12345.678, f"category number {n}"] for n in range(5)]
    terms = plaudit.write("t.csv", as_csv([["term", "weight", "category"], *terms]))
    page = open_report(
        reviews, "--lexicon", terms, "--words", long, viewport={"width": width, "height": 700}
    )
    page.click("#expand")
    page.click("summary")
    assert page.evaluate("document.documentElement.scrollWidth") == width


def test_the_page_says_what_was_cut(plaudit, open_report, examples):
    terms = [["term", "weight", "category"], *([f"t{n}", 1, f"c{n}"] for n in range(30))]
    lexicon = plaudit.write("t.csv", as_csv([*terms, ["view", 1, "outlook"]]))
    page = open_report(
        examples / "reviews.csv", "--lexicon", lexicon, "--min-reviews", 2, "--top", 3
    )
    assert page.locator(".notice").all_inner_texts() == [
        "Left out for having fewer than 2 reviews: 1 of 5.",
        "This page lists only the best 3 of 4. Sorting and filtering do not reach the other 1.",
        "The heat map shows the 20 weightiest of 31 categories.",
    ]
    assert page.locator("thead .heat").last.inner_text() == "outlook"


def test_an_input_with_no_reviews(plaudit, open_report):
    page = open_report(plaudit.write("r.csv", "hotel_id,review\n"), "--words", "a", "--by", "fair")
    assert page.get_by_text("Nothing to show").is_visible()
    assert "nan" not in page.text_content("header")
