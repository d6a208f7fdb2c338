"""Winners move and the ladder: after each game one side stays, and the other moves one table.

Sit-outs follow a rota that no result affects, and whoever comes back takes the place of whoever
goes out. So it is always known who plays in a round, and each table waits only on its own games.
Short tables stand outside the ring: a turn at one moves people just as a sit-out does.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import chain, cycle, islice

from engine.layout import Layout
from engine.movements._room import grant_wishes, refit, table_numbers, tables_wanted
from engine.movements._rota import Rota
from engine.movements._seeded_random import SeededRandom
from engine.movements._table_shapes import shapes
from engine.movements.by_results._partners import Partners
from engine.movements.by_results._stand_ins import Due, StandIns
from engine.seating import UNDRAWN, Draw, DrawRequest, Seating, Table


def draw_winners_move(request: DrawRequest) -> Draw:
    return _Evening(request, (1,), losers_move=lambda _: request.format.losers_move).draw()


def draw_winners_split(request: DrawRequest) -> Draw:
    return _Evening(request, (1, -1), losers_move=lambda _: False).draw()


def draw_ladder(request: DrawRequest) -> Draw:
    return _Evening(request, (-1,), losers_move=lambda rung: rung == 0).draw()


@dataclass(frozen=True)
class _Round:
    """What is known of a round whatever the results."""

    number: int
    table_numbers: list[int]
    """Of the full tables, as are `playing` and `kept`."""
    playing: set[int]
    kept: dict[int, Table]
    short: list[Table]
    out: tuple[int, ...]


class _Evening:
    def __init__(
        self, request: DrawRequest, steps: tuple[int, ...], losers_move: Callable[[int], bool]
    ) -> None:
        """Those who move take the `steps` in turn, in the order of their seats."""
        self._request = request
        self._steps = list(islice(cycle(steps), len(request.format.layout.sides[0])))
        self._losers_move = losers_move
        self._layout = request.format.layout
        self._size = len(self._layout.seats)
        self._fixed = request.wishes.fixed_tables
        self._order = SeededRandom(request.seed, "order").shuffled(sorted(request.everyone))
        self._rota = Rota()
        self._partners = Partners(request.wishes)
        self._behind: set[int] = set()
        """People with an earlier table still to be drawn, who cannot be given a later one."""

    def draw(self) -> Draw:
        rounds: list[Seating] = []
        last = _Round(0, [], set(), {}, [], ())
        tables: dict[int, Table] = {}
        for number in range(1, len(self._request.attendance) + 1):
            this = self._plan(number)
            if len(this.kept) == len(this.table_numbers):
                full = this.kept
            elif last.table_numbers:
                full = this.kept | self._following(this, last, tables)
            else:
                full = this.kept | self._opening(this)
            tables = self._ready(this, last, tables, full) if this.short or last.short else full
            rounds.append(self._record(this, tables))
            last = this
        return Draw(tuple(rounds))

    def _plan(self, number: int) -> _Round:
        request = self._request
        kept = request.kept.get(number, UNDRAWN)
        full = {table.number: table for table in kept.tables if table.layout == self._layout}
        short = [table for table in kept.tables if table.number not in full]
        present = set(request.attendance[number - 1])
        self._rota.begin(present)
        free = set() if kept.complete else present.difference(kept.seated)
        layouts = shapes(len(free), request.format)[0]
        full_count = layouts.count(self._layout)
        left_over = self._left_over(number, free, len(free) - full_count * self._size)
        playing = free.difference(left_over).union(*(table.players for table in full.values()))
        numbers = table_numbers(
            len(full) + full_count,
            chain(full, tables_wanted(request.wishes, playing)),
            taken={table.number for table in short},
        )
        short += self._short_tables(number, layouts[full_count:], left_over, numbers)
        at_short = {player for table in short for player in table.players}
        out = kept.out if kept.complete else tuple(sorted(set(left_over) - at_short))
        self._rota.record(at_short.union(out))
        return _Round(number, numbers, playing, full, short, out)

    def _left_over(self, number: int, free: set[int], count: int) -> list[int]:
        """Those whose turn it is to sit out, or to play at a short table."""
        if not count:
            return []
        request = self._request
        kept, printed = request.kept.get(number, UNDRAWN), request.printed.get(number, UNDRAWN)
        told = (*printed.out, *printed.at_short_tables(self._layout))
        # Once a round has begun, those who were told that it is their turn keep it.
        settled = dict.fromkeys((*kept.out, *told) if kept.tables else ())
        chosen = [player for player in settled if player in free][:count]
        among = [player for player in self._order if player in free and player not in chosen]
        excused = set(chain(*request.wishes.partners_first)) if number == 1 else set()
        if request.format.short_tables:
            excused.update(self._fixed)
        return chosen + self._rota.choose(count - len(chosen), among, told=told, excused=excused)

    def _short_tables(
        self, number: int, layouts: list[Layout], players: list[int], full_numbers: list[int]
    ) -> list[Table]:
        if not layouts:
            return []
        kept = self._request.kept.get(number, UNDRAWN).tables
        numbers = table_numbers(len(layouts), (), taken={*full_numbers, *(t.number for t in kept)})
        printed = self._request.printed.get(number, UNDRAWN).tables
        return refit(printed, dict(zip(numbers, layouts, strict=True)), players)

    def _ready(
        self, this: _Round, last: _Round, played: dict[int, Table], full: dict[int, Table]
    ) -> dict[int, Table]:
        """No result sends people to or from a short table, but they must finish their game."""
        winners = self._request.winners
        in_play = [t for t in played.values() if not winners.get((last.number, t.number))]
        busy = self._behind.union(*(table.players for table in in_play))
        busy_at_short = busy.intersection(chain(*(table.players for table in last.short)))
        ready = [table for table in full.values() if busy_at_short.isdisjoint(table.players)]
        # A table of late arrivals waits for the room to reach its round.
        if len(in_play) < len(played) or not busy:
            ready += (table for table in this.short if busy.isdisjoint(table.players))
        kept = self._request.kept.get(this.number, UNDRAWN).tables
        return {table.number: table for table in (*ready, *kept)}

    def _record(self, this: _Round, tables: dict[int, Table]) -> Seating:
        complete = len(tables) == len(this.table_numbers) + len(this.short)
        self._partners.record(tables.values())
        if not complete:
            everyone = this.playing.union(*(table.players for table in this.short))
            self._behind |= everyone.difference(*(table.players for table in tables.values()))
        if not tables and not complete:
            return UNDRAWN
        return Seating(tuple(tables[number] for number in sorted(tables)), this.out, complete)

    def _opening(self, this: _Round) -> dict[int, Table]:
        """A round with no games before it is drawn by lot."""

        def seated(before: Iterable[Table], but: dict[int, Table]) -> list[Table]:
            plan = {number: self._layout for number in this.table_numbers if number not in but}
            free = this.playing.difference(*(table.players for table in but.values()))
            order = [player for player in self._order if player in free]
            tables = refit(before, plan, order + sorted(free.difference(order)))
            return grant_wishes(tables, self._request.wishes, first_round=this.number == 1)

        printed = self._request.printed.get(this.number, UNDRAWN).tables
        return {table.number: table for table in seated(printed or seated((), {}), this.kept)}

    def _following(self, this: _Round, last: _Round, played: dict[int, Table]) -> dict[int, Table]:
        if not played and this.playing <= self._behind:
            return {}
        stand_ins = StandIns()
        due = self._resized(this, last, self._due(last, played), stand_ins)
        staying = self._staying(this)
        for number, players in staying.items():
            due[number] = stand_ins.hold(players, due[number])
        for number, table in this.kept.items():
            others = (p for p in table.players if p not in staying.get(number, ()))
            stand_ins.hold(others, due.pop(number))
        tables = {}
        for number, seats in due.items():
            known = [player for player in map(stand_ins.resolve, seats) if player is not None]
            known += staying.get(number, ())
            if len(known) == self._size and self._behind.isdisjoint(known):
                tables[number] = self._partners.split(number, known, self._layout)
        return tables

    def _due(self, last: _Round, played: dict[int, Table]) -> dict[int, Due]:
        """Who each table would have if everybody played again."""
        ring = last.table_numbers
        parted = [self._parted(last.number, rung, played.get(n)) for rung, n in enumerate(ring)]
        return {
            number: [
                *parted[rung][0],
                *(
                    parted[(rung - step) % len(ring)][1][mover]
                    for mover, step in enumerate(self._steps)
                ),
            ]
            for rung, number in enumerate(ring)
        }

    def _parted(self, number: int, rung: int, table: Table | None) -> tuple[Due, Due]:
        """Those who stay and those who move. An opponent moves for anybody who cannot."""
        half = self._size // 2
        winners = self._request.winners.get((number, table.number)) if table else None
        if table is None or not winners:
            return [None] * half, [None] * half
        losers_move = self._losers_move(rung)
        order = sorted(
            table.players,
            key=lambda p: (self._fixed.get(p) != table.number, (p in winners) != losers_move),
        )
        return order[:half], order[half:]

    def _resized(
        self, this: _Round, last: _Round, due: dict[int, Due], stand_ins: StandIns
    ) -> dict[int, Due]:
        """People coming in, and those of tables that close, fill the gaps and any new tables."""
        closing = sorted(due.keys() - set(this.table_numbers))
        spare = chain(sorted(this.playing - last.playing), *(due[number] for number in closing))
        for player in sorted(last.playing - this.playing):
            stand_ins.replace(player, next(spare, None))
        return {
            number: due[number] if number in due else list(islice(spare, self._size))
            for number in this.table_numbers
        }

    def _staying(self, this: _Round) -> dict[int, list[int]]:
        """By table, the people who cannot leave it and have not been seated elsewhere."""
        begun: dict[int, int] = {}
        if self._fixed:
            begun = {p: number for number, table in this.kept.items() for p in table.players}
        open_tables = set(this.table_numbers) - this.kept.keys()
        staying: dict[int, list[int]] = {}
        for player, number in sorted(self._fixed.items()):
            held = begun[player] == number if player in begun else number in open_tables
            if held and player in this.playing and len(staying.get(number, ())) < self._size:
                staying.setdefault(number, []).append(player)
        return staying
