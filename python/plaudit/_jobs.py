"""The jobs that read many reviews and return a table."""

import os
import tempfile
from collections.abc import Sequence
from typing import Unpack

import pyarrow as pa

from . import _native
from ._files import READERS
from ._frames import id_text, open_frame
from ._lexicon import Lexicon, Path, Terms, TermSource, has_terms, to_lexicon
from ._options import (
    Column,
    Order,
    Parts,
    RankOptions,
    Reading,
    ReportOptions,
    ScoreOptions,
    ScreenOptions,
    split,
    without_idle_prior,
)
from ._results import distinct, nest, replace, to_table
from ._run import count
from ._screener import Bans, to_screener
from ._source import Reviews, open_reviews
from ._text import Words, encodable, to_terms


def rank(reviews: Reviews, /, **options: Unpack[RankOptions]) -> pa.Table:
    """Ranks entities by what their reviews say.

    Args:
        reviews: A data frame, any Arrow stream, a path or a list of paths, or an index.
        lexicon, positive, negative, words, negation, negators, about: The terms, as for Lexicon().
        by: "total" (the default), "mean" (per review), "rate" (per 1,000 words), or "fair" (the
            mean, as if each entity had `prior` more reviews of the overall mean).
        top: Lists only this many entities.
        min_reviews: Lists only those with at least this many reviews.
        prior: 10 by default.
        category: Ranks by this category's points instead of the total.
        per: Ranks each "week", "month", "quarter" or "year" by itself.
        group: Ranks the reviews of each value of this column by themselves.
        intervals: Adds low and high, a 95% interval for the score.
        where: Conditions that a review must meet, such as "stars<=2" or "Tags~family".
        since, until: A year, a month or a day. Both ends are included.
        date, date_order: The column of dates, and "dmy" or "mdy" if its rows do not show which.
        entities, entities_id: A file or frame with a row for each entity, or a list of ids; and its
            id column. Other entities are left out, and its `name` follows `id`.
        id, text: The id column, and the text column or a list of them. By default, columns with
            well-known names.
        threads: By default, one for each core.
        skip_bad: Leaves bad rows out, with a warning, instead of raising plaudit.Error.
        input_format, separator, quoting, header, skip_lines, encoding, id_from_filename,
            max_record_bytes: How files are read, as with the command's flags.

    Returns:
        rank, id, score, total, reviews, hits, and a column for each category. Best first.
        With `per` or `group`, a column period or group comes before them.
    """
    terms, order, parts, reading = split(options, Terms, Order, Parts, Reading)
    scorer = to_lexicon(terms)._scorer
    source = open_reviews(reviews, reading | parts | without_idle_prior(order), needs_id=True)
    return source.finish(to_table(source.run(_native.rank, scorer)))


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
    source = open_reviews(reviews, reading | {"keep": keep})
    return source.finish(to_table(source.run(_native.score, scorer)))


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


def report(
    reviews: Reviews,
    /,
    path: Path | None = None,
    *,
    title: str | None = None,
    **options: Unpack[ReportOptions],
) -> str:
    """Makes one web page of a ranking and its evidence. Takes the options of rank(), but no parts.

    With no terms, the lexicon is "opinions" and the order is "fair".

    Args:
        path: Also saves the page there.
        title: The page's heading.

    Returns:
        The page, as HTML.
    """
    terms, order, reading = split(options, Terms, Order, Reading)
    scorer, named = to_lexicon(terms, True)._scorer, terms.get("lexicon")
    if not has_terms(terms):
        order = {"by": "fair"} | order
    keywords = reading | without_idle_prior(order) | {"title": title}
    source = open_reviews(reviews, keywords, needs_id=True)
    lexicons = [named] if isinstance(named, str | os.PathLike) else []
    names = ([encodable(os.fsdecode(p)) for p in paths] for paths in (source.paths, lexicons))
    page = source.run(_native.report, scorer, *names, has_terms(terms))
    if path is not None:
        with open(path, "w", encoding="utf-8", newline="") as file:
            file.write(page)
    return page


def learn(
    reviews: Reviews,
    /,
    rating: Column | Sequence[Column],
    *,
    ratings: Reviews | None = None,
    ratings_id: Column | None = None,
    group: Column | None = None,
    start: "TermSource | None" = None,
    max_terms: int | None = None,
    exclude: Words | None = None,
    **reading: Unpack[Reading],
) -> pa.Table:
    """Fits a lexicon to star ratings. Takes the reading options of rank().

    Args:
        rating: A column of ratings, higher for better. Of several, each becomes a category.
        ratings, ratings_id: A file or frame with a row for each entity, which holds `rating` and
            `group` in place of the reviews; and its id column.
        group: Compares ratings only within a group, such as a city.
        start: Weighs the terms of this lexicon, instead of discovering terms.
        max_terms: Discovers at most this many; 2,000 by default.
        exclude: Leaves out every term that holds one of these.

    Returns:
        term, weight and category, ready for `lexicon=`. The schema's metadata has "agreement":
        Spearman's correlation with ratings that were held out, if it could be measured.
    """
    split(reading, Reading)
    first = None if start is None else _native.Lexicon(Lexicon(start)._entries)
    with tempfile.TemporaryDirectory() as folder:
        own = {"rating": rating, "ratings_id": ratings_id, "group": group, "max_terms": max_terms}
        own["ratings"] = None if ratings is None else _as_file(ratings, folder)
        source = open_reviews(reviews, {**reading, **own}, needs_id=ratings is not None)
        entries, agreement = source.run(_native.learn, first, to_terms(exclude), READERS)
    metadata = None if agreement is None else {"agreement": str(agreement)}
    return to_table(entries).replace_schema_metadata(metadata)


def _as_file(table: Reviews, folder: str) -> str:
    """The engine takes a table of ratings by its path."""
    if isinstance(table, str | os.PathLike):
        return os.fspath(table)
    import pyarrow.parquet as pq

    frame, path = open_frame(table), os.path.join(folder, "ratings.parquet")
    pq.write_table(frame.read(list(range(len(frame.names)))).read_all(), path)
    return path


def screen(
    reviews: Reviews,
    /,
    *,
    all: bool = False,
    keep: Column | Sequence[Column] | None = None,
    **options: Unpack[ScreenOptions],
) -> pa.Table:
    """Finds the reviews that hold banned terms or contacts. Takes the reading options of rank().

    Args:
        ban, ban_list, detect, allow, allow_list, inside_words, disguised: As for Screener().
        all: Lists every review, not only those that do not pass.
        keep: Columns to carry along.

    Returns:
        In input order: row (from 1), id, verdict, clean_length, length, terms, masked, hits, and
        the columns in `keep`. Each hit has term, text, and begin and end, which slice the review.
        With `detect`, or a list that has categories or actions, reasons comes last. A review that
        could not be read has the verdict "error".
    """
    bans, reading = split(options, Bans, Reading)
    screener = to_screener(bans)
    has_reasons = screener._state.gives_reasons
    source = open_reviews(reviews, reading | {"keep": keep})
    rows, terms, hits, reasons = source.run(
        _native.screen, screener._screener, bool(all), has_reasons
    )
    table = nest(nest(to_table(rows), "terms", terms), "hits", hits)
    if not has_reasons:
        return source.finish(table)
    counts = table.column(-1)
    table = source.finish(table.remove_column(table.num_columns - 1))
    name = distinct([*table.column_names, "reasons"])[-1]
    return nest(table.append_column(name, counts), name, reasons)
