"""The files that the engine leaves to Python. Their libraries are imported when one is met."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

from . import _native

FilePath: TypeAlias = str | os.PathLike[str]
Partitions: TypeAlias = Sequence[tuple[str, str]]
Sheet: TypeAlias = tuple[str, bytes, bool]
"""Its name, its cells as CSV, and whether its day numbers count from 1904."""


def open_parquet(path: FilePath, partitions: Partitions) -> Any:
    from ._parquet import open_table
    from ._streams import for_engine

    table, locate_strings = open_table(path, partitions)
    return *for_engine(table), locate_strings


def read_sheets(path: FilePath) -> list[Sheet]:
    from ._workbooks import sheets_as_csv

    with named_errors(path):
        return sheets_as_csv(path)


READERS = open_parquet, read_sheets


@contextmanager
def named_errors(path: FilePath) -> Iterator[None]:
    """Damage can come out of a decoder as an exception of any class."""
    try:
        yield
    except Exception as error:
        name = os.fsencode(path).decode(errors="backslashreplace")
        cause = f"it is encrypted ({error})" if "crypt" in str(error).lower() else error
        raise _native.Error(f"{name}: cannot read it: {cause}".strip()) from error
