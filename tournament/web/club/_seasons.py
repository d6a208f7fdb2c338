"""Seasons and their league tables, for the desk and for everyone."""

from collections.abc import Sequence

from flask import flash, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.seating import MAX_DIVISIONS
from engine.standings.season import SeasonRow, SeasonScoring
from engine.standings.team_season import TeamRow
from tournament._dates import long_date
from tournament.models.people import Season
from tournament.queries.club.seasons import evenings_in, evenings_of, season_with_id, seasons_of
from tournament.queries.events import event_view
from tournament.reports.club.posting import season_post
from tournament.reports.club.schedule import MAX_WEEKS
from tournament.reports.club.seasons import LeagueTable, Line, division_name, league_table
from tournament.reports.post import as_text
from tournament.services.club import seasons as service
from tournament.services.club.repeating import same_again
from tournament.services.club.summaries import catch_up
from tournament.web.club._blueprint import PAGE_LENGTH, bp
from tournament.web.club._forms import SeasonForm
from tournament.web.common.access import (
    any_organizer,
    check_access,
    current_account,
    organizer_only,
    public,
    who,
)
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.paging import Page, requested_page, typed_number


def own_season(season_id: str) -> Season:
    return season_with_id(season_id, current_account().id)


def table_of(season: Season, *, public: bool = False) -> LeagueTable:
    catch_up(evenings_in(season))
    return league_table(season, public=public)


def _page(table: LeagueTable) -> Page[tuple[Line, SeasonRow | TeamRow]]:
    rows: Sequence[SeasonRow | TeamRow] = table.rows
    return requested_page(list(zip(table.lines, rows, strict=True)), PAGE_LENGTH)


def _address(season_id: str) -> str:
    return url_for(".season", season_id=season_id)


@bp.route("/desk/seasons", methods=["GET", "POST"])
@any_organizer
def seasons() -> ResponseReturnValue:
    owner_id = current_account().id
    form = SeasonForm(request.form or None, data=SeasonScoring().to_json())
    if request.method == "POST":
        scoring = form.scoring(SeasonScoring())
        if not form.errors:
            with attempt(form.name):
                season_id = service.create_season(owner_id, form.name.data or "", scoring)
                return done(_address(season_id), "Made the season. Now add its evenings.")
    page = render_template("club/seasons.html", form=form, lines=seasons_of(owner_id))
    return page, 422 if form.errors else 200


@bp.route("/desk/seasons/<season_id>", methods=["GET", "POST"])
@any_organizer
def season(season_id: str) -> ResponseReturnValue:
    found = own_season(season_id)
    table = table_of(found)
    form = SeasonForm.of(table, request.form or None)
    if request.method == "POST":
        scoring = form.scoring(table.scoring)
        if not form.errors:
            with attempt(form.name):
                service.change_season(found.owner_id, season_id, form.name.data or "", scoring)
                return done(_address(season_id), "Saved.")
    hidden = any(evening.standings_hidden for evening in table.evenings)
    page = render_template(
        "club/season.html",
        season=found,
        form=form,
        table=table,
        page=_page(table),
        text=as_text(season_post(table_of(found, public=True) if hidden else table)),
        hidden=hidden,
        division_names=[division_name(at) for at in range(MAX_DIVISIONS)],
        most_weeks=MAX_WEEKS,
        evenings=evenings_of(found.owner_id)[::-1],
    )
    return page, 422 if form.errors else 200


@bp.post("/desk/seasons/<season_id>/add")
@any_organizer
def add_evenings(season_id: str) -> ResponseReturnValue:
    owner_id, ticked = own_season(season_id).owner_id, request.form.getlist("evening")
    return act(
        lambda: service.add_evenings(owner_id, season_id, ticked, who()),
        _address(season_id),
        "Added to the season.",
    )


@bp.post("/desk/seasons/<season_id>/remove")
@any_organizer
def remove_evening(season_id: str) -> ResponseReturnValue:
    owner_id, event_id = own_season(season_id).owner_id, request.form.get("evening", "")
    return act(
        lambda: service.remove_evening(owner_id, season_id, event_id, who()),
        _address(season_id),
        "That evening no longer counts in this season.",
    )


@bp.post("/desk/seasons/<season_id>/delete")
@any_organizer
def delete_season(season_id: str) -> ResponseReturnValue:
    service.delete_season(current_account().id, season_id)
    return done(url_for(".seasons"), "Deleted the season. Its evenings are still here.")


@bp.post("/desk/seasons/<season_id>/teams")
@any_organizer
def change_teams(season_id: str) -> ResponseReturnValue:
    owner_id, form = own_season(season_id).owner_id, request.form
    division_of = {
        team: min(typed_number(form.get(f"division-{team}")) or 1, MAX_DIVISIONS) - 1
        for team in form.getlist("team", type=int)
    }
    dropped_out = form.getlist("dropped_out", type=int)
    return act(
        lambda: service.change_teams(owner_id, season_id, division_of, dropped_out, who()),
        _address(season_id),
        "Saved the teams.",
    )


@bp.post("/desk/<event_id>/again")
@organizer_only
def again(event_id: str) -> ResponseReturnValue:
    check_access(any_organizer, {})
    with attempt() as outcome:
        made = same_again(event_id, current_account().id, who())
        view = event_view(made.event_id)
        day = long_date(view.held_on)
        return done(
            url_for("desk.event", event_id=view.id),
            f"“{view.name}” is set for {day}, with fresh seats. Check who is coming."
            if made.is_new
            else f"“{view.name}” was already set for {day}. Here it is.",
        )
    flash(outcome.message, "error")
    return done(url_for("desk.event", event_id=event_id))


@bp.get("/s/<season_id>")
@public
def public_season(season_id: str) -> str:
    table = table_of(season_with_id(season_id), public=True)
    return render_template("club/public_season.html", table=table, page=_page(table))
