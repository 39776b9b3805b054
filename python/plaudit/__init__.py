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
    "changes",
    "delta",
    "explain",
    "learn",
    "rank",
    "report",
    "review_score",
    "score",
    "screen",
    "search",
    "topics",
]

if TYPE_CHECKING:
    from ._index import Index
    from ._jobs import explain, learn, rank, report, score, screen
    from ._opinions import changes, search, topics
else:
    # These need PyArrow, which takes longer to import than most runs of the command take to finish.
    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "._opinions" if name in ("changes", "search", "topics") else "._jobs"
        return getattr(import_module("._index" if name == "Index" else module, __name__), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
