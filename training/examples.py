"""Reads every source into one form: a text, and marks that say what its parts express."""

import csv
import gzip
import itertools
import json
import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import regex
from native import ROOT
from tongues import language_of

TEXTS = ROOT / "training" / "texts"
NO_HEADING, PROS, CONS = range(3)
SIGNS = {"positive": 1, "negative": -1, "neutral": 0, "+": 1, "-": -1, "0": 0}
WORD_GRADES = {"++": 2, "+": 1, "0": 0, "thing": 0, "-": -1, "--": -2}

UNFITTED_CITIES = ("london", "montreal")  # Their hotels' stars test the ranking.
LEAST_TARGET_COUNT = 10
STAY_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "pl", "ru", "zh", "ja", "ko", "id", "vi")
CHINESE_SHARE = 10  # One in so many is used, as there are twenty times as many as of any other.
ENGLISH = regex.compile(r"(?i)\b(the|and|very|great|good|nice|place|stay|this|with)\b")

SENTENCE_END = regex.compile(r"(?<=[.!?।])\s+|(?<=[。！？])(?![。！？])|\s*\n\s*")
MARKED_THING = regex.compile(r"\[([-+0])([^\]]+)\]")
SAYS_NOTHING = regex.compile(
    r"(?i)\W*(none|nothing|n/?a|nil|not any"
    r"|no (cons|complaints?|problems?|negatives?)( so far| yet)?"
    r"|(i )?(can'?t|cannot|couldn'?t|haven'?t|have not) (think of|find|found) (any|one)\w*)\b"
    r"(?!.*\b(but|except|works?|other than)\b)"
)


class Mark(NamedTuple):
    """What some bytes of a text express. Each of the three is a chance, and has a weight."""

    begin: int
    end: int
    is_thing: bool
    praise: float = 0.5
    praise_weight: float = 0
    view: float = 1
    view_weight: float = 0
    strength: float = 0.75
    strength_weight: float = 0

    @property
    def sign(self) -> int | None:
        """None unless it is clearly praise, a complaint or neither."""
        if self.view < 0.3:
            return 0
        if self.view > 0.7 and self.praise_weight > 0 and abs(self.praise - 0.5) > 0.3:
            return 1 if self.praise > 0.5 else -1
        return None


@dataclass
class Example:
    source: str
    language: str
    text: str
    whole: Mark
    parts: list[Mark] = field(default_factory=list)
    heading: int = NO_HEADING
    is_check: bool = False  # Never fitted.
    stars: float | None = None  # Of the review that it comes from, from 0 to 1.


def mark(sign: int, weight: float = 1, begin: int = 0, end: int = 1 << 20) -> Mark:
    return Mark(begin, end, False, (sign + 1) / 2, weight * abs(sign), abs(sign), weight)


def graded(grade: float, weight: float = 1) -> Mark:
    """A grade runs from -2 to 2, as stars do from 1 to 5."""
    if grade == 0:
        return mark(0, weight)
    strength = min(0.97, 0.15 + 0.4 * abs(grade))
    return mark(1 if grade > 0 else -1, weight)._replace(strength=strength, strength_weight=weight)


def part(text: str, begin: int, end: int, sign: int, weight: float, is_thing: bool) -> Mark:
    span = len(text[:begin].encode()), len(text[:end].encode())
    return mark(sign, weight, *span)._replace(is_thing=is_thing)


def one_in(count: int, key: str) -> bool:
    return zlib.crc32(key.encode()) % count == 0


def tidy(text: str) -> str:
    """Some sets put spaces round punctuation. The model must not tell them apart by that."""
    text = regex.sub(r" (?=[.,!?;:)%]|n't\b|'s\b)|(?<=[($]) ", "", text.strip())
    return str(regex.sub(r"(?<=\d)\. (?=\d)", ".", text))


def sentences(text: str) -> list[str]:
    return [each for each in SENTENCE_END.split(text) if regex.search(r"\w", each)]


