"""Turns the teachers' answers into labels."""

import random
from collections import Counter
from dataclasses import replace

import numpy as np
import torch
from native import Array
from teachers import Teacher
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from examples import CONS, PROS, Example, Mark, mark, one_in

# One in so many of each source's short texts teaches the judge of sentences.
JUDGE_SHARES = {"made-up": 1, "cebab": 6, "dmaste": 8}
JUDGE_SHARES |= {f"roast-{name}": 4 for name in ("hotels", "food", "phones", "courses")}
JUDGE_STEPS = 2000

# The chances of praise, a complaint and neither in a sentence of each column, by the score.
COLUMN_CHANCES = {
    (PROS, True): (0.88, 0.02, 0.10),
    (PROS, False): (0.58, 0.30, 0.12),
    (CONS, True): (0.15, 0.65, 0.20),
    (CONS, False): (0.02, 0.90, 0.08),
}
HAPPY_STARS = 0.65
STAY_CHANCES = (0.55, 0.15, 0.30)
# Airbnb's guests praise so much that a language known only from them would all sound like praise.
MOST_PRAISE_FOR_A_COMPLAINT = 2


def is_doubtful(example: Example) -> bool:
    """Whether it is a sentence whose column, if it has one, may not tell its side."""
    if example.stars is None:
        return example.source == "stays"
    return example.source == "maide-real" or (example.heading == CONS) == is_happy(example)


def is_happy(example: Example) -> bool:
    return example.stars is not None and example.stars > HAPPY_STARS


def teaches_judge(example: Example) -> bool:
    if example.source == "maide-real":
        return (example.heading == PROS) == is_happy(example) and one_in(2, example.text)
    share = JUDGE_SHARES.get(example.source)
    return share is not None and len(example.text) < 160 and one_in(share, example.text)


class Judge:
    """A small head on a teacher, which gives the logits of praise and of a view."""

    def __init__(self, meanings: Array, marks: list[Mark]) -> None:
        inputs = torch.from_numpy(meanings).float()
        numbers = torch.tensor([each[3:7] for each in marks])
        targets, weights = numbers[:, 0::2], numbers[:, 1::2].clone()
        weights[:, 1] *= 2.5 - 1.5 * targets[:, 1]  # Texts with no view are few.
        torch.manual_seed(0)
        self.mean, self.spread = inputs.mean(0), inputs.std(0)
        self.head = torch.nn.Sequential(
            torch.nn.Linear(inputs.shape[1], 128),
            torch.nn.GELU(),
            torch.nn.Dropout(0.4),
            torch.nn.Linear(128, 2),
        )
        optimizer = torch.optim.AdamW(self.head.parameters(), weight_decay=0.3, fused=True)
        schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=JUDGE_STEPS)
        for _ in range(JUDGE_STEPS):
            batch = torch.randint(len(marks), (128,))
            logits = self.head((inputs[batch] - self.mean) / self.spread)
            optimizer.zero_grad()
            torch.autograd.backward(cross_entropy(logits, targets[batch], weights[batch]))
            optimizer.step()
            schedule.step()
        self.head.eval()

    def __call__(self, meanings: Array) -> Array:
        with torch.no_grad():
            parts = torch.from_numpy(meanings).split(4096)
            return torch.cat([self.head((p - self.mean) / self.spread) for p in parts]).numpy()


def sentence_judge(teacher: Teacher, fitted: list[Example]) -> Judge:
    chosen = [example for example in fitted if teaches_judge(example)]
    return Judge(teacher.meanings([each.text for each in chosen]), [each.whole for each in chosen])


def logistic(logits: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-logits)))


def weighed(praise: float, view: float, chances: tuple[float, ...], stars: float | None) -> Mark:
    """Weighs what a sentence seems to say against the chances of the three sides where it stands.
    It is taken to be as strong as the review's stars, from 0 to 1, are on its side."""
    both = (np.array([view * praise, view * (1 - praise), 1 - view]) + 0.01) * chances
    for_it, against, neither = (both / both.sum()).tolist()
    whole = mark(1)._replace(
        praise=for_it / (for_it + against), praise_weight=1 - neither, view=1 - neither
    )
    if stars is None:
        return whole
    strength = 2.2 * stars - 1.2 if for_it > against else 1.15 - 1.1 * stars
    return whole._replace(
        strength=min(max(strength, 0), 1), strength_weight=0.5 * abs(for_it - against)
    )


def bare(text: str) -> str:
    return text.lower().strip(" .!。！")


def settle(teacher: Teacher, judge: Judge, fitted: list[Example]) -> list[Example]:
    """Asks the judge about the doubtful sentences, but for those that only say "nothing"."""
    nothings = {bare(e.text) for e in fitted if e.source == "headed" and e.whole.sign == 0}
    fitted = [
        replace(each, source="headed", whole=mark(0), stars=None)
        if each.stars is not None and each.heading == CONS and bare(each.text) in nothings
        else each
        for each in fitted
    ]
    doubtful = [example for example in fitted if is_doubtful(example)]
    settled = [example for example in fitted if not is_doubtful(example)]
    stays = []
    chances = logistic(judge(teacher.meanings([example.text for example in doubtful])))
    for example, (praise, view) in zip(doubtful, chances.tolist(), strict=True):
        if example.stars is None:
            stays.append(replace(example, whole=weighed(praise, view, STAY_CHANCES, None)))
            continue
        column = COLUMN_CHANCES[example.heading, is_happy(example)]
        stars = example.stars if example.source == "maide-real" else None
        # A bare "the breakfast" takes a side only under its heading.
        is_bare = view < 0.4 and len(example.text.encode()) < 30 and not is_happy(example)
        whole = example.whole if is_bare else weighed(praise, view, column, stars)
        settled.append(replace(example, whole=whole))

    random.Random(0).shuffle(stays)
    complaints = [each.language for each in stays if each.whole.praise < 0.5 < each.whole.view]
    room = Counter(complaints * MOST_PRAISE_FOR_A_COMPLAINT)
    for each in stays:
        if each.whole.praise >= 0.5 and each.whole.view > 0.5:
            room[each.language] -= 1
            if room[each.language] < 0:
                continue
        settled.append(each)
    return settled
