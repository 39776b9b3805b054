"""The formats that the command writes through Python's libraries.

Each encodes in memory, so that nothing but a whole file, or whole row groups, reaches the output.
"""

import io
import re
from typing import Any

from . import _native

_MOST_SHEET_ROWS = 1_048_576
_MOST_SHEET_COLUMNS = 16_384
_MOST_CELL_UNITS = 32_767
_COLUMN_WIDTHS = range(8, 70)
# What XML cannot hold is written as _xHHHH_, and so is the start of text that looks like that.
_NEEDS_ESCAPE = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def _send(encoded: io.BytesIO, descriptor: int) -> None:
    with open(descriptor, "wb", closefd=False) as file:
        file.write(encoded.getvalue())
    encoded.seek(0)
    encoded.truncate()


class ParquetOutput:
    def __init__(self) -> None:
        self._encoded = io.BytesIO()
        self._writer: Any = None

    def write(self, descriptor: int, rows: _native.Columns, is_last: bool) -> None:
        import pyarrow.parquet as pq

        from ._results import to_table

        table = to_table(rows)
        if self._writer is None:
            self._writer = pq.ParquetWriter(
                self._encoded, table.schema, compression="zstd", write_page_checksum=True
            )
        self._writer.write_table(table)
        if is_last:
            self._writer.close()
        _send(self._encoded, descriptor)


class WorkbookOutput:
    """Holds the rows until the last, so that too many are refused before the slow part."""

    def __init__(self) -> None:
        self._tables: list[Any] = []

    def write(self, descriptor: int, rows: _native.Columns, is_last: bool) -> None:
        from ._results import to_table

        self._tables.append(to_table(rows))
        if sum(map(len, self._tables)) >= _MOST_SHEET_ROWS:
            raise ValueError(f"a sheet holds {_MOST_SHEET_ROWS - 1:,} rows; use .csv or .parquet")
        if self._tables[0].num_columns > _MOST_SHEET_COLUMNS:
            raise ValueError(f"a sheet holds {_MOST_SHEET_COLUMNS:,} columns; use .csv or .parquet")
        if is_last:
            _send(self._encode(), descriptor)

    def _encode(self) -> io.BytesIO:
        from openpyxl import Workbook
        from openpyxl.cell import WriteOnlyCell
        from openpyxl.styles import Font
        from openpyxl.utils import get_column_letter

        self._check_lengths()
        book = Workbook(write_only=True)
        sheet = book.create_sheet("Plaudit")
        sheet.freeze_panes = "A2"
        first = self._tables[0]
        for number, name in enumerate(first.column_names, 1):
            width = max(len(str(value)) for value in [name, *first[name][:100].to_pylist()]) + 2
            sheet.column_dimensions[get_column_letter(number)].width = min(
                max(width, _COLUMN_WIDTHS.start), _COLUMN_WIDTHS.stop
            )

        def cell(value: object) -> Any:
            if not isinstance(value, str):
                return value
            text = WriteOnlyCell(sheet)
            # Assigning the value would take "=1+1" for a formula, and cut a long text short.
            text._value = _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value)
            text.data_type = "s"
            return text

        header = list(map(cell, first.column_names))
        for heading in header:
            heading.font = Font(bold=True)
        sheet.append(header)
        for table in self._tables:
            for row in zip(*(column.to_pylist() for column in table.columns), strict=True):
                sheet.append(list(map(cell, row)))
        encoded = io.BytesIO()
        book.save(encoded)
        return encoded

    def _check_lengths(self) -> None:
        for table in self._tables:
            for name, column in zip(table.column_names, table.columns, strict=True):
                texts = (value for value in column.to_pylist() if isinstance(value, str))
                if any(len(text.encode("utf-16-le")) > 2 * _MOST_CELL_UNITS for text in texts):
                    raise ValueError(
                        f'a cell holds {_MOST_CELL_UNITS:,} characters, and one in "{name}" has '
                        "more; use .csv or .parquet"
                    )
