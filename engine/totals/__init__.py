"""Whether the totals on a paper card can happen, and the likely slip if they cannot."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.game import MAX_SCORE, Ending, Totals
from engine.layout import Layout, side_label
from engine.rules import Rules
from engine.totals._possible_totals import PossibleTotals
from engine.words import counted

_MOST_SUGGESTIONS = 3
_LARGEST_MISCOUNT = 4
_GAVE_UP = "No likely run of hands gives this score."

_Slip = tuple[Totals, str]
"""What a card may have meant, and the slip in words."""


@dataclass(frozen=True)
class Verdict:
    possible: bool
    reason: str = ""
    """Why the totals cannot happen."""
    suggestions: tuple[Totals, ...] = ()
    """Possible totals that are one slip away, the likeliest first."""
    hint: str = ""
    """The likeliest slip, in words."""


def check_totals(
    rules: Rules, layout: Layout, ending: Ending, totals: Totals, *, hands_an_hour: int = 120
) -> Verdict:
    """Whether any run of legal hands, reneges included, ends the round on these totals.

    Totals that the search gives up on do not pass, nor those that need a faster pace than
    `hands_an_hour` on a timer. Totals for another shape of table raise IllegalError.
    """
    totals.check_seats(layout)
    possible = PossibleTotals(rules, layout, ending, hands_an_hour)
    found = possible.includes(totals)
    if found:
        return Verdict(True)
    mended: dict[Totals, str] = {}
    for candidate, hint in _slips(layout, totals):
        if candidate not in mended and possible.includes(candidate):
            mended[candidate] = hint
            if len(mended) == _MOST_SUGGESTIONS:
                break
    hint = next(iter(mended.values()), "Add up the card again, hand by hand.")
    reason = _GAVE_UP if found is None else next(_reasons(possible, totals))
    return Verdict(False, reason, tuple(mended), hint)


def _reasons(possible: PossibleTotals, totals: Totals) -> Iterator[str]:
    """The plainest first. The last is always true."""
    if max(totals.score.values()) > MAX_SCORE:
        yield "That score is far more than any round can give."
    yield from _loner_reasons(possible, totals)
    if not possible.layout.is_buck:
        yield from _target_reasons(possible, totals)
        yield from _sum_reasons(possible, totals)
    elif possible.hands is None and not possible.cut_short and min(totals.score.values()) > 0:
        yield "The game goes on until somebody is down to 0, and nobody is."
    score = " to ".join(str(totals.score[side]) for side in possible.layout.sides)
    loners = sum(possible.loners_by_side(totals))
    told = f" with {_loners(loners)}" if totals.loners and possible.lone else ""
    run = "round"
    if possible.hands and not possible.any_length(totals):
        run = f"round of {counted(possible.hands, 'hand')}"
    yield f"No {run} can end {score}{told} under these rules."


def _loners(number: int) -> str:
    return counted(number, "lone march", "lone marches") if number else "no lone march"


def _loner_reasons(possible: PossibleTotals, totals: Totals) -> Iterator[str]:
    by_side = possible.loners_by_side(totals)
    if any(by_side) and not possible.lone:
        yield "Nobody has a partner at this table, so there are no loners."
    if sum(by_side) > possible.most_hands:
        yield "There are more loners than there were hands."
    for side, loners in zip(possible.layout.sides, by_side, strict=True):
        least = loners * min(possible.lone, default=0)
        if totals.score[side] < least:
            yield (
                f"With {_loners(loners)}, {side_label(side)} would have at least {least}, "
                f"not {totals.score[side]}."
            )


def _target_reasons(possible: PossibleTotals, totals: Totals) -> Iterator[str]:
    if (target := possible.target) is None:
        return
    there = [points for points in totals.score.values() if points >= target]
    highest = target - 1 + max(map(max, possible.gains))
    if len(there) == len(totals.score):
        everyone = "both" if len(there) == 2 else "all"
        yield f"The game ends when a side has {target}, so they cannot {everyone} get there."
    if there and max(there) > highest:
        yield f"The game ends at {target}, so the highest possible score is {highest}."
    if not there and possible.hands is None and not possible.cut_short:
        yield f"The game goes on until a side has {target}, and nobody has."


def _sum_reasons(possible: PossibleTotals, totals: Totals) -> Iterator[str]:
    total = sum(totals.score.values())
    if possible.hands is None:
        if possible.cut_short and total > possible.most_hands * max(map(sum, possible.gains)):
            yield f"The scores add up to {total}, which is more than there was time to score."
        return
    hands = counted(possible.hands, "hand")
    most = possible.hands * max(map(sum, possible.gains))
    if total > most:
        yield f"The scores add up to {total}, but {hands} can give at most {most}."
    if possible.any_length(totals):
        return
    loners = sum(possible.loners_by_side(totals))
    least_a_hand = min(map(sum, possible.gains))
    least = loners * min(possible.lone, default=0) + (possible.hands - loners) * least_a_hand
    if total < least:
        why = f"With {_loners(loners)}," if loners else "Every hand scores, so"
        yield (
            f"{why} the scores for {hands} must add up to at least {least}. "
            f"These add up to {total}."
        )


def _slips(layout: Layout, totals: Totals) -> Iterator[_Slip]:
    """The likeliest first, whether possible or not."""
    yield from _typing_slips(totals)
    yield from _misplaced_loners(layout, totals)
    yield from _miscounts(totals, 1)
    yield from _miscounted_loners(layout, totals)
    for size in range(2, _LARGEST_MISCOUNT + 1):
        yield from _miscounts(totals, size)
    for side, points in totals.score.items():
        if points < 10:
            yield _with_score(totals, side, points + 10, "A 1 may be missing")


def _with_score(totals: Totals, side: str, points: int, slip: str) -> _Slip:
    hint = f"{slip}: {side_label(side)} could have {points}, not {totals.score[side]}."
    return replace(totals, score={**totals.score, side: points}), hint


def _typing_slips(totals: Totals) -> Iterator[_Slip]:
    for side, points in totals.score.items():
        # Below 20 a miscount is likelier than a slip of the finger.
        if not 20 <= points < 10_000:
            continue
        digits = str(points)
        if len(digits) == 2:
            meant = int(digits[::-1])
            yield _with_score(totals, side, meant, "The digits may be the wrong way round")
        for place in reversed(range(len(digits))):
            meant = int(digits[:place] + digits[place + 1 :])
            yield _with_score(totals, side, meant, "There may be a digit too many")


def _miscounts(totals: Totals, size: int) -> Iterator[_Slip]:
    for change, how in ((size, "left out"), (-size, "added by mistake")):
        slip = f"{counted(size, 'point')} may have been {how}"
        for side, points in totals.score.items():
            if 0 <= points + change <= MAX_SCORE:
                yield _with_score(totals, side, points + change, slip)


def _misplaced_loners(layout: Layout, totals: Totals) -> Iterator[_Slip]:
    if not totals.loners or not layout.has_partners:
        return
    swapped = dict(zip(totals.score, reversed(list(totals.score.values())), strict=True))
    yield (
        replace(totals, score=swapped),
        "The two scores may be the wrong way round, or a loner marked for the wrong side.",
    )


def _miscounted_loners(layout: Layout, totals: Totals) -> Iterator[_Slip]:
    loners = totals.loners or {}
    for seat, number in loners.items():
        if number:
            yield (
                replace(totals, loners={**loners, seat: number - 1}),
                "A loner counts only if it took all five tricks. One of these may not have.",
            )
    for side in layout.sides if loners and layout.has_partners else ():
        yield (
            replace(totals, loners={**loners, side[0]: loners.get(side[0], 0) + 1}),
            f"A loner may be missing for {side_label(side)}. Check whose it was.",
        )
