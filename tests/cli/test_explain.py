"""plaudit explain."""

import json
import os
import pty
import re
import termios
from decimal import Decimal

import pytest


@pytest.fixture
def station_inn(examples):
    terms = ["--lexicon", examples / "words.csv", "--negation"]
    return ["explain", examples / "reviews.csv", *terms, "--entity", "Station Inn"]


def test_each_term_has_a_row_and_negated_hits_stand_apart(plaudit):
    reviews = "hotel_id,review\n1,Clean. Very clean\n2,clean\n1,It wasn't clean\n"
    result = plaudit("explain", "--positive", "clean", "--negation", "--entity", 1, stdin=reviews)
    assert result.stdout == (
        "term,negated,count,points,row_1,quotation_1,row_2,quotation_2\n"
        "clean,false,2,6,1,**Clean**.,,\n"
        "clean,true,1,-3,3,It wasn't **clean**,,\n"
    )


def test_every_format_gives_the_same_terms(plaudit, station_inn):
    rows = plaudit.rows(*station_inn)
    expected = [(row["term"], int(row["points"])) for row in rows]
    assert expected[0] == ("nois*", -4)
    as_json = json.loads(plaudit(*station_inn, "--format", "json").stdout)
    assert [(row["term"], row["points"]) for row in as_json] == expected
    lines = plaudit(*station_inn, "--format", "jsonl").stdout.splitlines()
    assert [json.loads(line) for line in lines] == as_json
    lines = plaudit(*station_inn, "--format", "tsv").stdout.splitlines()
    assert [line.split("\t")[0] for line in lines[1:]] == [term for term, _ in expected]
    table = plaudit(*station_inn, "--format", "table").stdout
    assert "    -2      1  clean (negated)\n" in table
    assert table.endswith("   -15      6  total for Station Inn, from 5 reviews\n")


def test_positions_slice_the_original_text(plaudit):
    review = {"id": "a", "title": "Très clean", "body": "😀 B&amp;B<br>a caf&#233; 很干净"}
    options = ["--format", "json", "--id", "id", "--text", "title", "--text", "body"]
    result = plaudit(
        "explain", "--words", "clean café 干净", "--entity", "a", *options, stdin=json.dumps(review)
    )
    found = {}
    for term in json.loads(result.stdout):
        (quotation,) = term["quotations"]
        text = review[["title", "body"][quotation["column"]]]
        found[quotation["hit"]] = text[quotation["begin"] : quotation["end"]]
    assert found == {"clean": "clean", "café": "caf&#233;", "干净": "干净"}


def test_top_sums_the_rest(plaudit, station_inn):
    rows = plaudit.rows(*station_inn, "--top", 1, "--quotations", 0)
    assert [list(row.values()) for row in rows] == [
        ["nois*", "false", "2", "-4"],
        ["(4 other terms)", "false", "4", "-11"],
    ]


def test_category(plaudit, station_inn):
    rows = plaudit.rows(*station_inn, "--category", "Service")
    assert [(row["term"], row["points"]) for row in rows] == [("rude", "-3")]
    assert "room, service, value" in plaudit.error(*station_inn, "--category", "food")


def test_the_id_is_cleaned_as_in_the_input(plaudit, examples):
    command = ["explain", examples / "reviews.csv", "--words", "pool", "--entity"]
    assert plaudit.rows(*command, " Ho\u0302tel du Parc\u00a0")[0]["count"] == "1"
    assert "nearest ids are:\n  Hôtel du Parc" in plaudit.error(*command, "hotel du parc")
    assert "empty" in plaudit.error(*command, " ")
    assert "--entity" in plaudit.error(*command[:-1])


def test_an_entity_without_hits_has_no_rows(plaudit, examples):
    command = ["explain", examples / "reviews.csv", "--words", "lift", "--entity", "Station Inn"]
    assert plaudit.rows(*command) == []
    assert "0      0  total for Station Inn" in plaudit(*command, "--format", "table").stdout


def test_a_quotation_is_not_a_formula(plaudit):
    rows = plaudit.rows("explain", "--words", "ok", "--entity", 1, stdin="asin,text\n1,=A1+ ok\n")
    assert rows[0]["quotation_1"] == "'=A1+ **ok**"


def test_a_terminal_gets_wrapped_highlighted_and_harmless_text(plaudit):
    path = plaudit.write("r.csv", "asin,text\n1,\x1b[2J" + " la" * 20 + " nice" + " la" * 20)
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 60))
    env = {"TERM": "xterm", "NO_COLOR": ""}
    plaudit("explain", path, "--words", "nice", "--entity", 1, stdout=terminal, env=env)
    os.close(terminal)
    text = ""
    with open(screen, encoding="utf-8") as lines:
        while "total" not in text:
            text += lines.readline()
    assert "\x1b[32mnice" in text
    plain = re.sub(r"\x1b\[\d+m", "", text)
    assert "\x1b" not in plain and "\\x1b[2J" in plain
    assert max(map(len, plain.splitlines())) <= 60
    assert plain.count(" la") == 40


def test_real_reviews_add_up(plaudit, real_data):
    job = [real_data / "hotels/new-delhi.csv.gz", "--id", "hotel", "--negation"]
    job += ["--lexicon", real_data / "lexicons/vader.txt"]
    (best,) = plaudit.rows("rank", *job, "--top", 1)
    terms = plaudit.rows("explain", *job, "--entity", best["id"])
    assert sum(Decimal(term["points"]) for term in terms) == Decimal(best["total"])
    assert sum(int(term["count"]) for term in terms) == int(best["hits"])
