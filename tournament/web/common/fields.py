"""What the desk's forms are made of. Each keeps what was typed, right or wrong."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from wtforms import Field, SelectChoice, SelectField, StringField, TextAreaField
from wtforms.form import BaseForm

from engine.errors import MalformedError
from engine.prizes import parse_money

_WHOLE = re.compile(r"[-+]?\d{1,18}")
_TYPING = {"class": "short", "autocomplete": "off"}


class WholeField(StringField):
    """A box for a whole number. `read` gives it, or None if it is blank or wrong."""

    def __init__(self, label: str, least: int, most: int, **options: Any) -> None:
        # A phone's number pad has no minus sign.
        typing = _TYPING | ({"inputmode": "numeric"} if least >= 0 else {})
        super().__init__(label, render_kw=typing, **options)
        self._least, self._most = least, most

    def process_data(self, value: object) -> None:
        self.data = "" if value is None else str(value)

    def read(self, *, required: bool = False) -> int | None:
        text = typed(self).replace("−", "-")
        if _WHOLE.fullmatch(text) and self._least <= int(text) <= self._most:
            return int(text)
        if text or required:
            refuse(self, f"Type a whole number from {self._least:,} to {self._most:,}.")
        return None


class MoneyField(StringField):
    """A box for an amount, in cents. It starts blank if it is given None."""

    def __init__(self, label: str, **options: Any) -> None:
        super().__init__(label, render_kw=_TYPING | {"inputmode": "decimal"}, **options)

    def process_data(self, value: int | None) -> None:
        self.data = "" if value is None else plain_amount(value)

    def read(self) -> int:
        try:
            return parse_money(typed(self))
        except MalformedError as refusal:
            refuse(self, refusal.message)
            return 0

    def read_if_typed(self) -> int | None:
        """For where a blank is not the same as 0."""
        return self.read() if typed(self) else None


class LinesField(TextAreaField):
    """A list, with one item on each line."""

    def process_data(self, value: Iterable[str] | None) -> None:
        self.data = "\n".join(value or ())

    def read(self) -> list[str]:
        return [line for line in typed(self).splitlines() if line.strip()]


def typed(field: StringField) -> str:
    return (field.data or "").strip()


def plain_amount(cents: int) -> str:
    return f"{cents // 100}.{cents % 100:02}".removesuffix(".00")


def choices(labels: Mapping[str, str]) -> list[SelectChoice]:
    return [SelectChoice(value, label) for value, label in labels.items()]


def chosen(field: SelectField) -> str:
    """The value picked. One that was never offered is refused, and the first stands in for it."""
    offered: list[str] = [option.data for option in field]
    if field.data in offered:
        return str(field.data)
    refuse(field, "Choose one from the list.")
    return offered[0]


def refuse(field: Field, message: str) -> None:
    """A field may be read twice, once to save it and once for a preview."""
    if message not in field.errors:
        field.errors = [*field.errors, message]


def any_errors(forms: Iterable[BaseForm]) -> bool:
    return any(form.errors for form in forms)
