"""Checks teams as they are entered, and gives each its number."""

from collections.abc import Mapping, Sequence

from engine.words import counted
from tournament.errors import ConflictError, RefusedError
from tournament.names import checked_text, name_key
from tournament.queries.view import EventView
from tournament.services._editing import Edit

NamedTeams = Sequence[tuple[str, Sequence[str]]]
"""Each is a name, which may be empty, and its players."""


def checked_team_name(name: str) -> str:
    return checked_text(name, "A team’s name")


def check_entries(view: EventView, teams: NamedTeams) -> None:
    """None is too large, and nobody is in one of them and another."""
    team_of = {
        name_key(view.names[player]): f"team {team.number} ({team.name})"
        for team in view.teams
        for player in team.players
    }
    for name, players in teams:
        title = f"“{name or ' & '.join(players):.80}”"
        if len(players) > view.team_size:
            raise RefusedError(
                "wrong_team_size",
                f"A team has {counted(view.team_size, 'player')}, and {title} has {len(players)}. "
                "Name only those who start. Anyone else can come in as a substitute.",
            )
        for player in players:
            if other := team_of.get(name_key(player)):
                raise RefusedError(
                    "two_teams",
                    f"{player:.100} is already in {other}. Take them out of one team or, for two "
                    "people of one name, add an initial.",
                )
            team_of[name_key(player)] = title


def unpaired(view: EventView) -> list[int]:
    """Those who wait for a partner, in the order in which they came."""
    alone = view.players.keys() - view.card_numbers.keys()
    return sorted(number for number in alone if view.players[number].left_after is None)


def form_teams(edit: Edit, teams: Mapping[tuple[int, ...], str], first_round: int) -> None:
    """Number those that are whole, with their names. Then singles pair up as they came."""
    view = edit.reload()
    size, stage = view.team_size, view.stage
    if size == 1:
        return
    if stage.number > 1 or (stage.movement.sets_own_length and first_round > 1):
        what = "playoff" if stage.number > 1 else "knockout"
        raise ConflictError(
            "too_late", f"The {what} is drawn, so no team can join. They can be substitutes."
        )
    whole = {players: name for players, name in teams.items() if len(players) == size}
    taken = {player for players in whole for player in players}
    singles = [number for number in unpaired(view) if number not in taken]
    for first in range(0, len(singles) - size + 1, size):
        whole[tuple(singles[first : first + size])] = ""
    given = (player.team_number or 0 for player in view.players.values())
    highest = max([*view.card_numbers.values(), *given], default=0)
    for number, (players, name) in enumerate(whole.items(), highest + 1):
        for player in players:
            edit.set_player(player, team_number=number, team_name=checked_team_name(name))
        members = " & ".join(view.names[player] for player in players)
        edit.note(f"Team {number} is {f'{name}: ' if name else ''}{members}.")
    edit.set_stage(stage.number, teams=[*stage.teams, *whole])
