"""What is known before the cards are read, and what they come to. Rounds count from 1."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from engine.game import Ending
from engine.layout import FOUR, Layout
from engine.rules import Rules
from engine.seating import Table


@dataclass(frozen=True)
class Card:
    rounds: tuple[int | None, ...] = ()
    """The side's points in each round; None for a blank."""
    total: int | None = None
    loners: int | None = None
    vouched: bool = False
    """The desk has looked again, and takes its word against any other card."""

    def written(self, number: int) -> int | None:
        return self.rounds[number - 1] if number <= len(self.rounds) else None

    @cached_property
    def last_round(self) -> int:
        """The last one with a score, or 0."""
        return max((n for n, points in enumerate(self.rounds, 1) if points is not None), default=0)

    @cached_property
    def added_up(self) -> int:
        return sum(filter(None, self.rounds))


@dataclass(frozen=True)
class Round:
    ending: Ending = field(default_factory=Ending)
    tables: Sequence[Table] = ()
    out: frozenset[int] = frozenset()
    unseated: frozenset[int] = frozenset()
    """Those who take part, in seats that only the room knows."""
    reported: Mapping[int, Mapping[str, int]] = field(default_factory=dict)
    """By table, the score of each game that a phone or a table card has finished."""

    @cached_property
    def playing(self) -> frozenset[int]:
        return self.unseated.union(*(table.players for table in self.tables))


@dataclass(frozen=True)
class Evening:
    rounds: Sequence[Round]
    rules: Rules = field(default_factory=Rules)
    layout: Layout = FOUR
    sit_out_points: int = 0
    """What a player writes for a sit-out, if it has a fixed score."""
    played: int = 0
    """At least this many rounds were played. The cards may show more."""
    names: Mapping[int, str] = field(default_factory=dict)
    card_numbers: Mapping[int, int] = field(default_factory=dict)
    """By player, where their card carries their team's number."""
    started: int = 0
    """How many rounds the desk has started, which counts where no card shows its rounds."""
    last_is_chosen: bool = False
    """The desk has said that `rounds` are the ones played."""

    def card_of(self, player: int, *, named: bool = True) -> str:
        card, name = f"card {self.card_numbers.get(player, player)}", self.names.get(player)
        return f"{card} ({name})" if name and named else card


@dataclass(frozen=True)
class Question:
    round: int | None
    """None for a card that does not add up."""
    players: tuple[int, ...]
    """The card that is probably wrong, or all that may be."""
    message: str
    swing: int
    """How many points the answer may add or take away."""
    partners: tuple[int, ...] = ()
    """Others whose points hang on the answer."""
    table: int | None = None
    """Set where the card disagrees with the table's own report."""


@dataclass
class Reading:
    scores: dict[tuple[int, int], dict[str, int]] = field(default_factory=dict)
    """By round and table, the games that the cards decide."""
    points: dict[int, dict[int, int]] = field(default_factory=dict)
    """By round and player, where the other side's points are not known."""
    totals: dict[int, int] = field(default_factory=dict)
    """By player, the evening's points from play, where the rounds are not all known."""
    sat_out: dict[int, set[int]] = field(default_factory=dict)
    """By round, the blanks of a room that seats itself which were turns to sit out."""
    away: dict[int, set[int]] = field(default_factory=dict)
    """By round, its other blanks: people who came late or left."""
    missing: dict[int, int] = field(default_factory=dict)
    """By player, for how many rounds their points are not yet known."""
    questions: list[Question] = field(default_factory=list)
    played: int = 0
    """How many rounds the cards are for."""
    played_by_most: int = 0
    """Fewer, where a quick table ran ahead or a card has a stray figure in a later round."""
    bonus_counted: dict[int, int] = field(default_factory=dict)
    """By player, their own bonus for loners that could not be told from their side's points."""
