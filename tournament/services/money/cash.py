"""Named lines in and out, the sums carried over, and closing the box."""

from dataclasses import replace

from engine.prizes import CARRIED_POT, Line
from tournament.errors import NotFoundError, RefusedError
from tournament.queries.events import event_view
from tournament.reports.cash_box import cash_box
from tournament.services._editing import Edit, editing
from tournament.services.money.groups import groups_in


def save_line(event_id: str, line: Line, who: str, replacing: str = "") -> None:
    with editing(event_id, who) as edit:
        book = edit.view.cash_book
        old = _line(edit, replacing) if replacing else None
        lines = tuple(line if each is old else each for each in book.lines)
        if old is None:
            lines += (line,)
        draws = tuple(
            replace(draw, prize=line.name) if old and draw.prize == old.name else draw
            for draw in book.draws
        )
        way = "out" if line.spent else "in"
        edit.set_cash_book(lines=lines, draws=draws)
        edit.note(f"{line.name}: {edit.view.money(line.total)} {way}.")


def remove_line(event_id: str, name: str, who: str) -> None:
    with editing(event_id, who) as edit:
        line = _line(edit, name)
        lines = tuple(each for each in edit.view.cash_book.lines if each is not line)
        edit.set_cash_book(lines=lines)
        edit.note(f"Removed the line “{line.name}”, of {edit.view.money(line.total)}.")


def count_on(event_id: str, name: str, who: str, step: int = 1) -> None:
    """One more fine, say, or one fewer."""
    with editing(event_id, who) as edit:
        old = _line(edit, name)
        if old.count is None or old.count + step < 0:
            raise RefusedError("not_counted", f"“{old.name}” has no count to change that way.")
        new = replace(old, count=old.count + step)
        lines = tuple(new if each is old else each for each in edit.view.cash_book.lines)
        edit.set_cash_book(lines=lines)
        edit.note(f"{new.name}: {new.count} at {edit.view.money(new.cents)}.")


def _line(edit: Edit, name: str) -> Line:
    if line := edit.view.cash_book.line(name):
        return line
    raise NotFoundError("no_such_line", "That line has been renamed or removed.")


def bring_over(event_id: str, earlier_id: str, who: str) -> None:
    """Take in what the earlier event keeps for next time. Doing it again adds nothing twice."""
    with editing(event_id, who) as edit:
        earlier = event_view(earlier_id)
        book, carried = edit.view.cash_book, cash_box(earlier).carried
        lines = {line.name.casefold(): replace(line, brought_in=0) for line in book.lines}
        for name, cents in carried.items():
            line = lines.get(name.casefold()) or _fresh(earlier.cash_book.line(name) or Line(name))
            lines[name.casefold()] = replace(line, brought_in=cents)
        edit.set_cash_book(lines=tuple(lines.values()), follows=earlier_id)
        edit.note(f"Brought {edit.view.money(sum(carried.values()))} over from “{earlier.name}”.")


def follow_on(event_id: str, earlier_id: str, who: str) -> None:
    """Start a new event's book on the pattern of an earlier one: its lines and its groups."""
    with editing(event_id, who) as edit:
        earlier = event_view(earlier_id)
        book, groups = earlier.cash_book, groups_in(edit.view, earlier)
        lines = tuple(_fresh(line) for line in book.lines if line.name != CARRIED_POT)
        edit.set_cash_book(
            lines=lines, groups=groups, carries_pot=book.carries_pot, follows=earlier_id
        )


def _fresh(line: Line) -> Line:
    """A standing cost stays as it is, and anything else starts from nothing."""
    if line.count is not None:
        return replace(line, count=0, brought_in=0)
    return line if line.spent else replace(line, cents=0, brought_in=0)


def close_box(event_id: str, who: str, *, counted: int | None, carries_pot: bool) -> None:
    with editing(event_id, who) as edit:
        if carries_pot != edit.view.cash_book.carries_pot:
            where = "is kept for next time" if carries_pot else "goes to the cause"
            edit.note(f"What is left in the pot {where}.")
        if counted is not None:
            edit.note(f"Counted {edit.view.money(counted)} in the cash box.")
        edit.set_cash_book(counted=counted, carries_pot=carries_pot)
