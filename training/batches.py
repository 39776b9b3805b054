"""Cuts the examples into tokens, and deals them out in batches, differently each time."""

import itertools
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import NamedTuple

import native
import numpy as np
import torch
from frames import joints
from native import Array
from tongues import LANGUAGES, LATIN_LANGUAGES, SIXTEEN
from vocabulary import GRADE_FEATURE, MEANING_FEATURES, SIDE_FEATURE, VIEW_FEATURE, WORD_SOURCES

from examples import CONS, NO_HEADING, PROS, Example

BATCH_TOKENS = 4096
# How often an example of each source is dealt, beside those of the others, which have 1.
RATES = {"made-up": 5, "words": 1.5, "nouns": 1.5, "headed": 12, "terms": 1, "afinn": 0.5}
RATES |= {"clothing": 0.25, "clothing-titles": 0.4, "pros-cons": 0.6, "cebab": 0.8, "mams": 1.5}
RATES |= {"nsmc": 0.35, "smsa": 0.4, "hoasa": 0.5, "hanoi-hotels": 0.5, "wisesight": 0.08}
RATES |= {"roast-hindi": 0.2, "maide-generated": 0.7, "frames": 0.8, "play": 0.6}
RATES |= {"hotels": 0.35, "garments": 0.35}
FILLERS_EACH = 20_000
MOST_FILLER_COUNT = 20  # A token that the examples have more often is taught by them.
MOST_FILLER_VIEW = 0.0
SWAP_CHOICES = 6
LEAST_LIKENESS, LIKENESS_SPREAD = 0.55, 0.15
MOST_SIDE_GAP = 2.2

SWAPPED_SHARE = 0.5  # Of examples, whose words are swapped for their like in another language.
JOINED_SHARE = 0.25  # Of short one-sided examples, which are joined to another.
FILLED_SHARE = 0.04  # Of tokens, after which a filler is put.
SHORT_TOKENS, BARE_TOKENS = 20, 5

BEGIN, END, IS_THING, PRAISE, PRAISE_WEIGHT, VIEW, VIEW_WEIGHT = range(7)


RowsOf = Callable[[str, str], list[int]]  # Of a text in a language.


class Cut(NamedTuple):
    rows: list[int]
    starts: list[int]  # Of its sentences after the first.
    marks: list[tuple[float, ...]]  # As Mark, but in tokens. The first is the whole text's.


@dataclass
class Item:
    cuts: tuple[Cut, Cut]  # With and without the rare words as tokens.
    language: str
    source: str
    heading: int
    sign: int | None
    rate: float


class Batch(NamedTuple):
    rows: torch.Tensor
    starts: torch.Tensor
    headings: torch.Tensor
    marks: torch.Tensor


def cut(example: Example, reader: native.Reader, homographs: int) -> Cut:
    rows, begins, ends, starts = reader.tokenize(example.text).T.tolist()
    if example.language in LATIN_LANGUAGES:
        rows = [row + homographs if row < homographs else row for row in rows]
    marks: list[tuple[float, ...]] = [(0, len(rows), *example.whole[2:])]
    for part in example.parts:
        first = sum(end <= part.begin for end in ends)
        last = sum(begin < part.end for begin in begins)
        if first < last:
            marks.append((first, last, *part[2:]))
    return Cut(rows, [at for at, is_first in enumerate(starts) if is_first and at], marks)


def make_items(fitted: list[Example], readers: list[native.Reader], homographs: int) -> list[Item]:
    items = []
    for each in fitted:
        whole, pieces = (cut(each, reader, homographs) for reader in readers)
        if whole.rows and pieces.rows and len(pieces.rows) < 200:
            cuts = whole, whole if pieces.rows == whole.rows else pieces
            rate = RATES.get(each.source, 1)
            items.append(
                Item(cuts, each.language, each.source, each.heading, each.whole.sign, rate)
            )
    # Neither a source's subject nor a language may itself become a sign of praise.
    for group_of, power in ((attrgetter("source"), 0.3), (attrgetter("language"), 0.5)):
        totals: dict[tuple[str, int | None], float] = defaultdict(lambda: 1.0)
        for item in items:
            totals[group_of(item), item.sign] += item.rate
        for item in items:
            if item.sign:
                lead = totals[group_of(item), item.sign] / totals[group_of(item), -item.sign]
                item.rate *= min(max(lead, 0.1), 10) ** -power
    return items


