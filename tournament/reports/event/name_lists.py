"""Players in the order of their names, and finding one by a few letters."""

import re
from collections.abc import Iterable, Sequence

from tournament.names import plain_name
from tournament.queries.view import EventView, per_revision

_NUMBER = re.compile(r"(?:#|no\.?|number|player|team)?\s*0*(\d+)\.?")


@per_revision
def alphabetical(view: EventView) -> Sequence[int]:
    return sorted(view.players, key=lambda number: plain_name(view.names[number]))


def matching(view: EventView, players: Iterable[int], typed: str) -> list[int]:
    """Those with that number, or with every typed word in their or their team's name.

    Accents do not count.
    """
    wanted = plain_name(typed)
    words, numbered = wanted.split(), _NUMBER.fullmatch(wanted)
    return [
        number
        for number in players
        if (numbered and numbered[1] == str(view.card_numbers.get(number)))
        or all(word in plain_name(_with_team(view, number)) for word in words)
    ]


def _with_team(view: EventView, number: int) -> str:
    team = view.team_of.get(number)
    return f"{view.names[number]} {team.own_name if team else ''}"
