"""Building, changing and opening an index."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import pyarrow as pa

from . import _native
from ._call import Call
from ._lexicon import Path
from ._options import Column, refuse_unknown, to_options
from ._run import count, run
from ._signatures import JOBS, READING, SELECTING, flags_of
from ._source import Reviews, StoredReviews, open_entities, open_for_index
from ._text import encodable


class Index(StoredReviews):
    """A folder of indexed reviews. Every function takes one, or its path, in place of the reviews,
    and gives the same answer sooner. Its ids and kept columns are text.

    An Index is a snapshot: it does not see later writes. It is safe to share between threads.
    """

    __module__ = "plaudit"

    def __init__(self, path: Path) -> None:
        self._index = _native.Index(path)

    @classmethod
    def build(
        cls,
        path: Path,
        reviews: Reviews,
        *,
        key: Column | None = None,
        keep: Column | Sequence[Column] | None = None,
        no_text: bool = False,
        memory_bytes: int | None = None,
        allow_repeats: bool = False,
        allow_moves: bool = False,
        restore_erased: bool = False,
        ignore_selection: bool = False,
        **reading: Any,
    ) -> "Index":
        """Creates or replaces the index at `path`. Takes the reading options of rank().

        Args:
            key: The column that tells reviews apart. One whose entity and key come again is
                replaced.
            keep: Columns to keep, beside the date, the rating and the entity's name.
            no_text: Keeps the words but not the text, and so can only rank.
            memory_bytes: 1 GiB by default.
            allow_repeats: Counts a review with no key even if an earlier input had it.
            allow_moves: A review replaces one with the same key even in another entity.
            restore_erased: Lets back reviews that remove() has erased.
            ignore_selection: Does not keep to the selection of the index's last build.
        """
        refuse_unknown(reading, READING)
        options = _index_options(
            memory_bytes,
            allow_repeats=allow_repeats,
            allow_moves=allow_moves,
            restore_erased=restore_erased,
            ignore_selection=ignore_selection,
        )
        source = open_for_index(reviews, {**reading, "keep": keep})
        options.key_column = "" if key is None else encodable(str(key))
        options.keeps_text = not no_text
        return cls._of(source.run(_native.build_index, path, options))

    @classmethod
    def add(
        cls,
        path: Path,
        reviews: Reviews,
        *,
        memory_bytes: int | None = None,
        allow_repeats: bool = False,
        allow_moves: bool = False,
        restore_erased: bool = False,
        ignore_selection: bool = False,
        **reading: Any,
    ) -> "Index":
        """Adds reviews atomically, from the columns and by the selection of the build.

        Those that were erased, or that an earlier input had, are left out. The options are as in
        build().
        """
        refuse_unknown(reading, READING)
        options = _index_options(
            memory_bytes,
            allow_repeats=allow_repeats,
            allow_moves=allow_moves,
            restore_erased=restore_erased,
            ignore_selection=ignore_selection,
        )
        return cls._of(open_for_index(reviews, reading).run(_native.add_to_index, path, options))

    @classmethod
    def remove(
        cls,
        path: Path,
        *,
        dry_run: bool = False,
        allow_unmatched: bool = False,
        memory_bytes: int | None = None,
        **selecting: Any,
    ) -> "Index":
        """Removes the reviews that `where`, `since`, `until` and `entities` choose, and erases
        their text from the index's files. Values are compared exactly.

        Args:
            dry_run: Logs what would be removed, and changes nothing.
            allow_unmatched: Goes ahead even if a value or an id matches no review.
        """
        refuse_unknown(selecting, SELECTING)
        entities, threads = selecting.pop("entities", None), selecting.pop("threads", None)
        call = to_options(selecting)
        options = _index_options(memory_bytes, dry_run=dry_run, allow_unmatched=allow_unmatched)
        job = partial(_native.remove_from_index, call, open_entities(entities, call), path, options)
        return cls._of(run(job, threads))

    @classmethod
    def upgrade(
        cls, path: Path, *, memory_bytes: int | None = None, threads: int | None = None
    ) -> "Index":
        """Has the reader read again the reviews that another release stored, from the index's own
        text, so that questions are quick again. It is atomic, and keeps all else.
        """
        job = partial(_native.upgrade_index, path, _index_options(memory_bytes))
        return cls._of(run(job, threads))

    @classmethod
    def _of(cls, opened: _native.Index) -> "Index":
        index = cls.__new__(cls)
        index._index = opened
        return index

    @property
    def entities(self) -> int:
        return self._index.entities

    @property
    def reviews(self) -> int:
        return self._index.reviews

    def rank(self, **options: Any) -> pa.Table:
        """As plaudit.rank()."""
        refuse_unknown(options, flags_of(JOBS["rank"]))
        return Call("rank", options).table(self)

    def check(self) -> None:
        """Reads and verifies everything. Raises plaudit.Error at the first damage."""
        run(self._index.check)


def _index_options(memory_bytes: int | None, **switches: bool) -> _native.IndexOptions:
    options = _native.IndexOptions()
    if memory_bytes is not None:
        options.memory_bytes = count("memory_bytes", memory_bytes)
    for name, value in switches.items():
        setattr(options, name, bool(value))
    return options
