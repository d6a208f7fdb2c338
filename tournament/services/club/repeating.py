"""Events made on the pattern of an earlier one."""

import re
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from sqlalchemy import select

from engine.seating import League, Wishes
from tournament import limits
from tournament.db import db
from tournament.errors import ConflictError
from tournament.models.events import Event
from tournament.queries.club.people import names_of_people
from tournament.queries.club.seasons import evenings_of, next_after, season_with_id
from tournament.queries.events import event_view
from tournament.queries.view import EventView
from tournament.reports.cash_box import cash_box
from tournament.reports.club.schedule import next_date
from tournament.reports.club.seasons import teams_of_season
from tournament.reports.club.summaries import Regular, regulars
from tournament.reports.club.teams import Team
from tournament.services._editing import Edit
from tournament.services._entrants import forget_if_unused, unnamed
from tournament.services._season_schedule import carry_helpers
from tournament.services._seating import write_and_draw
from tournament.services.club.summaries import keep_summary
from tournament.services.events import EventPlan, open_event
from tournament.services.money.cash import bring_over, follow_on
from tournament.services.notices import Notices
from tournament.services.stages import StagePlan, plan_of

# These follow the players' numbers and no seed, so only new numbers make a new draw.
_SEATED_BY_NUMBER = ("chart", "compass")
_COUNTER = re.compile(r"(?i)(\b(?:week|wk|night|evening|round|session)\.? ?#?|#)(\d{1,3})\b")
_DATE_FORMS = (
    "{0:%Y-%m-%d}",
    "{0.day} {0:%B} {0.year}",
    "{0.day} {0:%b} {0.year}",
    "{0:%B} {0.day}, {0.year}",
    "{0:%b} {0.day}, {0.year}",
    "{0.day} {0:%B}",
    "{0.day} {0:%b}",
    "{0:%B} {0.day}",
    "{0:%b} {0.day}",
    "{0.month}/{0.day}/{0.year}",
    "{0.day}/{0.month}/{0.year}",
)


def plan_like(view: EventView, order: Sequence[int] | None = None) -> EventPlan:
    """The first stage of an event over again, with its players numbered from 1 in `order`."""
    stage = view.stages[0]
    format_ = replace(stage.format, league=League(), team_ids=())
    number = {old: new for new, old in enumerate(view.players if order is None else order, 1)}
    teams = [team for team in stage.teams if team[0] in number]
    wishes = view.wishes

    def renumbered(pairs: Sequence[tuple[int, int]]) -> tuple[tuple[int, int], ...]:
        return tuple((number[a], number[b]) for a, b in pairs if a in number and b in number)

    return EventPlan(
        name=view.name,
        players=[view.names[old] for old in number],
        stage=replace(plan_of(view, stage), format=format_, ending=view.rounds[0].ending),
        rules=view.rules,
        scoring=view.scoring,
        prizes=view.prizes,
        teams=[[number[player] for player in team] for team in teams],
        team_names=[view.players[team[0]].team_name for team in teams],
        wishes=Wishes(
            {number[old]: table for old, table in wishes.fixed_tables.items() if old in number},
            renumbered(wishes.partners_first),
            renumbered(wishes.never_partners),
        ),
        second_colour=[new for old, new in number.items() if view.players[old].second_colour],
        listed=view.listed,
        scored_on=view.scored_on,
        notices=Notices.of(view),
    )


class NextEvening(NamedTuple):
    event_id: str
    is_new: bool


class _League(NamedTuple):
    team_of: Mapping[int, int]
    """By player number on the evening that is repeated, their team's id in the season."""
    gone: set[int]
    """The numbers of those who have dropped out."""
    expected: list[Team]
    """Those that only missed this night."""


class _AlreadyMadeError(Exception):
    def __init__(self, event_id: str) -> None:
        self.event_id = event_id


def same_again(event_id: str, owner_id: int, who: str) -> NextEvening:
    """The next evening, made unless it exists. Another organizer's club stays theirs."""
    view = event_view(event_id)
    if view.rehearsal:
        raise ConflictError("rehearsal", "This is a rehearsal. Repeat the real event instead.")
    keep_summary(event_id)
    plan = _next_plan(view, owner_id)

    def steps() -> tuple[Edit, str]:
        # Of two presses at once, the second waits here and then finds the first one's event.
        db.session.execute(select(Event.id).filter_by(id=event_id).with_for_update())
        if made := next_after(event_id, owner_id) or _made_by_hand(view, owner_id, plan):
            raise _AlreadyMadeError(made)
        edit, new_id = open_event(owner_id, plan, who)
        edit.set_event(follows_id=event_id)
        if owner_id == view.owner_id:
            follow_on(new_id, event_id, who)
            if view.ended and any(cash_box(view).carried.values()):
                bring_over(new_id, event_id, who)
            if not plan.season_id:  # which brings its own
                carry_helpers(event_id, new_id)
        else:
            _forget_unnamed(edit)
        return edit, new_id

    try:
        return NextEvening(write_and_draw(steps), is_new=True)
    except _AlreadyMadeError as made:
        return NextEvening(made.event_id, is_new=False)


