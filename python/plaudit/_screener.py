"""Banned terms."""

from typing import NamedTuple, TypeAlias, TypedDict

from . import _native
from ._lexicon import Path
from ._run import run
from ._text import Words, encodable, to_terms

# Banned terms, allowed terms, inside_words, disguised.
_State: TypeAlias = tuple[list[str], list[str], bool, bool]


class Bans(TypedDict, total=False):
    """The arguments of Screener(), as the functions that screen reviews take them."""

    ban: "Words | Screener | None"
    ban_list: Path | None
    allow: Words | None
    allow_list: Path | None
    inside_words: bool
    disguised: bool


class BannedHit(NamedTuple):
    """A banned term found in a text, at `text[begin:end]`."""

    term: str
    begin: int
    end: int


class Verdict(NamedTuple):
    """What screening found in one text."""

    held: bool
    masked: str
    """The text, with a * for each character of a hit."""
    clean_length: int
    """The longest stretch, in characters, that holds no whole hit."""
    terms: list[str]
    hits: list[BannedHit]


class Screener:
    """Banned terms, compiled once. Immutable, safe to share between threads, and picklable.

    Args:
        ban: Banned terms, or another Screener, whose terms and settings are then included.
        ban_list: A file of banned terms.
        allow: Terms inside which a hit does not count.
        allow_list: A file of those.
        inside_words: Matches substrings, not only whole words and phrases.
        disguised: Also catches look-alike, stretched and spaced-out letters.
    """

    __module__ = "plaudit"
    _state: _State

    def __init__(
        self,
        ban: "Words | Screener | None" = None,
        *,
        ban_list: Path | None = None,
        allow: Words | None = None,
        allow_list: Path | None = None,
        inside_words: bool = False,
        disguised: bool = False,
    ) -> None:
        if isinstance(ban, Screener):
            ban, allowed, was_inside_words, was_disguised = ban._state
            allow = allowed + to_terms(allow)
            inside_words, disguised = inside_words or was_inside_words, disguised or was_disguised
        self._state = (
            _gather(ban, ban_list),
            _gather(allow, allow_list),
            bool(inside_words),
            bool(disguised),
        )
        self._screener = run(lambda notes: _native.Screener(*self._state, notes))

    def __getstate__(self) -> _State:
        return self._state

    def __setstate__(self, state: _State) -> None:
        self._state = state
        self._screener = _native.Screener(*state, _native.Run(0))

    def __repr__(self) -> str:
        return f"<plaudit.Screener of {len(self._state[0])} terms>"

    def screen(self, text: str) -> Verdict:
        """Screens one text."""
        masked, clean_length, terms, hits = self._screener.screen(encodable(text))
        return Verdict(bool(hits), masked, clean_length, terms, [BannedHit(*hit) for hit in hits])


def to_screener(bans: Bans) -> Screener:
    """Screener(**bans), without compiling again one that is given alone."""
    given = bans.get("ban")
    return given if isinstance(given, Screener) and len(bans) == 1 else Screener(**bans)


def review_score(text: str, banned: Words) -> int:
    """The length of the longest stretch of `text` that holds no banned word, in any letter case.

    Words count as substrings, and may overlap.
    """
    return _native.review_score(encodable(text), to_terms(banned))


def _gather(words: Words | None, path: Path | None) -> list[str]:
    return to_terms(words) + ([] if path is None else _native.read_terms(path))
