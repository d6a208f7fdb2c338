"""Numbers typed in an address or a form, and the page of a long list that one asks for."""

from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from flask import request

from tournament.errors import RefusedError

_T = TypeVar("_T")
_LONGEST_NUMBER = 9


def typed_number(text: str | None) -> int | None:
    """None unless it is a whole number, 0 or more."""
    text = (text or "").strip()
    return int(text) if text.isdecimal() and len(text) <= _LONGEST_NUMBER else None


def required_number(text: str | None, refusal: str, code: str = "not_a_number") -> int:
    number = typed_number(text)
    if number is None:
        raise RefusedError(code, refusal)
    return number


class Page(NamedTuple, Generic[_T]):
    rows: tuple[_T, ...]
    number: int
    pages: int


def requested_page(rows: Sequence[_T], size: int) -> Page[_T]:
    """Or the nearest: a list can shrink under a phone that is on its end."""
    pages = max(1, -(-len(rows) // size))
    number = min(typed_number(request.args.get("page")) or 1, pages)
    return Page(tuple(rows[(number - 1) * size : number * size]), number, pages)
