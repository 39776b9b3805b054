"""Writes the weights file that src/reader/model.h describes."""

import hashlib
import string
from dataclasses import dataclass, field

import native
import numpy as np
from languages import HEAD_STARTS, PROFILES
from native import Array, fold
from tongues import LANGUAGES, LATIN_LANGUAGES
from vocabulary import Key, Vocabulary

WIDTH, LAYERS, HEAD_OUTPUTS, MOST_LANGUAGES = 32, 3, 16, 48
POINT, BYTE_POINT = 512, 32
MOST_WEIGHT, MOST_WEIGHT_SUM = 63, 255
SLOT_BITS, COMMON_BITS = 19, 15

# In the order of Role, after kWord.
ROLE_WORDS = (
    "mr mrs ms dr st approx vs ave rd ca bzw evtl inkl ggf usw sr sra dra mme np ul tzw bijv ул",
    "pros pro liked likes positives positive advantages vorteile positiv avantages positif "
    "ventajas vantaggi vantagens voordelen pluspunten zalety plusy плюсы достоинства artıları "
    "artılar الإيجابيات المميزات 优点 優點 良い点 장점 kelebihan",
    "cons con disliked dislikes negatives negative disadvantages nachteile negativ kontra contra "
    "inconvénients négatif desventajas contras contro svantaggi desvantagens nadelen minpunten "
    "wady minusy минусы недостатки eksileri eksiler السلبيات العيوب "
    "缺点 缺點 悪い点 단점 kekurangan",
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
    profiles: Array = field(default_factory=lambda: np.zeros((PROFILES, len(LANGUAGES))))
    row_profiles: Array | None = None
    rates: Array | None = None  # How common each row is.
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
    return integers(whole, "i1") + integers(np.stack([scales, biases * POINT]), "<i2")


def tables(entries: dict[Key, int]) -> tuple[bytes, bytes]:
    """Model::common with Model::filter, and the slots. Common keys come first, so most are found
    where their search starts."""
    common, bloom = [0] * (1 << COMMON_BITS), [0] * (1 << COMMON_BITS)
    slots = [0] * (1 << SLOT_BITS)
    for key, entry in entries.items():
        hashed = native.spelling_hash(*key)
        at, near = hashed >> (64 - SLOT_BITS), hashed >> (64 - COMMON_BITS)
        while slots[at]:
            at += 1
        if at < len(slots) - 1:  # The last stays empty, to end every search.
            slots[at] = entry << 32 | hashed >> 8 & 0xFFFFFFFF
            common[near] = common[near] or slots[at]
            bloom[near] |= 1 << (hashed >> 32 & 63) | 1 << (hashed >> 38 & 63)
    return np.array(common + bloom, "<u8").tobytes(), np.array(slots, "<u8").tobytes()


def weights_file(vocabulary: Vocabulary, numbers: Numbers, without_rare: bool = False) -> bytes:
    count = len(vocabulary.spellings)
    row_profiles = np.zeros(count, int) if numbers.row_profiles is None else numbers.row_profiles
    # A role's word that is no token reads as another of its kind.
    keys = dict(vocabulary.keys)
    for word, role in ROLES.items():
        keys.setdefault((word, False), keys[ROLE_WORDS[role - 1].split()[0], False])
    entries = {
        key: row << 13 | (0 if key[1] else ROLES.get(key[0], 0)) << 9 | int(row_profiles[row])
        for key, row in keys.items()
        if key[0] not in UNREAD_SIGNS and not (without_rare and vocabulary.is_rare[row])
    }
    if numbers.rates is not None:
        rates = {
            key: numbers.rates[row] * (key[0] == vocabulary.spellings[row])
            for key, row in keys.items()
        }
        entries = {key: entries[key] for key in sorted(entries, key=lambda key: -rates[key])}
    front, slots = tables(entries)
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
        integers(np.pad(HEAD_STARTS, (0, spare)), "i1"),
        np.array(LANGUAGES + ["und"] * spare, "S4").tobytes(),
        np.array([foreign], "<u8").tobytes(),
        np.array(signs, "<u4").tobytes(),
        front,
        np.array([SLOT_BITS, count, vocabulary.homographs], "<u4").tobytes(),
        integers(np.array(numbers.least_views) * POINT, "<i4"),
    ]
    rows = b"" if numbers.rows is None else integers(numbers.rows * BYTE_POINT, "i1")
    before, after = b"".join(head), slots + rows
    name = "reader-" + hashlib.sha256(before + after).hexdigest()[:12]
    before += name.encode().ljust(40, b"\0")
    before += bytes(-len(before) % 64)
    if len(before) != native.library().model_size():
        raise ValueError("export.py and src/reader/model.h disagree")
    return before + after
