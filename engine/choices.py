"""Every hand that a captain can be offered, with its points, so that a screen needs no rules."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from engine.cards import SUITS, TRICKS, trumps
from engine.hand import PLAYED_RESULTS, Hand
from engine.layout import Layout
from engine.rules import Rules
from engine.scoring import Outcome, score_hand
from engine.scoring.legality import may_defend_alone

_LABELS = {
    "made": "Made it",
    "march": "Took all five",
    "euchred": "Euchred",
    "swept": "Took no tricks",
    "thrown_in": "Everyone passed",
    "redeal": "Misdeal",
    "renege": "Reneged",
    "tricks": "Tricks taken",
}


@dataclass(frozen=True, slots=True)
class Choice:
    hand: Hand
    outcome: Outcome
    label: str


def choices(rules: Rules, layout: Layout, dealer: str) -> tuple[Choice, ...]:
    """Calls first, by seat; then a thrown-in hand, redeals and reneges.

    A detail is there only where it can change the score. In buck there is a choice for every way
    that the tricks can fall: a form should ask for the tricks, and look the answer up here.
    """
    layout.check_seat(dealer)
    return _choices(rules, layout)


@lru_cache(maxsize=64)
def _choices(rules: Rules, layout: Layout) -> tuple[Choice, ...]:
    # Who deals matters only to a hand that names its bidding round, and none of these does.
    def offer(hand: Hand) -> Choice:
        label = "Farmer’s hand" if hand.farmers_hand else _LABELS[hand.result]
        return Choice(hand, score_hand(rules, layout, layout.seats[0], hand), label)

    played = _buck_hands(layout) if layout.is_buck else _called_hands(rules, layout)
    return tuple(map(offer, (*played, *_unplayed_hands(rules), *_reneges(rules, layout))))


def _called_hands(rules: Rules, layout: Layout) -> Iterator[Hand]:
    special = (call for call in trumps(rules) if call not in SUITS)
    calls = [None, *(call for call in special if _scores_apart(rules, layout, call))]
    for maker, call in product(layout.seats, calls):
        for hand in _results_of(rules, layout, maker, call):
            as_euchre = replace(hand, result="euchred")
            if hand.result != "swept" or _differ(rules, layout, hand, as_euchre):
                yield hand


def _results_of(rules: Rules, layout: Layout, maker: str, call: str | None) -> Iterator[Hand]:
    """Every way in which one call can be played out."""
    for alone in (False, True) if layout.has_partners else (False,):
        defenders = _opponents(layout, maker) if may_defend_alone(rules, layout, alone) else []
        for defender, result in product((None, *defenders), PLAYED_RESULTS):
            yield Hand(result, maker, alone, call, lone_defender=defender)


def _differ(rules: Rules, layout: Layout, one: Hand, other: Hand) -> bool:
    dealer = layout.seats[0]
    return score_hand(rules, layout, dealer, one) != score_hand(rules, layout, dealer, other)


def _scores_apart(rules: Rules, layout: Layout, call: str) -> bool:
    plain = _results_of(rules, layout, layout.seats[0], None)
    return any(_differ(rules, layout, hand, replace(hand, trump=call)) for hand in plain)


def _opponents(layout: Layout, seat: str) -> list[str]:
    return [other for other in layout.seats if other not in layout.side_of(seat)]


def _buck_hands(layout: Layout) -> tuple[Hand, ...]:
    everyone = len(layout.seats)
    falls = [
        {seat: taken for seat, taken in zip(layout.seats, fall, strict=True) if taken is not None}
        for fall in product((None, *range(TRICKS + 1)), repeat=everyone)
        if sum(taken or 0 for taken in fall) == TRICKS
    ]
    return tuple(
        Hand("tricks", maker, tricks=tricks)
        for maker in (*layout.seats, None)
        for tricks in falls
        if (maker in tricks if maker else len(tricks) == everyone)
    )


def _unplayed_hands(rules: Rules) -> Iterator[Hand]:
    if not rules.stick_the_dealer:
        yield Hand("thrown_in")
    yield Hand("redeal")
    if rules.farmers_hand == "redeal":
        yield Hand("redeal", farmers_hand=True)


def _reneges(rules: Rules, layout: Layout) -> Iterator[Hand]:
    for offender in layout.seats:
        plain = Hand("renege", offender=offender)
        yield plain
        for maker in _opponents(layout, offender):
            against = replace(plain, maker=maker, alone=layout.has_partners)
            if _differ(rules, layout, plain, against):
                yield against
