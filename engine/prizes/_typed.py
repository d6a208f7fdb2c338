"""Prizes and prices as an organizer types them."""

import re
from typing import NamedTuple

from engine.errors import MalformedError
from engine.prizes._checks import check_words
from engine.prizes._money import parse_money

_SIGN = r"(?:US|CA?)?[^\w\s] ?"
_UNIT = r"(?: (?:dollars?|bucks|cash|USD|CAD)| ?(?:cents?|c|p)\b)"
_CASH = rf"(?:{_SIGN})?(?:[\d.,']| (?=\d{{3}}\b))*\d(?: ?[^\w\s,+&])?{_UNIT}?"
_AND = r"(?: ?\+ ?|,? (?:and|plus|&) |, )"
_CASH_FIRST = re.compile(rf"(?i)(?P<cash>{_CASH})(?:{_AND}(?P<words>.+))?")
_CASH_LAST = re.compile(rf"(?i)(?P<words>.+?){_AND}(?P<cash>{_CASH})")
_CASH_EACH = re.compile(
    rf"(?i)(?:^|{_AND}){_CASH} (?:each|ea\.?|apiece|(?:per|a) (?:player|person))(?:$|{_AND})"
)
_PLACE = re.compile(
    r"(?i)^(?:\d+(?:st|nd|rd|th)|first|second|third)(?: place| prize)?(?: ?[:=–-] ?| (?![^\W\d]))"
)
_PRICE_FIRST = re.compile(rf"(?P<cash>{_CASH})[ :,]+(?P<words>[^\W\d].*)")
_PRICE_LAST = re.compile(rf"(?i)(?P<words>.*[^\W\d].*?)[ :,=–]+(?P<cash>{_CASH}|free)")


class TypedPrize(NamedTuple):
    amount: int
    """Cents, or a percentage."""
    words: str
    is_share: bool


def parse_prize(text: str) -> TypedPrize:
    """Such as "20", "50%", "a ham" or "$20 and a ham". A "$25 gift card" is no cash."""
    text = " ".join(text.split())
    check_words(text, "A prize")
    text = _PLACE.sub("", text) or text
    if _CASH_EACH.search(text):
        raise MalformedError(
            "bad_amount",
            f"In place of “{text:.30}”, type the whole prize, such as 40. Fixed partners share it.",
        )
    match = _CASH_FIRST.fullmatch(text) or _CASH_LAST.fullmatch(text)
    cash, words = (match["cash"], match["words"] or "") if match else ("", text)
    if words and not any(character.isalpha() for character in words):
        raise MalformedError(
            "bad_amount",
            f"“{text:.30}” is not one prize. Type one amount, such as 7.50, or words, "
            "such as a ham.",
        )
    if not cash.endswith("%"):
        return TypedPrize(_cents(cash), words, is_share=False)
    share = cash.removesuffix("%").strip()
    if not share.isdecimal():
        raise MalformedError("bad_places", "Put one whole share on each line, such as 50%.")
    return TypedPrize(int(share), words, is_share=True)


def parse_price(text: str) -> tuple[str, int]:
    """A name and cents, from "Ahead 20", "$20 ahead" or "Children free"."""
    text = " ".join(text.split())
    check_words(text, "A price")
    if not (match := _PRICE_LAST.fullmatch(text) or _PRICE_FIRST.fullmatch(text)):
        raise MalformedError(
            "bad_price", f"“{text:.30}” needs a name and an amount, such as Ahead 20."
        )
    return match["words"], _cents(match["cash"])


def _cents(cash: str) -> int:
    return parse_money(re.sub(r"(?i)^(?:US|CA?)(?=\W)|dollars?|bucks|cash|USD|CAD|free", "", cash))
