"""The server's page, in a real browser."""

import csv
import io
import json
import re
from urllib.parse import parse_qs, urlencode, urlsplit

import pytest

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
# Sanitizers make the server slow.
expect.set_options(timeout=30_000)

OPINIONS = ["--lexicon", "opinions"]
GULL = "Gull & Compass"
MARKUP = '"></script><img src=x onerror=alert(1)>|&amp;'


@pytest.fixture
def hotels(examples):
    return examples / "hotels.csv"


@pytest.fixture
def guests(examples):
    return examples / "guests.csv"


@pytest.fixture
def open_page(browser, serve, hotels):
    """No page may raise an error, open a dialog, break its policy or ask another server."""
    incidents = []
    pages = []

    def open_it(state=(), data=(hotels,), **page_options):
        url = serve(*data).url
        page = browser.new_page(**page_options)
        pages.append(page)
        for event in ["pageerror", "dialog"]:
            page.on(event, lambda incident: incidents.append(incident))
        page.on("console", lambda said: "Failed to load" in said.text or incidents.append(said))
        page.on("request", lambda sent: sent.url.startswith(url + "/") or incidents.append(sent))
        page.goto(f"{url}/?{urlencode(state, doseq=True)}")
        return settled(page)

    yield open_it
    for page in pages:
        page.close()
    assert incidents == []


def settled(page):
    page.locator("h1").wait_for(state="attached")
    page.locator("[aria-busy=true]").first.wait_for(state="detached")
    return page


def state_of(page):
    return parse_qs(urlsplit(page.url).query)


def number(text):
    return float(re.search(r"[−\d][\d,.]*", text)[0].replace(",", "").replace("−", "-"))


def answer(plaudit, *args):
    return json.loads(plaudit(*args, "--format", "json").stdout)


