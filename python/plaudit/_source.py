"""Where reviews come from, and how results get their columns' types back."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import Any, Protocol, TypeAlias, TypeVar

import pyarrow as pa

from . import _native
from ._fields import Fields, fields_of, place_of, reach
from ._files import READERS, FilePath, Partitions, Sheet, read_sheets
from ._frames import id_text, is_frame, open_frame
from ._lexicon import Path
from ._lists import are_texts, existing, is_missing
from ._options import column_list, to_options
from ._results import distinct, replace, retype, take_rows
from ._run import run
from ._signatures import FILE_LAYOUT
from ._streams import Column, Columns, Stream, for_engine, to_stream
from ._text import encodable

Result = TypeVar("Result")

_NOT_FLAGS = ("entities", "threads")


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class LazyFrame(Protocol):
    def collect_schema(self) -> object: ...


class Dataset(Protocol):
    def scanner(self) -> object: ...


class StoredReviews:
    """What a job needs of a plaudit.Index."""

    _index: _native.Index


Reviews: TypeAlias = (
    Path | Sequence[Path | None] | StoredReviews | ArrowStream | LazyFrame | Dataset | Fields
)


class Source:
    """Reviews for one job, and the job's options."""

    paths: Sequence[Path] = ()
    _reviews: _native.Reviews
    options: _native.Options
    _threads: int | None

    def run(self, job: Callable[..., Result], *arguments: object) -> Result:
        return run(partial(job, self._reviews, *arguments), self._threads)

    def finish(self, table: pa.Table) -> pa.Table:
        """Gives the ids their type back, and completes the kept columns."""
        return _with_id_type(table, None)


def open_reviews(
    reviews: Reviews, keywords: Mapping[str, Any], needs_id: bool = False, rereads: bool = False
) -> Source:
    """`keywords` are all that the job takes as options: how to read, what to keep, and its own."""
    own = {name: value for name, value in keywords.items() if name not in _NOT_FLAGS}
    given = _paths_or_frame(reviews, rereads or bool(keywords.get("without_suspects")))
    if isinstance(given, StoredReviews):
        return _selected(_AsText(given, own), keywords)
    if isinstance(given, Fields):
        return _selected(_Frame(given, own, needs_id), keywords)
    return _selected(_Files(given, own, needs_id), keywords)


def open_for_index(reviews: Reviews, keywords: Mapping[str, Any]) -> Source:
    own = {name: value for name, value in keywords.items() if name not in _NOT_FLAGS}
    given = _paths_or_frame(reviews, bool(keywords.get("without_suspects")))
    return _selected(_AsText(given, own), keywords)


def _selected(source: Source, keywords: Mapping[str, Any]) -> Source:
    entities = open_entities(keywords.get("entities"), source.options)
    source._reviews = source._reviews.selected(source.options, entities)
    source._threads = keywords.get("threads")
    return source


def open_entities(entities: Any, options: _native.Options) -> _native.Reviews | None:
    if entities is None:
        return None
    if isinstance(entities, str | os.PathLike):
        return _native.Reviews.from_files(existing([entities]), READERS, options, True)
    if not is_frame(entities):
        if not isinstance(entities, Iterable) or isinstance(entities, bytes):
            raise TypeError(
                "entities must be a path, a data frame or an iterable of ids, "
                f"not {type(entities).__name__}"
            )
        entities = pa.table({"id": pa.array(map(_listed_id, entities), pa.large_string())})
    return _as_text(fields_of(open_frame(entities)), options, as_entities=True)


def _as_text(given: Fields, options: _native.Options, as_entities: bool) -> _native.Reviews:
    def read(places: Sequence[_native.Place]) -> Stream:
        return to_stream(*given.read(list(map(place_of, places))), given.is_in_memory)

    return _native.Reviews.from_frame(
        given.names, read, given.is_in_memory, False, options, as_entities
    )


def _listed_id(entity: object) -> str | None:
    if isinstance(entity, pa.Scalar):
        entity = entity.as_py()
    if isinstance(entity, Iterable) and not isinstance(entity, str):
        raise TypeError(f"each item of entities must be one id, not {type(entity).__name__}")
    return None if is_missing(entity) else id_text(entity)


def _paths_or_frame(given: Any, rereads: bool) -> Sequence[Path] | Fields | StoredReviews:
    if isinstance(given, Fields | StoredReviews):
        return given
    if isinstance(given, str | os.PathLike):
        return existing([given])
    if isinstance(given, list | tuple):
        if not are_texts(given):
            return existing(given)
        texts = [None if is_missing(text) else encodable(text) for text in given]
        given = pa.table({"text": pa.array(texts, pa.large_string())})
    frame = open_frame(given)
    if rereads and not frame.is_in_memory:
        frame = open_frame(frame.read(list(range(len(frame.names)))).read_all())
    return fields_of(frame)


