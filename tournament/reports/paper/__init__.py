"""An evening as plain data: all that the printed sheets know about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, Flag, auto
from functools import cached_property
from typing import TYPE_CHECKING

from engine.layout import FOUR, Layout
from engine.movements import RangeCard
from engine.seating import Seating, Table

if TYPE_CHECKING:
    from tournament.queries.view import ScoredOn

_USUAL_HANDS = 8


class Data(Flag):
    """The parts of an `Evening` that are worked out only for a sheet that shows them."""

    SEATING = 0
    SCORES = auto()
    TALLIES = auto()
    RESULTS = auto()
    ACCOUNTS = auto()


class Color(Enum):
    """Of a card, where the signs send the two colors different ways."""

    RED = "RED"
    WHITE = "WHITE"


@dataclass(frozen=True, slots=True)
class Player:
    number: int
    name: str = ""
    """Empty leaves a line to write on."""
    url: str = ""
    color: Color | None = None


@dataclass(frozen=True, slots=True)
class Entrant:
    """Whoever has one number, one card and one row: a team, or else a player."""

    number: int
    name: str
    players: tuple[int, ...]
    members: str = ""
    """The players' names, where the team has a name of its own."""
    url: str = ""
    color: Color | None = None


@dataclass(frozen=True, slots=True)
class Station:
    """A table in the hall. Its code and address last all evening."""

    number: int
    code: str = ""
    url: str = ""
    moving: str = ""
    """Where people go next, in a sentence, where a list of moves will not do."""
    short_table_rules: tuple[str, ...] = ()
    name: str = ""


@dataclass(frozen=True, slots=True)
class HandLine:
    dealer: str
    story: str
    points: Mapping[str, str]
    """By side, as printed."""
    counted: bool = True


@dataclass(frozen=True, slots=True)
class Score:
    """What has been entered at one table in one round."""

    hands: tuple[HandLine, ...] = ()
    totals: Mapping[str, str] = field(default_factory=dict)
    """By side; empty until the game is finished."""
    loners: Mapping[str, int] = field(default_factory=dict)
    """By seat."""
    note: str = ""
    next_dealer: str = ""


@dataclass(frozen=True, slots=True)
class Tally:
    """One entrant's line for one round, as printed."""

    points: str
    total: str
    loners: str = ""
    final: bool = True


def seated_at(table: Table) -> dict[str, int]:
    """By seat. Empty for a table that is waiting."""
    return dict(zip(table.layout.seats, table.players, strict=False))


@dataclass(frozen=True, slots=True)
class Place:
    table: Table
    seat: str

    @property
    def partners(self) -> list[int]:
        players = seated_at(self.table)
        return [players[seat] for seat in self.table.layout.partners_of(self.seat)]

    @property
    def opponent(self) -> int:
        """The one to the left."""
        return seated_at(self.table)[self.table.layout.left_of(self.seat)]


@dataclass(frozen=True)
class Round:
    number: int
    seating: Seating
    waiting: tuple[Table, ...] = ()
    """Tables that will play, though who sits at them is not known yet: they have no players."""
    hands: int = _USUAL_HANDS
    """Rows to leave on a scorecard."""
    ending: str = ""
    """When the round is over, in a few words."""
    first_dealer: str | None = ""
    """Empty, or a seat that a table lacks, is the table's first seat. None is not known."""
    scores: Mapping[int, Score] = field(default_factory=dict)
    """By table."""
    tallies: Mapping[int, Tally] = field(default_factory=dict)
    """By entrant."""
    team_of: Mapping[int, Entrant] = field(default_factory=dict)
    """By player, where partners are fixed."""

    @cached_property
    def places(self) -> Mapping[int, Place]:
        return {
            player: Place(table, seat)
            for table in self.seating.tables
            for seat, player in seated_at(table).items()
        }

    @cached_property
    def out(self) -> frozenset[int]:
        return frozenset(self.seating.out)

    @cached_property
    def tables(self) -> Mapping[int, Table]:
        """Known and waiting tables, in order of number."""
        tables = {table.number: table for table in (*self.waiting, *self.seating.tables)}
        return dict(sorted(tables.items()))


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int
    tied: bool
    number: int
    points: str
    won: str = ""
    loners: str = ""
    note: str = ""
    name: str = ""
    """A team's. Otherwise it is the name of the player with that number."""


@dataclass(frozen=True, slots=True)
class Award:
    """One entrant's prize. `title` says so when it is shared."""

    title: str
    name: str
    detail: str = ""
    amount: str = ""
    """Money, words or both."""


