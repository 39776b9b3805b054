"""Python's strings, made ready for the engine."""

import re
from collections.abc import Iterable
from typing import TypeAlias

from . import _native

Words: TypeAlias = str | Iterable[str]
"""A string, split at spaces and commas with a phrase in double quotes; or a term per item."""

_SURROGATE = re.compile("[\ud800-\udfff]")


def encodable(text: str) -> str:
    """Half an emoji has no UTF-8 form. One character replaces it, so positions stay true."""
    if not isinstance(text, str):
        raise TypeError(f"expected a str, not {type(text).__name__}")
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)


def to_terms(words: Words | None) -> list[str]:
    if words is None:
        return []
    if isinstance(words, str):
        return _native.split_terms(encodable(words))
    return [encodable(term) for term in words]
