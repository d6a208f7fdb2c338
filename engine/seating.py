"""What a round's seating is, what a movement is asked for, and what it answers.

Players are their numbers in the event. Rounds count from 1 within a stage.
"""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from enum import Enum
from functools import cached_property
from itertools import combinations
from typing import Any

from engine._input import Fields, mapping, one_of, whole
from engine.errors import MalformedError
from engine.layout import FOUR, Layout, layout_named

MAX_PLAYERS = 2000
MAX_ROUNDS = 100
MAX_RANGE_TABLES = 100
MAX_RANGE_WIDTH = 8
"""The most numbers of tables that one set of cards covers."""
MAX_RANGE_ROUNDS = 20
MAX_DIVISIONS = 16
_MAX_ID = 2**31 - 1


@dataclass(frozen=True)
class Table:
    """One game's players, in the order of `layout.seats`. The first seat deals first."""

    number: int
    players: tuple[int, ...]
    layout: Layout = FOUR
    label: str = ""
    """What the game is called in a bracket, such as "Semi-final, game 2"."""

    @property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The players who score together, in the order of `layout.sides`."""
        count = len(self.layout.sides)
        return tuple(self.players[first::count] for first in range(count))

    @property
    def partnerships(self) -> list[tuple[int, int]]:
        """Every two players who are on one side, the lower number first."""
        return [pair for side in self.sides for pair in combinations(sorted(side), 2)]

    def to_json(self) -> dict[str, Any]:
        return {
            "number": self.number,
            "players": list(self.players),
            "layout": self.layout.name,
            "label": self.label,
        }

    @classmethod
    def from_json(cls, data: object) -> "Table":
        fields = Fields(data, "a table", ("number", "players", "layout", "label"))
        return cls(
            fields.one("number", int),
            fields.many("players", int),
            layout_named(fields.one("layout", str, FOUR.name)),
            fields.one("label", str, ""),
        )


@dataclass(frozen=True)
class Seating:
    """One round. `complete` is false while some of its tables wait on results."""

    tables: tuple[Table, ...]
    out: tuple[int, ...] = ()
    complete: bool = True

    @property
    def seated(self) -> tuple[int, ...]:
        return tuple(player for table in self.tables for player in table.players)

    @property
    def present(self) -> set[int]:
        return {*self.seated, *self.out}

    @property
    def partnerships(self) -> list[tuple[int, int]]:
        return [pair for table in self.tables for pair in table.partnerships]

    @property
    def meetings(self) -> list[tuple[int, int]]:
        """Every two players who share a table, the lower number first."""
        return [pair for table in self.tables for pair in combinations(sorted(table.players), 2)]

    def at_short_tables(self, full: Layout) -> list[int]:
        return [p for t in self.tables if len(t.players) < len(full.seats) for p in t.players]

    def with_stand_ins(self, stand_ins: Mapping[int, int]) -> "Seating":
        """Each player who is a key gives their place, at a table or out, to the one named."""

        def now(players: tuple[int, ...]) -> tuple[int, ...]:
            return tuple(map(stand_ins.get, players, players))

        tables = (Table(t.number, now(t.players), t.layout, t.label) for t in self.tables)
        return Seating(tuple(tables), tuple(sorted(now(self.out))), self.complete)

    def fault(self) -> str | None:
        """Why no room could sit this way, as a clause, or None if it could."""
        for table in self.tables:
            seats = len(table.layout.seats)
            if len(table.players) != seats:
                return f"table {table.number} has {len(table.players)} players for {seats} seats"
        numbered = {
            "table": [table.number for table in self.tables],
            "player": [*self.seated, *self.out],
        }
        for kind, numbers in numbered.items():
            seen: set[int] = set()
            for number in numbers:
                if number < 1:
                    return f"there is a {kind} {number}, but numbers start at 1"
                if number in seen:
                    return f"{kind} {number} appears twice"
                seen.add(number)
        return None

    def to_json(self) -> dict[str, Any]:
        return {
            "tables": [table.to_json() for table in self.tables],
            "out": list(self.out),
            "complete": self.complete,
        }

    @classmethod
    def from_json(cls, data: object) -> "Seating":
        fields = Fields(data, "a round's seating", ("tables", "out", "complete"))
        seating = cls(
            tuple(map(Table.from_json, fields.many("tables", dict))),
            fields.many("out", int, ()),
            fields.one("complete", bool, True),
        )
        if fault := seating.fault():
            raise MalformedError("bad_seating", f"In a round's seating, {fault}.")
        return seating


UNDRAWN = Seating((), complete=False)
"""A round of which nothing is known."""


@dataclass(frozen=True)
class Wishes:
    """What people ask of the seating."""

    fixed_tables: Mapping[int, int] = field(default_factory=dict)
    """Player to the table that they cannot leave."""
    partners_first: tuple[tuple[int, int], ...] = ()
    never_partners: tuple[tuple[int, int], ...] = ()

    @cached_property
    def never(self) -> frozenset[tuple[int, int]]:
        """`never_partners`, with each pair both ways round."""
        return frozenset(pair for a, b in self.never_partners for pair in ((a, b), (b, a)))


class Signs(Enum):
    """What the table signs tell people to do in a room that seats itself."""

    WINNERS_MOVE = "winners_move"
    LOSERS_MOVE = "losers_move"
    LADDER = "ladder"
    WINNERS_SPLIT = "winners_split"
    OPPOSITE_WAYS = "opposite_ways"
    COMPASS = "compass"
    ANYWHERE = "anywhere"


@dataclass(frozen=True)
class TableRange:
    """The rooms for which numbered cards are printed before anyone is known."""

    fewest: int
    most: int
    rounds: int
    """How many the cards show. It stays as printed when a round is added or dropped."""

    def __post_init__(self) -> None:
        whole(self.fewest, "The fewest tables", "bad_format", 1, MAX_RANGE_TABLES)
        whole(self.most, "The most tables", "bad_format", self.fewest, MAX_RANGE_TABLES)
        whole(self.rounds, "The rounds on cards for a range", "bad_format", 1, MAX_RANGE_ROUNDS)
        if self.most - self.fewest >= MAX_RANGE_WIDTH:
            raise MalformedError(
                "bad_format",
                f"A card has room for {MAX_RANGE_WIDTH} numbers of tables. Choose a narrower "
                f"range, such as {self.most - MAX_RANGE_WIDTH + 1} to {self.most} tables.",
            )

    @property
    def head_counts(self) -> range:
        """Full tables, and up to three people over."""
        size = len(FOUR.seats)
        return range(self.fewest * size, (self.most + 1) * size)

    @classmethod
    def from_json(cls, data: object) -> "TableRange":
        keys = ("fewest", "most", "rounds")
        fields = Fields(data, "a range of tables", keys)
        return cls(*(fields.one(key, int) for key in keys))


@dataclass(frozen=True)
class League:
    """Who has played whom on earlier nights. Teams are lasting ids, from 1 up."""

    divisions: tuple[tuple[int, ...], ...] = ()
    """The teams of each, in the order in which they joined. One that drops out stays listed."""
    meetings: tuple[tuple[int, ...], ...] = ()
    """Two teams, and the times that they have met."""
    byes: tuple[tuple[int, ...], ...] = ()
    """A team, and the byes that it has had."""
    rounds: int = 0

    def __post_init__(self) -> None:
        teams = [team for division in self.divisions for team in division]
        if len(set(teams)) < len(teams):
            raise MalformedError("bad_format", "A team is in the league’s divisions twice.")

    def to_json(self) -> dict[str, Any]:
        return {
            "divisions": list(map(list, self.divisions)),
            "meetings": list(map(list, self.meetings)),
            "byes": list(map(list, self.byes)),
            "rounds": self.rounds,
        }

    @classmethod
    def from_json(cls, data: object) -> "League":
        given = mapping(data, "A league", "bad_format", cls().to_json())
        return cls(
            _rows(given, "divisions"),
            _rows(given, "meetings", 3),
            _rows(given, "byes", 2),
            whole(given.get("rounds", 0), "“rounds”", "bad_format", 0, _MAX_ID),
        )


def _rows(given: Mapping[str, Any], key: str, width: int = 0) -> tuple[tuple[int, ...], ...]:
    rows = given.get(key, [])
    if not isinstance(rows, list) or not all(
        isinstance(row, list) and width in (0, len(row)) for row in rows
    ):
        raise MalformedError("bad_format", f"“{key}” must be lists of {width or 'whole'} numbers.")
    what = f"Each number in “{key}”"
    return tuple(tuple(whole(n, what, "bad_format", 1, _MAX_ID) for n in row) for row in rows)


@dataclass(frozen=True)
class Format:
    """How a stage moves people. A movement ignores the options that are not its own."""

    movement: str = "mixer"
    layout: Layout = FOUR
    short_tables: bool = False
    """Seat the people left over at smaller tables, so that nobody sits out."""
    compass_steps: tuple[int, int, int] = (1, -1, 2)
    """Tables moved each round by East, South and West."""
    losers_move: bool = False
    double_elimination: bool = False
    best_of: int = 1
    chart: tuple[Seating, ...] = ()
    """A club's own chart, for the `chart` movement."""
    signs: Signs = Signs.WINNERS_MOVE
    """How people move in the `free` movement."""
    table_range: TableRange | None = None
    """The seats are those of cards printed for any head count in this range."""
    spares_bump: bool = False
    """The chart is for full tables, and the highest numbers bump others, who are drawn by lot."""
    divisions: int = 1
    """A round robin is played within this many, dealt by seed, unless `league` names them."""
    league: League = League()
    team_ids: tuple[tuple[int, ...], ...] = ()
    """A player's number, and the id in `league` of their team. If empty, teams count from 1."""

    def __post_init__(self) -> None:
        whole(self.divisions, "The number of divisions", "bad_format", 1, MAX_DIVISIONS)

    def to_json(self) -> dict[str, Any]:
        return {
            "movement": self.movement,
            "layout": self.layout.name,
            "short_tables": self.short_tables,
            "compass_steps": list(self.compass_steps),
            "losers_move": self.losers_move,
            "double_elimination": self.double_elimination,
            "best_of": self.best_of,
            "chart": [seating.to_json() for seating in self.chart],
            "signs": self.signs.value,
            "table_range": self.table_range and asdict(self.table_range),
            "spares_bump": self.spares_bump,
            "divisions": self.divisions,
            "league": self.league.to_json(),
            "team_ids": list(map(list, self.team_ids)),
        }

    @classmethod
    def from_json(cls, data: object) -> "Format":
        """Options left out take their defaults. Unknown ones are refused."""
        usual = cls()
        fields = Fields(data, "a format", usual.to_json())
        steps = fields.many("compass_steps", int, usual.compass_steps)
        if len(steps) != len(usual.compass_steps):
            raise MalformedError(
                "bad_format", "Give three compass steps: for East, South and West."
            )
        signs = fields.one("signs", str, usual.signs.value)
        one_of(signs, "“signs”", "bad_format", [each.value for each in Signs])
        given = mapping(data, "A format", "bad_format")
        table_range = given.get("table_range")
        return cls(
            fields.one("movement", str, usual.movement),
            layout_named(fields.one("layout", str, usual.layout.name)),
            fields.one("short_tables", bool, usual.short_tables),
            (steps[0], steps[1], steps[2]),
            fields.one("losers_move", bool, usual.losers_move),
            fields.one("double_elimination", bool, usual.double_elimination),
            fields.one("best_of", int, usual.best_of),
            tuple(map(Seating.from_json, fields.many("chart", dict, ()))),
            Signs(signs),
            None if table_range is None else TableRange.from_json(table_range),
            fields.one("spares_bump", bool, usual.spares_bump),
            fields.one("divisions", int, usual.divisions),
            League.from_json(given.get("league", {})),
            _rows(given, "team_ids", 2),
        )


