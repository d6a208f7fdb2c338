"""A season, and the evenings that count in it."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial

from sqlalchemy import delete, select

from engine.standings.season import SeasonScoring
from tournament.db import writing
from tournament.errors import RefusedError
from tournament.models.events import Event
from tournament.models.people import Season
from tournament.queries.club.seasons import evenings_of, season_with_id
from tournament.queries.events import event_view, no_such_event
from tournament.queries.progress import is_under_way
from tournament.queries.view import TeamView
from tournament.reports.club.seasons import division_name, teams_of_season
from tournament.services._editing import Edit, editing, touch_events
from tournament.services._season_schedule import is_scheduled
from tournament.services._seating import change_and_redraw
from tournament.services.club.repeating import without_count
from tournament.services.codes import new_id
from tournament.services.events import EventPlan, checked_title, create_event


def _checked_name(name: str) -> str:
    return checked_title(name, "season", "Winter League")


def create_season(owner_id: int, name: str, scoring: SeasonScoring | None = None) -> str:
    settings = (scoring or SeasonScoring()).to_json()
    season = Season(id=new_id(), owner_id=owner_id, name=_checked_name(name), scoring=settings)
    with writing() as session:
        session.add(season)
        session.flush()
    return season.id


def start_season(owner_id: int, first: EventPlan, who: str) -> str:
    """A season named after its first evening, and that evening. Answers the evening's id."""
    with writing():
        title = checked_title(first.name)
        season_id = create_season(owner_id, without_count(title) or f"League {first.held_on.year}")
        return create_event(owner_id, replace(first, season_id=season_id), who)


def change_season(owner_id: int, season_id: str, name: str, scoring: SeasonScoring) -> None:
    name = _checked_name(name)
    with writing():
        season = season_with_id(season_id, owner_id)
        season.name, season.scoring = name, scoring.to_json()


def delete_season(owner_id: int, season_id: str) -> None:
    """Its evenings stay."""
    with writing() as session:
        season_with_id(season_id, owner_id)
        touch_events(session, Event.season_id == season_id)
        session.execute(delete(Season).filter_by(id=season_id))


def add_evenings(owner_id: int, season_id: str, event_ids: Collection[str], who: str) -> None:
    """An evening counts in one season only, so this takes it out of any other."""
    if not event_ids:
        raise RefusedError("nothing_chosen", "Check the evenings to add.")
    with writing():
        season = season_with_id(season_id, owner_id)
        if not {evening.id for evening in evenings_of(owner_id)}.issuperset(event_ids):
            raise no_such_event()
        for event_id in sorted(set(event_ids)):
            with editing(event_id, who) as edit:
                edit.set_event(season_id=season_id)
                edit.note(f"Added the event to the season “{season.name}”.")
        _reschedule(season, who)


def change_teams(
    owner_id: int,
    season_id: str,
    division_of: Mapping[int, int],
    dropped_out: Collection[int],
    who: str,
) -> None:
    """By a team's id in the table, its division from 0, and those who play no more."""
    with writing() as session:
        season = season_with_id(season_id, owner_id)
        teams = teams_of_season(season)
        if division_of.keys() != teams.by_id.keys():
            raise RefusedError("teams_changed", "The teams have changed. Look again, and save.")
        used = sorted(set(division_of.values()))
        divisions = [[team for team in teams.by_id if division_of[team] == at] for at in used]
        for at, division in zip(used, divisions, strict=True):
            if len(used) > 1 and len(set(division).difference(dropped_out)) < 2:
                advice = "needs at least 2 teams. Move another into it, or empty it."
                raise RefusedError("too_few_teams", f"{division_name(at)} {advice}")
        uses = Counter(name for team in teams.by_id.values() for name in team.known_as)

        def names(ids: Iterable[int]) -> tuple[str, ...]:
            """All that are theirs alone, so that correcting one does not lose a team."""
            known_as = (name for id_ in ids for name in sorted(teams.by_id[id_].known_as))
            return tuple(name for name in known_as if uses[name] == 1)

        season.scoring = replace(
            SeasonScoring.from_json(season.scoring),
            divisions=tuple(map(names, divisions)),
            dropped_out=names(id_ for id_ in teams.by_id if id_ in dropped_out),
        ).to_json()
        session.flush()
        _reschedule(season, who, dropped_out)


def _reschedule(season: Season, who: str, dropped_out: Collection[int] = ()) -> None:
    """Draw again, oldest first, the round robins that have not begun and whose cards may change."""
    teams = teams_of_season(season)
    for evening in teams.nights:
        view = event_view(evening.id)
        if not is_scheduled(view) or is_under_way(view) or view.cards_final:
            continue
        gone = [team for team in view.teams if teams.ids[evening][team.number] in dropped_out]
        change_and_redraw(view.id, who, partial(_follow_league, gone=gone), may_wait=True)


def _follow_league(edit: Edit, gone: Sequence[TeamView]) -> None:
    for team in gone:
        for player in team.players:
            edit.set_player(player, left_after=0)
    edit.note("Drew the match-ups from the season’s schedule.")


def remove_evening(owner_id: int, season_id: str, event_id: str, who: str) -> None:
    with writing() as session:
        season = season_with_id(season_id, owner_id)
        if session.scalar(select(Event.id).filter_by(id=event_id, season_id=season_id)):
            with editing(event_id, who) as edit:
                edit.set_event(season_id=None)
                edit.note(f"Took the event out of the season “{season.name}”.")
