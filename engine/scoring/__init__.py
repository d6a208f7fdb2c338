"""The points for one hand, whether it was reported or played card by card."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from engine._frozen import FrozenMap
from engine.cards import LOW, NO_TRUMP, TRICKS_TO_MAKE
from engine.errors import IllegalError
from engine.hand import PLAYED_RESULTS, Hand
from engine.layout import FOUR, Layout
from engine.rules import Points, Rules
from engine.scoring.legality import check_hand


@dataclass(frozen=True, slots=True)
class Outcome:
    sides: Mapping[str, int]
    """What is added to each side's score, in the layout's order. In buck a good hand is below 0."""
    personal: Mapping[str, int]
    """Bonuses that a seat does not share. Seats with none are left out."""
    counts: bool = True
    """It is one of the round's hands."""
    passes_deal: bool = True


@lru_cache(maxsize=4096)
def score_hand(rules: Rules, layout: Layout, dealer: str, hand: Hand) -> Outcome:
    """Raises IllegalError, with the reason in a player's words, if the rules forbid the hand."""
    check_hand(rules, layout, dealer, hand)
    return _outcome(rules, layout, hand)


def score_anyway(
    rules: Rules, layout: Layout, dealer: str, hand: Hand
) -> tuple[Outcome, IllegalError | None]:
    """The nearest thing to a score for a hand that may not be legal, and what is wrong with it."""
    try:
        return score_hand(rules, layout, dealer, hand), None
    except IllegalError as refusal:
        if not set(hand.seats) <= set(layout.seats):
            hand = Hand("thrown_in")
        return _outcome(rules, layout, hand), refusal


def _outcome(rules: Rules, layout: Layout, hand: Hand) -> Outcome:
    points = rules.points
    scored = _buck(points, hand) if layout.is_buck else _ordinary(points, layout, hand)
    sides = FrozenMap({side: scored.get(side, 0) for side in layout.sides})
    if hand.result == "redeal":
        passes = rules.misdeal_passes_deal and hand.is_misdeal
        return Outcome(sides, FrozenMap(), counts=False, passes_deal=passes)
    if hand.maker and hand.is_lone_march and layout.has_partners and points.loner_bonus:
        return Outcome(sides, FrozenMap({hand.maker: points.loner_bonus}))
    return Outcome(sides, FrozenMap())


def _ordinary(points: Points, layout: Layout, hand: Hand) -> dict[str, int]:
    makers = layout.side_of(hand.maker) if hand.maker else None
    if hand.offender is not None:
        offenders = layout.side_of(hand.offender)
        if makers in (None, offenders):
            return {side: points.renege for side in layout.sides if side != offenders}
        return {str(makers): points.lone_renege if hand.alone else points.renege}
    if makers is None or hand.result not in PLAYED_RESULTS:
        return {}
    if hand.result in ("made", "march"):
        return {makers: _to_makers(points, layout, hand)}
    value = _to_defenders(points, layout, hand)
    return {side: value for side in layout.sides if side != makers}


def _to_makers(points: Points, layout: Layout, hand: Hand) -> int:
    alone = hand.alone and layout.has_partners
    entry = "lone_march" if alone and hand.result == "march" else hand.result
    agreed = _agreed(points, hand, entry)
    if agreed is not None:
        return agreed
    if layout == FOUR and alone and entry == "made":
        return points.lone_made
    return _usual(points, layout, entry)


def _to_defenders(points: Points, layout: Layout, hand: Hand) -> int:
    swept = hand.result == "swept"
    agreed = _agreed(points, hand, "euchred")
    if hand.lone_defender is not None and layout.has_partners:
        usual = points.lone_defence_sweep if swept else points.lone_defence
    elif layout == FOUR and hand.alone:
        usual = max(points.swept, points.lone_euchred) if swept else points.lone_euchred
    elif layout == FOUR and swept:
        usual = points.swept
    else:
        return _usual(points, layout, "euchred") if agreed is None else agreed
    if agreed is None:
        return usual
    # An entry that the event has not set above a plain euchre follows the plain euchre.
    return agreed if usual == points.euchred else max(usual, agreed)


def _usual(points: Points, layout: Layout, entry: str) -> int:
    """Tables of three, two and six have entries of their own, such as `three_march`."""
    return int(getattr(points, entry if layout == FOUR else f"{layout.name}_{entry}"))


def _agreed(points: Points, hand: Hand, entry: str) -> int | None:
    """The event's own value for a no-trump or low call, if it has one."""
    return getattr(points, f"{hand.trump}_{entry}") if hand.trump in (NO_TRUMP, LOW) else None


def _buck(points: Points, hand: Hand) -> dict[str, int]:
    if hand.offender is not None:
        return {hand.offender: points.buck_set}
    return {
        seat: points.buck_set if is_set(hand, seat) else -taken * points.buck_trick
        for seat, taken in (hand.tricks or {}).items()
    }


def is_set(hand: Hand, seat: str) -> bool:
    """In buck, whether a player stayed in and fell short: of three as maker, or else of one."""
    if hand.tricks is None or seat not in hand.tricks:
        return False
    return hand.tricks[seat] < (TRICKS_TO_MAKE if seat == hand.maker else 1)
