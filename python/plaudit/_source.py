"""Where reviews come from, and how results get their columns' types back."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, Protocol, TypeAlias, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

from . import _native
from ._frames import open_frame
from ._lexicon import Path
from ._options import FileLayout, Reading, input_options
from ._results import distinct, replace, retype, take_rows
from ._run import run
from ._streams import Stream, for_engine, read_columns, to_stream
from ._text import encodable

Result = TypeVar("Result")


class ArrowStream(Protocol):
    def __arrow_c_stream__(self) -> object: ...


class LazyFrame(Protocol):
    def collect_schema(self) -> object: ...


class Dataset(Protocol):
    def scanner(self) -> object: ...


Reviews: TypeAlias = Path | Sequence[Path] | ArrowStream | LazyFrame | Dataset


def choose_columns(
    names: list[str], reading: Reading, keep: list[str], needs_id: bool
) -> tuple[_native.Place | None, list[_native.Place], list[_native.Place]]:
    """The places of the id, the texts and the kept columns, by the engine's rules."""
    return run(partial(_native.choose_columns, names, input_options(reading, keep), needs_id))


def choose_field(names: list[str], path: str) -> _native.Place:
    """The place that a path such as "b.c" starts with, among the fields of a struct."""
    options = input_options({"text": path, "id_from_filename": True}, [])
    return _native.choose_columns(names, options, False, _native.Run(0))[1][0]


def _reach(field: pa.Field, path: str) -> tuple[pa.Field, list[int]]:
    """The field at a path inside a column, and the way to it."""
    way = []
    while path:
        children = list(field.type) if pa.types.is_struct(field.type) else []
        place = choose_field([child.name for child in children], path)
        child, path = children[place.column], place.field
        field = child.with_name(f"{field.name}.{child.name}").with_nullable(True)
        way.append(place.column)
    return field, way


class Source:
    """Reviews for one job."""

    kept_as_text: list[str]
    """The kept columns that the engine carries along."""
    _reviews: _native.Reviews
    _threads: int | None

    def run(self, job: Callable[..., Result], *arguments: object) -> Result:
        return run(partial(job, self._reviews, *arguments), self._threads)

    def finish(self, table: pa.Table) -> pa.Table:
        """Gives the ids their type back, and completes the kept columns."""
        raise NotImplementedError


def open_reviews(
    reviews: Reviews, reading: Reading, *, keep: Sequence[str] = (), needs_id: bool = False
) -> Source:
    if isinstance(reviews, str | os.PathLike):
        reviews = [reviews]
    if isinstance(reviews, list | tuple):
        return _Files(reviews, reading, list(keep), needs_id)
    return _Frame(reviews, reading, list(keep), needs_id)


def id_text(entity: object) -> str:
    """An id, as the engine sees it in a frame."""
    if isinstance(entity, pa.Scalar):
        return id_text(entity.as_py())
    if isinstance(entity, float) and entity.is_integer():
        return str(int(entity))
    return str(entity).lower() if isinstance(entity, bool) else encodable(str(entity))


class _Frame(Source):
    """Kept columns go around the engine, so they can have any type."""

    def __init__(self, frame: object, reading: Reading, keep: list[str], needs_id: bool) -> None:
        table = open_frame(frame)
        if misplaced := FileLayout.__annotations__.keys() & reading.keys():
            raise TypeError(f"{min(misplaced)} applies to files, not to a frame")
        id, texts, kept = choose_columns(table.names, reading, keep, needs_id)
        read = texts if id is None else [*texts, id]
        places = read + kept
        owners, batches = read_columns(table, [place.column for place in places])
        fields, ways = zip(*map(_reach, owners, (place.field for place in places)), strict=True)
        self._id_field = None if id is None else fields[len(texts)]
        self._kept_fields = fields[len(read) :]
        # Not through self: the engine holds the generator, and a cycle through it is never freed.
        kept_batches: list[list[pa.Array]] = []
        self._kept_batches = kept_batches

        def without_kept() -> Iterator[list[pa.Array]]:
            for batch in batches:
                columns = list(map(_take_field, batch, ways))
                if kept:
                    kept_batches.append(columns[len(read) :])
                yield columns[: len(read)]

        # The engine is told its choice by number, so no name may look like one.
        options = _native.InputOptions()
        options.text_columns = [str(number + 1) for number in range(len(texts))]
        options.id_column = "" if id is None else str(len(read))
        options.skip_bad = bool(reading.get("skip_bad"))
        named = [f.with_name(f"#{f.name}") if f.name.strip().isdigit() else f for f in fields]
        stream = to_stream(named[: len(read)], without_kept())
        self._reviews = _native.Reviews.from_arrow(stream, options)
        self._threads = reading.get("threads")
        self.kept_as_text = []

    def finish(self, table: pa.Table) -> pa.Table:
        table = _with_id_type(table, self._id_field)
        for i, field in enumerate(self._kept_fields):
            column = pa.chunked_array([batch[i] for batch in self._kept_batches], field.type)
            column = take_rows(column, table["row"])
            name = distinct([*table.column_names, field.name])[-1]
            table = table.append_column(field.with_name(name), column)
        return table


class _Files(Source):
    """Ids and kept columns take the type that they have in every Parquet file, if there is one."""

    def __init__(
        self, paths: Sequence[Path], reading: Reading, keep: list[str], needs_id: bool
    ) -> None:
        if not paths:
            raise _native.Error("the list of files is empty")
        for path in paths:
            if not isinstance(path, str | os.PathLike):
                raise TypeError(f"a list of reviews must hold paths, not {type(path).__name__}")
            if path != "-":
                os.stat(path)
        options = input_options(reading, keep)
        # For each Parquet file, the fields of the id and the kept columns.
        seen: list[list[pa.Field | None]] = []
        self._seen = seen

        def open_table(path: Any, is_workbook: bool) -> Any:
            from ._files import open_file

            table = open_file(path, is_workbook)
            names, read = for_engine(table)

            def read_and_note_types(chosen: Sequence[str]) -> Stream:
                id, _, kept = _native.choose_columns(names, options, needs_id, _native.Run(0))
                schema = table.read(list(range(len(names)))).schema
                seen.append([p and _reach(schema[p.column], p.field)[0] for p in [id, *kept]])
                return read(chosen)

            return names, read_and_note_types

        self._reviews = _native.Reviews.from_files(paths, options, open_table)
        self._threads = reading.get("threads")
        self.kept_as_text = keep

    def finish(self, table: pa.Table) -> pa.Table:
        def agreed(place: int) -> pa.Field | None:
            fields = [fields[place] for fields in self._seen]
            return fields[0] if len({field and field.type for field in fields}) == 1 else None

        first_kept = table.num_columns - len(self.kept_as_text)
        for place, at in enumerate(range(first_kept, table.num_columns), 1):
            table = retype(table, at, agreed(place))
        return _with_id_type(table, agreed(0))


def _with_id_type(table: pa.Table, field: pa.Field | None) -> pa.Table:
    table = replace(table, "id", table["id"].cast(pa.string()))
    return retype(table, table.column_names.index("id"), field)


def _take_field(column: pa.Array, way: list[int]) -> pa.Array:
    return pc.struct_field(column, way) if way else column
