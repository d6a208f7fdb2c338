"""Who changed what: an event's score records and its other changes, as one list."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple, assert_never

from engine.game import Totals
from engine.hand import Hand
from engine.ledger import Ledger, Record
from engine.ledger.actions import (
    Confirm,
    Correction,
    Forfeit,
    NotPlayed,
    Penalty,
    Reopen,
    Resume,
    Settle,
    Stop,
    TakeOver,
    Undo,
)
from tournament.queries.events import changes
from tournament.queries.late_scores import waiting_scores
from tournament.queries.view import EventView, GameView
from tournament.reports.event.records import describe_action, describe_score

KINDS: Mapping[str, str] = {
    "corrections": "Corrections",
    "scores": "All scores",
    "event": "All but scores",
}


class Line(NamedTuple):
    """A record is put into words only when shown, since a large event has tens of thousands."""

    view: EventView
    at: datetime
    who: str
    note: str = ""
    game: GameView | None = None
    position: int = 0
    """Of its record in the game's ledger."""
    is_correction: bool = False
    why: str = ""

    @property
    def text(self) -> str:
        game = self.game
        if game is None or self.note:
            return self.note
        records = game.ledger.records
        action = records[self.position].action
        said = describe_action(self.view, game, action)
        if not self.is_correction:
            return f"{said}."
        before = replace(game, ledger=Ledger.replay(game.ledger.start, records[: self.position]))
        if isinstance(action, Undo) and before.ledger.entries:
            return f"Undid “{describe_action(self.view, game, before.ledger.entries[-1].action)}”."
        if isinstance(action, Totals | Forfeit | NotPlayed) and not before.has_no_score:
            return f"{said}. It was: {describe_score(self.view, before)}."
        return f"{said}."


def _is_correction(record: Record, position: int) -> bool:
    match record.action:
        case Correction() | Undo() | Penalty() | Reopen() | Resume():
            return True
        case Totals() | Forfeit() | NotPlayed():
            return position > 0 or bool(record.why)
        case Hand() | Stop() | Settle() | Confirm() | TakeOver():
            return bool(record.why)
        case _:
            assert_never(record.action)


def _record_lines(view: EventView, game: GameView) -> Iterator[Line]:
    for position, record in enumerate(game.ledger.records):
        if record.at:
            mends = _is_correction(record, position)
            yield Line(view, record.at, record.who, "", game, position, mends, record.why)


def game_history(view: EventView, game: GameView) -> list[Line]:
    """Newest first."""
    return list(_record_lines(view, game))[::-1]


def whole_history(view: EventView) -> list[Line]:
    """Newest first."""
    lines = [Line(view, change.at, change.who, change.text) for change in changes(view.id)]
    for game in view.games():
        lines += _record_lines(view, game)
    for late in waiting_scores(view, include_settled=True):
        note = f"Sent too late to count: {describe_action(view, late.game, late.action)}."
        lines.append(
            Line(view, late.at, f"Table {late.game.table}", note, late.game, is_correction=True)
        )
    return sorted(lines, key=lambda line: line.at)[::-1]


def matching(
    lines: Sequence[Line],
    *,
    kind: str = "",
    round_number: int | None = None,
    table: int | None = None,
    who: str = "",
) -> Sequence[Line]:
    """`kind` is one of KINDS. Whatever is not given lets every line through."""
    if kind == "corrections":
        lines = [line for line in lines if line.is_correction]
    elif kind in KINDS:
        lines = [line for line in lines if (line.game is not None) == (kind == "scores")]
    if round_number is not None:
        lines = [line for line in lines if line.game and line.game.round == round_number]
    if table is not None:
        lines = [line for line in lines if line.game and line.game.table == table]
    return [line for line in lines if line.who == who] if who else lines
