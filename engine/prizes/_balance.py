"""The cash box: all that came in, and where every cent of it goes."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.prizes._awards import Award
from engine.prizes._book import CashBook, Line
from engine.prizes._money import format_money
from engine.prizes._plan import PrizePlan
from engine.prizes._pot import Fee, drawn_of, kept_of, pot_of
from engine.words import counted

CARRIED_POT = "Pot carried over"
"""The line as which what is left of one pot goes into the next."""

_TO = {"pot": "to the pot", "cause": "to the cause", "next_time": "kept for next time"}


class Item(NamedTuple):
    name: str
    detail: str
    cents: int


@dataclass(frozen=True)
class Balance:
    received: tuple[Item, ...]
    paid: tuple[Item, ...]
    carried: Mapping[str, int]
    """To next time, by the name of the line that it goes into."""
    raised: int
    """For the cause or the club, and in hand."""
    short: int
    """What someone has to put in before everything can be paid."""
    owed: int

    @property
    def money_in(self) -> tuple[Item, ...]:
        short = Item("Shortfall", "to be made up", self.short)
        return (*self.received, short) if self.short else self.received

    @property
    def money_out(self) -> tuple[Item, ...]:
        carried = (Item(name, "for next time", cents) for name, cents in self.carried.items())
        return (*self.paid, *carried, Item("Raised", "for the cause or the club", self.raised))

    @property
    def in_the_box(self) -> int:
        """Once the prizes and the costs have been paid."""
        return self.raised + sum(self.carried.values())


def balance(
    plan: PrizePlan, book: CashBook, fees: Sequence[Fee], awards: Sequence[Award]
) -> Balance:
    """The cause bears what is owed and what the pot lacks. After it, a pot carried over does."""
    pot = pot_of(plan, book, [fee.price for fee in fees])
    prizes, owed = sum(award.cents for award in awards), sum(fee.owed for fee in fees)
    cause = pot.house + sum(fee.gift for fee in fees) - owed
    for line in book.lines:
        if line.fund == "cause":
            cause += -line.total if line.spent else kept_of(plan, line)
    left = pot.cents - prizes
    carried_pot = max(left + min(cause, 0), 0) if book.carries_pot and left > 0 else 0
    cause += left - carried_pot
    carried = Counter({x.name: kept_of(plan, x) for x in book.lines if x.fund == "next_time"})
    carried[CARRIED_POT] += carried_pot
    return Balance(
        tuple(item for item in (*_fees(plan, fees), *_received(plan, book)) if item.cents),
        tuple(item for item in (Item("Prizes", "", prizes), *_paid(plan, book)) if item.cents),
        dict(+carried),
        max(cause, 0),
        max(-cause, 0),
        owed,
    )


def price_name(plan: PrizePlan, price: int) -> str:
    """Empty for the usual price, and for one that has no name."""
    names = (name for name, cents in plan.prices.items() if cents == price != plan.entry_fee)
    return next(names, "")


def _fees(plan: PrizePlan, fees: Sequence[Fee]) -> Iterator[Item]:
    for price, count in sorted(Counter(fee.price for fee in fees if not fee.owed).items()):
        name = ": ".join(filter(None, ("Entry fees", price_name(plan, price))))
        yield Item(name, f"{count:,} at {format_money(price, plan.currency)}", count * price)
    parts = [fee.paid for fee in fees if fee.owed and fee.paid]
    yield Item("Entry fees paid in part", counted(len(parts), "player"), sum(parts))
    yield Item("Paid over the price", "to the cause", sum(fee.gift for fee in fees))


def _received(plan: PrizePlan, book: CashBook) -> Iterator[Item]:
    for line in book.lines:
        if not line.spent:
            where = f"half drawn, half {_TO[line.fund]}" if line.half_drawn else _TO[line.fund]
            yield Item(line.name, f"from last time, {where}", line.brought_in)
            yield Item(line.name, _times(plan, line) + where, line.taken)
    if (shared := book.shared_fee) and not shared.collected_here:
        yield Item(f"From {shared.event_name}", "one fee covers both", shared.cents)


def _paid(plan: PrizePlan, book: CashBook) -> Iterator[Item]:
    for line in book.lines:
        if line.spent:
            yield Item(line.name, f"{_times(plan, line)}from the {line.fund}", line.total)
        else:
            yield Item(line.name, "the half that is drawn", drawn_of(plan, line))
    if (shared := book.shared_fee) and shared.collected_here:
        yield Item(f"To {shared.event_name}", "one fee covers both", shared.cents)


def _times(plan: PrizePlan, line: Line) -> str:
    if line.count is None:
        return ""
    return f"{line.count:,} at {format_money(line.cents, plan.currency)}, "