@dataclass(frozen=True)
class DrawRequest:
    """Everything that a movement may look at. The same request gives the same draw."""

    attendance: tuple[tuple[int, ...], ...]
    """Who is there, for each round of the stage. A knockout sets its own length and takes the
    last entry for any further round."""
    format: Format = Format()
    seed: int = 0
    kept: Mapping[int, Seating] = field(default_factory=dict)
    """By round, what must not change. Where seats are known in advance these are the started
    rounds, whole. Where results decide, they are the tables at which play has begun: the round
    is `complete` only if none of its tables is left to draw."""
    printed: Mapping[int, Seating] = field(default_factory=dict)
    """By round, the seats that people have been told, which move only as fairness needs."""
    winners: Mapping[tuple[int, int], tuple[int, ...]] = field(default_factory=dict)
    """By (round, table), the players who won each decided game, or who share a short table's."""
    wishes: Wishes = Wishes()
    teams: tuple[tuple[int, ...], ...] = ()
    """Fixed partners, best seed first. If empty, players pair off in order: 1 and 2, 3 and 4."""
    second_colour: frozenset[int] = frozenset()
    """One of the groups of `two_colours`. If empty, the even numbers."""
    names: Mapping[int, str] = field(default_factory=dict)
    """What messages call each player. Names never change a draw."""
    mending: bool = False
    """The stage has been drawn before, and only the roster has changed. What that does to teams
    and wishes is warned of, not refused."""
    cards_final: bool = False
    """The `printed` seats are in people's hands. In each round, at most one other person leaves
    their table for each who came or went, even if a table must then play short."""

    @property
    def everyone(self) -> set[int]:
        """Those who attend any round."""
        return set().union(*set(self.attendance))

    def name(self, player: int) -> str:
        return self.names.get(player, f"Player {player}")


@dataclass(frozen=True)
class Draw:
    """A stage's seating as far as it is known, kept rounds included."""

    rounds: tuple[Seating, ...]
    """One for every round. A round of which nothing is known has no tables and is not complete;
    one that turned out not to be needed has no tables and is complete."""
    warnings: tuple[str, ...] = ()
    """Ideals that the draw had to miss, as sentences."""
