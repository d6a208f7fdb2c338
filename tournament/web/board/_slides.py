"""What the board pages through, chosen and ordered for the moment of the evening."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from statistics import median

from engine.movements.bracket import Column, Section
from tournament.queries.seating.places import Place
from tournament.queries.view import EventView, RoundView, per_revision
from tournament.reports.event.name_lists import alphabetical
from tournament.reports.event.round_status import present_place, round_status
from tournament.reports.standings import knockout_bracket, results, shows_standings
from tournament.reports.standings.prize_lines import drawn_line, prize_lines
from tournament.web.board._widths import width_in_ems

_LINES = 10
_WIDEST_FOR_TWO_COLUMNS = 16
_PRIZES = 8
_TABLES = 20
_MATCHES = 4
_COLUMNS = 3
_LEADERS = 40
"""Until the end, the rest of a large room looks on its phones."""


@dataclass(frozen=True)
class Slide:
    kind: str
    """The macro that draws it."""
    title: str = ""
    items: Sequence[object] = ()
    seconds: int = 10
    part: int = 1
    parts: int = 1

    @property
    def key(self) -> str:
        return f"{self.kind}-{self.part}"


def slides(view: EventView, *, bell_has_rung: bool, timed: bool) -> list[Slide]:
    """The first is what matters most just now."""
    lead = [Slide("bell")] if bell_has_rung else []
    clock = [Slide("timer")] if timed else []
    found = _slides(view)
    seats = sum(slide.kind == "seats" for slide in found)
    return [*lead, *found[:seats], *clock, *found[seats:]]


@per_revision
def _slides(view: EventView) -> tuple[Slide, ...]:
    phase = round_status(view).phase
    if phase in ("played", "ended") and view.standings_hidden:
        return (Slide("suspense", seconds=20), *_closing(view))
    if phase == "ended":
        return (*_results(view), *_standings(view), *_bracket(view), *_closing(view))
    return (*_seats(view), *_tables(view), *_bracket(view), *_standings(view), *_closing(view))


def _closing(view: EventView) -> Iterator[Slide]:
    draws = view.cash_book.draws
    if view.cash_book.showing_draw and draws and not draws[-1].unclaimed:
        # Each draw is a slide of its own, so that the board can tell a new one.
        yield Slide("draw", items=[drawn_line(view, draws[-1])], seconds=45, part=len(draws))
    if view.announcement:
        yield Slide("announcement", seconds=10 + len(view.announcement) // 25)
    yield from _paged(Slide("sponsors", "With thanks to"), view.sponsors, _PRIZES)
    yield Slide("phones")


def _paged(slide: Slide, items: Sequence[object], size: int) -> Iterator[Slide]:
    """As few pages as will do, evenly filled."""
    parts = ceil(len(items) / size)
    for index in range(parts):
        share = items[ceil(index * len(items) / parts) : ceil((index + 1) * len(items) / parts)]
        yield replace(slide, items=share, part=index + 1, parts=parts)


def _lines_on_a_page(view: EventView, names_on_a_line: int = 1) -> int:
    """Two columns, unless that would make most names too small to read."""
    typical = median(map(width_in_ems, view.names.values())) * names_on_a_line
    return _LINES if typical > _WIDEST_FOR_TWO_COLUMNS else 2 * _LINES


def _seats(view: EventView) -> Iterator[Slide]:
    if not view.stage.movement.draws_seats:
        if not view.tallies:
            yield Slide("seat_yourself")
        return
    present = round_status(view)
    round_ = present.round
    if round_ and present.playing and round_.stage.movement.by_results:
        title = "Where to be now"
        places = [place for player in alphabetical(view) if (place := present_place(view, player))]
    else:
        if round_ and present.playing and any(game.done for game in round_.games.values()):
            round_ = view.next_round
        if round_ is None or not round_.games:
            return
        title = f"{'Seats for' if round_.started else 'Next: seats for'} round {round_.number}"
        places = _places_in(view, round_)
    teams = view.stage.teams
    partners = {player for team in teams for player in team[1:]}
    places = [place for place in places if place.player not in partners]  # a team has one line
    lines = _lines_on_a_page(view, len(teams[0]) if teams else 1)
    yield from _paged(Slide("seats", title, seconds=12), places, lines)


def _places_in(view: EventView, round_: RoundView) -> list[Place]:
    seated = round_.game_by_player
    out = set() if round_.stage.movement.sets_own_length else set(round_.out)
    players = (player for player in alphabetical(view) if player in seated or player in out)
    return [Place(round_, player, seated.get(player)) for player in players]


def _tables(view: EventView) -> Iterator[Slide]:
    games = sorted(round_status(view).playing, key=lambda game: game.table)
    return _paged(Slide("tables", "Still playing", seconds=8), games, _TABLES)


def _standings(view: EventView) -> Iterator[Slide]:
    knockout_only = view.stages[0].movement.sets_own_length and not view.ended
    if not shows_standings(view) or knockout_only:
        return iter(())
    entries = results(view).entries
    size = _lines_on_a_page(view, len(entries[-1][1].rows))
    if view.ended:
        return _paged(Slide("standings", "Final standings"), entries, size)
    title = "The leaders" if entries[_LEADERS:] else "Standings"
    return _paged(Slide("standings", title), entries[:_LEADERS], size)


def _results(view: EventView) -> Iterator[Slide]:
    if shows_standings(view):
        yield Slide("podium", items=results(view).podium, seconds=30)
        yield from _paged(Slide("prizes", "Prizes"), prize_lines(view), _PRIZES)


def _bracket(view: EventView) -> Iterator[Slide]:
    tree = None if view.standings_hidden else knockout_bracket(view)
    sections = tree.sections if tree else ()
    bands = [(section.title, columns) for section in sections for columns in _bands(section)]
    for part, (title, columns) in enumerate(bands, 1):
        heading = title if len(sections) > 1 else "The bracket"
        yield Slide("bracket", heading, columns, part=part, parts=len(bands))


def _bands(section: Section) -> Iterator[list[Column]]:
    """The next few rounds of a bracket, cut into bands that can be read from afar."""
    columns = section.columns
    while len(columns) > _COLUMNS and all(each.winner is not None for each in columns[0].matches):
        columns = columns[1:]
    bands = ceil(len(columns[0].matches) / _MATCHES)
    for band in range(bands):
        yield [_band_of(column, band, bands) for column in columns[:_COLUMNS]]


def _band_of(column: Column, band: int, bands: int) -> Column:
    size = len(column.matches)
    return replace(
        column, matches=column.matches[band * size // bands : ceil((band + 1) * size / bands)]
    )