def write_csv(plaudit, name, rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return plaudit.write(name, text.getvalue())


def reviews_behind(page, button):
    """How many reviews a number opens. The sheet is closed again."""
    button.click()
    total = number(page.locator("dialog .sheet-head b").inner_text())
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_hidden()
    return total


def downloaded(page, what):
    with page.expect_download() as download:
        page.get_by_role("link", name=f"Download {what} as CSV").click()
    return download.value.path().read_text()


def test_an_empty_box_shows_the_ranking_and_suggests_topics(plaudit, open_page, hotels):
    page = open_page()
    job = ["rank", hotels, "--by", "fair", "--intervals"]
    ranking = answer(plaudit, *job)
    expect(page.locator(".ranking .name")).to_have_text([row["id"] for row in ranking])
    scores = [number(text) for text in page.locator(".ranking .score b").all_inner_texts()]
    assert scores == pytest.approx([row["score"] for row in ranking], abs=0.51)
    widths = [bar.bounding_box()["width"] for bar in page.locator(".ranking .bar i").all()]
    assert widths[5] / widths[0] == pytest.approx(scores[5] / scores[0], abs=0.03)
    assert downloaded(page, "the ranking") == plaudit(*job).stdout

    first, second = page.locator(".suggestions button").all_inner_texts()[:2]
    assert first == answer(plaudit, "topics", hotels)[0]["topic"]
    for _ in range(2):
        page.locator(".suggestions button").first.click()
    expect(page.get_by_label("Your wishes", exact=True)).to_have_value(f"{first}, {second}")
    expect(page.locator(".readings strong")).to_have_text([first.title(), second.title()])


def test_a_search_shows_its_readings_and_its_evidence(plaudit, open_page, hotels):
    wishes = "quiet room, helipad, no bed bugs, pool"
    page = open_page()
    page.keyboard.type(wishes)
    expect(page.locator(".readings li")).to_have_text(
        [
            re.compile(r"Quiet roomGoes by what people say of noise: quiet.*\d+ for\d+ against"),
            re.compile("The fewer reports the better, of bed bugs"),
            re.compile("say of pool"),
            re.compile("HelipadCounts for nothing"),
        ]
    )
    found = answer(plaudit, "search", hotels, "--for", wishes)
    expect(page.locator(".result .name")).to_have_text([row["id"] for row in found[:10]])
    pool = page.locator(".result").first.locator(".wish").last
    said = found[0]["wishes"][-1]
    assert number(pool.locator(".measure b").inner_text()) == round(found[0]["pool"])
    assert pool.locator("q").first.inner_text() == said["quotation"]
    assert pool.locator("mark").first.inner_text() == "pool"
    assert reviews_behind(page, pool.locator(".counts .number").first) == said["for"]
    against = page.locator(".readings .minus .number").first
    assert reviews_behind(page, against) == number(against.inner_text())

    page.get_by_role("button", name="Show more").click()
    expect(page.locator(".result")).to_have_count(len(found))
    assert downloaded(page, "the results") == plaudit("search", hotels, "--for", wishes).stdout
    page.go_back()
    expect(page.locator(".ranking")).to_be_visible()
    expect(page.get_by_label("Your wishes", exact=True)).to_have_value("")


def test_a_newer_search_cancels_an_older_one(open_page):
    page = open_page()
    held = []
    page.route("**/api/search?for=pool*", lambda route: held.append(route))
    with page.expect_request("**/api/search*"):
        page.keyboard.type("pool")
    expect(page.get_by_text("Loading")).to_be_attached()
    with page.expect_event("requestfailed") as cancelled:
        page.get_by_label("Your wishes", exact=True).fill("garden")
    assert cancelled.value == held[0].request
    held[0].abort()
    expect(page.locator(".result .name").first).to_have_text("Pear Tree Court")


def test_each_number_of_an_entity_opens_its_reviews(plaudit, open_page, hotels):
    page = open_page({"entity": GULL, "per": "year"})
    topics = answer(plaudit, "topics", hotels, "--entity", GULL, "--top", 5)
    labels = page.locator(".topic h4")
    assert [h.get_attribute("title") for h in labels.all()] == [row["words"] for row in topics]
    own = answer(plaudit, "rank", hotels, "--where", f"hotel={GULL}", "--per", "year")
    reviews = sum(year["reviews"] for year in own)
    ids = [row["id"] for row in plaudit.rows("score", hotels)]

    assert reviews_behind(page, page.locator(".figures .number").first) == reviews
    praising = reviews_behind(page, page.locator(".figures .number").nth(2))
    assert praising == sum(year["praise"] for year in own)
    page.locator(".chart .number").last.press("ArrowLeft")
    assert reviews_behind(page, page.locator(".chart :focus")) == own[-2]["reviews"]
    assert reviews_behind(page, page.locator(".topic .number").first) == topics[0]["reviews"]
    others = reviews_behind(page, page.locator(".others .number").first)
    assert others == round(topics[0]["others_share"] * (len(ids) - ids.count(GULL)))

    sentences = answer(plaudit, "explain", hotels, "--entity", GULL, "--top", 4)
    for tone, effect in [("plus", "raised"), ("minus", "lowered")]:
        own = [row["quotation"] for row in sentences if row["effect"] == effect]
        expect(page.locator(f".{tone} .sentence q")).to_have_text(own)


def test_with_a_word_list_its_terms_open_their_reviews(open_page, hotels):
    page = open_page({"entity": GULL}, [hotels, *OPINIONS])
    page.locator(".minus .term .number").first.click()
    term = state_of(page)["r.term"][0]
    expect(page.locator(".review").first.locator("mark")).to_have_text(term, ignore_case=True)
    expect(page.locator(".review .badge").first).to_contain_text("points")


def test_the_band_of_the_chart_is_the_interval(plaudit, open_page, hotels):
    page = open_page({"entity": GULL})
    page.get_by_role("button", name="Year").click()
    expect(page.locator(".chart .number")).to_have_count(3)
    job = ["rank", hotels, "--by", "mean", "--intervals", "--per", "year"]
    years = answer(plaudit, *job, "--where", f"hotel={GULL}")
    levels = {number(level.inner_text()): level for level in page.locator(".level").all()}
    lowest, highest = (levels[end(levels)].bounding_box()["y"] for end in (min, max))
    point = (lowest - highest) / (max(levels) - min(levels))
    zero = lowest + point * min(levels)
    _, top, _, height = page.locator(".band").bounding_box().values()
    assert (zero - top) / point == pytest.approx(max(row["high"] for row in years), abs=0.5)
    assert (zero - top - height) / point == pytest.approx(min(row["low"] for row in years), abs=0.5)


def test_competitors_are_picked_from_the_keyboard(plaudit, open_page, hotels):
    page = open_page()
    page.get_by_role("combobox", name="Find by name").press_sequentially("gull")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(GULL)
    expect(page.locator("h1")).to_be_focused()
    page.get_by_role("combobox", name="Add a competitor").press_sequentially("house")
    expect(page.get_by_role("option")).to_have_count(2)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    rival = "The Old Customs House"
    expect(page.locator(".comparison .name")).to_have_text([rival])
    expect(page.locator(".chart .line")).to_have_count(2)
    job = ["topics", hotels, "--entity", GULL, "--where", f"hotel={GULL}|{rival}", "--top", 5]
    assert downloaded(settled(page), "the topics") == plaudit(*job).stdout

    page.get_by_role("button", name=f"Stop comparing with {rival}").press("Enter")
    expect(page.locator(".chart .line")).to_have_count(1)
    page.keyboard.press("/")
    expect(page.get_by_label("Your wishes", exact=True)).to_be_focused()


def test_reviews_come_a_page_at_a_time_and_give_the_focus_back(open_page):
    page = open_page()
    button = page.get_by_role("button", name=f"reviews of {GULL}")
    button.press("Enter")
    expect(page.locator(".review")).to_have_count(20)
    page.get_by_role("dialog").get_by_role("button", name="Show more").click()
    expect(page.locator(".review")).to_have_count(40)
    assert len(set(page.locator(".review .row").all_inner_texts())) == 40
    page.get_by_role("button", name="Negative").click()
    expect(page.locator(".review .badge.minus").first).to_have_text(re.compile(r"\d+/100"))
    expect(page.locator(".review .badge:not(.minus)")).to_have_count(0)
    page.keyboard.press("Escape")
    expect(button).to_be_focused()
    assert state_of(page) == {}


def test_what_changed_and_why(plaudit, open_page, hotels):
    page = open_page()
    page.get_by_role("link", name="What changed").click()
    expect(page.locator("h1")).to_have_text("What changed since 1 Jan 2025")
    changes = answer(plaudit, "changes", hotels, "--at", 2025)
    for verdict in ["worse", "better"]:
        names = page.get_by_role("region", name=f"Got {verdict}").locator(".name")
        expect(names).to_have_text([row["id"] for row in changes if row["verdict"] == verdict])
    expect(page.locator(".overall")).to_have_text(re.compile(r"from \d+ to \d+ of 100"))
    before = page.locator(".end .number").first
    assert reviews_behind(page, before) == changes[0]["reviews_before"]

    page.locator("summary", has_text="construction").first.click()
    building = page.locator(".reasons li", has=page.get_by_role("heading", name="Construction"))
    expect(building).to_contain_text("ConstructionComplaints0%→")
    page.reload()
    expect(building.locator("q")).to_contain_text(re.compile("construction|building", re.I))
    page.get_by_label("Since", exact=True).fill("2023-01-01")
    expect(page.get_by_text("Nothing to compare")).to_be_visible()


def test_the_reason_for_a_fall_quotes_the_complaint(plaudit, open_page):
    mixed = "The pool is nice. We swam daily. Later on the pool was filthy and disgusting."
    rows = [["hotel", "date", "review"]]
    for day in range(10, 28):
        rows += [["a", f"2023-01-{day}", "The pool was lovely."], ["a", f"2024-01-{day}", mixed]]
    page = open_page({"view": "changes", "why": "a"}, [write_csv(plaudit, "r.csv", rows)])
    pool = page.locator(".reasons li", has=page.get_by_role("heading", name="Pool"))
    expect(pool.locator("q")).to_have_text("Later on the pool was filthy and disgusting.")


def test_filters_narrow_every_view_and_live_in_the_address(plaudit, open_page, hotels):
    page = open_page()
    page.get_by_role("button", name="Filters").click()
    for trip in ["family", "solo"]:
        page.get_by_role("group", name="Trip").get_by_text(trip).click()
    page.get_by_label("From").fill("2024-03-01")
    expect(page.locator(".active-filters button")).to_have_text(
        ["From 1 Mar 2024", "Trip: family, solo"]
    )
    assert state_of(page) == {"where": ["trip=family|solo"], "since": ["2024-03-01"]}
    chosen = ["--where", "trip=family|solo", "--since", "2024-03"]
    ranking = answer(plaudit, "rank", hotels, "--by", "fair", *chosen)
    expect(page.locator(".ranking td.reviews")).to_have_text([str(r["reviews"]) for r in ranking])
    minimum = ranking[0]["reviews"]
    page.get_by_label("Fewest reviews").fill(str(minimum))
    enough = [row["id"] for row in ranking if row["reviews"] >= minimum]
    assert len(enough) < len(ranking)
    expect(page.locator(".ranking .name")).to_have_text(enough)
    page.get_by_role("button", name="or more reviews").click()

    page.locator(".ranking .name").first.click()
    page.locator(".figures .number").first.click()
    page.reload()
    expect(page.locator(".sheet-head b")).to_have_text(f"{ranking[0]['reviews']} reviews")
    page.get_by_role("button", name="Close").click()
    page.get_by_role("button", name="Remove filter trip").click()
    assert state_of(page) == {"entity": [ranking[0]["id"]], "since": ["2024-03-01"]}


def test_empty_and_failed_answers_offer_a_way_on(open_page):
    page = open_page({"for": "pool", "where": "trip=moon"})
    expect(page.get_by_text("No reviews to search")).to_be_visible()
    busy = {"status": 503, "json": {"error": "the server is busy"}}
    page.route("**/api/search*", lambda route: route.fulfill(**busy), times=1)
    page.get_by_role("button", name="Clear filters").click()
    expect(page.get_by_role("alert")).to_contain_text("The server is busy")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".result")).to_have_count(10)

    page.goto(page.url.split("?")[0] + "?where=colour%3Dred")
    expect(page.get_by_role("alert").first).to_contain_text("colour")
    page.goto(page.url.split("?")[0] + "?entity=Nowhere")
    expect(page.get_by_text("nothing of this name")).to_be_visible()


