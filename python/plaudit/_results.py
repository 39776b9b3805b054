"""The engine's rows, as Arrow tables."""

from collections.abc import Iterable
from uuid import UUID

import pyarrow as pa
import pyarrow.compute as pc

from . import _native


def to_table(columns: _native.Columns) -> pa.Table:
    rows = len(columns)
    taken = columns.take_buffers()
    arrays = [
        pa.Array.from_buffers(pa.type_for_alias(type), rows, [pa.py_buffer(b) for b in buffers])
        for _, type, buffers in taken
    ]
    return pa.table(arrays, names=distinct(name for name, _, _ in taken))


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


def nest(table: pa.Table, name: str, children: _native.Columns | pa.Table) -> pa.Table:
    """Replaces a column of counts by lists of that many of the children, in order."""
    items = children if isinstance(children, pa.Table) else to_table(children)
    values = items.column(0) if items.num_columns == 1 else items.to_struct_array()
    ends = pc.cumulative_sum(table[name])
    offsets = pa.concat_arrays([pa.repeat(0, 1), *ends.chunks]).cast(pa.int32())
    return replace(table, name, pa.ListArray.from_arrays(offsets, values.combine_chunks()))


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
