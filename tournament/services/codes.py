"""The short codes that let a phone score for one table, and the ids in links."""

import secrets

from sqlalchemy import select, update

from tournament.errors import NotFoundError
from tournament.models.events import TableCode
from tournament.queries.view import EventView
from tournament.services._editing import Edit, editing

# No vowels, so that no code spells a word, and none of the characters that are misread.
_ALPHABET = "CDFGHJKMNPQRTVWXY34679"
_CODE_LENGTH = 6
_ID_LENGTH = 12


def _random_text(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def new_id() -> str:
    """An id that cannot be guessed, for an event, a season or an epoch."""
    return _random_text(_ID_LENGTH).lower()


def _unused_codes(edit: Edit, count: int) -> set[str]:
    codes: set[str] = set()
    while len(codes) < count:
        fresh = {_random_text(_CODE_LENGTH) for _ in range(count - len(codes))}
        taken = edit.session.scalars(select(TableCode.code).where(TableCode.code.in_(fresh)))
        codes |= fresh.difference(taken)
    return codes


def issue_codes(edit: Edit, view: EventView, tables: int) -> None:
    """Give a code to each table up to `tables` that has none. Old codes stay as printed."""
    missing = [table for table in range(1, tables + 1) if table not in view.codes]
    codes = zip(missing, _unused_codes(edit, len(missing)), strict=True)
    edit.add_all(TableCode, ({"table_number": table, "code": code} for table, code in codes))


def replace_code(event_id: str, table: int, who: str) -> str:
    """Shut out every phone that has the table's old code."""
    with editing(event_id, who) as edit:
        if table not in edit.view.codes:
            raise NotFoundError("no_such_table", f"This event has no table {table}.")
        (code,) = _unused_codes(edit, 1)
        edit.session.execute(
            update(TableCode).filter_by(event_id=event_id, table_number=table).values(code=code)
        )
        edit.note(f"Gave table {table} a new code.")
        return code
