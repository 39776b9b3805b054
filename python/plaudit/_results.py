"""The engine's rows, as Arrow tables."""

from collections.abc import Iterable
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc

from . import _native


def to_table(columns: _native.Columns) -> pa.Table:
    names = distinct(values.name for values in columns.values)
    return pa.table(list(map(_to_array, columns.values)), names=names)


def _to_array(values: _native.Values) -> pa.Array:
    buffers = list(map(pa.py_buffer, values.take_buffers()))
    if values.type != "list":
        return pa.Array.from_buffers(pa.type_for_alias(values.type), values.size, buffers)
    names, fields = [field.name for field in values.fields], list(map(_to_array, values.fields))
    items = pa.StructArray.from_arrays(fields, names) if any(names) else fields[0]
    return pa.Array.from_buffers(pa.list_(items.type), values.size, buffers, children=[items])


def distinct(names: Iterable[str]) -> list[str]:
    """A name that an earlier column has gets a suffix, as in "total_2"."""
    result: list[str] = []
    for name in names:
        candidate, number = name, 1
        while candidate in result:
            number += 1
            candidate = f"{name}_{number}"
        result.append(candidate)
    return result


def replace(table: pa.Table, name: str, column: pa.Array | pa.ChunkedArray) -> pa.Table:
    return table.set_column(table.column_names.index(name), name, column)


def take_rows(column: pa.ChunkedArray, rows: pa.ChunkedArray) -> pa.ChunkedArray:
    """The values in these rows, which ascend and count from 1."""
    if len(rows) == len(column):
        return column
    try:
        return column.filter(pc.is_in(pa.arange(1, len(column) + 1), rows))
    except NotImplementedError:  # PyArrow cannot filter string views, which Polars uses.
        return pa.chunked_array([[column[row - 1] for row in rows.to_pylist()]], column.type)


def retype(table: pa.Table, at: int, field: pa.Field | None) -> pa.Table:
    """Gives a column of text the type of the field that it came from, if every value fits it."""
    if field is None:
        return table
    text = table.column(at).combine_chunks()
    # No Python value is converted: PyArrow would import pandas, which takes longer than most jobs.
    has_text = pc.binary_length(text).cast(pa.bool_())
    try:
        values = _parse(pc.if_else(has_text, text, pa.nulls(1, text.type)[0]), field.type)
    except (ValueError, NotImplementedError):
        return table
    name = table.column_names[at]
    return table.set_column(at, pa.field(name, values.type, metadata=field.metadata), values)


def _parse(text: pa.Array, type: pa.DataType) -> pa.Array:
    if pa.types.is_dictionary(type):
        encoded = text.dictionary_encode()
        values = _parse(encoded.dictionary, type.value_type)
        return pa.DictionaryArray.from_arrays(encoded.indices.cast(type.index_type), values)
    if type == pa.uuid():
        return pa.array([value and UUID(value).bytes for value in text.to_pylist()], type)
    values = text.cast(type)
    if pa.types.is_integer(type) and values.cast(text.type) != text:
        raise ValueError("0042, from a text file beside a Parquet one, is not 42")
    return values
