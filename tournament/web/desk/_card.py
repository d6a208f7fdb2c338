"""A paper card as typed at the desk: saved, or else turned into a question."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import Literal

from engine.game import Totals
from engine.ledger.actions import Action, Confirm, Settle
from engine.totals import Verdict
from tournament import clock
from tournament.errors import RefusedError
from tournament.queries.events import event_view
from tournament.queries.view import EventView, GameView
from tournament.services.codes import new_id
from tournament.services.scoring.scores import Write, judge_totals, save_from_desk
from tournament.web.common.access import who
from tournament.web.common.actions import attempt
from tournament.web.common.paging import required_number, typed_number

# A card's boxes are numbered, since which sides a table has is not known until it is typed.
_MOST_SIDES = 4
_LONGEST_SUGGESTION = 300
_LONGEST_PAUSE = timedelta(minutes=5)
"""Between two cards, after which the next may be from another pile."""


@dataclass(frozen=True)
class Answer:
    kind: Literal["saved", "agrees", "tie", "round", "clash", "impossible", "refused"]
    status: int = 200
    game: GameView | None = None
    totals: Totals | None = None
    message: str = ""
    field: str = ""
    """The box to look at again."""
    verdict: Verdict | None = None
    later_game: GameView | None = None
    """The same table's game in a later round, which the card may be for."""

    @property
    def is_question(self) -> bool:
        return self.kind not in ("saved", "agrees")


def enter_card(view: EventView, number: int, form: Mapping[str, str]) -> Answer:
    """`number` is the page's round, which a round in the form overrides."""
    game = totals = None
    with attempt() as outcome:
        game = _game(view, _round(view, number, form), form.get("table", ""))
        if "winner" in form:
            return _save(view, game, form, Settle(form["winner"]))
        totals = _totals(view, game, form)
        if later := _may_be_for_later(view, game, form):
            return Answer("round", 409, game, totals, later_game=later)
        totals = _keeping_loners(view, game, totals, form)
        if _agrees(game, totals):
            return _sign_off(view, game, form)
        return _save(view, game, form, totals)
    answer = Answer("refused", outcome.status, game, totals, outcome.message, outcome.code)
    if game and totals and outcome.code in ("stale", "op_id_reused"):
        game = event_view(view.id).game(game.round, game.table)
        return replace(answer, kind="clash", status=409, game=game)
    if game and totals and outcome.code == "impossible_totals":
        verdict = judge_totals(view.round(game.round), game, totals)
        return replace(answer, kind="impossible", verdict=verdict)
    return answer


def boxes(game: GameView, totals: Totals) -> dict[str, str]:
    """What someone would type for these totals."""
    loners = totals.loners or {}
    scores = {f"score_{n}": str(totals.score[side]) for n, side in enumerate(game.layout.sides, 1)}
    return scores | {
        f"loners_{n}": str(loners.get(seat) or "") for n, seat in enumerate(game.layout.seats, 1)
    }


def _round(view: EventView, number: int, form: Mapping[str, str]) -> int:
    if "round" not in form:
        return number
    typed = typed_number(form["round"])
    if not typed or typed > len(view.rounds):
        raise RefusedError("round", f"Type the round’s number, from 1 to {len(view.rounds)}.")
    return typed


def _may_be_for_later(view: EventView, game: GameView, form: Mapping[str, str]) -> GameView | None:
    """A page left open on one round must not take another round's card without asking.

    `seen_at` is when the typist last showed that they mean this round: by opening its page, or
    by saving a card to it.
    """
    if "round" in form:
        return None
    for later in reversed(view.rounds[game.round :]):
        if later.started_at and game.table in later.games:
            sure_since = max(later.started_at, clock.now() - _LONGEST_PAUSE)
            return None if _seen_at(form) > sure_since.timestamp() else later.games[game.table]
    return None


def _seen_at(form: Mapping[str, str]) -> float:
    try:
        return float(form.get("seen_at", ""))
    except ValueError:
        return 0


def _keeping_loners(
    view: EventView, game: GameView, totals: Totals, form: Mapping[str, str]
) -> Totals:
    """A card that says nothing of loners leaves those already known, if its score allows them."""
    if totals.loners or not (game.totals and game.totals.loners):
        return totals
    if form.get("next") and "loners_1" in form:
        # A game's own page fills these boxes in, so they have been emptied on purpose.
        return totals
    kept = replace(totals, loners=game.totals.loners)
    return kept if judge_totals(view.round(game.round), game, kept).possible else totals


def _game(view: EventView, number: int, typed: str) -> GameView:
    table = required_number(typed, "Type the table’s number, as it is on the card.", "table")
    if table not in view.round(number).games:
        raise RefusedError("table", f"Round {number} has no table {table}. Look at the card again.")
    return view.game(number, table)


def _totals(view: EventView, game: GameView, form: Mapping[str, str]) -> Totals:
    """A refusal’s code is the box to look at again."""
    if suggestion := form.get("use"):
        return _suggested(game, suggestion)
    sides, score, loners = view.side_names(game), {}, {}
    for box, (side, names) in enumerate(sides.items(), 1):
        refusal = f"Type the points for {names} in digits, even 0."
        score[side] = required_number(form.get(f"score_{box}"), refusal, f"score_{box}")
    for box in range(len(sides) + 1, _MOST_SIDES + 1):
        if form.get(f"score_{box}", "").strip():
            raise RefusedError(
                f"score_{box}",
                f"Table {game.table} has only {len(sides)} scores. Leave this empty.",
            )
    for box, (seat, name) in enumerate(view.seat_names(game).items(), 1):
        if text := form.get(f"loners_{box}", "").strip():
            refusal = f"Type the loners for {name} in digits."
            loners[seat] = required_number(text, refusal, f"loners_{box}")
    return Totals(score, loners)


def _suggested(game: GameView, text: str) -> Totals:
    try:
        data = json.loads(text[:_LONGEST_SUGGESTION])
    except ValueError:
        raise RefusedError("score_1", "That could not be read. Type the scores again.") from None
    totals = Totals.from_json(data)
    totals.check_seats(game.layout)
    return totals


def _agrees(game: GameView, totals: Totals) -> bool:
    """Then the hands that the table entered are worth more than the card."""
    loners = {seat: count for seat, count in (totals.loners or {}).items() if count}
    return game.game.finished and game.totals == replace(totals, loners=loners)


def _sign_off(view: EventView, game: GameView, form: Mapping[str, str]) -> Answer:
    if game.game.awaits_tie_break:
        return Answer("tie", game=game)
    if not game.ledger.confirmed:
        write = Write(new_id(), game.ledger.last, Confirm())
        game = save_from_desk(view.id, game.round, game.table, write, who()).game
    sent_twice = game.ledger.find(form.get("op_id", ""))
    return Answer("saved" if sent_twice else "agrees", game=game)


def _save(view: EventView, game: GameView, form: Mapping[str, str], action: Action) -> Answer:
    # Where no score stands there is nothing to overwrite, and so nothing to have seen.
    seen = game.ledger.last if game.has_no_score else form.get("replace") or form.get("after")
    excuse = "" if form.get("use") else form.get("why", "").strip()
    write = Write(form.get("op_id", ""), seen or None, action, excuse or form.get("reason", ""))
    game = save_from_desk(
        view.id, game.round, game.table, write, who(), confirm=True, always_check=not excuse
    ).game
    return Answer("tie" if game.game.awaits_tie_break else "saved", game=game)