def test_markup_in_any_text_stays_text(plaudit, open_page):
    script = "😀 <svg onload=alert(1)> </q><script>alert(1)</script>"
    rows = [["hotel", "date", "<i>", "review"]]
    for day in range(10, 28):
        rows.append([MARKUP, f"2023-01-{day}", MARKUP, f"{script} The pool was lovely."])
        rows.append([MARKUP, f"2024-01-{day}", "plain", f"{script} The pool was filthy."])
        rows.append(["named", f"2023-06-{day}", "plain", "The pool was great."])
    name = f"<b onclick=x>{MARKUP}"
    names = write_csv(plaudit, "names.csv", [["id", "name"], [MARKUP, ""], ["named", name]])
    data = [write_csv(plaudit, "<i>.csv", rows), "--keep", "<i>", "--entities", names]
    page = open_page({"for": f"pool, {script}"}, data)

    def check():
        injected = "img[src=x], [onerror], [onload], [onclick], body script"
        assert settled(page).locator(injected).count() == 0

    expect(page.locator(".result .name")).to_have_text([name, MARKUP])
    expect(page.locator(".lead")).to_contain_text("<i>.csv")
    check()
    page.locator(".result .name").last.click()
    expect(page).to_have_title(f"{MARKUP} · Plaudit")
    page.get_by_role("combobox", name="Add a competitor").click()
    page.get_by_role("option", name=name).click()
    expect(page.locator(".keys .key")).to_have_text([MARKUP, name])
    check()
    page.get_by_role("link", name="What changed").click()
    page.locator("summary").click()
    expect(page.locator(".reasons q").first).to_contain_text("The pool was")
    check()
    page.get_by_role("button", name="Filters").click()
    page.get_by_role("group", name="<i>").get_by_text(MARKUP).click()
    page.get_by_role("link", name="Search").click()
    page.get_by_role("button", name="18 reviews").click()
    review = page.locator(".review").first
    expect(review.locator("p")).to_have_text(f"{script} The pool was lovely.")
    # The emoji is one code point, but two of JavaScript's units.
    expect(review.locator("mark.plus").last).to_contain_text("lovely")
    check()


