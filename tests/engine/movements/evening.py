"""Drives `draw` as the app does: again after every change, keeping only what has begun."""

from dataclasses import replace

from engine.movements import MOVEMENTS, draw, teams_of
from engine.seating import DrawRequest, Format, Seating, Wishes

NO_WISHES = Wishes()


def request_for(movement, players, rounds, *, wishes=NO_WISHES, seed=0, teams=(), **options):
    attendance = (tuple(range(1, players + 1)),) * rounds
    return DrawRequest(attendance, Format(movement, **options), seed, wishes=wishes, teams=teams)


def partnerships(rounds):
    return [frozenset(side) for s in rounds for table in s.tables for side in table.sides]


class Evening:
    def __init__(self, request):
        self.movement = MOVEMENTS[request.format.movement]
        if self.movement.fixed_partners:
            request = replace(request, teams=teams_of(request))
        self.start = request
        self.attendance = list(request.attendance)
        self.begun = {}
        self.winners = {}
        self.rounds = ()
        self.redraw()

    @property
    def tables(self):
        return {(n, t.number): t for n, s in enumerate(self.rounds, 1) for t in s.tables}

    @property
    def undecided(self):
        return [game for game in self.tables if game not in self.winners]

    @property
    def request(self):
        kept = {}
        for number, seating in enumerate(self.rounds, 1):
            tables = tuple(t for (n, _), t in sorted(self.begun.items()) if n == number)
            if tables:
                whole = seating.complete and len(tables) == len(seating.tables)
                kept[number] = Seating(tables, seating.out, whole)
        return replace(
            self.start,
            attendance=tuple(self.attendance),
            kept=kept,
            printed=dict(enumerate(self.rounds, 1)),
            winners=dict(self.winners),
        )

    def redraw(self):
        drawn = draw(self.request)
        self.rounds, self.warnings = drawn.rounds, drawn.warnings
        self._check()

    def begin(self, game):
        tables = self.tables
        whole_round = [other for other in tables if other[0] == game[0]]
        for each in [game] if self.movement.by_results else whole_round:
            self.begun[each] = tables[each]

    def decide(self, game, side=0):
        self.begin(game)
        self.winners[game] = self.begun[game].sides[side]
        self.redraw()

    def play_out(self, pick=min):
        """Finish every game, `pick` choosing the winning side."""
        while self.undecided:
            game = self.undecided[0]
            if self.movement.by_results or game not in self.begun:
                sides = self.tables[game].sides
                self.decide(game, sides.index(pick(sides)))
            else:  # its round has been redrawn since it began, and no result moves anyone
                self.winners[game] = pick(self.tables[game].sides)
        assert all(seating.complete for seating in self.rounds)

    def attend(self, player, rounds, *, present):
        for number in rounds:
            others = [p for p in self.attendance[number - 1] if p != player]
            self.attendance[number - 1] = tuple(sorted(others + [player] * present))
        self.redraw()

    def swap(self, number, one, other):
        """Exchange two people in a round, which pins their tables."""

        def swapped(players):
            return tuple({one: other, other: one}.get(p, p) for p in players)

        seating = self.rounds[number - 1]
        tables = tuple(replace(t, players=swapped(t.players)) for t in seating.tables)
        changed = [t.number for t in tables if {one, other} & set(t.players)]
        seating = Seating(tables, swapped(seating.out), seating.complete)
        self.rounds = (*self.rounds[: number - 1], seating, *self.rounds[number:])
        for game in ((number, table) for table in changed):
            self.begin(game)
            if game in self.winners:
                self.winners[game] = swapped(self.winners[game])
        self.redraw()

    def _check(self):
        tables = self.tables
        assert all(tables[game] == table for game, table in self.begun.items())
        started = {number for number, _ in self.begun}
        for number, seating in enumerate(self.rounds, 1):
            assert seating.fault() is None
            if number in started:
                continue
            present = set(self.attendance[min(number, len(self.attendance)) - 1])
            placed = {*seating.seated, *seating.out}
            assert placed <= present
            if seating.complete and (seating.tables or not self.movement.sets_own_length):
                assert placed == present
            if not self.movement.fixed_partners:
                assert len(seating.out) < len(self.start.format.layout.seats)
