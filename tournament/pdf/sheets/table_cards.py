"""One sheet for a table's whole night: a row for each side in each round."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from engine.seating import Table
from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box, even_parts
from tournament.pdf.layout.page import Job, Page, headed_pages, joined
from tournament.pdf.layout.pen import FELT, SOFT, Pen, Type
from tournament.pdf.sheet import Section, Sheet
from tournament.pdf.sheets._words import number_on_paper
from tournament.reports.paper import Data, Round, Score, Station, seated_at

_HEADINGS = ("Round", "Number and name", "Loners", "Points, hand by hand", "Total", "Initials")
_WEIGHTS = (36, 150, 38, 220, 50, 46)
_HEADING_ROW = 18
_LEAST_LINE, _TALLEST_LINE = 12, 24
_MOST_RULED_HANDS = 12


class _Game(NamedTuple):
    round: Round
    table: Table
    score: Score


def _pages(job: Job) -> list[Page]:
    room = job.body_box().height - _HEADING_ROW
    most = int(room / (_LEAST_LINE * job.scale * len(job.evening.layout.seats)))
    pages = []
    for station in job.evening.stations:
        if job.wants_table(station.number):
            parts = even_parts(_games(job, station), most)
            title = joined(f"Table {station.number}", station.name)
            pages += headed_pages(job, title, [partial(_draw, job, games) for games in parts])
    return pages


def _games(job: Job, station: Station) -> list[_Game]:
    number, evening = station.number, job.evening
    if evening.range_cards:
        return [_Game(round_, Table(number, ()), Score()) for round_ in evening.rounds]
    return [
        _Game(round_, round_.tables[number], round_.scores.get(number, Score()))
        for round_ in evening.rounds
        if number in round_.tables
    ]


def _draw(job: Job, games: Sequence[_Game], pen: Pen, box: Box) -> None:
    heading, box = box.cut_top(_HEADING_ROW)
    for cell, words in zip(heading.columns(_WEIGHTS), _HEADINGS, strict=True):
        pen.text(cell.inset(1), words, Type(11, Face.BOLD, "center", FELT))
    lines = sum(len(game.table.layout.seats) for game in games)
    line = min(box.height / lines, _TALLEST_LINE * job.scale)
    for game in games:
        layout = game.table.layout
        block, box = box.cut_top(line * len(layout.seats))
        number = block.columns(_WEIGHTS)[0]
        pen.fill(number)
        pen.text(number, str(game.round.number), Type(20, Face.SERIF, "center", FELT))
        for side, row in zip(layout.sides, block.rows(len(layout.sides)), strict=True):
            _draw_side(job, pen, row, game, side)
        pen.frame(block, 1.5, FELT)


def _draw_side(job: Job, pen: Pen, row: Box, game: _Game, side: str) -> None:
    _, names, loners, hands, total, initials = row.columns(_WEIGHTS)
    score, players = game.score, seated_at(game.table)
    figure = Type(14 * job.scale, align="center")
    for seat, line, cell in zip(side, names.rows(len(side)), loners.rows(len(side)), strict=True):
        label, number, name = line.inset(3).columns((12, 24, 112), 2)
        pen.text(label, seat, Type(11, color=SOFT))
        if player := players.get(seat):
            if player in game.round.team_of:
                number = number._replace(y=row.y, height=row.height)
            if seat == side[0] or player not in game.round.team_of:
                pen.text(number, number_on_paper(game.round, player), Type(13, Face.BOLD, "center"))
            pen.text(name, job.evening.names.get(player, ""), Type(13 * job.scale))
        else:
            pen.underline(line)
        pen.frame(cell)
        pen.text(cell, str(score.loners.get(seat) or ""), figure)
    played = [hand.points.get(side, "") for hand in score.hands if hand.counted]
    boxes = max(game.round.hands, len(played))
    if boxes <= _MOST_RULED_HANDS:
        for index, cell in enumerate(hands.columns([1] * boxes)):
            pen.frame(cell)
            pen.text(cell, played[index] if index < len(played) else "", figure)
    else:
        pen.text(hands.inset(4), " ".join(filter(None, played)), Type(figure.size))
    pen.text(total, score.totals.get(side, ""), Type(18, Face.BOLD, "center"))
    for cell in (names, hands, initials):
        pen.frame(cell)
    pen.frame(total, 1.2, FELT)


TABLE_CARDS = Sheet(
    "table-cards",
    "Table cards",
    "One sheet for each table’s whole night.",
    _pages,
    Section.DURING,
    data=Data.SCORES,
    cost=lambda job: job.evening.seats,
    choices=("blank",),
    in_pack=lambda evening: evening.scored_on == "table_cards",
)
