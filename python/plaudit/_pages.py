"""Which columns of a Parquet file the engine decodes itself, and where their pages are."""

from typing import NamedTuple, TypeAlias

import pyarrow as pa
import pyarrow.parquet as pq

_CODECS = ["UNCOMPRESSED", "SNAPPY", "ZSTD"]  # As StoredStrings::Codec numbers them.
_ENCODINGS = {"PLAIN", "PLAIN_DICTIONARY", "RLE_DICTIONARY", "RLE", "BIT_PACKED"}
_STRINGS = [
    *(pa.string(), pa.large_string(), pa.string_view()),
    *(pa.binary(), pa.large_binary(), pa.binary_view()),
]
# The engine holds 16 bytes for each row of a page, and a run of one value can fill a row group.
_MOST_ROWS_IN_FEWER_BYTES = 1 << 20


class Chunk(NamedTuple):
    """As StoredStrings::Chunk."""

    offset: int
    stored_bytes: int
    rows: int
    unpacked_bytes: int
    codec: int


StoredStrings: TypeAlias = tuple[bool, list[Chunk]]
"""Whether the column can hold nulls, and its chunk in each row group."""


def stored_strings(footer: pq.FileMetaData, field: pa.Field) -> StoredStrings | None:
    """None leaves the column to PyArrow, as with any footer that does not add up."""
    values = field.type.value_type if pa.types.is_dictionary(field.type) else field.type
    leaves = [i for i in range(footer.num_columns) if footer.schema.column(i).path == field.name]
    if values not in _STRINGS or len(leaves) != 1:
        return None
    leaf = footer.schema.column(leaves[0])
    if leaf.physical_type != "BYTE_ARRAY" or leaf.name != field.name:
        return None
    chunks = []
    for group in map(footer.row_group, range(footer.num_row_groups)):
        if group.num_rows == 0:
            continue
        chunk = _chunk(group.column(leaves[0]))
        if chunk is None or chunk.rows != group.num_rows:
            return None
        chunks.append(chunk)
    if sum(chunk.rows for chunk in chunks) != footer.num_rows:
        return None
    return leaf.max_definition_level > 0, chunks


def _chunk(stored: pq.ColumnChunkMetaData) -> Chunk | None:
    if stored.file_path or stored.compression not in _CODECS or {*stored.encodings} - _ENCODINGS:
        return None
    chunk = Chunk(
        # Some writers give 0 for a dictionary that is not there.
        min(stored.data_page_offset, stored.dictionary_page_offset or stored.data_page_offset),
        stored.total_compressed_size,
        stored.num_values,
        stored.total_uncompressed_size,
        _CODECS.index(stored.compression),
    )
    is_too_dense = chunk.rows > max(chunk.unpacked_bytes, _MOST_ROWS_IN_FEWER_BYTES)
    return None if is_too_dense or min(chunk) < 0 else chunk
