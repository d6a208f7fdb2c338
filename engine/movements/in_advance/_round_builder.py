"""Round after round of seats known in advance: who sits out, who sits short, who sits where."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.layout import Layout
from engine.movements._room import grant_wishes, refit, table_numbers, tables_wanted
from engine.movements._rota import Rota
from engine.movements._seeded_random import SeededRandom
from engine.movements._table_shapes import shapes
from engine.seating import UNDRAWN, DrawRequest, Seating


class RoundBuilder:
    """Walks through a stage, asking a movement for each round that is not kept."""

    def __init__(self, request: DrawRequest) -> None:
        self._request = request
        self._sit_outs = Rota()
        self._short_turns = Rota()
        self.rounds: list[Seating] = []

    def walk(self, seat: Callable[[int], Seating]) -> tuple[Seating, ...]:
        request = self._request
        for number, present in enumerate(request.attendance, 1):
            self._sit_outs.begin(present)
            self._short_turns.begin(present)
            seating = request.kept[number] if number in request.kept else seat(number)
            self._sit_outs.record(seating.out)
            self._short_turns.record(seating.at_short_tables(request.format.layout))
            self.rounds.append(seating)
        return tuple(self.rounds)

    def fit(self, number: int, pattern: Seating) -> Seating:
        """The round's people, seated as nearly like `pattern` as fair turns allow."""
        request, game = self._request, self._request.format.layout
        present = request.attendance[number - 1]
        order = SeededRandom(request.seed, "round", number).shuffled(sorted(present))
        layouts, spare = shapes(len(order), request.format)
        couples = {p for pair in request.wishes.partners_first for p in pair if number == 1}
        printed = request.printed.get(number, UNDRAWN)
        told = {*pattern.out, *printed.out}
        out = self._sit_outs.choose(spare, order, told=told, excused=couples)
        playing = [player for player in order if player not in out]
        full, short = self._plan(layouts, playing)
        sitting_short = self._short_turns.choose(
            sum(len(layout.seats) for layout in short.values()),
            playing,
            told={*pattern.at_short_tables(game), *printed.at_short_tables(game)},
            excused={*couples, *request.wishes.fixed_tables},
        )
        tables = refit(pattern.tables, full, [p for p in playing if p not in sitting_short])
        tables += refit(pattern.tables, short, sitting_short)
        return Seating(tuple(sorted(tables, key=lambda table: table.number)), tuple(sorted(out)))

    def grant_wishes(self, number: int, seating: Seating) -> Seating:
        tables = grant_wishes(list(seating.tables), self._request.wishes, first_round=number == 1)
        return replace(seating, tables=tuple(tables))

    def _plan(
        self, layouts: list[Layout], playing: Sequence[int]
    ) -> tuple[dict[int, Layout], dict[int, Layout]]:
        """Full and short tables by number. Nobody is tied to a short table all evening."""
        wanted = tables_wanted(self._request.wishes, playing)
        numbers = sorted(table_numbers(len(layouts), wanted), key=lambda n: n not in wanted)
        plan = list(zip(numbers, layouts, strict=True))
        full = layouts.count(self._request.format.layout)
        return dict(plan[:full]), dict(plan[full:])
