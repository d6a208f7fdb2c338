"""`python -m benchmarks.crowds [PART...]`. Exits 1 if a target is missed."""

import argparse
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.crowds import _costs, _hall, _joining
from benchmarks.crowds._report import Report

_PARTS: dict[str, Callable[[Report, Path], None]] = {
    "500": partial(_hall.measure, 500, 250),
    "round-end": partial(_hall.measure, 500, 250, done=95),
    "1000": partial(_hall.measure, 1000, 1000),
    "scan": _joining.measure_scan,
    "https": _joining.measure_https,
    "ladder": _costs.measure_ladder,
    "requests": _costs.measure_requests,
}
_OPEN_FILES = 4096


def _allow_a_socket_for_each_phone() -> None:
    if sys.platform != "win32":
        import resource

        allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= allowed < _OPEN_FILES:
            wanted = _OPEN_FILES if ceiling < 0 else min(_OPEN_FILES, ceiling)
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.crowds")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(_PARTS)}")
    parts = parser.parse_args().parts or list(_PARTS)
    if unknown := [part for part in parts if part not in _PARTS]:
        parser.error(f"there is no part called {unknown[0]}")
    _allow_a_socket_for_each_phone()
    report = Report()
    for part in parts:
        with tempfile.TemporaryDirectory() as folder:
            _PARTS[part](report, Path(folder))
    sys.exit(1 if report.missed else 0)


if __name__ == "__main__":
    main()
