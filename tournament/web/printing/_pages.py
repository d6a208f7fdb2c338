"""The Print page, and the page that waits for a long PDF."""

import base64
from contextlib import suppress
from dataclasses import asdict
from pathlib import Path
from urllib.parse import urlencode

from flask import Blueprint, current_app, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField
from wtforms import BooleanField, IntegerField, RadioField, SelectChoice, SelectField, StringField
from wtforms.validators import NumberRange, Optional

from tournament import limits
from tournament.errors import RefusedError, StorageError
from tournament.pdf import unprintable_names
from tournament.pdf.layout.document import Progress
from tournament.pdf.sheet import Section
from tournament.pdf.sheets import PACK, sheet_named
from tournament.pdf.sheets.tally_cards import TALLY_CARDS
from tournament.queries.club.print_settings import RecentChoices, recent_choices
from tournament.queries.events import event_view
from tournament.queries.seating.cards import cards_to_reprint
from tournament.queries.view import EventView
from tournament.reports.paper.options import PAPER_SIZES, PrintOptions
from tournament.services.club.print_settings import remember_choices, set_club_logo, set_club_name
from tournament.serving.addresses import public_address
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import attempt, done
from tournament.web.printing._jobs import Spooled
from tournament.web.printing._offers import offers_for
from tournament.web.printing._orders import (
    finished_response,
    note_printed,
    pdf_response,
    requested_order,
    sheet_response,
)

bp = Blueprint("printing", __name__, url_prefix="/desk/<event_id>/print")

_LONGEST_LIST = 2000


class _ChoicesForm(FlaskForm):  # type: ignore[misc]
    paper = RadioField("Paper size", choices=[SelectChoice(*size) for size in PAPER_SIZES.items()])
    large_print = BooleanField("Large print", description="Bigger type, on more paper.")
    player_qr = BooleanField(
        "QR codes on tally cards", description="Each opens that player’s own page."
    )
    round = SelectField(
        "Which round", description="For round sheets and scorecards.", validate_choice=False
    )
    blank = BooleanField("Leave the scores blank")
    players = StringField(
        "Only these players", description="Their numbers, such as 3, 7. Leave empty for everyone."
    )
    teams = StringField(
        "Only these teams", description="Their numbers, such as 3, 7. Leave empty for all."
    )
    up_to = IntegerField(
        "How many players might come?",
        [Optional(), NumberRange(1, limits.PLAYERS)],
        description="You get cards and signs for that many. Spare cards have no name.",
    )


class _ClubForm(FlaskForm):  # type: ignore[misc]
    club = StringField("Club’s name")
    logo = FileField("Logo", description="A PNG or JPEG picture.")
    no_logo = BooleanField("Remove the logo")


@bp.get("")
@organizer_only
def index(event_id: str) -> str:
    return _page(event_view(event_id))


@bp.post("")
@organizer_only
def choose(event_id: str) -> ResponseReturnValue:
    """Remembers the choices, and goes on to the sheet whose button was pressed."""
    view, form = event_view(event_id), _ChoicesForm()
    paper = PrintOptions(form.paper.data or "").paper
    recent = RecentChoices(paper, form.large_print.data, form.player_qr.data)
    up_to = form.up_to.data if form.up_to.validate(form) else None
    checked = request.form.getlist("sheets")
    if "preview" in request.form:
        options = PrintOptions(**asdict(recent), sheets=frozenset(checked), up_to=up_to)
        return render_template("printing/_counts.html", offers=offers_for(view, options))
    with suppress(StorageError):
        remember_choices(view.owner_id, recent)
    sheet = sheet_named(request.form.get("sheet", TALLY_CARDS.name))
    query = form.data | {"blank": int(form.blank.data), "sheets": ",".join(checked)}
    if "sheets" in sheet.choices and "has_boxes" in request.form and not checked:
        raise RefusedError("nothing_checked", "Check at least one sheet, and print again.")
    given = {choice: query[choice] for choice in (*sheet.choices, "up_to") if query[choice]}
    address = url_for(".sheet", event_id=event_id, sheet=sheet.name)
    return redirect(f"{address}?{urlencode(asdict(recent) | given)}", 303)


