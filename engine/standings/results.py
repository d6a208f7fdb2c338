"""The values that standings are made from: a game's result, and a player's round.

`engine.tally` makes a `GameResult` from a table's game.
"""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, assert_never

from engine.game import Basis

Points = int | Fraction


@dataclass(frozen=True, slots=True)
class SeatResult:
    """One player's game. More points are better in every form, buck included."""

    player: int
    side: str
    points: Points
    """The side's points, with this player's own bonuses and penalties."""
    against: Points
    """The other side's points, or their mean where there are several."""
    loners: int = 0
    """Lone marches."""
    loners_called: int = 0
    calls: int = 0
    euchred: int = 0
    """Calls of this player's that failed."""
    euchres: int = 0
    """Times that this player's side set the makers."""
    own: int = field(default=0, compare=False)
    """The part of `points` that is this player's bonuses less their penalties."""


class Kind(Enum):
    PLAYED = auto()
    IN_TOTAL = auto()
    """Played, but the player's card gives only the evening's total."""
    IN_PLAY = auto()
    PART_PLAYED = auto()
    NO_CARD = auto()
    SAT_OUT = auto()
    WON_BY_FORFEIT = auto()
    FORFEITED = auto()
    NOT_PLAYED = auto()
    NO_GAME = auto()
    """None so far, or none is due, as with a bye."""
    ABSENT = auto()


_FROM_PLAY = (Kind.PLAYED, Kind.IN_PLAY, Kind.PART_PLAYED)


class Counts(NamedTuple):
    """What is known only from a table's score."""

    games: int = 0
    """Finished games."""
    wins: int = 0
    losses: int = 0
    points: Points = 0
    against: Points = 0
    loners: int = 0
    loners_called: int = 0
    calls: int = 0
    euchred: int = 0
    euchres: int = 0


class Outcome(NamedTuple):
    """One player's round."""

    kind: Kind
    scored: Points = 0
    credit: Points = 0
    """Given for what the player had no chance to play."""
    half_wins: int = 0
    """For the ranking: 2 for a win, and 1 for a tie or a game with no result."""
    counts: Counts = Counts()
    seat: SeatResult | None = None
    game: "GameResult | None" = None

    @property
    def points(self) -> Points:
        return exact(self.scored + self.credit) if self.credit else self.scored

    @property
    def has_points(self) -> bool:
        """There is a figure to show for the round."""
        return self.kind not in (Kind.ABSENT, Kind.NO_GAME, Kind.IN_TOTAL)


@dataclass(frozen=True)
class GameResult:
    round: int
    seats: tuple[SeatResult, ...]
    finished: bool
    winner: str | None = None
    """The winning side of a finished game; None for a tie."""
    basis: Basis = Basis.TOTALS
    forfeited: str | None = None
    """The side that gave the game up."""
    left: Points | None = 0
    """The part of a begun game that is still to play. None if only a timer or the bell ends it."""

    @property
    def scored(self) -> bool:
        """Its points come from play."""
        return self.basis in (Basis.HANDS, Basis.TOTALS)

    @property
    def leaders(self) -> set[str]:
        """The sides with the most points, before anyone's own bonuses and penalties."""
        points = {seat.side: seat.points - seat.own for seat in self.seats}
        return {side for side in points if points[side] == max(points.values())}

    @cached_property
    def outcomes(self) -> Mapping[int, Outcome]:
        """By player, as the game stands."""
        return {seat.player: self._outcome(seat) for seat in self.seats}

    def _outcome(self, seat: SeatResult) -> Outcome:
        kind = self._kind(seat)
        if kind is Kind.NOT_PLAYED:
            return Outcome(kind, seat.points, seat=seat, game=self)
        won = seat.side == self.winner
        level = self.finished and not self.winner and seat.side in self.leaders - {self.forfeited}
        counts = Counts(
            int(self.finished),
            int(won),
            int(self.finished and not won and not level),
            seat.points,
            seat.against,
            seat.loners,
            seat.loners_called,
            seat.calls,
            seat.euchred,
            seat.euchres,
        )
        return Outcome(kind, seat.points, 0, 2 * won + level, counts, seat, self)

    def _kind(self, seat: SeatResult) -> Kind:
        match self.basis:
            case Basis.NOTHING if self.finished:
                return Kind.NO_CARD
            case Basis.NOTHING:
                return Kind.IN_PLAY if seat.own else Kind.NO_GAME
            case Basis.HANDS | Basis.TOTALS if self.finished:
                return Kind.PLAYED if self.left == 0 else Kind.PART_PLAYED
            case Basis.HANDS | Basis.TOTALS:
                return Kind.IN_PLAY
            case Basis.FORFEIT:
                return Kind.FORFEITED if seat.side == self.forfeited else Kind.WON_BY_FORFEIT
            case Basis.NOT_PLAYED:
                return Kind.NOT_PLAYED
            case _:
                assert_never(self.basis)


def add_up(outcomes: Iterable[Outcome]) -> Counts:
    columns = zip(*(each.counts for each in outcomes), strict=True)
    return Counts(*map(sum, columns))


def best_round(outcomes: Iterable[Outcome]) -> Points:
    """The most points from one game's play, and never below 0."""
    return max([0, *(each.scored for each in outcomes if each.kind in _FROM_PLAY)])


def exact(numerator: Points, denominator: int = 1) -> Points:
    """A quotient with nothing lost: an int where it is whole, otherwise a Fraction."""
    top, bottom = numerator.numerator, numerator.denominator * denominator
    return Fraction(top, bottom) if top % bottom else top // bottom


def mean(points: Collection[Points]) -> Points:
    """0 for none."""
    return exact(sum(points), len(points) or 1)


def share_of_points(scored: Points, against: Points) -> Points:
    """The percentage of all the points in their games that someone scored."""
    return exact(Fraction(100 * scored, scored + against or 1))


def display_points(points: Points) -> int | float:
    """Points to two places, halves rounded away from zero. For showing, never for ranking."""
    if points.denominator == 1:
        return points.numerator
    hundredths = (200 * abs(points.numerator) + points.denominator) // (2 * points.denominator)
    if points.numerator < 0:
        hundredths = -hundredths
    return hundredths / 100 if hundredths % 100 else hundredths // 100
