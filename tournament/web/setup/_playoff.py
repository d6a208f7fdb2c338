"""A second stage for the top of the standings."""

from flask import flash, render_template, request, url_for
from flask.typing import ResponseReturnValue
from wtforms import BooleanField, Form

from engine.errors import ImpossibleError
from engine.game import Ending
from engine.layout import FOUR
from engine.movements import MOVEMENTS
from engine.playoff import best_with_worst, picked_in_order
from engine.seating import Format
from engine.short_tables import explain
from tournament import limits
from tournament._digests import short_digest
from tournament.queries.events import event_view
from tournament.queries.progress import last_played
from tournament.queries.view import EventView
from tournament.reports.event.estimate import estimate
from tournament.reports.standings import counting, knockout_bracket, qualifying, row_by_player
from tournament.services.scoring.cuts import record_seeding_draw
from tournament.services.stages import StagePlan, add_playoff, remove_playoff
from tournament.web.common.access import organizer_only, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.fields import WholeField, any_errors, refuse
from tournament.web.setup._blueprint import bp
from tournament.web.setup._ending_form import EndingForm
from tournament.web.setup._format_form import FormatForm
from tournament.web.setup._summaries import ending_summary, format_summary

_USUAL_TEAMS = 4
_USUAL_ROUNDS = 3
_MOST_WHO_PICK = 200
# A playoff is scored by table, so somebody has to say who sits at each.
_MOVEMENTS = {name: movement for name, movement in MOVEMENTS.items() if movement.draws_seats}


class _EntryForm(Form):
    count = WholeField("How many go through", 2, limits.PLAYERS)
    split_teams = BooleanField(
        "Take players, not teams",
        description="The present teams are split up, and the number above counts players.",
    )
    ignore_divisions = BooleanField(
        "Ignore the divisions", description="Otherwise as many teams go through from each."
    )
    pick_partners = BooleanField(
        "They pick their partners",
        description="The best picks first, then the best who is left. Otherwise the best is "
        "paired with the worst.",
    )


