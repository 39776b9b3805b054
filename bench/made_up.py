"""Made-up inputs, for when the real ones are not at hand. Real text gives other figures."""

import itertools
import random
from pathlib import Path

from harness import TEN_WORDS

LETTERS = "eeeetttaaaooiinnsshhrrdlcumwfgypbvk"


def vocabulary() -> list[str]:
    """Commonest first, and so shortest first, as in a language."""
    chance = random.Random(1)
    words = dict.fromkeys(
        "".join(chance.choices(LETTERS, k=2 + rank.bit_length() // 3 + chance.randrange(3)))
        for rank in range(50_000)
    )
    ranked = [word for word in words if word not in TEN_WORDS.split()]
    ranked[40:40] = [*TEN_WORDS.split(), "not"]
    return ranked


def write_corpus(path: Path, copies: int = 50) -> None:
    chance = random.Random(2)
    words = [*vocabulary(), "wasn't", "&quot;", "café"]
    weights = [1 / rank for rank in range(1, len(words) - 2)] + [0.02, 0.005, 0.002]
    totals = list(itertools.accumulate(weights))

    def sentence() -> str:
        return " ".join(chance.choices(words, cum_weights=totals, k=chance.randint(4, 24)))

    reviews = [
        ". ".join(sentence().capitalize() for _ in range(chance.randint(1, 28)))
        for _ in range(22_000)
    ]
    with path.open("w", encoding="utf-8") as file:
        file.write("hotel_id,review\n")
        for number, review in enumerate(reviews * copies):
            file.write(f'{number // 64 + 1},"{review}, really."\n')


def write_lexicon(path: Path) -> None:
    chance = random.Random(3)
    terms = chance.sample(vocabulary()[100:], 3300)
    path.write_text("".join(f"{term}\t{chance.choice([-3, -2, -1, 1, 2, 3])}\n" for term in terms))


def write_ban_list(path: Path) -> None:
    path.write_text("".join(f"{word}\n" for word in vocabulary()[-400:]))
