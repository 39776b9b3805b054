"""Rank things by what their reviews say, and screen reviews for banned words."""

from importlib import import_module
from typing import TYPE_CHECKING

from . import _native, delta
from ._lexicon import Hit, Lexicon
from ._native import Error
from ._run import InputWarning
from ._screener import BannedHit, Screener, Verdict, review_score

__version__: str = _native.version()
__all__ = [
    "BannedHit",
    "Error",
    "Hit",
    "Index",
    "InputWarning",
    "Lexicon",
    "Screener",
    "Verdict",
    "delta",
    "review_score",
]

if TYPE_CHECKING:
    from . import _jobs
    from ._index import Index
    from ._jobs import *  # noqa: F403

    __all__ += _jobs.__all__
else:
    __all__ += [job.command.split()[-1] for job in _native.all_jobs()]

    # These need PyArrow, which takes longer to import than most runs of the command take to finish.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module("._index" if name == "Index" else "._jobs", __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