class _Playoff:
    """The page's forms, and the playoff that they make as far as they can be read."""

    def __init__(self, view: EventView) -> None:
        posted, layout = request.form or None, view.stage.format.layout
        if layout not in MOVEMENTS["knockout"].layouts:
            layout = FOUR
        self.view = view
        self.has_teams = any(len(team) > 1 for team in view.stage.teams)
        self.entry = _EntryForm(posted, count=self._usual_count(len(layout.sides[0])))
        self.as_teams = self.has_teams and not self.entry.split_teams.data
        usual = StagePlan(_USUAL_ROUNDS, Format("knockout", layout))
        self.format = FormatForm(posted, request.files, usual)
        self.format.movements = _MOVEMENTS
        self.ending = EndingForm(posted, Ending())
        self.has_divisions = bool(qualifying.divisions(view))
        self.picking = False
        self.picked = request.form.getlist("through", int)
        self.cut: qualifying.Cut | None = None
        self.teams: tuple[qualifying.Entrant, ...] = ()
        self.players = 0
        if count := self.entry.count.read(required=True):
            with attempt(self.entry.count):
                self._qualify(count)
        self.plan = self.format.read(self.players, self.ending.read(self.format.format))

    @property
    def forms(self) -> tuple[Form, ...]:
        return self.entry, self.format, self.ending

    @property
    def digest(self) -> str:
        """Sent back with the form, so that only a line-up that was shown is ever made."""
        return short_digest(self.teams)

    def _usual_count(self, side: int) -> int:
        size = 1 if self.has_teams else side
        first_round = last_played(self.view) + 1
        everyone = qualifying.entrants(self.view, as_teams=self.has_teams)
        here = sum(qualifying.still_here(self.view, each, first_round) for each in everyone)
        usual = size * (_USUAL_TEAMS if here > _USUAL_TEAMS * size else 2)
        divisions = len(qualifying.divisions(self.view)) if self.has_teams else 0
        return divisions * max(usual // divisions, 1) if divisions else usual

    def _qualify(self, count: int) -> None:
        format = self.format.format
        size = len(self.view.stage.teams[0]) if self.as_teams else 1
        fixed = self.format.kind.fixed_partners
        if fixed and self.as_teams and size != len(format.layout.sides[0]):
            refuse(self.format.layout, f"The teams have {size} players. Choose a game to suit.")
            return
        if self.as_teams and self.has_divisions and not self.entry.ignore_divisions.data:
            cut = qualifying.cut_by_division(self.view, count, self.picked)
        else:
            cut = qualifying.make_cut(self.view, count, as_teams=self.as_teams, picked=self.picked)
        if count * size < (seats := len(format.layout.seats)):
            raise ImpossibleError("too_few_players", f"A table needs {seats} players. Take more.")
        to_pair = fixed and not self.as_teams
        if to_pair:
            # A count that makes no teams is refused before anybody is asked to settle a tie.
            best_with_worst(list(self.view.players), count, format.layout)
        self.picking = to_pair and self.entry.pick_partners.data
        if self.picking and (format.layout != FOUR or count > _MOST_WHO_PICK):
            refuse(
                self.entry.pick_partners,
                f"This is for up to {_MOST_WHO_PICK} players in the four-handed game. Uncheck it.",
            )
            return
        self.cut, self.players = cut, count * size
        if cut.undecided:
            return
        if self.picking:
            ranked = [player for (player,) in cut.through]
            picks = {n: request.form.get(f"pick_{n}", 0, int) for n in ranked}
            self.teams = picked_in_order(ranked, picks)
        else:
            self.teams = qualifying.paired(cut.through, format.layout) if to_pair else cut.through


@bp.route("/<event_id>/playoff", methods=["GET", "POST"])
@organizer_only
def playoff(event_id: str) -> ResponseReturnValue:
    view = event_view(event_id)
    posted = request.method == "POST"
    wants_another = posted or "another" in request.args
    if not last_played(view) or (view.stage.number > 1 and not wants_another):
        tree, scored = knockout_bracket(view), last_played(view)
        return render_template("setup/playoff_made.html", event=view, tree=tree, scored=scored)
    page = _Playoff(view)
    if not posted or "preview" in request.form or any_errors(page.forms):
        return _show(page, 422 if posted and any_errors(page.forms) else 200)
    if not page.teams:
        page.entry.form_errors.append("There is a tie at the cut. Check who goes through.")
        return _show(page, 422)
    if request.form.get("shown") != page.digest:
        flash("Nothing is made yet. Look over who goes through, then press the button again.")
        return _show(page)
    with attempt(page.entry, page.format.field_for_refusal) as outcome:
        add_playoff(event_id, page.plan, page.teams, who())
    if outcome:
        if page.cut and page.cut.drawn:
            record_seeding_draw(event_id, page.cut.drawn, who())
        return done(url_for(".seating", event_id=event_id), "The playoff is drawn.")
    return _show(page, outcome.status)


def _show(page: _Playoff, status: int = 200) -> ResponseReturnValue:
    view, plan = page.view, page.plan
    last = last_played(view)
    html = render_template(
        "setup/playoff.html",
        event=view,
        page=page,
        rows=row_by_player(qualifying.at_the_close(view)),
        doubtful=None if view.last_round else counting.doubtful_round(view),
        unplayed=[r.number for r in view.rounds[last:] if r.games or not r.complete],
        unfinished=len(counting.games_awaited(qualifying.at_the_close(view))),
        estimate=estimate(page.players, plan.format, plan.rounds, plan.ending, view.rules),
        summary={"format": format_summary(plan), "ending": ending_summary(plan, view.rules)},
        short_table_method=explain(view.rules, plan.ending),
    )
    return html, status


@bp.post("/<event_id>/playoff/remove")
@organizer_only
def take_back_playoff(event_id: str) -> ResponseReturnValue:
    url = url_for(".playoff", event_id=event_id)
    message = "Removed the playoff. Any rounds that it replaced are back."
    return act(lambda: remove_playoff(event_id, who()), url, message)