def test_one_numbered_entity_with_no_dates_or_columns(plaudit, open_page):
    filler = "We walked to the shop and back again. " * 20
    review = f"{filler}The fabric is lovely. {filler}The<br/>&quot;end&quot;."
    data = [write_csv(plaudit, "r.csv", [["product_id", "review"], *[["1078", review]] * 3])]
    page = open_page(data=data)
    expect(page.get_by_role("navigation").get_by_role("link")).to_have_text(["Overview"])
    expect(page.get_by_role("button", name="Filters")).to_be_hidden()
    expect(page.locator("h1")).to_have_text("Product id 1078")
    expect(page.locator("main h2")).to_have_text(
        ["What to fix first", "What people say", "Sentences behind the score"]
    )
    page.locator(".topic .number").first.click()
    text = page.locator(".review p").first
    expect(text).to_contain_text("The fabric is lovely")
    expect(text).not_to_contain_text("end")
    text.get_by_role("button", name="Read all").click()
    expect(text).to_contain_text(f'{filler}The "end".')


def test_an_entity_leads_with_what_to_fix(plaudit, open_page, guests):
    page = open_page({"entity": "The Old Mill"}, [guests])
    expect(page.locator("main h2").first).to_have_text("What to fix first")
    for flags, items in [([], ".problem"), (["--requests"], ".requests li")]:
        rows = answer(plaudit, "problems", guests, "--entity", "The Old Mill", "--top", 5, *flags)
        assert rows
        for row, item in zip(rows, page.locator(items).all(), strict=True):
            assert item.locator("h3 bdi").first.inner_text() == row["problem"].capitalize()
            assert item.locator("q").inner_text() == row["quotation"]
            assert reviews_behind(page, item.locator(".number")) == row["reviews"]
    first = page.locator(".problem").first
    expect(first).to_contain_text(re.compile(r"Commoner since Jul 2025.*−0\.\d\dstars"))
    expect(first.locator("figure")).to_have_attribute("title", re.compile("0% of reviews at first"))
    expect(page.locator(".topic h4", has_text="Quiet")).to_have_count(1)
    expect(page.locator(".figures .stars")).to_have_text("4.1★")

    page.get_by_text("Brief to print").click()
    with page.expect_popup() as opened:
        page.get_by_role("link", name="The latest 12 months").click()
    expect(opened.value.locator(".lead")).to_contain_text("1 Jan 2025 to 29 Dec 2025, against")


