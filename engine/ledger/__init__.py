"""The records written about one game (hands, totals, undos), and the `Game` that they come to."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import takewhile
from typing import assert_never

from engine.errors import IllegalError
from engine.game import Basis, Game, PlayedHand, Totals
from engine.hand import Hand
from engine.ledger.actions import (
    Action,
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
from engine.scoring import score_hand


@dataclass(frozen=True, slots=True)
class Record:
    op_id: str
    action: Action
    after: str | None = None
    """The record that its writer had last seen."""
    at_bell: bool = False
    """The bell ended the game here: with the hand that was in play, or with a stop."""
    who: str = ""
    why: str = ""
    at: datetime | None = None
    tie_break: bool = False
    """An extra hand or a cut, which lapses if the game is no longer tied. `append` sets it."""
    phone: str | None = None
    """Which of the table's phones wrote it: "" if that did not say, and None for the desk."""


@dataclass(frozen=True, eq=False, slots=True)
class Ledger:
    start: Game
    records: tuple[Record, ...]
    entries: tuple[Record, ...]
    """The records that bear on the score and have not been undone."""
    game: Game
    confirmed: bool
    _lapsed: tuple[str, ...]
    """Tie-breaks for a tie that a correction or a change of rules has since ended."""

    @classmethod
    def replay(cls, start: Game, records: Iterable[Record] = ()) -> "Ledger":
        """Follow stored records. What today's rules would refuse ends up in `game.problems`."""
        records = tuple(records)
        entries: list[Record] = []
        signed = False
        for record in records:
            match record.action:
                case Confirm():
                    signed = True
                case Reopen():
                    signed = False
                case Undo():
                    del entries[-1:]
                    signed = False
                case Resume():
                    entries = _without_bell(entries)
                    signed = False
                case TakeOver():
                    pass
                case Hand():
                    entries.append(record)
                    signed = False
                case (
                    Totals()
                    | Penalty()
                    | Stop()
                    | Settle()
                    | Forfeit()
                    | NotPlayed()
                    | Correction()
                ):
                    entries.append(record)
                case _:
                    assert_never(record.action)
        game, lapsed = _follow(start, entries)
        return cls(start, records, tuple(entries), game, signed and game.finished, lapsed)

    @property
    def last(self) -> str | None:
        return self.records[-1].op_id if self.records else None

    @property
    def hands(self) -> tuple[tuple[str, PlayedHand], ...]:
        """Each hand that counts now, with the `op_id` by which to correct it."""
        if self.game.basis not in (Basis.NOTHING, Basis.HANDS):
            return ()
        hands = (entry for entry in _corrected(self.entries) if isinstance(entry.action, Hand))
        ids = [entry.op_id for entry in hands if entry.op_id not in self._lapsed]
        return tuple(zip(ids, self.game.played, strict=True))

    @property
    def scoring_phone(self) -> str | None:
        """The phone that keeps this game's score. None until one has written."""
        return next((record.phone for record in reversed(self.records) if record.phone), None)

    @property
    def ended_by_bell(self) -> bool:
        """Without the bell, this game would still be in play."""
        if not any(entry.at_bell for entry in self.entries):
            return False
        unrung, _ = _follow(self.start, _without_bell(self.entries))
        return self.game.finished and not unrung.finished

    def is_the_desks(self, entry: Record) -> bool:
        """Whether a table must leave this entry alone.

        By reopening a game the desk hands over what the table could have entered itself.
        """
        if entry.phone is not None:
            return False
        if entry.action.desk_only or isinstance(entry.action, Correction):
            return True
        later = takewhile(lambda record: record.op_id != entry.op_id, reversed(self.records))
        return not any(isinstance(record.action, Reopen) for record in later)

    def table_may(self, action: Action) -> bool:
        """Whether a captain may write this kind, and it leaves the desk's entries as they are."""
        if action.desk_only:
            return False
        desks = [entry for entry in self.entries if self.is_the_desks(entry)]
        called_off = self.game.basis in (Basis.FORFEIT, Basis.NOT_PLAYED)
        match action:
            case Undo():
                return not desks or desks[-1] is not self.entries[-1]
            case Correction(target):
                return not any(target == _subject(entry) for entry in desks)
            case Totals():
                return all(isinstance(entry.action, Penalty) for entry in desks)
            case Hand() | Stop() | Settle() | Penalty() | Forfeit() | NotPlayed():
                return not called_off
            case Confirm() | TakeOver() | Reopen() | Resume():
                return True
            case _:
                assert_never(action)

    def find(self, op_id: str) -> Record | None:
        return next((record for record in self.records if record.op_id == op_id), None)

    def append(self, record: Record) -> "Ledger":
        """Add a new record, or raise the reason why it cannot follow the others."""
        match record.action:
            case Undo():
                if not self.entries:
                    raise IllegalError("nothing_to_undo", "There is nothing to undo at this table.")
            case Confirm():
                self._check_can_confirm()
            case Correction() as correction:
                self._check_correction(correction)
            case Hand() | Totals() | Penalty() | Stop() | Settle() | Forfeit() | NotPlayed():
                _apply(self.game, record, strict=True)
            case Reopen() | Resume() | TakeOver():
                pass
            case _:
                assert_never(record.action)
        if self.game.awaits_tie_break and isinstance(record.action, Hand | Settle):
            record = replace(record, tie_break=True)
        return self.replay(self.start, (*self.records, record))

    def _check_can_confirm(self) -> None:
        if not self.game.finished:
            raise IllegalError(
                "not_finished", "This game is not over yet. Enter the remaining hands first."
            )
        if self.game.awaits_tie_break:
            raise IllegalError(
                "tie_not_settled", "The game is tied, and one side must move on. Settle it first."
            )

    def _check_correction(self, correction: Correction) -> None:
        played = dict(self.hands).get(correction.target)
        if played is None:
            if correction.hand is None and self._is_penalty(correction.target):
                return
            raise IllegalError(
                "no_such_hand",
                "That hand is no longer part of the score: it was undone, or totals replaced it.",
            )
        if correction.hand is not None:
            score_hand(self.game.rules, self.game.layout, played.dealer, correction.hand)

    def _is_penalty(self, op_id: str) -> bool:
        return any(
            entry.op_id == op_id and isinstance(entry.action, Penalty)
            for entry in _corrected(self.entries)
        )


