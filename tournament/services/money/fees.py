"""What each player pays, and one fee that covers two events."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from engine.prizes import Fee, Line, Payment, SharedFee, fee_of, pot_of, prize_list
from engine.words import counted
from tournament.errors import RefusedError
from tournament.queries.events import event_view
from tournament.queries.linked_events import on_both_lists, other_event
from tournament.queries.view import EventView
from tournament.reports.standings.fees import fees
from tournament.services._editing import Edit, checked_writing, editing
from tournament.services.asking import Choice
from tournament.services.money.draws import draws_without
from tournament.services.money.groups import groups_without

_DID_NOT_PLAY = "Paid and did not play"
_KEEP = Choice("keep", "Remove, and keep the money")
_GIVE_BACK = Choice("give_back", "Remove, and give it back")
_AS_WELL = Choice("as_well", "They paid that as well, so keep it")
_THE_ONE_FEE = Choice("one_fee", "That was the one fee, or they get it back")


def record_payment(
    event_id: str, number: int, who: str, *, price: int | None = None, paid: int | None = None
) -> None:
    """`price` defaults to the usual one, and `paid`, their total so far, to the whole of it."""
    with editing(event_id, who) as edit:
        view = edit.view
        name = view.player(number).name
        price = view.prizes.entry_fee if price is None else price
        paid = price if paid is None else paid
        edit.set_cash_book(payments=_marked(edit, [Fee(number, price, paid)]))
        of = "" if paid == price else f", for a price of {view.money(price)}"
        edit.note(f"{name} has paid {view.money(paid)}{of}.")


def _marked(edit: Edit, changed: Iterable[Fee]) -> dict[int, Payment]:
    """Set these players' Paid ticks. Answers the cash book's payments, with theirs."""
    payments, usual = dict(edit.view.cash_book.payments), edit.view.prizes.entry_fee
    for number, price, paid in changed:
        edit.set_player(number, paid=paid >= price)
        payments[number] = Payment(None if price == usual else price, 0 if paid == price else paid)
    return {number: payment for number, payment in payments.items() if payment != Payment()}


def _fee(view: EventView, number: int) -> Fee:
    return fee_of(view.prizes, view.cash_book, number, ticked=view.players[number].paid)


def keep_fees_paid(edit: Edit, entry_fee: int) -> None:
    """Call when the usual price is set, since the Paid ticks are measured by it."""
    view, old = edit.view, edit.view.prizes.entry_fee
    payments = {n: view.cash_book.payments.get(n, Payment()) for n in view.players}
    usual = [number for number, payment in payments.items() if payment.price is None]
    paid = [number for number in usual if view.players[number].paid]
    for number in set(usual).difference(paid):
        if (part := _fee(view, number).paid) and part >= entry_fee:
            edit.set_player(number, paid=True)
    if old in (0, entry_fee) or not paid:
        return
    was, now = view.money(old), view.money(entry_fee)
    edit.cautions.append(f"The fee of {was} is marked as paid for {counted(len(paid), 'player')}.")
    stands = Choice("old", f"They paid {was}, and owe no more")
    if edit.choose(Choice("new", f"Count them as having paid {now}"), stands) == stands:
        kept = {number: replace(payments[number], price=old) for number in paid}
        edit.set_cash_book(payments={**view.cash_book.payments, **kept})


def take_off_the_books(edit: Edit, leaving: Collection[int]) -> None:
    """Call before players are taken off the list, since their numbers may be given again."""
    book = edit.view.cash_book
    edit.set_cash_book(
        lines=_lines_with_their_fees(edit, leaving),
        payments={n: payment for n, payment in book.payments.items() if n not in leaving},
        draws=draws_without(edit.view, leaving),
        **groups_without(edit.view, leaving),
    )


def _lines_with_their_fees(edit: Edit, leaving: Collection[int]) -> tuple[Line, ...]:
    view, book = edit.view, edit.view.cash_book
    paid = sum(_fee(view, number).paid for number in leaving)
    if not paid:
        return book.lines
    edit.cautions.append(f"They have paid {view.money(paid)}.")
    if edit.choose(_KEEP, _GIVE_BACK) == _GIVE_BACK:
        edit.note(f"Gave back {view.money(paid)} of entry fees.")
        return book.lines
    edit.note(f"Kept {view.money(paid)} of entry fees.")
    line = book.line(_DID_NOT_PLAY) or Line(_DID_NOT_PLAY, fund="cause")
    others = (each for each in book.lines if each is not line)
    return (*others, replace(line, cents=line.taken + paid, count=None))


def share_fee(event_id: str, other_id: str, cents: int | None, who: str) -> None:
    """This event's fee covers the other too, whose pot gets `cents`, or else what its prizes need.

    Those who are on both lists owe nothing at the other.
    """
    if other_id == event_id:
        raise RefusedError("same_event", "Choose the other event that this fee covers.")
    with editing(event_id, who) as here, editing(other_id, who) as there:
        for edit, other in ((here, other_id), (there, event_id)):
            shared = edit.view.cash_book.shared_fee
            if shared and (shared.event_id != other or shared.collected_here != (edit is here)):
                raise RefusedError(
                    "already_shared",
                    f"“{edit.view.name}” already shares a fee with “{shared.event_name}”. "
                    "Part them on its Money page first.",
                )
        both = on_both_lists(there.view, here.view) if there.view.prizes.has_fee else []
        cents = _needed(there, both) if cents is None else cents
        let_off = _let_off(there, both)
        covered = (*_covered(there.view), *(fee.player for fee in let_off))
        note = f"One fee covers “{here.view.name}” and “{there.view.name}”"
        note += f", whose pot gets {here.view.money(cents)}."
        here.set_cash_book(shared_fee=SharedFee(other_id, there.view.name, cents, True))
        there.set_cash_book(
            shared_fee=SharedFee(event_id, here.view.name, cents, False, covered),
            payments=_marked(there, let_off),
        )
        here.note(note)
        there.note(note)


def _let_off(edit: Edit, numbers: Collection[int]) -> list[Fee]:
    """The new fees of those who are not free already. What they have paid may stay, as a gift."""
    view = edit.view
    charged = [fee for number in numbers if (fee := _fee(view, number)).price]
    if paid := sum(fee.paid for fee in charged):
        edit.cautions.append(
            f"Players on both lists are marked as having paid {view.money(paid)} at “{view.name}”."
        )
        if edit.choose(_AS_WELL, _THE_ONE_FEE) == _THE_ONE_FEE:
            return [Fee(fee.player, 0, 0) for fee in charged]
    return [Fee(fee.player, 0, fee.paid) for fee in charged]


def _covered(view: EventView) -> list[int]:
    """Those who are still free because of a shared fee."""
    shared = view.cash_book.shared_fee
    numbers = shared.covered if shared else ()
    return [number for number in numbers if number in view.players and not _fee(view, number).price]


def _needed(edit: Edit, covered: Collection[int]) -> int:
    plan, book, free = edit.view.prizes, edit.view.cash_book, set(covered)
    if plan.places_in == "percent":
        raise RefusedError(
            "no_sum", "Its prizes are shares of its pot, so type the sum that goes into it."
        )
    prices = [0 if fee.player in free else fee.price for fee in fees(edit.view)]
    pot = pot_of(plan, replace(book, shared_fee=None), prices)
    return max(prize_list(plan, pot).cents - pot.cents, 0)


def part_fees(event_id: str, who: str) -> None:
    """Each of the two events has its own fee again."""
    with checked_writing():
        other = other_event(event_view(event_id))
        for each in (event_id, other.id) if other else (event_id,):
            with editing(each, who) as edit:
                view = edit.view
                if view.cash_book.shared_fee is None:
                    continue
                due = [Fee(n, view.prizes.entry_fee, _fee(view, n).paid) for n in _covered(view)]
                edit.set_cash_book(shared_fee=None, payments=_marked(edit, due))
                edit.note("The fee covers one event only.")
