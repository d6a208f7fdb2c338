"""Builds an `EventView` from rows, in a fixed number of queries, reusing what has not changed."""

import json
from collections import defaultdict
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any, TypeVar, cast

from sqlalchemy import Row, func, select

from engine.game import Ending, Game
from engine.layout import layout_named
from engine.ledger import Ledger, Record
from engine.ledger.actions import Action, action_from_json
from engine.prizes import CashBook, PrizePlan
from engine.rules import Rules
from engine.seating import Format, Seating, Wishes
from engine.standings import Scoring
from tournament.db import Base, db
from tournament.models import play, results
from tournament.models.events import (
    Entrant,
    Event,
    FormerPlayer,
    HandedOut,
    TableCode,
    WaitingPlace,
)
from tournament.queries.view import (
    AdjustmentView,
    EventView,
    FormerPlayerView,
    GameView,
    Head,
    PlayerView,
    RoundView,
    StageView,
    TallyView,
)

AnyRow = Row[*tuple[Any, ...]]
_View = TypeVar("_View")


def load_view(event_id: str, head: Head, previous: EventView | None) -> EventView:
    """The event at `head`. Records are only ever appended, so those of `previous` still hold."""
    if previous is not None and previous.epoch != head.epoch:
        previous = None
    view = previous
    if view is None or view.setup_revision != head.setup_revision:
        view = _load_setup(event_id, head, previous)
    added = _records_between(event_id, previous.revision if previous else -1, head.revision)
    games = []
    for (round_number, table), records in added.items():
        game = view.game(round_number, table)
        ledger = Ledger.replay(game.ledger.start, (*game.ledger.records, *records))
        games.append(replace(game, ledger=ledger))
    return view.with_games(games, revision=head.revision)


@lru_cache(maxsize=1024)
def stored_action(kind: str, body: str) -> Action:
    return action_from_json(kind, json.loads(body))


def _records_between(event_id: str, since: int, until: int) -> dict[tuple[int, int], list[Record]]:
    records = defaultdict(list)
    record, game = play.ScoreRecord.__table__.c, play.Game.__table__.c
    rows = db.session.execute(
        select(
            *game["round_number", "table_number"],
            *record["op_id", "kind", "body", "after", "at_bell", "who", "why", "at"],
            *record["tie_break", "phone"],
        )
        .join_from(play.ScoreRecord, play.Game, game.id == record.game_id)
        .where(record.event_id == event_id, record.revision > since, record.revision <= until)
        .order_by(record.revision, record.id)
    )
    for round_number, table, op_id, kind, body, *rest in rows:
        records[round_number, table].append(Record(op_id, stored_action(kind, body), *rest))
    return records


def event_rows(model: type[Base], event_id: str, *order: str) -> list[AnyRow]:
    query = select(model.__table__).filter_by(event_id=event_id).order_by(*order)
    return list(db.session.execute(query).all())


def _view(shape: type[_View], row: AnyRow, **converted: Any) -> _View:
    """A view whose fields are named like the row's columns. Its lists become tuples."""
    wanted = {field.name for field in fields(cast(Any, shape))}.difference(converted)
    columns = {name: _frozen(value) for name, value in row._asdict().items() if name in wanted}
    return shape(**columns, **converted)


