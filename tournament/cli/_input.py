"""Reading the file that a command was given."""

import click

from tournament import limits
from tournament.errors import RefusedError


def read_input(path: str) -> tuple[bytes, str]:
    """The bytes and a name for messages. Reads just enough to show that a file is too large."""
    try:
        with click.open_file(path, "rb") as file:
            return file.read(limits.UPLOAD_BYTES + 1), "Standard input" if path == "-" else path
    except OSError as error:
        raise RefusedError(
            "unreadable_file", f"{path}: It cannot be opened. {error.strerror}."
        ) from None
