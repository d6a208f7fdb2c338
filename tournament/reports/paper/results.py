"""Standings, prizes and certificates in the words that are printed."""

from engine import prizes
from engine.standings import Entry, Place
from engine.standings.results import display_points
from tournament.queries.view import EventView
from tournament.reports.paper import Award, Standing
from tournament.reports.standings import entry_name, results
from tournament.reports.standings.figures import figure_in_words
from tournament.reports.standings.prize_lines import prize_lines, title_of

_HONORS = [prizes.Prize(0)] * 3


def standing_lines(view: EventView) -> tuple[Standing, ...]:
    by_wins = view.scoring.rank_by == "wins"
    return tuple(
        Standing(
            place.rank,
            place.tied,
            _number(view, line),
            str(display_points(line.points)),
            str(display_points(line.figure) if by_wins else line.wins),
            str(line.loners),
            _note(view, place, line),
            entry_name(view, line) if line.one_line else view.names[line.players[0]],
        )
        for place, line in results(view).lines
    )


def awards(view: EventView) -> tuple[Award, ...]:
    return tuple(
        Award(line.title, line.winner, line.note, line.worth) for line in prize_lines(view)
    )


def certificates(view: EventView) -> tuple[Award, ...]:
    """One for each winner but last place, and for the first three where no place has a prize."""
    found = results(view)
    honors = () if view.prizes.places else prizes.place_awards(_HONORS, found.places)
    lowest = {prize.label for prize in view.prizes.group_prizes if prize.lowest}
    return tuple(
        Award(
            title_of(award),
            view.names[player],
            figure_in_words(view, found.line_of[player]) if award.prize == "place" else award.note,
        )
        for award in (*honors, *found.payout.awards)
        if award.prize != "booby" and award.label not in lowest
        for player in award.players
    )


def _number(view: EventView, line: Entry) -> int:
    """0 for someone who never found a partner."""
    player = line.players[0]
    return view.team_of[player].number if line.one_line else view.card_numbers.get(player, 0)


def _note(view: EventView, place: Place, line: Entry) -> str:
    """The sheet has no column for an average."""
    average = figure_in_words(view, line) if view.scoring.rank_by == "average" else ""
    return "; ".join(filter(None, (average, place.note)))
