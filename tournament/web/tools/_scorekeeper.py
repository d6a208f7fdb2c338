"""Keeping the score of one game."""

from collections.abc import Callable
from typing import Any

from flask import flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response
from wtforms import Field, StringField, ValidationError
from wtforms.form import BaseForm

from engine.describe import describe_hand
from engine.layout import LAYOUTS, Layout, seat_label
from tournament.errors import RefusedError
from tournament.names import clean_name, tidy
from tournament.web.common.access import public
from tournament.web.common.actions import attempt
from tournament.web.common.hand_picker import hand_from_form, hand_picker
from tournament.web.common.rules_form import RulesForm
from tournament.web.tools._blueprint import bp
from tournament.web.tools._saved_game import SavedGame, keep_game, load_game
from tournament.web.tools._variant import Variant, asked_variant


@bp.get("/scorekeeper")
@public
def scorekeeper() -> ResponseReturnValue:
    saved = load_game()
    return _game_page(saved) if saved else redirect(asked_variant().url("new_game"))


@bp.post("/scorekeeper")
@public
def add_hand() -> ResponseReturnValue:
    return _change(lambda saved: saved.with_hand(hand_from_form(request.form)))


@bp.post("/scorekeeper/undo")
@public
def undo() -> ResponseReturnValue:
    return _change(SavedGame.undone)


@bp.post("/scorekeeper/again")
@public
def play_again() -> ResponseReturnValue:
    return _change(SavedGame.next_game)


@bp.route("/scorekeeper/new", methods=["GET", "POST"])
@public
def new_game() -> ResponseReturnValue:
    variant, saved = asked_variant(to_edit=True), load_game()
    layout = variant.layout
    names, rules = _names_form(layout, saved), RulesForm(request.form, variant.rules, [layout])
    if request.method == "POST" and all([names.validate(), rules.validate(at=[layout])]):
        seated = {seat: names[f"name_{seat}"].data or seat_label(seat) for seat in layout.seats}
        step = saved.step + 1 if saved else 0
        return _show(SavedGame(Variant(rules.rules, layout), seated, layout.seats[0], step))
    page = render_template(
        "tools/new_game.html",
        variant=variant,
        layouts=LAYOUTS,
        names=names,
        rules=rules,
        unfinished=bool(saved and saved.hands and not saved.game.winner),
    )
    return page, 422 if request.method == "POST" else 200


def _names_form(layout: Layout, saved: SavedGame | None) -> BaseForm:
    form = BaseForm([(f"name_{seat}", _name_field(layout, seat)) for seat in layout.seats])
    before = saved.names if saved else {}
    given = {f"name_{seat}": name for seat, name in before.items() if name != seat_label(seat)}
    form.process(request.form, data=given)
    return form


def _name_field(layout: Layout, seat: str) -> Any:
    notes = ["Deals first."] if seat == layout.seats[0] else []
    if partners := layout.partners_of(seat):
        notes.append(f"Plays with {' and '.join(map(seat_label, partners))}.")
    return StringField(
        seat_label(seat), [_check_name], [lambda text: tidy(text or "")], " ".join(notes)
    )


def _check_name(_form: BaseForm, field: Field) -> None:
    if field.data:
        try:
            clean_name(field.data)
        except RefusedError as refusal:
            raise ValidationError(refusal.message) from None


def _change(change: Callable[[SavedGame], SavedGame]) -> ResponseReturnValue:
    saved = load_game()
    if saved is None:
        flash("This browser has no game to add to. Start a new one.", "warning")
        return redirect(url_for("tools.new_game"), 303)
    if request.form.get("step") != str(saved.step):
        stale = "That page was out of date, so nothing was changed. This is the score now."
        return _game_page(saved, stale), 409
    with attempt() as outcome:
        return _show(change(saved))
    return _game_page(saved, outcome.message), outcome.status


def _show(saved: SavedGame) -> Response:
    return keep_game(saved, redirect(url_for("tools.scorekeeper"), 303))


def _game_page(saved: SavedGame, problem: str | None = None) -> str:
    game, names = saved.game, saved.names
    return render_template(
        "tools/scorekeeper.html",
        variant=saved.variant,
        saved=saved,
        game=game,
        sides={side: " & ".join(names[seat] for seat in side) for side in game.layout.sides},
        lines=[describe_hand(played.hand, names) for played in game.played],
        picker=hand_picker(game.rules, game.layout, game.dealer, names, request.form),
        problem=problem,
    )
