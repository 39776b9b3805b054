"""Fills the made-up frames with listed words, so that what a denial does is learnt for them all."""

import random
from collections import defaultdict
from collections.abc import Iterator

import regex

from examples import CONS, NO_HEADING, PROS, SIGNS, Example, graded, labelled_lines, part

SLOT = regex.compile(r"(@|[*<>](?:\([^)]+\))?)")
# A phrase that has a denial of its own would be denied twice.
DENIAL = regex.compile(r"[不没沒無无]|な[いしく]|なかっ|ません|않|없|^안|^(không|chẳng|chưa) ")
# How often each frame is filled. Frames whose side depends on the word have the most to teach.
FILLINGS = {"=": 50, "!": 50, "+": 12, "-": 14, "0": 20, "wish": 25, "bare": 40}
# The headings that a frame may stand under, and its side there.
HEADED = {"wish": [(CONS, -1)], "bare": [(CONS, -1), (PROS, 1), (NO_HEADING, 0), (NO_HEADING, 0)]}
FAINT_GRADE = 0.6  # Of "not bad" and "not good".


def joints(kind: str) -> dict[str, list[str]]:
    """Each language's words for "but", or for "and"."""
    lines = labelled_lines("??-frames.txt")
    return {language: items.split("|") for language, label, items in lines if label == kind}


class Filler:
    def __init__(self, listed: list[Example]) -> None:
        self.random = random.Random(0)
        self.words: dict[tuple[str, int | None], list[str]] = defaultdict(list)
        for each in listed:
            is_word = each.text.count(" ") <= (each.language == "vi") and not DENIAL.search(
                each.text
            )
            if each.source == "nouns" or (each.source in ("words", "terms") and is_word):
                kind = None if each.source == "nouns" else each.whole.sign
                self.words[each.language, kind].append(each.text)

    def word(self, language: str, slot: str, sign: int) -> str:
        ending = slot[2:-1]
        words = self.words[language, {"@": None, "*": sign, ">": 1, "<": -1}[slot[0]]]
        fitting = [word for word in words if word.endswith(ending)] if ending else words
        return self.random.choice(fitting).removesuffix(ending) if fitting else ""

    def fill(self, language: str, label: str, frame: str) -> Iterator[Example]:
        word_sign = self.random.choice((1, -1))
        if label in HEADED:
            heading, sign = self.random.choice(HEADED[label])
        else:
            heading, sign = NO_HEADING, ({"=": word_sign, "!": -word_sign} | SIGNS)[label]
        text, things = "", []
        for piece in filter(None, SLOT.split(frame)):
            filled = self.word(language, piece, word_sign) if SLOT.fullmatch(piece) else piece
            if not filled:
                return
            text += filled
            if piece == "@":
                things.append(part(text, len(text) - len(filled), len(text), sign, 0.7, True))
        whole = graded(sign * FAINT_GRADE) if label == "!" else graded(sign)
        whole = whole._replace(strength_weight=0.3 * (label == "!"))
        yield Example("frames", language, text, whole, things, heading)


def filled(listed: list[Example]) -> Iterator[Example]:
    filler = Filler(listed)
    for language, label, frames in labelled_lines("??-frames.txt"):
        for frame in frames.split("|") * FILLINGS.get(label, 0):
            yield from filler.fill(language, label, frame)
