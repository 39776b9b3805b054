"""Cuts the examples into tokens, and deals them out in batches, differently each time."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import native
import numpy as np
import torch
from languages import LANGUAGES
from native import Array, fold
from vocabulary import LATIN_LANGUAGES, WORD_SOURCES, Vocabulary

from examples import CONS, NO_HEADING, PROS, Example

BATCH_TOKENS = 4096
# How often an example of each source is dealt, beside those of the others, which have 1.
RATES = {"made-up": 8, "words": 2, "nouns": 1.5, "headed": 6, "terms": 1, "afinn": 0.5}
RATES |= {"clothing": 0.25, "clothing-titles": 0.4, "pros-cons": 0.6, "cebab": 0.8, "mams": 1.5}
RATES |= {"nsmc": 0.35, "smsa": 0.4, "hoasa": 0.5, "hanoi-hotels": 0.5, "wisesight": 0.08}
RATES |= {"roast-hindi": 0.2, "maide-generated": 0.7}
CONTRASTS = {"en": "but", "de": "aber", "fr": "mais", "es": "pero", "it": "ma", "pt": "mas"}
CONTRASTS |= {"nl": "maar", "pl": "ale", "ru": "но", "tr": "ama", "ar": "لكن", "zh": "但是"}
CONTRASTS |= {"ja": "が", "ko": "근데", "id": "tapi", "vi": "nhưng", "ro": "dar"}
SWAP_LANGUAGES = [name for name in CONTRASTS if name != "ro"]
SWAP_CHOICES = 3
LEAST_LIKENESS = 0.6

SWAPPED_SHARE = 0.4  # Of examples, whose words are swapped for their like in another language.
JOINED_SHARE = 0.2  # Of short one-sided examples, which are joined to another.
SHORT_TOKENS = 16

BEGIN, END, IS_THING, PRAISE, PRAISE_WEIGHT, VIEW, VIEW_WEIGHT = range(7)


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
    marks = [(0, len(rows), *example.whole[2:])]
    for part in example.parts:
        first = sum(end <= part.begin for end in ends)
        last = sum(begin < part.end for begin in begins)
        if first < last:
            marks.append((first, last, *part[2:]))
    return Cut(rows, [at for at, is_first in enumerate(starts) if is_first and at], marks)


def make_items(
    fitted: list[Example], readers: tuple[native.Reader, native.Reader], homographs: int
) -> list[Item]:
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
    for group_of, power in ((lambda i: i.source, 0.3), (lambda i: i.language, 0.5)):
        totals: dict[tuple[str, int | None], float] = defaultdict(lambda: 1.0)
        for item in items:
            totals[group_of(item), item.sign] += item.rate
        for item in items:
            if item.sign:
                lead = totals[group_of(item), item.sign] / totals[group_of(item), -item.sign]
                item.rate *= min(max(lead, 0.1), 10) ** -power
    return items


def find_swaps(vocabulary: Vocabulary, chances: Array, items: list[Item]) -> Array:
    """For each language and row, rows of that language that mean much the same, or else itself."""
    counts = Counter(row for item in items for row in item.cuts[0].rows)
    common = [row for row, _ in counts.most_common(20_000) if chances[row].any()]
    meanings = torch.nn.functional.normalize(torch.from_numpy(vocabulary.features[:, :186]))
    rows = np.arange(len(meanings), dtype=np.int32)
    swaps = np.tile(rows[None, :, None], (len(SWAP_LANGUAGES), 1, SWAP_CHOICES))
    for place, language in enumerate(SWAP_LANGUAGES):
        own = np.flatnonzero(chances[:, LANGUAGES.index(language)] > 0.25)
        own_meanings = meanings[own]
        if language in LATIN_LANGUAGES:
            own = np.where(own < vocabulary.homographs, own + vocabulary.homographs, own)
        for some in np.array_split(np.array(common), 20):
            likeness, nearest = (meanings[some] @ own_meanings.T).topk(SWAP_CHOICES)
            is_like = (likeness > LEAST_LIKENESS) & (likeness > likeness[:, :1] - 0.12)
            best = np.where(is_like[:, :1], own[nearest[:, :1].numpy()], some[:, None])
            swaps[place, some] = np.where(is_like, own[nearest.numpy()], best)
    return swaps


class Dealer:
    def __init__(self, items: list[Item], swaps: Array, vocabulary: Vocabulary, seed: int) -> None:
        self.items, self.swaps = items, swaps
        self.random, self.generator = random.Random(seed), np.random.default_rng(seed)
        self.comma = vocabulary.keys[",", False]
        self.contrasts = {name: vocabulary.keys[fold(w), False] for name, w in CONTRASTS.items()}
        self.short: dict[tuple[str, int], list[Item]] = defaultdict(list)
        for item in items:
            if self.can_join(item):
                self.short[item.language, item.sign or 0] += [item] * max(1, round(item.rate))

    def can_join(self, item: Item) -> bool:
        whole = item.cuts[0]
        is_short = 2 <= len(whole.rows) <= SHORT_TOKENS and not whole.starts
        is_sentence = item.source not in (*WORD_SOURCES, "headed", "nsmc", "mams")
        return is_short and is_sentence and item.sign is not None and item.language in CONTRASTS

    def with_a_thing(self, item: Item) -> Cut:
        """In a short sentence of one side, any word is a thing of that side, if of any."""
        chosen = item.cuts[self.random.random() < 0.5]
        if item.sign is None or not 2 <= len(chosen.rows) <= 2 * SHORT_TOKENS:
            return chosen
        at = self.random.randrange(len(chosen.rows))
        weights = (0.4, 1, 0) if item.sign else (0, 0, 0.3)
        thing = (at, at + 1, 1, (item.sign + 1) / 2, *weights, 0, 0)
        return chosen._replace(marks=[*chosen.marks, thing])

    def joined(self, item: Item) -> Cut:
        """Two sentences as clauses of one, which teaches where an opinion stops."""
        sign = self.random.choice([-(item.sign or 1)] * 4 + [item.sign or -1, 0])
        other = self.random.choice(self.short[item.language, sign] or [item])
        first, second = self.with_a_thing(item), self.with_a_thing(other)
        joints = [[self.comma]] * 3 + [[]]
        if (item.sign or 0) * (other.sign or 0) < 0:
            contrast = self.contrasts[item.language]
            joints += [[contrast], [self.comma, contrast]] * 2
        rows = first.rows + self.random.choice(joints)
        moved = [(begin + len(rows), end + len(rows), *rest) for begin, end, *rest in second.marks]
        return Cut(rows + second.rows, [], first.marks + moved)

    def heading_for(self, item: Item, length: int) -> int:
        chance = self.random.random()
        if item.heading != NO_HEADING:
            # A few words, or "nothing", may have their sense only under the heading.
            needs_it = item.source == "headed" or item.sign == 0 or length <= 2
            return item.heading if needs_it or chance < 0.3 else NO_HEADING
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
                language = self.random.randrange(len(SWAP_LANGUAGES)) if is_swapped else -1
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
        is_start = np.zeros(len(rows), bool)
        is_start[starts] = True
        moved = np.array(marks, np.float32)
        moved[:, :2] += np.array(offsets)[:, None]
        return Batch(*map(torch.from_numpy, (rows, is_start, headings.copy(), moved)))
