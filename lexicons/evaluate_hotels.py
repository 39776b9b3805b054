#!/usr/bin/env python3
"""Prints how well the hotels lexicon agrees with guests in cities that it was not fitted to.

For each city in turn, make-hotels learns from the others and `plaudit rank` ranks that city.
Needs SciPy.
"""

import argparse
import csv
import io
import os
import subprocess
import tempfile
from collections import Counter
from pathlib import Path
from statistics import fmean

from scipy.stats import spearmanr

HERE = Path(__file__).resolve().parent
PLAUDIT = os.environ.get("PLAUDIT_BINARY", HERE.parent / "build/plaudit")
ASPECTS = ["cleanliness", "room", "service", "location", "value"]
ORDERS = ["mean", "fair", "rate"]

Ratings = dict[str, dict[str, str]]


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def agreement(city: Path, flags: list[str | Path], ratings: Ratings, column: str) -> float:
    columns = ["--id", "hotel", "--text", "review"]
    ranking = output_of(PLAUDIT, "rank", city, *columns, "--min-reviews", "10", "--quiet", *flags)
    rows = [row for row in csv.DictReader(io.StringIO(ranking)) if row["id"] in ratings]
    scores = [float(row["score"]) for row in rows]
    return float(spearmanr(scores, [float(ratings[row["id"]][column]) for row in rows])[0])


def measure(city: Path, lexicon: Path, ratings: Ratings, has_aspects: bool) -> list[float]:
    """For each order: the agreement overall, then the mean over the aspects."""
    figures = []
    for order in ORDERS:
        flags: list[str | Path] = ["--lexicon", lexicon, "--by", order]
        figures.append(agreement(city, flags, ratings, "overall"))
        figures.append(
            fmean(
                agreement(
                    city, flags + (["--category", name] if has_aspects else []), ratings, name
                )
                for name in ASPECTS
            )
        )
    return figures


def print_row(name: str, figures: list[float]) -> None:
    print("|", " | ".join([name, *(f"{figure:.3f}" for figure in figures)]), "|", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that README.md describes")
    parser.add_argument("--baseline", type=Path, help="judge this lexicon instead, by its total")
    parser.add_argument("--reader", action="store_true", help="judge the reader instead")
    arguments = parser.parse_args()
    with open(arguments.data / "hotel-ratings.csv", encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    row_counts = Counter(row["hotel"] for row in rows)
    ratings = {row["hotel"]: row for row in rows if row_counts[row["hotel"]] == 1}
    cities = sorted(arguments.data.glob("hotels/*.csv.gz"))
    if arguments.reader:
        for city in cities:
            print_row(city.name.removesuffix(".csv.gz"), [agreement(city, [], ratings, "overall")])
        return

    headings = [f"`{order}`, {part}" for order in ORDERS for part in ("overall", "aspects")]
    print("| City |", " | ".join(headings), "|")
    print("|---" * (1 + len(headings)) + "|")
    table = []
    with tempfile.TemporaryDirectory() as folder:
        lexicon = arguments.baseline or Path(folder, "hotels.csv")
        for city in cities:
            if not arguments.baseline:
                others = [other for other in cities if other != city]
                learned = output_of(HERE / "make-hotels", arguments.data, *others)
                lexicon.write_text(learned, encoding="utf-8")
            table.append(measure(city, lexicon, ratings, has_aspects=not arguments.baseline))
            print_row(city.name.removesuffix(".csv.gz"), table[-1])
    print_row("**mean**", [fmean(column) for column in zip(*table, strict=True)])


if __name__ == "__main__":
    main()
