"""Shutting out everyone who has seen an event's table codes."""

from dataclasses import replace

from tournament.models.events import TableCode
from tournament.services._editing import editing
from tournament.services.codes import issue_codes


def replace_every_code(event_id: str, who: str) -> None:
    with editing(event_id, who) as edit:
        if tables := max(edit.view.codes, default=0):
            edit.remove(TableCode)
            issue_codes(edit, replace(edit.view, codes={}), tables)
            edit.note("Gave every table a new code.")
