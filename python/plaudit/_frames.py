"""Data frames and other Arrow streams, of which only the needed columns are touched."""

import sys
from collections.abc import Callable, Iterable
from numbers import Integral, Real
from typing import Any, NamedTuple

import pyarrow as pa

from ._text import encodable

_LEAST_CHUNK_ROWS = 500


class Table(NamedTuple):
    names: list[str]
    read: Callable[[list[int]], pa.RecordBatchReader]
    """Streams the columns at these positions, which are distinct, in this order."""
    is_in_memory: bool = False
    """Then it is cheap to read whole, and to read again."""
    strings_are_valid: bool = False


def is_frame(given: object) -> bool:
    """Whether it has columns. A series or an array has none, though it is an Arrow stream."""
    if _is_series(given) or isinstance(given, pa.ChunkedArray):
        return False
    return (
        hasattr(given, "__arrow_c_stream__")
        or _is_a(given, "polars", "LazyFrame")
        or _is_a(given, "pandas", "DataFrame")
        or _is_a(given, "pyarrow.dataset", "Dataset")
    )


def open_frame(frame: Any) -> Table:
    if _is_series(frame):
        frame = frame.to_frame("text")
    if _is_a(frame, "polars", "DataFrame", "LazyFrame"):
        return _open_polars(frame)
    if _is_a(frame, "pandas", "DataFrame"):
        return _open_pandas(frame)
    if _is_a(frame, "duckdb", "DuckDBPyRelation"):
        return Table(frame.columns, lambda at: _stream(frame.project(_positions_in_sql(at))))
    if _is_a(frame, "pyarrow.dataset", "Dataset"):
        names = frame.schema.names
        return Table(names, lambda at: frame.scanner([names[i] for i in at]).to_reader())
    if _is_a(frame, "pyspark.sql", "DataFrame"):
        raise TypeError("for a Spark DataFrame, use the functions of plaudit.spark")
    if isinstance(frame, pa.Table):
        return Table(frame.column_names, lambda at: frame.select(at).to_reader(), True)
    if not hasattr(frame, "__arrow_c_stream__"):
        raise TypeError(
            "reviews must be a path, a list of paths or of texts, a data frame or an Arrow stream, "
            f"not {type(frame).__name__}"
        )
    reader = frame if isinstance(frame, pa.RecordBatchReader) else _stream(frame)
    schema = reader.schema
    return Table(
        schema.names,
        lambda at: batch_reader((schema[i] for i in at), (batch.select(at) for batch in reader)),
    )


def batch_reader(
    fields: Iterable[pa.Field], batches: Iterable[pa.RecordBatch]
) -> pa.RecordBatchReader:
    return pa.RecordBatchReader.from_batches(pa.schema(fields), batches)


def id_text(entity: object) -> str:
    """An id, as the engine sees it in a frame: 42.0 is 42, and a rounded float has an exponent."""
    if isinstance(entity, pa.Scalar):
        return id_text(entity.as_py())
    if isinstance(entity, Real) and not isinstance(entity, Integral) and entity % 1 == 0:
        number = float(entity)
        return str(int(number)) if abs(number) < 2**53 else f"{number:.16e}"
    return str(entity).lower() if isinstance(entity, bool) else encodable(str(entity))


def _is_a(frame: object, module: str, *classes: str) -> bool:
    """A library that nobody has imported has made no frames."""
    library = sys.modules.get(module)
    return library is not None and any(isinstance(frame, getattr(library, c)) for c in classes)


def _is_series(given: object) -> bool:
    return _is_a(given, "polars", "Series") or _is_a(given, "pandas", "Series")


def _stream(frame: object) -> pa.RecordBatchReader:
    return pa.RecordBatchReader.from_stream(frame)


def _positions_in_sql(positions: list[int]) -> str:
    return ", ".join(f"#{position + 1}" for position in positions)


def _open_polars(frame: Any) -> Table:
    polars = sys.modules["polars"]
    is_in_memory = not isinstance(frame, polars.LazyFrame)

    def read(positions: list[int]) -> pa.RecordBatchReader:
        chosen = frame.select(polars.nth(positions))
        if not is_in_memory:
            return _stream(chosen.collect_batches())
        # Polars would join a frame's chunks to export it, which pays only if they are small.
        if max(chosen.n_chunks("all"), default=0) > 1 + chosen.height // _LEAST_CHUNK_ROWS:
            return _stream(chosen)
        schema = _stream(chosen.head(0)).schema  # Only a field's metadata tells an Enum.
        return pa.table(list(map(pa.chunked_array, chosen)), schema=schema).to_reader()

    return Table(frame.collect_schema().names(), read, is_in_memory, strings_are_valid=True)


def _open_pandas(frame: Any) -> Table:
    """The named levels of the index count as columns, after the others."""
    levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    names = [str(name) for name in [*frame.columns, *levels]]
    width = len(frame.columns)

    def to_arrow(position: int) -> pa.Array | pa.ChunkedArray:
        if position < width:
            series = frame.iloc[:, position]
        else:
            series = frame.index.get_level_values(levels[position - width])
        # PyArrow would drop the zone of a categorical's times, or the length of its periods.
        values = getattr(series.dtype, "categories", None)
        if hasattr(values, "tz") or hasattr(values, "freqstr"):
            series = series.astype(series.dtype.categories.dtype)
        try:
            return pa.array(series, from_pandas=True)
        except (pa.ArrowInvalid, pa.ArrowTypeError, OverflowError, UnicodeEncodeError):
            # Numbers among text, as read from a spreadsheet, or half an emoji, as read from JSON.
            cells = zip(series, series.isna(), strict=True)
            texts = [None if is_missing else id_text(cell) for cell, is_missing in cells]
            return pa.array(texts, pa.large_string())

    return Table(
        names,
        lambda at: pa.table([to_arrow(i) for i in at], names=[names[i] for i in at]).to_reader(),
        True,
    )
