"""Plaudit on Spark, from DataFrame to DataFrame.

The functions take the terms and options of their namesakes in `plaudit`. Files of terms are read on
the driver. rank() and score() run when their result is used, except that dates in text are looked
at first. The rest run at once.
"""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import accumulate, chain
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

try:
    from pyspark.sql import DataFrame
    from pyspark.sql import functions as F
    from pyspark.sql.pandas.types import from_arrow_schema
    from pyspark.sql.types import BinaryType, StringType, StructField, StructType
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("plaudit.spark needs: pip install 'plaudit[spark]'") from error

from . import _native
from ._call import Call, keywords_of
from ._fields import Fields, Place, choose_field, place_of
from ._options import to_options
from ._results import distinct, to_table
from ._signatures import SPARK_JOBS, describe
from ._source import open_reviews

__all__ = sorted(SPARK_JOBS)

_Batches = Iterator[pa.RecordBatch]
_DATED_JOBS = ("changes", "problems")


def _function(name: str) -> Callable[..., DataFrame]:
    def function(reviews: DataFrame, /, *main: object, **keywords: object) -> DataFrame:
        call = Call(name, keywords_of(function, main, keywords))
        call.keywords = _with_date_order(reviews, call.keywords, name in _DATED_JOBS)
        sharing = SPARK_JOBS[name].sharing
        if sharing in ("tallies", "questions") and call.is_by_reader:
            reviews = _with_repeats_together(reviews, call.keywords)
        ways = {
            "rows": _map_rows,
            "tallies": _sum_and_rank,
            "questions": _ask_partitions,
            "copies": _find_copies,
        }
        return ways[sharing](reviews, call)

    describe(function, name, on_spark=True)
    return function


globals().update({name: _function(name) for name in SPARK_JOBS})


class _Projection:
    """The fields that a job reads. They are found by running it on no rows, which also checks its
    options here and now. Executors get only those, and still see all the columns' names."""

    def __init__(self, reviews: DataFrame) -> None:
        self._names = reviews.columns
        self.places: list[Place] = []

    def no_rows(self) -> Fields:
        def read(places: Sequence[Place]) -> tuple[list[pa.Field], Iterator[list[pa.Array]]]:
            self.places += [place for place in dict.fromkeys(places) if place not in self.places]
            names = (".".join(filter(None, [self._names[at], path])) for at, path in places)
            return [pa.field(name, pa.string()) for name in names], iter([])

        return Fields(self._names, read)

    def select(self, reviews: DataFrame, blanked: Container[Place] = ()) -> DataFrame:
        columns = [F.lit("") if p in blanked else _find(reviews, p)[0] for p in self.places]
        return _by_position(_by_position(reviews).select(columns))

    def fields(self, schema: pa.Schema, batches: Iterable[pa.RecordBatch]) -> Fields:
        """For batches of select()."""

        def read(places: Sequence[Place]) -> tuple[list[pa.Field], Iterator[list[pa.Array]]]:
            positions = list(map(self.places.index, places))
            return [schema[i] for i in positions], ([b[i] for i in positions] for b in batches)

        return Fields(self._names, read)


def _find(reviews: DataFrame, place: Place) -> tuple[Any, StructField]:
    """A place as a column of _by_position(reviews), and its field."""
    position, path = place
    column, field = F.col(f"c{position}"), reviews.schema[position]
    while path:
        children = field.dataType.fields if isinstance(field.dataType, StructType) else []
        position, path = choose_field([child.name for child in children], path)
        child = children[position]
        column = column.getField(child.name)
        field = StructField(f"{field.name}.{child.name}", child.dataType)
    return column, field


def _id_and_kept(reviews: DataFrame, keywords: dict[str, Any]) -> list[StructField]:
    id, _, kept = _native.choose_columns(reviews.columns, to_options(keywords), False)
    id_type = _find(reviews, place_of(id))[1].dataType if id else StringType()
    return [StructField("id", id_type), *(_find(reviews, place_of(p))[1] for p in kept)]


