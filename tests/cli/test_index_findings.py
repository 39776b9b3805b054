"""An index stores what the reader found, and is still right where that is missing or old. The
reviews are made up."""

import json
import shutil
import stat
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[1] / "index"
STAYS = """review_id,hotel_id,hotel_name,date,stars,pros,cons
1,1,The Old Mill,2024-01-02,5,"Lovely quiet room, and a great breakfast.",Nothing
2,1,The Old Mill,2024-03-04,2,The rooftop pool,A better bed. The room was dirty and noisy.
3,2,Haus am See,2023-05-06,5,Das Frühstück war wunderbar und das Zimmer sehr sauber.,
4,2,Haus am See,2024-07-08,1,,Leider war das Bad sehr schmutzig und es war viel zu laut.
5,3,北京小院,2024-09-10,4,房间很干净，早餐非常好。,
6,3,北京小院,2023-11-12,3,,
"""
TEXTS = ["--text", "pros", "--text", "cons"]
WITHOUT_TEXT = [
    ["rank"],
    ["rank", "--group", "language"],
    ["rank", "--where", "language=de", "--intervals"],
    ["rank", "--lexicon", "opinions"],
    ["score"],
]
WITH_TEXT = [
    ["rank", "--about", "breakfast"],
    ["search", "--for", "quiet, clean, bed, breakfast, staff, rooftop pool, wifi, no bed bugs"],
    ["search", "--for", "clean, breakfast", "--lexicon", "opinions"],
    ["topics"],
]
ADVICE = "'plaudit index upgrade ix'"


def answers(plaudit, source, questions, *flags):
    return [plaudit(command, source, *own, *flags).stdout for command, *own in questions]


def copy_fixture(plaudit, name):
    shutil.copytree(FIXTURES / f"{name}.plaudit", plaudit.folder / "ix")


@pytest.mark.parametrize("flags", [[], ["--no-text"]])
def test_names_stars_headings_and_languages_need_no_flag(plaudit, flags):
    plaudit("index", "build", plaudit.write("in.csv", STAYS), "-o", "ix", *TEXTS, *flags)
    questions = WITHOUT_TEXT + ([] if flags else WITH_TEXT)
    assert answers(plaudit, "ix", questions) == answers(plaudit, "in.csv", questions, *TEXTS)
    assert {(row["name"], row["stars"]) for row in plaudit.rows("rank", "ix")} >= {
        ("The Old Mill", "3.5")
    }
    assert "not in English" in plaudit("rank", "ix", "--lexicon", "opinions").stderr
    assert "upgrade" not in plaudit("rank", "ix").stderr
    assert "up to date" in plaudit("index", "upgrade", "ix").stderr


def test_a_language_can_be_kept_to_and_removed(plaudit):
    plaudit("index", "build", "-o", "ix", *TEXTS, "--where", "language!=de", stdin=STAYS)
    plaudit("index", "add", "ix", stdin=STAYS.replace("202", "201"))
    plaudit("index", "remove", "ix", "--where", "language=zh")
    assert {row["language"] for row in plaudit.rows("score", "ix")} == {"en", "und"}


def test_a_table_of_entities_leaves_the_reviews_their_languages(plaudit):
    plaudit("index", "build", plaudit.write("in.csv", STAYS), "-o", "ix", *TEXTS)
    flags = ["--entities", plaudit.write("inns.csv", "id\n1\n2\n"), "--where", "language=de"]
    for source in (["ix"], ["in.csv", *TEXTS]):
        assert [row["id"] for row in plaudit.rows("rank", *source, *flags)] == ["2"]


def test_the_names_of_reviewers_are_not_kept(plaudit):
    csv = "hotel_id,name,review\n1,Zelda,Great room\n1,Quentin,Awful bed\n2,Xavier,Lovely staff\n"
    said = plaudit("index", "build", plaudit.write("in.csv", csv), "-o", "ix").stderr
    assert '"name"' not in said
    plaudit("index", "add", "ix", stdin="hotel_id,name,review\n3,Yvonne,Great bed\n")
    stored = b"".join(path.read_bytes() for path in (plaudit.folder / "ix").iterdir())
    assert not any(name in stored for name in (b"Zelda", b"Quentin", b"Xavier", b"Yvonne"))
    assert {row["name"] for row in plaudit.rows("rank", "ix")} == {""}
    assert "--keep name" in plaudit.error("rank", "ix", "--where", "name=Zelda")

    plaudit("index", "build", "in.csv", "-o", "ix", "--keep", "name")
    for flags in ([], ["--where", "name=Zelda"]):
        assert plaudit("rank", "ix", *flags).stdout == plaudit("rank", "in.csv", *flags).stdout


def test_a_renamed_entity_brings_back_no_repeated_or_erased_review(plaudit):
    csv = "hotel_id,hotel_name,date,review\n1,Mill,2024-01-02,quiet\n1,Mill,2024-01-03,noisy\n"
    plaudit("index", "build", "-o", "ix", stdin=csv)
    plaudit("index", "remove", "ix", "--since", "2024-01-03")
    plaudit("index", "add", "ix", stdin=csv.replace("Mill", "Inn") + "2,Spa,2024-01-04,fine\n")
    assert [row["id"] for row in plaudit.rows("score", "ix")] == ["1", "2"]


