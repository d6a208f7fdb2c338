"""A table's card for one round: a row for each hand, filled in as far as play has gone."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from engine.layout import Layout, seat_label
from engine.seating import Table
from tournament.pdf.layout.cards import card_pages, densest
from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import Job, Page, joined
from tournament.pdf.layout.pen import FELT, SOFT, Pen, Type
from tournament.pdf.sheet import Handout, Section, Sheet
from tournament.pdf.sheets._words import number_on_paper, short_side
from tournament.reports.paper import Data, HandLine, Round, Score, Station, seated_at

_TITLE = 22
_SUBTITLE = 13
_NAME_ROW = 16.5
_QR = 70
_HEADING_ROW = 16
_LEAST_ROW = 17
_TALLEST_ROW = 30
_CLOSING_ROWS = ("Total", "Loners made", "Initials")

# A hand's number and its dealer's seat.
_Row = tuple[str, str]


@dataclass(frozen=True, slots=True)
class _Card:
    round: Round
    table: Table
    station: Station | None
    score: Score
    rows: tuple[_Row, ...]
    first: int
    """How many rows are on this game's earlier cards."""
    last: bool


def _pages(job: Job) -> list[Page]:
    games = [
        (round_, table, round_.scores.get(number, Score()))
        for round_ in job.rounds
        for number, table in round_.tables.items()
        if job.wants_table(number)
    ]
    row = _LEAST_ROW * job.scale
    fixed = (_head_height(job.evening.layout) + _HEADING_ROW) * job.scale
    fixed += row * len(_CLOSING_ROWS)
    most = max((max(r.hands, len(score.hands)) for r, _, score in games), default=0)
    grid = densest(job, fixed + row * most)
    per_card = int((grid.card(job).height - fixed) / row)
    stations = {station.number: station for station in job.evening.stations}
    cards = []
    for round_, table, score in games:
        rows, station = _rows(round_, table.layout, score), stations.get(table.number)
        for first in range(0, len(rows), per_card):
            end = first + per_card
            card = _Card(round_, table, station, score, rows[first:end], first, end >= len(rows))
            cards.append(partial(_draw, job, card))
    return card_pages(job, grid, cards)


def _head_height(layout: Layout) -> float:
    return _TITLE + _SUBTITLE + _NAME_ROW * max(len(layout.seats), 4) + 4


def _rows(round_: Round, layout: Layout, score: Score) -> tuple[_Row, ...]:
    dealer = round_.first_dealer if round_.first_dealer in layout.seats else layout.seats[0]
    rows, counted = [], 0
    for hand in score.hands:
        counted += hand.counted
        rows.append((str(counted) if hand.counted else "–", hand.dealer))
    dealer = score.next_dealer or dealer
    if not (score.hands and score.totals):
        for number in range(counted + 1, max(round_.hands, 1) + 1):
            rows.append((str(number), dealer))
            dealer = layout.left_of(dealer)
    if round_.first_dealer is None:
        return tuple((number, "") for number, _ in rows)
    return tuple(rows)


def _weights(layout: Layout) -> tuple[float, ...]:
    sides = len(layout.sides)
    side = 18 if sides == 2 else 12.5
    return (10, 16, 74 - side * sides, *[side] * sides)


def _draw(job: Job, card: _Card, pen: Pen, box: Box) -> None:
    layout = card.table.layout
    head, grid = box.cut_top(_head_height(layout) * job.scale)
    if (station := card.station) and station.url:
        corner, head = head.cut_right(_QR * job.scale, 4)
        pen.stamp(("station", station.number), corner, partial(_draw_station, job, pen, station))
    _draw_head(job, pen, head, card)
    row_count = len(card.rows) + len(_CLOSING_ROWS)
    most = (_HEADING_ROW + _TALLEST_ROW * row_count) * job.scale
    grid = grid.cut_top(min(grid.height, most))[0]
    key = ("scorecard", layout.name, card.rows)
    pen.stamp(key, grid, partial(_draw_grid, job, pen, layout, card.rows))
    if card.table.number in card.round.scores:
        _fill_in(job, pen, grid.cut_top(_HEADING_ROW * job.scale)[1].rows(row_count), card)


def _draw_station(job: Job, pen: Pen, station: Station, box: Box) -> None:
    code, rest = box.cut_top(box.width)
    pen.qr(code, station.url)
    typed, rest = rest.cut_top(14 * job.scale)
    pen.text(typed, station.code, Type(10.5 * job.scale, Face.BOLD, "center"))
    hint = Type(7.5 * job.scale, align="center", color=SOFT)
    pen.text(rest.cut_top(10 * job.scale)[0], "Scan to keep score", hint)