@bp.post("/club")
@organizer_only
def save_club(event_id: str) -> ResponseReturnValue:
    view, form = event_view(event_id), _ClubForm()
    with attempt(form.club) as outcome:
        set_club_name(view.owner_id, form.club.data or "")
    if outcome and (form.logo.data or form.no_logo.data):
        with attempt(form.logo) as outcome:
            set_club_logo(view.owner_id, form.logo.data.read() if form.logo.data else None)
    if not outcome:
        return _page(view, form), outcome.status
    back = url_for(".index", event_id=event_id)
    return done(back, "Saved. It is on everything that you print from now on.")


@bp.get("/<sheet>.pdf")
@organizer_only
def sheet(event_id: str, sheet: str) -> ResponseReturnValue:
    view = event_view(event_id)
    if request.args.get("players") == "changed":
        # By number where that fits in an address, so that it can be printed again after a jam.
        listed = ",".join(map(str, cards_to_reprint(view)))
        if 0 < len(listed) <= _LONGEST_LIST:
            query = urlencode(request.args.to_dict() | {"players": listed})
            return redirect(f"{url_for('.sheet', event_id=event_id, sheet=sheet)}?{query}", 303)
    order = requested_order(view, sheet)
    size_is_known = view.players or order.job.options.up_to or not order.job.evening.seats_itself
    if order.sheet is PACK and not size_is_known:
        return redirect(url_for(".index", event_id=event_id), 303)  # which asks for how many
    if not order.is_long:
        return finished_response(view, order)
    context, by, address = current_app.app_context(), who(), public_address()

    def make(progress: Progress) -> bytes:
        pdf = order.render(progress)
        with context:
            note_printed(view, order, by, address)
        return pdf

    spooled = Spooled(_spool(), event_id)
    spooled.start(make)
    waiting = url_for(".progress", event_id=event_id, sheet=sheet, token=spooled.token)
    return redirect(f"{waiting}?{urlencode(request.args)}", 303)


@bp.get("/<sheet>/<token>")
@organizer_only
def progress(event_id: str, sheet: str, token: str) -> ResponseReturnValue:
    """Reloads itself until it is the PDF."""
    view, wanted = event_view(event_id), sheet_named(sheet)
    status = Spooled(_spool(), event_id, token).status()
    if status is None:
        return sheet_response(event_id, sheet)
    if status.pdf:
        return pdf_response(view, wanted, status.pdf)
    page = render_template("printing/progress.html", event=view, title=wanted.title, status=status)
    return page, {"Refresh": "1"}


def _spool() -> Path:
    return Path(current_app.instance_path) / "printing"


def _page(view: EventView, club_form: _ClubForm | None = None) -> str:
    recent = recent_choices(view.owner_id)
    form = _ChoicesForm(formdata=None, obj=recent)
    rounds = [round_.number for round_ in view.rounds if not round_.dropped]
    form.round.choices = [
        SelectChoice("", "Every round"),
        *(SelectChoice(str(n), f"Round {n}") for n in rounds),
    ]
    offers = offers_for(view, PrintOptions(**asdict(recent)))
    evening = offers.evening
    form.up_to.data = max(evening.names, default=None)
    return render_template(
        "printing/index.html",
        event=view,
        form=form,
        club_form=club_form or _ClubForm(formdata=None, club=evening.club),
        logo=base64.b64encode(evening.logo).decode(),
        offers=offers,
        sections=Section,
        evening=evening,
        unprintable=unprintable_names(
            [evening.club, view.name, *(f"{name} ({n})" for n, name in view.names.items())]
        ),
    )
