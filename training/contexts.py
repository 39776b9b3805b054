"""Labels the sentences of whole reviews by a first draft of the reader, and by their stars.

A sentence that the draft cannot place is likely a complaint if it stands among complaints. And
praise that is found mostly in the best reviews is strong praise.
"""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
from lessons import logistic, weighed
from native import Array

import examples
from examples import UNFITTED_CITIES, Example, is_unfitted_garment, mark, one_in, sentences

Draft = Callable[[list[Example]], Array]  # The logits of praise, a view and strength.

# The chances of praise, a complaint and neither in a sentence of the worst review, and of the best.
WORST_CHANCES, BEST_CHANCES = np.array([0.09, 0.60, 0.31]), np.array([0.62, 0.08, 0.30])
# The shares of hotel reviews, from the worst up, at which one to five stars are reached.
STAR_QUANTILES = (0.05, 0.15, 0.27, 0.5, 0.8)
HOTEL_MEAN_WEIGHT = 0.35
MOST_SENTENCES = 10
LONGEST_SENTENCE = 220


def as_examples(source: str, title: str, text: str) -> list[Example]:
    chosen = [each for each in sentences(f"{title}\n{text}") if len(each) <= LONGEST_SENTENCE]
    return [Example(source, "en", each, mark(0, 0)) for each in chosen[:MOST_SENTENCES]]


def hotel_reviews(data: Path) -> Iterator[tuple[list[Example], float]]:
    """With the hotel's mean stars, as the reviews have none of their own."""
    means = {r["hotel"]: float(r["overall"]) for r in examples.rows(data / "hotel-ratings.csv")}
    for path in sorted(data.glob("hotels/*.csv.gz")):
        for row in examples.rows(path) if not path.name.startswith(UNFITTED_CITIES) else ():
            mean = means.get(row["hotel"])
            if mean and (mean < 3.7 or one_in(3, row["review"])):
                review = as_examples("hotels", row["title"], row["review"])
                if len(review) >= 4:
                    yield review, mean


def garment_reviews(data: Path) -> Iterator[tuple[list[Example], float]]:
    for row in examples.rows(data / "opinions" / "clothing.csv.gz"):
        if not is_unfitted_garment(row) and (row["Rating"] != "5" or one_in(2, row["Review Text"])):
            yield as_examples("garments", row["Title"], row["Review Text"]), float(row["Rating"])


def guessed_stars(chances: Array, sizes: list[int], hotel_means: Array) -> Array:
    """From 0 to 1, for each sentence, by its hotel and by the other sentences of its review."""
    praise, view, strength = chances.T
    reviews = np.repeat(np.arange(len(sizes)), sizes)

    def of_the_others(values: Array) -> Array:
        return np.asarray(np.bincount(reviews, values)[reviews] - values)

    lean = of_the_others((2 * praise - 1) * view * strength) / (of_the_others(view) + 0.5)
    order = (lean + HOTEL_MEAN_WEIGHT * hotel_means).argsort().argsort() / len(lean)
    return np.asarray(np.interp(order, STAR_QUANTILES, np.linspace(0, 1, 5)))


def labelled(draft: Draft, data: Path) -> list[Example]:
    found = []
    for source in (hotel_reviews, garment_reviews):
        reviews, ratings = zip(*source(data), strict=True)
        chosen = [each for review in reviews for each in review]
        sizes = list(map(len, reviews))
        chances, rated = logistic(draft(chosen)), np.repeat(ratings, sizes)
        stars = guessed_stars(chances, sizes, rated) if source is hotel_reviews else (rated - 1) / 4
        for each, (praise, view, _), star in zip(chosen, chances, stars.tolist(), strict=True):
            there = WORST_CHANCES + star * (BEST_CHANCES - WORST_CHANCES)
            each.whole = weighed(praise, view, tuple(there), star)
        found += chosen
    return found