def test_format_2_is_read_again_until_it_is_upgraded(plaudit):
    copy_fixture(plaudit, "version-2")
    for path in (plaudit.folder / "ix").iterdir():
        path.chmod(0o640)
    kept = ["review_id", "date", "stars", "trip"]
    listing = ["screen", "ix", "--ban", "unheard", "--all", *(f"--keep={name}" for name in kept)]
    rows = plaudit.rows(*listing)
    lines = [{"id": row["id"], "text": row["masked"], "stars": row["stars"]} for row in rows]
    plaudit.write("in.jsonl", "".join(json.dumps(line) + "\n" for line in lines))
    # The index has gaps between its rows' numbers.
    questions = [one for one in WITHOUT_TEXT + WITH_TEXT if one[0] in ("rank", "search")]
    expected = answers(plaudit, "in.jsonl", questions)

    assert answers(plaudit, "ix", questions) == expected
    for command, *flags in (["rank"], ["topics"], ["search", "--for", "clean"]):
        assert plaudit(command, "ix", *flags).stderr.count(ADVICE) == 1
    assert "upgrade" not in plaudit("rank", "ix", "--words", "clean").stderr

    assert "read 88 reviews again" in plaudit("index", "upgrade", "ix").stderr
    assert plaudit.rows("index", "check", "ix")[0]["format_version"] == "3"
    assert answers(plaudit, "ix", questions) == expected
    assert plaudit.rows(*listing) == rows
    assert "upgrade" not in plaudit("search", "ix", "--for", "clean").stderr
    assert {stat.S_IMODE(p.stat().st_mode) for p in (plaudit.folder / "ix").iterdir()} == {0o640}


def test_a_server_takes_up_an_upgrade_and_has_languages(plaudit, serve):
    copy_fixture(plaudit, "version-2")
    server = serve("ix")
    request = ("/api/rank", {"where": "language=en"})
    before = server.request(*request)
    assert "index-upkeep" in before.headers["Plaudit-Notes"]
    assert "upgrade" not in before.headers["Plaudit-Notes"]
    plaudit("index", "upgrade", "ix")
    after = server.request(*request)
    assert after.headers["Plaudit-Notes"] is None
    assert (after.status, after.body) == (200, before.body)


@pytest.mark.parametrize(("column", "is_shown"), [("product_title", True), ("name", False)])
def test_a_server_shows_only_names_that_cannot_be_a_reviewers(plaudit, serve, column, is_shown):
    server = serve(plaudit.write("in.csv", f"asin,{column},review\nB01,Kettle,Works great\n"))
    assert ("Kettle" in server.request("/api/rank").body.decode()) == is_shown


def test_format_3_gives_the_answers_of_its_file_whichever_reader_wrote_it(plaudit):
    """It was built from STAYS with `--key review_id --where 'stars>1'`, and the last review was
    erased. Never write it again: users have its like."""
    copy_fixture(plaudit, "version-3-stays")
    plaudit.write("in.csv", STAYS)
    questions = WITHOUT_TEXT + WITH_TEXT
    held = ["--where", "stars>1", "--where", "review_id<6"]
    expected = answers(plaudit, "in.csv", questions, *TEXTS, *held)
    for _ in range(2):
        plaudit("index", "check", "ix")
        assert answers(plaudit, "ix", questions) == expected
        plaudit("index", "upgrade", "ix")
    assert (
        "left out 1 review that had been erased" in plaudit("index", "add", "ix", "in.csv").stderr
    )
    assert [row["id"] for row in plaudit.rows("score", "ix")] == ["1", "1", "2", "3"]


def test_format_3_without_text_keeps_its_approvals(plaudit):
    """It was built from STAYS, so these hold whatever the reader says today. Never write it
    again: users have its like."""
    copy_fixture(plaudit, "version-3-no-text")
    plaudit("index", "check", "ix")
    assert plaudit("score", "ix").stdout.splitlines()[1:] == [
        "1,1,praise,92,en",
        "2,1,mixed,51,en",
        "3,2,praise,91,de",
        "4,2,complaint,16,de",
        "5,3,praise,91,zh",
        "6,3,none,,und",
    ]


@pytest.mark.parametrize(
    ("fixture", "cause"),
    [("version-1", "has format version 1"), ("version-2-no-text", "was built with --no-text")],
)
def test_an_old_index_without_text_says_what_it_cannot_do(plaudit, fixture, cause):
    copy_fixture(plaudit, fixture)
    for command in (["rank"], ["score"], ["index", "upgrade"]):
        message = plaudit.error(*command, "ix")
        assert cause in message
        assert "plaudit index build FILE... -o ix" in message
    ranked = plaudit.rows("rank", "ix", "--lexicon", "opinions")
    assert sum(int(row["reviews"]) for row in ranked) == int(
        plaudit.rows("index", "check", "ix")[0]["reviews"]
    )