@dataclass(frozen=True, slots=True)
class Accounts:
    """The treasurer's sheet. Each row is a name, a detail and an amount."""

    money_in: tuple[tuple[str, str, str], ...]
    money_out: tuple[tuple[str, str, str], ...]
    payouts: tuple[tuple[str, str, str], ...]
    owing: tuple[tuple[str, str, str], ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class BracketSide:
    name: str = ""
    hint: str = ""
    """Where a side not yet known will come from."""
    score: str = ""
    won: bool = False


@dataclass(frozen=True, slots=True)
class BracketMatch:
    label: str
    sides: tuple[BracketSide, ...]
    feeds: int | None = None
    """The index, in the next column, of the match that the winner goes on to."""


@dataclass(frozen=True, slots=True)
class BracketColumn:
    title: str
    matches: tuple[BracketMatch, ...]


@dataclass(frozen=True, slots=True)
class Bracket:
    title: str
    columns: tuple[BracketColumn, ...]


@dataclass(frozen=True, slots=True)
class Wifi:
    network: str
    password: str = ""


@dataclass(frozen=True)
class Evening:
    title: str
    players: tuple[Player, ...] = ()
    rounds: tuple[Round, ...] = ()
    stations: tuple[Station, ...] = ()
    draw: str = ""
    """Names the seating, so that sheets from before a redraw can be told apart."""
    club: str = ""
    logo: bytes = b""
    """A PNG or JPEG."""
    date: str = ""
    time: str = ""
    venue: str = ""
    sponsors: tuple[str, ...] = ()
    own_rules: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()
    scored_on: "ScoredOn" = "phones"
    sit_out: str = ""
    """What stands in the points box of a round sat out."""
    teams: tuple[Entrant, ...] = ()
    seats_itself: bool = False
    range_cards: tuple[RangeCard, ...] = ()
    """Until play starts, where cards are printed for a range of tables."""
    standings: tuple[Standing, ...] = ()
    scored: bool = False
    """Some score has been entered."""
    final: bool = False
    awards: tuple[Award, ...] = ()
    certificates: tuple[Award, ...] = ()
    notes: tuple[str, ...] = ()
    """What the results say about themselves."""
    has_money: bool = False
    accounts: Accounts | None = None
    brackets: tuple[Bracket, ...] = ()
    join_url: str = ""
    """Where a table's code is typed."""
    public_url: str = ""
    sign_up_url: str = ""
    wifi: Wifi | None = None

    @cached_property
    def names(self) -> Mapping[int, str]:
        return {player.number: player.name for player in self.players}

    @cached_property
    def entrants(self) -> tuple[Entrant, ...]:
        return self.teams or tuple(
            Entrant(p.number, p.name, (p.number,), url=p.url, color=p.color) for p in self.players
        )

    @property
    def entrant_word(self) -> str:
        return "Team" if self.teams else "Player"

    @property
    def entrant_rounds(self) -> list[Round]:
        """A mixer that came before the teams were picked is not on the teams' cards."""
        return [round_ for round_ in self.rounds if round_.team_of or not self.teams]

    @property
    def on_phones(self) -> bool:
        return self.scored_on == "phones"

    @property
    def seats_known(self) -> bool:
        """Whether the seating that is drawn is the one that will be played."""
        return not (self.seats_itself or self.range_cards)

    @property
    def occasion(self) -> tuple[str, ...]:
        return self.date, self.time, self.venue

    @property
    def seats(self) -> int:
        return len(self.players) * len(self.rounds)

    @cached_property
    def layout(self) -> Layout:
        """That of the largest table."""
        layouts = (table.layout for round_ in self.rounds for table in round_.tables.values())
        return max(layouts, key=lambda layout: len(layout.seats), default=FOUR)

    def without_scores(self) -> "Evening":
        rounds = tuple(replace(round_, scores={}, tallies={}) for round_ in self.rounds)
        return replace(self, rounds=rounds, standings=())

    def by_number(self) -> "Evening":
        """The same seating with no names, and nothing that needs a computer."""
        return replace(
            self,
            players=tuple(Player(player.number, color=player.color) for player in self.players),
            teams=tuple(Entrant(team.number, "", team.players) for team in self.teams),
            rounds=tuple(
                replace(
                    r, team_of={n: Entrant(t.number, "", t.players) for n, t in r.team_of.items()}
                )
                for r in self.rounds
            ),
            stations=tuple(replace(station, code="", url="") for station in self.stations),
            brackets=(),
            public_url="",
            wifi=None,
        )
