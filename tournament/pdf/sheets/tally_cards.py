"""The card that each player or team carries: where to sit each round, and boxes for the points."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from tournament.pdf.layout.cards import card_pages, densest
from tournament.pdf.layout.fonts import Face
from tournament.pdf.layout.geometry import Box, even_parts
from tournament.pdf.layout.page import Job, Page
from tournament.pdf.layout.pen import SOFT, Pen, Type
from tournament.pdf.sheet import Handout, Sheet
from tournament.pdf.sheets._own_card import HEAD, HEADING_ROW, CardGrid, CardRow, Field, draw_head
from tournament.pdf.sheets._range_cards import range_pages
from tournament.pdf.sheets._words import seat_or_side
from tournament.reports.paper import Data, Entrant, Place, Round

_LEAST_ROW = 21
_LINES_PER_QR_CODE = 6


def _pages(job: Job) -> list[Page]:
    evening, wanted = job.evening, job.options.players
    entrants = [e for e in evening.entrants if wanted is None or wanted.intersection(e.players)]
    if evening.range_cards:
        return range_pages(job, entrants)
    rounds = [r for r in evening.entrant_rounds if r.tables or not r.seating.complete]
    row, fixed = _LEAST_ROW * job.scale, (HEAD + HEADING_ROW + _LEAST_ROW) * job.scale
    grid = densest(job, fixed + row * len(rounds))
    parts = even_parts(rounds, int((grid.card(job).height - fixed) / row))
    setter = _Setter(job)
    cards = [
        partial(setter.draw, entrant, part, part is parts[-1])
        for entrant in entrants
        for part in parts
    ]
    return card_pages(job, grid, cards)


class _Setter:
    def __init__(self, job: Job) -> None:
        self._job, self._evening = job, job.evening
        self._strong = Type(18 * job.scale, Face.BOLD, "center")
        self._plain = Type(15 * job.scale, align="center")
        self._name = Type(13 * job.scale)
        counts = Counter(job.evening.names.values())
        self._shared_names = {name for name, count in counts.items() if name and count > 1}
        other = "Against" if job.evening.teams else "Partner"
        self._fields: tuple[Field, ...] = (
            (Field("Table", 32), Field(other, 84))
            if job.evening.seats_itself
            else (Field("Table", 28), Field("Seat", 24), Field(other, 70))
        )

    def draw(
        self, entrant: Entrant, rounds: Sequence[Round], last: bool, pen: Pen, box: Box
    ) -> None:
        numbers = tuple(round_.number for round_ in rounds)
        grid = CardGrid(numbers, self._fields, "Final total" if last else "Carry forward")
        *rows, closing = grid.draw(self._job, pen, draw_head(self._job, pen, box, entrant))
        total = ""
        for round_, row in zip(rounds, rows, strict=True):
            if not self._evening.seats_itself:
                self._seat(pen, row.seats, round_, entrant.players[0])
            total = self._score(pen, row, round_, entrant)
        pen.text(closing.points, total, self._strong)

    def _score(self, pen: Pen, row: CardRow, round_: Round, entrant: Entrant) -> str:
        """Returns the total so far, if this round is over."""
        tally = round_.tallies.get(entrant.number)
        final = tally if tally and tally.final else None
        # A player's own total leaves out an average for sitting out, which the desk's includes.
        by_the_desk = final if self._evening.scored_on != "own_cards" else None
        if entrant.players[0] in round_.out and not by_the_desk:
            pen.text(row.points, self._evening.sit_out, self._plain)
        elif final:
            pen.text(row.points, final.points, self._plain)
            pen.text(row.loners, final.loners, self._plain)
        return by_the_desk.total if by_the_desk else ""

    def _seat(self, pen: Pen, cells: Sequence[Box], round_: Round, player: int) -> None:
        table, seat, other = cells
        if place := round_.places.get(player):
            pen.text(table, str(place.table.number), self._strong)
            pen.text(seat, seat_or_side(self._evening, place), self._plain)
            pen.text(other, self._other(round_, place), self._name)
        elif player in round_.out or round_.seating.complete:
            pen.text(table, "–", self._plain)
            words = "Sit out" if player in round_.out else "Not playing"
            pen.text(other, words, Type(self._name.size, Face.BOLD, color=SOFT))

    def _other(self, round_: Round, place: Place) -> str:
        if self._evening.teams and (team := round_.team_of.get(place.opponent)):
            # A pair's two names are too long for the column.
            return f"{team.name} ({team.number})" if team.members else f"Team {team.number}"
        return " & ".join(map(self._partner, place.partners)) or "On your own"

    def _partner(self, number: int) -> str:
        label = self._evening.names.get(number) or f"No. {number}"
        return f"{label} ({number})" if label in self._shared_names else label


def _cost(job: Job) -> int:
    cards = len(job.options.players or job.evening.players)
    return cards * (len(job.evening.rounds) + (_LINES_PER_QR_CODE if job.options.player_qr else 0))


TALLY_CARDS = Sheet(
    "tally-cards",
    "Tally cards",
    "One for each player or team to carry, with boxes for the points.",
    _pages,
    data=Data.TALLIES,
    cost=_cost,
    choices=("players", "teams"),
    in_pack=lambda evening: True,
    handout=Handout.CARDS,
)
