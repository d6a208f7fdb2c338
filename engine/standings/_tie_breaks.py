"""The order of players or teams, and the ways of telling level ones apart."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.standings._scoring import RANK_BY, TIE_BREAKS, Scoring
from engine.standings._totals import PlayerTotals
from engine.standings.results import Kind, Points, display_points
from engine.words import counted

CARDS_IN_A_CUT = 10_000
"""Each cut has a run of this many heights to itself, so that two cuts are never compared."""


@dataclass(slots=True)
class _Gap:
    """What put one level above the next."""

    measure: str
    upper: Points
    lower: Points

    def words(self, *, ahead: bool) -> str:
        lead = "ahead" if ahead else "behind"
        if self.measure == "cut":
            return f"{lead} on a cut of the cards"
        upper, lower = display_points(self.upper), display_points(self.lower)
        mine, theirs = (upper, lower) if ahead else (lower, upper)
        if self.measure == "head_to_head":
            return f"{lead} head to head, {mine:+} to {theirs:+} in wins less losses"
        unit = "%" if self.measure == "share" else ""
        return f"{lead} on {_in_a_sentence(self.measure)}, {mine}{unit} to {theirs}{unit}"


@dataclass(slots=True)
class Level:
    """Those whom nothing separates, and the tie-breaks that set them off from their neighbors."""

    members: list[PlayerTotals]
    above: _Gap | None = None
    below: _Gap | None = None
    needs_cut: bool = False

    def note(self, scoring: Scoring) -> str:
        if self.members[0].too_few_rounds:
            return f"here for fewer than {counted(scoring.minimum_rounds, 'round')}"
        if self.needs_cut:
            return "tied: a cut of the cards is still needed"
        reason = ""
        if self.below:
            reason = self.below.words(ahead=True)
        elif self.above:
            reason = self.above.words(ahead=False)
        if len(self.members) == 1:
            return reason
        return f"tied, and {reason}" if reason else f"tied on {_in_a_sentence(scoring.rank_by)}"


def _in_a_sentence(measure: str) -> str:
    short = {"points": "points", "against": "points against", "loners": "lone marches"}
    return short.get(measure) or {**RANK_BY, **TIE_BREAKS}[measure].lower()


def in_order(
    everyone: Sequence[PlayerTotals], scoring: Scoring, cuts: Mapping[int, int]
) -> list[Level]:
    """Best first, with those short of the minimum of rounds after all the rest."""
    sorter = _Sorter(cuts)
    return [
        level
        for short in (False, True)
        for _, group in sorter.split(
            [each for each in everyone if each.too_few_rounds == short], scoring.rank_by
        )
        for level in sorter.settle(group, () if short else scoring.tie_breaks)
    ]


@dataclass(frozen=True)
class _Sorter:
    cuts: Mapping[int, int]

    def settle(self, level: list[PlayerTotals], tie_breaks: Sequence[str]) -> list[Level]:
        if not tie_breaks or len(level) == 1:
            return [Level(level)]
        measure = tie_breaks[0]
        if measure == "cut":
            return self._settle_by_cut(level)
        groups = self.split(level, measure)
        # Those whom a head-to-head table leaves level get a smaller table of their own.
        again = measure == "head_to_head" and len(groups) > 1
        return self._join(groups, measure, tie_breaks if again else tie_breaks[1:])

    def _settle_by_cut(self, level: list[PlayerTotals]) -> list[Level]:
        cards = [self._cut(each) for each in level]
        occasions = {None if card is None else card // CARDS_IN_A_CUT for card in cards}
        if len(occasions) == 1 and None not in occasions:
            groups = self.split(level, "cut")
            if len(groups) > 1:
                return self._join(groups, "cut", ("cut",))
        return [Level(level, needs_cut=any(each.was_there for each in level))]

    def _cut(self, totals: PlayerTotals) -> int | None:
        """One cut does for both of a pair of fixed partners."""
        return max((self.cuts[n] for n in totals.players if n in self.cuts), default=None)

    def _join(
        self, groups: list[tuple[Points, list[PlayerTotals]]], measure: str, rest: Sequence[str]
    ) -> list[Level]:
        levels: list[Level] = []
        for index, (value, group) in enumerate(groups):
            settled = self.settle(group, rest)
            if index:
                levels[-1].below = settled[0].above = _Gap(measure, groups[index - 1][0], value)
            levels += settled
        return levels

    def split(
        self, level: list[PlayerTotals], measure: str
    ) -> list[tuple[Points, list[PlayerTotals]]]:
        """Groups with the same figure, best first."""
        groups = defaultdict(list)
        for totals, figure in zip(level, self._figures(level, measure), strict=True):
            groups[figure].append(totals)
        return [(figure, groups[figure]) for figure in sorted(groups, reverse=measure != "against")]

    def _figures(self, level: list[PlayerTotals], measure: str) -> list[Points]:
        if measure == "cut":
            return [self._cut(each) or 0 for each in level]
        if measure == "head_to_head":
            rivals = {player for each in level for player in each.players}
            return [_wins_less_losses(each, rivals) for each in level]
        return [each.figure(measure) for each in level]


def _wins_less_losses(totals: PlayerTotals, rivals: set[int]) -> int:
    """Counts each game once, however many of the rivals were on its other side."""
    balance = 0
    for outcome in totals.outcomes.values():
        own, game = outcome.seat, outcome.game
        if own is None or game is None or outcome.kind is Kind.NOT_PLAYED:
            continue
        others = {seat.side for seat in game.seats if seat.player in rivals} - {own.side}
        if others:
            balance += (game.winner == own.side) - (game.winner in others)
    return balance
