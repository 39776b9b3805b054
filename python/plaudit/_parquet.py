"""Parquet files, as tables of which only the needed columns are decoded."""

import os
import struct
from collections.abc import Callable, Iterator

import pyarrow as pa
import pyarrow.parquet as pq

from ._files import FilePath, Partitions, named_errors
from ._frames import Table, batch_reader
from ._pages import StoredStrings, stored_strings

_BATCH_ROWS = 4096
_BUFFER_BYTES = 1 << 20
_TRAILER_BYTES = 8


def open_table(
    path: FilePath, partitions: Partitions
) -> tuple[Table, Callable[[int], StoredStrings | None]]:
    """Also returns a way to find a column's pages, if the engine can decode them."""
    with named_errors(path):
        source = pa.OSFile(os.fsencode(path))
        file = pq.ParquetFile(
            source,
            pre_buffer=False,
            buffer_size=_BUFFER_BYTES,
            page_checksum_verification=True,
            # Spark's unit. In nanoseconds, a date after 2262 wraps around.
            coerce_int96_timestamp_unit="us",
        )
        stored = file.schema_arrow
        constants = {name: value for name, value in partitions if name not in stored.names}
    fields = [*stored, *(pa.field(name, pa.string()) for name in constants)]
    names = [field.name for field in fields]

    def column(batch: pa.RecordBatch, position: int) -> pa.Array:
        name = names[position]
        if name in constants:
            return pa.repeat(_text_or_null(constants[name]), batch.num_rows)
        # PyArrow reads every column that has the name.
        return batch[batch.schema.get_all_field_indices(name)[names[:position].count(name)]]

    def batches(positions: list[int]) -> Iterator[pa.RecordBatch]:
        schema = pa.schema(fields[i] for i in positions)
        wanted = [name for name in dict.fromkeys(schema.names) if name not in constants]
        rows = 0
        with named_errors(path):
            for batch in file.iter_batches(_BATCH_ROWS, columns=wanted, use_threads=False):
                rows += batch.num_rows
                yield pa.record_batch([column(batch, i) for i in positions], schema=schema)
            # Checksums cover neither the footer nor the pages' headers, which hold the counts.
            if rows < file.metadata.num_rows:
                raise ValueError(f"it is damaged: it has {rows} of {file.metadata.num_rows} rows")

    def locate_strings(position: int) -> StoredStrings | None:
        with named_errors(path):
            if position >= len(stored) or _has_signed_footer(source, file.metadata):
                return None
            return stored_strings(file.metadata, fields[position])

    table = Table(names, lambda at: batch_reader((fields[i] for i in at), batches(at)))
    return table, locate_strings


def _has_signed_footer(source: pa.NativeFile, footer: pq.FileMetaData) -> bool:
    """Then some columns are encrypted, and PyArrow names that only when it reads them itself."""
    (length,) = struct.unpack(
        "<I4x", source.read_at(_TRAILER_BYTES, source.size() - _TRAILER_BYTES)
    )
    return bool(length > footer.serialized_size)


def _text_or_null(text: str) -> pa.Scalar:
    """Unlike pa.scalar(), this does not import pandas."""
    if not text:
        return pa.nulls(1, pa.string())[0]
    data = text.encode()
    offsets = struct.pack("=2i", 0, len(data))
    return pa.StringArray.from_buffers(1, pa.py_buffer(offsets), pa.py_buffer(data))[0]
