"""What a results sheet holds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from engine.game import Ending, Totals
from engine.hand import Hand
from engine.layout import FOUR, Layout
from engine.ledger.actions import Forfeit, NotPlayed
from engine.seating import Seating, Table
from engine.standings import Scoring
from engine.totals.own_cards import Card
from tournament.exchange.results.columns import Columns

Outcome = Totals | Forfeit | NotPlayed
"""What one row may say of a whole game."""

# A sheet of totals does not say how long its rounds were, and with a bell any length will do.
_ANY_LENGTH = Ending(hands=None, bell=True)


class SheetHand(NamedTuple):
    row: int
    hand: Hand


@dataclass(frozen=True)
class SheetGame:
    """One table's round. It has hands or an outcome, or is yet to come."""

    round: int
    table: Table
    row: int
    hands: tuple[SheetHand, ...] = ()
    outcome: Outcome | None = None

    @property
    def totals(self) -> Totals | None:
        return self.outcome if isinstance(self.outcome, Totals) else None

    @property
    def is_settled(self) -> bool:
        return bool(self.hands or self.outcome)

    @property
    def hands_played(self) -> int:
        return sum(entry.hand.result != "redeal" for entry in self.hands)


@dataclass(frozen=True)
class ResultsSheet:
    """Player 1 is `names[0]`, and round 1 is `rounds[0]`."""

    names: tuple[str, ...]
    rounds: tuple[Seating, ...]
    games: tuple[SheetGame, ...]
    notes: tuple[str, ...] = ()
    cards: Mapping[int, Card] = field(default_factory=dict)
    """By player, in place of games, where the sheet does not say who played whom."""
    extras: Mapping[int, int] = field(default_factory=dict)
    """By player, bonuses less penalties."""
    columns: Columns | None = None
    """None for a sheet with Headtable's own headings."""

    @property
    def usual_sit_out(self) -> str:
        """A club writes on a card whatever it gives for sitting out, so a blank gets no more."""
        return "nothing" if self.cards else Scoring().sit_out

    @property
    def hands_per_round(self) -> int | None:
        """The most that any table played. None for a sheet of totals, which does not say."""
        return max((game.hands_played for game in self.games), default=0) or None

    @cached_property
    def ending(self) -> Ending:
        return Ending(self.hands_per_round) if self.hands_per_round else _ANY_LENGTH

    @cached_property
    def layout(self) -> Layout:
        """That of the largest tables. Any others are short tables."""
        layouts = (game.table.layout for game in self.games)
        return max(layouts, key=lambda each: len(each.seats), default=FOUR)
