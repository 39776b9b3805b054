"""Writes the weights file that src/reader/model.h describes."""

import hashlib
import string
from dataclasses import dataclass, field

import native
import numpy as np
from languages import LANGUAGES
from native import Array, fold
from vocabulary import LATIN_LANGUAGES, Key, Vocabulary

WIDTH, LAYERS, HEAD_OUTPUTS, MOST_LANGUAGES = 32, 3, 16, 32
POINT, BYTE_POINT = 512, 32
MOST_WEIGHT, MOST_WEIGHT_SUM = 63, 255
SLOT_BITS = 19

# In the order of Role, after kWord.
ROLE_WORDS = (
    "mr mrs ms dr st approx vs ave rd ca bzw evtl inkl ggf usw sr sra dra mme np ul tzw bijv ул",
    "pros pro liked likes positives positive advantages vorteile positiv avantages positif ventajas "
    "vantaggi vantagens voordelen pluspunten zalety plusy плюсы достоинства artıları artılar "
    "الإيجابيات المميزات 优点 優點 良い点 장점 kelebihan",
    "cons con disliked dislikes negatives negative disadvantages nachteile negativ kontra contra "
    "inconvénients négatif desventajas contras contro svantaggi desvantagens nadelen minpunten "
    "wady minusy минусы недостатки eksileri eksiler السلبيات العيوب 缺点 缺點 悪い点 단점 kekurangan",
    "but however although though except aber jedoch allerdings obwohl mais cependant pero aunque "
    "ma però tuttavia mas porém embora maar echter hoewel ale jednak chociaż но однако хотя ama "
    "fakat ancak لكن ولكن 但 但是 不过 不過 可是 只是 しかし ただし 하지만 그러나 근데 다만 "
    "tapi tetapi namun nhưng dar",
    ", ; - – — ( ) 、 ، ؛ … • ·",
    ":",
    ". 。 ।",
    "! ? ؟",
)
ROLES = {
    fold(w) if w != "…" else w: role for role, ws in enumerate(ROLE_WORDS, 1) for w in ws.split()
}
UNREAD_SIGNS = set("'\"`’‘“”„«»´_¿¡「」『』")


@dataclass
class Numbers:
    """What training finds. The defaults make a file that can only cut text into tokens."""

    rows: Array | None = None
    projections: list[tuple[Array, Array]] = field(default_factory=list)
    headings: Array = field(default_factory=lambda: np.zeros((3, WIDTH)))
    profiles: Array = field(default_factory=lambda: np.zeros((256, len(LANGUAGES))))
    row_profiles: Array | None = None
    least_views: tuple[float, float] = (0, 0)


def integers(values: Array, kind: str) -> bytes:
    limits = np.iinfo(kind)
    return np.clip(np.round(values), limits.min, limits.max).astype(kind).tobytes()


def projection(weights: Array, biases: Array) -> bytes:
    """Takes the finest step for each output at which its weights keep within their limits."""
    spare = -len(weights) % HEAD_OUTPUTS
    weights, biases = np.pad(weights, ((0, spare), (0, 0))), np.pad(biases, (0, spare))
    steps = np.maximum(np.abs(weights).max(1) / MOST_WEIGHT, 1e-5)
    while True:
        whole = np.round(weights / steps[:, None])
        is_over = np.abs(whole).sum(1) > MOST_WEIGHT_SUM
        if not is_over.any():
            break
        steps[is_over] *= 1.005
    scales = steps * POINT / BYTE_POINT * 32768
    if scales.max() > 32767:
        raise ValueError("the weights of one output are too large for 16 bits")
    pairs = whole.reshape(-1, 2, WIDTH // 2).transpose(2, 0, 1)
    numbers = np.stack([-128 * whole.sum(1), scales, biases * POINT])
    return integers(pairs, "i1") + integers(numbers, "<i2")


def slots(entries: dict[Key, int]) -> bytes:
    """Common keys come first, so most are found where their search starts."""
    checks, taken = [0] * (1 << SLOT_BITS), [0] * (1 << SLOT_BITS)
    for key, entry in entries.items():
        hashed = native.spelling_hash(*key)
        at = hashed >> (64 - SLOT_BITS)
        while taken[at]:
            at += 1
        if at < len(taken) - 1:  # The last stays empty, to end every search.
            checks[at], taken[at] = hashed >> 8 & 0xFFFFFFFF, entry
    return np.array([checks, taken], "<u4").T.tobytes()


def weights_file(vocabulary: Vocabulary, numbers: Numbers, without_rare: bool = False) -> bytes:
    count = len(vocabulary.spellings)
    row_profiles = np.zeros(count, int) if numbers.row_profiles is None else numbers.row_profiles
    # A role's word that is no token reads as another of its kind.
    keys = dict(vocabulary.keys)
    for word, role in ROLES.items():
        keys.setdefault((word, False), keys[ROLE_WORDS[role - 1].split()[0], False])
    entries = {
        key: row << 12 | (0 if key[1] else ROLES.get(key[0], 0)) << 8 | int(row_profiles[row])
        for key, row in keys.items()
        if key[0] not in UNREAD_SIGNS and not (without_rare and vocabulary.is_rare[row])
    }
    signs = [entries.get((chr(c), False), 0) * (chr(c) in string.punctuation) for c in range(128)]
    sizes = [3 * WIDTH] * LAYERS + [WIDTH, HEAD_OUTPUTS]
    projections = numbers.projections or [(np.zeros((n, WIDTH)), np.zeros(n)) for n in sizes]
    logits = (np.arange(256) - 127.5) / BYTE_POINT
    spare = MOST_LANGUAGES - len(LANGUAGES)
    foreign = sum(1 << LANGUAGES.index(name) for name in LATIN_LANGUAGES)
    head = [
        *(projection(*each) for each in projections),
        integers(numbers.headings * POINT, "<i2"),
        integers(1024 * np.exp(logits), "<u2"),
        integers(256 / (1 + np.exp(-logits)), "u1"),
        integers(np.pad(numbers.profiles, ((0, 0), (0, spare))), "i1"),
        np.array(LANGUAGES + ["und"] * spare, "S4").tobytes(),
        np.array([*signs, SLOT_BITS, count, vocabulary.homographs, foreign], "<u4").tobytes(),
        integers(np.array(numbers.least_views) * POINT, "<i4"),
    ]
    rows = b"" if numbers.rows is None else integers(numbers.rows * BYTE_POINT, "i1")
    before, after = b"".join(head), slots(entries) + rows
    name = "reader-" + hashlib.sha256(before + after).hexdigest()[:12]
    before += name.encode().ljust(40, b"\0")
    before += bytes(-len(before) % 64)
    if len(before) != native.library().model_size():
        raise ValueError("export.py and src/reader/model.h disagree")
    return before + after
