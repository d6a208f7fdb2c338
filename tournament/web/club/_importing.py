"""New events from old: an archive or a results sheet."""

import base64
from typing import NamedTuple

from flask import flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from tournament import clock, limits
from tournament.exchange.archive import is_archive
from tournament.exchange.importing import import_archive, name_from, sheet_event, shown_filename
from tournament.exchange.results import read_results, sheet_standings
from tournament.exchange.results.columns import ROLE_LABELS, Answers, ColumnsError
from tournament.queries.club.recent_choices import earlier_rules
from tournament.services.archives import Opened, open_archive
from tournament.web.club._blueprint import bp
from tournament.web.club._import_form import ImportForm, column_answers
from tournament.web.common.access import any_organizer, current_account, who
from tournament.web.common.actions import attempt, done
from tournament.web.common.bodies import accepts
from tournament.web.common.fields import refuse
from tournament.web.common.rules_form import RulesForm, rules_name

_TABLES_NAMED = 12


class _Upload(NamedTuple):
    filename: str
    data: bytes

    @property
    def kept(self) -> str:
        """A sheet travels with its preview, so the server holds nothing in between."""
        fits = len(self.data) <= limits.UPLOAD_BYTES
        return base64.b64encode(self.data).decode() if fits else ""


@bp.route("/desk/import", methods=["GET", "POST"])
@any_organizer
@accepts(limits.ARCHIVE_UNPACKED_BYTES)
def import_event() -> ResponseReturnValue:
    form = ImportForm(request.form or None)
    if request.method != "POST":
        return _page(form)
    fresh = _fresh_upload()
    upload = fresh or _kept_upload()
    if upload is None:
        refuse(form.file, "Choose a file first.")
        return _page(form), 422
    if is_archive(upload.data, upload.filename):
        return _open(form, upload)
    answers, changed = (Answers(), True) if fresh else column_answers(request.form)
    return _sheet(form, upload, answers, add="add" in request.form and not changed)


def _fresh_upload() -> _Upload | None:
    file = request.files.get("file")
    return _Upload(shown_filename(file.filename), file.read()) if file else None


def _kept_upload() -> _Upload | None:
    try:
        data = base64.b64decode(request.form.get("kept", ""))
    except ValueError:
        return None
    return _Upload(shown_filename(request.form.get("filename")), data) if data else None


def _page(form: ImportForm, **context: object) -> str:
    return render_template("club/import.html", form=form, **context)


def _open(form: ImportForm, upload: _Upload) -> ResponseReturnValue:
    with attempt(form.file) as outcome:
        opened = import_archive(current_account().id, upload.data, upload.filename, who())
        _warn_about(opened)
        return done(url_for("desk.event", event_id=opened.event_id), "The event is open here.")
    return _page(form), outcome.status


def _warn_about(opened: Opened) -> None:
    if opened.is_copy:
        flash(
            "You already had this event, so this is a copy, in no season. Delete the one that "
            "you do not need, or the evening will count twice in people’s ratings.",
            "warning",
        )
    if opened.new_codes:
        which = ", ".join(map(str, opened.new_codes))
        if len(opened.new_codes) > _TABLES_NAMED:
            which = f"{len(opened.new_codes)} tables"
        flash(f"Some tables have new codes. Print new signs for these: {which}.", "warning")


def _sheet(
    form: ImportForm, upload: _Upload, answers: Answers, *, add: bool
) -> ResponseReturnValue:
    if "kept" not in request.form:
        form.name.data, form.held_on.data = name_from(upload.filename), str(clock.today())
    picker = RulesForm(request.form, earlier=earlier_rules(current_account().id))
    picker.validate()
    rules = picker.rules
    shown: dict[str, object] = {"upload": upload, "rules": picker, "answers": answers}
    with attempt(form) as outcome:
        try:
            sheet = read_results(upload.data, upload.filename, rules, answers)
        except ColumnsError as question:
            shown["columns"] = question.columns
            raise
        details = form.details(sheet, rules)
        event = sheet_event(sheet, upload.filename, details, who())
        rows = sheet_standings(sheet, rules, details.scoring)
        shown |= {"sheet": sheet, "rows": rows, "columns": sheet.columns}
        if add and not form.errors and not picker.errors:
            opened = open_archive(current_account().id, event, who(), upload.filename)
            return done(url_for("desk.standings", event_id=opened.event_id), "Added the event.")
    status = 422 if outcome and (form.errors or picker.errors) else outcome.status
    return _page(form, roles=ROLE_LABELS, rules_name=rules_name(rules), **shown), status
