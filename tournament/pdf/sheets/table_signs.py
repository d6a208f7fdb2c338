"""The sign on each table, folded into a tent: how to move and score in front, the rules behind."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from engine.layout import FOUR, Layout, seat_label
from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box
from tournament.pdf.layout.page import Job, Page, draw_byline, joined
from tournament.pdf.layout.pen import FELT, SOFT, Pen, Type
from tournament.pdf.sheet import Handout, Sheet
from tournament.pdf.sheets._words import seat_mark, thanks
from tournament.pdf.sheets.house_rules import draw_rules, fitted_rules, rule_height
from tournament.reports.paper import Round, Station, seated_at

_SIDE, _FOLD, _FOOT = 32, 18, 22
_HEADING = 26
_LEAST_NUMBER = 46
_SMALLEST_RULES = 9
_MOST_MOVES = 11
_LOOK_AT_CARD = "Your own card shows your table and seat for each round."
_MORE_RULES = "The rest are on the House rules sheet."
_HOW_TO_SCORE = {
    "phones": "Write each hand on the scorecard, and take it to the desk after the game.",
    "table_cards": "Write both sides’ points on the table card, and initial it. "
    "The card stays at this table.",
    "own_cards": "Write your side’s points on your own card, and have an opponent "
    "initial it. Hand it in at the end.",
}

# After which round, and where each seat goes.
_Move = tuple[str, dict[str, str]]


def _pages(job: Job) -> list[Page]:
    return [
        Page(job.page_box(), partial(_draw, job, station))
        for station in job.evening.stations
        if job.wants_table(station.number)
    ]


def _draw(job: Job, station: Station, pen: Pen, page: Box) -> None:
    behind, front = page.rows(2)
    hint = page.centered(50, 10)
    pen.dashes(_SIDE, front.y, hint.x, front.y)
    pen.dashes(hint.right, front.y, page.width - _SIDE, front.y)
    pen.text(hint, "Fold here", Type(8, align="center", color=SOFT))
    _draw_front(job, pen, _face(job, pen, front, facing_first_seat=False), station)
    with pen.upside_down(behind):
        _draw_behind(job, pen, _face(job, pen, behind, facing_first_seat=True), station)


def _face(job: Job, pen: Pen, half: Box, *, facing_first_seat: bool) -> Box:
    """Draws what both faces have at the foot, and returns the room above it."""
    inside = half.inset(_SIDE).cut_top(_FOLD)[1].cut_bottom(_FOOT)[1]
    byline, rest = inside.cut_bottom(14, 2)
    draw_byline(job, pen, byline, 9, job.evening.occasion)
    strip, rest = rest.cut_bottom(28, 6)
    pen.fill(strip)
    left, facing, right = _seat_marks(job.evening.layout, facing_first_seat)
    cells = strip.inset(8).columns((1, 2, 1))
    pen.text(cells[0], left and f"◀ {left}", Type(18, Face.BOLD))
    pen.text(cells[1], f"{facing} sits on this side", Type(18, Face.BOLD, "center"))
    pen.text(cells[2], right and f"{right} ▶", Type(18, Face.BOLD, "right"))
    return rest


def _seat_marks(layout: Layout, first: bool) -> list[str]:
    """The seats to the reader's left, the reader's own and to the right. Play goes to the left."""
    around = FOUR.seats if set(layout.seats) <= set(FOUR.seats) else layout.seats
    at = 0 if first else len(around) // 2
    seats = around[at + 1], around[at], around[at - 1]
    return [seat_label(seat) if seat in layout.seats else "" for seat in seats]


def _draw_front(job: Job, pen: Pen, box: Box, station: Station) -> None:
    if sponsors := thanks(job.evening):
        line, box = box.cut_bottom(20 if len(sponsors) < 100 else 36, 4)
        pen.text(line, sponsors, Type(13, align="center", color=FELT, prose=True))
    scanned = bool(station.url) and job.evening.on_phones
    number, box = box.cut_left(140 if scanned else 190, 16)
    _draw_number(pen, number, station)
    if scanned:
        scan, box = box.cut_right(140, 14)
        _draw_code(job, pen, scan.cut_top(min(scan.height, 225))[0], station)
    else:
        below, box = box.cut_bottom(_HEADING + 66, 6)
        words = _HOW_TO_SCORE[job.evening.scored_on]
        pen.text(_section(pen, below, "Keeping score"), words, Type(17, prose=True))
    listed = job.evening.on_phones and job.evening.seats_known and not station.moving
    moves = _moves(job, station.number) if listed else []
    box = _section(pen, box, "Where to go next")
    if moves:
        _draw_moves(pen, box.cut_top(min(box.height, 30 * (len(moves) + 1)))[0], moves)
    else:
        pen.text(box, station.moving or _LOOK_AT_CARD, Type(22, Face.BOLD, prose=True))


def _draw_behind(job: Job, pen: Pen, box: Box, station: Station) -> None:
    rules = [*job.evening.own_rules, *job.evening.house_rules, *station.short_table_rules]
    if rules:
        room = box.cut_top(_LEAST_NUMBER + _HEADING)[1]
        size, (shown, *left_out) = fitted_rules(rules, room, 14 * job.scale, _SMALLEST_RULES)
        height = sum(rule_height(rule, size, box.width) for rule in shown)
        below, box = box.cut_bottom(_HEADING + min(height, room.height))
        below = _section(pen, below, "House rules", _MORE_RULES if left_out else "")
        pen.stamp(tuple(shown), below, partial(draw_rules, shown, size, pen))
    words = joined(f"Table {station.number}", station.name)
    pen.text(box, words, Type(56 if station.name else 110, Face.SERIF, "center"))


def _draw_number(pen: Pen, box: Box, station: Station) -> None:
    word, rest = box.cut_top(44)
    pen.text(word, "Table", Type(34, Face.SERIF, "center", FELT))
    name, number = rest.cut_bottom(64 if station.name else 0)
    # Figures have no tails or accents, so they may use more of the line's height.
    tall = number.inset(0, -number.height * 0.1)
    size = min(220, box.width * 1.4 / len(str(station.number)))
    pen.text(tall, str(station.number), Type(size, Face.SERIF, "center"))
    pen.text(name, station.name, Type(24, Face.SERIF, "center", FELT))


def _draw_code(job: Job, pen: Pen, box: Box, station: Station) -> None:
    above, rest = box.cut_top(22)
    pen.text(above, "Scan to keep score", Type(15, Face.BOLD, "center", FELT))
    code, rest = rest.cut_bottom(32)
    hint, square = rest.cut_bottom(28)
    pen.qr(square, station.url)
    address = job.evening.join_url.removeprefix("http://")
    for row, words in zip(hint.rows(2), (f"or go to {address}", "and type"), strict=True):
        pen.text(row, words if address else "", Type(11.5, align="center", color=SOFT))
    pen.text(code, station.code, Type(26, Face.BOLD, "center"))


def _section(pen: Pen, box: Box, title: str, note: str = "") -> Box:
    heading, rest = box.cut_top(_HEADING - 4, 4)
    pen.text(heading, title, Type(16, Face.SERIF, color=FELT))
    pen.text(heading, note, Type(11, Face.BOLD, "right"))
    pen.underline(heading, 1, FELT)
    return rest


def _moves(job: Job, table: int) -> list[_Move]:
    """Empty if there are too many to list."""
    rounds = job.evening.rounds
    moves = [
        (f"Round {now.number}", _destinations(now, then, table))
        for now, then in pairwise(rounds)
        if table in now.tables and then.seating.complete and then.seating.tables
    ]
    if len(moves) == len(rounds) - 1 > 1 and all(move[1] == moves[0][1] for move in moves):
        return [("Each round", moves[0][1])]
    return moves if len(moves) <= _MOST_MOVES else []


def _destinations(now: Round, then: Round, number: int) -> dict[str, str]:
    destinations = {}
    for seat, player in seated_at(now.tables[number]).items():
        if place := then.places.get(player):
            same = place.table.number == number and place.seat == seat
            destinations[seat] = "Stay" if same else seat_mark(place.table.number, place.seat)
        else:
            destinations[seat] = "Sit out" if player in then.out else "–"
    return destinations


def _draw_moves(pen: Pen, box: Box, moves: Sequence[_Move]) -> None:
    seats = list(dict.fromkeys(seat for _, destinations in moves for seat in destinations))
    weights = (1.4, *[1] * len(seats))
    lines = [("After", {seat: seat_label(seat) for seat in seats}), *moves]
    for index, (row, (after, places)) in enumerate(zip(box.rows(len(lines)), lines, strict=True)):
        if index % 2:
            pen.fill(row)
        first, *cells = row.columns(weights)
        pen.text(first.inset(2), after, Type(12, Face.BOLD, color=FELT))
        type_ = Type(14, align="center") if index else Type(12, Face.BOLD, "center", FELT)
        for seat, cell in zip(seats, cells, strict=True):
            pen.text(cell.inset(2), places.get(seat, "–"), type_)


TABLE_SIGNS = Sheet(
    "table-signs",
    "Table signs",
    "Fold each into a tent: the number, the seats, how to move and score, and the rules.",
    _pages,
    cost=lambda job: job.evening.seats,
    in_pack=lambda evening: True,
    handout=Handout.SIGNS | Handout.CODES,
)