def _with_date_order(
    reviews: DataFrame, keywords: dict[str, Any], is_dated: bool
) -> dict[str, Any]:
    """The order of day, month and year is settled by all the rows, not by each partition."""
    keywords = keywords | {"threads": 1}
    is_dated = is_dated or any(keywords.get(k) is not None for k in ("per", "since", "until"))
    if keywords.get("date_order") or not is_dated:
        return keywords
    projection = _Projection(reviews)
    columns = {name: keywords.get(name) for name in ("id", "text", "date", "threads")}

    def telling_dates(fields: Fields) -> list[str]:
        return open_reviews(fields, columns).run(_native.telling_dates)

    def on_partition(batches: _Batches) -> Iterator[pa.Table]:
        if (first := next(batches, None)) is not None:
            cells = telling_dates(projection.fields(first.schema, chain([first], batches)))
            yield pa.table([pa.array(cells, pa.string())], ["date"])

    telling_dates(projection.no_rows())
    # Only the dates matter, so the texts stay where they are.
    id, texts, _ = _native.choose_columns(reviews.columns, to_options(columns), False)
    unread = {place_of(place) for place in [id, *texts] if place}
    dates = [place for place in projection.places if place not in unread]
    if not any(isinstance(_find(reviews, place)[1].dataType, StringType) for place in dates):
        return keywords
    found = _map(
        projection.select(reviews, unread), on_partition, [StructField("date", StringType())]
    )
    cells = sorted({row[0] for row in found.collect()})
    return keywords | {"date_order": _native.settle_date_order(cells)}


def _with_repeats_together(reviews: DataFrame, keywords: dict[str, Any]) -> DataFrame:
    """Rows with one review id go to one partition, where the engine counts only the first."""
    id = _native.choose_columns(reviews.columns, to_options(keywords), False)[0]
    places = [
        at
        for at, name in enumerate(reviews.columns)
        if _native.may_hold_review_ids(name) and (id is None or place_of(id) != (at, ""))
    ]
    if not places:
        return reviews
    # A column such as review_id comes before a bare id.
    best = max(places, key=lambda at: len(reviews.columns[at]))
    return _by_position(reviews).repartition(f"c{best}").toDF(*reviews.columns)


def _find_copies(reviews: DataFrame, call: Call) -> DataFrame:
    """Sketches each partition, and brings together the sketches that agree in a band."""
    projection, keywords = _Projection(reviews), call.keywords

    def sketches_of(fields: Fields) -> pa.Table:
        table = to_table(open_reviews(fields, keywords).run(_native.sketch_columns))
        return table.set_column(2, "sketch", table[2].cast(pa.large_binary()))

    def sketch_partition(batches: _Batches) -> Iterator[pa.Table]:
        for batch in batches:
            table = sketches_of(projection.fields(batch.schema, [batch]))
            yield table.set_column(0, "row", batch[-1].take(pc.subtract(table[0], 1)))

    def compare_partition(batches: _Batches) -> Iterator[pa.Table]:
        if not (held := list(batches)):
            return
        table = pa.Table.from_batches(held).sort_by("row")
        for band in range(_native.SKETCH_BANDS):
            own = table.filter(pc.field("band") == band)
            pairs = _native.copies_in_band(b"".join(own["sketch"].to_pylist()), band)
            places = [pa.array([pair[side] for pair in pairs], pa.int64()) for side in (0, 1)]
            yield pa.table([own["row"].take(some) for some in places], ["row", "like"])

    schema = from_arrow_schema(sketches_of(projection.no_rows()).schema)
    numbered = _with_row_numbers(projection.select(reviews))
    sketched = _map(numbered, sketch_partition, schema.fields).toDF(*schema.names).localCheckpoint()
    bands = F.explode(F.sequence(F.lit(0), F.lit(_native.SKETCH_BANDS - 1))).alias("band")
    key = F.expr(f"substring(sketch, band * {_native.BAND_BYTES} + 1, {_native.BAND_BYTES})")
    banded = sketched.select("row", "sketch", bands).repartition("band", key)
    pairs = _map(banded, compare_partition, [schema["row"]] * 2).toDF("row", "like")
    copies = sketched.join(pairs.groupBy("row").agg(F.min("like").alias("like")), "row")
    result = copies.orderBy("row").select("row", "id", F.lit("copy"), "like", "quotation")
    return _with_id_type(_by_position(result), SPARK_JOBS[call.name].columns, reviews, keywords)


def _with_row_numbers(frame: DataFrame) -> DataFrame:
    """Adds a last column that counts the rows from 1, in the frame's order."""
    # Spark's own numbers have the partition above these bits, and the place in it below.
    bits = 33
    frame = frame.withColumn("own", F.monotonically_increasing_id())
    partition = F.shiftright("own", bits)
    sizes = dict(tuple(row) for row in frame.groupBy(partition).count().collect())
    starts = list(accumulate((sizes.get(at, 0) for at in range(max(sizes, default=0))), initial=1))
    place = F.col("own").bitwiseAND((1 << bits) - 1)
    return frame.withColumn("own", F.lit(starts)[partition.cast("int")] + place)