def test_an_app_with_no_id_is_followed_by_version(plaudit, open_page):
    rows = [["version", "date", "stars", "review"]]
    for minor in range(7, 13):
        said = [(1, "It keeps crashing.")] * (10 if minor > 9 else 0) + [(5, "Great app.")] * 15
        rows += [[f"2.{minor}", f"2024-{minor:02}-05", *review] for review in said]
    page = open_page(data=[write_csv(plaudit, "my_app.csv", rows)])
    expect(page.locator("h1")).to_have_text("My app")
    expect(page.locator(".problem h3")).to_have_text("CrashesCommoner since 2.10")
    page.get_by_role("button", name="By month").click()
    expect(page.locator(".problem h3")).to_have_text("CrashesCommoner since Oct 2024")


def test_ids_from_the_names_of_files_can_be_compared(plaudit, open_page):
    for name, verdict in [("a", "lovely"), ("b", "filthy")]:
        write_csv(plaudit, f"in/{name}.csv", [["review"], *[[f"The pool was {verdict}."]] * 9])
    page = open_page({"entity": "a", "vs": "b"}, ["in", "--id-from-filename"])
    expect(page.locator(".strengths li")).to_have_text(["a does better:Pool"])


def test_rivals_are_compared_topic_by_topic(plaudit, open_page, guests):
    page = open_page({"entity": "Casa Limonero", "vs": "Hotel am Lindenhof"}, [guests])
    expect(page.locator(".strengths li")).to_have_text(
        [re.compile("Limonero does better:.*Breakfast"), re.compile("Lindenhof does better:Quiet")]
    )
    topics = answer(plaudit, "topics", guests, "--entity", "Hotel am Lindenhof", "--top", 99)
    praise, complaints = (row["reviews"] for row in topics if row["topic"] == "breakfast")
    cell = page.locator(".rivals tr", has_text="Breakfast").locator("td").last
    expect(cell).to_have_text(f"{100 * praise / (praise + complaints):.0f}of {praise + complaints}")


def test_languages_filter_and_each_script_is_set_its_own_way(plaudit, open_page, guests):
    page = open_page({"entity": "Station Inn"}, [guests])
    page.locator(".languages").get_by_role("button", name="German").click()
    expect(page.locator(".active-filters button")).to_have_text("Language: German")
    [row] = answer(plaudit, "rank", guests, "--where", "language=de", "--where", "hotel~Station")
    assert reviews_behind(page, settled(page).locator(".figures .number").first) == row["reviews"]
    for language, selector in [("ar", "q:dir(rtl)"), ("zh", "q:lang(zh)")]:
        page.goto(page.url.split("?")[0] + f"?entity=Station Inn&where=language%3D{language}")
        assert settled(page).locator(selector).count() == page.locator("q").count() > 0


