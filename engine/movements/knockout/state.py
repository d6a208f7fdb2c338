"""A knockout played through as far as its results go.

What moves through the bracket is a line: a seed's place in the draw. Where a game has begun with
somebody other than the people on its lines (two seats were swapped, or an earlier result was
corrected too late), the two people trade lines from there on, so that play always stands.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import count

from engine.errors import ImpossibleError
from engine.movements._teams import Team, facing, teams_of
from engine.movements.knockout.tree import BYE, Feed, Node, tree
from engine.seating import UNDRAWN, DrawRequest, Seating, Table


@dataclass
class MatchState:
    """How one match stands. Its two sides are 0 and 1, and None is not yet known."""

    node: Node
    rounds: range
    lines: tuple[int | None, int | None] = (None, None)
    players: tuple[Team, Team] = ((), ())
    wins: list[int] = field(default_factory=lambda: [0, 0])
    winner: int | None = None
    forfeit: int | None = None
    needed: bool | None = True
    table: int | None = None


class KnockoutState:
    def __init__(self, request: DrawRequest) -> None:
        self._best_of = request.format.best_of
        if self._best_of not in (1, 3):
            raise ImpossibleError(
                "bad_best_of", f"A match is the best of 1 or of 3 games, not of {self._best_of}."
            )
        self._request = request
        teams = teams_of(request)
        self.seeds = {frozenset(team): seed for seed, team in enumerate(teams, 1)}
        self.entrants = {player for team in teams for player in team}
        self.on_line = [list(team) for team in teams]
        self._line_of = {player: line for line, team in enumerate(teams) for player in team}
        self._in_doubt: set[int] = set()
        self._reserved = {t for p, t in request.wishes.fixed_tables.items() if p in self.entrants}
        self.overruled: dict[str, None] = {}
        self.matches = [
            MatchState(
                node, range((node.step - 1) * self._best_of + 1, node.step * self._best_of + 1)
            )
            for node in tree(len(teams), double=request.format.double_elimination)
        ]
        self.rounds: list[Seating] = []
        steps = defaultdict(list)
        for match in self.matches:
            steps[match.node.step].append(match)
        for step in sorted(steps):
            for match in steps[step]:
                self._enter(match)
            playing = [match for match in steps[step] if match.node.played]
            self.rounds += [self._play(number, playing) for number in steps[step][0].rounds]
        last_kept = max(request.kept, default=0)
        self.rounds += [self._play(n, []) for n in range(len(self.rounds) + 1, last_kept + 1)]

    def _line_from(self, feed: Feed | int) -> int | None:
        if not isinstance(feed, Feed):
            return feed
        match = self.matches[feed.match]
        return None if match.winner is None else match.lines[match.winner ^ feed.loser]

    def _enter(self, match: MatchState) -> None:
        first, second = match.node.feeds
        match.lines = self._line_from(first), self._line_from(second)
        if match.node.rematch and isinstance(first, Feed):
            final = self.matches[first.match]
            begun = any(self._request.kept.get(number, UNDRAWN).tables for number in match.rounds)
            match.needed = None if final.winner is None else begun or final.winner == 1
            if match.needed is False:
                match.winner = 1
        elif not match.node.played:
            match.winner = int(match.lines[0] == BYE)
        if match.winner is not None:
            match.players = self._team(match.lines[0]), self._team(match.lines[1])

    def _team(self, line: int | None) -> Team:
        if line is None or line == BYE or line in self._in_doubt:
            return ()
        return tuple(self.on_line[line])

    def _play(self, number: int, matches: list[MatchState]) -> Seating:
        attendance = self._request.attendance
        present = set(attendance[min(number, len(attendance)) - 1])
        kept = self._request.kept.get(number, UNDRAWN).tables
        begun = self._claim(number, matches, kept)
        for at, table in begun.items():
            self._follow(matches[at], table)
        due, complete = [], True
        for at, match in enumerate(matches):
            if at in begun or match.winner is not None:
                continue
            match.players = self._team(match.lines[0]), self._team(match.lines[1])
            if not all(match.players) or not self._sure_to_be_played(number, match):
                complete = False
            elif not self._forfeited(match, present):
                due.append(at)
        tables = self._tables(number, matches, due, {t.number for t in kept}, complete)
        complete = complete and len(tables) == len(due)
        for at, table in (begun | tables).items():
            self._score(number, matches[at], table)
        seating = Seating(tuple(sorted((*kept, *tables.values()), key=lambda t: t.number)))
        out = sorted(present.difference(seating.seated)) if complete and seating.tables else []
        return Seating(seating.tables, tuple(out), complete)

    def _label(self, number: int, match: MatchState) -> str:
        game = number - match.rounds.start + 1
        return match.node.label if self._best_of == 1 else f"{match.node.label}, game {game}"

    def _claim(
        self, number: int, matches: list[MatchState], kept: tuple[Table, ...]
    ) -> dict[int, Table]:
        """Which match each begun game belongs to: by its label, or failing that its table."""
        labelled = (
            {self._label(number, match): at for at, match in enumerate(matches)} if kept else {}
        )
        begun: dict[int, Table] = {}
        for table in sorted(kept, key=lambda table: table.label not in labelled):
            at: int | None = labelled.get(table.label, table.number - 1)
            if at in begun or at not in range(len(matches)):
                at = next((other for other in range(len(matches)) if other not in begun), None)
            if at is not None:
                begun[at] = table
        return dict(sorted(begun.items()))

    def _follow(self, match: MatchState, table: Table) -> None:
        """Put the people who are really playing a match on its lines."""

        def agreement(sides: tuple[Team, ...]) -> int:
            pairs = zip(match.lines, sides, strict=False)
            return sum(self._line_of.get(player, BYE) == line for line, s in pairs for player in s)

        first, second, *_ = max(table.sides, table.sides[::-1], key=agreement)
        match.players = first, second
        for line, side in zip(match.lines, match.players, strict=True):
            for player in side:
                if line is None or line in self._in_doubt:
                    self._in_doubt.add(self._line_of.get(player, BYE))
                elif self._line_of.get(player) != line:
                    self._trade(player, line, side)
                    self.overruled[match.node.label] = None

    def _trade(self, player: int, line: int, side: Team) -> None:
        team = self.on_line[line]
        at = next(at for at, other in enumerate(team) if other not in side)
        displaced, team[at] = team[at], player
        del self._line_of[displaced]
        if (former := self._line_of.get(player)) is not None:
            self.on_line[former][self.on_line[former].index(player)] = displaced
            self._line_of[displaced] = former
        self._line_of[player] = line
        self.entrants.add(player)

    def _sure_to_be_played(self, number: int, match: MatchState) -> bool:
        undecided = number - match.rounds.start - sum(match.wins)
        return max(match.wins) + undecided <= self._best_of // 2

    def _forfeited(self, match: MatchState, present: set[int]) -> bool:
        """If both sides are away the first goes on, to play if it is back in time."""
        for side in (1, 0):
            if not present.issuperset(match.players[side]):
                match.forfeit, match.winner = side, 1 - side
                return True
        return False

    def _tables(
        self,
        number: int,
        matches: list[MatchState],
        due: list[int],
        taken: set[int],
        all_known: bool,
    ) -> dict[int, Table]:
        """A match has its own table, unless somebody who cannot move needs it or another."""
        fixed = self._request.wishes.fixed_tables
        numbers: dict[int, int] = {}
        for at in due:
            homes = [fixed[p] for side in matches[at].players for p in side if p in fixed]
            wanted = homes[0] if homes else at + 1
            if wanted not in taken and (homes or wanted not in self._reserved):
                numbers[at] = wanted
                taken.add(wanted)
        waiting = [at for at in due if at not in numbers] if all_known else []
        for at in waiting:
            if at + 1 not in taken:
                numbers[at] = at + 1
                taken.add(at + 1)
        free = (table for table in count(1) if table not in taken)
        numbers |= {at: next(free) for at in waiting if at not in numbers}
        return {at: self._table(number, matches[at], table) for at, table in numbers.items()}

    def _table(self, number: int, match: MatchState, table: int) -> Table:
        dealing = (number - match.rounds.start) % 2
        players = facing(match.players[dealing], match.players[1 - dealing])
        return Table(table, players, self._request.format.layout, self._label(number, match))

    def _score(self, number: int, match: MatchState, table: Table) -> None:
        match.table = table.number
        winners = set(self._request.winners.get((number, table.number), ()))
        for side, players in enumerate(match.players):
            if match.winner is None and winners == set(players):
                match.wins[side] += 1
                if match.wins[side] > self._best_of // 2:
                    match.winner = side
