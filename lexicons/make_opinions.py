#!/usr/bin/env python3
"""Prints the opinions lexicon: the terms of opinions-terms/, weighed by the labelled data.

A logistic regression moves each guessed weight towards what the labels show, without changing its
sign. Terms that end up below LEAST_WEIGHT are dropped.

Needs SciPy and the plaudit package, whose matcher counts the hits.
"""

import argparse
import itertools
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import labelled
import numpy as np
import numpy.typing as npt
import plaudit
from labelled import Labelled
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

TERMS = Path(__file__).resolve().parent / "opinions-terms"
SECTION = re.compile(r"\[([-\d.]*)(?:,? ?not ([-\d.]+))?(?:, (kept|fixed))?\]([^[]*)")
NOT = "[not] "
# The guesses for a denied term, if its section gives none. "Not bad" is milder than "not good".
DENIED_PRAISE = -1.4
DENIED_COMPLAINT = 0.8

PRIOR_STRENGTH = 12.0  # In texts: how much evidence it takes to move a weight from its guess.
NEUTRAL_PULL = 0.3  # What a text with no opinion counts for, beside one that has.
LEAST_WEIGHT = 0.3  # A term that ends up weaker says too little, and is dropped.
MOST_WEIGHT = 3.0


class Guess(NamedTuple):
    weight: float
    hold: str  # "kept" if the data may not drop it, and "fixed" if they may not move it.

    def bounds(self) -> list[float]:
        if self.hold == "fixed":
            return [self.weight, self.weight]
        sign = (self.weight > 0) - (self.weight < 0)
        return sorted([sign * LEAST_WEIGHT * bool(self.hold), sign * MOST_WEIGHT])


Guesses = dict[str, Guess]
Weights = dict[str, float]
Vector = npt.NDArray[np.float64]


def spellings(pattern: str) -> Iterator[str]:
    """Expands {a|b}, and also writes each "n't" in full."""
    for term in labelled.choices_of(pattern):
        yield term
        if "n't" in term:
            in_full = term.replace("can't", "can not").replace("won't", "will not")
            yield in_full.replace("n't", " not")
            if "can't" in term:
                yield term.replace("can't", "cannot")


def read_guesses() -> Guesses:
    guesses: Guesses = {}
    for path in sorted(TERMS.glob("*.txt")):
        text = re.sub(r"#.*", "", path.read_text(encoding="utf-8"))
        for plain, denied, hold, patterns in SECTION.findall(text):
            for term in itertools.chain(*map(spellings, patterns.split(","))):
                if not plain:
                    guesses[NOT + term] = Guess(float(denied), hold)
                    continue
                if term in guesses:
                    sys.exit(f'{path}: "{term}" is given twice')
                guesses[term] = Guess(float(plain), hold)
                usual = DENIED_PRAISE if float(plain) > 0 else DENIED_COMPLAINT
                guesses.setdefault(NOT + term, Guess(float(denied or usual), hold or "kept"))
    return guesses


def training_sets(data: Path, without: str | None = None) -> list[tuple[list[Labelled], float]]:
    """Each source, with what one of its texts counts for."""
    sets = [
        (labelled.one_sided(labelled.roast(data, domain)), 1.0)
        for domain in labelled.ROAST_DOMAINS
        if domain != without
    ]
    return sets + [
        (labelled.pros_and_cons(data), 0.07),
        (labelled.booking(data), 0.3),
        (labelled.clothing(data), 0.1),
    ]


def count_hits(weights: Weights, texts: list[Labelled]) -> csr_matrix:
    """A row for each text. Long texts are scaled down, since their label says less of each hit."""
    lexicon = plaudit.Lexicon(weights)
    columns = {term: column for column, term in enumerate(weights)}
    rows, terms, values = [], [], []
    for row, one in enumerate(texts):
        hits = lexicon.hits(one.text)
        for hit in hits:
            rows.append(row)
            terms.append(columns[NOT + hit.term if hit.negated else hit.term])
            values.append(min(1, (3 / len(hits)) ** 0.5))
    return csr_matrix((values, (rows, terms)), shape=(len(texts), len(columns)))


def importance(texts: list[Labelled]) -> Vector:
    """Makes a source's complaints count for as much as its praise."""
    counts = Counter(one.sign for one in texts)
    each_side = (counts[1] + counts[-1]) / 2
    return np.array([each_side / counts[one.sign] if one.sign else NEUTRAL_PULL for one in texts])


def fit_once(guesses: Guesses, sets: list[tuple[list[Labelled], float]]) -> Weights:
    """Logistic regression, pulled towards the guesses and held to their signs. A text with no
    opinion is half praise and half complaint."""
    texts = [one for source, _ in sets for one in source]
    hits = count_hits({row: guess.weight for row, guess in guesses.items()}, texts)
    targets = np.array([(one.sign + 1) / 2 for one in texts])
    shares = np.concatenate([importance(source) * share for source, share in sets])
    prior = np.array([guess.weight for guess in guesses.values()])

    def loss(weights: Vector) -> tuple[float, Vector]:
        sums, moves = hits @ weights, weights - prior
        value = (
            shares @ (np.logaddexp(0, sums) - targets * sums) + PRIOR_STRENGTH * moves @ moves / 2
        )
        return value, hits.T @ (shares * (expit(sums) - targets)) + PRIOR_STRENGTH * moves

    bounds = [guess.bounds() for guess in guesses.values()]
    found = minimize(loss, prior, jac=True, bounds=bounds, method="L-BFGS-B", tol=1e-12)
    return {
        term: round(float(weight), 1) + 0 for term, weight in zip(guesses, found.x, strict=True)
    }


def fit(guesses: Guesses, sets: list[tuple[list[Labelled], float]]) -> Weights:
    """Fits twice, since dropping a term gives its words to others."""
    first = fit_once(guesses, sets)

    kept = {row for row, guess in guesses.items() if abs(first[row]) >= LEAST_WEIGHT or guess.hold}
    # The "[not]" row of a dropped term stays only if the data bear it out.
    for row in guesses.keys() - kept:
        if NOT + row in kept and abs(first[NOT + row]) <= abs(guesses[NOT + row].weight):
            kept.remove(NOT + row)
    # An exception stays if it has something to shield.
    opinions = plaudit.Lexicon({row: first[row] for row in sorted(kept) if first[row]})
    for row, guess in guesses.items():
        if guess.weight == 0 and not row.startswith(NOT) and opinions.hits(f"{row}. not {row}"):
            kept |= {row, NOT + row}
    held = {row: Guess(weight, hold or "kept") for row, (weight, hold) in guesses.items()}
    return fit_once({row: guess for row, guess in held.items() if row in kept}, sets)


def as_csv(weights: Weights) -> str:
    rows = sorted(weights, key=lambda row: (row.removeprefix(NOT), row.startswith(NOT)))
    return "term,weight,category\n" + "".join(f"{row},{weights[row]:g},\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that README.md describes")
    data = parser.parse_args().data
    sys.stdout.buffer.write(as_csv(fit(read_guesses(), training_sets(data))).encode())


if __name__ == "__main__":
    main()
