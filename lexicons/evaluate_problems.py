#!/usr/bin/env python3
"""Prints how many low and top ratings get a problem, and how `changes` does on made-up histories.

The program never sees the stars. Needs nothing but the built command.
"""

import argparse
import csv
import io
import os
import random
import subprocess
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from labelled import rows_of

PLAUDIT = os.environ.get("PLAUDIT_BINARY", Path(__file__).resolve().parents[1] / "build/plaudit")
SHUFFLES = 20

Rated = tuple[Sequence[str], float]  # The texts of a review, and its stars out of 5.
Dated = tuple[str, str, str]  # An id, a date and a text.


def answer(
    flags: Sequence[str], header: Sequence[str], rows: Iterable[Sequence[str]]
) -> list[dict[str, str]]:
    table = io.StringIO()
    csv.writer(table).writerows([header, *rows])
    done = subprocess.run(
        [PLAUDIT, *flags, "--quiet", "-"],
        input=table.getvalue().encode(),
        stdout=subprocess.PIPE,
        check=True,
    )
    return list(csv.DictReader(io.StringIO(done.stdout.decode(), newline="")))


def rated_sets(data: Path) -> Iterator[tuple[str, list[str], list[Rated]]]:
    for name, path, texts, stars in [
        ("Clothes", "opinions/clothing.csv.gz", ["Title", "Review Text"], "Rating"),
        ("Restaurants", "opinions/cebab.csv.gz", ["text"], "stars"),
        ("39 apps", "exports/play-39-apps.csv.gz", ["review"], "stars"),
        ("YouTube", "exports/appstore-youtube.csv.gz", ["title", "review"], "stars"),
    ]:
        rows = [row for row in rows_of(data / path) if row[stars]]
        yield name, texts, [([row[text] for text in texts], float(row[stars])) for row in rows]
    hotels: defaultdict[str, list[Rated]] = defaultdict(list)
    for row in rows_of(data / "opinions/maide-real.csv.gz"):
        hotels[row["language"]].append(([row["liked"], row["disliked"]], float(row["score"]) / 2))
    for language, reviews in sorted(hotels.items()):
        yield f"Hotels, {language}", ["liked", "disliked"], reviews


def print_coverage(data: Path) -> None:
    print("| Reviews | Low ratings | With a problem | Top ratings with one |")
    for name, header, reviews in rated_sets(data):
        # A row of empty texts alone would be blank, and get no number.
        rows = (["all", *texts] for texts, _ in reviews)
        tags = answer(["problems", "--top", "20", "--tags"], ["id", *header], rows)
        tagged = {int(tag["row"]) for tag in tags}
        low = [row in tagged for row, (_, stars) in enumerate(reviews, 1) if stars <= 2]
        top = [row in tagged for row, (_, stars) in enumerate(reviews, 1) if stars == 5]
        print(f"| {name} | {len(low)} | {sum(low) / len(low):.0%} | {sum(top) / len(top):.0%} |")


def dated_sets(data: Path) -> Iterator[tuple[str, str, list[Dated]]]:
    for name, split, path, columns in [
        (
            "Beijing's listings",
            "2019",
            "exports/airbnb-beijing",
            ["listing_id", "date", "comments"],
        ),
        ("Chicago's hotels", "2008", "hotels/chicago", ["hotel", "date", "review"]),
        ("39 apps", "2016", "exports/play-39-apps", ["app", "date", "review"]),
    ]:
        entity, date, text = columns
        rows = rows_of(data / f"{path}.csv.gz")
        yield name, split, [(row[entity], row[date], row[text]) for row in rows if row[date]]


def with_shuffled_dates(reviews: list[Dated], seed: int) -> list[Dated]:
    dates = defaultdict(list)
    for entity, date, _ in reviews:
        dates[entity].append(date)
    chance = random.Random(seed)
    for own in dates.values():
        chance.shuffle(own)
    return [(entity, dates[entity].pop(), text) for entity, _, text in reviews]


def print_false_alarms(data: Path) -> None:
    print(f"| Dates shuffled, {SHUFFLES} times | Runs with a verdict, with --at | Without |")
    for name, split, reviews in dated_sets(data):
        alarms = [0, 0]
        for seed in range(SHUFFLES):
            shuffled = with_shuffled_dates(reviews, seed)
            for place, flags in enumerate([["--at", split], []]):
                found = answer(["changes", *flags], ["id", "date", "text"], shuffled)
                alarms[place] += any(row["verdict"] != "unclear" for row in found)
        print(f"| {name} | {alarms[0]} | {alarms[1]} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that README.md describes")
    parser.add_argument("--changes", action="store_true", help="judge `changes` instead")
    arguments = parser.parse_args()
    (print_false_alarms if arguments.changes else print_coverage)(arguments.data)


if __name__ == "__main__":
    main()
