"""A line for each group of choices, so that a closed section still says what it holds."""

from collections.abc import Sequence
from functools import partial

from engine.describe import describe_ending
from engine.layout import FOUR
from engine.movements import SIGN_LABELS
from engine.prizes import SIDE_PRIZES, CashBook, PrizePlan, fee_of, format_money, pot_of, prize_list
from engine.rules import Rules
from engine.standings import Scoring
from engine.words import counted, ordinal
from tournament._dates import long_date
from tournament.reports.standings.prize_lines import in_words
from tournament.services.events import Details
from tournament.services.notices import Notices
from tournament.services.stages import StagePlan
from tournament.web.common.rules_form import rules_name

_PLACES_SPELLED_OUT = 6


def summaries(
    stage: StagePlan,
    rules: Rules,
    scoring: Scoring,
    prizes: PrizePlan,
    details: Details,
    notices: Notices,
) -> dict[str, str]:
    stick = "stick the dealer" if rules.stick_the_dealer else ""
    return {
        "format": format_summary(stage),
        "ending": ending_summary(stage, rules),
        "rules": _parts(rules_name(rules), stick),
        "scoring": _scoring(scoring),
        "prizes": _prizes(prizes),
        "details": _details(details),
        "notices": _notices(notices),
    }


def _parts(*parts: str) -> str:
    return ", ".join(filter(None, parts))


def format_summary(stage: StagePlan) -> str:
    format = stage.format
    return _parts(
        stage.movement.label,
        format.layout.label.lower() if format.layout != FOUR else "",
        SIGN_LABELS[format.signs].lower() if not stage.movement.draws_seats else "",
        "short tables" if format.short_tables else "",
        "losers move" if format.losers_move else "",
        "double elimination" if format.double_elimination else "",
        "best of three" if format.best_of > 1 else "",
    )


def ending_summary(stage: StagePlan, rules: Rules) -> str:
    sentence = describe_ending(stage.ending, rules, stage.format.layout).partition(".")[0]
    return sentence.removeprefix("A round ends ").capitalize()


def _scoring(scoring: Scoring) -> str:
    return f"{scoring.describe().capitalize()}; a sit-out scores {scoring.describe_sit_out()}"


def _prizes(plan: PrizePlan) -> str:
    count = len(plan.places) + len(plan.side_prizes) + len(plan.group_prizes)
    fee = f"{format_money(plan.entry_fee, plan.currency)} to play" if plan.entry_fee else ""
    return _parts(fee, counted(count, "prize") if count else "") or "None"


def _notices(notices: Notices) -> str:
    lists = {"rule": notices.own_rules, "sponsor": notices.sponsors}
    counts = (counted(len(lines), noun) for noun, lines in lists.items() if lines)
    return _parts(notices.venue, notices.start_time, *counts) or "Place, time, sponsors"


def _details(details: Details) -> str:
    return _parts(
        long_date(details["held_on"]),
        "listed" if details["listed"] else "by link only",
        "open for sign-up" if details["signup_open"] else "",
    )


def pot_lines(plan: PrizePlan, book: CashBook, players: Sequence[int]) -> list[str]:
    """What the money comes to if all of `players` pay."""
    money = partial(format_money, currency=plan.currency)
    pot = pot_of(plan, book, [fee_of(plan, book, n, ticked=True).price for n in players])
    worth = prize_list(plan, pot)
    lines = [f"With {len(players):,} paying, the pot is {money(pot.cents)}."] if pot.cents else []
    places = [(ordinal(place), prize) for place, prize in enumerate(worth.places, 1)]
    groups = zip((each.label.lower() for each in plan.group_prizes), worth.groups, strict=True)
    sides = [*groups, *((SIDE_PRIZES[name].lower(), prize) for name, prize in worth.sides.items())]
    prizes = [f"{n} {in_words(plan, *p) or money(0)}" for n, p in places[:_PLACES_SPELLED_OUT]]
    if len(places) > _PLACES_SPELLED_OUT:
        prizes.append("…")
    prizes += [f"{name} {in_words(plan, *prize)}" for name, prize in sides if any(prize)]
    if prizes and (pot.cents or plan.places_in == "cents"):
        lines.append(f"Prizes: {', '.join(prizes)}.")
    if pot.cents and (short := worth.cents - pot.cents) > 0:
        lines.append(
            f"That is {money(short)} more than the pot holds. Lower the prizes, pro-rate them, "
            "or add money on the Money page."
        )
    return lines
