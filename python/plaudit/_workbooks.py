"""A workbook's visible sheets, as the CSV that the engine reads."""

import csv
import datetime
import io
import re
import zipfile
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import BinaryIO, TypeAlias

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from ._files import FilePath, Sheet

_Rows: TypeAlias = Iterable[Sequence[object]]

_DIMENSION = re.compile(rb'dimension ref="\w+:([A-Z]+)(\d+)"')
_FROM_1904 = {
    "xl/workbook.xml": re.compile(rb"""date1904=["'](1|true)"""),
    # The record BrtWbProp, its size, and flags of which the lowest is set.
    "xl/workbook.bin": re.compile(
        rb"\x99\x01.[%s]" % re.escape(bytes(range(1, 256, 2))), re.DOTALL
    ),
    "content.xml": re.compile(rb"null-date [^>]*1904-01-01"),
}
# The record Date1904, when it is set, and the head of CalcPrecision, which always follows it.
_XLS_FROM_1904 = bytes.fromhex("2200 0200 0100 0e00 0200")
_SETTINGS_BYTES = 1 << 16
_MOST_EMPTY_CELLS = 1 << 20
_MOST_EMPTY_COLUMNS = 256
_ROWS_THAT_SHOW_THE_COLUMNS = 1000


def sheets_as_csv(path: FilePath) -> list[Sheet]:
    with open(path, "rb") as file:
        is_from_1904 = _counts_days_from_1904(file)
        sheets = _stream_sheets(file) if _is_sparse(file) else _load_sheets(file)
        return [(name, _to_csv(rows), is_from_1904) for name, rows in sheets]


def _counts_days_from_1904(file: BinaryIO) -> bool:
    """Cells with a date's format arrive as dates. This is for those that are bare numbers."""
    if not zipfile.is_zipfile(file):
        file.seek(0)
        return _XLS_FROM_1904 in file.read()
    with zipfile.ZipFile(file) as package:
        for part, pattern in _FROM_1904.items():
            if part in package.namelist():
                with package.open(part) as settings:
                    return pattern.search(settings.read(_SETTINGS_BYTES)) is not None
    return False


def _is_sparse(file: BinaryIO) -> bool:
    """Whether a sheet of an .xlsx file spans far more cells than it has bytes."""
    if not zipfile.is_zipfile(file):
        return False
    with zipfile.ZipFile(file) as package:
        for part in package.infolist():
            if not part.filename.startswith("xl/worksheets/"):
                continue
            with package.open(part) as sheet:
                corner = _DIMENSION.search(sheet.read(4096))
            if corner is None:
                continue
            width = sum((c - ord("A") + 1) * 26**i for i, c in enumerate(reversed(corner[1])))
            if width * int(corner[2]) > part.file_size + _MOST_EMPTY_CELLS:
                return True
    return False


def _load_sheets(file: BinaryIO) -> Iterator[tuple[str, _Rows]]:
    """Fast, but it takes 32 bytes for every cell that a sheet spans, empty or not."""
    file.seek(0)
    workbook = CalamineWorkbook.from_filelike(file)
    for sheet in workbook.sheets_metadata:
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
            yield sheet.name, workbook.get_sheet_by_name(sheet.name).iter_rows()


def _stream_sheets(file: BinaryIO) -> Iterator[tuple[str, _Rows]]:
    import openpyxl
    from openpyxl.cell.cell import ERROR_CODES
    from openpyxl.utils.escape import unescape

    def as_loaded(cell: object) -> object:
        if isinstance(cell, str):
            return "" if cell in ERROR_CODES else unescape(cell)
        if isinstance(cell, datetime.datetime) and cell.time() == datetime.time():
            return cell.date()
        return "" if cell is None else cell

    for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()
            yield sheet.title, (list(map(as_loaded, row)) for row in sheet.values)


def _to_csv(rows: _Rows) -> bytes:
    filled = ((number, row) for number, row in enumerate(rows) if row.count("") < len(row))
    first = list(islice(filled, _ROWS_THAT_SHOW_THE_COLUMNS))
    used = {i for _, row in first for i, cell in enumerate(row) if cell != ""}
    if not used:
        return b""
    # A stray cell far to the right must not widen every row.
    columns = sorted(used.union(range(min(used), min(max(used), _MOST_EMPTY_COLUMNS))))

    data = io.BytesIO()
    text = io.TextIOWrapper(data, "utf-8", errors="replace", newline="")
    writer = csv.writer(text)
    written = 0
    for number, row in chain(first, filled):
        text.write("\r\n" * (number - written))
        writer.writerow([_cell_text(row[i]) if i < len(row) else "" for i in columns])
        written = number + 1
    text.flush()
    return data.getvalue()


def _cell_text(cell: object) -> str:
    if isinstance(cell, str):
        return cell
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, int | float) and cell % 1 == 0:
        return _whole_number_text(cell)
    if isinstance(cell, datetime.date | datetime.time):
        return cell.isoformat()
    return str(cell)


def _whole_number_text(number: float) -> str:
    """Excel turns digits after the 15th into zeros. The engine refuses an id with an exponent."""
    is_exact = abs(number) < 10**15 or (abs(number) < 2**53 and number % 10 != 0)
    return str(int(number)) if is_exact else f"{number:.14E}"
