"""Who pays an entry fee, and the pot that it makes."""

from collections.abc import Iterator

from engine.prizes import Fee, Payout, Pot, fee_of, pot_of
from engine.words import counted
from tournament.queries.view import EventView, per_revision
from tournament.reports.standings.counting import counted_rounds, is_legacy


@per_revision
def marked_fees(view: EventView) -> tuple[Fee, ...]:
    """Of everyone who plays, and anyone who paid and did not, as the door has marked them."""
    rounds = (counted_rounds(view) if view.ended else ()) or view.rounds
    # A room that seats itself knows who came only from the door and from the cards.
    by_cards = view.ended and view.tallies and not view.stages[0].movement.draws_seats
    found = []
    for number, player in view.players.items():
        fee = fee_of(view.prizes, view.cash_book, number, ticked=player.paid)
        due = any(player.attends(round_.number) for round_ in rounds)
        if player.paid or number in view.tallies or (due and (player.checked_in or not by_cards)):
            found.append(fee)
        elif fee.paid:
            found.append(fee._replace(price=fee.paid))
    return tuple(found)


def keeps_marks(view: EventView) -> bool:
    """Whether the door marks who has paid. A free place is no sign of that."""
    shared = view.cash_book.shared_fee
    return bool(shared and shared.covered) or any(fee.paid for fee in marked_fees(view))


@per_revision
def fees(view: EventView) -> tuple[Fee, ...]:
    """At a door that keeps no marks, everyone has paid."""
    if is_legacy(view):
        paying = [n for n, player in view.players.items() if player.paid] or list(view.players)
    elif keeps_marks(view):
        return marked_fees(view)
    else:
        paying = [fee.player for fee in marked_fees(view)]
    return tuple(fee_of(view.prizes, view.cash_book, number, ticked=True) for number in paying)


def unpaid(view: EventView) -> list[int]:
    """Those whose fee the pot counts on."""
    return [fee.player for fee in fees(view) if fee.owed]


def pot(view: EventView) -> Pot:
    return pot_of(view.prizes, view.cash_book, [fee.price for fee in fees(view)])


def pot_notes(view: EventView, payout: Payout) -> Iterator[str]:
    plan, pot = view.prizes, payout.source
    if plan.set_for and plan.set_for != pot.players and payout.awards:
        yield f"The prizes are set for {plan.set_for:,} players, and pro-rated to {pot.players:,}."
    if not (pot.takings or pot.added):
        return
    steps = (
        (pot.house, f"less {view.money(pot.house)} for the house"),
        (pot.added, f"plus {view.money(pot.added)} of other money"),
        (pot.taken, f"less {view.money(pot.taken)} taken out"),
    )
    said = ", ".join(words for cents, words in steps if cents)
    changes = f", {said}," if said else ""
    yield (
        f"Entry fees of {view.money(pot.takings)} from {counted(pot.players, 'player')}{changes}"
        f" make a pot of {view.money(pot.cents)}."
    )
    if payout.left_over < 0:
        yield f"The prizes come to {view.money(-payout.left_over)} more than the pot."
    elif payout.left_over and payout.awards:
        yield f"The prizes leave {view.money(payout.left_over)} in the pot."
