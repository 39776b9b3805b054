#!/usr/bin/env python3
"""Trains the reader, writes its weights, and prints how well they read text that was left out.

Each stage keeps its result in the work folder, so a stopped run goes on where it was.
"""

import argparse
import gc
import pickle
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TypeVar, cast

import batches
import check
import export
import languages
import lessons
import native
import student
import torch
import vocabulary
from teachers import MEANING, STARS, Teacher

import examples
from examples import Example

T = TypeVar("T")

STEPS = 12_000
LEAST_VIEWS = (-0.2, -0.8)  # The logits from which a sentence, and a thing, has a view.

# With --hold-out, these sources go unfitted, and so does all but the made-up text of these
# languages. They are then as Polish, Portuguese, Dutch, Arabic and Japanese always are.
HELD_SOURCES = ("roast-hotels", "cebab", "casa", "hanoi-hotels")
HELD_LANGUAGES = ("de", "tr", "ru", "zh")


def is_held(example: Example) -> bool:
    is_review = example.source.startswith("maide")
    return example.source in HELD_SOURCES or (is_review and example.language in HELD_LANGUAGES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that training/README.md describes")
    parser.add_argument("work", type=Path, help="a folder for about 2 GB of stages")
    parser.add_argument("--hold-out", action="store_true", help="only to estimate accuracy")
    arguments = parser.parse_args()
    data, work = arguments.data, arguments.work
    folder = work / ("held-out" if arguments.hold_out else "whole")
    folder.mkdir(parents=True, exist_ok=True)
    gc.disable()  # It would walk millions of examples again and again, and free nothing.
    torch.set_num_threads(1)  # The matrices are too small to share.

    def stage(name: str, make: Callable[[], T]) -> T:
        path = folder / f"{name}.pickle"
        if not path.exists():
            print(f"{time.process_time() / 60:.1f} minutes: making {name}", flush=True)
            path.with_suffix(".draft").write_bytes(pickle.dumps(make()))
            path.with_suffix(".draft").rename(path)
        return cast(T, pickle.loads(path.read_bytes()))

    @cache
    def teacher(name: str) -> Teacher:
        return Teacher(name, work)

    fitted: list[Example] = []
    checks: list[Example] = []
    for example in stage("examples", lambda: examples.load(data)):
        if not (example.is_check or (arguments.hold_out and is_held(example))):
            fitted.append(example)
        elif example.source != "maide-generated":
            checks.append(example)

    judge = stage("judge", lambda: lessons.Judge(teacher(MEANING), fitted))
    words = stage(
        "vocabulary",
        lambda: vocabulary.build(fitted, data, teacher(MEANING), teacher(STARS), judge),
    )
    whole, cut_up = (
        native.Reader(export.weights_file(words, export.Numbers(), without_rare))
        for without_rare in (False, True)
    )
    counts = stage("counts", lambda: languages.count_tokens(fitted, whole, len(words.spellings)))
    chances = stage("languages", lambda: languages.chances(words, counts))

    def make_items() -> list[batches.Item]:
        taught = lessons.settle_columns(teacher(MEANING), judge, fitted)
        taught += lessons.graded_titles(teacher(STARS), data)
        return batches.make_items(taught, (whole, cut_up), words.homographs)

    items = stage("items", make_items)
    swaps = stage("swaps", lambda: batches.find_swaps(words, chances, items))
    dealer = batches.Dealer(items, swaps, words, seed=0)
    numbers = student.fit(words.features, dealer, STEPS, folder / "student.pt").numbers()
    numbers.profiles, numbers.row_profiles = languages.profiles(chances, counts)
    numbers.least_views = LEAST_VIEWS
    weights = export.weights_file(words, numbers)
    target = folder if arguments.hold_out else native.ROOT / "src" / "reader"
    (target / "weights.bin").write_bytes(weights)

    reader = native.Reader(weights)
    check.print_sentences(reader, checks)
    check.print_ranks(reader, data)


if __name__ == "__main__":
    main()
