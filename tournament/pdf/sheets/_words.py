"""How seats, sides and players are written on paper."""

from collections.abc import Iterable, Sequence

from engine.layout import seat_label
from tournament.names import plain_name
from tournament.reports.paper import Entrant, Evening, Place, Round


def short_side(side: str) -> str:
    return seat_label(side) if len(side) == 1 else "–".join(side)


def full_name(entrant: Entrant) -> str:
    return f"{entrant.name}: {entrant.members}" if entrant.members else entrant.name


def number_on_paper(round_: Round, player: int) -> str:
    """Their team's, if they have one."""
    team = round_.team_of.get(player)
    return str(team.number if team else player)


def seat_or_side(evening: Evening, place: Place) -> str:
    return place.table.layout.side_of(place.seat) if evening.teams else place.seat


def seat_mark(table: int, seat: str) -> str:
    return f"{table}{'-' if seat.isdigit() else ' '}{seat}"


def head_counts(counts: Sequence[int]) -> str:
    if len(counts) > 1 and list(counts) == list(range(counts[0], counts[-1] + 1)):
        return f"{counts[0]}–{counts[-1]}"
    return ", ".join(map(str, counts))


def thanks(evening: Evening) -> str:
    return f"With thanks to {' · '.join(evening.sponsors)}" if evening.sponsors else ""


def has_names(evening: Evening) -> bool:
    return any(player.name for player in evening.players)


def by_name(entrants: Iterable[Entrant]) -> list[Entrant]:
    """In the order that people look for themselves: capitals and accents make no difference."""
    return sorted(entrants, key=lambda each: (not each.name, plain_name(each.name), each.number))
