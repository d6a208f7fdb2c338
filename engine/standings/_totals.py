"""The figures of one player or team over a stage."""

from collections.abc import Sequence

from engine.standings._scoring import Scoring
from engine.standings.outcomes import Outcomes, StagePlay
from engine.standings.results import (
    Kind,
    Outcome,
    Points,
    add_up,
    best_round,
    exact,
    share_of_points,
)

AVERAGED = (Kind.PLAYED, Kind.IN_TOTAL, Kind.PART_PLAYED, Kind.WON_BY_FORFEIT, Kind.FORFEITED)
_NOT_THERE = (Kind.ABSENT, Kind.NO_GAME)


class PlayerTotals:
    """The points at once, and the other figures when a tie-break asks for them."""

    def __init__(
        self, players: tuple[int, ...], outcomes: Outcomes, play: StagePlay, scoring: Scoring
    ) -> None:
        self.players, self.outcomes = players, outcomes
        self._scoring, self._fills_gaps = scoring, play.fills_gaps
        self.adjustment = play.adjustments.get(players[0], 0)
        self.dropped = self._worst_rounds() if scoring.drop_worst else ()
        self.loners = 0
        points: Points = self.adjustment
        for number, each in outcomes.items():
            self.loners += each.counts.loners
            if number not in self.dropped:
                points += each.points if each.credit else each.scored
        self.points = exact(points)
        self.too_few_rounds = scoring.rank_by == "average" and self._missed_too_many()

    def _missed_too_many(self) -> bool:
        """The minimum asks for no more rounds than there have been."""
        missed = sum(each.kind is Kind.ABSENT for each in self.outcomes.values())
        return missed > max(len(self.outcomes) - self._scoring.minimum_rounds, 0)

    def _worst_rounds(self) -> tuple[int, ...]:
        """One round is always kept."""
        rank_by = self._scoring.rank_by
        worth = {
            number: (each.half_wins if rank_by == "wins" else 0, each.points)
            for number, each in self.outcomes.items()
            if rank_by != "average" or each.kind in AVERAGED
        }
        worst = sorted(worth, key=worth.__getitem__)
        return tuple(sorted(worst[:-1][: self._scoring.drop_worst]))

    @property
    def _kept(self) -> list[Outcome]:
        return [each for number, each in self.outcomes.items() if number not in self.dropped]

    @property
    def was_there(self) -> bool:
        return any(each.kind not in _NOT_THERE for each in self.outcomes.values())

    @property
    def has_begun(self) -> bool:
        outcomes = self.outcomes.values()
        return bool(self.points or best_round(outcomes) or add_up(outcomes).games)

    def figure(self, measure: str) -> Points:
        """One of `RANK_BY`, or a tie-break that does not depend on who else is level."""
        match measure:
            case "points":
                return self.points
            case "loners":
                return self.loners
            case "wins":
                return exact(sum(each.half_wins for each in self._kept), 2)
            case "average":
                played = [each.points for each in self._kept if each.kind in AVERAGED]
                return exact(sum(played) + self.adjustment, len(played) or 1)
            case "best_round":
                return best_round(self.outcomes.values())
        counts = add_up(self.outcomes.values())
        match measure:
            case "difference":
                return exact(counts.points - counts.against)
            case "share":
                return share_of_points(counts.points, counts.against)
            case "against":
                # A game not played out concedes what it was credited, so it is no advantage.
                credit = sum(each.credit for each in self.outcomes.values())
                return exact(counts.against + credit if self._fills_gaps else counts.against)
        raise KeyError(measure)


def team_outcome(members: Sequence[Outcome]) -> Outcome:
    """The side's points count once, with every partner's bonuses and penalties."""
    first = min(members, key=lambda each: (each.seat is None, each.kind in _NOT_THERE))
    if first.game is None:
        return first
    partners = (each for each in members if each is not first and each.game is first.game)
    return first._replace(scored=first.scored + sum(e.seat.own for e in partners if e.seat))
