"""Creating an event, on one page."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms.form import BaseForm

from engine.movements import check_size
from engine.prizes import CashBook
from engine.rules import STANDARD
from engine.short_tables import explain
from tournament.queries.club.recent_choices import earlier_rules
from tournament.reports.event.estimate import estimate
from tournament.services.club.seasons import start_season
from tournament.services.events import EventPlan, create_event
from tournament.services.stages import StagePlan
from tournament.web.common.access import any_organizer, current_account, who
from tournament.web.common.actions import attempt, done
from tournament.web.common.fields import any_errors
from tournament.web.common.names_form import NamesForm
from tournament.web.common.rules_form import RulesForm
from tournament.web.setup._blueprint import bp
from tournament.web.setup._details_form import NEW_SEASON, DetailsForm
from tournament.web.setup._ending_form import EndingForm
from tournament.web.setup._format_form import FormatForm
from tournament.web.setup._nights import NIGHTS, USUAL_NIGHT
from tournament.web.setup._notices_form import NoticesForm
from tournament.web.setup._prizes_form import PrizesForm
from tournament.web.setup._scoring_form import ScoringForm
from tournament.web.setup._summaries import pot_lines, summaries

_ABOUT_THE_PLAYERS = ("too_few_players", "too_many_players", "too_few_teams", "no_partner")


class _NewEvent:
    """The page's forms, and the plan that they make as far as they can be read."""

    def __init__(self, owner_id: int) -> None:
        posted = request.form or None
        asked = request.form.get("start_from") or request.values.get("night", "")
        self.night = night = NIGHTS.get(asked, USUAL_NIGHT)
        # Another kind of night keeps the names and words typed so far, and resets the choices.
        choices = None if "start_from" in request.form else posted
        earlier = earlier_rules(owner_id)
        self.details = DetailsForm(posted, owner_id)
        if not choices and self.details.season_id.data in ("", NEW_SEASON):
            self.details.season_id.data = NEW_SEASON if night.starts_a_season else ""
        self.format = FormatForm(choices, request.files, StagePlan(night.rounds, night.format))
        side = len(self.format.format.layout.sides[0])
        self.names = NamesForm(
            posted, request.files, side if self.format.kind.fixed_partners else 1
        )
        self.ending = EndingForm(choices, night.ending)
        self.rules = RulesForm(posted, next(iter(earlier), STANDARD), earlier=earlier)
        self.scoring = ScoringForm(choices, night.scoring)
        self.prizes = PrizesForm(choices, night.prizes)
        self.notices = NoticesForm(posted)
        self.rules.validate(at=[self.format.format.layout])
        self.chosen_details = self.details.read()
        self.plan = EventPlan(
            players=self.names.players,
            stage=self.format.read(len(self.names.players), self.ending.read(self.format.format)),
            rules=self.rules.rules,
            scoring=self.scoring.read(),
            prizes=self.prizes.read(),
            notices=self.notices.read(),
            **self.chosen_details,
        )
        if self.names.team_size > 1:
            with attempt(self.names.names):
                self.plan = self.plan.with_teams(self.names.teams)

    @property
    def forms(self) -> tuple[BaseForm, ...]:
        first = (self.details, self.names, self.format, self.ending)
        return (*first, self.rules, self.scoring, self.prizes, self.notices)


@bp.route("/new", methods=["GET", "POST"])
@any_organizer
def new() -> ResponseReturnValue:
    owner_id = current_account().id
    page = _NewEvent(owner_id)
    if request.method != "POST" or "start_from" in request.form or not page.names.ready:
        return _show(page)
    if not (page.plan.signup_open or page.format.print_ahead.data):
        # Asked here as well as in the draw, so that all the mistakes are shown together.
        with attempt(page.names.names):
            check_size(len(page.plan.players), page.plan.stage.rounds, page.plan.stage.format)
    if any_errors(page.forms):
        return _show(page)
    fields = page.format.field_for_refusal | dict.fromkeys(_ABOUT_THE_PLAYERS, page.names.names)
    fields |= dict.fromkeys(("blank_name", "too_long"), page.details.name)
    with attempt(page.details, fields) as outcome:
        create = start_season if page.plan.season_id == NEW_SEASON else create_event
        event_id = create(owner_id, page.plan, who())
    if outcome:
        return done(url_for("desk.event", event_id=event_id))
    return _show(page, outcome.status)


def _show(page: _NewEvent, status: int = 422) -> ResponseReturnValue:
    plan = page.plan
    stage, players = plan.stage, len(plan.players)
    html = render_template(
        "setup/new.html",
        page=page,
        nights=NIGHTS.values(),
        estimate=estimate(players, stage.format, stage.rounds, stage.ending, plan.rules),
        summary=summaries(
            stage, plan.rules, plan.scoring, plan.prizes, page.chosen_details, plan.notices
        ),
        pot=pot_lines(plan.prizes, CashBook(), range(players)),
        short_table_method=explain(plan.rules, stage.ending),
    )
    return html, status if any_errors(page.forms) else 200
