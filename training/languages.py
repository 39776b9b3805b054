"""Gives each token its votes for the languages."""

from collections import Counter
from pathlib import Path

import native
import numpy as np
import regex
import tongues
import torch
from native import Array
from tongues import LANGUAGES, SCRIPT_LANGUAGES, SIXTEEN
from vocabulary import MEANING_FEATURES, SHAPE_FEATURES, Vocabulary

import examples
from examples import TEXTS, Example

PROFILES = 512  # kLanguageProfiles in src/reader/model.h.
VOTES_FOR_E = 8  # So many votes are odds of e to 1.
# Malay, Afrikaans and Marathi are rare in reviews, and each is much like a commoner language.
# Characters with no kana among them are taken for Chinese.
HEAD_STARTS = [
    {"en": 14, "ms": -24, "af": -20, "und": -20, "hi": 0, "mr": -24, "ja": -3}.get(
        name, 0 if name in SIXTEEN else -12
    )
    for name in LANGUAGES
]
# Any token may turn up in any language. This chance bounds what one token can say against one.
STRAY_CHANCE = 0.005
# Latin names stand in texts of every script, but other scripts seldom stand in Latin texts.
OTHER_SCRIPT_FACTOR = 1.45
ENGLISH_WEIGHT = 8  # Of an error in the votes for English, when tokens come to share their votes.
MOST_TOKENS = 400_000
# A guess from a token's looks weighs as much as this much text. It never makes a token common.
GUESS_TOKENS = 30_000
MOST_GUESSED_RATE = 2e-4
LEAST_GUESS_SHARE = 0.3  # However much text a language has, other subjects have other words.
# The first of a language's common words counts so often, and the later ones less by Zipf's law.
FIRST_WORD_COUNT = 1500


def count_tokens(fitted: list[Example], data: Path, reader: native.Reader, row_count: int) -> Array:
    texts = [
        (each.language, each.text)
        for at, each in enumerate(fitted)
        if each.source != "frames" or at % 4 == 0
    ]
    texts += [("en", row["review"]) for row in examples.rows(data / "hotels" / "chicago.csv.gz")]
    for path in sorted(TEXTS.glob("??-plain.txt")):
        texts += [(path.name[:2], line) for line in path.read_text().splitlines()]
    counts = np.zeros((row_count, len(LANGUAGES)), np.float32)
    seen: Counter[str] = Counter()
    for language, text in sorted(texts, key=lambda each: native.spelling_hash(each[1], False)):
        if seen[language] < MOST_TOKENS or language == "en":
            rows = reader.tokenize(text)[:, 0]
            seen[language] += len(rows)
            np.add.at(counts[:, LANGUAGES.index(language)], rows, 1)
    for line in (TEXTS / "common-words.txt").read_text().splitlines():
        language, *words = line.split()
        for rank, word in enumerate(words, 2):
            rows = reader.tokenize(word)[:, 0]
            counts[rows, LANGUAGES.index(language)] += FIRST_WORD_COUNT / rank / len(rows) ** 2
    return counts


def rates(counts: Array) -> Array:
    """How common each row is, if every language counts alike."""
    return np.asarray((counts / (counts.sum(0) + GUESS_TOKENS)).sum(1, dtype=float))


def normalised(values: Array) -> Array:
    return np.asarray(values / np.maximum(values.sum(1, keepdims=True), 1e-30))


def smoothed(counts: Array, guesses: Array) -> Array:
    """Of each language, for each row: by its counts, and where text is scarce, by the guess."""
    sizes = counts.sum(0) + GUESS_TOKENS
    most = np.clip((counts / sizes).max(1, keepdims=True), 1e-5, MOST_GUESSED_RATE)
    likeness = guesses / np.maximum(guesses.max(1, keepdims=True), 1e-30)
    trust = np.maximum(GUESS_TOKENS / sizes, LEAST_GUESS_SHARE)
    return normalised(counts / (sizes - GUESS_TOKENS / 2) + trust * most * likeness)


