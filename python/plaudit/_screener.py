"""Banned terms and contacts."""

from collections.abc import Iterable
from typing import Any, NamedTuple, TypedDict

from . import _native
from ._lexicon import Path
from ._run import run
from ._text import Words, encodable, to_terms


class _State(NamedTuple):
    """What a Screener is compiled from, and so what a pickle holds."""

    banned: list[str]
    allowed: list[str]
    inside_words: bool
    disguised: bool
    rules: tuple[tuple[str, str, int], ...]
    detect: tuple[str, ...]
    gives_reasons: bool


class Bans(TypedDict, total=False):
    """The arguments of Screener(), as the functions that screen reviews take them."""

    ban: "Words | Screener | None"
    ban_list: Path | None
    detect: str | Iterable[str] | None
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
    verdict: str
    """The strongest action hit, which is "mask", "hold" or "reject"; or "pass"."""
    reasons: list[str]
    """The categories and kinds found, from left to right."""


class Screener:
    """A policy, compiled once. Immutable, safe to share between threads, and picklable.

    Args:
        ban: Banned terms, or another Screener, whose terms and settings are then included.
        ban_list: A file of banned terms, which may have categories and actions, or "profanity".
        detect: Any of "email", "phone", "link" and "card", or "all".
        allow: Terms inside which a hit does not count, and contacts that are excused.
        allow_list: A file of those.
        inside_words: Matches substrings, not only whole words and phrases.
        disguised: Also catches look-alike, stretched and spaced-out letters, and spelled-out
            contacts.
    """

    __module__ = "plaudit"
    _state: _State

    def __init__(
        self,
        ban: "Words | Screener | None" = None,
        *,
        ban_list: Path | None = None,
        detect: str | Iterable[str] | None = None,
        allow: Words | None = None,
        allow_list: Path | None = None,
        inside_words: bool = False,
        disguised: bool = False,
    ) -> None:
        base = (
            ban._state
            if isinstance(ban, Screener)
            else _State(to_terms(ban), [], False, False, (), (), False)
        )
        rules, is_graded = ([], False) if ban_list is None else _native.read_rules(ban_list)
        listed = [] if allow_list is None else _native.read_allowed_terms(allow_list)
        kinds = [
            encodable(kind) for kind in ([detect] if isinstance(detect, str) else detect or [])
        ]
        self._state = _State(
            base.banned,
            base.allowed + to_terms(allow) + listed,
            base.inside_words or bool(inside_words),
            base.disguised or bool(disguised),
            (*base.rules, *rules),
            (*base.detect, *kinds),
            base.gives_reasons or is_graded or bool(kinds),
        )
        self._screener = run(self._compile)

    def _compile(self, notes: _native.Run) -> _native.Screener:
        return _native.Screener(*self._state[:-1], notes)

    def __getstate__(self) -> tuple[Any, ...]:
        return tuple(self._state)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        self._state = _State(*state)
        self._screener = self._compile(_native.Run(0))

    def __repr__(self) -> str:
        return f"<plaudit.Screener of {len(self._state.banned) + len(self._state.rules)} terms>"

    def screen(self, text: str) -> Verdict:
        """Screens one text, and says what to do with it."""
        masked, clean_length, terms, spans, verdict, reasons = self._screener.screen(
            encodable(text)
        )
        hits = [BannedHit(*span) for span in spans]
        return Verdict(bool(hits), masked, clean_length, terms, hits, verdict, reasons)

    judge = screen


def to_screener(bans: Bans) -> Screener:
    """Screener(**bans), without compiling again one that is given alone."""
    given = bans.get("ban")
    return given if isinstance(given, Screener) and len(bans) == 1 else Screener(**bans)


def review_score(text: str, banned: Words) -> int:
    """The length of the longest stretch of `text` that holds no banned word, in any letter case.

    Words count as substrings, and may overlap.
    """
    return _native.review_score(encodable(text), to_terms(banned))
