"""What each player pays, what that puts in the pot, and what each prize is then worth."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.prizes._book import CashBook, Line, Payment
from engine.prizes._money import share_out
from engine.prizes._plan import PrizePlan

_AS_USUAL = Payment()


class Fee(NamedTuple):
    player: int
    price: int
    paid: int

    @property
    def owed(self) -> int:
        return max(self.price - self.paid, 0)

    @property
    def gift(self) -> int:
        return max(self.paid - self.price, 0)


def fee_of(plan: PrizePlan, book: CashBook, player: int, *, ticked: bool) -> Fee:
    """The tick says that their price is paid. Without it, only a part payment stands."""
    payment = book.payments.get(player, _AS_USUAL)
    price = plan.entry_fee if payment.price is None else payment.price
    if ticked:
        return Fee(player, price, max(price, payment.cents))
    return Fee(player, price, payment.cents if payment.cents < price else 0)


@dataclass(frozen=True)
class Pot:
    players: int
    takings: int
    """The entry fees, with those that are still owed."""
    house: int
    added: int
    taken: int
    """By the lines of the cash book, and by a fee that covers two events."""

    @property
    def cents(self) -> int:
        """Below zero where costs are more than everything in it."""
        return self.takings - self.house + self.added - self.taken


def pot_of(plan: PrizePlan, book: CashBook, prices: Sequence[int]) -> Pot:
    """`prices` has one for each player. The house's odd cent stays in the pot."""
    lines = [line for line in book.lines if line.fund == "pot"]
    added = sum(kept_of(plan, line) for line in lines if not line.spent)
    taken = sum(line.total for line in lines if line.spent)
    if shared := book.shared_fee:
        if shared.collected_here:
            taken += shared.cents
        else:
            added += shared.cents
    return Pot(len(prices), sum(prices), sum(prices) * plan.house_percent // 100, added, taken)


def drawn_of(plan: PrizePlan, line: Line) -> int:
    return line.total // 2 // plan.unit * plan.unit if line.half_drawn else 0


def kept_of(plan: PrizePlan, line: Line) -> int:
    return line.total - drawn_of(plan, line)


class Prize(NamedTuple):
    cents: int
    words: str = ""


@dataclass(frozen=True)
class PrizeList:
    """Before any tie. `groups` is in the order of the plan's."""

    places: tuple[Prize, ...]
    sides: Mapping[str, Prize]
    groups: tuple[Prize, ...]

    @property
    def cents(self) -> int:
        return _total((*self.places, *self.sides.values(), *self.groups))


def prize_list(plan: PrizePlan, pot: Pot) -> PrizeList:
    def fixed(cents: int) -> int:
        """To the nearest unit, with a half going up."""
        times, over = (pot.players, plan.set_for) if plan.set_for else (1, 1)
        return (2 * cents * times + over * plan.unit) // (2 * over * plan.unit) * plan.unit

    sides = {n: Prize(fixed(c), plan.side_words.get(n, "")) for n, c in plan.side_prizes.items()}
    groups = tuple(Prize(fixed(prize.cents), prize.words) for prize in plan.group_prizes)
    if plan.places_in == "cents":
        amounts = [fixed(cents) for cents in plan.places]
    else:
        purse = max(pot.cents - _total((*sides.values(), *groups)), 0) // plan.unit
        shares = share_out(purse, [*plan.places, 100 - sum(plan.places)])
        amounts = [units * plan.unit for units in shares[:-1]]
    words = dict(enumerate(plan.place_words))
    places = tuple(Prize(cents, words.get(at, "")) for at, cents in enumerate(amounts))
    return PrizeList(places, sides, groups)


def _total(prizes: Iterable[Prize]) -> int:
    return sum(prize.cents for prize in prizes)
