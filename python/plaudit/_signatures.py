"""Each job's signature and docstring, from the library's table of jobs.

Run as a program, it writes them as stubs into a folder. The build does that, without PyArrow.
"""

import re
import sys
from collections.abc import Callable, Collection
from inspect import Parameter, Signature
from pathlib import Path
from textwrap import fill
from typing import Any

from . import _native

JOBS = {job.command.split()[-1]: job for job in _native.all_jobs()}
# Of two with one name, the one that can be repeated takes the other's values too.
FLAGS = {flag.keyword: flag for flag in sorted(_native.all_flags(), key=lambda f: f.repeatable)}
_GROUPS = {
    title: {flag.keyword for flag in flags} for job in JOBS.values() for title, flags in job.groups
}
SELECTING = _GROUPS["Which reviews"] | {"threads"}
READING = _GROUPS["Input"] | SELECTING
FILE_LAYOUT = _GROUPS["Input"] - {"id", "text", "skip_bad"}
NOT_ON_SPARK = FILE_LAYOUT | {
    "entities",
    "entities_id",
    "skip_bad",
    "tags",
    "threads",
    "without_suspects",
    "memory_bytes",
}
SPARK_JOBS = {name: job for name, job in JOBS.items() if job.sharing != "none"}

_TYPES = {
    "switch": "bool",
    "count": "int",
    "size": "int",
    "number": "Weight",
    "date": "Date",
    "column": "Column",
    "id": "object",
    "words": "Words",
    "file": "Path",
    "text": "str",
}
# These take an object where the command takes the name of a file, or take more than text.
_OWN_TYPES = {
    "lexicon": "TermSource",
    "start": "TermSource",
    "exclude": "Words",
    "ban": "Words | Screener",
    "ban_list": "Path",
    "allow_list": "Path",
    "entities": "object",
    "ratings": "Reviews",
    "detect": "str | Iterable[str]",
    "wishes": "str | Iterable[str]",
}
_STUB_IMPORTS = """\
from collections.abc import Iterable, Sequence
from typing import Literal

from ._lexicon import Path, TermSource, Weight
from ._options import Column, Date
from ._screener import Screener
from ._source import Reviews
from ._text import Words
"""


class _Written(str):
    """An annotation that is shown without quotes."""

    def __repr__(self) -> str:
        return self


def flags_of(job: _native.Job, on_spark: bool = False) -> dict[str, _native.Flag]:
    flags = [*(flag for _, group in job.groups for flag in group), FLAGS["threads"]]
    left_out: Collection[str] = NOT_ON_SPARK if on_spark else ()
    return {flag.keyword: flag for flag in flags if flag.keyword not in left_out}


def signature_of(job: _native.Job, on_spark: bool) -> Signature:
    reviews, result = ("DataFrame", "DataFrame") if on_spark else ("Reviews", "Table")
    parameters = [Parameter("reviews", Parameter.POSITIONAL_ONLY, annotation=_Written(reviews))]
    if not job.columns:
        result, path = "str", _Written("Path | None")
        parameters += [
            Parameter("path", Parameter.POSITIONAL_OR_KEYWORD, default=None, annotation=path)
        ]
    for keyword, flag in flags_of(job, on_spark).items():
        is_main = keyword == job.main_keyword
        default = flag.is_inverted if flag.type == "switch" else None
        parameters.append(
            Parameter(
                keyword,
                Parameter.POSITIONAL_OR_KEYWORD if is_main else Parameter.KEYWORD_ONLY,
                default=Parameter.empty if flag.is_required else default,
                annotation=_Written(_type_of(flag) + ("" if flag.is_required else " | None")),
            )
        )
    return Signature(sorted(parameters, key=lambda p: p.kind), return_annotation=_Written(result))


def describe(function: Callable[..., Any], name: str, on_spark: bool) -> None:
    """Makes help() and pickle see a function of its own."""
    function.__name__ = function.__qualname__ = name
    function.__module__ = "plaudit.spark" if on_spark else "plaudit"
    function.__doc__ = _docstring(JOBS[name], on_spark)
    vars(function)["__signature__"] = signature_of(JOBS[name], on_spark)


def _type_of(flag: _native.Flag) -> str:
    if flag.keyword in _OWN_TYPES:
        return _OWN_TYPES[flag.keyword]
    one = f"Literal{flag.choices}" if flag.choices else _TYPES[flag.type]
    return f"{one} | Sequence[{one}]" if flag.repeatable and flag.type != "words" else one


def _docstring(job: _native.Job, on_spark: bool) -> str:
    keywords = {flag.name: flag.keyword for flag in FLAGS.values()}
    lines = [f"{job.summary}, as `plaudit {job.command}` does.", "", "Args:"]
    if not job.columns:
        lines.append("    path: Also saves the page there.")
    for keyword, flag in flags_of(job, on_spark).items():
        text = re.sub(r"--[a-z-]+", lambda name: f"`{keywords.get(name[0], name[0])}`", flag.help)
        entry = f"{keyword}{'=False' if flag.is_inverted else ''}: {text}"
        lines.append(fill(entry, 96, initial_indent=" " * 4, subsequent_indent=" " * 8))
    has_rows = not on_spark or job.sharing == "copies"
    columns = [name for name in job.columns if has_rows or name != "row"]
    result = f"{', '.join(columns)}, and any that the arguments add." if columns else "The page."
    lines += ["", "Returns:", f"    {result}"]
    others = ", ".join(name for name in job.other_columns if has_rows or name != "row")
    if others and "problem" not in columns:
        lines.append(f"    With terms: {others}, and any categories.")
    if job.facts and not on_spark:
        lines.append(f"    The schema's metadata has, as JSON: {', '.join(job.facts)}.")
    return "\n".join(lines)


def _stub(jobs: dict[str, _native.Job], on_spark: bool) -> str:
    frame = "pyspark.sql import DataFrame" if on_spark else "pyarrow import Table"
    functions = (
        f"def {name}{signature_of(job, on_spark)}:\n    {_docstring(job, on_spark)!r}\n"
        for name, job in jobs.items()
    )
    return "\n".join([f"{_STUB_IMPORTS}from {frame}\n\n__all__ = {sorted(jobs)}\n", *functions])


if __name__ == "__main__":
    Path(sys.argv[1], "_jobs.pyi").write_text(_stub(JOBS, on_spark=False))
    Path(sys.argv[1], "spark.pyi").write_text(_stub(SPARK_JOBS, on_spark=True))
