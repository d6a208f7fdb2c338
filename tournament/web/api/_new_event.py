"""A request for a new event, and the plan that it describes."""

from dataclasses import replace
from typing import Annotated

from msgspec import Meta

from engine.game import MAX_HANDS, Ending
from engine.layout import FOUR, LAYOUTS, layout_named
from engine.movements import MOVEMENTS
from engine.presets import PRESETS, preset
from engine.seating import Format, Signs, TableRange
from engine.standings import MAX_SIT_OUT_POINTS, RANK_BY, Scoring
from tournament import limits
from tournament.errors import RefusedError
from tournament.queries.club.seasons import season_with_id
from tournament.queries.view import ScoredOn
from tournament.services.events import EventPlan
from tournament.services.stages import StagePlan
from tournament.web.api._requests import Body, Name, Names, Note, told
from tournament.web.api._seats import ChartRound


class NewTeam(Body):
    players: Names
    name: Note | None = None


class NewEvent(Body):
    """Players are numbered from 1 in this order. A round is 8 hands, or in a knockout one game.

    The movement is `mixer`, `round_robin` for `teams`, or `chart` when a chart is given. With
    `tables`, the fewest and the most, cards are printed by number and no players are needed yet.
    """

    name: Name
    rounds: Annotated[int, told(minimum=1, maximum=limits.ROUNDS)]
    players: Names | None = None
    teams: Annotated[list[NewTeam], Meta(max_length=limits.PLAYERS)] | None = None
    tables: tuple[int, int] | None = None
    signs: Signs | None = None
    rank_by: Annotated[str, told(enum=list(RANK_BY))] | None = None
    season: Name | None = None
    hands_per_round: Annotated[int, told(minimum=1, maximum=MAX_HANDS)] | None = None
    movement: Annotated[str, told(enum=list(MOVEMENTS))] | None = None
    preset: Annotated[str, told(enum=list(PRESETS))] | None = None
    seed: int | None = None
    sit_out_points: Annotated[int, told(minimum=0, maximum=MAX_SIT_OUT_POINTS)] | None = None
    layout: Annotated[str, told(enum=list(LAYOUTS))] = FOUR.name
    short_tables: bool = False
    listed: bool | None = None
    scored_on: ScoredOn = "phones"
    chart: Annotated[list[ChartRound], Meta(max_length=limits.ROUNDS)] | None = None


def plan_from(body: NewEvent, owner_id: int) -> EventPlan:
    if body.players is None and body.teams is None and body.tables is None:
        raise RefusedError("malformed", "The body is not right: it needs `players` or `teams`.")
    if body.players and body.teams is not None:
        raise RefusedError("malformed", "Give `players` or `teams`, and not both.")
    rules = preset("standard" if body.preset is None else body.preset)
    plan = EventPlan(
        body.name, body.players or (), _stage(body), rules, _scoring(body), scored_on=body.scored_on
    )
    if body.listed is not None:
        plan = replace(plan, listed=body.listed)
    if body.season is not None:
        plan = replace(plan, season_id=season_with_id(body.season, owner_id).id)
    if body.teams is not None:
        plan = plan.with_teams([(team.name or "", team.players) for team in body.teams])
    return plan


def _format(body: NewEvent) -> Format:
    format_ = Format(layout=layout_named(body.layout), short_tables=body.short_tables)
    if body.tables is not None:
        format_ = replace(format_, table_range=TableRange(*body.tables, body.rounds))
    if body.signs is not None:
        format_ = replace(format_, signs=body.signs)
    if body.chart is None:
        usual = format_.movement if body.teams is None else "round_robin"
        return replace(format_, movement=usual if body.movement is None else body.movement)
    if body.movement not in (None, "chart"):
        raise RefusedError("malformed", "With a chart, the movement must be chart or be left out.")
    chart = tuple(round_.as_seating(format_.layout) for round_ in body.chart)
    return replace(format_, movement="chart", chart=chart)


def _stage(body: NewEvent) -> StagePlan:
    stage = StagePlan(body.rounds, _format(body))
    if body.hands_per_round is not None or stage.movement.sets_own_length:
        stage = replace(stage, ending=Ending(body.hands_per_round))
    return stage if body.seed is None else replace(stage, seed=body.seed)


def _scoring(body: NewEvent) -> Scoring:
    scoring = Scoring() if body.rank_by is None else Scoring(body.rank_by)
    fixed = body.sit_out_points
    return scoring if fixed is None else replace(scoring, sit_out="fixed", sit_out_points=fixed)
