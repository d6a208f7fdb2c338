"""Who takes what from the pot."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from engine.prizes._awards import Award
from engine.prizes._places import place_awards
from engine.prizes._plan import PrizePlan
from engine.prizes._pot import Pot, prize_list
from engine.prizes._sides import side_awards
from engine.standings import Place


@dataclass(frozen=True)
class Payout:
    source: Pot
    awards: tuple[Award, ...]
    """The places in order, then the groups' prizes and the side prizes."""

    @property
    def pot(self) -> int:
        return self.source.cents

    @property
    def left_over(self) -> int:
        """What stays in the pot. Below zero where fixed prizes come to more than it holds."""
        return self.pot - sum(award.cents for award in self.awards)

    def by_player(self) -> dict[int, int]:
        totals: Counter[int] = Counter()
        for award in self.awards:
            totals.update(award.shares)
        return dict(totals)


def award(
    plan: PrizePlan,
    pot: Pot,
    places: Sequence[Place],
    first_stage: Sequence[Place],
    groups: Mapping[str, Collection[int]],
) -> Payout:
    """The place prizes go by `places`, and the others by the stage that everyone played."""
    prizes = prize_list(plan, pot)
    placed = list(place_awards(prizes.places, places, plan.unit))
    first = (entry for place in places[:1] for entry in place.entries)
    barred = {
        "anyone": [],
        "not_first": [player for entry in first for player in entry.players],
        "unplaced": [player for each in placed for player in each.players],
    }[plan.side_prizes_for]
    return Payout(pot, (*placed, *side_awards(plan, prizes, first_stage, groups, barred)))
