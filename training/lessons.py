"""Turns the teachers' answers into labels."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import torch
from native import Array
from teachers import Teacher
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

import examples
from examples import CONS, PROS, Example, mark, one_in

# One in so many of each source's short texts teaches the judge.
JUDGE_SHARES = {"made-up": 1, "words": 1, "nouns": 1, "terms": 2, "cebab": 6, "dmaste": 8}
JUDGE_SHARES |= {f"roast-{name}": 4 for name in ("hotels", "food", "phones", "courses")}

# The chances of praise, a complaint and neither in a sentence of each column, by the score.
COLUMN_CHANCES = {
    (PROS, True): (0.88, 0.02, 0.10),
    (PROS, False): (0.58, 0.30, 0.12),
    (CONS, True): (0.15, 0.65, 0.20),
    (CONS, False): (0.02, 0.90, 0.08),
}
HAPPY_STARS = 0.65


def is_doubtful(example: Example) -> bool:
    """Whether it is a sentence whose column may not tell its side."""
    if example.stars is None:
        return False
    return example.source == "maide-real" or (example.heading == CONS) == is_happy(example)


def is_happy(example: Example) -> bool:
    return example.stars is not None and example.stars > HAPPY_STARS


def teaches_judge(example: Example) -> bool:
    if example.source == "maide-real":
        return (example.heading == PROS) == is_happy(example) and one_in(2, example.text)
    share = JUDGE_SHARES.get(example.source)
    return share is not None and len(example.text) < 160 and one_in(share, example.text)


def meanings(teacher: Teacher, chosen: list[Example]) -> Array:
    return teacher.ask(teacher.cut([example.text for example in chosen]))


class Judge:
    """A small head on the meaning teacher, which gives the logits of praise and of a view."""

    def __init__(self, teacher: Teacher, fitted: list[Example]) -> None:
        chosen = [example for example in fitted if teaches_judge(example)]
        inputs = torch.from_numpy(meanings(teacher, chosen))
        marks = torch.tensor([example.whole[3:7] for example in chosen])
        targets, weights = marks[:, 0::2], marks[:, 1::2].clone()
        weights[:, 1] *= 2.5 - 1.5 * targets[:, 1]  # Texts with no view are few.
        torch.manual_seed(0)
        self.mean, self.spread = inputs.mean(0), inputs.std(0)
        self.head = torch.nn.Sequential(
            torch.nn.Dropout(0.1),
            torch.nn.Linear(inputs.shape[1], 128),
            torch.nn.GELU(),
            torch.nn.Dropout(0.3),
            torch.nn.Linear(128, 2),
        )
        optimizer = torch.optim.AdamW(self.head.parameters(), weight_decay=0.1)
        steps = 2000
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=steps)
        for _ in range(steps):
            batch = torch.randint(len(chosen), (128,))
            logits = self.head((inputs[batch] - self.mean) / self.spread)
            optimizer.zero_grad()
            torch.autograd.backward(cross_entropy(logits, targets[batch], weights[batch]))
            optimizer.step()
            schedule.step()
        self.head.eval()

    def __call__(self, vectors: Array) -> Array:
        with torch.no_grad():
            return np.asarray(self.head((torch.from_numpy(vectors) - self.mean) / self.spread))


def logistic(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-logits)))


def settle_columns(teacher: Teacher, judge: Judge, fitted: list[Example]) -> list[Example]:
    """Weighs what a sentence's column suggests against what the judge makes of it."""
    doubtful = [example for example in fitted if is_doubtful(example)]
    settled = [example for example in fitted if not is_doubtful(example)]
    chances = logistic(judge(meanings(teacher, doubtful)))
    for example, (praise, view) in zip(doubtful, chances.tolist(), strict=True):
        alone = np.array([view * praise, view * (1 - praise), 1 - view]) + 0.01
        both = alone * COLUMN_CHANCES[example.heading, is_happy(example)]
        for_it, against, neither = (both / both.sum()).tolist()
        # A bare "the breakfast" takes a side only under its heading.
        is_bare = view < 0.4 and len(example.text.encode()) < 30 and not is_happy(example)
        whole = mark(1)._replace(
            praise=for_it / (for_it + against), praise_weight=1 - neither, view=1 - neither
        )
        settled.append(replace(example, whole=example.whole if is_bare else whole))
    return settled


def graded_titles(stars_teacher: Teacher, data: Path) -> list[Example]:
    """Titles of hotel reviews are short and run from faint to fervent, so they teach strength."""
    paths = sorted(data.glob("hotels/*.csv.gz"))
    titles = {row["title"].strip() for path in paths for row in examples.rows(path)}
    chosen = sorted(title for title in titles if 2 < len(title) < 45 and one_in(8, title))
    logits = stars_teacher.ask(stars_teacher.cut(chosen))
    chances = torch.from_numpy(logits).softmax(1).numpy()
    graded = []
    for title, (one, two, three, four, five) in zip(chosen, chances.tolist(), strict=True):
        if max(one + two, four + five, three + 0.2) > 0.75:
            praise = four + five + 0.55 * three
            strength = 0.97 * (one + five) + 0.55 * (two + four) + 0.25 * three
            whole = mark(1, 0.5)._replace(
                praise=praise, view_weight=0, strength=strength, strength_weight=1
            )
            graded.append(Example("titles", "en", title, whole))
    return graded
