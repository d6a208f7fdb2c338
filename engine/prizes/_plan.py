"""The organizer's choices of what is paid in and out."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Self

from engine._input import BAD_SETTING, flag, mapping, one_of, settings_for, whole
from engine.errors import MalformedError
from engine.prizes._checks import check_amount, check_words, list_of, records
from engine.prizes._money import MAX_CENTS
from engine.seating import MAX_PLAYERS

MAX_PRICES = 6
MAX_GROUP_PRIZES = 20

PLACES_IN: Mapping[str, str] = {"cents": "Fixed amounts", "percent": "Shares of the pot"}
SIDE_PRIZES: Mapping[str, str] = {
    "loners": "Most loners",
    "best_round": "Highest round",
    "euchres": "Most euchres",
    "booby": "Last place",
}
SIDE_PRIZES_FOR: Mapping[str, str] = {
    "anyone": "Anyone",
    "not_first": "Anyone but first place",
    "unplaced": "Only those with no place prize",
}


@dataclass(frozen=True)
class GroupPrize:
    """For the best placed of a group, or the worst. A second one goes to the next in line."""

    label: str
    group: str
    cents: int = 0
    words: str = ""
    lowest: bool = False

    def __post_init__(self) -> None:
        check_words(self.label, "The name of a group’s prize", needed=True)
        check_words(self.group, "The name of a group", needed=True)
        check_amount(self.cents, "A group’s prize")
        check_words(self.words, "A prize in words")
        flag(self.lowest, "Whether a prize is for the lowest", BAD_SETTING)


@dataclass(frozen=True)
class PrizePlan:
    """What is paid in and out. The default has no money in it."""

    entry_fee: int = 0
    """The usual price."""
    house_percent: int = 0
    """The part of the entry fees that goes to the house or a charity."""
    places: tuple[int, ...] = ()
    """First place first: cents, or percentages of the pot that the side prizes leave."""
    places_in: str = "cents"
    side_prizes: Mapping[str, int] = field(default_factory=dict)
    """Name to cents. A prize of 0 is still awarded, for the honor."""
    currency: str = "$"
    prices: Mapping[str, int] = field(default_factory=dict)
    """Besides the usual one: name to cents."""
    place_words: tuple[str, ...] = ()
    side_words: Mapping[str, str] = field(default_factory=dict)
    """What each of `places` and `side_prizes` wins besides money, such as "a ham"."""
    group_prizes: tuple[GroupPrize, ...] = ()
    side_prizes_for: str = "anyone"
    one_side_prize: bool = False
    """Both limits take in the groups' prizes, and pass a prize down."""
    set_for: int = 0
    """The turnout for which the fixed amounts are set. With 0 they are not pro-rated."""
    whole_dollars: bool = False

    def __post_init__(self) -> None:
        check_amount(self.entry_fee, "The entry fee")
        whole(self.house_percent, "The house's percentage", BAD_SETTING, 0, 100)
        whole(self.set_for, "The turnout that the prizes are set for", BAD_SETTING, 0, MAX_PLAYERS)
        flag(self.whole_dollars, "Rounding", BAD_SETTING)
        self._check_prices()
        self._check_places()
        self._check_side_prizes()
        currency = self.currency
        if not isinstance(currency, str) or len(currency) > 4 or not currency.isprintable():
            raise MalformedError(
                BAD_SETTING, "The currency must be a sign of up to 4 characters, such as $ or £."
            )

    def _check_prices(self) -> None:
        if len(mapping(self.prices, "The other prices", BAD_SETTING)) > MAX_PRICES:
            raise MalformedError(BAD_SETTING, f"Give at most {MAX_PRICES} other prices.")
        for name, cents in self.prices.items():
            check_words(name, "The name of a price", needed=True)
            check_amount(cents, "A price")

    def _check_places(self) -> None:
        one_of(self.places_in, "The unit of the place prizes", BAD_SETTING, PLACES_IN)
        if not isinstance(self.places, tuple) or len(self.places) > MAX_PLAYERS:
            raise MalformedError(
                BAD_SETTING, f"Give the place prizes as a list of up to {MAX_PLAYERS:,} amounts."
            )
        in_percent = self.places_in == "percent"
        for prize in self.places:
            whole(prize, "A place prize", BAD_SETTING, 0, 100 if in_percent else MAX_CENTS)
        if in_percent and sum(self.places) > 100:
            raise MalformedError(
                BAD_SETTING,
                f"The shares of the pot add up to {sum(self.places)}%. Make them 100% or less.",
            )
        if len(list_of(self.place_words, "The places’ words")) > len(self.places):
            raise MalformedError(BAD_SETTING, "Give each place with words an amount, if only 0.")
        for words in self.place_words:
            check_words(words, "A prize in words")

    def _check_side_prizes(self) -> None:
        for cents in mapping(self.side_prizes, "Side prizes", BAD_SETTING, SIDE_PRIZES).values():
            check_amount(cents, "A side prize")
        for words in mapping(self.side_words, "Side prizes", BAD_SETTING, SIDE_PRIZES).values():
            check_words(words, "A prize in words")
        if len(self.group_prizes) > MAX_GROUP_PRIZES:
            raise MalformedError(BAD_SETTING, f"Give at most {MAX_GROUP_PRIZES} prizes to groups.")
        one_of(self.side_prizes_for, "Who may win a side prize", BAD_SETTING, SIDE_PRIZES_FOR)
        flag(self.one_side_prize, "The limit of one side prize", BAD_SETTING)

    @classmethod
    def from_json(cls, data: object) -> Self:
        given = settings_for(cls, data, "The prize plan")
        groups = records(GroupPrize, given.pop("group_prizes", ()), "The prizes for groups")
        return cls(**given, group_prizes=groups)

    def to_json(self) -> dict[str, object]:
        values = asdict(self).items()
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values}

    @property
    def groups(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(prize.group for prize in self.group_prizes))

    @property
    def has_fee(self) -> bool:
        return bool(self.entry_fee or any(self.prices.values()))

    @property
    def has_money(self) -> bool:
        groups = (prize.cents for prize in self.group_prizes)
        return self.has_fee or any((*self.places, *self.side_prizes.values(), *groups))

    @property
    def unit(self) -> int:
        """In cents: every prize is a multiple of it."""
        return 100 if self.whole_dollars else 1
