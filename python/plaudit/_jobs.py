"""The jobs that read many reviews and return a table."""

import os
from collections.abc import Sequence
from typing import Unpack

import pyarrow as pa

from . import _native
from ._lexicon import Path, Terms, to_lexicon
from ._options import (
    Column,
    Order,
    RankOptions,
    Reading,
    ScoreOptions,
    ScreenOptions,
    TermsAndOrder,
    column_list,
    rank_options,
    split,
)
from ._results import nest, replace, to_table
from ._run import count, run
from ._screener import Bans, to_screener
from ._source import Reviews, id_text, open_reviews


def rank(reviews: "Reviews | Index", /, **options: Unpack[RankOptions]) -> pa.Table:
    """Ranks entities by what their reviews say.

    Args:
        reviews: A data frame, any Arrow stream, a path or a list of paths, or an index.
        lexicon, positive, negative, words, negation, negators: The terms, as for Lexicon().
        by: "total" (the default), "mean" (per review), "rate" (per 1,000 words), or "fair" (the
            mean, as if each entity had `prior` more reviews of the overall mean).
        top: Lists only this many entities.
        min_reviews: Lists only those with at least this many reviews.
        prior: 10 by default.
        category: Ranks by this category's points instead of the total.
        id, text: The id column, and the text column or a list of them. By default, columns with
            well-known names.
        threads: By default, one for each core.
        skip_bad: Leaves bad rows out, with a warning, instead of raising plaudit.Error.
        input_format, separator, quoting, header, skip_lines, encoding, id_from_filename,
            max_record_bytes: How files are read, as with the command's flags.

    Returns:
        rank, id, score, total, reviews, hits, and a column for each category. Best first.
    """
    terms, order, reading = split(options, Terms, Order, Reading)
    if isinstance(reviews, str | os.PathLike) and _native.is_index(reviews):
        reviews = Index(reviews)
    if isinstance(reviews, Index):
        return reviews.rank(**terms, **order, **reading)
    scorer, how = to_lexicon(terms)._scorer, rank_options(order)
    source = open_reviews(reviews, reading, needs_id=True)
    return source.finish(to_table(source.run(_native.rank, scorer, how)))


def score(
    reviews: Reviews,
    /,
    *,
    keep: Column | Sequence[Column] | None = None,
    **options: Unpack[ScoreOptions],
) -> pa.Table:
    """Gives each review its points. Takes the terms and the reading options of rank().

    Args:
        keep: Columns to carry along.

    Returns:
        A row for each review, in input order: row (from 1), id, total, hits, words, a column for
        each category, and those in `keep`.
    """
    terms, reading = split(options, Terms, Reading)
    scorer = to_lexicon(terms)._scorer
    source = open_reviews(reviews, reading, keep=column_list(keep))
    return source.finish(to_table(source.run(_native.score, scorer, source.kept_as_text)))


def explain(
    reviews: Reviews,
    /,
    entity: object,
    *,
    category: str | None = None,
    quotations: int = 2,
    **options: Unpack[ScoreOptions],
) -> pa.Table:
    """Shows what is behind one entity's points. Takes the terms and the reading options of rank().

    Args:
        entity: Its id.
        category: Explains this category's points instead of the total.
        quotations: How many to give for each term, at most.

    Returns:
        A row for each term, strongest first: term, negated, count, points, and quotations. Each
        quotation has row (from 1), column (which text column, from 0), begin and end (which slice
        that text), and before, hit and after (for display).
    """
    terms, reading = split(options, Terms, Reading)
    scorer, most = to_lexicon(terms)._scorer, count("quotations", quotations)
    source = open_reviews(reviews, reading, needs_id=True)
    rows, quoted = source.run(_native.explain, scorer, id_text(entity), category or "", most)
    table = nest(to_table(rows), "quotations", quoted)
    return replace(table, "negated", table["negated"].cast(pa.bool_()))


def screen(
    reviews: Reviews,
    /,
    *,
    all: bool = False,
    keep: Column | Sequence[Column] | None = None,
    **options: Unpack[ScreenOptions],
) -> pa.Table:
    """Finds the reviews that hold banned terms. Takes the reading options of rank().

    Args:
        ban, ban_list, allow, allow_list, inside_words, disguised: As for Screener().
        all: Lists every review, not only those that are held.
        keep: Columns to carry along.

    Returns:
        In input order: row (from 1), id, verdict, clean_length, length, terms, masked, hits, and
        the columns in `keep`. Each hit has term, text, and begin and end, which slice the review.
    """
    bans, reading = split(options, Bans, Reading)
    screener = to_screener(bans)._screener
    source = open_reviews(reviews, reading, keep=column_list(keep))
    rows, terms, hits = source.run(_native.screen, screener, bool(all), source.kept_as_text)
    return source.finish(nest(nest(to_table(rows), "terms", terms), "hits", hits))


class Index:
    """A folder of indexed reviews, which ranks as they do but much sooner.

    An Index is a snapshot: it does not see later writes. It is safe to share between threads.
    """

    __module__ = "plaudit"

    def __init__(self, path: Path) -> None:
        self._index = _native.Index(path)

    @classmethod
    def build(
        cls,
        path: Path,
        reviews: Reviews,
        *,
        memory_bytes: int | None = None,
        **reading: Unpack[Reading],
    ) -> "Index":
        """Creates or replaces the index at `path`, within `memory_bytes` (1 GiB by default)."""
        return cls._write(path, reviews, False, memory_bytes, False, reading)

    @classmethod
    def add(
        cls,
        path: Path,
        reviews: Reviews,
        *,
        memory_bytes: int | None = None,
        allow_repeats: bool = False,
        **reading: Unpack[Reading],
    ) -> "Index":
        """Adds reviews atomically. Adding the same ones twice is an error, unless allowed."""
        return cls._write(path, reviews, True, memory_bytes, allow_repeats, reading)

    @classmethod
    def _write(
        cls,
        path: Path,
        reviews: Reviews,
        adding: bool,
        memory_bytes: int | None,
        allow_repeats: bool,
        reading: Reading,
    ) -> "Index":
        split(reading, Reading)
        budget = None if memory_bytes is None else count("memory_bytes", memory_bytes)
        source = open_reviews(reviews, reading, needs_id=True)
        index = cls.__new__(cls)
        index._index = source.run(_native.write_index, path, adding, budget, bool(allow_repeats))
        return index

    @property
    def entities(self) -> int:
        return self._index.entities

    @property
    def reviews(self) -> int:
        return self._index.reviews

    def rank(self, *, threads: int | None = None, **options: Unpack[TermsAndOrder]) -> pa.Table:
        """As plaudit.rank(). An index holds its ids as text."""
        terms, order = split(options, Terms, Order)
        scorer, how = to_lexicon(terms)._scorer, rank_options(order)
        table = to_table(run(lambda notes: self._index.rank(scorer, how, notes), threads))
        return replace(table, "id", table["id"].cast(pa.string()))

    def check(self) -> None:
        """Reads and verifies everything. Raises plaudit.Error at the first damage."""
        run(self._index.check)