def rows(path: Path) -> Iterator[dict[str, Any]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", newline="") as file:
        yield from map(json.loads, file) if ".jsonl" in path.name else csv.DictReader(file)


def find(words: str | None, text: str) -> tuple[int, int] | None:
    if not words:
        return None
    words, lowered = tidy(words).lower(), text.lower()
    at = lowered.find(words)
    while at > 0 and lowered[at - 1].isalpha():
        at = lowered.find(words, at + 1)
    return (at, at + len(words)) if at >= 0 else None


def by_sentence(path: Path, language: str) -> Iterator[Example]:
    """Reviews whose opinions each give a phrase. An opinion goes to the sentence that has it."""
    source = path.name.partition(".")[0]
    targets = Counter((each["target"] or "").lower() for r in rows(path) for each in r["opinions"])
    for row in rows(path):
        texts = sentences(tidy(row["text"]))
        found: list[list[Mark]] = [[] for _ in texts]
        is_complete = True
        for opinion in row["opinions"]:
            places = [at for at, text in enumerate(texts) if find(opinion["phrase"], text)]
            places = [at for at in places if find(opinion["target"], texts[at])] or places
            if not places or opinion["polarity"] not in SIGNS:
                is_complete = False
                continue
            sign = SIGNS[opinion["polarity"]]
            for at in places:
                for key, weight in (("phrase", 0.4), ("target", 1.0)):
                    if span := find(opinion[key], texts[at]):
                        weight *= 1 if sign else 0.3
                        found[at].append(part(texts[at], *span, sign, weight, key == "target"))
        for text, marks in zip(texts, found, strict=True):
            if marks or is_complete:
                # An opinion that is only implied often went unlabelled.
                whole = mark_of_all(marks) if marks else mark(0, 0.5)
                marks += mere_mentions(text, marks, targets) if is_complete else []
                yield Example(source, language, text, whole, list(dict.fromkeys(marks)))


def mere_mentions(text: str, marks: list[Mark], targets: Counter[str]) -> list[Mark]:
    """Things that are often judged, but not here, as "room" is not in "we went up to our room"."""
    words = regex.finditer(r"\w{3,}", text)
    found = [w.span() for w in words if targets[w[0].lower()] >= LEAST_TARGET_COUNT]
    named = [part(text, begin, end, 0, 0.2 if marks else 0.5, True) for begin, end in found]
    return [
        each for each in named if all(m.end <= each.begin or each.end <= m.begin for m in marks)
    ]


def mark_of_all(marks: list[Mark]) -> Mark:
    sides = [each.praise for each in marks if each.view]
    if not sides:
        return mark(0, 0.3)
    praise = sum(sides) / len(sides)
    return mark(1)._replace(praise=praise, praise_weight=1 if praise in (0, 1) else 0.3)


def by_target(path: Path) -> Iterator[Example]:
    """Sentences whose opinions give only targets. Views of anything else went unlabelled."""
    source = path.name.partition(".")[0]
    for row in rows(path):
        text = tidy(row["text"])
        opinions = [
            (find(each["target"], text), SIGNS[each["polarity"]]) for each in row["opinions"]
        ]
        marks = [part(text, *at, sign, 1 if sign else 0.5, True) for at, sign in opinions if at]
        whole = mark_of_all([mark(sign) for _, sign in opinions])
        if source == "electronics":
            yield Example(source, "en", text, whole, marks, is_check=True)
        elif marks:
            whole = whole._replace(praise_weight=whole.praise_weight / 2, view_weight=whole.view)
            yield Example(source, "en", text, whole, marks)


def by_stars(stars: int, weight: float) -> Mark:
    if stars == 3:
        return mark(1, weight / 2)._replace(praise=0.4, strength=0.3, strength_weight=weight)
    return graded(stars - 3, weight)


def is_unfitted_garment(row: dict[str, Any]) -> bool:
    """Their stars test the ranking."""
    return int(row["Clothing ID"]) % 2 == 0


def rated(folder: Path) -> Iterator[Example]:
    for row in rows(folder / "cebab.csv.gz"):
        if row["stars"]:
            yield Example("cebab", "en", row["text"], by_stars(int(float(row["stars"])), 1))
    for row in itertools.filterfalse(is_unfitted_garment, rows(folder / "clothing.csv.gz")):
        stars = int(row["Rating"])
        if row["Title"]:
            yield Example("clothing-titles", "en", row["Title"], by_stars(stars, 0.5))
        if row["Review Text"] and (stars < 3 or one_in(6, row["Review Text"])):
            yield Example("clothing", "en", row["Review Text"], by_stars(stars, 1))
    for row in rows(folder.parent / "exports" / "play-39-apps.csv.gz"):
        if row["review"].isascii():
            yield Example("play", "en", row["review"], by_stars(int(row["stars"]), 0.7))
    for row in rows(folder / "sentences.csv.gz"):
        text, sign = tidy(row["text"]), SIGNS[row["polarity"]]
        yield Example(row["source"], row["language"], text, mark(sign))


def pros_and_cons(folder: Path) -> Iterator[Example]:
    for row in rows(folder / "pros-cons.csv.gz"):
        sign, heading = (1, PROS) if row["side"] == "pro" else (-1, CONS)
        if SAYS_NOTHING.match(row["text"]):
            sign = 0 if heading == CONS else -1
        yield Example("pros-cons", "en", row["text"], mark(sign), heading=heading)


def liked_and_disliked(folder: Path) -> Iterator[Example]:
    """Each sentence takes its column's side, until the teacher has been asked."""
    for source in ("maide-real", "maide-generated"):
        for row in rows(folder / f"{source}.csv.gz"):
            is_check = source == "maide-real" and one_in(10, row["hotel"])
            stars = (float(row["score"]) - 1) / 9
            for column, sign, heading in (("liked", 1, PROS), ("disliked", -1, CONS)):
                for text in sentences(row[column]) if row[column] != "nan" else []:
                    yield Example(
                        source, row["language"], text, mark(sign), [], heading, is_check, stars
                    )


def stays(data: Path) -> Iterator[Example]:
    """Sentences of Airbnb reviews that are not in English. Only the teacher can label them."""
    for path in sorted(data.glob("exports/airbnb-*.csv.gz")):
        for row in rows(path):
            text = regex.sub(r"<br/>|\r", "\n", row["comments"])
            is_surplus = regex.match(r"\p{Han}{2}", text) and not one_in(CHINESE_SHARE, text)
            if len(text) < 20 or is_surplus or ENGLISH.search(text):
                continue
            language = language_of(text[:200])
            if language in STAY_LANGUAGES:
                for sentence in sentences(text):
                    yield Example("stays", language, sentence, mark(0, 0))


def labelled_lines(pattern: str) -> Iterator[tuple[str, str, str]]:
    """The language, label and text of each line of the made-up files."""
    for path in sorted(TEXTS.glob(pattern)):
        for line in path.read_text().splitlines():
            label, _, text = line.partition("\t")
            if text:
                yield path.name[:2], label, text


def made_up_sentences() -> Iterator[Example]:
    for language, label, marked in labelled_lines("??-sentences.txt"):
        text, marks = "", []
        pieces = MARKED_THING.split(marked)
        for before, sign, thing in zip(pieces[::3], pieces[1::3], pieces[2::3], strict=False):
            text += before + thing
            marks.append(part(text, len(text) - len(thing), len(text), SIGNS[sign], 1, True))
        text += pieces[-1]
        both = mark(1)._replace(praise=0.5, praise_weight=0.3)
        whole = mark(SIGNS[label]) if label in SIGNS else both
        yield Example("made-up", language, text, whole, marks)


def made_up_cons() -> Iterator[Example]:
    # Booking.com's exports have these in a column that the guest left empty.
    for text, heading in (("No Negative", CONS), ("No Positive", PROS)) * 3:
        yield Example("headed", "en", text, mark(0), heading=heading)
    for language, label, items in labelled_lines("??-cons.txt"):
        for item in items.split("|"):
            is_request = item[-1] in ".。"  # These are complaints under no heading too.
            heading = NO_HEADING if is_request and label == "-" else CONS
            yield Example("headed", language, item, graded(SIGNS[label]), heading=heading)


def listed_words(data: Path) -> Iterator[Example]:
    for language, label, items in labelled_lines("??-words.txt"):
        for item in filter(None, items.split("|")):
            source = "nouns" if label == "thing" else "words"
            yield Example(source, language, item, graded(WORD_GRADES[label]))
    for path in sorted(ROOT.glob("lexicons/opinions-terms/*.txt")):
        text = regex.sub(r"(?m)^#.*", "", path.read_text())
        for guess, terms in regex.findall(r"(?m)^\[(-?[\d.]+)[^\]]*\]([^\[]*)", text):
            for term in regex.split(r"\s*,\s*|\n", terms.strip()):
                choices = [each.split("|") for each in regex.split(r"[{}]", term)]
                for words in itertools.islice(itertools.product(*choices), 12):
                    if (phrase := " ".join("".join(words).split())) and abs(float(guess)) >= 0.8:
                        yield Example("terms", "en", phrase, graded(float(guess) / 1.15))
    for line in (data / "lexicons" / "afinn-en.txt").read_text().splitlines():
        term, points = line.rsplit("\t", 1)
        if abs(int(points)) >= 2:
            yield Example("afinn", "en", term, graded(int(points) / 2, 0.5)._replace(view_weight=0))


def load(data: Path) -> list[Example]:
    folder = data / "opinions"
    examples = [*rated(folder), *pros_and_cons(folder), *liked_and_disliked(folder), *stays(data)]
    for path in [*sorted(folder.glob("roast-*")), folder / "dmaste.jsonl.gz"]:
        examples += by_sentence(path, "hi" if "hindi" in path.name else "en")
    for name in ("mams", "apps", "electronics"):
        examples += by_target(folder / f"{name}.jsonl.gz")
    return examples


def made_up(data: Path) -> list[Example]:
    return [*made_up_sentences(), *made_up_cons(), *listed_words(data)]
