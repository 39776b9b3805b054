"""Reads the labelled data as short texts, each with a sign: 1, -1, or 0 for no opinion."""

import csv
import gzip
import itertools
import json
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

ROAST_DOMAINS = ["hotels", "food", "phones", "courses"]
SIGNS = {"positive": 1, "negative": -1, "neutral": 0}


class Labelled(NamedTuple):
    text: str
    sign: int


class Sentence(NamedTuple):
    text: str
    opinions: list[tuple[str | None, int]]  # Each is a target, if it has one, and a sign.

    @property
    def signs(self) -> set[int]:
        return {sign for _, sign in self.opinions} - {0}


def choices_of(pattern: str) -> Iterator[str]:
    """Expands each {a|b|} in the sources of the lists."""
    parts = [part.split("|") for part in re.split(r"[{}]", pattern)]
    return (" ".join("".join(choice).split()) for choice in itertools.product(*parts))


def _json_lines(path: Path) -> Iterator[dict[str, Any]]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)


def rows_of(path: Path, separator: str = ",") -> Iterator[dict[str, str]]:
    opener: Any = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rt", encoding="utf-8", errors="replace", newline="") as file:
        yield from csv.DictReader(file, delimiter=separator)


def roast(data: Path, domain: str, parts: str = "train dev test") -> list[Sentence]:
    """ROAST labels whole reviews. An opinion goes to the sentences that hold its phrase."""
    sentences = []
    for review in _json_lines(data / f"opinions/roast-{domain}.jsonl.gz"):
        if review["part"] not in parts.split():
            continue
        own = [Sentence(text, []) for text in re.split(r"(?<=[.!?]) (?![.!?\d])", review["text"])]
        all_placed = True
        for opinion in review["opinions"]:
            phrase, target = opinion["phrase"], opinion["target"]
            places = [one for one in own if phrase and f" {phrase} " in f" {one.text} "]
            places = [one for one in places if target and target in one.text] or places
            if not places or opinion["polarity"] not in SIGNS:
                all_placed = False
                continue
            for one in places:
                named = target if target and target in one.text else None
                one.opinions.append((named, SIGNS[opinion["polarity"]]))
        sentences += [one for one in own if one.opinions or (all_placed and len(one.text) > 20)]
    return sentences


def electronics(data: Path) -> list[Sentence]:
    """For testing only."""
    return [
        Sentence(
            line["text"], [(one["target"], SIGNS[one["polarity"]]) for one in line["opinions"]]
        )
        for line in _json_lines(data / "opinions/electronics.jsonl.gz")
    ]


def one_sided(sentences: list[Sentence]) -> list[Labelled]:
    """Leaves out the sentences that both praise and complain."""
    return [Labelled(one.text, sum(one.signs)) for one in sentences if len(one.signs) < 2]


def by_target(sentences: list[Sentence]) -> dict[str, list[tuple[Labelled, bool]]]:
    """For each thing: the sentences that name it and take one side on it, and whether they take
    the other side on something else."""
    targets = defaultdict(list)
    for one in sentences:
        for target in sorted({target for target, _ in one.opinions if target}):
            signs = {sign for other, sign in one.opinions if other == target} - {0}
            name = " ".join(re.findall(r"\w+", target.lower()))
            if len(signs) == 1 and name and target.lower() in one.text.lower():
                targets[name].append((Labelled(one.text, signs.pop()), len(one.signs) == 2))
    return targets


def pros_and_cons(data: Path) -> list[Labelled]:
    rows = rows_of(data / "opinions/pros-cons.csv.gz")
    return [Labelled(row["text"], 1 if row["side"] == "pro" else -1) for row in rows]


def booking(data: Path) -> list[Labelled]:
    """What guests wrote under "liked" and "disliked"."""
    texts = []
    for row in rows_of(data / "exports/booking-semicolons.csv", ";"):
        texts += [Labelled(row["Positive_Review"], 1), Labelled(row["Negative_Review"], -1)]
    for row in rows_of(data / "exports/booking-edited.csv.gz"):
        texts.append(Labelled(row["Review"], 1 if row["Sentiment"] == "1" else -1))
    # "Nothing" under "disliked" is no complaint.
    filler = re.compile(r"\s*(no (negative|positive)|nothing|none|n a|all good|everything)\b", re.I)
    return [one for one in dict.fromkeys(texts) if one.text.strip() and not filler.match(one.text)]


def clothing(data: Path) -> list[Labelled]:
    """The titles and the texts of reviews with five stars, or with one or two."""
    signs = {"1": -1, "2": -1, "5": 1}
    return [
        Labelled(row[column], signs[row["Rating"]])
        for row in rows_of(data / "opinions/clothing.csv.gz")
        for column in ("Title", "Review Text")
        if row["Rating"] in signs and row[column]
    ]
