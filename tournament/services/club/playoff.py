"""The playoff that ends a season: a new event for the top of the table."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from engine.game import Ending
from engine.playoff import best_with_worst
from engine.seating import Format
from tournament.errors import ConflictError, RefusedError
from tournament.names import with_suffix
from tournament.queries.club.seasons import season_with_id
from tournament.queries.events import event_view
from tournament.queries.view import EventView
from tournament.reports.club.seasons import LeagueTable, TeamTable, league_table
from tournament.services._editing import Edit
from tournament.services._season_schedule import carry_helpers
from tournament.services._seating import write_and_draw
from tournament.services.events import EventPlan, open_event
from tournament.services.notices import Notices
from tournament.services.stages import StagePlan


@dataclass(frozen=True)
class PlayoffPlan:
    places: int
    """People, or in a league of teams, teams."""
    knockout: bool = False
    """Pair the best with the worst, and not a mixer. Teams always play a knockout, whole."""
    rounds: int = 7
    away: Collection[int] = ()
    """Those who cannot come, whose places go to the next in the table."""
    chosen: Collection[int] = ()
    """Of those tied at the cut, the ones who go through."""


class TiedAtCutError(RefusedError):
    def __init__(self, tied: Sequence[int], noun: str, places: int) -> None:
        left = "the last place" if places == 1 else f"the last {places} places"
        super().__init__(
            "tied_at_cut", f"{len(tied)} {noun} are tied for {left}. Choose {places} to go through."
        )
        self.tied = tied


def make_playoff(owner_id: int, season_id: str, plan: PlayoffPlan, who: str) -> str:
    """It is played like the latest evening, and is in no season."""
    table = league_table(season_with_id(season_id, owner_id))
    if not table.evenings:
        raise ConflictError("nothing_played", "Play at least one evening before a playoff.")
    seeds, latest = _seeds(table), event_view(table.evenings[-1].id)
    through = _through(seeds, plan, "teams" if table.of_teams else "players")
    level = len({seeds[each] for each in through}) < len(through)
    if drawn := level and (plan.knockout or table.of_teams):
        secrets.SystemRandom().shuffle(through)
        through.sort(key=seeds.__getitem__)
    event = _event(table, latest, plan, through)
    names = {line.id: line.name for line in table.lines}

    def steps() -> tuple[Edit, str]:
        edit, event_id = open_event(owner_id, event, who)
        carry_helpers(latest.id, event_id)
        if drawn:
            order = ", ".join(names[each] for each in through)
            edit.note(f"Drew lots between those level in the table. The seeds are: {order}.")
        return edit, event_id

    return write_and_draw(steps)


def _seeds(table: LeagueTable) -> dict[int, tuple[int, ...]]:
    """Lower is better. The winners of divisions come first, and then the runners-up."""
    if isinstance(table, TeamTable):
        playing = table.teams.playing
        return {row.team: (row.rank, row.overall) for row in table.rows if row.team in playing}
    return {row.person: (row.rank,) for row in table.rows if row.rank}


def _through(seeds: Mapping[int, tuple[int, ...]], plan: PlayoffPlan, noun: str) -> list[int]:
    """Those who qualify, best first."""
    able = sorted((each for each in seeds if each not in plan.away), key=seeds.__getitem__)
    if not 1 <= plan.places <= len(able):
        raise RefusedError(
            "too_few_entrants",
            f"The playoff is for {plan.places:,}, but {len(able):,} in the table can play.",
        )
    cut = seeds[able[plan.places - 1]]
    sure = [each for each in able if seeds[each] < cut]
    level = [each for each in able if seeds[each] == cut]
    left = plan.places - len(sure)
    chosen = level if len(level) == left else [each for each in level if each in plan.chosen]
    if len(chosen) != left:
        raise TiedAtCutError(level, noun, left)
    return sure + chosen


def _event(table: LeagueTable, latest: EventView, plan: PlayoffPlan, ids: list[int]) -> EventPlan:
    layout = latest.stages[0].format.layout
    knockout = StagePlan(plan.rounds, Format("knockout", layout), Ending(hands=None))
    event = EventPlan(
        with_suffix(table.name, " playoff"),
        (),
        knockout,
        latest.rules,
        latest.scoring,
        listed=latest.listed,
        scored_on="phones" if latest.scored_on == "phones" else "table_cards",
        notices=Notices.of(latest),
    )
    if isinstance(table, TeamTable):
        teams = [table.teams.by_id[each] for each in ids]
        event = event.with_teams([(t.own_name, [each.name for each in t.regulars]) for t in teams])
        return replace(event, people=[each.person for team in teams for each in team.regulars])
    event = replace(event, players=[table.names[person] for person in ids], people=ids)
    if plan.knockout:
        return replace(event, teams=best_with_worst(range(1, len(ids) + 1), len(ids), layout))
    mixer = StagePlan(plan.rounds, Format("mixer", layout), latest.rounds[0].ending)
    return replace(event, stage=mixer, scored_on=latest.scored_on)
