"""Keyword arguments as the values of the command's flags, which is how jobs take them."""

import datetime
import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches
from typing import Any, TypeAlias

from . import _native
from ._frames import id_text
from ._run import count
from ._signatures import FLAGS
from ._text import encodable

Column: TypeAlias = str | int
"""A column's name, or its number from 1."""

Date: TypeAlias = str | int | datetime.date
"""A year, a month or a day: 2017, "2017-03", "2017-03-05"."""


def refuse_unknown(keywords: Iterable[str], known: Collection[str]) -> None:
    for name in keywords:
        if name not in known:
            hint = "".join(f"; did you mean {n!r}?" for n in get_close_matches(name, known, 1))
            raise TypeError(f"unexpected keyword argument {name!r}{hint}")


def column_list(columns: Column | Sequence[Column] | None) -> list[str]:
    if columns is None:
        return []
    return [str(columns)] if isinstance(columns, str | int) else [str(name) for name in columns]


def to_options(keywords: Mapping[str, Any]) -> _native.Options:
    """The engine checks the values."""
    values = {FLAGS[name].name: _texts(FLAGS[name], value) for name, value in keywords.items()}
    return _native.Options({flag: list(map(encodable, v)) for flag, v in values.items() if v})


def _texts(flag: _native.Flag, value: Any) -> list[str]:
    """What would follow the flag each time that it is given."""
    if flag.type == "switch":
        return [""] if bool(value) != flag.is_inverted else []
    if value is None or ("auto" in flag.choices and not value):
        return []
    if flag.type in ("count", "size"):
        return [str(count(flag.keyword, value))]
    if flag.type == "id":
        return [id_text(value)]
    if isinstance(value, datetime.date):
        return [value.isoformat()[: len("2017-03-05")]]
    if isinstance(value, os.PathLike):
        return [os.fsdecode(value)]
    if flag.repeatable:
        return column_list(value)
    is_list = isinstance(value, Iterable) and not isinstance(value, str)
    return [", ".join(value) if is_list and flag.type == "text" else str(value)]
