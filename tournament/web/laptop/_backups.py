"""Backups: downloading one, the second folder, and carrying on from one."""

from contextlib import ExitStack
from pathlib import Path

from flask import current_app, render_template, send_file, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from flask_wtf.file import FileField, FileRequired
from werkzeug import Response
from wtforms import BooleanField, StringField
from wtforms.validators import InputRequired, Length

from engine.words import counted
from tournament import clock, limits
from tournament.config import Config
from tournament.db import db
from tournament.errors import NotFoundError, RefusedError
from tournament.queries.settings import get_setting
from tournament.services.repair import repair_old_events
from tournament.services.settings import set_setting
from tournament.serving.backup_thread import BackupThread, backup_thread
from tournament.storage import on_request, second_folder
from tournament.storage.backups import Backup, Reason, file_name, list_backups
from tournament.storage.drives import drives
from tournament.storage.restoring import restore_stream
from tournament.web.common.access import installation_owner
from tournament.web.common.actions import attempt, done
from tournament.web.common.bodies import accepts
from tournament.web.laptop._blueprint import bp

_MEDIA_TYPE = "application/vnd.sqlite3"
_REASONS = {
    Reason.ROUND: "After a round",
    Reason.RECENT: "After a change",
    Reason.UPDATE: "Before an update",
    Reason.RESTORE: "Before a restore",
    Reason.ASKED: "On request",
}


class FolderForm(FlaskForm):  # type: ignore[misc]
    folder = StringField(
        "Folder",
        [
            InputRequired("Give the folder’s whole path."),
            Length(max=limits.NOTE_LENGTH, message="That path is too long. Choose another folder."),
        ],
        description="Its whole path, such as E:\\ on Windows or /Volumes/STICK on a Mac.",
    )


class RestoreForm(FlaskForm):  # type: ignore[misc]
    backup = FileField(
        "Backup file",
        [FileRequired("Choose the backup file.")],
        description="Its name starts with “headtable” and has the date. The last one is newest.",
    )
    sure = BooleanField(
        "Replace every event here",
        [InputRequired("Check this box to go ahead.")],
        description="What is here now is backed up first. A backup from another computer "
        "brings its own passwords.",
    )


@bp.app_template_global()
def backup_problem() -> str | None:
    thread = backup_thread()
    return (thread.backup_problem or thread.copy_problem) if thread else None


@bp.get("/backups")
@installation_owner
def backups() -> ResponseReturnValue:
    return _page()


@bp.get("/backups/now")
@installation_owner
def download_backup() -> ResponseReturnValue:
    with ExitStack() as stack:
        copy = stack.enter_context(on_request.temporary_backup(_config()))
        response = send_file(copy, _MEDIA_TYPE, True, file_name(clock.now(), Reason.ASKED))
        response.direct_passthrough = False  # or the server would never call what follows
        response.call_on_close(stack.pop_all().close)
    return _never_cached(response)


@bp.get("/backups/kept/<name>")
@installation_owner
def download_kept(name: str) -> ResponseReturnValue:
    for backup in list_backups(_config().backups_dir):
        if backup.file.name == name:
            return _never_cached(send_file(backup.file, _MEDIA_TYPE, as_attachment=True))
    raise NotFoundError("no_backup", "That backup has made way for a newer one. Choose another.")


@bp.post("/backups/second-folder")
@installation_owner
def choose_second_folder() -> ResponseReturnValue:
    thread, form = _running_thread(), FolderForm()
    if not form.validate():
        return _page(folder_form=form), 422
    with attempt(form.folder) as outcome:
        folder = second_folder.prepare(form.folder.data or "", _config())
    if not outcome:
        return _page(folder_form=form), 422
    on_request.back_up_in_place(_config())
    set_setting(second_folder.SETTING, str(folder))
    thread.copy_to_second_folder()
    return done(url_for(".backups"), f"Backups now go to {folder} as well.")


@bp.post("/backups/second-folder/stop")
@installation_owner
def forget_second_folder() -> ResponseReturnValue:
    set_setting(second_folder.SETTING, "")
    _running_thread().copy_problem = None
    return done(
        url_for(".backups"), "No more copies will be made there. Those made so far are left."
    )


@bp.post("/backups/restore")
@installation_owner
@accepts(limits.ARCHIVE_UNPACKED_BYTES)
def restore_upload() -> ResponseReturnValue:
    form = RestoreForm()
    if form.validate():
        upload = form.backup.data
        db.session.close()
        with attempt(form.backup):
            result = restore_stream(_config(), upload.stream, f"“{upload.filename}”")
            repair_old_events()
            events = counted(result.events, "event")
            passwords = "have not changed" if result.kept_access else "are now those of the backup"
            return done(url_for(".backups"), f"Restored {events}. Passwords {passwords}.")
    return _page(restore_form=form), 422


def _page(folder_form: FolderForm | None = None, restore_form: RestoreForm | None = None) -> str:
    folder, thread = get_setting(second_folder.SETTING), backup_thread()
    return render_template(
        "laptop/backups.html",
        folder_form=folder_form or FolderForm(formdata=None),
        restore_form=restore_form or RestoreForm(formdata=None),
        backups=list_backups(_config().backups_dir),
        backups_dir=_config().backups_dir,
        reasons=_REASONS,
        backup_thread=thread,
        folder=folder,
        last_copy=_last_copy(folder) if folder else None,
        drives=drives(_config().data_dir) if thread else [],
    )


def _last_copy(folder: str) -> Backup | None:
    try:
        copies = list_backups(Path(folder, second_folder.SUBFOLDER))
    except OSError:  # the stick was pulled out
        return None
    return copies[0] if copies else None


def _never_cached(response: Response) -> Response:
    response.headers["Cache-Control"] = "no-store"
    return response


def _running_thread() -> BackupThread:
    if thread := backup_thread():
        return thread
    raise RefusedError(
        "hosted", "A hosted copy makes no backups by itself. Run “headtable backup --watch”."
    )


def _config() -> Config:
    config: Config = current_app.config["HEADTABLE"]
    return config
