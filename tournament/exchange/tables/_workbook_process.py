"""A script: a workbook on standard input, its visible sheets as JSON on standard output.

Calamine builds every cell of the range that a sheet spans, so a file of 5 KB can ask for
gigabytes, and a failed allocation ends the process. Hence a process of its own.
"""

import datetime
import io
import json
import os
import sys
import threading
import time
from collections.abc import Callable

TOO_LARGE = 3
UNREADABLE = 4
LOCKED = 5
NO_READER = 6

_MEMORY_BYTES = 400 * 1024 * 1024


def _watch_memory(used: Callable[[], int]) -> None:
    most = used() + _MEMORY_BYTES
    while used() < most:
        time.sleep(0.01)
    os._exit(TOO_LARGE)


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "seconds")
    return str(value)


def _sheets(data: bytes, most_cells: int) -> list[object]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets: list[object] = []
    for about in workbook.sheets_metadata:
        if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
            continue
        sheet = workbook.get_sheet_by_name(about.name)
        top, left = sheet.start or (0, 0)
        most_cells -= sheet.height * (left + sheet.width)
        if most_cells < 0:
            raise MemoryError
        rows = [
            (number, [""] * left + [_as_text(value) for value in values])
            for number, values in enumerate(sheet.to_python(), top + 1)
            if values.count("") < len(values)
        ]
        sheets.append((about.name, rows))
    return sheets


def _main() -> int:
    try:
        from psutil import Process
        from python_calamine import PasswordError
    except ImportError as error:
        sys.stdout.write(json.dumps(str(error)))
        return NO_READER
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    memory = Process().memory_info
    threading.Thread(target=_watch_memory, args=[lambda: memory().rss], daemon=True).start()
    try:
        sys.stdout.write(json.dumps(_sheets(sys.stdin.buffer.read(), int(sys.argv[1]))))
    except MemoryError:
        return TOO_LARGE
    except PasswordError:
        return LOCKED
    except BaseException as error:  # A panic in Rust is no Exception.
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    return 0


if __name__ == "__main__":
    sys.exit(_main())
