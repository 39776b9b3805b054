"""Measures the integer model, through the product's own code, on text that it was not fitted to."""

from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from native import Reader
from scipy.stats import spearmanr

import examples
from examples import NO_HEADING, PROS, Example

Pairs = list[tuple[int, int]]  # The right sign, and the reader's.


def is_clear(example: Example) -> bool:
    """A column tells a sentence's side well enough only if the score agrees with it."""
    if example.stars is None:
        return example.whole.sign is not None or bool(example.parts)
    agrees = example.stars > 0.8 if example.heading == PROS else example.stars < 0.5
    return agrees and len(example.text.encode()) >= 20


def accuracy(pairs: Pairs) -> float:
    """The mean of the shares of praise and of complaints with the right sign. No view is half."""
    sides = [[(1 + found * side) / 2 for sign, found in pairs if sign == side] for side in (1, -1)]
    return float(np.mean([np.mean(side) for side in sides])) if all(sides) else np.nan


def share(values: Iterable[bool]) -> float:
    listed = list(values)
    return sum(listed) / len(listed) if listed else np.nan


def measure(reader: Reader, chosen: list[Example]) -> list[float]:
    texts: Pairs = []
    things: Pairs = []
    mixed: Pairs = []
    told = []
    for example in chosen:
        marks = sorted(each for each in example.parts if each.is_thing)
        reading = reader.read([(example.text, NO_HEADING)], [each[:2] for each in marks])
        if example.whole.sign is not None:
            lean = 0 if reading.approval is None else reading.approval - 50
            texts.append((example.whole.sign, np.sign(lean)))
        pairs = [
            (m.sign or 0, np.sign(found)) for m, found in zip(marks, reading.things, strict=True)
        ]
        things += pairs
        mixed += pairs if {1, -1} <= {sign for sign, _ in pairs} else []
        told.append(reading.language == example.language)
    views = share(found != 0 for sign, found in texts if sign == 0)
    return [len(chosen), accuracy(texts), accuracy(things), accuracy(mixed), views, share(told)]


def print_sentences(reader: Reader, checks: list[Example]) -> None:
    groups: dict[str, list[Example]] = defaultdict(list)
    for example in filter(is_clear, checks):
        groups[f"{example.source} {example.language}"].append(example)
        if example.source in ("made-up", "maide-real") and example.language != "en":
            groups[f"{example.source} not en"].append(example)
    print(f"{'':22}   texts   sides  things   mixed neutral language")
    for name, chosen in sorted(groups.items()):
        count, *figures = measure(reader, chosen)
        print(f"{name:22}{count:8}", *(f"{each:7.3f}" for each in figures))


def rated_texts(data: Path) -> dict[str, list[tuple[str, str, float]]]:
    """For each kind of thing: its name, a review, and the stars."""
    ratings = {r["hotel"]: float(r["overall"]) for r in examples.rows(data / "hotel-ratings.csv")}
    hotels = (row for path in sorted(data.glob("hotels/*.csv.gz")) for row in examples.rows(path))
    return {
        "hotels": [
            (row["hotel"], f"{row['title']}\n{row['review']}", ratings[row["hotel"]])
            for row in hotels
            if row["hotel"] in ratings
        ],
        "clothes": [
            (row["Clothing ID"], f"{row['Title']}\n{row['Review Text']}", float(row["Rating"]))
            for row in examples.rows(data / "opinions" / "clothing.csv.gz")
        ],
        "apps": [
            (row["app"], row["review"], float(row["stars"]))
            for row in examples.rows(data / "exports" / "play-39-apps.csv.gz")
        ],
    }


def print_ranks(reader: Reader, data: Path) -> None:
    for kind, reviews in rated_texts(data).items():
        found = defaultdict(list)
        for name, text, stars in reviews:
            if (approval := reader.read([(text, NO_HEADING)]).approval) is not None:
                found[name].append((approval, stars))
        means = np.array([np.mean(each, 0) for each in found.values() if len(each) >= 10])
        correlation = spearmanr(means).statistic
        print(f"{len(means)} {kind}: mean approval against mean stars, Spearman {correlation:.3f}")
