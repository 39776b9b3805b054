"""Measures the integer model, through the product's own code, on text that it was not fitted to."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import regex
from native import Reader
from scipy.stats import spearmanr

import examples
from examples import NO_HEADING, PROS, UNFITTED_CITIES, Example, mark, part

UNLABELLED = ("maide-generated", "stays")  # No person labelled these.

SHORT_BYTES = 110

Pairs = list[tuple[int, int]]  # The right sign, and the reader's.


def is_clear(example: Example) -> bool:
    """A column tells a sentence's side well enough only if the score agrees with it."""
    if example.stars is None:
        return example.whole.sign is not None or bool(example.parts)
    agrees = example.stars > 0.8 if example.heading == PROS else example.stars < 0.5
    return agrees and len(example.text.encode()) >= 20


def with_things(checks: list[Example], made_up: list[Example]) -> Iterator[Example]:
    """No things are labelled outside English. So a listed noun in a short sentence is given that
    sentence's side, and a mixed sentence is two of those with a comma between."""
    for language in sorted({each.language for each in checks} - {"en"}):
        nouns = [e.text for e in made_up if e.source == "nouns" and e.language == language]
        noun = regex.compile(
            r"(?i)\L<nouns>" if language == "zh" else r"(?i)\b\L<nouns>\b", nouns=nouns
        )
        sides: dict[int | None, list[tuple[str, tuple[int, int]]]] = defaultdict(list)
        for each in filter(is_clear, checks) if nouns else ():
            is_chosen = each.language == language and each.source == "maide-real"
            if (
                is_chosen
                and len(each.text.encode()) < SHORT_BYTES
                and (found := noun.search(each.text))
            ):
                sides[each.whole.sign].append((each.text.rstrip(".!。！ "), found.span()))
        for at, pair in enumerate(zip(sides[1], sides[-1], strict=False)):
            joined, marks = "", []
            for (text, (begin, end)), sign in list(zip(pair, (1, -1), strict=True))[
                :: 1 if at % 2 else -1
            ]:
                thing = part(text, begin, end, sign, 1, True)
                yield Example("maide-things", language, text, mark(sign), [thing])
                joined += ", " if joined else ""
                marks.append(
                    part(joined + text, len(joined) + begin, len(joined) + end, sign, 1, True)
                )
                joined += text
            yield Example("maide-joined", language, joined, mark(1)._replace(praise=0.5), marks)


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
        # A thing that is labelled with two sides at once has no right answer.
        sides = Counter(each[:2] for each in example.parts if each.is_thing)
        marks = sorted(each for each in example.parts if each.is_thing and sides[each[:2]] == 1)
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
    views = [share(found != 0 for sign, found in each if sign == 0) for each in (texts, things)]
    return [len(chosen), accuracy(texts), accuracy(things), accuracy(mixed), *views, share(told)]


def grouped(checks: list[Example]) -> dict[str, list[Example]]:
    groups: dict[str, list[Example]] = defaultdict(list)
    for example in filter(is_clear, checks):
        groups[f"{example.source} {example.language}"].append(example)
        if example.source.startswith("maide") and example.language != "en":
            groups[f"{example.source} not en"].append(example)
    return dict(sorted(groups.items()))


def print_sentences(reader: Reader, checks: list[Example]) -> None:
    print(f"{'':22}   texts   sides  things   mixed neutral  merely language")
    for name, chosen in grouped(checks).items():
        count, *figures = measure(reader, chosen)
        print(f"{name:22}{count:8}", *(f"{each:7.3f}" for each in figures))


def rated_texts(data: Path) -> dict[str, list[tuple[str, str, float]]]:
    """For each kind of thing: its name, a review, and the stars."""
    ratings = {r["hotel"]: float(r["overall"]) for r in examples.rows(data / "hotel-ratings.csv")}
    texts = {
        f"hotels in {city}": [
            (row["hotel"], f"{row['title']}\n{row['review']}", ratings[row["hotel"]])
            for row in examples.rows(data / "hotels" / f"{city}.csv.gz")
            if row["hotel"] in ratings
        ]
        for city in UNFITTED_CITIES
    }
    texts["clothes"] = [
        (row["Clothing ID"], f"{row['Title']}\n{row['Review Text']}", float(row["Rating"]))
        for row in examples.rows(data / "opinions" / "clothing.csv.gz")
        if examples.is_unfitted_garment(row)
    ]
    texts["apps"] = [
        (row["app"], row["review"], float(row["stars"]))
        for row in examples.rows(data / "exports" / "play-39-apps.csv.gz")
    ]
    texts["made-up restaurants"] = list(restaurants(data))
    return texts


def restaurants(data: Path) -> Iterator[tuple[str, str, float]]:
    """CEBaB names no restaurants, so its reviews are dealt to some whose means are 2.5 to 4.5."""
    rows = [row for row in examples.rows(data / "opinions" / "cebab.csv.gz") if row["stars"]]
    stars = np.array([float(row["stars"]) for row in rows])
    generator = np.random.default_rng(0)
    for name, lean in enumerate(np.linspace(-0.2, 1.2, 200)):
        shares = np.exp(lean * stars)
        for at in generator.choice(len(rows), 40, p=shares / shares.sum()):
            yield str(name), rows[at]["text"], stars[at]


def print_ranks(reader: Reader, data: Path) -> None:
    for kind, reviews in rated_texts(data).items():
        found = defaultdict(list)
        for name, text, stars in reviews:
            if (approval := reader.read([(text, NO_HEADING)]).approval) is not None:
                found[name].append((approval, stars))
        means = np.array([np.mean(each, 0) for each in found.values() if len(each) >= 10])
        correlation = spearmanr(means).statistic
        print(f"{len(means)} {kind}: mean approval against mean stars, Spearman {correlation:.3f}")
