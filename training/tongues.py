"""The languages that are told apart, and Lingua, which teaches how their words look."""

import pickle
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from lingua import IsoCode639_1, LanguageDetector, LanguageDetectorBuilder
from native import Array

SIXTEEN = [
    "en",
    "de",
    "fr",
    "es",
    "it",
    "pt",
    "nl",
    "pl",
    "ru",
    "tr",
    "ar",
    "zh",
    "ja",
    "ko",
    "id",
    "vi",
]
LATIN_LANGUAGES = ("de", "fr", "es", "it", "pt", "nl", "pl", "tr", "id", "vi", "ro")
MORE_LATIN = [
    "sv",
    "da",
    "no",
    "fi",
    "cs",
    "sk",
    "hu",
    "ca",
    "hr",
    "sl",
    "lt",
    "lv",
    "et",
    "tl",
    "sw",
    "sq",
    "az",
    "af",
    "ms",
    "und",
]
SCRIPT_LANGUAGES = {
    r"\p{Latin}": ("en", *LATIN_LANGUAGES, *MORE_LATIN),
    r"\p{Cyrillic}": ("ru", "uk", "bg", "sr", "kk", "und"),
    r"\p{Han}": ("zh", "ja"),
    r"[\p{Hiragana}\p{Katakana}ー]": ("ja",),
    r"\p{Hangul}": ("ko",),
    r"\p{Arabic}": ("ar", "fa", "ur"),
    r"\p{Thai}": ("th",),
    r"\p{Devanagari}": ("hi", "mr"),
    r"\p{Greek}": ("el",),
    r"\p{Hebrew}": ("he",),
}
LANGUAGES = list(dict.fromkeys(name for names in SCRIPT_LANGUAGES.values() for name in names))
# Lingua's names that are not ours. Some languages have no votes of their own, and share "und".
OUR_NAMES = {"nb": "no"} | dict.fromkeys(("is", "cy", "eu", "ga", "be", "mk", "mn"), "und")


@cache
def detector() -> LanguageDetector:
    names = {*LANGUAGES, *OUR_NAMES} - set(OUR_NAMES.values())
    return LanguageDetectorBuilder.from_iso_codes_639_1(*map(IsoCode639_1.from_str, names)).build()


def our_name(code: IsoCode639_1) -> str:
    return OUR_NAMES.get(code.name.lower(), code.name.lower())


def language_of(text: str) -> str:
    found = detector().detect_language_of(text)
    return our_name(found.iso_code_639_1) if found else "und"


def looks(words: Sequence[str], work: Path) -> Array:
    """How much each word looks like each language, by its letters. The answers are kept."""
    path = work / "looks.pickle"
    known: dict[str, bytes] = pickle.loads(path.read_bytes()) if path.exists() else {}
    place = cache(lambda language: LANGUAGES.index(our_name(language.iso_code_639_1)))
    for word in set(words) - known.keys():
        chances = [0.0] * len(LANGUAGES)
        for each in reversed(detector().compute_language_confidence_values(word)):
            if each.value:
                chances[place(each.language)] = each.value
        known[word] = np.array(chances, np.float16).tobytes()
    path.with_suffix(".draft").write_bytes(pickle.dumps(known))
    path.with_suffix(".draft").rename(path)
    found = np.frombuffer(b"".join(known[word] for word in words), np.float16)
    return found.reshape(len(words), -1).astype(np.float32)
