"""Weighted terms."""

import csv
import io
import os
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple, Protocol, TypeAlias, TypedDict

from . import _native
from ._run import run
from ._text import Words, encodable, to_terms

Weight: TypeAlias = float | Decimal
Entry: TypeAlias = tuple[str, Weight] | tuple[str, Weight, str | None]
Path: TypeAlias = str | os.PathLike[str]
_OneSource: TypeAlias = "Lexicon | Path | Mapping[str, Weight] | Frame"
TermSource: TypeAlias = "_OneSource | Iterable[_OneSource | Entry]"

# Term, weight in millionths, category.
_Entries: TypeAlias = list[tuple[str, int, str]]
# The entries, whether there is negation, its words, and what the points must be about.
_State: TypeAlias = tuple[_Entries, bool, list[str] | None, list[str] | None]


class Frame(Protocol):
    """A data frame of term, weight and category."""

    def __arrow_c_stream__(self) -> object: ...


class Terms(TypedDict, total=False):
    """The arguments of Lexicon(), as the functions that score reviews take them."""

    lexicon: "TermSource | None"
    positive: Words | None
    negative: Words | None
    words: Words | None
    negation: bool | None
    negators: Words | None
    about: Words | None


class Hit(NamedTuple):
    """A term found in a text, at `text[begin:end]`."""

    term: str
    points: float
    negated: bool
    begin: int
    end: int


class Lexicon:
    """Weighted terms, compiled once. Immutable, safe to share between threads, and picklable.

    Args:
        lexicon: A file, the name of a built-in lexicon, a {term: weight} mapping, a data frame
            with the columns of such a file, another Lexicon, or a list of these and of
            (term, weight) or (term, weight, category) tuples.
        positive: Terms worth 3 points.
        negative: Terms worth -1 point.
        words: Terms worth 1 point.
        negation: Whether a hit changes sign up to three words after "not", "never" and the like.
            By default it does not, unless `lexicon` is a Lexicon in which it does. The
            built-in lexicons have their own rules, and ignore it.
        negators: Turns negation on, with these words instead.
        about: Counts only the points that are said of these things. With no terms, the lexicon is
            "opinions".

    The weights that different sources give one term add up.
    """

    __module__ = "plaudit"
    _entries: _Entries
    _negation: bool
    _negators: list[str] | None
    _things: list[str] | None

    def __init__(
        self,
        lexicon: "TermSource | None" = None,
        *,
        positive: Words | None = None,
        negative: Words | None = None,
        words: Words | None = None,
        negation: bool | None = None,
        negators: Words | None = None,
        about: Words | None = None,
    ) -> None:
        entries: _Entries = []
        for name, terms, weight in (
            ("positive", positive, _native.POSITIVE),
            ("negative", negative, _native.NEGATIVE),
            ("words", words, _native.MENTION),
        ):
            entries += _usable([(term, weight, "") for term in to_terms(terms)], name)
        if lexicon is not None:
            entries += _entries_of(lexicon)
        if about is not None and not has_terms(
            Terms(lexicon=lexicon, positive=positive, negative=negative, words=words)
        ):
            entries = run(_native.default_entries)
        if not entries:
            raise _native.Error("no terms to look for: give positive, negative, words or lexicon")

        negating_words = None if negators is None else to_terms(negators)
        if negators is None and isinstance(lexicon, Lexicon):
            negating_words = lexicon._negators
            negation = lexicon._negation if negation is None else negation
        if negation is None:
            negation = negators is not None
        things = None if about is None else to_terms(about)
        if about is None and isinstance(lexicon, Lexicon):
            things = lexicon._things
        self.__setstate__((entries, bool(negation), negating_words, things))

    def __getstate__(self) -> _State:
        return self._entries, self._negation, self._negators, self._things

    def __setstate__(self, state: _State) -> None:
        self._entries, self._negation, self._negators, self._things = state
        self._scorer = _native.Scorer(*state[:3])
        if self._things is not None:
            self._scorer = self._scorer.about(self._things)

    def __repr__(self) -> str:
        return f"<plaudit.Lexicon of {len(self.entries)} entries>"

    @property
    def entries(self) -> list[tuple[str, float, str | None]]:
        """(term, weight, category), in order. A term recurs if several sources give it."""
        return [
            (term, weight / _native.SCALE, kind or None) for term, weight, kind in self._entries
        ]

    @property
    def categories(self) -> list[str]:
        """In order of first appearance, and then "other" if only some terms have none."""
        return self._scorer.categories

    def score(self, text: str) -> float:
        """The points of one text."""
        return self._scorer.score(encodable(text))

    def hits(self, text: str) -> list[Hit]:
        """The terms in one text, from left to right."""
        return [Hit(*hit) for hit in self._scorer.hits(encodable(text))]


def has_terms(terms: Terms) -> bool:
    return any(terms.get(name) is not None for name in ("lexicon", "positive", "negative", "words"))


def to_lexicon(terms: Terms) -> Lexicon:
    """Lexicon(**terms), without compiling again one that is given alone."""
    given = terms.get("lexicon")
    return given if isinstance(given, Lexicon) and len(terms) == 1 else Lexicon(**terms)


def _usable(entries: _Entries, source: str) -> _Entries:
    return run(partial(_native.usable_entries, entries, source))


def _entries_of(source: TermSource) -> _Entries:
    if isinstance(source, Lexicon):
        return source._entries
    if isinstance(source, str | os.PathLike):
        return run(partial(_native.read_entries, source))
    if _is_frame(source):
        return _entries_of_frame(source)
    listed: _Entries = []
    nested: _Entries = []
    items: Any = source.items() if isinstance(source, Mapping) else source
    for item in items:
        match item:
            case (str(term), weight):
                listed.append(_entry(term, weight, None))
            case (str(term), weight, str() | None as category):
                listed.append(_entry(term, weight, category))
            case Lexicon() | str() | os.PathLike() | Mapping():
                nested += _entries_of(item)
            case _ if _is_frame(item):
                nested += _entries_of_frame(item)
            case _:
                raise TypeError(
                    f"expected (term, weight) or (term, weight, category), not {item!r}"
                )
    return _usable(listed, "lexicon") + nested


def _is_frame(source: object) -> bool:
    return hasattr(source, "__arrow_c_stream__") or hasattr(source, "collect_schema")


def _entries_of_frame(frame: object) -> _Entries:
    """As CSV, so that its columns are told apart by the same rules as a file's."""
    from ._frames import open_frame

    table = open_frame(frame)
    columns = table.read(list(range(len(table.names)))).read_all().columns
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["term"] if len(columns) == 1 else table.names)
    writer.writerows(zip(*(column.to_pylist() for column in columns), strict=True))
    return run(partial(_native.parse_entries, text.getvalue()))


def _entry(term: str, weight: object, category: str | None) -> tuple[str, int, str]:
    term = encodable(term)
    return term, _native.parse_millionths(str(weight), f'the weight of "{term}"'), category or ""
