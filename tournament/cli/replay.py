"""`headtable replay`: referee deals that were written down."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import IO, Any, NoReturn

import click

from engine.errors import IllegalError, MalformedError
from engine.replay import replay
from tournament import limits


@click.command()
@click.argument("file")
def command(file: str) -> None:
    """Referee the deals in FILE, one JSON object to a line. FILE may be -.

    Prints a line for each: the maker, trump, legal plays, trick winners and points, or the rule
    that was broken.
    """
    name = "standard input" if file == "-" else file
    row = deals = 0
    try:
        with click.open_file(file, "rb") as source:
            for row, line in enumerate(_lines(source), start=1):  # noqa: B007
                if line.strip():
                    print(json.dumps(_verdict(line)))
                    deals += 1
    except MalformedError as fault:
        raise click.ClickException(f"{name}, row {row}: {fault.message}") from None
    except BrokenPipeError:
        raise
    except OSError as fault:
        raise click.ClickException(f"{name} cannot be read: {fault.strerror}.") from None
    if not deals:
        raise click.ClickException(f"{name} has no deals. Write one JSON object to a line.")


def _lines(source: IO[bytes]) -> Iterator[str]:
    """A line at a time, so that a file of any length takes no more memory than one deal."""
    buffered = io.BufferedReader(source)  # type: ignore[type-var]
    encoding = json.detect_encoding(buffered.peek(4)[:4])
    text = io.TextIOWrapper(buffered, encoding, errors="headtable.windows")
    try:
        while line := text.readline(limits.JSON_BYTES + 1):
            # Files that were joined end to end have a byte order mark in mid-stream.
            yield line.lstrip("\ufeff").rstrip("\x1a")
    finally:
        if not source.closed:
            text.detach().detach()


def _as_windows_text(fault: UnicodeError) -> tuple[str, int]:
    """Bytes that are not Unicode are read as Notepad once saved them. Only an id can hold any."""
    if not isinstance(fault, UnicodeDecodeError):
        raise fault
    return fault.object[fault.start : fault.end].decode("cp1252", "replace"), fault.end


codecs.register_error("headtable.windows", _as_windows_text)


def _verdict(line: str) -> dict[str, Any]:
    deal = _parsed(line)
    try:
        verdict = replay(deal)
    except IllegalError as fault:
        verdict = {"error": fault.code, "message": fault.message}
    if isinstance(deal.get("id"), dict | list | float):
        _refuse("The id must be text or a whole number.")
    return {"id": deal.get("id"), **verdict}


def _parsed(line: str) -> Any:
    if len(line) > limits.JSON_BYTES:
        _refuse("The line is longer than 1 MB. Write one deal to a line.")
    try:
        return json.loads(line.strip(), object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as fault:
        _refuse(
            f"This is not JSON ({fault.msg.lower()}, column {fault.colno}). "
            "Write each deal as one JSON object on one line."
        )
    except MalformedError:
        raise
    except (RecursionError, ValueError):
        _refuse("This JSON is nested too deeply or holds too long a number to be a deal.")


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data: dict[str, Any] = {}
    for key, value in pairs:
        if key in data:
            _refuse(f"{key[:40]!r} is given twice in one object.")
        data[key] = value
    return data


def _refuse(message: str) -> NoReturn:
    raise MalformedError("bad_deal", message) from None
