"""What happened to one evening's money, as the desk wrote it down."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Self

from engine._input import BAD_SETTING, flag, mapping, one_of, settings_for, whole
from engine.errors import MalformedError
from engine.prizes._checks import check_amount, check_words, list_of, record, records
from engine.prizes._money import MAX_CENTS

MAX_LINES = 50
MAX_DRAWS = 500
MAX_COUNT = 99_999
MAX_TICKET = 999_999_999
_MAX_NUMBER = 2**31 - 1

FUNDS: Mapping[str, str] = {
    "pot": "The pot",
    "cause": "The cause or the club",
    "next_time": "Next time",
}


def _check_players(numbers: Iterable[object]) -> None:
    for number in numbers:
        whole(number, "A player’s number", BAD_SETTING, 1, _MAX_NUMBER)


@dataclass(frozen=True)
class Payment:
    """What the Paid tick cannot say of one player."""

    price: int | None = None
    """Where it is not the usual one."""
    cents: int = 0
    """What they handed over, where that is more or less than their price."""

    def __post_init__(self) -> None:
        check_amount(0 if self.price is None else self.price, "A price")
        check_amount(self.cents, "A payment")


@dataclass(frozen=True)
class Line:
    """Money in or out, other than entry fees and prizes."""

    name: str
    cents: int = 0
    count: int | None = None
    """For what is counted, such as fines: how many there were, at `cents` each."""
    spent: bool = False
    fund: str = "pot"
    """Where it goes, or what it is paid from."""
    half_drawn: bool = False
    """Half goes to the winner of a draw, as in a 50/50."""
    brought_in: int = 0
    """From last time."""

    def __post_init__(self) -> None:
        check_words(self.name, "The name of a line", needed=True)
        check_amount(self.cents, "A line’s amount")
        check_amount(self.brought_in, "A sum carried over")
        whole(0 if self.count is None else self.count, "A count", BAD_SETTING, 0, MAX_COUNT)
        flag(self.spent, "Whether a line is spent", BAD_SETTING)
        flag(self.half_drawn, "Whether half is drawn", BAD_SETTING)
        one_of(self.fund, "Where a line goes", BAD_SETTING, FUNDS)
        if self.spent and (self.half_drawn or self.brought_in or self.fund == "next_time"):
            raise MalformedError(
                BAD_SETTING,
                "Money that is spent cannot be drawn or carried over. "
                "Take it from the pot or the cause, or make it money in.",
            )
        if self.total > MAX_CENTS:
            raise MalformedError(
                BAD_SETTING, f"A line can come to at most {MAX_CENTS // 100:,}. Check the count."
            )

    @property
    def taken(self) -> int:
        """On this evening."""
        return self.cents * (1 if self.count is None else self.count)

    @property
    def total(self) -> int:
        return self.taken + self.brought_in


@dataclass(frozen=True)
class Draw:
    prize: str
    """In words, or the name of a line of which half is drawn."""
    player: int | None = None
    ticket: int | None = None
    name: str = ""
    """The winner's."""
    unclaimed: bool = False

    def __post_init__(self) -> None:
        check_words(self.prize, "The prize of a draw", needed=True)
        check_words(self.name, "The winner’s name")
        flag(self.unclaimed, "Whether a prize went unclaimed", BAD_SETTING)
        if self.player is not None:
            _check_players([self.player])
        if self.ticket is not None:
            whole(self.ticket, "A ticket’s number", BAD_SETTING, 0, MAX_TICKET)

    @property
    def winner(self) -> str:
        return self.name if self.ticket is None else f"Ticket {self.ticket}"


@dataclass(frozen=True)
class SharedFee:
    """One fee covers this event and another. The books of both have the sum that passes."""

    event_id: str
    event_name: str
    cents: int
    collected_here: bool
    covered: tuple[int, ...] = ()
    """The players who owe nothing here because of it."""

    def __post_init__(self) -> None:
        check_words(self.event_id, "The other event’s id", needed=True)
        check_words(self.event_name, "The other event’s name", needed=True)
        check_amount(self.cents, "The sum that passes between two events")
        flag(self.collected_here, "Whether the fee is collected here", BAD_SETTING)
        _check_players(list_of(self.covered, "Those whom a fee covers"))


@dataclass(frozen=True)
class CashBook:
    """The default is empty. Unlike a `PrizePlan`, it belongs to one evening and its players."""

    payments: Mapping[int, Payment] = field(default_factory=dict)
    lines: tuple[Line, ...] = ()
    groups: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    """By name, the players in each group that has a prize."""
    former_members: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    """By group, the names of those who gave up their numbers, and may be back next week."""
    draws: tuple[Draw, ...] = ()
    showing_draw: bool = False
    """The latest draw is on the projector."""
    shared_fee: SharedFee | None = None
    follows: str = ""
    """The id of the event from which sums are carried over."""
    carries_pot: bool = False
    """What the prizes leave in the pot is kept for next time, and is not raised for the cause."""
    counted: int | None = None
    """What was in the box when it was closed."""

    def __post_init__(self) -> None:
        for kind, many, most in (
            ("lines", self.lines, MAX_LINES),
            ("draws", self.draws, MAX_DRAWS),
        ):
            if len(many) > most:
                raise MalformedError(BAD_SETTING, f"An event can have at most {most} {kind}.")
        if len({line.name.casefold() for line in self.lines}) < len(self.lines):
            raise MalformedError(
                BAD_SETTING, "Two lines have that name. Change the first, or use another name."
            )
        for name, players in self.groups.items():
            check_words(name, "The name of a group", needed=True)
            _check_players(players)
        for names in self.former_members.values():
            for name in names:
                check_words(name, "A player’s name")
        check_words(self.follows, "The id of the event before")
        flag(self.showing_draw, "Whether the draw is shown", BAD_SETTING)
        flag(self.carries_pot, "Whether the pot is carried over", BAD_SETTING)
        check_amount(0 if self.counted is None else self.counted, "The money counted")

    @property
    def in_use(self) -> bool:
        return bool(self.payments or self.lines or self.draws or self.shared_fee)

    def line(self, name: str) -> Line | None:
        return next((each for each in self.lines if each.name.casefold() == name.casefold()), None)

    @classmethod
    def from_json(cls, data: object) -> Self:
        given = settings_for(cls, data, "The cash book")
        payments = mapping(given.get("payments", {}), "The payments", BAD_SETTING)
        if not all(number.isdecimal() and len(number) <= 10 for number in payments):
            raise MalformedError(BAD_SETTING, "Give the payments by player number.")
        given["payments"] = {int(n): record(Payment, each) for n, each in payments.items()}
        for key in ("groups", "former_members"):
            groups = mapping(given.get(key, {}), "The groups", BAD_SETTING)
            given[key] = {name: list_of(members, "A group") for name, members in groups.items()}
        given["lines"] = records(Line, given.get("lines", ()), "The lines")
        given["draws"] = records(Draw, given.get("draws", ()), "The draws")
        if given.get("shared_fee") is not None:
            given["shared_fee"] = record(SharedFee, given["shared_fee"])
        return cls(**given)

    def to_json(self) -> dict[str, object]:
        return asdict(self) | {
            "payments": {str(number): asdict(each) for number, each in self.payments.items()},
            "lines": [asdict(line) for line in self.lines],
            "groups": {name: list(players) for name, players in self.groups.items()},
            "former_members": {name: list(each) for name, each in self.former_members.items()},
            "draws": [asdict(draw) for draw in self.draws],
        }
