"""Gives each token its votes for the languages."""

from collections import Counter

import native
import numpy as np
import regex
import torch
from native import Array
from scipy.cluster.vq import kmeans2
from vocabulary import LATIN_LANGUAGES, Vocabulary

from examples import TEXTS, Example

SCRIPT_LANGUAGES = {
    r"\p{Latin}": ("en", *LATIN_LANGUAGES, "sv", "da", "no", "fi", "cs", "hu", "ca"),
    r"\p{Cyrillic}": ("ru", "uk"),
    r"\p{Han}": ("zh", "ja"),
    r"[\p{Hiragana}\p{Katakana}ー]": ("ja",),
    r"\p{Hangul}": ("ko",),
    r"\p{Arabic}": ("ar",),
    r"\p{Thai}": ("th",),
    r"\p{Devanagari}": ("hi",),
    r"\p{Greek}": ("el",),
    r"\p{Hebrew}": ("he",),
}
LANGUAGES = list(dict.fromkeys(name for names in SCRIPT_LANGUAGES.values() for name in names))
# Any token may turn up in any language. This chance bounds what one token can say against one.
STRAY_CHANCE = 0.01
# A language is taken to have at least this much text, so that a few words cannot loom large.
LEAST_TOKENS = 6000


def count_tokens(fitted: list[Example], reader: native.Reader, row_count: int) -> Array:
    texts = [(each.language, each.text) for each in fitted]
    for path in sorted(TEXTS.glob("??-plain.txt")):
        texts += [(path.name[:2], line) for line in path.read_text().splitlines()]
    counts = np.zeros((row_count, len(LANGUAGES)), np.float32)
    seen: Counter[str] = Counter()
    for language, text in sorted(texts, key=lambda each: native.spelling_hash(each[1], False)):
        if seen[language] < 400_000:
            rows = reader.tokenize(text)[:, 0]
            seen[language] += len(rows)
            counts[rows, LANGUAGES.index(language)] += 1
    return counts


def chances(vocabulary: Vocabulary, counts: Array) -> Array:
    """Of each language, for each row: by its counts, and where they are few, by its features."""
    allowed = np.zeros_like(counts)
    for script, names in SCRIPT_LANGUAGES.items():
        pattern = regex.compile(script)
        rows = [row for row, word in enumerate(vocabulary.spellings) if pattern.search(word)]
        allowed[rows] = [name in names for name in LANGUAGES]
    rates = counts * allowed / np.maximum(counts.sum(0), LEAST_TOKENS)
    counted = rates / np.maximum(rates.sum(1, keepdims=True), 1e-12)

    seen = np.flatnonzero((rates.sum(1) > 0) & (allowed.sum(1) > 1))
    features, targets = torch.from_numpy(vocabulary.features), torch.from_numpy(counted)
    barred = torch.from_numpy(30 * (allowed - 1))
    shares = torch.from_numpy(counted[seen] @ (counted[seen].sum(0) + 200) ** -0.8)
    torch.manual_seed(0)
    guess = torch.nn.Linear(features.shape[1], len(LANGUAGES))
    optimizer = torch.optim.AdamW(guess.parameters(), 3e-3, weight_decay=0.05)
    for batch in torch.from_numpy(seen)[shares.multinomial(1500 * 256, True)].split(256):
        optimizer.zero_grad()
        logits = guess(features[batch]) + barred[batch]
        torch.autograd.backward(torch.nn.functional.cross_entropy(logits, targets[batch]))
        optimizer.step()
    guessed = (guess(features) + barred).softmax(1).detach().numpy()

    total = (counts * allowed).sum(1, keepdims=True)
    trust = 0.9 * total / (total + 1)
    mixed = (trust * counted + (1 - trust) * guessed) * allowed
    # Japanese writes with nearly any of the characters of Chinese, so its kana must decide.
    chinese, japanese = LANGUAGES.index("zh"), LANGUAGES.index("ja")
    mixed[:, japanese] = np.maximum(mixed[:, japanese], 0.15 * mixed[:, chinese])
    mixed[:, chinese] = np.maximum(
        mixed[:, chinese], 0.5 * mixed[:, japanese] * allowed[:, chinese]
    )
    return np.asarray(mixed)


def profiles(mixed: Array, counts: Array) -> tuple[Array, Array]:
    """256 lists of votes, and which of them each row has."""
    votes = 8 * np.log1p(mixed / STRAY_CHANCE)
    # Latin names stand in texts of every script, but other scripts seldom stand in Latin texts.
    is_latin = np.array([name in SCRIPT_LANGUAGES[r"\p{Latin}"] for name in LANGUAGES])
    votes[:, ~is_latin] *= 1.6
    shares = np.sqrt((counts / np.maximum(counts.sum(0), LEAST_TOKENS)).sum(1), dtype=float) + 1e-3
    sample = np.random.default_rng(0).choice(len(votes), 20_000, p=shares / shares.sum())
    centres, _ = kmeans2(votes[sample], 256 - len(LANGUAGES) - 1, minit="points", rng=0)
    pure = np.diag(8 * np.log1p(1 / STRAY_CHANCE) * np.where(is_latin, 1, 1.6))
    centres = np.vstack([np.zeros(len(LANGUAGES)), pure, centres]).round().astype(np.float32)
    nearest = np.concatenate(
        [
            ((centres**2).sum(1) - 2 * some @ centres.T).argmin(1)
            for some in np.array_split(votes, 32)
        ]
    )
    return centres.astype(np.int8), nearest
