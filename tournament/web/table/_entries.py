"""What a captain's form says, as a write. The phone's outbox posts the very same fields."""

import re
from collections.abc import Mapping

from engine.ledger.actions import Action, Confirm, Correction, Settle, Stop, TakeOver, Undo
from tournament.errors import RefusedError
from tournament.services.scoring.scores import Write
from tournament.web.common.hand_picker import hand_from_form
from tournament.web.common.paging import typed_number

_PLAIN: dict[str, Action] = {
    "undo": Undo(),
    "confirm": Confirm(),
    "stop": Stop(),
    "take_over": TakeOver(),
}
_SECONDS = re.compile(r"[0-9]{1,9}(\.[0-9]+)?")


def write_from_form(form: Mapping[str, str]) -> Write:
    waited = _SECONDS.fullmatch(form.get("waited", ""))
    players = tuple(filter(None, map(typed_number, form.get("players", "").split())))
    return Write(
        form.get("op_id", ""),
        form.get("after") or None,
        _action(form),
        waited=float(waited[0]) if waited else 0,
        players=players or None,
        phone=form.get("phone", ""),
    )


def _action(form: Mapping[str, str]) -> Action:
    kind = form.get("do", "")
    if kind == "hand":
        return hand_from_form(form)
    if kind == "correct":
        hand = None if form.get("strike") else hand_from_form(form)
        return Correction(form.get("target", ""), hand)
    if kind == "settle":
        return Settle(form.get("side", ""))
    if kind in _PLAIN:
        return _PLAIN[kind]
    raise RefusedError("bad_entry", "That could not be read. Reload the page and tap it again.")