def _sum_and_rank(reviews: DataFrame, call: Call) -> DataFrame:
    """Tallies each partition, has Spark sum the tallies by key, and ranks in one task."""
    projection, keywords = _Projection(reviews), call.keywords

    def make_job() -> _native.Ranker:
        return _native.Ranker(to_options(keywords), call.scorer)

    def tallies_of(fields: Fields) -> _native.Tallies:
        return open_reviews(fields, keywords).run(make_job().tally)

    def tally(fields: Fields) -> pa.Table:
        table = to_table(tallies_of(fields).to_columns())
        return table.set_column(0, "key", table[0].cast(pa.large_binary()))

    def finish(batches: _Batches) -> pa.Table:
        # Those of no rows know whether the input has names and stars.
        job, tallies = make_job(), tallies_of(projection.no_rows())
        for batch in batches:
            keys, *numbers = batch.columns
            if any(column.null_count for column in numbers):
                raise _native.Error("an entity's points are out of range")
            tallies.add(keys.to_pylist(), [column.to_pylist() for column in numbers])
        return to_table(job.finish(tallies))

    def tally_partition(batches: _Batches) -> Iterator[pa.Table]:
        if (first := next(batches, None)) is not None:
            yield tally(projection.fields(first.schema, chain([first], batches)))

    partial_schema, schema = tally(projection.no_rows()).schema, finish(iter([])).schema
    partials = _map(
        projection.select(reviews), tally_partition, from_arrow_schema(partial_schema).fields
    )
    key, *numbers = partials.columns
    # Unless it is in ANSI mode, Spark lets a plain sum wrap around.
    sums = _by_position(partials.groupBy(key).agg(*map(F.try_sum, numbers))).repartition(1)
    result = _map(sums, lambda batches: [finish(batches)], from_arrow_schema(schema).fields)
    return _with_id_type(result, schema.names, reviews, keywords)


def _ask_partitions(reviews: DataFrame, call: Call) -> DataFrame:
    """Runs a job on the driver. Each partition answers its questions, and one task merges them."""
    keywords = call.keywords

    def ask(question: bytes) -> bytes:
        projection = _Projection(reviews)

        def answer(fields: Fields) -> bytes:
            return open_reviews(fields, keywords).run(_native.answer, question, call.scorer)

        def answer_partition(batches: _Batches) -> Iterator[pa.Table]:
            if (first := next(batches, None)) is not None:
                yield pa.table(
                    [[answer(projection.fields(first.schema, chain([first], batches)))]], ["answer"]
                )

        def merge(batches: _Batches) -> Iterator[pa.Table]:
            answers = chain([of_no_rows], (a.as_py() for batch in batches for a in batch[0]))
            yield pa.table(
                [[_native.merge_answers(question, lambda: next(answers, b""))]], ["answer"]
            )

        of_no_rows, fields = answer(projection.no_rows()), [StructField("answer", BinaryType())]
        answers = _map(projection.select(reviews), answer_partition, fields)
        merged = _map(answers.repartition(1), merge, fields).collect()
        return bytes(merged[0][0]) if merged else of_no_rows

    table = _without_row_numbers(call.table(_Projection(reviews).no_rows(), ask))
    result = _by_position(reviews.sparkSession.createDataFrame(table.replace_schema_metadata()))
    return _with_id_type(result, table.column_names, reviews, keywords)


def _without_row_numbers(table: pa.Table) -> pa.Table:
    """Spark's rows have no number, so a quotation has none either."""
    for at, field in enumerate(table.schema):
        if pa.types.is_list(field.type) and pa.types.is_struct(field.type.value_type):
            fields = [inner for inner in field.type.value_type if not inner.name.endswith("row")]
            table = table.set_column(at, field.name, table[at].cast(pa.list_(pa.struct(fields))))
    return table.select([name for name in table.column_names if name != "row"])


def _with_id_type(
    result: DataFrame, names: list[str], reviews: DataFrame, keywords: dict[str, Any]
) -> DataFrame:
    """Gives a result whose columns are named by position its names, and its ids their type."""
    if "id" in names:
        id = result.columns[names.index("id")]
        result = result.withColumn(id, result[id].cast(_id_and_kept(reviews, keywords)[0].dataType))
    return result.toDF(*names)


def _map_rows(reviews: DataFrame, call: Call) -> DataFrame:
    """Runs a job on each batch. Its result starts with `row` and `id`."""
    projection = _Projection(reviews)
    schema = call.table(projection.no_rows()).schema
    id, *kept = _id_and_kept(reviews, call.keywords)
    end = len(schema) - call.last_count
    made = from_arrow_schema(pa.schema(list(schema)[2 : end - len(kept)]))
    last = from_arrow_schema(pa.schema(list(schema)[end:]))
    fields = [id, *made.fields, *kept, *last.fields]

    def on_batches(batches: _Batches) -> Iterator[pa.Table]:
        for batch in batches:
            yield call.table(projection.fields(batch.schema, [batch])).remove_column(0)

    rows = _map(projection.select(reviews), on_batches, fields)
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
