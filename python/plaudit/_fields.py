"""A frame as the engine reads it: a field at a time, however deep it is nested."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from . import _native
from ._frames import Table
from ._options import to_options
from ._streams import Column, Columns, read_columns

Place: TypeAlias = tuple[int, str]
"""A column's position, and a path such as "b.c" inside it."""


class Fields(NamedTuple):
    names: list[str]
    """Of the frame's columns."""
    read: Callable[[Sequence[Place]], tuple[Sequence[pa.Field], Iterator[Columns]]]
    is_in_memory: bool = False
    strings_are_valid: bool = False


def place_of(place: _native.Place) -> Place:
    return place.column, place.field


def choose_field(names: list[str], path: str) -> Place:
    """The place that a path such as "b.c" starts with, among the fields of a struct."""
    options = to_options({"text": path, "id_from_filename": True})
    return place_of(_native.choose_columns(names, options, False)[1][0])


def reach(field: pa.Field, path: str) -> tuple[pa.Field, list[int]]:
    """The field at a path inside a column, and the way to it."""
    way = []
    while path:
        children = list(field.type) if pa.types.is_struct(field.type) else []
        position, path = choose_field([child.name for child in children], path)
        child = children[position]
        field = child.with_name(f"{field.name}.{child.name}").with_nullable(True)
        way.append(position)
    return field, way


def fields_of(table: Table) -> Fields:
    def read(places: Sequence[Place]) -> tuple[Sequence[pa.Field], Iterator[Columns]]:
        owners, batches = read_columns(table, [column for column, _ in places])
        fields, ways = zip(*map(reach, owners, (path for _, path in places)), strict=True)
        return fields, (list(map(_take_field, batch, ways)) for batch in batches)

    return Fields(table.names, read, table.is_in_memory, table.strings_are_valid)


def _take_field(column: Column, way: list[int]) -> Column:
    return pc.struct_field(column, way) if way else column
