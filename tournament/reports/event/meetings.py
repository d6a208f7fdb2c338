"""Who meets whom, as marks to draw and as measures in plain words."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from math import ceil

from engine.fairness import Fairness


@dataclass(frozen=True)
class Meeting:
    other: int
    partnered: int
    opposed: int


@dataclass(frozen=True)
class Measure:
    label: str
    value: int
    floor: int | None
    """No seating of these people at these tables can go below it."""


def meetings(
    fairness: Fairness, players: Collection[int], among: Collection[int]
) -> dict[int, list[Meeting]]:
    """For each of `players`, those `among` the room with whom they share a table."""
    wanted, others = set(players), set(among)
    found = defaultdict(list)
    for pair in fairness.partnered.keys() | fairness.opposed.keys():
        for player, other in (pair, pair[::-1]):
            if player in wanted and other in others:
                times = fairness.partnered.get(pair, 0), fairness.opposed.get(pair, 0)
                found[player].append(Meeting(other, *times))
    return {player: sorted(found[player], key=lambda each: each.other) for player in players}


def measures(fairness: Fairness, *, fixed_partners: bool) -> list[Measure]:
    """Those that mean something for this seating. Lower is better throughout."""
    f, found = fairness, []
    if f.partnered and not fixed_partners:
        label = "Repeated partnerships"
        found.append(Measure(label, f.partner_repeats, f.partner_repeats_lower_bound))
    label = "Most times facing one opponent"
    found.append(Measure(label, f.max_opposed, f.max_opposed_lower_bound))
    if not fixed_partners:
        label = "Times that two people share a table again"
        found.append(Measure(label, f.repeat_meetings, f.repeat_meetings_lower_bound))
    if sit_outs := sum(f.sit_outs.values()):
        even_share = ceil(sit_outs / f.players)
        found += [
            Measure("Most sit-outs for one player", max(f.sit_outs.values()), even_share),
            Measure("Sit-outs in a row", f.back_to_back_sit_outs, f.back_to_back_lower_bound),
        ]
    if f.short_table_spread:
        found.append(Measure("Widest gap in turns at a short table", f.short_table_spread, None))
    return found
