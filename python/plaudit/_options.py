"""The keyword arguments that several functions share."""

from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Literal, TypeAlias, TypedDict

from . import _native
from ._lexicon import Terms, Weight
from ._run import count
from ._screener import Bans

Column: TypeAlias = str | int
"""A column's name, or its number from 1."""


class Order(TypedDict, total=False):
    by: Literal["total", "mean", "rate", "fair"]
    top: int | None
    min_reviews: int
    prior: Weight
    category: str | None


class Columns(TypedDict, total=False):
    id: Column | None
    text: Column | Sequence[Column] | None


class FileLayout(TypedDict, total=False):
    input_format: Literal["csv", "tsv", "jsonl", "json", "lines"] | None
    separator: str | None
    quoting: Literal["double", "none"] | None
    header: bool
    skip_lines: int | None
    encoding: str | None
    id_from_filename: bool
    max_record_bytes: int


class Reading(Columns, FileLayout, total=False):
    skip_bad: bool
    threads: int | None


class ScoreOptions(Terms, Reading): ...


class TermsAndOrder(Terms, Order): ...


class RankOptions(TermsAndOrder, Reading): ...


class ScreenOptions(Bans, Reading): ...


def split(options: Mapping[str, object], *groups: type) -> list[Any]:
    """Sorts keyword arguments into a dictionary for each group, and refuses the rest."""
    known = [name for group in groups for name in group.__annotations__]
    for name in options:
        if name not in known:
            hint = "".join(f"; did you mean {n!r}?" for n in get_close_matches(name, known, 1))
            raise TypeError(f"unexpected keyword argument {name!r}{hint}")
    return [{n: options[n] for n in group.__annotations__ if n in options} for group in groups]


def column_list(columns: Column | Sequence[Column] | None) -> list[str]:
    if columns is None:
        return []
    return [str(columns)] if isinstance(columns, str | int) else [str(name) for name in columns]


def rank_options(order: Order) -> _native.RankOptions:
    options = _native.RankOptions()
    options.by = _choose("by", order.get("by", "total"), _native.RankBy.__members__)
    options.min_reviews = count("min_reviews", order.get("min_reviews", 0))
    options.category = order.get("category") or ""
    if (top := order.get("top")) is not None:
        options.top = count("top", top)
    if "prior" in order:
        options.set_prior(_native.parse_millionths(str(order["prior"]), "prior"))
    return options


def input_options(reading: Reading, keep: list[str]) -> _native.InputOptions:
    options = _native.InputOptions()
    options.id_column = "" if reading.get("id") is None else str(reading["id"])
    options.text_columns = column_list(reading.get("text"))
    options.keep_columns = keep
    options.has_header = bool(reading.get("header", True))
    options.encoding = reading.get("encoding") or ""
    options.id_from_filename = bool(reading.get("id_from_filename"))
    options.skip_bad = bool(reading.get("skip_bad"))
    if format := reading.get("input_format"):
        options.format = _choose("input_format", format, _native.InputFormat.__members__)
    if quoting := reading.get("quoting"):
        options.quoting = _choose("quoting", quoting, _native.Quoting.__members__)
    if (separator := reading.get("separator")) is not None:
        if len(separator) != 1 or not separator.isascii():
            raise _native.Error(f"separator must be one ASCII character, not {separator!r}")
        options.separator = separator
    if (skip_lines := reading.get("skip_lines")) is not None:
        options.skip_lines = count("skip_lines", skip_lines)
    if "max_record_bytes" in reading:
        options.max_record_bytes = count("max_record_bytes", reading["max_record_bytes"])
    return options


def _choose(name: str, value: str, choices: Mapping[str, Any]) -> Any:
    if value not in choices:
        names = ", ".join(repr(choice) for choice in choices if choice != "auto")
        raise _native.Error(f"{name} must be one of {names}, not {value!r}")
    return choices[value]
