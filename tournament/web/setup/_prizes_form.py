"""The entry fee, the pot and the prizes."""

from dataclasses import replace
from itertools import pairwise, zip_longest

from werkzeug.datastructures import MultiDict
from wtforms import BooleanField, Field, FieldList, Form, FormField, SelectField, StringField

from engine.errors import MalformedError
from engine.prizes import (
    MAX_GROUP_PRIZES,
    SIDE_PRIZES,
    SIDE_PRIZES_FOR,
    GroupPrize,
    Prize,
    PrizePlan,
    parse_price,
    parse_prize,
)
from engine.words import ordinal
from tournament import limits
from tournament.names import tidy
from tournament.web.common.actions import attempt
from tournament.web.common.fields import (
    LinesField,
    MoneyField,
    WholeField,
    choices,
    chosen,
    plain_amount,
    typed,
)

_BLANK_GROUP_PRIZES = 2


class _PrizeField(StringField):
    """An amount, words or both."""

    def read(self) -> Prize:
        with attempt(self):
            prize = parse_prize(typed(self))
            if prize.is_share:
                raise MalformedError("bad_amount", "Only places take shares. Type an amount.")
            return Prize(prize.amount, prize.words)
        return Prize(0)


class _GroupPrizeForm(Form):
    title = StringField("Prize")
    group = StringField("Group")
    end = SelectField(
        "For its", choices=choices({"top": "Highest", "bottom": "Lowest"}), default="top"
    )
    wins = _PrizeField("Wins")

    def read(self) -> GroupPrize | None:
        """A group that is not named has the name of its prize."""
        title, group, prize = tidy(typed(self.title)), tidy(typed(self.group)), self.wins.read()
        if title or group or any(prize):
            with attempt(self.title):
                return GroupPrize(title or group, group or title, *prize, chosen(self.end) != "top")
        return None


