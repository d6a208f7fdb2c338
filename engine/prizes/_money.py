"""Money as whole cents: reading it, writing it and sharing it out with none lost."""

import re
import unicodedata
from collections.abc import Sequence

from engine.errors import MalformedError

MAX_CENTS = 10_000_000_00

_AMOUNT = re.compile(
    r"(?P<whole>[0-9]{0,12}|[1-9][0-9]{0,2}(?P<comma>[, '])[0-9]{3}(?:(?P=comma)[0-9]{3}){0,3})"
    r"(?:[.,](?P<cents>[0-9]{1,2}))?"
)
_IN_CENTS = re.compile(r"(?:0?\.)?([0-9]{1,4}) ?(?:¢|c|p|cents?)", re.IGNORECASE)


def format_money(cents: int, currency: str = "$") -> str:
    """Such as $1,200 or $6.50."""
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{currency}{whole:,}{f'.{part:02}' if part else ''}"


def parse_money(text: str) -> int:
    """Cents from an amount as typed: "5", "$1,200.50", "7,50 €", "25¢". Blank is nothing."""
    if in_cents := _IN_CENTS.fullmatch(text.strip()):
        return int(in_cents[1])
    # A cent sign stays, so that 2.5¢ is refused and not read as $2.50.
    bare = "".join(each for each in text if each == "¢" or unicodedata.category(each) != "Sc")
    match = _AMOUNT.fullmatch(" ".join(bare.split()))
    if match is None:
        raise MalformedError(
            "bad_amount", f"“{text.strip():.30}” is not an amount of money. Type it like 5 or 7.50."
        )
    whole = int(re.sub(r"\D", "", match["whole"]) or 0)
    cents = whole * 100 + int((match["cents"] or "").ljust(2, "0"))
    if cents > MAX_CENTS:
        raise MalformedError("bad_amount", f"An amount can be at most {MAX_CENTS // 100:,}.")
    return cents


def share_out(cents: int, weights: Sequence[int]) -> list[int]:
    """Parts in proportion to `weights` that add up to `cents`.

    Odd cents go to the parts that rounding cost most, and among equals to the first.
    """
    total = sum(weights)
    if not total:
        return [0] * len(weights)
    parts = [cents * weight // total for weight in weights]
    by_loss = sorted(range(len(weights)), key=lambda index: -(cents * weights[index] % total))
    for index in by_loss[: cents - sum(parts)]:
        parts[index] += 1
    return parts
