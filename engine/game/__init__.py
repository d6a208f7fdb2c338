"""One table's round: the hands so far, the score, whose deal it is and whether it is over."""

from dataclasses import KW_ONLY, InitVar, dataclass, replace
from enum import Enum, auto
from itertools import takewhile
from math import inf
from operator import add
from typing import NamedTuple

from engine._frozen import FrozenMap
from engine._input import shown, whole
from engine.errors import IllegalError
from engine.game._ending import MAX_HANDS, MAX_MINUTES, MAX_SCORE, Ending, Totals
from engine.hand import Hand
from engine.layout import Layout
from engine.rules import Rules
from engine.scoring import Outcome, score_anyway
from engine.words import listed

__all__ = [
    "MAX_HANDS",
    "MAX_MINUTES",
    "MAX_PENALTY",
    "MAX_SCORE",
    "Basis",
    "Ending",
    "Game",
    "PlayedHand",
    "Totals",
]

MAX_PENALTY = 100


class Basis(Enum):
    """What a game's score rests on."""

    NOTHING = auto()
    """No score is known, even if the game was stopped or its winner named."""
    HANDS = auto()
    TOTALS = auto()
    FORFEIT = auto()
    NOT_PLAYED = auto()


class PlayedHand(NamedTuple):
    hand: Hand
    dealer: str
    outcome: Outcome
    number: int | None
    """Its place among the round's hands, from 1. None for a redeal or a tie-break."""
    tie_break: bool = False
    """It was played only to settle a tie, and its outcome adds nothing."""


