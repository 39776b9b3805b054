"""`problems`, and what it adds to `changes`, `search` and `topics`. The reviews are made up."""

import pytest

KETTLES = {
    "It stopped working after a week.": 1,
    "Es funktioniert nicht mehr.": 1,
    "It is too loud.": 3,
    "Good kettle. I wish it came in other colours.": 4,
    "Good, but please add a timer.": 4,
    "The lid rattles.": 2,
    "It never leaks. Lovely.": 5,
}


@pytest.fixture
def kettles(plaudit):
    lines = ["product,date,stars,shop,review"]
    for number in range(70):
        text, stars = [*KETTLES.items()][number % len(KETTLES)]
        product = "A" if number < 56 or stars == 1 else "B"
        lines.append(f'{product},{2023 + number % 2}-05-01,{stars},{"xyz"[number % 3]},"{text}"')
    return plaudit.write("kettles.csv", "\n".join(lines))


def test_the_costliest_comes_first_with_a_quotation_from_its_row(plaudit, kettles):
    rows = plaudit.rows("problems", kettles, "--top", 1)
    assert [",".join(row) for row in rows] == [
        "problem,reviews,share,others_share,stars,cost,since,row,quotation"
    ]
    first = rows[0]
    assert (first["problem"], first["reviews"], first["stars"]) == ("stopped working", "20", "1")
    assert float(first["cost"]) == pytest.approx(18 / 5 - 20 / 7, abs=1e-5)
    assert first["quotation"] in kettles.read_text().splitlines()[int(first["row"])]


def test_tags_join_back_onto_the_file(plaudit, kettles):
    tags = plaudit.rows("problems", kettles, "--tags", "--top", 1)
    assert [int(tag["row"]) for tag in tags] == [row for row in range(1, 71) if row % 7 in (1, 2)]
    requests = plaudit.rows("problems", kettles, "--tags", "--requests", "--top", 1)
    assert [int(tag["row"]) % 7 for tag in requests] == [4, 5] * 10
    assert {tag["problem"] for tag in requests} in ({"more colours", ""}, {"timer", ""})


def test_a_file_adds_to_the_table(plaudit, kettles):
    own = plaudit.write("own.csv", "\ufeffTerm;Problem\r\nlid & rattl*;loose lid\r\n")
    rows = plaudit.rows("problems", kettles, "--problems", own)
    assert {row["problem"]: row["reviews"] for row in rows} == {
        "stopped working": "20",
        "loose lid": "10",
        "too noisy": "10",
    }
    plaudit.write("own.csv", "term,problem\n@lid rattles,loose lid\n")
    assert "no class @lid" in plaudit.error("problems", kettles, "--problems", own)
    plaudit.write("own.csv", plaudit("lexicon", "show", "problems").stdout)
    assert plaudit.rows("problems", kettles, "--problems", own)[0]["reviews"] == "20"


@pytest.mark.parametrize("command", ["problems", "topics"])
def test_each_part_is_listed_as_its_own_reviews_would_be(plaudit, kettles, command):
    parts = plaudit.rows(command, kettles, "--per", "year", "--group", "shop")
    own = plaudit.rows(command, kettles, "--since", 2024, "--where", "shop=y")
    name = command[:-1]
    counts = {
        row[name]: row["reviews"] for row in parts if (row["period"], row["group"]) == ("2024", "y")
    }
    assert own
    assert {row[name]: row["reviews"] for row in own}.items() <= counts.items()


@pytest.mark.parametrize(
    "flags", [[], ["--entity", "A"], ["--entity", "B", "--requests"], ["--along", "shop", "--tags"]]
)
def test_a_pipe_and_an_index_give_what_the_file_gives(plaudit, kettles, flags):
    expected = plaudit.rows("problems", kettles, *flags)
    plaudit("index", "build", kettles, "-o", "index", "--keep", "stars", "--keep", "shop")
    assert expected
    assert plaudit.rows("problems", "-", *flags, stdin=kettles.read_text()) == expected
    assert plaudit.rows("problems", "index", *flags) == expected


def test_an_app_needs_no_id_and_a_nightly_job_fails_when_it_gets_worse(plaudit, serve):
    lines = [
        f"2024-{month:02}-01,{'It crashed all the time.' if month > 9 else 'Great app.'}"
        for month in range(1, 13)
        for _ in range(5)
    ]
    app = plaudit.write("app.csv", "\n".join(["date,review", *lines]))
    (change,) = plaudit.rows("changes", app, "--fail-on-worse", status=1)
    assert (change["verdict"], change["at"]) == ("worse", "2024-10")
    assert change["topics"].startswith("crashes")
    plaudit("changes", app, "--fail-on-worse", "--until", "2024-09")
    assert [row["reviews"] for row in plaudit.rows("rank", app)] == ["60"]
    assert "crashes" in plaudit("report", app).stdout.lower()
    server = serve(app)
    assert [row["since"] for row in server.json("/api/problems")] == ["2024-10"]
    for name in ("crashes", "time crashing"):
        assert server.json("/api/reviews", {"topic": name, "side": "complaint"})["total"] == 15
    assert "id" in plaudit.error("rank", app, "--words", "great")


@pytest.mark.parametrize("wish", ["under $100", "within 5 minutes"])
def test_a_wish_that_cannot_be_used_is_named(plaudit, kettles, wish):
    warning = plaudit("search", kettles, "--for", f"quiet, {wish}").stderr
    assert any(wish in line and "warning" in line for line in warning.splitlines())
