"""Which scores a round can end on, when only some of a table's cards are in."""

from collections.abc import Mapping
from functools import lru_cache

from engine.choices import choices
from engine.game import MAX_SCORE, Ending, Totals
from engine.layout import Layout
from engine.rules import Rules
from engine.totals import check_totals

_MOST_HANDS_A_MINUTE = 1
_MOST_HANDS_TO_A_BELL = 30


@lru_cache(maxsize=64)
def most_points(rules: Rules, layout: Layout, ending: Ending) -> int:
    """No side scores more in one round."""
    if layout.is_buck:
        return MAX_SCORE
    hands = choices(rules, layout, layout.seats[0])
    best = max(max(each.outcome.sides.values()) for each in hands) + rules.points.loner_bonus
    if target := ending.target_at(rules, layout):
        return target - 1 + best
    timed = (ending.minutes or 0) * _MOST_HANDS_A_MINUTE
    return best * (ending.hands or timed or _MOST_HANDS_TO_A_BELL)


def objection(rules: Rules, layout: Layout, ending: Ending, score: Mapping[str, int]) -> str:
    """Why a round cannot end so, or nothing if it can. Sides may be left out."""
    most = most_points(rules, layout, ending)
    if max(score.values(), default=0) > most:
        return f"A side can score at most {most} in a round."
    if len(score) < len(layout.sides):
        return ""
    return _reason(rules, layout, ending, Totals(score))


@lru_cache(maxsize=4096)
def _reason(rules: Rules, layout: Layout, ending: Ending, totals: Totals) -> str:
    """A room has many more games than different scores."""
    return check_totals(rules, layout, ending, totals).reason
