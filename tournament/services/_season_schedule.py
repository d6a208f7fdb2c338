"""What a new evening takes from the rest of its season: its match-ups and its helpers."""

from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import insert, literal, select

from engine.errors import ImpossibleError
from engine.movements import teams_of
from engine.seating import League
from tournament.db import db
from tournament.models.accounts import Membership
from tournament.queries.club.seasons import evenings_in, evenings_up_to, season_with_id
from tournament.queries.seating.draws import draw_request
from tournament.queries.view import EventView
from tournament.reports.club.seasons import teams_of_evenings
from tournament.reports.club.summaries import TeamShowing, regulars, summaries_of
from tournament.services._editing import Edit


def is_scheduled(view: EventView) -> bool:
    """Its next draw would be a league's to decide."""
    movement = view.stage.movement
    return view.stage.number == 1 and movement.fixed_partners and movement.in_advance


def follow_season(edit: Edit, view: EventView) -> EventView:
    """Tell a round robin that is about to be drawn who has met in the other weeks."""
    if not is_scheduled(view):
        return view
    league, team_ids = _league(view)
    format_ = replace(view.stage.format, league=league, team_ids=team_ids)
    if format_ == view.stage.format:
        return view
    edit.set_stage(1, format=format_.to_json())
    stage = replace(view.stage, format=format_)
    return replace(
        view, stages=(stage,), rounds=tuple(replace(r, stage=stage) for r in view.rounds)
    )


def _league(view: EventView) -> tuple[League, tuple[tuple[int, ...], ...]]:
    if view.rehearsal:
        return League(), ()
    season = season_with_id(view.season_id) if view.season_id else None
    every = evenings_in(season) if season else evenings_up_to(view.id)
    if not season and len(every) < 2:
        return League(), ()
    at = next(at for at, evening in enumerate(every) if evening.id == view.id)
    own, others = every[at], summaries_of(every[:at] + every[at + 1 :])
    # A later week that is only planned was drawn to follow this one.
    before = {
        evening: summary
        for evening, summary in others.items()
        if summary.scored or evening in every[:at] or evening.created_at < own.created_at
    }
    tonight, held = _teams_tonight(view), regulars(view)
    showings = {
        number: TeamShowing(view.players[team[0]].team_name, tuple(held[n] for n in team))
        for number, team in enumerate(tonight)
    }
    teams = teams_of_evenings(before, view.owner_id, season)
    if not teams.nights and not teams.chosen_divisions:
        return League(), ()
    ids = teams.enter(showings)
    league = teams.league_after(teams.nights)
    # Teams taken off the list stay here, which is how next week knows to expect them.
    by_player = {n: team for n, team in view.stage.format.team_ids if n not in view.players}
    by_player |= {player: ids[n] for n, team in enumerate(tonight) for player in team}
    return league, tuple(sorted(by_player.items()))


def _teams_tonight(view: EventView) -> Sequence[Sequence[int]]:
    try:
        return teams_of(replace(draw_request(view, view.stage), mending=True))
    except ImpossibleError:  # too few so far, which the draw will say
        return view.stage.teams


def carry_helpers(from_event_id: str, to_event_id: str) -> None:
    team = select(literal(to_event_id), Membership.account_id, Membership.role)
    team = team.where(Membership.event_id == from_event_id)
    db.session.execute(insert(Membership).from_select(["event_id", "account_id", "role"], team))


def join_season(view: EventView) -> None:
    """A new evening has the helpers of its season's latest."""
    if view.season_id and not view.rehearsal:
        season = season_with_id(view.season_id)
        others = [each for each in evenings_in(season) if each.id != view.id]
        if others:
            carry_helpers(others[-1].id, view.id)
