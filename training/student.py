"""The network of src/reader/network.h in floating point, and its fit."""

import itertools
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import native
import torch
from batches import BEGIN, END, IS_THING, PRAISE, Batch
from export import LAYERS, WIDTH, Numbers
from native import Array
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy
from vocabulary import LISTED_FEATURES

MOST_INPUT = 127 / 32
MOST_WEIGHT_SUM = 15.0  # What export.projection() can scale.
LEARNING_RATE = 6e-3
OWN_RATE = 0.025
OWN_DECAY = 0.02
DROPOUT = 0.04
STRANGER_SHARE = 0.15
BENT_WIDTH = 128


class Memories(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, projected: Tensor, starts: Tensor) -> Tensor:
        memories, heard = torch.empty(2, len(starts), WIDTH)
        context.saved = starts, projected.detach(), memories
        native.library().remember(len(starts), *(t.data_ptr() for t in (*context.saved, heard)))
        return heard.clone()

    @staticmethod
    def backward(context: Any, *heard_slopes: Tensor) -> tuple[Tensor, None]:
        slopes = torch.empty_like(context.saved[1])
        tensors = (*context.saved, heard_slopes[0].contiguous(), slopes)
        native.library().remember_slopes(len(slopes), *(t.data_ptr() for t in tensors))
        return slopes, None


class Student(nn.Module):
    """A token's vector comes from its features by one rule for all languages, plus a small part of
    its own. In the weights file the two are one row."""

    def __init__(self, features: Array) -> None:
        super().__init__()
        self.features = torch.from_numpy(features)
        count, size = features.shape
        self.direct = nn.Linear(size, WIDTH)
        self.bent = nn.Sequential(
            nn.Linear(size, BENT_WIDTH), nn.ReLU(), nn.Linear(BENT_WIDTH, WIDTH)
        )
        self.own: Tensor
        self.own_slopes: Tensor
        self.register_buffer("own", torch.zeros(count, WIDTH))
        self.register_buffer("own_slopes", torch.zeros(count, 1))
        self.headings = nn.Parameter(torch.zeros(3, WIDTH))
        self.layers = [nn.Linear(WIDTH, 3 * WIDTH) for _ in range(LAYERS)]
        self.hidden, self.head = nn.Linear(WIDTH, WIDTH), nn.Linear(WIDTH, 4)
        self.stack = nn.ModuleList(self.layers)
        with torch.no_grad():
            for layer in self.layers:
                layer.weight[:WIDTH] *= 0.3
                layer.bias[:WIDTH] = torch.linspace(0.1, 0.9, WIDTH // 2).repeat(2)
                layer.bias[2 * WIDTH :] = 0.5

    def vectors(self, features: Tensor, own: Tensor) -> Tensor:
        vectors: Tensor = self.direct(features) + self.bent(features) + own
        return vectors.clamp(-MOST_INPUT, MOST_INPUT)

    def forward(self, vectors: Tensor, batch: Batch) -> Tensor:
        """The logits of praise, a view and strength, for each mark."""
        vectors = vectors + self.headings.index_select(0, batch.headings)
        for layer in self.layers:
            projected = layer(nn.functional.hardtanh(vectors, -MOST_INPUT, MOST_INPUT))
            vectors = vectors + Memories.apply(projected, batch.starts)
        hidden = self.hidden(nn.functional.hardtanh(vectors, -MOST_INPUT, MOST_INPUT))
        judgements = self.head(nn.functional.hardtanh(hidden, 0, MOST_INPUT))

        plain = nn.functional.pad(judgements[:, :3], (0, 1), value=1)
        attended = plain * judgements[:, 3:].clamp(-4, 4).exp()
        sums = nn.functional.pad(torch.stack([attended, plain]).double().cumsum(1), (0, 0, 1, 0))
        begin, end, is_thing = batch.marks[:, [BEGIN, END, IS_THING]].long().T
        pooled = (sums[is_thing, end] - sums[is_thing, begin]).float()
        return pooled[:, :3] / pooled[:, 3:]

    def read(self, batches: Iterable[Batch]) -> Array:
        with torch.no_grad():
            table = self.vectors(self.features, self.own)
            return torch.cat([self(table[batch.rows], batch) for batch in batches]).numpy()

    def projections(self) -> list[nn.Linear]:
        return [*self.layers, self.hidden, self.head]

    def numbers(self) -> Numbers:
        with torch.no_grad():
            rows = self.vectors(self.features, self.own).numpy()
        pairs = [(p.weight.detach().numpy(), p.bias.detach().numpy()) for p in self.projections()]
        return Numbers(rows, pairs, self.headings.detach().numpy())


def learn(student: Student, batch: Batch, pace: float) -> float:
    """Finds the gradient, and moves the own parts of the batch's rows, by RMSProp for each row."""
    rows, places = batch.rows.unique(return_inverse=True)
    own = student.own[rows].requires_grad_()
    # Now and then a token goes without what is known of it alone, so that the shared rule must do
    # what it can, as it will for a word that no list or labelled text has.
    is_kept = torch.rand(len(rows), 1) > STRANGER_SHARE
    features = student.features.index_select(0, rows)
    features[:, -LISTED_FEATURES:] *= is_kept
    vectors = student.vectors(features, own * is_kept).index_select(0, places)
    logits = student(vectors * torch.rand_like(vectors).ge_(DROPOUT).div_(1 - DROPOUT), batch)
    targets, weights = batch.marks[:, PRAISE::2], batch.marks[:, PRAISE + 1 :: 2]
    loss = cross_entropy(logits, 0.01 + 0.98 * targets, weights, reduction="sum") / 500
    torch.autograd.backward(loss)
    assert own.grad is not None
    with torch.no_grad():
        sizes = 0.99 * student.own_slopes[rows] + own.grad.square().mean(1, keepdim=True)
        student.own_slopes[rows] = sizes
        step = OWN_RATE * own.grad / (sizes.sqrt() + 2e-4)
        student.own[rows] = own - pace * (step + OWN_RATE * OWN_DECAY * own)
    return loss.item()


def fit(features: Array, batches: Iterable[Batch], steps: int, checkpoint: Path) -> Student:
    torch.manual_seed(0)
    # Slopes fade along a sentence to denormal numbers, which are slow.
    torch.set_flush_denormal(True)
    student = Student(features)
    optimizer = torch.optim.AdamW(
        student.parameters(), betas=(0.9, 0.98), weight_decay=0.05, fused=True
    )
    done = 0
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint)
        student.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    losses = []
    for step, batch in enumerate(itertools.islice(batches, done, steps), done + 1):
        pace = min(step / 100, 1, 1.5 * (1 - step / steps) + 0.01)
        optimizer.param_groups[0]["lr"] = LEARNING_RATE * pace
        optimizer.zero_grad()
        losses.append(learn(student, batch, pace))
        nn.utils.clip_grad_norm_(student.parameters(), 1.0)
        optimizer.step()
        with torch.no_grad():
            for each in student.projections():
                each.weight /= (each.weight.abs().sum(1, keepdim=True) / MOST_WEIGHT_SUM).clamp(
                    min=1
                )
        if step % 1000 == 0 or step == steps:
            print(f"step {step} of {steps}: loss {sum(losses) / len(losses):.4f}", flush=True)
            losses = []
            draft = checkpoint.with_suffix(".draft")
            torch.save((step, student.state_dict(), optimizer.state_dict()), draft)
            draft.rename(checkpoint)
    return student
