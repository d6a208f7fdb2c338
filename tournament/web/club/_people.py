"""The club's people: finding one, their history and rating, and mending the list."""

from flask import render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.words import counted
from tournament.names import plain_name
from tournament.queries.club.people import events_by_person, names_of_people, person_numbered
from tournament.queries.club.seasons import evenings_of
from tournament.reports.club.namesakes import alike_pairs, never_together
from tournament.reports.club.people import Scale, by_rating, history_of, members, verdict
from tournament.services.club.people import merge_people, rename_person, split_off
from tournament.services.club.summaries import catch_up
from tournament.web.club._blueprint import PAGE_LENGTH, bp
from tournament.web.club._forms import NameForm
from tournament.web.common.access import any_organizer, current_account, who
from tournament.web.common.actions import act, attempt, done
from tournament.web.common.paging import requested_page, typed_number

_LONGEST_SEARCH = 100


@bp.get("/desk/people")
@any_organizer
def people() -> str:
    owner_id = current_account().id
    catch_up(evenings_of(owner_id))
    everyone = members(owner_id)
    typed = request.args.get("q", "")[:_LONGEST_SEARCH].strip()
    words = plain_name(typed).split()
    found = [each for each in everyone if all(word in plain_name(each.name) for word in words)]
    order = "rating" if request.args.get("order") == "rating" else "name"
    pairs = [] if typed else alike_pairs({each.id: each.name for each in everyone})
    return render_template(
        "club/people.html",
        everyone={each.id: each for each in everyone},
        page=requested_page(by_rating(found) if order == "rating" else found, PAGE_LENGTH),
        typed=typed,
        order=order,
        scale=Scale.around(each.rating for each in everyone),
        alike=never_together(pairs, events_by_person({each for pair in pairs for each in pair})),
    )


@bp.route("/desk/people/<int:person_id>", methods=["GET", "POST"])
@any_organizer
def person(person_id: int) -> ResponseReturnValue:
    owner_id = current_account().id
    found = person_numbered(person_id, owner_id)
    form = NameForm(request.form or None, name=found.name)
    if request.method == "POST":
        with attempt(form.name):
            rename_person(owner_id, person_id, form.name.data or "")
            return done(url_for(".person", person_id=person_id), "Saved the name.")
    catch_up(evenings_of(owner_id))
    names = names_of_people(owner_id)
    history, entered = history_of(owner_id, person_id), events_by_person(names.keys())
    own = entered.get(person_id, set())
    page = render_template(
        "club/person.html",
        person=found,
        form=form,
        history=history,
        verdict=history.rating and verdict(history.rating),
        scale=Scale.around([history.rating]),
        strangers={
            other: f"{name} ({counted(len(entered.get(other, ())), 'event')})"
            for other, name in names.items()
            if other != person_id and own.isdisjoint(entered.get(other, ()))
        },
    )
    return page, 422 if form.errors else 200


@bp.post("/desk/people/<int:person_id>/merge")
@any_organizer
def merge(person_id: int) -> ResponseReturnValue:
    owner_id = current_account().id
    kept = person_numbered(person_id, owner_id)
    other_id = typed_number(request.form.get("other")) or person_id
    back = url_for(".people") if "list" in request.form else url_for(".person", person_id=person_id)
    return act(
        lambda: merge_people(owner_id, person_id, other_id),
        back,
        f"Merged the two records as {kept.name}.",
    )


@bp.post("/desk/people/<int:person_id>/split")
@any_organizer
def split(person_id: int) -> ResponseReturnValue:
    owner_id, event_id = current_account().id, request.form.get("evening", "")
    person_numbered(person_id, owner_id)
    return act(
        lambda: split_off(owner_id, person_id, event_id, who()),
        url_for(".person", person_id=person_id),
        "That evening now belongs to a new person in the list.",
    )
