"""The lines of the door list: one for each team, or for each player."""

from collections.abc import Collection
from dataclasses import dataclass

from tournament.queries.view import EventView, PlayerView
from tournament.reports.event.name_lists import alphabetical, matching


@dataclass(frozen=True)
class Row:
    number: int | None
    """The one on their card. Someone who waits for a partner has none."""
    name: str
    players: tuple[PlayerView, ...]
    members: str = ""
    """Of a team that goes by a name of its own."""


def door_rows(view: EventView, find: str, unnamed: Collection[int], by_player: bool) -> list[Row]:
    """Teams go by number, after those who have none. Players go by name, the unnamed last."""
    order = [*(number for number in alphabetical(view) if number not in unnamed), *unnamed]
    found = dict.fromkeys(matching(view, order, find))
    teams = () if by_player or view.team_size == 1 else view.teams
    teamed = {player for team in teams for player in team.players}
    rows = [
        Row(view.card_numbers.get(number), view.names[number], (view.players[number],))
        for number in found
        if number not in teamed
    ]
    for team in teams:
        if not found.keys().isdisjoint(team.players):
            players = tuple(map(view.player, team.players))
            members = team.members if team.own_name else ""
            rows.append(Row(team.number, team.name, players, members))
    return rows
