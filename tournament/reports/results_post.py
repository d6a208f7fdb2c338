"""An event's results in the words of a picture to post. It holds nothing private."""

from tournament._dates import long_date
from tournament.queries.club.print_settings import club_name
from tournament.queries.view import EventView
from tournament.reports.cash_box import cash_box
from tournament.reports.post import Post
from tournament.reports.standings import entry_name, results
from tournament.reports.standings.figures import figures
from tournament.reports.standings.prize_lines import prize_lines


def results_post(view: EventView) -> Post:
    found = results(view)
    lines = found.lines if found.scored else []
    headings = [figure.heading for _, line in lines[:1] for figure in figures(view, line)]
    rows = [
        (
            f"{'T-' if place.tied else ''}{place.rank}",
            entry_name(view, line),
            *(str(figure.value) for figure in figures(view, line)),
        )
        for place, line in lines
    ]
    prizes = [
        (line.title, ", ".join(filter(None, (line.winner, line.worth))))
        for line in (prize_lines(view) if view.ended else ())
        if line.worth or not line.for_a_place
    ]
    subtitle = f"{'Final results' if view.ended else 'Standings so far'}, {long_date(view.held_on)}"
    footer = _thanks(view) or club_name(view.owner_id)
    return Post(view.name, subtitle, ("Place", "Name", *headings), rows, footer, prizes)


def _thanks(view: EventView) -> str:
    """Only a fundraiser says what it raised."""
    gifts = any(line.fund == "cause" and not line.spent for line in view.cash_book.lines)
    raised = cash_box(view).raised if view.ended and (gifts or view.prizes.house_percent) else 0
    return f"We raised {view.money(raised)}. Thank you!" if raised else ""
