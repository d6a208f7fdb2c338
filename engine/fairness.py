"""How fair a schedule is. Shares no code with the movements, so that it can check them.

A lower bound here holds for every schedule with the same people and the same tables in each round.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations, pairwise
from math import comb

from engine.seating import Seating, Table

Pair = tuple[int, int]
"""Two players, the lower number first."""


@dataclass(frozen=True)
class Fairness:
    """The measures of a schedule. Lower is better throughout."""

    players: int
    rounds: int
    partner_repeats: int
    max_partnered: int
    max_opposed: int
    repeat_meetings: int
    """Times that two people share a table again, in any role."""
    max_met: int
    sit_out_spread: int
    """The most by which one player sits out oftener than another who was there whenever they
    were. With the same people all evening, that is the most sit-outs less the fewest."""
    back_to_back_sit_outs: int
    short_table_spread: int
    """As `sit_out_spread`, for turns at a table smaller than the schedule's largest."""
    partner_repeats_lower_bound: int
    max_partnered_lower_bound: int
    max_opposed_lower_bound: int
    repeat_meetings_lower_bound: int
    back_to_back_lower_bound: int
    partnered: Mapping[Pair, int] = field(repr=False)
    """Times as partners. Pairs that never were are left out."""
    opposed: Mapping[Pair, int] = field(repr=False)
    sit_outs: Mapping[int, int] = field(repr=False)
    """By player, for everyone in the schedule."""

    @property
    def at_bound(self) -> bool:
        """Whether counting proves that no schedule does better on any measure."""
        return (
            self.rounds > 0
            and self.partner_repeats <= self.partner_repeats_lower_bound
            and self.max_partnered <= self.max_partnered_lower_bound
            and self.max_opposed <= self.max_opposed_lower_bound
            and self.repeat_meetings <= self.repeat_meetings_lower_bound
            and self.back_to_back_sit_outs <= self.back_to_back_lower_bound
            and self.sit_out_spread <= 1
            and self.short_table_spread <= 1
        )

    @property
    def sentence(self) -> str:
        """The measures as one plain sentence for an organizer."""
        if not self.opposed:
            return "Nobody has been seated yet."
        clauses = [*_meeting_clauses(self), *_turn_clauses(self)]
        text = ", and ".join(filter(None, [", ".join(clauses[:-1]), clauses[-1]]))
        ending = ": this seating cannot be improved." if self.at_bound else "."
        return text[0].upper() + text[1:] + ending


def grade(rounds: Sequence[Seating]) -> Fairness:
    """Measure a schedule. Rounds in which nobody is seated yet are passed over."""
    rounds = [seating for seating in rounds if seating.tables]
    tables = [table for seating in rounds for table in seating.tables]
    met = _count_pairs(table.players for table in tables)
    partnered = _count_pairs(side for table in tables for side in table.sides)
    opposed = met - partnered
    crowds = _crowds(rounds)
    pairs = _possible_pairs(crowds)
    sit_outs = Counter({player: 0 for crowd in crowds.values() for player in crowd})
    sit_outs.update(player for seating in rounds for player in seating.out)
    return Fairness(
        players=len(sit_outs),
        rounds=len(rounds),
        partner_repeats=partnered.total() - len(partnered),
        max_partnered=max(partnered.values(), default=0),
        max_opposed=max(opposed.values(), default=0),
        repeat_meetings=met.total() - len(met),
        max_met=max(met.values(), default=0),
        sit_out_spread=_spread(sit_outs, crowds),
        back_to_back_sit_outs=sum(len({*a.out} & {*b.out}) for a, b in pairwise(rounds)),
        short_table_spread=_spread(_short_turns(tables), crowds),
        partner_repeats_lower_bound=max(0, partnered.total() - pairs),
        max_partnered_lower_bound=-(-partnered.total() // max(1, pairs)),
        max_opposed_lower_bound=-(-opposed.total() // max(1, pairs)),
        repeat_meetings_lower_bound=max(0, met.total() - pairs),
        back_to_back_lower_bound=sum(_forced_out_twice(a, b) for a, b in pairwise(rounds)),
        partnered=dict(partnered),
        opposed=dict(opposed),
        sit_outs=dict(sorted(sit_outs.items())),
    )


def _count_pairs(groups: Iterable[tuple[int, ...]]) -> Counter[Pair]:
    return Counter(pair for group in groups for pair in combinations(sorted(group), 2))


def _crowds(rounds: Sequence[Seating]) -> dict[int, list[int]]:
    """Players grouped by the rounds that they attend, which are the bits of the key."""
    attended: Counter[int] = Counter()
    for index, seating in enumerate(rounds):
        for player in seating.present:
            attended[player] |= 1 << index
    crowds: dict[int, list[int]] = {}
    for player, bits in attended.items():
        crowds.setdefault(bits, []).append(player)
    return crowds


def _possible_pairs(crowds: Mapping[int, list[int]]) -> int:
    """How many pairs of players are ever in the room together."""
    within = sum(comb(len(crowd), 2) for crowd in crowds.values())
    return within + sum(
        len(crowds[a]) * len(crowds[b]) for a, b in combinations(crowds, 2) if a & b
    )


def _spread(turns: Counter[int], crowds: Mapping[int, list[int]]) -> int:
    most = {bits: max(turns[player] for player in crowd) for bits, crowd in crowds.items()}
    fewest = {bits: min(turns[player] for player in crowd) for bits, crowd in crowds.items()}
    return max((most[a] - fewest[b] for a in most for b in fewest if a & b == a), default=0)


def _short_turns(tables: Sequence[Table]) -> Counter[int]:
    full = max((len(table.players) for table in tables), default=0)
    return Counter(player for t in tables if len(t.players) < full for player in t.players)


def _forced_out_twice(first: Seating, second: Seating) -> int:
    return max(0, len(first.out) + len(second.out) - len(first.present | second.present))


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _meeting_clauses(fairness: Fairness) -> list[str]:
    if not fairness.repeat_meetings:
        return ["no two people share a table twice"]
    opponents = f"nobody faces the same opponent more than {_times(fairness.max_opposed)}"
    if not fairness.partnered:
        return [opponents]
    if not fairness.partner_repeats:
        return ["nobody has the same partner twice", opponents]
    partners = f"a partnership is repeated {_times(fairness.partner_repeats)}"
    if fairness.partner_repeats > 1:
        partners = f"there are {fairness.partner_repeats} repeats of a partnership"
    if fairness.partner_repeats <= fairness.partner_repeats_lower_bound:
        partners += " (the fewest possible)"
    return [partners, opponents]


def _turn_clauses(fairness: Fairness) -> list[str]:
    clauses = []
    most = max(fairness.sit_outs.values())
    if fairness.sit_out_spread > 1:
        clauses.append(f"some sit out {fairness.sit_out_spread} more rounds than others")
    elif most and most == min(fairness.sit_outs.values()):
        clauses.append(f"everyone sits out {_times(most)}")
    elif most:
        clauses.append(f"nobody sits out more than {_times(most)}")
    if fairness.back_to_back_sit_outs:
        clauses.append("somebody sits out two rounds running")
    if fairness.short_table_spread > 1:
        clauses.append(f"some have {fairness.short_table_spread} more turns at a short table")
    return clauses
