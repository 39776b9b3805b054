#!/usr/bin/env python3
"""Prints the speed and accuracy of the reader beside the faster of its teachers, on one core.

Run `train.py --hold-out` first, with the same folders. The teacher runs in int8 under ONNX Runtime,
in batches with no padding, and with a head that was fitted to none of the texts either.
"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import check
import native
import numpy as np
from teachers import Teacher
from train import Run

import examples

TEACHER_REVIEWS = 100
LEAST_TEXTS, ACCURACY_TEXTS = 400, 600
LEAST_TEACHER_VIEW = -1.0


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
    run = Run(arguments.data, arguments.work, holds_out=True)
    teacher = run.sentence_teacher

    reader = native.Reader((native.ROOT / "src" / "reader" / "weights.bin").read_bytes())
    for name, column in (("hotels/london", "review"), ("exports/airbnb-beijing", "comments")):
        texts = [row[column] for row in examples.rows(run.data / f"{name}.csv.gz")]
        print_speeds(reader, teacher, name, texts)

    reader = native.Reader((run.folder / "weights.bin").read_bytes())
    for name, group in check.grouped(run.checks).items():
        sided = [each for each in group if each.whole.sign]
        if len(sided) >= LEAST_TEXTS and not name.endswith("not en"):
            chosen = sided[:: max(1, len(sided) // ACCURACY_TEXTS)]
            logits = run.judge(teacher.meanings([each.text for each in chosen]))
            signs = np.sign(logits[:, 0]) * (logits[:, 1] >= LEAST_TEACHER_VIEW)
            pairs = [(each.whole.sign or 0, sign) for each, sign in zip(chosen, signs, strict=True)]
            ours = check.measure(reader, chosen)[1]
            print(f"{name}: right side {ours:.3f} against {check.accuracy(pairs):.3f}")


if __name__ == "__main__":
    main()
