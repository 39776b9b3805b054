#!/usr/bin/env python3
"""Prints the speed and accuracy of the reader beside its teacher, each on one core.

Run `train.py --hold-out` first, with the same folders. The teacher runs in int8 under ONNX Runtime,
in batches with no padding, and with a head that was fitted to none of the texts either.
"""

import argparse
import pickle
import time
from collections.abc import Callable
from pathlib import Path

import check
import lessons
import native
import numpy as np
from teachers import MEANING, Teacher
from train import LEAST_VIEWS, is_held

import examples

TEACHER_REVIEWS = 100
ACCURACY_TEXTS = 1000


def speed(texts: list[str], read: Callable[[], object], rounds: int) -> float:
    """Bytes for each second of the processor's time, in the best round."""
    seconds = []
    for _ in range(rounds):
        start = time.process_time()
        read()
        seconds.append(time.process_time() - start)
    return sum(len(text.encode()) for text in texts) / min(seconds)


def print_speeds(reader: native.Reader, teacher: Teacher, name: str, texts: list[str]) -> None:
    raw = "\0".join(texts).encode()
    ours = speed(texts, lambda: native.library().read_all(reader.reader, raw, len(raw)), 5)
    sample = texts[:: len(texts) // TEACHER_REVIEWS]
    cut = [sentence for text in sample for sentence in examples.sentences(text)]
    theirs = speed(sample, lambda: teacher.run(teacher.cut(cut)), 2)
    print(
        f"{name}: {ours / 1e6:.1f} MB/s against {theirs / 1e3:.1f} KB/s, {ours / theirs:.0f} times"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    data, folder = arguments.data, arguments.work / "held-out"
    teacher = Teacher(MEANING, arguments.work)

    reader = native.Reader((native.ROOT / "src" / "reader" / "weights.bin").read_bytes())
    for name, column in (("hotels/london", "review"), ("exports/airbnb-beijing", "comments")):
        texts = [row[column] for row in examples.rows(data / f"{name}.csv.gz")]
        print_speeds(reader, teacher, name, texts)

    reader = native.Reader((folder / "weights.bin").read_bytes())
    judge: lessons.Judge = pickle.loads((folder / "judge.pickle").read_bytes())
    groups: dict[str, list[examples.Example]] = {}
    for each in pickle.loads((folder / "examples.pickle").read_bytes()):
        is_check = each.source == "electronics" or (each.source == "maide-real" and is_held(each))
        if is_check and check.is_clear(each) and each.whole.sign:
            groups.setdefault(f"{each.source} {each.language}", []).append(each)
    for name, group in groups.items():
        chosen = group[:: max(1, len(group) // ACCURACY_TEXTS)]
        logits = judge(lessons.meanings(teacher, chosen))
        signs = np.sign(logits[:, 0]) * (logits[:, 1] >= LEAST_VIEWS[0])
        theirs = check.accuracy(
            [(e.whole.sign or 0, s) for e, s in zip(chosen, signs, strict=True)]
        )
        print(f"{name}: right side {check.measure(reader, chosen)[1]:.3f} against {theirs:.3f}")


if __name__ == "__main__":
    main()