def _views(shape: type[_View], model: type[Base], event_id: str) -> tuple[_View, ...]:
    return tuple(_view(shape, row) for row in event_rows(model, event_id, "id"))


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _load_setup(event_id: str, head: Head, previous: EventView | None) -> EventView:
    event = db.session.execute(select(Event.__table__).filter_by(id=event_id)).one()
    rules = Rules.from_json(event.rules)
    if previous and previous.rules == rules:
        rules = previous.rules  # the same object is quick to compare, which every game does
    players = {
        row.number: _view(PlayerView, row, absent=frozenset(row.absent))
        for row in event_rows(Entrant, event_id, "number")
    }
    stages = tuple(
        _view(StageView, row, format=Format.from_json(row.format))
        for row in event_rows(play.Stage, event_id, "number")
    )
    seats_itself = any(not stage.movement.draws_seats for stage in stages[:1])
    held = select(func.count()).select_from(play.HeldWrite)
    handed_out = next(iter(event_rows(HandedOut, event_id)), None)
    return _view(
        EventView,
        event,
        **head._asdict(),
        rules=rules,
        scoring=Scoring.from_json(event.scoring),
        prizes=PrizePlan.from_json(event.prizes),
        cash_book=CashBook.from_json(event.cash_book),
        wishes=Wishes(
            {p.number: p.fixed_table for p in players.values() if p.fixed_table},
            tuple((a, b) for a, b in event.partners_first),
            tuple((a, b) for a, b in event.never_partners),
        ),
        players=players,
        former_players=_views(FormerPlayerView, FormerPlayer, event_id),
        tallies=_latest_tallies(event_id),
        adjustments=_views(AdjustmentView, results.Adjustment, event_id),
        waiting={row.id: row.name for row in event_rows(WaitingPlace, event_id, "id")},
        stages=stages,
        rounds=_round_views(event_id, rules, stages, previous),
        codes={r.table_number: r.code for r in event_rows(TableCode, event_id, "table_number")},
        printed_cards=handed_out.cards if handed_out else {},
        printed_seats=tuple(map(Seating.from_json, handed_out.seats if handed_out else ())),
        printed_signs=handed_out.signs if handed_out else {},
        scored_on="own_cards" if seats_itself else event.scored_on,
        printed_address=handed_out.address if handed_out else None,
        late_scores=db.session.scalar(held.filter_by(event_id=event_id, settled=False)),
    )


def _latest_tallies(event_id: str) -> dict[int, TallyView]:
    """In the order of their last typing. An empty one stands for a card that was taken back."""
    latest: dict[int, TallyView] = {}
    for card in _views(TallyView, results.Tally, event_id):
        latest.pop(card.number, None)
        latest[card.number] = card
    return {n: card for n, card in latest.items() if card.rounds or card.total is not None}


def _round_views(
    event_id: str, rules: Rules, stages: tuple[StageView, ...], previous: EventView | None
) -> tuple[RoundView, ...]:
    known = {game.id: game for game in previous.games()} if previous else {}
    game_rows = defaultdict(list)
    for row in event_rows(play.Game, event_id, "round_number", "table_number"):
        game_rows[row.round_number].append(row)
    rounds = []
    for row in event_rows(play.Round, event_id, "number"):
        stage, ending = stages[row.stage_number - 1], Ending.from_json(row.ending)
        rows = game_rows[row.number]
        blank = {name: _blank(rules, stage, ending, name) for name in {r.layout for r in rows}}
        games = {
            r.table_number: _game_view(r, stage, blank[r.layout], known.get(r.id)) for r in rows
        }
        converted = {"stage": stage, "ending": ending, "games": games}
        rounds.append(_view(RoundView, row, out=tuple(row.sitting_out), **converted))
    return tuple(rounds)


def _blank(rules: Rules, stage: StageView, ending: Ending, layout_name: str) -> Ledger:
    layout = layout_named(layout_name)
    dealer = stage.first_dealer if stage.first_dealer in layout.seats else None
    # A short table's result moves nobody, so it may end level.
    needs_winner = stage.movement.by_results and layout == stage.format.layout
    return Ledger.replay(Game(rules, layout, ending, dealer, needs_winner))


def _game_view(row: AnyRow, stage: StageView, blank: Ledger, known: GameView | None) -> GameView:
    ledger = blank
    if known and known.ledger.start == blank.start:
        ledger = known.ledger
    elif known and known.begun:
        ledger = Ledger.replay(blank.start, known.ledger.records)
    table = (row.id, row.round_number, row.table_number, tuple(row.players), row.label, row.pinned)
    game = GameView(*table, ledger, stage.format.layout, row.added_seconds, row.paused_after)
    return known if known and known == game else game  # the old one remembers its result