def _chunks_of(column: Column) -> list[pa.Array]:
    return list(column.chunks) if isinstance(column, pa.ChunkedArray) else [column]


def _refuse_file_layout(keywords: Mapping[str, Any]) -> None:
    if misplaced := FILE_LAYOUT & keywords.keys():
        raise TypeError(f"{min(misplaced)} applies to files, not to a frame")


class _AsText(Source):
    """From an index, or for one. The engine alone chooses the columns, and they become text."""

    def __init__(
        self, given: Sequence[Path] | Fields | StoredReviews, keywords: dict[str, Any]
    ) -> None:
        self.options = to_options(keywords)
        if isinstance(given, StoredReviews):
            self._reviews = given._index.to_reviews(self.options)
        elif isinstance(given, Fields):
            _refuse_file_layout(keywords)
            self._reviews = _as_text(given, self.options, as_entities=False)
        else:
            self._reviews = _native.Reviews.from_files(given, READERS, self.options, False)


class _Frame(Source):
    """Kept columns go around the engine, so they can have any type."""

    def __init__(self, frame: Fields, keywords: dict[str, Any], needs_id: bool) -> None:
        _refuse_file_layout(keywords)
        id, _, kept = _native.choose_columns(frame.names, to_options(keywords), needs_id)
        # Not through self: the engine holds read(), and a cycle through it is never freed.
        id_fields: list[pa.Field] = []
        kept_fields: list[pa.Field] = []
        kept_batches: list[Columns] = []
        self._read_so_far = id_fields, kept_fields, kept_batches

        def read(places: Sequence[_native.Place]) -> Stream:
            count = len(places)
            fields, batches = frame.read([place_of(place) for place in [*places, *kept]])
            id_fields[:] = fields[:1] if id else []  # The engine asks for the id first.
            kept_fields[:] = fields[count:]

            def without_kept() -> Iterator[Columns]:
                for columns in batches:
                    if kept:
                        kept_batches.append(columns[count:])
                    yield columns[:count]

            return to_stream(fields[:count], without_kept(), frame.is_in_memory)

        self.options = to_options(keywords | {"keep": None})
        self._reviews = _native.Reviews.from_frame(
            frame.names, read, frame.is_in_memory, frame.strings_are_valid, self.options, False
        )

    def finish(self, table: pa.Table) -> pa.Table:
        id_fields, kept_fields, kept_batches = self._read_so_far
        table = _with_id_type(table, id_fields[0] if id_fields else None)
        for i, field in enumerate(kept_fields):
            chunks = [chunk for batch in kept_batches for chunk in _chunks_of(batch[i])]
            column = take_rows(pa.chunked_array(chunks, field.type), table["row"])
            name = distinct([*table.column_names, field.name])[-1]
            table = table.append_column(field.with_name(name), column)
        return table


class _Files(Source):
    """Ids and kept columns take the type that they have in every Parquet file, if there is one."""

    def __init__(self, paths: Sequence[Path], keywords: dict[str, Any], needs_id: bool) -> None:
        self.paths = paths
        self.options = options = to_options(keywords)
        self._kept_count = len(column_list(keywords.get("keep")))
        # For each Parquet file or workbook, the fields of the id and the kept columns.
        seen: list[list[pa.Field | None]] = []
        self._seen = seen

        def open_and_note_types(path: FilePath, partitions: Partitions) -> Any:
            from ._parquet import open_table

            table, locate_strings = open_table(path, partitions)
            names, read = for_engine(table)

            def read_and_note_types(chosen: Sequence[str]) -> Stream:
                id, _, kept = _native.choose_columns(names, options, needs_id)
                schema = table.read(list(range(len(names)))).schema
                seen.append([p and reach(schema[p.column], p.field)[0] for p in [id, *kept]])
                return read(chosen)

            return names, read_and_note_types, locate_strings

        as_text = [pa.field("", pa.string())] * (1 + self._kept_count)

        def read_and_note_text(path: FilePath) -> list[Sheet]:
            seen.append(as_text)
            return read_sheets(path)

        readers = open_and_note_types, read_and_note_text
        self._reviews = _native.Reviews.from_files(paths, readers, options, False)

    def finish(self, table: pa.Table) -> pa.Table:
        def agreed(place: int) -> pa.Field | None:
            fields = [fields[place] for fields in self._seen]
            return fields[0] if len({field and field.type for field in fields}) == 1 else None

        first_kept = table.num_columns - self._kept_count
        for place, at in enumerate(range(first_kept, table.num_columns), 1):
            table = retype(table, at, agreed(place))
        return _with_id_type(table, agreed(0))


def _with_id_type(table: pa.Table, field: pa.Field | None) -> pa.Table:
    table = replace(table, "id", table["id"].cast(pa.string()))
    return retype(table, table.column_names.index("id"), field)
