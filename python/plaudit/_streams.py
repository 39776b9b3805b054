"""Arrow streams in the form that the engine takes."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeAlias

import pyarrow as pa

from ._frames import Table, batch_reader

Stream: TypeAlias = tuple[object, Callable[[], None]]
"""A capsule that holds an Arrow stream, and a function that raises whatever made it fail."""

Column: TypeAlias = pa.Array | pa.ChunkedArray
Columns: TypeAlias = list[Column]
"""A batch. A table in memory is a single one, of chunked arrays."""


def to_stream(
    fields: Iterable[pa.Field], batches: Iterable[Columns], is_in_memory: bool = False
) -> Stream:
    """The engine reads the columns in place, except UUIDs, which it takes as text."""
    schema = pa.schema(f.with_type(pa.string()) if f.type == pa.uuid() else f for f in fields)
    if is_in_memory:
        # The engine's threads then get each chunk with no call to Python, which would stall them.
        (columns,) = batches
        table = pa.table(list(map(_uuids_as_text, columns)), schema=schema)
        return table.__arrow_c_stream__(), lambda: None
    failures: list[BaseException] = []

    def record_batches() -> Iterator[pa.RecordBatch]:
        try:
            for columns in batches:
                yield pa.record_batch(list(map(_uuids_as_text, columns)), schema=schema)
        except (Exception, KeyboardInterrupt) as error:
            failures.append(error)
            raise

    def raise_failure() -> None:
        if failures:
            raise failures.pop()

    return batch_reader(schema, record_batches()).__arrow_c_stream__(), raise_failure


def read_columns(table: Table, positions: list[int]) -> tuple[list[pa.Field], Iterator[Columns]]:
    """Reads a column once, however often it is asked for."""
    distinct = sorted(set(positions))
    reader = table.read(distinct)
    places = [distinct.index(position) for position in positions]
    batches = [reader.read_all()] if table.is_in_memory else reader
    return [reader.schema[i] for i in places], ([batch[i] for i in places] for batch in batches)


def for_engine(table: Table) -> tuple[list[str], Callable[[Sequence[str]], Stream]]:
    def read(names: Sequence[str]) -> Stream:
        positions = [table.names.index(n) if n in table.names else int(n) - 1 for n in names]
        return to_stream(*read_columns(table, positions))

    return table.names, read


def _uuids_as_text(column: Column) -> Column:
    if column.type != pa.uuid():
        return column
    if isinstance(column, pa.ChunkedArray):
        return pa.chunked_array(map(_uuids_as_text, column.chunks), pa.string())
    return pa.array([value and str(value) for value in column.to_pylist()], pa.string())
