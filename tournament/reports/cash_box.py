"""An event's cash box, as the Money page and the treasurer's sheet give it."""

from collections.abc import Iterator

from engine.prizes import Balance, Item, Line, balance, drawn_of
from engine.words import counted, listed
from tournament.queries.linked_events import other_event
from tournament.queries.view import EventView
from tournament.reports.standings import results
from tournament.reports.standings.fees import fees, keeps_marks
from tournament.reports.standings.prize_lines import PrizeLine, prize_lines


def cash_box(view: EventView) -> Balance:
    return balance(view.prizes, view.cash_book, fees(view), results(view).payout.awards)


def undrawn(view: EventView) -> list[Line]:
    drawn = {draw.prize.casefold() for draw in view.cash_book.draws if not draw.unclaimed}
    return [x for x in view.cash_book.lines if x.half_drawn and x.name.casefold() not in drawn]


def payouts(view: EventView) -> list[Item]:
    """One for each person or team to pay, with all that they have won."""
    by_winner: dict[tuple[tuple[int, ...], str], list[PrizeLine]] = {}
    for line in prize_lines(view):
        if line.worth:
            by_winner.setdefault((line.players, line.winner), []).append(line)
    won = [
        Item(winner, "; ".join(map(_won_for, lines)), sum(line.cents for line in lines))
        for (_, winner), lines in by_winner.items()
    ]
    waiting = (Item("Not drawn yet", x.name, drawn_of(view.prizes, x)) for x in undrawn(view))
    return [*won, *(item for item in waiting if item.cents)]


def owing(view: EventView) -> list[Item]:
    return [
        Item(view.labels[fee.player], f"No. {fee.player}", fee.owed)
        for fee in fees(view)
        if fee.owed
    ]


def _won_for(line: PrizeLine) -> str:
    return f"{line.title}: {line.words}" if line.words else line.title


def problems(view: EventView) -> Iterator[str]:
    """What does not add up, and what to do about it."""
    box, book = cash_box(view), view.cash_book
    if box.short:
        ways = [f"collect the {view.money(box.owed)} that is owed"] if box.owed else []
        if box.short > box.owed:
            ways += ["lower the prizes or the costs", "add a line for whoever makes it up"]
        yield f"{view.money(box.short)} more goes out than came in. You can {listed(ways, 'or')}."
    if (shared := book.shared_fee) and not other_event(view):
        yield (
            f"“{shared.event_name}” is deleted or no longer shares this fee, but "
            f"{view.money(shared.cents)} still passes between them. Bring it back, or part the two."
        )
    if book.counted is not None and (over := book.counted - box.in_the_box):
        yield (
            f"The count of {view.money(book.counted)} is {view.money(abs(over))} "
            f"{'over' if over > 0 else 'short'}. Count again, check who has paid and been paid, "
            "or add a line for the difference."
        )
    if view.ended:
        for line in undrawn(view):
            if cents := drawn_of(view.prizes, line):
                yield f"Draw for the {view.money(cents)} from “{line.name}”."


def notes(view: EventView) -> Iterator[str]:
    box = cash_box(view)
    if not view.ended:
        yield "The event has not ended, so the prizes are as things stand."
    if view.prizes.has_fee and not keeps_marks(view):
        yield "Nobody is marked as paid, so everyone counts as having paid."
    if box.owed:
        by = counted(len(owing(view)), "player")
        yield f"{view.money(box.owed)} is still owed, by {by}, and is not counted."
    held = view.money(box.in_the_box)
    agrees = " It was counted, and it does." if view.cash_book.counted == box.in_the_box else ""
    yield f"With the prizes and costs paid, the box should hold {held}.{agrees}"
