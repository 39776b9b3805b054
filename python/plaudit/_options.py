"""The keyword arguments that several functions share. The engine checks their values."""

import datetime
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any, Literal, TypeAlias, TypedDict

from . import _native
from ._lexicon import Terms, Weight
from ._run import count, warn
from ._screener import Bans
from ._text import encodable

Column: TypeAlias = str | int
"""A column's name, or its number from 1."""

Date: TypeAlias = str | int | datetime.date
"""A year, a month or a day: 2017, "2017-03", "2017-03-05"."""

_COUNTS = {"top", "min_reviews", "skip_lines", "max_record_bytes", "max_terms"}
_SWITCHES = {"id_from_filename", "skip_bad", "intervals"}
_UNSET_IF_EMPTY = {"input_format", "quoting"}
_FLAGS = {"max_record_bytes": "--max-record-size", "wishes": "--for"}


class Order(TypedDict, total=False):
    by: Literal["total", "mean", "rate", "fair"]
    top: int | None
    min_reviews: int
    prior: Weight
    category: str | None


class Parts(TypedDict, total=False):
    per: Literal["week", "month", "quarter", "year"] | None
    group: Column | None
    intervals: bool


class Conditions(TypedDict, total=False):
    where: str | Sequence[str] | None
    since: Date | None
    until: Date | None
    date: Column | None
    date_order: Literal["dmy", "mdy"] | None


class Columns(TypedDict, total=False):
    id: Column | None
    text: Column | Sequence[Column] | None


class FileLayout(TypedDict, total=False):
    input_format: Literal["csv", "tsv", "jsonl", "json", "lines"] | None
    separator: str | None
    quoting: Literal["double", "none", "backslash"] | None
    header: bool
    skip_lines: int | None
    encoding: str | None
    id_from_filename: bool
    max_record_bytes: int


class Selecting(Conditions, total=False):
    entities: object
    entities_id: Column | None
    threads: int | None


class Reading(Columns, FileLayout, Selecting, total=False):
    skip_bad: bool


class ScoreOptions(Terms, Reading): ...


class TermsAndOrder(Terms, Order): ...


class ReportOptions(TermsAndOrder, Reading): ...


class RankOptions(ReportOptions, Parts): ...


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


def to_options(keywords: Mapping[str, Any]) -> _native.Options:
    """Keyword arguments as the values of the command's flags, which is how jobs take them."""
    values: dict[str, list[str]] = {}
    for name, value in keywords.items():
        flag = _FLAGS.get(name, "--" + name.replace("_", "-"))
        if name == "header":
            values |= {} if value else {"--no-header": [""]}
        elif name in _SWITCHES or name in _UNSET_IF_EMPTY:
            values |= {flag: [str(value)]} if value else {}
        elif value is None or name == "threads":
            continue
        elif name in _COUNTS:
            values[flag] = [str(count(name, value))]
        elif isinstance(value, datetime.date):
            values[flag] = [value.isoformat()[: len("2017-03-05")]]
        elif name in ("text", "keep", "rating", "where"):
            values |= {flag: list(map(encodable, items))} if (items := column_list(value)) else {}
        else:
            values[flag] = [encodable(str(value))]
    return _native.Options(values)


def without_idle_prior(order: Order) -> Order:
    """The command refuses a prior that would do nothing. Here such a call works, with a warning."""
    if order.get("prior") is None or order.get("by") == "fair":
        return order
    _native.parse_millionths(str(order["prior"]), "prior")
    warn('prior has no effect without by="fair"')
    order = order.copy()
    del order["prior"]
    return order
