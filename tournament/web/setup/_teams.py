"""Arranging fixed partners and their seeding, before any score."""

import random
from collections import defaultdict
from collections.abc import Mapping

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from tournament.errors import ConflictError, RefusedError
from tournament.queries.events import event_view
from tournament.queries.progress import last_played
from tournament.queries.seating.draws import present
from tournament.queries.view import EventView, TeamView
from tournament.reports.standings import qualifying
from tournament.services.teams import arrange_teams
from tournament.web.common.access import can_organize, desk_staff, organizer_only, who
from tournament.web.common.actions import attempt, done
from tournament.web.common.paging import typed_number
from tournament.web.setup._blueprint import bp


@bp.get("/<event_id>/seating/teams")
@desk_staff
def teams(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    # A playoff's teams keep their numbers, and these are their seeds.
    own = ((team.number, team.players) for team in view.teams)
    numbered = own if view.stage.number == 1 else enumerate(view.stage.teams, 1)
    return _show(view, {player: str(number) for number, team in numbered for player in team})


@bp.post("/<event_id>/seating/teams")
@organizer_only
def save_teams(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    typed = {player: request.form.get(f"team_{player}", "") for player in _players(view)}
    with attempt() as outcome:
        if not view.stage.movement.fixed_partners:
            raise ConflictError("no_teams", "Partners change every round, so there are no teams.")
        chosen = _by_lot(view) if "by_lot" in request.form else _by_number(view, typed)
        arrange_teams(event_id, chosen, who())
    if outcome:
        return done(url_for(".teams", event_id=event_id), "Saved the teams, and drew the seats.")
    return _show(view, typed, outcome.message), outcome.status


def _show(view: EventView, typed: Mapping[int, str], problem: str = "") -> str:
    scored = last_played(view)
    teamed = {player for team in view.stage.teams for player in team}
    return render_template(
        "setup/teams.html",
        event=view,
        typed=typed,
        divisions=_divisions(view),
        problem=problem,
        loose=[player for player in _players(view) if player not in teamed],
        may_change=can_organize(view.id) and not scored,
    )


def _divisions(view: EventView) -> list[list[TeamView]]:
    stage = view.stage
    by_players = {frozenset(team.players): team for team in view.teams_in(stage)}
    groups = qualifying.divisions(view) or (stage.teams,)
    return [
        [by_players[key] for key in map(frozenset, each) if key in by_players] for each in groups
    ]


def _players(view: EventView) -> list[int]:
    in_a_round = (present(view, round_) for round_ in view.rounds_of(view.stage))
    return sorted(set().union(*view.stage.teams, *in_a_round))


def _team_size(view: EventView) -> int:
    return len(view.stage.format.layout.sides[0])


def _by_lot(view: EventView) -> Mapping[int, list[int]]:
    here = present(view, view.rounds_of(view.stage)[0])
    players, size = random.sample(here, len(here)), _team_size(view)
    return {n + 1: players[n * size : (n + 1) * size] for n in range(len(players) // size)}


def _by_number(view: EventView, typed: Mapping[int, str]) -> Mapping[int, list[int]]:
    """Anybody left blank is paired off after the others."""
    members = defaultdict(list)
    for player, text in typed.items():
        if number := typed_number(text):
            members[number].append(player)
        elif text.strip():
            raise RefusedError("bad_team", f"Give {view.names[player]} a team number, such as 3.")
    size = _team_size(view)
    for number, team in sorted(members.items()):
        if len(team) != size:
            names = ", ".join(view.names[player] for player in team[: size + 2])
            raise RefusedError(
                "bad_team",
                f"Team {number} has {len(team)} ({names}), and a team needs {size}. "
                "Change a number.",
            )
    return members
