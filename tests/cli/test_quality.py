"""Floors under the quality of opinions. Each is a little below its figure, and rises with it.

The sentences in tests/cases/quality.jsonl are made up and model-labelled. Many are beyond a word
list, so do not tune one on them. A sentence that takes both sides has no `sign`, `things` has the
side taken on each thing named, and those on hotels may have the `aspect` that they speak of.
"""

import csv
import json
import random
import sys
from collections import defaultdict
from pathlib import Path
from statistics import correlation, fmean

import pytest

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "lexicons"))

import labelled  # noqa: E402
from evaluate_search import LEAST_REVIEWS, WISHES, agreement, ranks  # noqa: E402

CASES = [json.loads(line) for line in (ROOT / "tests/cases/quality.jsonl").read_text().splitlines()]
# London and Chicago would make these tests several times slower.
CITIES = ["beijing", "montreal", "new-delhi"]
# Each thing takes a run of the command, so the real files' rarer ones are left out.
LEAST_SENTENCES = 8


LIST = ("--lexicon", "opinions")
READER = ()


def sign_of(row):
    points = float(row["total"] or 0) if "total" in row else float(row["approval"] or 50) - 50
    return (points > 0) - (points < 0)


def judge(plaudit, cases, *flags):
    """For each text and its label: that label, and the side that it is given."""
    lines = "".join(json.dumps({"text": text}) + "\n" for text, _ in cases)
    rows = plaudit.rows("score", *flags, stdin=lines)
    return [(label, sign_of(row)) for (_, label), row in zip(cases, rows, strict=True)]


def judge_things(plaudit, cases_by_thing, terms):
    return [
        answer
        for thing, cases in cases_by_thing.items()
        for answer in judge(plaudit, cases, *terms, "--about", f'"{thing}"')
    ]


def share_right(answers, labels=(1, -1)):
    """The mean over the labels, so that the commoner one cannot hide the other."""
    return fmean(fmean(sign == one for label, sign in answers if label == one) for one in labels)


def scores_and_stars(plaudit, stars, columns, *command):
    rows = plaudit.rows(*command, "--min-reviews", LEAST_REVIEWS)
    rows = [row for row in rows if row["id"] in stars]
    given = ([float(stars[row["id"]][column]) for row in rows] for column in columns)
    return [float(row["score"]) for row in rows], *given


def rank_agreement(plaudit, cities, stars, terms):
    """Spearman's correlation with the overall stars."""
    return fmean(
        correlation(
            *map(ranks, scores_and_stars(plaudit, stars, ["overall"], "rank", city, *terms))
        )
        for city in cities
    )


def search_agreement(plaudit, cities, stars, terms):
    """With each aspect's stars: the correlation, nDCG@10, and what overall quality leaves."""
    figures = [
        agreement(
            *scores_and_stars(
                plaudit, stars, [aspect, "overall"], "search", city, "--for", wish, *terms
            )
        )
        for city in cities
        for aspect, wordings in WISHES.items()
        for wish in wordings
    ]
    return [fmean(column) for column in zip(*figures, strict=True)]


@pytest.fixture
def made_up_city(plaudit):
    """Reviews of 40 hotels, and their stars: the chance of praise for each aspect."""
    generator = random.Random(1)
    sentences = defaultdict(list)
    for case in CASES:
        sentences[case.get("aspect"), case["sign"]].append(case["text"].rstrip(".") + ".")
    reviews, stars = [], {}
    for hotel in map(str, range(40)):
        chances = {aspect: generator.random() for aspect in WISHES}
        stars[hotel] = chances | {"overall": fmean(chances.values())}
        for _ in range(generator.randrange(20, 80)):
            text = " ".join(
                generator.choice(
                    sentences[aspect, 1 if generator.random() < chances[aspect] else -1]
                )
                for aspect in generator.sample(list(WISHES), k=generator.randint(1, 4))
            )
            reviews.append(json.dumps({"hotel": hotel, "review": text}) + "\n")
    return [plaudit.write("city.jsonl", "".join(reviews))], stars


@pytest.fixture
def real_cities(real_data):
    with open(real_data / "hotel-ratings.csv", encoding="utf-8", newline="") as file:
        stars = {row["hotel"]: row for row in csv.DictReader(file)}
    return [real_data / f"hotels/{city}.csv.gz" for city in CITIES], stars


def floors(reader, word_list, hotels=None):
    """Runs a test with each model, and its floor or floors."""
    cases = {"reader": (READER, reader), "opinions": (LIST, word_list)}
    if hotels:
        cases["hotels"] = (("--lexicon", "hotels"), hotels)
    return pytest.mark.parametrize(("terms", "floor"), cases.values(), ids=cases)


def expect_at_least(figures, floor):
    assert all(one >= least for one, least in zip(figures, floor, strict=True)), figures


@floors(reader=(0.91, 0.86), word_list=(0.84, 0.93))
def test_made_up_sentences(plaudit, terms, floor):
    answers = judge(plaudit, [(case["text"], case["sign"]) for case in CASES], *terms)
    expect_at_least([share_right(answers), share_right(answers, labels=[0])], floor)


@floors(reader=(0.95, 0.62, 0.93), word_list=(0.86, 0.88, 0.94))
def test_made_up_things(plaudit, terms, floor):
    plain, mixed = defaultdict(list), defaultdict(list)
    for case in CASES:
        for thing, sign in case["things"].items():
            (mixed if case["sign"] is None else plain)[thing].append((case["text"], sign))
    answers, in_mixed = (judge_things(plaudit, cases, terms) for cases in (plain, mixed))
    expect_at_least(
        [share_right(answers), share_right(answers, labels=[0]), share_right(in_mixed)], floor
    )


@floors(reader=0.84, word_list=0.84, hotels=0.78)
def test_made_up_ranking(plaudit, made_up_city, terms, floor):
    assert rank_agreement(plaudit, *made_up_city, terms) >= floor


@floors(reader=(0.79, 0.90, 0.76), word_list=(0.78, 0.91, 0.76))
def test_made_up_search(plaudit, made_up_city, terms, floor):
    expect_at_least(search_agreement(plaudit, *made_up_city, terms), floor)


@floors(reader=(0.835, 0.43), word_list=(0.80, 0.40))
def test_real_sentences(plaudit, real_data, terms, floor):
    answers = judge(plaudit, labelled.one_sided(labelled.electronics(real_data)), *terms)
    expect_at_least([share_right(answers), share_right(answers, labels=[0])], floor)


@floors(reader=0.81, word_list=0.78)
def test_real_things(plaudit, real_data, terms, floor):
    common = {
        thing: [sentence for sentence, _ in cases]
        for thing, cases in labelled.by_target(labelled.electronics(real_data)).items()
        if len(cases) >= LEAST_SENTENCES
    }
    assert share_right(judge_things(plaudit, common, terms)) >= floor


@floors(reader=0.90, word_list=0.895, hotels=0.93)
def test_real_ranking(plaudit, real_cities, terms, floor):
    assert rank_agreement(plaudit, *real_cities, terms) >= floor


@floors(reader=(0.855, 0.97, 0.38), word_list=(0.83, 0.965, 0.37))
def test_real_search(plaudit, real_cities, terms, floor):
    expect_at_least(search_agreement(plaudit, *real_cities, terms), floor)