def _draw_head(job: Job, pen: Pen, box: Box, card: _Card) -> None:
    scale, table = job.scale, card.table
    title, box = box.cut_top(_TITLE * scale)
    words = f"Round {card.round.number} · Table {table.number}"
    pen.text(title, words, Type(17 * scale, Face.SERIF, color=FELT))
    subtitle, box = box.cut_top(_SUBTITLE * scale)
    note = "Continued" if card.first else card.score.note or card.round.ending
    pen.text(subtitle, joined(table.label, note), Type(9 * scale, color=SOFT))
    layout = table.layout
    players = seated_at(table)
    seat_type, number_type = Type(9 * scale, color=SOFT), Type(11 * scale, Face.BOLD, "right")
    for seat in "".join(layout.sides):
        row, box = box.cut_top(_NAME_ROW * scale)
        label, rest = row.cut_left(27 * scale)
        pen.text(label, seat_label(seat), seat_type)
        if seat in players:
            number, rest = rest.cut_left(22 * scale, 5)
            pen.text(number, number_on_paper(card.round, players[seat]), number_type)
        if name := job.evening.names.get(players.get(seat, 0)):
            pen.text(rest, name, Type(12 * scale))
        else:
            pen.underline(rest.inset(0, 1))


def _draw_grid(job: Job, pen: Pen, layout: Layout, hands: Sequence[_Row], box: Box) -> None:
    scale, weights = job.scale, _weights(layout)
    heading, body = box.cut_top(_HEADING_ROW * scale)
    *rows, total, loners, initials = body.rows(len(hands) + len(_CLOSING_ROWS))
    cells = heading.columns(weights)
    pen.fill(Box(body.x, body.y, cells[1].right - body.x, total.y - body.y))
    headings = ("Hand", "Dealer", "Who called", *map(short_side, layout.sides))
    for index, (cell, text) in enumerate(zip(cells, headings, strict=True)):
        size = 10.5 if index > 2 and len(layout.sides) == 2 else 8.5
        pen.text(cell.inset(1), text, Type(size * scale, Face.BOLD, "center", FELT))
        pen.line(cell.x, body.y, cell.x, body.bottom if index > 2 else total.y)
    pen.line(body.right, body.y, body.right, body.bottom)
    for (number, dealer), row in zip(hands, rows, strict=True):
        first, second, *_ = row.columns(weights)
        pen.text(first, number, Type(11 * scale, Face.BOLD, "center"))
        pen.text(second.inset(2), dealer and seat_label(dealer), Type(10.5 * scale, align="center"))
        pen.underline(row)
    pen.underline(heading, 1, FELT)
    for row, words in zip((total, loners, initials), _CLOSING_ROWS, strict=True):
        label, sides = row.cut_left(cells[3].x - box.x)
        face, size = (Face.SERIF, 12) if row is total else (Face.PLAIN, 10)
        pen.text(label.inset(6), words, Type(size * scale, face, "right", FELT))
        pen.underline(sides)
    for seat, cell in _seat_cells(layout, loners):
        pen.line(cell.x, cell.y, cell.x, cell.bottom)
        corner = Box(cell.x + 1.5, cell.y + 0.5, 6 * scale, 8 * scale)
        pen.text(corner, seat, Type(6.5 * scale, color=SOFT))
    for cell in total.columns(weights)[3:]:
        pen.frame(cell, 1.5, FELT)


def _fill_in(job: Job, pen: Pen, rows: Sequence[Box], card: _Card) -> None:
    layout, score = card.table.layout, card.score
    *hand_rows, total, loners, _ = rows
    for hand, row in zip(score.hands[card.first :], hand_rows, strict=False):
        _draw_hand(job, pen, row, layout, hand)
    if not card.last:
        return
    figure = Type(14 * job.scale, Face.BOLD, "center")
    for side, cell in zip(layout.sides, total.columns(_weights(layout))[3:], strict=True):
        pen.text(cell.inset(2), score.totals.get(side, ""), figure)
    for seat, cell in _seat_cells(layout, loners):
        if count := score.loners.get(seat):
            room = cell.cut_left(7 * job.scale)[1]
            pen.text(room, str(count), Type(11 * job.scale, align="center"))


def _draw_hand(job: Job, pen: Pen, row: Box, layout: Layout, hand: HandLine) -> None:
    _, _, story, *sides = row.columns(_weights(layout))
    pen.text(story.inset(3), hand.story, Type(9 * job.scale))
    for side, cell in zip(layout.sides, sides, strict=True):
        figure = Type(12 * job.scale, align="center")
        pen.text(cell.inset(2), hand.points.get(side, ""), figure)


def _seat_cells(layout: Layout, row: Box) -> list[tuple[str, Box]]:
    """Each side's cell of a row, divided among its seats."""
    cells: list[tuple[str, Box]] = []
    for side, cell in zip(layout.sides, row.columns(_weights(layout))[3:], strict=True):
        cells += zip(side, cell.columns([1] * len(side)), strict=True)
    return cells


SCORECARDS = Sheet(
    "scorecards",
    "Scorecards",
    "One for each game, with any hands already entered.",
    _pages,
    Section.DURING,
    data=Data.SCORES,
    cost=lambda job: len(job.evening.players) * len(job.rounds),
    choices=("round", "blank"),
    in_pack=lambda evening: evening.on_phones and not evening.range_cards,
    handout=Handout.CODES,
)