def _follow(start: Game, entries: Iterable[Record]) -> tuple[Game, tuple[str, ...]]:
    """The game, and the tie-breaks that found no tie to settle."""
    game, lapsed = start, []
    for entry in _corrected(entries):
        if entry.tie_break and not game.awaits_tie_break:
            lapsed.append(entry.op_id)
        else:
            game = _apply(game, entry, strict=False)
    return game, tuple(lapsed)


def _without_bell(entries: Iterable[Record]) -> list[Record]:
    """A tie at the bell is no tie once play goes on, so what settled it goes too."""
    return [
        replace(entry, at_bell=False)
        for entry in entries
        if not (entry.tie_break or (entry.at_bell and isinstance(entry.action, Stop)))
    ]


def _subject(entry: Record) -> str:
    """The `op_id` of the entry itself, or of the one that it corrects."""
    return entry.action.target if isinstance(entry.action, Correction) else entry.op_id


def _corrected(entries: Iterable[Record]) -> Iterable[Record]:
    standing: dict[str, Record] = {}
    for entry in entries:
        action = entry.action
        if not isinstance(action, Correction):
            standing[entry.op_id] = entry
        elif action.hand is None:
            standing.pop(action.target, None)
        elif action.target in standing:
            standing[action.target] = replace(standing[action.target], action=action.hand)
    return standing.values()


def _apply(game: Game, record: Record, *, strict: bool) -> Game:
    match record.action:
        case Hand() as hand:
            return game.play(hand, last=record.at_bell, strict=strict)
        case Totals() as totals:
            return game.with_totals(totals)
        case Penalty(seat, points):
            return game.with_penalty(seat, points)
        case Settle(side):
            return game.settle(side)
        case Stop():
            return game.stop()
        case Forfeit(side, points):
            return game.forfeit(side, points)
        case NotPlayed():
            return game.call_off()
        case Correction() | Undo() | Confirm() | Reopen() | Resume() | TakeOver():
            return game  # these act on other records
        case _:
            assert_never(record.action)
