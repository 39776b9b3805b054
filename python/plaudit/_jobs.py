"""A function for each job of the library's table."""

from collections.abc import Callable
from typing import Any

import pyarrow as pa

from ._call import Call, keywords_of
from ._signatures import JOBS, describe
from ._source import Reviews

__all__: list[str] = sorted(JOBS)


def _function(name: str) -> Callable[..., Any]:
    def function(reviews: Reviews, /, *main: object, **keywords: object) -> pa.Table | str:
        call = Call(name, keywords_of(function, main, keywords))
        return call.table(reviews) if JOBS[name].columns else call.page(reviews)

    describe(function, name, on_spark=False)
    return function


globals().update({name: _function(name) for name in JOBS})
