"""Changing a live event, a section at a time, and rehearsing it."""

from collections.abc import Callable
from functools import partial

from flask import flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import MultiDict
from wtforms.form import BaseForm

from engine.game import Ending
from engine.movements import Movement
from engine.short_tables import explain
from tournament.queries.club.recent_choices import earlier_rules
from tournament.queries.events import event_view
from tournament.queries.view import EventView
from tournament.reports.event.rules_change import preview_rules
from tournament.reports.standings.fees import fees
from tournament.services import events, rehearsal, rounds
from tournament.services.notices import Notices, change_notices
from tournament.services.stages import plan_of, replan_stage
from tournament.web.common.access import current_account, organizer_only, who
from tournament.web.common.actions import attempt, done
from tournament.web.common.rules_form import RulesForm, rule_differences, rules_query
from tournament.web.setup._blueprint import bp
from tournament.web.setup._details_form import DetailsForm
from tournament.web.setup._ending_form import EndingForm
from tournament.web.setup._format_form import FormatForm
from tournament.web.setup._notices_form import NoticesForm
from tournament.web.setup._prizes_form import PrizesForm
from tournament.web.setup._scoring_form import ScoringForm
from tournament.web.setup._summaries import pot_lines, summaries

_MOST_CHANGES_SHOWN = 40


class _Settings:
    """Every section's form. Only the one that was posted holds anything but what is saved."""

    def __init__(self, view: EventView, section: str = "") -> None:
        def posted(key: str) -> MultiDict[str, str] | None:
            return request.form if key == section else None

        self.view, self.section, self.stage = view, section, plan_of(view)
        files = request.files if section == "format" else None
        self.details = DetailsForm(posted("details"), view.owner_id, view)
        self.format = FormatForm(posted("format"), files, self.stage, show_seed=True)
        ending = self.stage.ending
        self.ending = EndingForm(posted("ending"), ending, knockout_hands=ending.hands)
        self.rules = RulesForm(posted("rules"), view.rules, earlier=earlier_rules(view.owner_id))
        self.scoring = ScoringForm(posted("scoring"), view.scoring)
        self.prizes = PrizesForm(posted("prizes"), view.prizes, other_money=view.cash_book.in_use)
        self.notices = NoticesForm(posted("notices"), Notices.of(view))

    @property
    def form(self) -> BaseForm:
        form: BaseForm = getattr(self, self.section)
        return form

    def read(self) -> Callable[[str], None]:
        """Check the posted section. The answer saves it, once it is told who does."""
        event_id = self.view.id
        match self.section:
            case "details":
                return partial(events.change_details, event_id, **self.details.read())
            case "ending":
                return partial(rounds.change_ending, event_id, self.ending.read(self.stage.format))
            case "rules":
                self.rules.validate(at=[stage.format.layout for stage in self.view.stages])
                return partial(events.change_rules, event_id, self.rules.rules)
            case "scoring":
                return partial(events.change_scoring, event_id, self.scoring.read())
            case "prizes":
                return partial(events.change_prizes, event_id, self.prizes.read())
            case "notices":
                return partial(change_notices, event_id, self.notices.read())
        plan = self.format.read(len(self.view.players), self._ending_for_format())
        return partial(replan_stage, event_id, plan)

    def _ending_for_format(self) -> Ending:
        """The usual ending follows the movement. One that was chosen is kept."""
        if self.stage.ending == _usual_ending(self.stage.movement):
            return _usual_ending(self.format.kind)
        return self.stage.ending


def _usual_ending(movement: Movement) -> Ending:
    return Ending(hands=None) if movement.sets_own_length else Ending()


@bp.get("/<event_id>/settings")
@organizer_only
def settings(event_id: str) -> ResponseReturnValue:
    return _show(_Settings(event_view(event_id)))


@bp.route(
    "/<event_id>/settings/<any(details, format, ending, rules, scoring, prizes, notices):section>",
    methods=["GET", "POST"],
)
@organizer_only
def change_settings(event_id: str, section: str) -> ResponseReturnValue:
    view = event_view(event_id)
    if request.method != "POST":
        return _show(_Settings(view), opened=section)
    page = _Settings(view, section)
    save = page.read()
    # A chosen file cannot be sent a second time, so the page shows it as read before it is saved.
    if page.form.errors or "preview" in request.form or request.files.get("chart_file"):
        return _show(page, 422 if page.form.errors else 200, section)
    if section == "rules" and (question := _ask_about_rules(page)):
        return question
    fields = page.format.field_for_refusal if section == "format" else {}
    with attempt(page.form, fields | {"too_long": page.details.name}) as outcome:
        save(who())
    if not outcome:
        return _show(page, outcome.status, section)
    if section == "format":
        return done(url_for(".seating", event_id=event_id), "The seats were drawn again.")
    return done(url_for(".settings", event_id=event_id), "Saved.")


def _show(page: _Settings, status: int = 200, opened: str = "") -> ResponseReturnValue:
    view = page.view
    saved = DetailsForm(None, view.owner_id, view).read()
    in_stage = view.rounds_of(view.stage)
    html = render_template(
        "setup/settings.html",
        event=view,
        page=page,
        opened=opened,
        scored=any(round_.begun for round_ in in_stage),
        unscored=[round_.number for round_ in in_stage if not round_.begun],
        summary=summaries(
            page.stage, view.rules, view.scoring, view.prizes, saved, Notices.of(view)
        ),
        pot=pot_lines(page.prizes.read(), view.cash_book, [fee.player for fee in fees(view)]),
        short_table_method=explain(view.rules, page.stage.ending),
    )
    return html, status


def _ask_about_rules(page: _Settings) -> str | None:
    """Once there are scores, a change is made only after its effect has been shown."""
    view, rules = page.view, page.rules.rules
    scored = any(round_.begun for round_ in view.rounds)
    if rules == view.rules or not scored or "agreed" in request.form:
        return None
    return render_template(
        "setup/rules_change.html",
        event=view,
        change=preview_rules(view, rules),
        differences=rule_differences(view.rules, rules),
        fields=rules_query(rules),
        most=_MOST_CHANGES_SHOWN,
    )


@bp.post("/<event_id>/rehearse")
@organizer_only
def rehearse(event_id: str) -> ResponseReturnValue:
    with attempt() as outcome:
        copy = rehearsal.rehearse(event_id, who(), current_account().id)
    if not outcome:
        flash(outcome.message, "error")
        return done(url_for(".settings", event_id=event_id))
    message = "This is a copy to practice on. Nothing that you do here touches the real event."
    return done(url_for("desk.event", event_id=copy), message)