def by_features(features: Array, targets: Array, allowed: Array) -> Array:
    """The teacher's vectors know a token's language, if they are told which direction is which."""
    rows = np.flatnonzero(allowed.sum(1) > 1)
    inputs, wanted = torch.from_numpy(features), torch.from_numpy(targets)
    barred = torch.from_numpy(30 * (allowed - 1))
    shares = torch.from_numpy(targets[rows] @ (targets[rows].sum(0) + 200) ** -0.7 + 1e-9)
    torch.manual_seed(0)
    guess = torch.nn.Linear(features.shape[1], len(LANGUAGES))
    optimizer = torch.optim.AdamW(guess.parameters(), 3e-3, weight_decay=0.02)
    for batch in torch.from_numpy(rows)[shares.multinomial(1500 * 256, True)].split(256):
        optimizer.zero_grad()
        logits = guess(inputs[batch]) + barred[batch]
        torch.autograd.backward(torch.nn.functional.cross_entropy(logits, wanted[batch]))
        optimizer.step()
    return np.asarray((guess(inputs) + barred).softmax(1).detach().numpy())


def chances(vocabulary: Vocabulary, counts: Array, work: Path) -> Array:
    allowed = np.zeros_like(counts)
    for script, names in SCRIPT_LANGUAGES.items():
        pattern = regex.compile(script)
        rows = [row for row, word in enumerate(vocabulary.spellings) if pattern.search(word)]
        allowed[rows] = [name in names for name in LANGUAGES]
    chinese, japanese = LANGUAGES.index("zh"), LANGUAGES.index("ja")
    asked = np.flatnonzero((allowed.sum(1) > 1) & (allowed[:, chinese] == 0))
    words = [vocabulary.spellings[row] for row in asked]
    looks = allowed.copy()
    # Lingua is no surer of a long word than of a short one, though it has more to go by.
    sharpness = np.array([min(len(word), 10) / 5 for word in words], np.float32)[:, None]
    looks[asked] *= tongues.looks(words, work) ** sharpness + 1e-4
    counts = counts * allowed
    guesses = by_features(vocabulary.features, smoothed(counts, looks), allowed)
    mixed = smoothed(counts, looks**0.7 * guesses)
    # Japanese writes with nearly any of the characters of Chinese, so its kana must decide.
    mixed[:, japanese] = np.maximum(mixed[:, japanese], 0.15 * mixed[:, chinese])
    mixed[:, chinese] = np.maximum(mixed[:, chinese], allowed[:, chinese] * mixed[:, japanese])
    return mixed


def without_language(features: Array, mixed: Array) -> Array:
    """Takes each language's mean from its tokens, so that one rule reads them all alike."""
    shares, vectors = normalised(mixed), features[:, : MEANING_FEATURES + SHAPE_FEATURES]
    means = shares.T @ vectors / (shares.sum(0)[:, None] + 10)
    return np.hstack([vectors - shares @ means, features[:, vectors.shape[1] :]])


def nearest(points: Array, centres: Array) -> Array:
    weighed = centres.copy()
    weighed[:, 0] *= ENGLISH_WEIGHT
    sizes = (centres * weighed).sum(1)
    parts = np.array_split(points, 1 + len(points) // 4096)
    return np.concatenate([(sizes - 2 * some @ weighed.T).argmin(1) for some in parts])


def profiles(mixed: Array, counts: Array) -> tuple[Array, Array]:
    """The lists of votes, found by k-means, and which of them each row has."""
    is_latin = np.array([name in SCRIPT_LANGUAGES[r"\p{Latin}"] for name in LANGUAGES])
    factors = VOTES_FOR_E * np.where(is_latin, 1, OTHER_SCRIPT_FACTOR)
    votes = (factors * np.log1p(mixed / STRAY_CHANCE)).astype(np.float32)
    pure = np.vstack([0 * factors, np.diag(factors * np.log1p(1 / STRAY_CHANCE))])
    shares = rates(counts) ** 0.7 + 1e-4
    generator = np.random.default_rng(0)
    sample = votes[generator.choice(len(votes), 60_000, p=shares / shares.sum())]
    starts = generator.choice(np.unique(sample.round(), axis=0), PROFILES - len(pure), False)
    centres = np.vstack([pure, starts]).astype(np.float32)
    for _ in range(12):
        places = nearest(sample, centres)
        for place in np.unique(places[places >= len(pure)]):
            centres[place] = sample[places == place].mean(0)
    return centres.round(), nearest(votes, centres)