@dataclass(frozen=True, slots=True)
class Game:
    """Never changes: each method returns the game that follows.

    With `needs_winner`, a game that finishes level takes extra hands, for no points, until one of
    the level sides wins one.
    """

    rules: Rules
    layout: Layout
    ending: Ending
    first_dealer: InitVar[str | None] = None
    needs_winner: bool = False

    # How far play has got. Only the methods set these.
    _: KW_ONLY
    dealer: str = ""
    played: tuple[PlayedHand, ...] = ()
    hands_played: int = 0
    """With totals, the ending's hands if they must all have been played, or else 0."""
    finished: bool = False
    totals: Totals | None = None
    problems: tuple[str, ...] = ()
    forfeited: str | None = None
    """The side that gave the game up."""
    named_early: bool = False
    """Its winner was named before it was over, so its score may be only part of the game's."""
    _points: tuple[int, ...] = ()
    _settled: str | None = None
    _penalties: tuple[tuple[str, int], ...] = ()
    _not_played: bool = False

    def __post_init__(self, first_dealer: str | None) -> None:
        if not self.dealer:  # a new game, and not one that follows another
            dealer = self.layout.seats[0] if first_dealer is None else first_dealer
            self.layout.check_seat(dealer)
            start = self.rules.buck_start if self.layout.is_buck else 0
            object.__setattr__(self, "dealer", dealer)
            object.__setattr__(self, "_points", (start,) * len(self.layout.sides))

    def __repr__(self) -> str:
        finished = ", finished" if self.finished else ""
        return f"<Game {self.score} after {self.hands_played}{finished}>"

    def play(self, hand: Hand, *, last: bool = False, strict: bool = True) -> "Game":
        """Add a hand. `last` says that time is up, so that it ends the game if it counts.

        `strict=False` is for stored hands after a correction or a change of rules: nothing is
        refused, the hand is scored as well as it can be, and `problems` says what was wrong.
        """
        if self.awaits_tie_break:
            return self._break_tie(hand, strict)
        problems = self.problems
        if self.finished:
            problems += (self._past_the_end(strict),)
            if self.basis not in (Basis.NOTHING, Basis.HANDS):
                return replace(self, problems=problems)

        outcome, problem = self._score(hand, strict)
        points = tuple(map(add, self._points, outcome.sides.values()))
        if self.layout.is_buck:
            points = tuple(max(each, 0) for each in points)
        reached = any(self._short_of_target(each) <= 0 for each in points)
        counts = outcome.counts
        hands = self.hands_played + counts
        played = PlayedHand(hand, self.dealer, outcome, hands if counts else None)
        return replace(
            self,
            dealer=self._dealer_after(outcome),
            played=(*self.played, played),
            hands_played=hands,
            finished=self.finished or reached or hands == self.ending.hands or (last and counts),
            problems=problems + problem,
            named_early=False,
            _points=points,
        )

    def _score(self, hand: Hand, strict: bool) -> tuple[Outcome, tuple[str, ...]]:
        outcome, refusal = score_anyway(self.rules, self.layout, self.dealer, hand)
        if refusal is not None:
            if strict:
                raise refusal
            return outcome, (f"Hand {self.hands_played + 1}: {refusal.message}",)
        if hand.is_misdeal:
            passes = self.misdeals + 1 == self.rules.misdeals_that_pass
            return replace(outcome, passes_deal=passes), ()
        return outcome, ()

    def _dealer_after(self, outcome: Outcome) -> str:
        return self.layout.left_of(self.dealer) if outcome.passes_deal else self.dealer

    def _past_the_end(self, strict: bool) -> str:
        if strict:
            raise IllegalError(
                "round_over",
                "This table’s round is over, so no more hands can be added. "
                "If the last entry was wrong, undo it first.",
            )
        if self.basis in (Basis.NOTHING, Basis.HANDS):
            return f"Hand {self.hands_played + 1} was played after the round was over."
        return "A hand was entered after the totals, and is not counted."

    def _break_tie(self, hand: Hand, strict: bool) -> "Game":
        outcome, problem = self._score(hand, strict)
        best = self._best({side: outcome.sides[side] for side in self.leaders})
        nothing = dict.fromkeys(self.layout.sides, 0)
        unscored = replace(outcome, sides=FrozenMap(nothing), personal=FrozenMap(), counts=False)
        return replace(
            self,
            dealer=self._dealer_after(outcome),
            played=(*self.played, PlayedHand(hand, self.dealer, unscored, None, True)),
            problems=self.problems + problem,
            _settled=best[0] if len(best) == 1 else None,
        )

    def _best(self, score: dict[str, int]) -> list[str]:
        top = min(score.values()) if self.layout.is_buck else max(score.values())
        return [side for side, points in score.items() if points == top]

    def with_totals(self, totals: Totals) -> "Game":
        """Finish the game with totals in place of its hands, and of any earlier totals.

        Only their shape is checked here. `engine.totals.check_totals` says if they can happen.
        """
        totals.check_seats(self.layout)
        for points in totals.score.values():
            whole(points, "A score", "bad_totals", 0, MAX_SCORE)
        for loners in (totals.loners or {}).values():
            whole(loners, "A number of loners", "bad_totals", 0, MAX_HANDS)
        seats = self.layout.seats
        first_dealer = self.played[0].dealer if self.played else self.dealer
        hands = 0
        if self.ending.hands and not self.ending.can_be_cut_short:
            top = self._best(dict(totals.score))[0]
            hands = 0 if self._short_of_target(totals.score[top]) <= 0 else self.ending.hands
        if self.totals is None:
            first_dealer = seats[(seats.index(first_dealer) + hands) % len(seats)]
        score = tuple(totals.score[side] for side in self.layout.sides)
        blank = self._without_score()
        return replace(blank, dealer=first_dealer, hands_played=hands, totals=totals, _points=score)

    def with_penalty(self, seat: str, points: int) -> "Game":
        """Take points off one player. The sides' score stays as it is."""
        self.layout.check_seat(seat)
        whole(points, "A penalty", "bad_penalty", 1, MAX_PENALTY)
        return replace(self, _penalties=(*self._penalties, (seat, points)))

    def stop(self) -> "Game":
        """Finish the game as it stands."""
        return replace(self, finished=True)

    def settle(self, side: str) -> "Game":
        """Finish the game with `side` as its winner, whatever the score."""
        self._check_side(side)
        early = self.named_early or not self.finished
        return replace(self, finished=True, named_early=early, _settled=side)

    def forfeit(self, side: str, points: int) -> "Game":
        """Finish the game with nothing for `side` and `points` for the rest."""
        self._check_side(side)
        whole(points, "The points for a forfeit", "bad_forfeit", 0, MAX_SCORE)
        blank, sides = self._without_score(), self.layout.sides
        given = max(self.rules.buck_start - points, 0) if self.layout.is_buck else points
        score = tuple(blank.score[side] if each == side else given for each in sides)
        others = [each for each in sides if each != side]
        winner = others[0] if len(others) == 1 else None
        return replace(blank, forfeited=side, _points=score, _settled=winner)

    def call_off(self) -> "Game":
        """Finish the game as not played, in place of any score."""
        return replace(self._without_score(), _not_played=True)

    def _without_score(self) -> "Game":
        blank = Game(self.rules, self.layout, self.ending, self.dealer, self.needs_winner)
        return replace(blank, finished=True, _penalties=self._penalties)

    def _check_side(self, side: str) -> None:
        if side not in self.layout.sides:
            raise IllegalError(
                "unknown_side",
                f"There is no side {shown(side)} at this table. "
                f"Choose {listed(self.layout.sides, 'or')}.",
            )

    @property
    def target(self) -> int | None:
        """The score that ends the game, if any."""
        return self.ending.target_at(self.rules, self.layout)

    @property
    def known_dealer(self) -> str | None:
        """None where the cards choose who deals first, since nobody reports how they fell."""
        return None if self.rules.first_jack_deals else self.dealer

    @property
    def misdeals(self) -> int:
        """By the present dealer, in this turn."""
        turn = takewhile(lambda each: not each.outcome.passes_deal, reversed(self.played))
        return sum(each.hand.is_misdeal for each in turn)

    @property
    def basis(self) -> Basis:
        if self._not_played:
            return Basis.NOT_PLAYED
        if self.forfeited:
            return Basis.FORFEIT
        if self.totals is not None:
            return Basis.TOTALS
        return Basis.HANDS if self.hands_played else Basis.NOTHING

    @property
    def hands_left(self) -> int | None:
        """None if the ending has no number of hands."""
        if self.ending.hands is None:
            return None
        return 0 if self.finished else self.ending.hands - self.hands_played

    @property
    def score(self) -> dict[str, int]:
        """By side, as people write it. Buck counts down, and stops at 0."""
        return dict(zip(self.layout.sides, self._points, strict=True))

    @property
    def personal(self) -> dict[str, int]:
        """For every seat, its own bonuses less its penalties."""
        own = dict.fromkeys(self.layout.seats, 0)
        for played in self.played:
            for seat, points in played.outcome.personal.items():
                own[seat] += points
        if self.totals is not None and self.layout.has_partners:
            for seat, loners in (self.totals.loners or {}).items():
                own[seat] += loners * self.rules.points.loner_bonus
        for seat, points in self._penalties:
            own[seat] -= points
        return own

    @property
    def leaders(self) -> list[str]:
        """The side with the best score, or all those that share it."""
        return self._best({side: n for side, n in self.score.items() if side != self.forfeited})

    @property
    def tied(self) -> bool:
        """Finished and level at the top. It stays true once the tie is settled."""
        return self.finished and len(self.leaders) > 1

    @property
    def winner(self) -> str | None:
        if self._settled is not None or not self.finished:
            return self._settled
        best = self.leaders
        return best[0] if len(best) == 1 else None

    @property
    def awaits_tie_break(self) -> bool:
        return self.needs_winner and self.finished and self.winner is None

    @property
    def in_barn(self) -> tuple[str, ...]:
        """The sides that are one point from ending the game."""
        if self.finished:
            return ()
        return tuple(side for side, n in self.score.items() if self._short_of_target(n) == 1)

    def _short_of_target(self, points: int) -> float:
        target = self.target
        if target is None:
            return inf
        return points if self.layout.is_buck else target - points
