#!/usr/bin/env python3
"""Prints profanity-languages.csv, from profanity-languages.txt. It needs no data."""

import csv
import re
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from labelled import choices_of

HERE = Path(__file__).resolve().parent
# Without its accents, a shorter word is likely to be another. In Vietnamese, any word is.
SHORTEST_WITHOUT_ACCENTS = 6
TYPED_WITHOUT_ACCENTS = {"de", "es", "fr", "it", "nl", "pl", "pt", "tr"}
UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue"})


def spellings(term: str, language: str) -> Iterator[str]:
    yield term
    if language == "de":
        yield term.translate(UMLAUTS)
    elif language in TYPED_WITHOUT_ACCENTS and len(term) >= SHORTEST_WITHOUT_ACCENTS:
        letters = unicodedata.normalize("NFD", term.replace("ł", "l"))
        yield "".join(letter for letter in letters if not unicodedata.combining(letter))


def rows() -> Iterator[tuple[str, str, str]]:
    text = (HERE / "profanity-languages.txt").read_text(encoding="utf-8")
    for line in re.sub(r"\n +", " ", text).splitlines():
        if line.startswith("["):
            language = line.strip("[]")
        elif line and not line.startswith("#"):
            heading, terms = line.split(": ")
            category, _, action = heading.rpartition(", ")
            for written in terms.split(", "):
                for term in choices_of(written):
                    for spelling in spellings(term.replace("' ", "'"), language):
                        yield spelling, category, action


if __name__ == "__main__":
    csv.writer(sys.stdout, lineterminator="\n").writerows(dict.fromkeys(rows()))