def test_suspects_are_marked_and_can_be_left_out(plaudit, open_page):
    copy = "The owner met us at the gate with lemonade, and the attic room had a wonderful view."
    rows = [["hotel", "review"], *[["a", copy]] * 4, ["a", "A dirty room."], ["b", "nan"]]
    page = open_page(data=[write_csv(plaudit, "r.csv", [*rows, ["b", "A lovely room."]])])
    expect(page.locator(".left-out")).to_contain_text("Left out 1 filler")
    assert reviews_behind(page, page.get_by_role("button", name="3 suspect reviews")) == 3
    page.get_by_role("button", name="5 reviews of a").click()
    expect(page.locator(".review .suspect")).to_have_text(["A copy of row 1"] * 3)
    page.keyboard.press("Escape")
    page.get_by_role("switch").click()
    expect(page.get_by_role("button", name="2 reviews of a")).to_be_visible()
    expect(page.get_by_role("switch")).to_be_checked()


def test_results_show_what_is_kept_and_the_case_against(plaudit, open_page):
    rows = [["listing", "stars", "review"], ["lone", 5, "The breakfast was absolutely wonderful!"]]
    table = [["listing", "name", "price", "owner"], ["lone", "Lone", "$10", "secret"]]
    for place in range(12):
        rows += [[place, 5, "The breakfast was good."]] * 2 + [[place, 2, "Awful breakfast."]]
        table.append([place, f"Loft {place}", f"${100 * place:,}", "secret"])
    data = [write_csv(plaudit, "r.csv", rows), "--id", "listing", "--keep", "price", "--entities"]
    page = open_page({"for": "breakfast"}, [*data, write_csv(plaudit, "e.csv", table)])
    first = page.locator(".result").first
    expect(first.locator("header")).to_contain_text("Loft 04.0★3 reviewsPrice $0")
    expect(first.locator(".other q")).to_have_text("Awful breakfast.")
    page.get_by_role("button", name="Filters").click()
    page.get_by_label("price at least").fill("1000")
    expect(page.locator(".result .name")).to_have_text(["Loft 10", "Loft 11"])
    assert "secret" not in page.content()
    page.get_by_label("price at least").fill("")
    expect(page.locator(".result")).to_have_count(10)
    page.get_by_label("Fewest reviews").fill("1")
    expect(first.locator(".name")).to_have_text("Lone")


def test_markup_in_problems_stays_text(plaudit, open_page):
    rows = [["hotel", "version", "review"]]
    for version, count in [("1<b>", 0), ("2<img src=x onerror=alert(1)>", 20)]:
        rows += [[MARKUP, version, "It keeps crashing <script, sadly."]] * count
        rows += [[MARKUP, version, "Please add a dark mode <script, thanks."]] * 20
    page = open_page(data=[write_csv(plaudit, "r.csv", rows)])
    expect(page.locator(".problem .badge")).to_contain_text("2<img src=x")
    expect(page.locator(".problem q, .requests q")).to_contain_text(["<script"] * 2)
    assert page.locator("img[src=x], body script").count() == 0


def test_on_a_phone_the_first_result_is_on_the_first_screen(open_page, guests):
    page = open_page(data=[guests], viewport={"width": 360, "height": 640})
    for query, first in [
        ("", ".ranking .name"),
        ("for=quiet room, good breakfast, friendly staff", ".result q"),
        ("entity=Station Inn", ".problem h3"),
    ]:
        page.goto(page.url.split("?")[0] + f"?{query}")
        expect(settled(page).locator(first).first).to_be_in_viewport(ratio=1)


def test_nothing_is_wider_than_a_phone(plaudit, open_page, hotels):
    long = "w" * 200
    reviews = plaudit.write(f"{long}.csv", hotels.read_text().replace(GULL, long))
    page = open_page(data=[reviews], viewport={"width": 320, "height": 640}, color_scheme="dark")
    home = page.url.split("?")[0]
    for query in [
        "",
        f"for=quiet, breakfast, {long}",
        f"entity={long}&vs=Foundry Yard&where=review!~{long}",
        f"view=changes&why={long}",
    ]:
        page.goto(f"{home}?{query}")
        settled(page).get_by_role("button", name="Filters").click()
        assert page.get_by_role("alert").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == 320, query
