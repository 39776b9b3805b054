"""The binary delta format of `plaudit delta --binary`, for signed 32-bit integers."""

from array import array
from collections.abc import Iterable
from contextlib import suppress

from . import _native

__all__ = ["decode", "encode"]


def encode(values: Iterable[int]) -> bytes:
    """Encodes integers. An int32 array, such as NumPy's, is read in place.

    Raises OverflowError for a value that needs more than 32 bits.
    """
    with suppress(TypeError):
        view = memoryview(values)  # type: ignore[arg-type]
        if view.format == "i" and view.ndim == 1 and view.c_contiguous:
            return _native.delta_encode(view)
    return _native.delta_encode(memoryview(array("i", iter(values))))


def decode(data: bytes | bytearray | memoryview) -> "array[int]":
    """Gives the integers back. Raises plaudit.Error if the data ends in the middle of one."""
    return array("i", _native.delta_decode(memoryview(data).cast("B")))