def plain_batches(cuts: list[Cut]) -> Iterator[Batch]:
    """For reading only: each text as it is, with one mark."""
    for first in range(0, len(cuts), BATCH_TOKENS // SHORT_TOKENS):
        some = cuts[first : first + BATCH_TOKENS // SHORT_TOKENS]
        rows = torch.tensor([row for each in some for row in each.rows or [0]])
        bounds = np.cumsum([0, *(len(each.rows) or 1 for each in some)]).tolist()
        starts = torch.zeros(len(rows), dtype=torch.bool)
        starts[
            [b + at for b, each in zip(bounds, some, strict=False) for at in (0, *each.starts)]
        ] = True
        marks = torch.tensor([(begin, end, 0) for begin, end in itertools.pairwise(bounds)])
        yield Batch(rows, starts, torch.zeros_like(rows), marks)


def find_swaps(features: Array, homographs: int, chances: Array, items: list[Item]) -> Array:
    """For each language and row, rows of that language that mean much the same, or else itself."""
    counts = Counter(row for item in items for row in item.cuts[0].rows)
    common = [row for row, _ in counts.most_common(20_000) if chances[row].any()]
    meanings = torch.nn.functional.normalize(torch.from_numpy(features[:, :MEANING_FEATURES]))
    sides = np.where(
        features[:, GRADE_FEATURE] != 0,
        2.5 * np.sign(features[:, GRADE_FEATURE]),
        features[:, SIDE_FEATURE],
    )
    rows = np.arange(len(meanings), dtype=np.int32)
    swaps = np.tile(rows[None, :, None], (len(SIXTEEN), 1, SWAP_CHOICES))
    for place, language in enumerate(SIXTEEN):
        own = np.flatnonzero(chances[:, LANGUAGES.index(language)] > 0.25)
        own_meanings = meanings[own]
        if language in LATIN_LANGUAGES:
            own = np.where(own < homographs, own + homographs, own)
        for some in np.array_split(np.array(common), 20):
            likeness, nearest = (meanings[some] @ own_meanings.T).topk(SWAP_CHOICES)
            is_like = (likeness > LEAST_LIKENESS) & (likeness > likeness[:, :1] - LIKENESS_SPREAD)
            found = own[nearest.numpy()]
            # To the teacher a word is much like its opposite.
            is_like &= torch.from_numpy(np.abs(sides[found] - sides[some, None]) < MOST_SIDE_GAP)
            first = found[np.arange(len(some)), is_like.int().argmax(1).numpy()]
            best = np.where(is_like.any(1), first, some)
            swaps[place, some] = np.where(is_like, found, best[:, None])
    return swaps


def find_fillers(features: Array, chances: Array, items: list[Item]) -> Array:
    """Rows that seem to take no view, and that the examples lack, each as often as it is likely.
    Real text is full of them, and the teacher's vector for a lone "im" may be much like "not"."""
    seen = np.fromiter((row for item in items for row in item.cuts[0].rows), int)
    is_filler = np.bincount(seen, minlength=len(chances)) < MOST_FILLER_COUNT
    is_filler &= features[:, VIEW_FEATURE] < MOST_FILLER_VIEW
    is_filler &= features[:, GRADE_FEATURE] == 0
    generator, fillers = np.random.default_rng(0), []
    for language in SIXTEEN:
        rows = np.flatnonzero(is_filler & (chances[:, LANGUAGES.index(language)] > 0.2))
        shares = 1 / (np.arange(len(rows)) + 300)  # Rows are in order of how common they are.
        fillers.append(generator.choice(rows, FILLERS_EACH, p=shares / shares.sum()))
    return np.concatenate(fillers)


class Dealer:
    def __init__(
        self, items: list[Item], swaps: Array, fillers: Array, features: Array, rows_of: RowsOf
    ) -> None:
        self.has_view = (
            (features[:, VIEW_FEATURE] > 0.3) | (features[:, GRADE_FEATURE] != 0)
        ).tolist()
        self.items, self.swaps, self.fillers = items, swaps, fillers
        self.random, self.generator = random.Random(0), np.random.default_rng(0)
        self.comma = rows_of("a,", "en")[1:]
        # The first word of each list is by far the commonest.
        self.joints = {
            (language, kind == "but"): [rows_of(word, language) for word in words + words[:1] * 4]
            for kind in ("but", "and")
            for language, words in joints(kind).items()
        }
        self.short: dict[tuple[str, int], list[Item]] = defaultdict(list)
        for item in items:
            if self.can_join(item):
                self.short[item.language, item.sign or 0] += [item] * max(1, round(item.rate))

    def needs_heading(self, item: Item) -> bool:
        """A wish, "nothing" or a bare "size and price" has its sense only under its heading."""
        if item.heading == NO_HEADING:
            return False
        rows = item.cuts[0].rows
        is_bare = len(rows) <= BARE_TOKENS and not any(self.has_view[row] for row in rows)
        return is_bare or item.sign == 0 or item.source in ("headed", "frames")

    def can_join(self, item: Item) -> bool:
        if self.needs_heading(item):
            return False
        whole = item.cuts[0]
        is_short = 2 <= len(whole.rows) <= SHORT_TOKENS and not whole.starts
        is_sentence = item.source not in (*WORD_SOURCES, "headed", "nsmc", "mams")
        return is_short and is_sentence and item.sign is not None and item.language in SIXTEEN

    def with_a_thing(self, item: Item) -> Cut:
        """In a short sentence of one side, any word is a thing of that side, if of any."""
        chosen = item.cuts[self.random.random() < 0.5]
        if item.sign is None or not 2 <= len(chosen.rows) <= 2 * SHORT_TOKENS:
            return chosen
        at = self.random.randrange(len(chosen.rows))
        weights = (0.4, 1, 0) if item.sign else (0, 0, 0.5)
        thing = (at, at + 1, 1, (item.sign + 1) / 2, *weights, *chosen.marks[0][-2:])
        return chosen._replace(marks=[*chosen.marks, thing])

    def joined(self, item: Item) -> Cut:
        """Two sentences as clauses of one, which teaches where an opinion stops."""
        sign = self.random.choice([-(item.sign or 1)] * 4 + [item.sign or -1, 0])
        other = self.random.choice(self.short[item.language, sign] or [item])
        first, second = self.with_a_thing(item), self.with_a_thing(other)
        is_contrast = (item.sign or 0) * (other.sign or 0) < 0
        rows = first.rows + (self.comma if self.random.random() < 0.65 else [])
        if self.random.random() < (0.55 if is_contrast else 0.3):
            rows += self.random.choice(self.joints[item.language, is_contrast])
        elif self.random.random() < 0.1:
            rows += self.random.choice(self.joints[item.language, False])
        moved = [(begin + len(rows), end + len(rows), *rest) for begin, end, *rest in second.marks]
        return Cut(rows + second.rows, [], first.marks + moved)

    def heading_for(self, item: Item, length: int) -> int:
        chance = self.random.random()
        if item.heading != NO_HEADING:
            return item.heading if chance < 0.35 or self.needs_heading(item) else NO_HEADING
        if item.sign and chance < 0.1:
            is_astray = chance < 0.025 and length > 3
            return PROS if (item.sign > 0) != is_astray else CONS
        return NO_HEADING

    def deal(self, item: Item) -> tuple[Cut, int]:
        if self.random.random() < JOINED_SHARE and self.can_join(item):
            return self.joined(item), NO_HEADING
        chosen = self.with_a_thing(item)
        if item.source == "nouns" and self.random.random() < 0.3:
            heading = self.random.choice((PROS, CONS))
            whole = (0, len(chosen.rows), 0, heading == PROS, 1, 1, 1, 0.6, 0.3)
            return chosen._replace(marks=[whole]), heading
        return chosen, self.heading_for(item, len(chosen.rows))

    def __iter__(self) -> Iterator[Batch]:
        rates = np.array([item.rate for item in self.items])
        rows: list[int] = []
        starts, settings, marks, offsets = [], [], [], []
        while True:
            times = (rates + self.generator.random(len(rates))).astype(int)
            for at in self.generator.permutation(np.repeat(np.arange(len(rates)), times)).tolist():
                chosen, heading = self.deal(self.items[at])
                is_swapped = self.random.random() < SWAPPED_SHARE
                language = self.random.randrange(len(SIXTEEN)) if is_swapped else -1
                starts += [len(rows) + start for start in (0, *chosen.starts)]
                settings.append((len(chosen.rows), heading, language))
                marks += chosen.marks
                offsets += [len(rows)] * len(chosen.marks)
                rows += chosen.rows
                if len(rows) >= BATCH_TOKENS:
                    yield self.batch(np.array(rows), starts, np.array(settings), marks, offsets)
                    rows, starts, settings, marks, offsets = [], [], [], [], []

    def batch(
        self,
        rows: Array,
        starts: list[int],
        settings: Array,
        marks: list[tuple[float, ...]],
        offsets: list[int],
    ) -> Batch:
        headings, languages = np.repeat(settings[:, 1:], settings[:, 0], 0).T
        is_swapped = (languages >= 0) & (self.generator.random(len(rows)) < 0.7)
        choices = self.generator.integers(SWAP_CHOICES, size=len(rows))
        rows = np.where(is_swapped, self.swaps[languages, rows, choices], rows)
        copies = 1 + (self.generator.random(len(rows)) < FILLED_SHARE)
        places = np.concatenate([[0], copies.cumsum()])
        filled = self.generator.choice(self.fillers, places[-1])
        filled[places[:-1]] = rows
        is_start = np.zeros(len(filled), bool)
        is_start[places[starts]] = True
        moved = np.array(marks, np.float32)
        spans = moved[:, :2].astype(int) + np.array(offsets)[:, None]
        moved[:, BEGIN], moved[:, END] = places[spans[:, 0]], places[spans[:, 1] - 1] + 1
        return Batch(*map(torch.from_numpy, (filled, is_start, headings.repeat(copies), moved)))
