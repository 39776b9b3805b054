"""Runs a job of the library's table on some reviews."""

import inspect
import os
import tempfile
from collections.abc import Callable
from functools import partial
from typing import Any

import pyarrow as pa

from . import _native
from ._files import READERS
from ._frames import open_frame
from ._lexicon import Lexicon, Terms, has_terms, to_lexicon
from ._options import refuse_unknown
from ._results import distinct, to_table
from ._screener import Bans, to_screener
from ._signatures import JOBS, flags_of
from ._source import Reviews, Source, open_reviews
from ._text import encodable, to_terms


def keywords_of(
    function: Callable[..., Any], main: tuple[object, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    """The arguments that follow the reviews, all by name. Raises TypeError as any function does."""
    signature = inspect.signature(function)
    refuse_unknown(keywords, list(signature.parameters)[1:])
    return dict(list(signature.bind(None, *main, **keywords).arguments.items())[1:])


class Call:
    """A job with its arguments. Terms are compiled here, once. Spark's executors get a pickle."""

    def __init__(self, name: str, keywords: dict[str, Any]) -> None:
        self.name, self.keywords = name, dict(keywords)
        job = JOBS[name]
        flags = flags_of(job)
        terms, bans = self._take(Terms), self._take(Bans)
        self._lexicon = to_lexicon(terms) if has_terms(terms) else None
        self._things = None if terms.get("about") is None else to_terms(terms["about"])
        self._screener = to_screener(bans) if "ban" in flags else None
        if has_terms(terms):  # A report names its lexicon.
            named = terms.get("lexicon")
            self.keywords["lexicon"] = named if isinstance(named, str | os.PathLike) else ""
        start = self.keywords.pop("start", None)
        self._start = None if start is None else Lexicon(start)
        self._excluded = to_terms(self.keywords.pop("exclude", None))
        self._path = self.keywords.pop("path", None)
        self.last_count = 0
        """How many of the latest table's columns came after the kept ones."""

    @property
    def is_by_reader(self) -> bool:
        return self._lexicon is None

    @property
    def scorer(self) -> _native.Scorer:
        if self._lexicon is not None:
            return self._lexicon._scorer
        reader = _native.Scorer.reader()
        return reader if self._things is None else reader.about(self._things)

    def table(self, reviews: Reviews, ask: Callable[[bytes], bytes] | None = None) -> pa.Table:
        """With `ask`, the job puts its questions to that, and reads no review itself."""
        source, outcome = self._run(reviews, ask)
        self.last_count = sum(values.follows_kept for values in outcome.rows.values)
        table = to_table(outcome.rows)
        if "id" in JOBS[self.name].columns or self.keywords.get("tags"):
            end = table.num_columns - self.last_count
            last, table = table.select(range(end, table.num_columns)), table.select(range(end))
            table = source.finish(table)
            for name, column in zip(last.column_names, last.columns, strict=True):
                table = table.append_column(distinct([*table.column_names, name])[-1], column)
        return table.replace_schema_metadata(outcome.facts or None)

    def page(self, reviews: Reviews) -> str:
        page = self._run(reviews, None)[1].page
        if self._path is not None:
            with open(self._path, "w", encoding="utf-8", newline="") as file:
                file.write(page)
        return page

    def _take(self, group: type) -> Any:
        return {n: self.keywords.pop(n) for n in group.__annotations__ if n in self.keywords}

    def _given(self) -> _native.Given:
        given = _native.Given(READERS)
        given.excluded = self._excluded
        given.scorer = self.scorer
        if self._start is not None:
            given.start = _native.Lexicon(self._start._entries)
        if self._screener is not None:
            given.set_gate(self._screener._screener, self._screener._state.gives_reasons)
        return given

    def _run(
        self, reviews: Reviews, ask: Callable[[bytes], bytes] | None
    ) -> tuple[Source, _native.Outcome]:
        ratings = self.keywords.get("ratings")
        if ratings is None or isinstance(ratings, str | os.PathLike):
            return self._run_with(self.keywords, reviews, ask)
        # The engine takes a table of ratings by its path.
        import pyarrow.parquet as pq

        with tempfile.TemporaryDirectory() as folder:
            frame, path = open_frame(ratings), os.path.join(folder, "ratings.parquet")
            pq.write_table(frame.read(list(range(len(frame.names)))).read_all(), path)
            return self._run_with(self.keywords | {"ratings": path}, reviews, ask)

    def _run_with(
        self, keywords: dict[str, Any], reviews: Reviews, ask: Callable[[bytes], bytes] | None
    ) -> tuple[Source, _native.Outcome]:
        job = JOBS[self.name]
        needs_id = "id" in job.columns and job.sharing != "rows" and self._lexicon is not None
        source = open_reviews(reviews, keywords, needs_id, rereads=job.sharing == "copies")
        paths = [encodable(os.fsdecode(path)) for path in source.paths]
        work = partial(_native.run_job, job, source.options, self._given(), paths, ask)
        return source, source.run(work)
