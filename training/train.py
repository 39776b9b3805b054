#!/usr/bin/env python3
"""Trains the reader, writes its weights, and prints how well they read text that was left out.

Each stage keeps its result in the work folder, so a stopped run goes on where it was.
"""

import argparse
import gc
import pickle
import time
from collections.abc import Callable
from functools import cached_property, wraps
from pathlib import Path
from typing import TypeVar, cast

import batches
import check
import contexts
import export
import frames
import languages
import lessons
import native
import student
import torch
import vocabulary
from native import Array
from teachers import SENTENCE_TEACHER, WORD_TEACHER, Teacher

import examples
from examples import Example, mark

T = TypeVar("T")

DRAFT_STEPS, STEPS = 3000, 14_000
ENGLISH_FACTOR = 5  # English text is so much commoner, when tokens vie for the nearest cache.
LEAST_VIEWS = (1.35, 0.4)  # Model::least_sentence_view and least_thing_view.

# With --hold-out, these sources go unfitted, and so does all but the made-up text of these
# languages. They are then as Polish, Portuguese and Arabic always are.
HELD_SOURCES = ("roast-hotels", "cebab", "play", "casa", "hanoi-hotels")
HELD_LANGUAGES = ("de", "tr", "ru", "zh")


def is_held(example: Example) -> bool:
    is_review = example.source in ("maide-real", "maide-generated", "stays")
    return example.source in HELD_SOURCES or (is_review and example.language in HELD_LANGUAGES)


def stage(make: Callable[["Run"], T]) -> "cached_property[T]":
    """A property of a run that is made once, and kept in its folder."""

    @wraps(make)
    def kept(run: "Run") -> T:
        path = run.folder / f"{make.__name__}.pickle"
        if path.exists():
            return cast(T, pickle.loads(path.read_bytes()))
        result = make(run)
        path.with_suffix(".draft").write_bytes(pickle.dumps(result))
        path.with_suffix(".draft").rename(path)
        print(f"{time.process_time() / 60:.1f} minutes: made {make.__name__}", flush=True)
        return result

    return cached_property(kept)


class Run:
    def __init__(self, data: Path, work: Path, holds_out: bool) -> None:
        self.data, self.work, self.holds_out = data, work, holds_out
        self.folder = work / ("held-out" if holds_out else "whole")
        self.folder.mkdir(parents=True, exist_ok=True)
        gc.disable()  # It would walk millions of examples again and again, and free nothing.
        torch.set_num_threads(1)  # The matrices are too small to share.

    def is_fitted(self, example: Example) -> bool:
        return not (example.is_check or (self.holds_out and is_held(example)))

    @stage
    def shared(self) -> list[Example]:
        return examples.load(self.data)

    @cached_property
    def made_up(self) -> list[Example]:
        written = examples.made_up(self.data)
        return [*written, *frames.filled(written)]

    @cached_property
    def fitted(self) -> list[Example]:
        return list(filter(self.is_fitted, self.shared + self.made_up))

    @stage
    def checks(self) -> list[Example]:
        labelled = (each for each in self.shared if each.source not in check.UNLABELLED)
        unfitted = [each for each in labelled if not self.is_fitted(each)]
        return [*unfitted, *check.with_things(unfitted, self.made_up)]

    @cached_property
    def sentence_teacher(self) -> Teacher:
        return Teacher(SENTENCE_TEACHER, self.work)

    @stage
    def judge(self) -> lessons.Judge:
        return lessons.sentence_judge(self.sentence_teacher, self.fitted)

    @stage
    def words(self) -> vocabulary.Vocabulary:
        return vocabulary.build(self.fitted, self.data, Teacher(WORD_TEACHER, self.work))

    @cached_property
    def cutters(self) -> list[native.Reader]:
        """Readers that can only cut text: with the rare words as tokens, and without."""
        files = (export.weights_file(self.words, export.Numbers(), each) for each in (False, True))
        return list(map(native.Reader, files))

    def rows_of(self, text: str, language: str) -> list[int]:
        example = Example("", language, text, mark(0))
        return batches.cut(example, self.cutters[0], self.words.homographs).rows

    @stage
    def counts(self) -> Array:
        row_count = len(self.words.spellings)
        return languages.count_tokens(self.fitted, self.data, self.cutters[0], row_count)

    @stage
    def chances(self) -> Array:
        return languages.chances(self.words, self.counts, self.work)

    @cached_property
    def features(self) -> Array:
        return languages.without_language(self.words.features, self.chances)

    @stage
    def profiles(self) -> tuple[Array, Array]:
        return languages.profiles(self.chances, self.counts)

    @stage
    def items(self) -> list[batches.Item]:
        taught = lessons.settle(self.sentence_teacher, self.judge, self.fitted)
        return batches.make_items(taught, self.cutters, self.words.homographs)

    @stage
    def swaps(self) -> Array:
        return batches.find_swaps(self.features, self.words.homographs, self.chances, self.items)

    def fit(self, items: list[batches.Item], steps: int, name: str) -> student.Student:
        fillers = batches.find_fillers(self.features, self.chances, items)
        dealer = batches.Dealer(items, self.swaps, fillers, self.features, self.rows_of)
        return student.fit(self.features, dealer, steps, self.folder / f"{name}.pt")

    @stage
    def context_items(self) -> list[batches.Item]:
        fitted = self.fit(self.items, DRAFT_STEPS, "draft")

        def draft(chosen: list[Example]) -> Array:
            cuts = [batches.cut(each, self.cutters[0], self.words.homographs) for each in chosen]
            return fitted.read(batches.plain_batches(cuts))

        taught = contexts.labelled(draft, self.data)
        return batches.make_items(taught, self.cutters, self.words.homographs)

    def weights(self, fitted: student.Student) -> bytes:
        numbers = fitted.numbers()
        numbers.profiles, numbers.row_profiles = self.profiles
        english = languages.rates(self.counts[:, :1])
        numbers.rates = languages.rates(self.counts) + ENGLISH_FACTOR * english
        numbers.least_views = LEAST_VIEWS
        return export.weights_file(self.words, numbers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that training/README.md describes")
    parser.add_argument("work", type=Path, help="a folder for about 3 GB of stages")
    parser.add_argument("--hold-out", action="store_true", help="only to estimate accuracy")
    arguments = parser.parse_args()
    run = Run(arguments.data, arguments.work, arguments.hold_out)
    weights = run.weights(run.fit(run.items + run.context_items, STEPS, "student"))
    target = run.folder if run.holds_out else native.ROOT / "src" / "reader"
    (target / "weights.bin").write_bytes(weights)

    reader = native.Reader(weights)
    check.print_sentences(reader, run.checks)
    check.print_ranks(reader, run.data)


if __name__ == "__main__":
    main()