class PrizesForm(Form):
    entry_fee = MoneyField("Entry fee")
    currency = StringField("Currency sign", render_kw={"class": "short", "autocomplete": "off"})
    house_percent = WholeField("House or charity, %", 0, 100)
    places = LinesField(
        "Prizes for the top places",
        description="One on each line, first place first: 20, or 50% of the pot as “50%”, or "
        "words such as “a ham”. Tied players pool theirs.",
    )
    prices = LinesField(
        "Other prices",
        description="One on each line, such as “Ahead 20”. The entry fee is the usual price.",
    )
    group_prizes = FieldList(FormField(_GroupPrizeForm), max_entries=MAX_GROUP_PRIZES)
    side_prizes_for = SelectField(
        "Who can win a side prize or a group’s",
        choices=choices(SIDE_PRIZES_FOR),
        description="It passes down to the next in line.",
    )
    one_side_prize = BooleanField("Nobody wins two of them")
    set_for = WholeField(
        "Amounts are set for this many players",
        0,
        limits.PLAYERS,
        description="They go up or down with the turnout.",
    )
    whole_dollars = BooleanField("Round prizes to whole dollars")

    def __init__(
        self, formdata: MultiDict[str, str] | None, plan: PrizePlan, *, other_money: bool = False
    ) -> None:
        """With `other_money`, there can be a pot without an entry fee."""
        sides = {
            name: _as_typed(cents, plan.side_words.get(name, ""))
            for name, cents in plan.side_prizes.items()
        }
        super().__init__(
            formdata,
            entry_fee=plan.entry_fee or None,
            currency=plan.currency,
            house_percent=plan.house_percent or None,
            places=[
                _as_typed(amount or 0, words or "", is_share=plan.places_in == "percent") or "0"
                for amount, words in zip_longest(plan.places, plan.place_words)
            ],
            prices=[f"{name}: {plain_amount(cents)}" for name, cents in plan.prices.items()],
            group_prizes=[
                {
                    "title": each.label,
                    "group": each.group,
                    "end": "bottom" if each.lowest else "top",
                    "wins": _as_typed(each.cents, each.words),
                }
                for each in plan.group_prizes
            ],
            side_prizes_for=plan.side_prizes_for,
            one_side_prize=plan.one_side_prize,
            set_for=plan.set_for or None,
            whole_dollars=plan.whole_dollars,
            data={f"side_{name}": True for name in sides}
            | {f"side_{name}_amount": text for name, text in sides.items()},
        )
        self._other_money = other_money
        self._rows: list[_GroupPrizeForm] = [entry.form for entry in self.group_prizes]
        blank = sum(not typed(row.title) for row in self._rows)
        for _ in range(min(_BLANK_GROUP_PRIZES - blank, MAX_GROUP_PRIZES - len(self._rows))):
            self.group_prizes.append_entry()

    @property
    def side_prizes(self) -> dict[str, tuple[Field, _PrizeField]]:
        """By name, the tick and the amount."""
        return {
            name: (self[f"side_{name}"], getattr(self, f"side_{name}_amount"))
            for name in SIDE_PRIZES
        }

    @property
    def has_more(self) -> bool:
        """Something is chosen among the options that are usually folded away."""
        boxes = (self.prices, self.one_side_prize, self.set_for, self.whole_dollars)
        named = any(typed(row.title) for row in self._rows)
        limited = self.side_prizes_for.data != "anyone"
        return bool(limited or any(box.data for box in boxes) or named or self.form_errors)

    def read(self) -> PrizePlan:
        sides = {name: box.read() for name, (tick, box) in self.side_prizes.items() if tick.data}
        plan = PrizePlan(
            self.entry_fee.read(),
            self.house_percent.read() or 0,
            side_prizes={name: prize.cents for name, prize in sides.items()},
            side_words={name: prize.words for name, prize in sides.items() if prize.words},
            group_prizes=self._groups(),
            side_prizes_for=chosen(self.side_prizes_for),
            one_side_prize=self.one_side_prize.data,
            set_for=self.set_for.read() or 0,
            whole_dollars=self.whole_dollars.data,
        )
        with attempt(self.currency):
            plan = replace(plan, currency=typed(self.currency))
        with attempt(self.prices):
            plan = replace(plan, prices=dict(map(parse_price, self.prices.read())))
        with attempt(self.places):
            plan = _with_places(plan, self.places.read())
            has_pot = plan.has_fee or self._other_money or self.entry_fee.errors
            if plan.places_in == "percent" and not has_pot:
                raise MalformedError("no_pot", "Shares need a pot. Give an entry fee, or amounts.")
        return plan

    def _groups(self) -> tuple[GroupPrize, ...]:
        """Ladies and ladies are one group."""
        prizes = [prize for row in self._rows if (prize := row.read())]
        spelling: dict[str, str] = {}
        if any(row.errors for row in self._rows):
            self.form_errors = ["Check the prizes for groups."]
        return tuple(
            replace(each, group=spelling.setdefault(each.group.casefold(), each.group))
            for each in prizes
        )


for _name, _label in SIDE_PRIZES.items():
    setattr(PrizesForm, f"side_{_name}", BooleanField(_label))
    setattr(PrizesForm, f"side_{_name}_amount", _PrizeField(f"{_label}: amount or words"))


def _as_typed(amount: int, words: str, *, is_share: bool = False) -> str:
    """Such as "20", "50% + a ham" or "a ham"."""
    if not amount:
        return words
    cash = f"{amount}%" if is_share else plain_amount(amount)
    return f"{cash} + {words}" if words else cash


def _with_places(plan: PrizePlan, lines: list[str]) -> PrizePlan:
    prizes = [parse_prize(line) for line in lines]
    shares = {prize.is_share for prize in prizes if prize.amount}
    if len(shares) > 1:
        raise MalformedError("bad_places", "Give all of them as shares, or all as amounts.")
    for place, (above, below) in enumerate(pairwise(prizes), 2):
        if below.amount > above.amount and not above.words:
            raise MalformedError(
                "bad_places",
                f"{ordinal(place)} place would win more than {ordinal(place - 1)}. Put the largest "
                "first. Last place is among the side prizes.",
            )
    words = tuple(prize.words for prize in prizes)
    return replace(
        plan,
        places=tuple(prize.amount for prize in prizes),
        places_in="percent" if True in shares else "cents",
        place_words=words if any(words) else (),
    )
