"""What the desk does to a team as a whole."""

from collections.abc import Callable, Mapping, Sequence

from tournament import limits
from tournament.errors import ConflictError, RefusedError
from tournament.names import name_key
from tournament.queries.events import event_view
from tournament.queries.progress import first_open_round, open_rounds
from tournament.queries.view import EventView
from tournament.services import roster, rounds
from tournament.services._editing import Edit, checked_writing, editing
from tournament.services._entrants import checked_names
from tournament.services._seating import change_and_redraw
from tournament.services._teams import (
    NamedTeams,
    check_entries,
    checked_team_name,
    form_teams,
    unpaired,
)
from tournament.services.sign_ups import stop_waiting
from tournament.services.stages import plan_of, replan_stage


def members(view: EventView, number: int) -> tuple[int, ...]:
    """Those who share this player's card: their team, or they alone."""
    teams = view.stages[0].teams
    return next((team for team in teams if number in team), (view.player(number).number,))


def for_each_member(event_id: str, number: int, change: Callable[[int], object]) -> None:
    """Make a change to a player and to their partners, for all of them or for none."""
    players = members(event_view(event_id), number)
    if len(players) == 1:  # a singles draw searches, which is done outside any transaction
        change(number)
        return
    with checked_writing():
        for player in players:
            change(player)


def add_teams(
    event_id: str, teams: NamedTeams, who: str, from_round: int | None = None
) -> list[int]:
    """Answers the players' numbers. Singles pair up with any who wait for a partner.

    Naming someone who waits for a partner in a team gives them that one.
    """
    if not teams:
        raise RefusedError("blank_name", "Type at least one name.")

    def change(edit: Edit) -> list[int]:
        view = edit.view
        entries = [(name, checked_names(players)) for name, players in teams]
        check_entries(view, entries)
        paired = {name_key(name) for _, players in entries if players[1:] for name in players}
        alone = {name_key(view.names[number]): number for number in unpaired(view)}
        known = {key: number for key, number in alone.items() if key in paired}
        new = [name for _, players in entries for name in players if name_key(name) not in known]
        entered = roster.enter_from(edit, checked_names(new, len(view.players)), from_round)
        stop_waiting(edit, dict(zip(entered, new, strict=True)))
        known |= zip(map(name_key, new), entered, strict=True)
        chosen = {tuple(known[name_key(p)] for p in players): name for name, players in entries}
        form_teams(edit, chosen, from_round or first_open_round(view))
        return [number for players in chosen for number in players]

    return change_and_redraw(event_id, who, change)


def set_team_count(event_id: str, count: int, who: str, from_round: int | None = None) -> None:
    """Add teams that have only a number, or take the highest numbers off."""
    with editing(event_id, who) as edit:
        view = edit.view
        if not 0 <= count <= (most := limits.PLAYERS // view.team_size):
            raise RefusedError("bad_head_count", f"Type a count of at most {most:,} teams.")
        if (more := count - len(view.teams)) > 0:
            heads = len(view.players) + more * view.team_size - len(unpaired(view))
            roster.set_head_count(event_id, heads, who, from_round)
        elif gone := [player for team in view.teams[count:] for player in team.players]:
            if not set(gone) <= set(roster.without_names(view)):
                edit.cautions.append(f"That takes {', '.join(view.named(gone))} off the list.")
            roster.remove_players(event_id, gone, who, no_shows=True)


def substitute(
    event_id: str, number: int, name: str, who: str, from_round: int | None = None
) -> None:
    """A team that had left for want of this player, or was to rest, plays again."""
    partners = [n for n in members(event_view(event_id), number) if n != number]
    if not partners:
        roster.substitute(event_id, number, name, who, from_round)
        return
    with checked_writing():
        roster.substitute(event_id, number, name, who, from_round)
        view = event_view(event_id)
        due = [n for n in open_rounds(view, number) if view.players[number].attends(n)]
        for partner in map(view.player, partners):
            if due and partner.left_after is not None:
                roster.come_back(event_id, partner.number, who, due[0])
            for missed in partner.absent.intersection(due):
                roster.skip_round(event_id, partner.number, missed, who, skip=False)


def name_team(event_id: str, number: int, name: str, who: str) -> None:
    """`number` is either player's. With no name, a team goes by its players'."""
    with editing(event_id, who) as edit:
        player, name = edit.view.player(number), checked_team_name(name)
        team = next((team for team in edit.view.teams if number in team.players), None)
        if team is None:
            raise ConflictError("no_team", f"{player.name} has no team yet. Add a partner first.")
        for member in team.players:
            edit.set_player(member, team_name=name)
        edit.note(f"Team {team.number} is now called {name or team.members}.")


def arrange_teams(event_id: str, teams: Mapping[int, Sequence[int]], who: str) -> None:
    """Before any score, by team number, the lowest being the top seed. A playoff keeps numbers."""
    with editing(event_id, who) as edit:
        in_order = [players for _, players in sorted(teams.items())]
        replan_stage(event_id, plan_of(edit.view), who, in_order)
        if edit.view.stage.number == 1:
            paired_off = edit.reload().stage.teams[len(teams) :]
            numbered = {**teams, **dict(enumerate(paired_off, max(teams, default=0) + 1))}
            for number, players in numbered.items():
                for player in players:
                    edit.set_player(player, team_number=number)


def swap_places(event_id: str, round_number: int, first: int, second: int, who: str) -> None:
    """Two players change seats for one round. Fixed partners go with them."""
    teams = event_view(event_id).round(round_number).stage.teams
    one, other = (next((t for t in teams if n in t), (n,)) for n in (first, second))
    if one == other or len(one) != len(other):
        one, other = (first,), (second,)
    with checked_writing():
        for pair in zip(one, other, strict=True):
            rounds.swap_seats(event_id, round_number, *pair, who)
