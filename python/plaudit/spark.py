"""Plaudit on Spark, from DataFrame to DataFrame.

The functions take the terms and options of their namesakes in `plaudit`. Files of terms are read on
the driver. Nothing runs until the result is used.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Unpack

import pyarrow as pa

try:
    from pyspark.sql import DataFrame
    from pyspark.sql import functions as F
    from pyspark.sql.pandas.types import from_arrow_schema
    from pyspark.sql.types import StringType, StructField, StructType
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("plaudit.spark needs: pip install 'plaudit[spark]'") from error

from . import _jobs, _native
from ._lexicon import Terms, to_lexicon
from ._options import Column, Columns, Order, Reading, column_list, rank_options, split
from ._results import distinct, to_table
from ._screener import Bans, to_screener
from ._source import choose_columns, choose_field, open_reviews

__all__ = ["rank", "score", "screen"]

_Batches = Iterator[pa.RecordBatch]


class _RankOptions(Terms, Order, Columns): ...


class _ScoreOptions(Terms, Columns): ...


class _ScreenOptions(Bans, Columns): ...


def rank(reviews: DataFrame, /, **options: Unpack[_RankOptions]) -> DataFrame:
    """As plaudit.rank(), with exactly its result. Only a tally for each entity is shuffled."""
    terms, order, columns = split(options, Terms, Order, Columns)
    lexicon = to_lexicon(terms)
    chosen = _Chosen(reviews, columns, needs_id=True)
    reading = chosen.reading

    def tally(table: pa.Table | pa.RecordBatchReader) -> pa.Table:
        source = open_reviews(table, reading, needs_id=True)
        return to_table(source.run(_native.tally, lexicon._scorer))

    def order_entities(batches: _Batches) -> pa.Table:
        tallies = _native.Tallies(lexicon.categories)
        for batch in batches:
            ids, *numbers = batch.columns
            if any(column.null_count for column in numbers):
                raise _native.Error("an entity's points are out of range")
            tallies.add(ids.to_pylist(), [column.to_pylist() for column in numbers])
        return to_table(tallies.rank(rank_options(order)))

    def tally_partition(batches: _Batches) -> Iterator[pa.Table]:
        if (first := next(batches, None)) is not None:
            yield tally(pa.RecordBatchReader.from_batches(first.schema, chain([first], batches)))

    # Running both steps on nothing checks the options here and now, and gives the schemas.
    partial_schema, schema = tally(chosen.no_rows()).schema, order_entities(iter([])).schema
    partials = _map(chosen.frame, tally_partition, from_arrow_schema(partial_schema).fields)
    id, *numbers = partials.columns
    # Unless it is in ANSI mode, Spark lets a plain sum wrap around.
    sums = _by_position(partials.groupBy(id).agg(*map(F.try_sum, numbers))).repartition(1)
    ranking = _map(
        sums, lambda batches: [order_entities(batches)], from_arrow_schema(schema).fields
    )
    id = ranking.columns[schema.names.index("id")]
    return ranking.withColumn(id, ranking[id].cast(chosen.id_type)).toDF(*schema.names)


def score(
    reviews: DataFrame,
    /,
    *,
    keep: Column | Sequence[Column] | None = None,
    **options: Unpack[_ScoreOptions],
) -> DataFrame:
    """As plaudit.score(), without the column `row`: keep a key of your own instead."""
    terms, columns = split(options, Terms, Columns)
    lexicon = to_lexicon(terms)
    chosen = _Chosen(reviews, columns, keep=column_list(keep))
    reading, kept = chosen.reading, chosen.kept
    return chosen.map_rows(lambda rows: _jobs.score(rows, lexicon=lexicon, keep=kept, **reading))


def screen(
    reviews: DataFrame,
    /,
    *,
    all: bool = False,
    keep: Column | Sequence[Column] | None = None,
    **options: Unpack[_ScreenOptions],
) -> DataFrame:
    """As plaudit.screen(), without the column `row`: keep a key of your own instead."""
    bans, columns = split(options, Bans, Columns)
    ban = to_screener(bans)
    chosen = _Chosen(reviews, columns, keep=column_list(keep))
    reading, kept = chosen.reading, chosen.kept
    return chosen.map_rows(lambda rows: _jobs.screen(rows, ban=ban, all=all, keep=kept, **reading))


class _Chosen:
    """The columns that a job needs, under names that Spark cannot take for expressions."""

    def __init__(
        self, reviews: DataFrame, columns: Reading, keep: Sequence[str] = (), needs_id: bool = False
    ) -> None:
        id, texts, kept = choose_columns(reviews.columns, columns, list(keep), needs_id)
        places = [*texts, *kept] if id is None else [*texts, *kept, id]
        renamed = _by_position(reviews)
        selected, fields = [], []
        for place in places:
            column, field = renamed[place.column], reviews.schema[place.column]
            while place.field:
                children = field.dataType.fields if isinstance(field.dataType, StructType) else []
                place = choose_field([child.name for child in children], place.field)
                child = children[place.column]
                column = column.getField(child.name)
                field = StructField(f"{field.name}.{child.name}", child.dataType)
            selected.append(column)
            fields.append(field)
        self.frame = _by_position(renamed.select(selected))
        names = self.frame.columns
        kept_part = slice(len(texts), len(texts) + len(kept))
        self.reading = Reading(id=names[-1] if id else None, text=names[: len(texts)], threads=1)
        self.kept, self._kept_fields = names[kept_part], fields[kept_part]
        self.id_type = fields[-1].dataType if id else StringType()

    def no_rows(self) -> pa.Table:
        return pa.schema((name, pa.string()) for name in self.frame.columns).empty_table()

    def map_rows(self, job: Callable[[pa.Table | pa.RecordBatch], pa.Table]) -> DataFrame:
        """Runs score() or screen() on each batch. Their results start with `row` and `id`."""
        schema = job(self.no_rows()).schema
        made = from_arrow_schema(pa.schema(list(schema)[2 : len(schema) - len(self.kept)]))
        fields = [StructField("id", self.id_type), *made.fields, *self._kept_fields]
        rows = _map(self.frame, lambda batches: (job(b).remove_column(0) for b in batches), fields)
        return rows.toDF(*distinct(["row", *(field.name for field in fields)])[1:])


def _by_position(frame: DataFrame) -> DataFrame:
    return frame.toDF(*(f"c{position}" for position in range(len(frame.columns))))


def _map(
    frame: DataFrame, job: Callable[[_Batches], Iterable[pa.Table]], fields: list[StructField]
) -> DataFrame:
    """Runs a job on each partition. The result's columns are named by position."""
    schema = StructType([StructField(f"c{i}", field.dataType) for i, field in enumerate(fields)])

    def to_batches(batches: Iterable[pa.RecordBatch]) -> _Batches:
        for table in job(iter(batches)):
            yield from table.rename_columns(schema.names).to_batches()

    return frame.mapInArrow(to_batches, schema)
