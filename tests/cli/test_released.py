"""The flags and columns that the manual shows keep working."""

import json
import re
from pathlib import Path

import pytest

FLAGS = json.loads((Path(__file__).parents[1] / "released/flags.json").read_text())


@pytest.mark.parametrize("command", FLAGS)
def test_flags(plaudit, command):
    shown = plaudit(*command.split(), "--help").stdout
    for flag in FLAGS[command]:
        assert re.search(rf"^ +{re.escape(flag)}(?![\w-])", shown, re.M), flag


@pytest.mark.parametrize(
    ("args", "columns"),
    [
        ("rank IN TERMS", "rank,id,score,total,reviews,hits,low,name,period,group"),
        ("score IN TERMS --keep stars", "row,id,total,hits,words,low,name,period,group,stars"),
        (
            "explain IN TERMS --entity A",
            "term,negated,count,points,row_1,quotation_1,row_2,quotation_2",
        ),
        ("screen IN --ban a --keep stars", "row,id,verdict,clean_length,length,terms,masked,stars"),
        ("lexicon check IN TERMS", "finding,term,detail,count"),
        ("lexicon show hotels", "term,weight,category"),
        (
            "index check INDEX",
            "entities,reviews,words,inputs,segments,bytes,format_version,word_rules_version",
        ),
        ("index check INDEX --inputs", "input,reviews"),
    ],
)
def test_columns(plaudit, args, columns):
    """Categories that are named like later columns stay as they are."""
    plaudit.write("IN", "hotel,review,stars\nA,a b,5\n")
    plaudit.write("words.csv", "term,weight,category\na,1,low\nb,1,name\nc,1,period\nd,1,group\n")
    plaudit("index", "build", "IN", "-o", "INDEX")
    assert (
        plaudit(*args.replace("TERMS", "--lexicon words.csv").split()).stdout.split("\n")[0]
        == columns
    )


def test_a_report_does_without_dates_that_are_in_doubt(plaudit):
    reviews = "hotel,date,review\nA,03/04/2019,quiet\nA,05/06/2020,quiet\nA,never,quiet\n"
    done = plaudit("report", "--words", "quiet", stdin=reviews)
    assert "class=trend" not in done.stdout and "warning" not in done.stderr