def _forget_unnamed(edit: Edit) -> None:
    """Another club finds its people by name, and "Player 5" is nobody."""
    for player in edit.reload().players.values():
        if player.name == unnamed(player.number):
            edit.set_player(player.number, person_id=None)
            forget_if_unused(player.person_id)


def _made_by_hand(view: EventView, owner_id: int, plan: EventPlan) -> str | None:
    """An evening that has the name to come or, in a season, the date."""
    for evening in evenings_of(owner_id):
        if evening.season_id == plan.season_id and evening.held_on >= view.held_on:
            same_name, same_day = evening.name == plan.name, evening.held_on == plan.held_on
            counted_on = same_name and plan.name != view.name
            if evening.id != view.id and (counted_on or (same_day and plan.season_id)):
                return evening.id
    return None


def _next_plan(view: EventView, owner_id: int) -> EventPlan:
    first, own = view.stages[0], owner_id == view.owner_id
    league = _league_next_week(view) if own else None
    gone = league.gone if league else set()
    # With fixed partners, a latecomer who never found one could not be seated.
    teamed = {player for team in first.teams for player in team if first.movement.fixed_partners}
    order = [n for n in view.players if (n in teamed or not teamed) and n not in gone]
    if first.format.movement in _SEATED_BY_NUMBER or first.format.table_range:
        secrets.SystemRandom().shuffle(order)
    plan, held = plan_like(view, order), regulars(view)
    players = [held[number] for number in order]
    if league:
        plan, players = _with_league_teams(plan, players, order, league)
    known = names_of_people(owner_id) if own else {}
    # A league knows a team with no names by the numbers that it began with.
    nameless = set() if league else {Regular(unnamed(number), None) for number in order}
    held_on = next_date(view.held_on)
    return replace(
        plan,
        name=_next_name(view.name, view.held_on, held_on),
        held_on=held_on,
        players=[
            unnamed(number) if each in nameless else known.get(each.person or 0, each.name)
            for number, each in enumerate(players, 1)
        ],
        people=[each.person for each in players] if own else None,
        stage=replace(plan.stage, seed=StagePlan().seed),
        season_id=view.season_id if own else None,
        signup_open=view.signup_open,
        signup_cap=view.signup_cap,
    )


def _with_league_teams(
    plan: EventPlan, players: list[Regular], order: Sequence[int], league: _League
) -> tuple[EventPlan, list[Regular]]:
    """In the season's order, so that a team which missed a night has its number again."""
    teams = {
        league.team_of[order[team[0] - 1]]: (list(team), name)
        for team, name in zip(plan.teams, plan.team_names, strict=True)
    }
    for team in league.expected:
        listed = {each.person for each in players} - {None}
        if listed.isdisjoint(each.person for each in team.regulars):
            numbers = range(len(players) + 1, len(players) + len(team.regulars) + 1)
            teams[team.id], players = (list(numbers), team.own_name), [*players, *team.regulars]
    in_order = [teams[id_] for id_ in sorted(teams)]
    names = [name for _, name in in_order]
    return replace(plan, teams=[team for team, _ in in_order], team_names=names), players


def _league_next_week(view: EventView) -> _League | None:
    if not view.season_id or not view.stages[0].teams:
        return None
    teams = teams_of_season(season_with_id(view.season_id))
    [ids] = (ids for evening, ids in teams.ids.items() if evening.id == view.id)
    team_of = {player: ids[team.number] for team in view.teams for player in team.players}
    taken_off = {id_ for n, id_ in view.stages[0].format.team_ids if n not in view.players}
    return _League(
        team_of,
        {player for player, id_ in team_of.items() if id_ not in teams.playing},
        [teams.by_id[id_] for id_ in teams.playing if id_ in taken_off.difference(ids.values())],
    )


def _next_name(name: str, last: date, held_on: date) -> str:
    """A date in the name moves on, and so does a count such as "Week 3"."""
    for form in _DATE_FORMS:
        pattern = rf"(?i)\b{re.escape(form.format(last))}(?:st|nd|rd|th)?\b"
        # Split at the date, so that "Night 3 March" is not taken for a count as well.
        if len(parts := re.split(pattern, name)) > 1:
            return form.format(held_on).join(map(_counted_on, parts))[: limits.NAME_LENGTH]
    return _counted_on(name)[: limits.NAME_LENGTH]


def without_count(name: str) -> str:
    """The series of which an evening is one: "Legion" for "Legion, week 1"."""
    return " ".join(_COUNTER.sub("", name, count=1).replace("()", "").split()).strip(" ,:-–—")


def _counted_on(text: str) -> str:
    return _COUNTER.sub(lambda m: f"{m[1]}{int(m[2]) + 1:0{len(m[2])}}", text, count=1)
