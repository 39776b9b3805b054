"""The `plaudit` command: the C++ one, with PyArrow lent to it for Parquet files and workbooks."""

import os
import signal
import sys
import warnings

from . import _native
from ._files import READERS
from ._outputs import ParquetOutput, WorkbookOutput


def main() -> int:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    warnings.showwarning = _show_warning
    arguments = [os.fsencode(argument) for argument in sys.argv[1:]]
    return _native.run_command(arguments, READERS, ParquetOutput().write, WorkbookOutput().write)


def _show_warning(message: Warning | str, *_: object, **__: object) -> None:
    printable = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(message))
    print(f"plaudit: warning: {printable}", file=sys.stderr)
