"""Who is in each group that has a prize."""

from collections.abc import Collection

from engine.words import counted
from tournament.errors import NotFoundError
from tournament.services._editing import editing


def set_group(event_id: str, name: str, numbers: Collection[int], who: str) -> None:
    with editing(event_id, who) as edit:
        view = edit.view
        if name not in view.prizes.groups:
            raise NotFoundError("no_such_group", "No prize is for that group. Add one in Settings.")
        players = tuple(sorted({view.player(number).number for number in numbers}))
        groups = {each: view.cash_book.groups.get(each, ()) for each in view.prizes.groups}
        edit.set_cash_book(groups=groups | {name: players})
        edit.note(f"Put {counted(len(players), 'player')} in “{name}”.")
