"""From a request to a PDF: its options, its links, and the note that it was printed."""

import io
import re
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from flask import Response, request, send_file, url_for

from tournament import limits
from tournament.errors import RefusedError, StorageError
from tournament.pdf import render
from tournament.pdf.layout.document import Progress
from tournament.pdf.layout.page import Job
from tournament.pdf.sheet import Handout, Sheet
from tournament.pdf.sheets import sheet_named
from tournament.queries.club.print_settings import recent_choices
from tournament.queries.events import event_view
from tournament.queries.seating.cards import card_digests, cards_to_reprint
from tournament.queries.seating.signs import sign_digests
from tournament.queries.settings import get_setting
from tournament.queries.view import EventView
from tournament.reports.paper import Wifi
from tournament.reports.paper.event import Links, evening_for
from tournament.reports.paper.options import PrintOptions
from tournament.services.handouts import (
    note_address_printed,
    note_cards_printed,
    note_signs_printed,
)
from tournament.serving.addresses import fixed_address, public_address
from tournament.web.common.access import owns_installation, who
from tournament.web.printing._jobs import render_apart

# Up to this cost, making the PDF takes less time than starting a process would.
_SHORT_JOB = 3000
_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")


class Order(NamedTuple):
    sheet: Sheet
    job: Job

    @property
    def is_long(self) -> bool:
        return self.sheet.cost(self.job) > _SHORT_JOB

    def render(self, progress: Progress = lambda *_: None) -> bytes:
        arguments = self.sheet.name, self.job.evening, self.job.options
        return render_apart(arguments, progress) if self.is_long else render(*arguments)


def sheet_response(event_id: str, sheet: str) -> Response:
    """The PDF that the query string asks for, however long it takes."""
    view = event_view(event_id)
    return finished_response(view, requested_order(view, sheet))


def finished_response(view: EventView, order: Order) -> Response:
    pdf = order.render()
    if request.method != "HEAD":
        note_printed(view, order, who(), public_address())
    return pdf_response(view, order.sheet, io.BytesIO(pdf))


def pdf_response(view: EventView, sheet: Sheet, file: Path | io.BytesIO) -> Response:
    name = "-".join(re.findall(r"\w+", f"{view.name[:60]} {sheet.name}".lower()))
    response = send_file(file, "application/pdf", download_name=f"{name}.pdf", conditional=False)
    response.headers["Cache-Control"] = "private, no-store"
    return response


def requested_order(view: EventView, name: str) -> Order:
    sheet = sheet_named(name)
    recent = recent_choices(view.owner_id)
    changed = request.args.get("players") == "changed"
    options = PrintOptions(
        paper=request.args.get("paper", "").strip().lower() or recent.paper,
        large_print=_flag("large_print", recent.large_print),
        player_qr=_flag("player_qr", recent.player_qr),
        blank=_flag("blank", False),
        round=_whole("round"),
        up_to=_whole("up_to"),
        sheets=frozenset(_listed("sheets")) or None,
        players=frozenset(cards_to_reprint(view)) if changed else _players(view),
        tables=_numbers("tables"),
    )
    if (options.up_to or 0) > limits.PLAYERS:
        raise RefusedError("bad_option", f"Print for {limits.PLAYERS:,} players or fewer.")
    if changed and not options.players:
        raise RefusedError("nothing_changed", "Every tally card that was printed is still right.")
    return Order(sheet, Job(evening_for(view, sheet.data, options, links(view)), options))


def note_printed(view: EventView, order: Order, by: str, address: str) -> None:
    """So that the desk can tell when this paper has gone out of date.

    A full disk loses the note but not the PDF, since paper is then the way to go on.
    """
    if view.ended:
        return
    evening, options = order.job.evening, order.job.options
    handouts = order.sheet.handouts(order.job)
    all_signs = Handout.SIGNS in handouts and options.tables is None
    first_codes = Handout.CODES in handouts and not view.printed_address
    with suppress(StorageError):
        if Handout.CARDS in handouts and evening.seats_known:
            cards = _newly_printed(view, card_digests, view.printed_cards, options.players)
            if cards:
                note_cards_printed(view.id, by, cards)
        if Handout.SIGNS in handouts:
            signs = _newly_printed(view, sign_digests, view.printed_signs, options.tables)
            if signs:
                note_signs_printed(view.id, by, signs)
        if evening.on_phones and (all_signs or first_codes) and view.printed_address != address:
            note_address_printed(view.id, by, address)


def _newly_printed(
    view: EventView,
    digests_of: Callable[[EventView], Mapping[str, str]],
    printed: Mapping[str, str],
    only: Collection[int] | None,
) -> list[int]:
    """None of them if the event changed while the PDF was being made: they are already wrong."""
    digests = digests_of(view)
    new = [int(number) for number, digest in digests.items() if printed.get(number) != digest]
    new = [number for number in new if only is None or number in only]
    return new if new and digests_of(event_view(view.id)) == digests else []


def _hall_wifi() -> Wifi | None:
    """On a hosted copy, other clubs' organizers are not told the owner's password."""
    network = get_setting("wifi_name")
    if not network or (fixed_address() and not owns_installation()):
        return None
    return Wifi(network, get_setting("wifi_password"))


def links(view: EventView) -> Links:
    # Not `public_url`, which would look the address up again for every table and player.
    address = public_address()

    def link(endpoint: str, **values: Any) -> str:
        return address + url_for(endpoint, **values).removeprefix(request.script_root)

    return Links(
        table=lambda code: link("table.open", code=code),
        player=lambda number: link("public.player", event_id=view.id, number=number),
        join=link("table.join"),
        public=link("public.event", event_id=view.id),
        sign_up=link("door.sign_up", event_id=view.id),
        wifi=_hall_wifi(),
    )


def _flag(name: str, default: bool) -> bool:
    if name not in request.args:
        return default
    value = request.args[name].strip().lower()
    if value not in _YES + _NO:
        raise RefusedError("bad_option", f"Give “{name}” as 1 or 0.")
    return value in _YES


def _whole(name: str) -> int | None:
    text = request.args.get(name, "").strip()
    if text and not re.fullmatch("[0-9]{1,9}", text):
        raise RefusedError("bad_option", f"Give “{name}” as a whole number, such as 3.")
    return int(text) if text else None


def _listed(name: str) -> list[str]:
    return re.findall(r"[^\s,;]+", request.args.get(name, ""))


def _players(view: EventView) -> frozenset[int] | None:
    teams = _numbers("teams")
    if teams is None:
        return _numbers("players")
    return frozenset(n for team in view.teams if team.number in teams for n in team.players)


def _numbers(name: str) -> frozenset[int] | None:
    parts = _listed(name)
    if not all(re.fullmatch("[0-9]{1,9}", part) for part in parts):
        raise RefusedError("bad_option", f"Give the {name} by number, such as 3, 7, 12.")
    return frozenset(map(int, parts)) or None
