"""Adds an event that was run somewhere else."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import itemgetter
from typing import Any

from msgspec import Struct
from sqlalchemy import insert, select, update
from sqlalchemy.orm import Session

from engine.ledger.actions import action_from_json
from engine.standings.season import SeasonScoring
from tournament.db import Base, writing
from tournament.models import events, play, results
from tournament.models.people import Season
from tournament.names import with_suffix
from tournament.queries import archived
from tournament.queries.access.accounts import owner_account
from tournament.queries.settings import starts_listed
from tournament.services._editing import Edit, editing
from tournament.services._entrants import people_for, unnamed
from tournament.services.archives._checks import check_contents, check_playable
from tournament.services.club.seasons import create_season
from tournament.services.club.summaries import keep_summary
from tournament.services.codes import issue_codes, new_id
from tournament.services.repair import repair_event
from tournament.services.scoring.appending import action_columns

_Row = dict[str, Any]
_Holder = archived.Player | archived.FormerPlayer


@dataclass(frozen=True)
class Opened:
    event_id: str
    is_copy: bool
    """The event was here already, and is untouched."""
    new_codes: tuple[int, ...]
    """The tables whose printed codes could not be kept."""


def open_archive(owner_id: int, event: archived.Event, who: str, source: str) -> Opened:
    """All of it or nothing. Its id and codes stay where they are free, so old links still work."""
    check_contents(event)
    with writing() as session:
        event_id, is_copy = _add_event(session, owner_id, event)
        with editing(event_id, who) as edit:
            _add_people(edit, event)
            _add_rounds(edit, event)
            _add_scores(edit, event)
            new_codes = _add_codes(edit, event)
            _add(edit, events.Change, map(_columns, event.history))
            edit.note(f"Imported the event from {source}.")
            repair_event(event_id)
            view = edit.reload()
            issue_codes(edit, view, max([0, *new_codes, *(game.table for game in view.games())]))
            check_playable(view)
    keep_summary(event_id)
    return Opened(event_id, is_copy, new_codes)


def _columns(part: Struct, **more: Any) -> _Row:
    return {name: getattr(part, name) for name in part.__struct_fields__} | more


def _only(model: type[Base], row: _Row) -> _Row:
    """Without the lists of parts inside it, which have tables of their own."""
    columns = model.__table__.c
    return {name: value for name, value in row.items() if name in columns}


def _add(edit: Edit, model: type[Base], rows: Iterable[_Row]) -> None:
    edit.add_all(model, (_only(model, row) for row in rows))


def _add_event(session: Session, owner_id: int, event: archived.Event) -> tuple[str, bool]:
    query = select(events.Event.owner_id, events.Event.deleted_at).filter_by(id=event.id)
    holder = session.execute(query).first()
    is_copy = holder == (owner_id, None)
    if holder and holder.owner_id == owner_id and not is_copy:
        # This replaces the one in the bin, which must not count as well if it is brought back.
        session.execute(update(events.Event).filter_by(id=event.id).values(season_id=None))
    revisions = (r.revision for round_ in event.rounds for g in round_.games for r in g.records)
    row = _columns(
        event,
        id=event.id if holder is None else new_id(),
        name=with_suffix(event.name, " (copy)") if is_copy else event.name,
        owner_id=owner_id,
        epoch=new_id(),
        listed=event.listed and starts_listed(),
        revision=max(revisions, default=0),
        # A copy stays out of the season, where the evening would count twice.
        season_id=None if is_copy else _season_for(session, owner_id, event),
    )
    session.execute(insert(events.Event).values(_only(events.Event, row)))
    return row["id"], is_copy


def _season_for(session: Session, owner_id: int, event: archived.Event) -> str | None:
    if event.season is None or event.rehearsal:
        return None
    name, scoring = event.season.name, SeasonScoring.from_json(event.season.scoring)
    known = session.scalar(select(Season.id).filter_by(owner_id=owner_id, name=name))
    return known or create_season(owner_id, name, scoring)


def _add_people(edit: Edit, event: archived.Event) -> None:
    holders: list[_Holder] = [*event.former_players, *event.players]
    rows = [
        _columns(holder, person_id=person)
        for holder, person in zip(holders, _people_behind(edit, holders), strict=True)
    ]
    _add(edit, events.FormerPlayer, rows[: len(event.former_players)])
    _add(edit, events.Entrant, rows[len(event.former_players) :])
    _add(edit, results.Tally, map(_columns, event.tallies))
    _add(edit, results.Adjustment, map(_columns, event.adjustments))
    _add(edit, events.WaitingPlace, map(_columns, event.waiting))


def _people_behind(edit: Edit, holders: list[_Holder]) -> list[int | None]:
    """Namesakes who both started are two people. A substitute is whoever else has that name."""
    starters = {each.number: each.person or each.name for each in reversed(holders)}
    started_as = {name: number for number, name in starters.items()}

    def identity(holder: _Holder) -> tuple[int, str]:
        name = holder.person or holder.name
        return holder.number if starters[holder.number] == name else started_as.get(name, 0), name

    named = sorted({identity(each) for each in holders if each.name != unnamed(each.number)})
    people = dict(zip(named, people_for(edit, [name for _, name in named]), strict=True))
    return [people.get(identity(each)) for each in holders]


def _add_rounds(edit: Edit, event: archived.Event) -> None:
    stages = list(enumerate(event.stages, 1))
    _add(edit, play.Stage, (_columns(stage, number=n) for n, stage in stages))
    rounds = [_columns(round_, stage_number=n) for n, stage in stages for round_ in stage.rounds]
    _add(edit, play.Round, (row | {"number": n} for n, row in enumerate(rounds, 1)))
    games = ((n, game) for n, round_ in enumerate(event.rounds, 1) for game in round_.games)
    _add(edit, play.Game, (_columns(game, round_number=n) for n, game in games))


def _add_scores(edit: Edit, event: archived.Event) -> None:
    stored = select(play.Game.round_number, play.Game.table_number, play.Game.id)
    rows = edit.session.execute(stored.filter_by(event_id=edit.view.id))
    ids = {(number, table): game_id for number, table, game_id in rows}
    records: list[_Row] = []
    held: list[_Row] = []
    for number, round_ in enumerate(event.rounds, 1):
        for game in round_.games:
            game_id = ids[number, game.table_number]
            records += (_write(record, game_id) for record in game.records)
            held += (_write(late, game_id) for late in game.held)
    _add(edit, play.ScoreRecord, sorted(records, key=itemgetter("revision")))
    _add(edit, play.HeldWrite, sorted(held, key=itemgetter("at")))


def _write(write: archived.Record | archived.Held, game_id: int) -> _Row:
    stored = action_columns(action_from_json(write.kind, write.body))
    return _columns(write, game_id=game_id, **stored)


def _may_learn_of_codes(edit: Edit) -> bool:
    """Which codes were kept tells which are in use, so an archive could guess at other people's."""
    owner, importer = owner_account(), edit.view.owner_id
    others = select(events.Event.id).where(events.Event.owner_id != importer).limit(1)
    return (owner is not None and owner.id == importer) or not edit.session.scalar(others)


def _add_codes(edit: Edit, event: archived.Event) -> tuple[int, ...]:
    """Answers the tables left without one."""
    taken = {each.code for each in event.codes}
    if _may_learn_of_codes(edit):
        code = events.TableCode.code
        taken = set(edit.session.scalars(select(code).where(code.in_(taken))))
    _add(edit, events.TableCode, (_columns(c) for c in event.codes if c.code not in taken))
    if event.handed_out:
        _add(edit, events.HandedOut, [_columns(event.handed_out)])
    return tuple(sorted(c.table_number for c in event.codes if c.code in taken))
